"""Writes the repository's address, from Cargo.toml, into a copy of the project that is about to be packed.

Each package takes a page of the manual as its README, so the pages' links are made absolute.
"""

import json
import posixpath
import re
import sys
import tomllib
from pathlib import Path

PROJECT = tomllib.loads(Path("Cargo.toml").read_text(encoding="utf-8"))["workspace"]["package"]
ADDRESS: str = PROJECT["repository"]
VERSION: str = PROJECT["version"]

# The manifests outside the main workspace, which repeat its version.
MANIFESTS = ("bindings/bevy/Cargo.toml", "bindings/python/Cargo.toml", "bindings/js/package.json", "package.json")

PAGES = ("*.md", "docs/*.md", "crates/*/README.md", "release/*.md")
# Unlike the captures of a lambda in C++, a link's text ends in neither `[` nor `&`.
RELATIVE_LINK = re.compile(r"(?<![\[&])\]\((?![a-z]+:|#)([^)#]+)(#[^)]*)?\)")


def stamp_page(page: Path) -> None:
    def absolute(link: re.Match[str]) -> str:
        path = posixpath.normpath(page.parent / link[1])
        if not Path(path).exists():
            sys.exit(f"{page} links to {link[1]}, which is not there")
        view = "raw" if path.endswith((".png", ".svg")) else "blob"
        return f"]({ADDRESS}/{view}/v{VERSION}/{path}{link[2] or ''})"

    text = RELATIVE_LINK.sub(absolute, page.read_text(encoding="utf-8"))
    text = re.sub(r" ?`URL` is this repository's\.", "", text)
    text = re.sub(r"(--git |git\+)URL\b", lambda match: match[1] + ADDRESS, text)
    page.write_text(text, encoding="utf-8")


def insert_before(path: str, anchor: str, addition: str) -> None:
    before, after = Path(path).read_text(encoding="utf-8").split(anchor, 1)
    Path(path).write_text(before + addition + anchor + after, encoding="utf-8")


def stamp_manifests() -> None:
    manual = f"{ADDRESS}/blob/v{VERSION}"
    insert_before("bindings/bevy/Cargo.toml", "keywords = ", f'repository = "{ADDRESS}"\n')

    links = {"Repository": ADDRESS, "Documentation": f"{manual}/docs/python.md", "Changelog": f"{manual}/CHANGELOG.md"}
    table = "".join(f'{name} = "{link}"\n' for name, link in links.items())
    insert_before("bindings/python/pyproject.toml", "[tool.maturin]", f"[project.urls]\n{table}\n")

    npm = Path("bindings/js/package.json")
    package = json.loads(npm.read_text(encoding="utf-8"))
    package["repository"] = {"type": "git", "url": f"git+{ADDRESS}.git", "directory": "bindings/js"}
    package["homepage"] = f"{manual}/docs/javascript.md"
    npm.write_text(json.dumps(package, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    for manifest in MANIFESTS:
        text = Path(manifest).read_text(encoding="utf-8")
        if f'\nversion = "{VERSION}"' not in text and f'"version": "{VERSION}"' not in text:
            sys.exit(f"the version in {manifest} is not {VERSION}")
    stamp_manifests()
    for page in (page for pattern in PAGES for page in Path().glob(pattern)):
        stamp_page(page)


if __name__ == "__main__":
    main()
