"""The game of crates/graze2d-binding/tests/replay.rs."""

import struct
import zlib
from pathlib import Path

import graze2d as g

EXPECTED = Path(__file__).parents[3] / "crates/graze2d-binding/tests/replay.crc"


def randoms():
    state = 1
    while True:
        state = state * 75 % 65_537
        yield state % 256 / 256 - 0.5


def test_a_game_gives_the_bits_that_it_gives_in_rust():
    grid = g.Grid(40, 4, (0.7, 0.7))
    grid.define(2, g.Polygon([(0, 0.7), (0.7, 0), (0.7, 0.7)]))
    grid.fill(g.Rect(0, 0.8, 28, 2), 1)
    grid[20, 0] = 2
    world = g.World()
    ground = world.add(grid, position=(-14, 3), fixed=True)
    world.add(g.Rect(-6, 1.1, 4, 0.1), one_way=(0, -1), fixed=True)
    seesaw = world.add(g.Rect(-2, -0.1, 4, 0.2), position=(4, 2), fixed=True)
    shapes = [g.Rect(-0.3, -0.4, 0.6, 0.8), g.Circle((0, 0), 0.35), g.Capsule((0, -0.2), (0, 0.2), 0.3)]
    walkers = [world.add(shapes[index % 3], position=(index - 6, 0)) for index in range(12)]
    mover = g.Mover.platformer((0, -1), step_height=0.2)

    random, numbers = randoms(), []
    for frame in range(200):
        seesaw.move_platform_to((4, 2), 30 * next(random), mover)
        if frame % 50 == 0:
            ground.fill_tiles(g.Circle((16 * next(random), 3.5), 0.6), 0)
        for walker in walkers:
            motion = (next(random), next(random) + 0.25)
            moved = walker.move(motion, mover)
            numbers += [*moved.position, *moved.velocity(motion), moved.on_floor]
            if hit := world.raycast(moved.position, (0, 9), without=walker):
                numbers += [hit.body.index, hit.time, hit.normal.x, hit.outside.y, hit.part]
        for a, b, contact in world.contacts():
            numbers += [a.index, b.index, contact.normal.x, contact.depth]
    checksum = zlib.crc32(struct.pack(f"<{len(numbers)}f", *numbers))
    assert f"{checksum:08x}" == EXPECTED.read_text().strip()
