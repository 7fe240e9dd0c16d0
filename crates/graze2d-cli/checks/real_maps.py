"""Checks `graze` on real files. Usage: real_maps.py GRAZE FOLDER, where FOLDER holds maps/, scenes/ and ldtk/."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

MAP_COUNT = 12
LEVEL_COUNT = 24
PAIR_COUNT = 445
TOLERANCE = 0.01


def run(*command: str | Path) -> Any:
    """The JSON that a command prints. It must succeed without a warning."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0 or done.stderr:
        sys.exit(f"{command} gave status {done.returncode}: {done.stderr}")
    return json.loads(done.stdout)


def check_pairs(graze: str, scenes: Path) -> None:
    found = run(graze, "check", scenes / "sticker-knight.json", "--json")
    expected = json.loads((scenes / "sticker-knight.pairs.json").read_bytes())
    pairs = [{key: pair[key] for key in ("a", "b", "relation")} for pair in found["pairs"]]
    if (found["shapes"], pairs, len(pairs)) != (expected["shapes"], expected["pairs"], PAIR_COUNT):
        sys.exit("the pairs of sticker-knight.json differ from those expected")
    print(f"sticker-knight.json: exactly the {len(pairs)} pairs expected")


def check_maps(graze: str, maps: Path) -> None:
    """Each map loads, is drawn, and has the same pairs as the scene that it is exported to."""
    paths = sorted([*maps.rglob("*.tmx"), *maps.rglob("map_*.json")])
    if len(paths) < MAP_COUNT:
        sys.exit(f"found {len(paths)} maps, not {MAP_COUNT}")
    with tempfile.TemporaryDirectory() as folder:
        picture, scene = Path(folder, "map.svg"), Path(folder, "scene.json")
        for path in paths:
            solid = ["--solid", "Walls"] if path.stem == "perspective_walls" else []  # It has no shapes of its own.
            report = run(graze, "check", path, *solid, "--json", "--svg", picture)
            ElementTree.parse(picture)
            scene.write_text(json.dumps(run(graze, "export", path, *solid)))
            if report["shapes"] == 0 or run(graze, "check", scene, "--json") != report:
                sys.exit(f"{path} is empty, or differs from its export")
    print(f"{len(paths)} maps load, draw and export")


def coordinates(shape: dict[str, Any]) -> list[float]:
    if "polygon" in shape:
        return [coordinate for point in shape["polygon"] for coordinate in point]
    rect = shape["rect"]
    if "min" in rect:
        return [*rect["min"], *rect["max"]]
    return [rect["x"], rect["y"], rect["x"] + rect["w"], rect["y"] + rect["h"]]


def check_export(graze: str, data: Path) -> None:
    found = run(graze, "export", data / "maps/tiled/sticker-knight/map/sandbox.tmx")["shapes"]
    expected = json.loads((data / "scenes/sticker-knight.json").read_bytes())["shapes"]
    worst = 0.0
    for ours, theirs in zip(found, expected, strict=True):
        worst = max(worst, *(abs(a - b) for a, b in zip(coordinates(ours), coordinates(theirs), strict=True)))
        if worst > TOLERANCE or ours["name"] != theirs["name"]:
            sys.exit(f"sandbox.tmx gives {ours}, not {theirs}")
    print(f"sandbox.tmx: {len(found)} shapes in order, at most {worst:.4f} from those expected")


def painted(project: Path) -> dict[str, tuple[float, int]]:
    """For each level, the area of its IntGrid cells and the number of its entities, straight from the file."""
    root = json.loads(project.read_bytes())
    found = {}
    for level in root["levels"] + [level for world in root["worlds"] for level in world["levels"]]:
        layers = level["layerInstances"]
        if layers is None:
            layers = json.loads((project.parent / level["externalRelPath"]).read_bytes())["layerInstances"]
        area = sum(layer["__gridSize"] ** 2 for layer in layers for value in layer["intGridCsv"] if value)
        found[level["identifier"]] = (area, sum(len(layer["entityInstances"]) for layer in layers))
    return found


def check_projects(graze: str, folder: Path) -> None:
    count = 0
    for project in sorted(folder.glob("*.ldtk")):
        for level, expected in painted(project).items():
            done = subprocess.run([graze, "export", project, "--level", level], capture_output=True, check=True)
            shapes = json.loads(done.stdout)["shapes"]
            cells = [shape["rect"] for shape in shapes if shape["name"].startswith(f"{level}/")]
            found = (sum(rect["w"] * rect["h"] for rect in cells), len(shapes) - len(cells))
            if found != expected:
                sys.exit(f"{project}, level {level}: the area of cells and the entities are {found}, not {expected}")
            count += 1
    if count < LEVEL_COUNT:
        sys.exit(f"found {count} levels of LDtk, not {LEVEL_COUNT}")
    print(f"{count} levels of LDtk give their cells and entities")


def main() -> None:
    graze, data = sys.argv[1], Path(sys.argv[2])
    check_pairs(graze, data / "scenes")
    check_maps(graze, data / "maps")
    check_export(graze, data)
    check_projects(graze, data / "ldtk")


if __name__ == "__main__":
    main()
