"""Compares the public Rust API, as the built docs show it, with its snapshots. See `snapshot.py`.

python3 .ci/rust_api.py target/doc [--update]
"""

import argparse
import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from snapshot import compare

CRATES = ("graze2d", "graze2d_ldtk", "graze2d_level", "graze2d_scene", "graze2d_tiled")
# The other automatic traits differ between versions of Rust.
AUTO_TRAITS = re.compile(r"\b(Send|Sync|Unpin) for ")
HEADING = re.compile(
    r'<h2 id="(?P<section>[\w-]+)" class="[^"]*section-header'
    r'|<h(?P<level>[34]) class="code-header">(?P<code>.*?)</h[34]>'
    r'|<span id="(?:structfield|variant\.\w+\.field)\.\w+".*?<code>(?P<field>.*?)</code>',
    re.DOTALL,
)


def plain(markup: str) -> str:
    """One line of code, however the docs wrapped it."""
    text = html.unescape(re.sub(r"<[^>]+>", "", markup.replace("<div", " <div")))
    text = re.sub(r"\s+", " ", text.replace("ⓘ", ""))
    return re.sub(r",? \)", ")", text).replace("( ", "(").strip(" ,")


def declarations(page: Path) -> Iterator[str]:
    """An item's head, fields, variants, methods and trait implementations."""
    text = page.read_text(encoding="utf-8")
    declaration = re.search(r'<pre class="rust item-decl">(.*?)</pre>', text, re.DOTALL)
    if declaration is None:
        return  # a redirect
    name = page.stem.split(".")[1]
    head = plain(declaration[1])
    yield f"{name}: {re.split(r' [{]|[(]/[*]', head)[0]}"
    is_closed = "#[non_exhaustive]" not in head and "/* private fields */" not in head
    if is_closed and page.stem.startswith(("struct.", "enum.")):
        yield f"{name}: exactly {head}"
    section = ""
    for match in HEADING.finditer(text):
        section = match["section"] or section
        line = plain(match["code"] or match["field"] or "")
        if section == "synthetic-implementations":
            counts = AUTO_TRAITS.search(line) is not None
        elif section in ("trait-implementations", "implementors"):
            counts = match["level"] == "3" and "StructuralPartialEq" not in line
        else:
            counts = section != "blanket-implementations"
        if line and counts:
            # The docs spell out an alias that comes from another crate.
            yield f"{name}: {line.replace('BTreeMap<String, Property>', 'Properties')}"


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks the public Rust API against its snapshots.")
    parser.add_argument("docs", type=Path, help="the output of `cargo doc --all-features`")
    parser.add_argument("--crate", help="check this one, and not those of the main workspace")
    parser.add_argument("--update", action="store_true", help="make it the snapshots")
    arguments = parser.parse_args()
    results = []
    for crate in [arguments.crate] if arguments.crate else CRATES:
        present = {line for page in (arguments.docs / crate).rglob("*.*.html") for line in declarations(page)}
        results.append(compare(crate, present, arguments.update))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
