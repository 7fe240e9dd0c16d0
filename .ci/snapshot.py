"""Compares a public API, as one line for each declaration, with its snapshot in `.ci/api`.

A line that is gone or changed breaks users, and always fails. New lines fail too, until `--add` takes them in,
because whatever is public is kept for ever. As a command, it reads the lines from standard input:

    python3 .ci/python_api.py | python3 .ci/snapshot.py python [--add]
"""

import argparse
import sys
from pathlib import Path


def compare(name: str, present: set[str], add: bool) -> bool:
    """Prints what differs, and returns whether all is well."""
    snapshot = Path(__file__).parent / "api" / f"{name}.txt"
    promised = set(snapshot.read_text(encoding="utf-8").splitlines())
    faults = [f"gone or changed: {line}" for line in sorted(promised - present)]
    if add:
        snapshot.write_text("".join(f"{line}\n" for line in sorted(promised | present)), encoding="utf-8")
    else:
        faults += [f"new, see --add: {line}" for line in sorted(present - promised)]
    print(f"{name}: {len(present)} public declarations")
    for fault in faults:
        print(f"{name}: {fault}", file=sys.stderr)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks the declarations on standard input against a snapshot.")
    parser.add_argument("name", help="of the file in .ci/api")
    parser.add_argument("--add", action="store_true", help="take new lines into the snapshot")
    arguments = parser.parse_args()
    return 0 if compare(arguments.name, set(sys.stdin.read().splitlines()), arguments.add) else 1


if __name__ == "__main__":
    sys.exit(main())
