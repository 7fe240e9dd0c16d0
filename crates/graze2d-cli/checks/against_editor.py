"""Checks that `graze` puts shapes where the Tiled editor draws things. Usage: against_editor.py GRAZE.

Each tile's image is painted exactly where its collision shape is. So in maps of every orientation, with every flip, the
pixels that `tmxrasterizer` paints must be those that our shapes cover, apart from a rim for outlines and smoothing.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

# No flip or turn takes this outline to itself.
FLAG = "4,4 36,4 36,16 16,16 16,52 4,52"
# In pixels. The editor marks the first point of a polygon with a dot of radius 4, whose shadow adds 2.
TILE_RIM, OBJECT_RIM = 1, 6
OBJECTS = """
<object x="130" y="60" width="70" height="30" rotation="25"/>
<object x="200" y="260" rotation="100"><polygon points="0,0 70,0 70,50 40,20 0,50"/></object>"""
ELLIPSES = """
<object x="260" y="150" width="80" height="40" rotation="-50"><ellipse/></object>
<object x="60" y="200" width="50" height="50"><ellipse/></object>"""


def grids() -> Iterator[str]:
    yield 'orientation="orthogonal"'
    yield 'orientation="isometric"'
    for kind, axis, index in product(["staggered", "hexagonal"], "xy", ["odd", "even"]):
        yield f'orientation="{kind}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="20"'


def cases(grid: str) -> Iterator[tuple[str, str, str, int]]:
    """The grid, a tileset's attributes, a layer, and the rim that is allowed."""
    cells = [0] * 144
    for flags in range(16):
        cells[(2 + flags // 4 * 2 + flags % 2) * 12 + 2 + flags % 4 * 2 + flags // 4 % 2] = 1 | flags << 28
    data = ",".join(map(str, cells))
    yield grid, "", f'<layer width="12" height="12"><data encoding="csv">{data}</data></layer>', TILE_RIM
    tiles = "".join(
        f'<object gid="{1 | flags << 30}" x="{150 + 70 * flags}" y="{140 + 40 * flags}" width="60" height="70" '
        f'rotation="{35 * flags}"/>'
        for flags in range(4)
    )
    for alignment in ["unspecified", "topright"]:
        yield grid, f'objectalignment="{alignment}"', f"<objectgroup>{tiles}</objectgroup>", TILE_RIM
    # On an isometric map the editor draws a frame round each ellipse, which is no part of the shape.
    ellipses = "" if "isometric" in grid else ELLIPSES
    yield grid, "", f"<objectgroup>{OBJECTS}{ellipses}</objectgroup>", OBJECT_RIM


def run(*command: str | Path) -> str:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout


def paint(shapes: list[dict[str, Any]], size: str, picture: Path) -> None:
    drawing = []
    for shape in shapes:
        if rect := shape.get("rect"):
            x, y = rect.get("min") or (rect["x"], rect["y"])
            right, bottom = rect.get("max") or (x + rect["w"], y + rect["h"])
            drawing.append(f'<path d="M{x} {y}H{right}V{bottom}H{x}Z"/>')
        elif circle := shape.get("circle"):
            drawing.append('<circle cx="{x}" cy="{y}" r="{r}"/>'.format(**circle))
        else:
            drawing.append('<polygon points="{}"/>'.format(" ".join(f"{x},{y}" for x, y in shape["polygon"])))
    width, height = size.split("x")
    source = picture.with_suffix(".svg")
    source.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{"".join(drawing)}</svg>'
    )
    run("rsvg-convert", source, "-o", picture)


def pixels_outside(picture: Path, other: Path, rim: int) -> int:
    """How many pixels are painted in one picture, and farther than the rim from any in the other."""
    mask = ["-alpha", "extract", "-threshold", "5%"]
    beyond = ["(", str(other), *mask, "-morphology", "Dilate", f"Square:{rim}", "-negate", ")"]
    count = ["-compose", "multiply", "-composite", "-format", "%[fx:round(mean*w*h)]", "info:"]
    return int(float(run("convert", picture, *mask, *beyond, *count)))


def main() -> None:
    graze, checked = sys.argv[1], 0
    with tempfile.TemporaryDirectory() as folder:
        level, tile, theirs, ours = (Path(folder, name) for name in ["map.tmx", "tile.png", "theirs.png", "ours.png"])
        paint([{"polygon": [point.split(",") for point in FLAG.split()]}], "40x56", tile)
        for grid, attributes, layer, rim in (case for layout in grids() for case in cases(layout)):
            level.write_text(
                f'<map {grid} width="12" height="12" tilewidth="64" tileheight="48">'
                f'<tileset firstgid="1" name="flag" tilewidth="40" tileheight="56" {attributes}>'
                '<tileoffset x="6" y="-4"/><image source="tile.png" width="40" height="56"/>'
                f'<tile id="0"><objectgroup><object><polygon points="{FLAG}"/></object></objectgroup></tile>'
                f"</tileset>{layer}</map>"
            )
            run("tmxrasterizer", level, theirs)
            paint(json.loads(run(graze, "export", level))["shapes"], run("identify", "-format", "%wx%h", theirs), ours)
            missed, extra = pixels_outside(theirs, ours, rim), pixels_outside(ours, theirs, rim)
            if missed or extra or float(run("identify", "-format", "%[fx:maxima.a]", theirs)) == 0:
                sys.exit(f"{missed} pixels missed and {extra} too many in:\n{level.read_text()}")
            checked += 1
    print(f"{checked} maps lie where the editor draws them")


if __name__ == "__main__":
    main()
