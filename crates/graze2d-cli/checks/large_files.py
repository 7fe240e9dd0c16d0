"""Times the readers on large and on damaged files, and prints a Markdown table. Linux only.

cargo build --release -p graze2d-cli -p graze2d-tiled --bins --examples
python3 crates/graze2d-cli/checks/large_files.py write /tmp/large
python3 crates/graze2d-cli/checks/large_files.py time /tmp/large target/release [PART_OF_A_NAME]
"""

import json
import os
import random
import subprocess
import sys
import time
import zlib
from array import array
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

SIDE = 2000
# Tile 1 has no shape, tile 2 a rect and tile 3 a slope.
TILESET = """<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">
<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
<tile id="2"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>"""


def scene(count: int, spread: float) -> str:
    """All six kinds in turn, the polygons concave, about 20 across."""
    numbers, entries = random.Random(1), []
    for index in range(count):
        x, y = (numbers.randrange(int(4 * spread) + 1) / 4 for _ in range(2))
        kind, shape = [
            ("rect", {"x": x, "y": y, "w": 16, "h": 20}),
            ("circle", {"x": x, "y": y, "r": 9}),
            ("point", [x, y]),
            ("segment", [[x, y], [x + 15, y + 9]]),
            ("capsule", {"a": [x, y], "b": [x, y + 12], "r": 5}),
            ("polygon", [[x, y], [x + 20, y], [x + 10, y + 6], [x + 8, y + 20]]),
        ][index % 6]
        entries.append(json.dumps({"name": f"shape {index}", kind: shape}))
    return '{"shapes": [' + ",\n".join(entries) + "]}"


def tmx(body: str, side: int = SIDE) -> str:
    size = f'width="{side}" height="{side}" tilewidth="16" tileheight="16"'
    return f'<map orientation="orthogonal" {size}>{TILESET}{body}</map>'


def packed(data: bytes, compression: str) -> str:
    attributes = f'encoding="base64" compression="{compression}"'
    return f'<layer name="L"><data {attributes}>{b64encode(data).decode()}</data></layer>'


def layer(cells: list[int], times: int = 1) -> str:
    return packed(zlib.compress(array("I", cells).tobytes() * times), "zlib")


def files() -> Iterator[tuple[str, str]]:
    yield "scene-1m.json", scene(1_000_000, 30_000)
    yield "refused-scene-heap.json", scene(1_000_000, 0)
    yield "refused-scene-6m.json", '{"shapes": [' + ",".join(['{"point": [0, 0]}'] * 6_000_000) + "]}"

    for name, gid in [("solid", 1), ("rects", 2), ("slopes", 3)]:
        yield f"map-{name}.tmx", tmx(layer([gid], SIDE * SIDE))
    yield "map-slopes-grid.tmx", tmx(layer([3], SIDE * SIDE))
    noise = random.Random(1).choices([0, 1, 2, 3], [55, 35, 7, 3], k=SIDE * SIDE)
    yield "map-noise-grid.tmx", tmx(layer(noise))
    header = {"orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "tilelayer", "name": "L", "data": noise}]
    elements = "".join(f'   <tile gid="{gid}"/>\n' for gid in noise)
    yield "tiles.tsx", TILESET
    for name, text in [
        ("zlib.tmx", tmx(layer(noise))),
        ("csv.tmx", tmx(f'<layer name="L"><data encoding="csv">{",".join(map(str, noise))}</data></layer>')),
        ("xml.tmx", tmx(f'<layer name="L"><data>{elements}</data></layer>')),
        ("list.json", json.dumps(header | {"tilesets": [{"firstgid": 1, "source": "tiles.tsx"}], "layers": layers})),
    ]:
        yield f"map-noise-{name}", text
        yield f"refused-cut-off-{name}", text[:-100]

    # A frame with a window of 32 MiB, then 8,000 blocks that each repeat a byte 128 Ki times, then an empty last one.
    zstd = bytes.fromhex("28b52ffd0078" + "02001000" * 8000 + "010000")
    yield "refused-inflates-zstd.tmx", tmx(packed(zstd, "zstd"), 8192)
    yield "refused-inflates-zlib.tmx", tmx(layer([0], 1 << 27), 8192)
    yield "refused-short-second-layer.tmx", tmx(layer([2], SIDE * SIDE) + layer([2], SIDE * SIDE - 1))
    yield "refused-vast-size.tmx", tmx(layer([1]), 2_000_000_000)
    yield "refused-vast-tile-count.tmx", tmx('<tileset firstgid="9" tilewidth="8" tilecount="4000000000"/>')
    yield "refused-too-many-bodies.tmx", tmx(layer([1, 0], 8192 * 4096), 8192)
    yield "refused-too-many-elements.tmx", tmx("<group/>" * 5_000_000)
    yield "self.tx", '<template><object template="self.tx"/></template>'
    yield "refused-own-template.tmx", tmx('<objectgroup><object template="self.tx"/></objectgroup>' + layer([0]), 1)
    yield "refused-nested.tmx", tmx("<group>" * 50_000 + "</group>" * 50_000)
    yield "refused-nested.json", '{"layers": [' + '{"type": "group", "layers": [' * 50_000 + "]}" * 50_001
    yield "refused-nan.tmx", tmx('<objectgroup><object x="NaN"/></objectgroup>' + layer([0]), 1)


def measure(path: Path, programs: Path) -> str:
    command: list[str | Path] = [programs / "graze", "check", path]
    if path.name.startswith("map"):
        command = [programs / "examples/load_map", path, "L"]
        command += ["--grids"] if "grid" in path.name else []
    elif "scene" not in path.name:
        command += ["--solid", "L"]
    output, start = path.with_name("output.txt"), time.perf_counter()
    with output.open("w") as sink:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=sink, stderr=sink).pid, 0)
    seconds = time.perf_counter() - start
    said = output.read_text().splitlines()
    if os.waitstatus_to_exitcode(status) != (2 if path.name.startswith("refused") else 0):
        sys.exit(f"{path}: wrong exit status: {said[-1:]}")
    summary = "; ".join(said) if path.name.startswith("map") else said[-1].split(": ")[-1]
    return f"| {path.name} | {seconds:.2f} s | {usage.ru_maxrss // 1024} MiB | {summary} |"


def main() -> None:
    folder = Path(sys.argv[2])
    if sys.argv[1] == "write":
        folder.mkdir(exist_ok=True)
        for name, text in files():
            (folder / name).write_text(text)
        return
    print("| File | Time | Peak memory | Outcome |\n| --- | --- | --- | --- |")
    for path in sorted(folder.glob("*-*")):
        if all(part in path.name for part in sys.argv[4:]):
            print(measure(path, Path(sys.argv[3])), flush=True)


if __name__ == "__main__":
    main()
