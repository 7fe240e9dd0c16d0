"""Runs the Rust samples of a manual in another folder, such as the last release's, against today's crates.

python3 .ci/rust_samples.py [--bevy] FOLDER
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

# All that samples may name.
CRATES = ("graze2d", "graze2d_ldtk", "graze2d_scene", "graze2d_tiled", "glam", "polyanya", "postcard", "serde_json")
BUILD = ("cargo", "test", "--all-features", "--locked", "--no-run", "--message-format=json")
BEVY = Path("bindings/bevy").resolve()


def libraries(names: tuple[str, ...], *options: str) -> dict[str, Path]:
    """The file of each crate, as the tests have built it already."""
    found = {}
    for line in subprocess.run((*BUILD, *options), stdout=subprocess.PIPE, check=True, text=True).stdout.splitlines():
        message = json.loads(line)
        files = [Path(name) for name in message.get("filenames", []) if name.endswith(".rlib")]
        if files and message["target"]["name"] in names:
            found[message["target"]["name"]] = files[0]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description="Runs the Rust samples of a manual.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bevy", action="store_true", help="run the page on Bevy, and not the others")
    arguments = parser.parse_args()
    if arguments.bevy:
        files = libraries(("bevy", "bevy_graze2d"), f"--manifest-path={BEVY / 'Cargo.toml'}")
        # Bevy's macros look there for its name.
        os.environ["CARGO_MANIFEST_DIR"] = str(BEVY)
    else:
        files = libraries(CRATES, "--workspace")
    flags = [f"--extern={name}={file}" for name, file in files.items()]
    flags += sorted({f"-Ldependency={file.parent}" for file in files.values()})
    pages = [page for page in sorted(arguments.folder.rglob("*.md")) if (page.name == "bevy.md") == arguments.bevy]
    pages = [page for page in pages if "```rust" in page.read_text(encoding="utf-8")]
    results = [subprocess.run(["rustdoc", "--test", "--edition=2024", *flags, page], check=False) for page in pages]
    return 0 if pages and all(result.returncode == 0 for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
