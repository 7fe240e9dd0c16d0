"""The stubs, the docstrings, the manual and the examples."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import graze2d as g
import pytest

HERE = Path(__file__).parents[1]
# CI also names the last release's.
MANUAL = Path(os.environ.get("GRAZE_MANUAL", HERE.parents[1] / "docs"))
SAMPLES = re.findall(r"```python\n(.*?)```", (MANUAL / "python.md").read_text(), re.DOTALL)


def run(*arguments, cwd=None):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_stubs_match_the_module(tmp_path):
    assert "Success" in run("-m", "mypy.stubtest", "graze2d._core", cwd=tmp_path)


def test_everything_public_has_a_docstring():
    things = {name: getattr(g, name) for name in g.__all__ if not name.startswith("_")}
    for name, kind in list(things.items()):
        if inspect.isclass(kind) and kind.__module__ == "graze2d":
            things |= {f"{name}.{member}": getattr(kind, member) for member in vars(kind) if not member.startswith("_")}
    assert len(things) > 150
    assert [name for name, thing in things.items() if not thing.__doc__] == []


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_the_samples_of_the_manual_run(sample):
    run("-c", sample, cwd=HERE / "examples")


def test_numpy_and_pygame_are_optional():
    hide = "import sys; sys.modules.update(numpy=None, pygame=None)\n"
    assert run("-c", hide + SAMPLES[0] + "print(g.pairs([(0, 0, 1, 1)] * 2))").endswith("[(0, 1)]\n")


@pytest.mark.parametrize(("name", "words"), [("platformer", "4 of 4 coins"), ("swarm", "10000 bodies, 0 in walls")])
def test_an_example_plays_without_a_display(name, words, tmp_path):
    picture = Path(os.environ.get("SCREENSHOTS", tmp_path)) / f"python-{name}.png"
    assert words in run(HERE / f"examples/{name}.py", "--frames", "420", "--screenshot", picture)
    assert picture.stat().st_size > 1000
