"""Prints what source may use of `graze.h` for `snapshot.py`: each constant, type, field and prototype, but no layout."""

import re
from pathlib import Path

HEADER = Path(__file__).parents[1] / "crates/graze2d-capi/include/graze.h"
RECORD = re.compile(r"typedef (?:struct|union) (\w+) \{(.*?)\} \1;", re.DOTALL)


def main() -> None:
    text = re.sub(r"//.*", "", HEADER.read_text(encoding="utf-8"))
    for name, fields in RECORD.findall(text):
        print(*(f"{name}: {field.strip()}" for field in fields.split(";")[:-1]), sep="\n")
    print(*re.findall(r"#define GRAZE_(?!VERSION_|H\b).*", text), sep="\n")
    for declaration in re.sub(r'#.*|extern "C" \{', "", RECORD.sub("", text)).split(";")[:-1]:
        print(" ".join(declaration.split()))


if __name__ == "__main__":
    main()
