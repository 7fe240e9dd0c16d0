"""Runs the Rust samples of a manual in another folder, such as the last release's, against today's crates.

python3 .ci/rust_samples.py FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path

# All that samples may name.
CRATES = ("graze2d", "graze2d_ldtk", "graze2d_scene", "graze2d_tiled", "glam", "polyanya", "postcard", "serde_json")
BUILD = ("cargo", "test", "--workspace", "--all-features", "--locked", "--no-run", "--message-format=json")


def libraries() -> dict[str, Path]:
    """The file of each crate, as the tests have built it already."""
    found = {}
    for line in subprocess.run(BUILD, stdout=subprocess.PIPE, check=True, text=True).stdout.splitlines():
        message = json.loads(line)
        files = [Path(name) for name in message.get("filenames", []) if name.endswith(".rlib")]
        if files and message["target"]["name"] in CRATES:
            found[message["target"]["name"]] = files[0]
    return found


def main() -> int:
    files = libraries()
    flags = [f"--extern={name}={files[name]}" for name in CRATES] + [f"-Ldependency={files['glam'].parent}"]
    pages = [page for page in sorted(Path(sys.argv[1]).rglob("*.md")) if "```rust" in page.read_text(encoding="utf-8")]
    results = [subprocess.run(["rustdoc", "--test", "--edition=2024", *flags, page], check=False) for page in pages]
    return 0 if pages and all(result.returncode == 0 for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
