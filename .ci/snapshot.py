"""Compares a public API, as one line for each declaration, with its snapshot in `.ci/api`.

A line that is gone or changed breaks users, and fails. Additions pass. Run it with `--update` for a release, and after a break
that the changelog gives. As a command, it reads the lines from standard input:

    python3 .ci/python_api.py | python3 .ci/snapshot.py python [--update]
"""

import argparse
import sys
from pathlib import Path


def compare(name: str, present: set[str], update: bool) -> bool:
    """Prints what is gone, and returns whether all is well."""
    snapshot = Path(__file__).parent / "api" / f"{name}.txt"
    gone = sorted(set(snapshot.read_text(encoding="utf-8").splitlines()) - present)
    print(f"{name}: {len(present)} public declarations")
    for line in gone:
        print(f"{name}: gone or changed: {line}", file=sys.stderr)
    if update:
        snapshot.write_text("".join(f"{line}\n" for line in sorted(present)), encoding="utf-8")
    return update or not gone


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks the declarations on standard input against a snapshot.")
    parser.add_argument("name", help="of the file in .ci/api")
    parser.add_argument("--update", action="store_true", help="make them the snapshot")
    arguments = parser.parse_args()
    return 0 if compare(arguments.name, set(sys.stdin.read().splitlines()), arguments.update) else 1


if __name__ == "__main__":
    sys.exit(main())
