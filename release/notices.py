"""Prints the licences of the crates that are compiled into a package, which their terms ask to go with it.

python3 release/notices.py MANIFEST TARGET [OPTIONS OF CARGO TREE]
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.run(("cargo", *arguments, "--locked"), stdout=subprocess.PIPE, check=True, text=True).stdout


def main() -> None:
    manifest, target, *options = sys.argv[1:]
    choice = (f"--manifest-path={manifest}", f"--target={target}", *options)
    tree = cargo("tree", *choice, "--edges=normal,no-proc-macro", "--prefix=none")
    compiled = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", choice[0], f"--filter-platform={target}", "--all-features", "--format-version=1")

    print("Besides graze2d and Rust's standard library (MIT OR Apache-2.0), this package holds these crates.\n")
    crates_by_text = defaultdict(list)
    for package in json.loads(metadata)["packages"]:
        crate = f"{package['name']} v{package['version']}"
        # Our own crates have no source.
        if crate in compiled and package["source"]:
            print(f"{crate}: {package['license']}, from {package['repository']}")
            for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYRIGHT", "COPYING", "NOTICE")):
                    crates_by_text[file.read_text(encoding="utf-8").strip()].append(crate)
    for text, crates in crates_by_text.items():
        print(f"\n---- {', '.join(crates)} ----\n\n{text}")


if __name__ == "__main__":
    main()
