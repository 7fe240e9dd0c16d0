"""Races the Python package against its peers on identical work, checks their answers, and prints a table."""

import itertools
import random
import sys
import timeit
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import graze2d as g
import numpy as np
import pygame
import pymunk
import pymunk.batch
import shapely  # type: ignore[import-untyped]
from graze2d.pygame import groupcollide

Work = Callable[[], object]


class Race(NamedTuple):
    name: str
    ours: Work
    peer: str
    theirs: Work
    target: float
    calls: int = 1
    """The number of units in one call of the work."""


def check(is_same: object) -> None:
    if not is_same:
        sys.exit("the contenders disagree")


def sprites(count: int, size: int, rng: random.Random) -> Any:
    group: Any = pygame.sprite.Group()
    for _ in range(count):
        sprite = pygame.sprite.Sprite(group)
        sprite.rect = pygame.Rect(rng.randrange(1920), rng.randrange(1080), size, size)
    return group


def bullet_races(count: int, target: float, loop_target: float | None) -> Iterator[Race]:
    rng = random.Random(1)
    bullets, enemies = sprites(count, 6, rng), sprites(count // 10, 32, rng)
    name = f"{count:,} bullets and {count // 10} enemies"

    def ours() -> object:
        return groupcollide(bullets, enemies, False, False)

    def theirs() -> object:
        return pygame.sprite.groupcollide(bullets, enemies, False, False)

    def loop() -> object:
        targets = enemies.sprites()
        rects = [enemy.rect for enemy in targets]
        return {it: [targets[index] for index in hits] for it in bullets if (hits := it.rect.collidelistall(rects))}

    check(ours() == theirs() == loop())
    yield Race(name, ours, "`groupcollide`", theirs, target)
    if loop_target:
        yield Race(name, ours, "`collidelistall` in a loop", loop, loop_target)


def pair_race() -> Race:
    rng = np.random.default_rng(1)
    low = rng.uniform(0, 4500, (100_000, 2))
    boxes = np.hstack([low, low + rng.uniform(5, 15, low.shape)]).astype(np.float32)

    def theirs() -> Any:
        shapes = shapely.box(*boxes.T)
        found = shapely.STRtree(shapes).query(shapes)
        return found.T[found[0] < found[1]]

    check(sorted(g.pairs(boxes).tolist()) == sorted(theirs().tolist()))
    return Race("All pairs of 100,000 boxes", lambda: g.pairs(boxes), "shapely's `STRtree`", theirs, 30)


def move_race() -> Race:
    """A character runs along a floor of 500 tiles, four deep, and reads where it is and whether it stands."""
    tiles = [pygame.Rect(16 * column, 16 * row, 16, 16) for row in range(4) for column in range(500)]
    world = g.World()
    world.add_all(tiles, fixed=True)
    hero = world.add(g.Rect(0, 0, 12, 24))
    mover = g.Mover.platformer(up=(0, -1))

    def ours() -> object:
        hero.position = (0, -24)
        for _ in range(1000):
            moved = hero.move((3, 1), mover)
            state = (moved.position, moved.on_floor)
        return state

    def theirs() -> object:
        rect = pygame.Rect(0, -24, 12, 24)
        for _ in range(1000):
            on_floor = False
            rect.x += 3
            for index in rect.collidelistall(tiles):
                rect.right = tiles[index].left
            rect.y += 1
            for index in rect.collidelistall(tiles):
                rect.bottom = tiles[index].top
                on_floor = True
            state = (rect.topleft, on_floor)
        return state

    check(ours() == theirs())
    return Race("A character's move among 2,000 tiles", ours, "two `collidelistall`", theirs, 8, 1000)


def disc_race(side: int, target: float) -> Race:
    """Two discs miss by two pixels, in every direction. Their boxes share little."""
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(image, "white", (side / 2, side / 2), side / 2)
    offsets = [tuple(map(round, pygame.Vector2(side + 2, 0).rotate(degrees))) for degrees in range(360)]
    return mask_race(f"Two discs of {side}² that just miss", image, offsets, target)


def blade_race(side: int, target: float) -> Race:
    """Two slanted blades lie side by side. Their boxes share nearly everything."""
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.line(image, "white", (0, 0), (side, side), side // 8)
    offsets = [(sign * (side // 8 + 2) + along, along) for sign in (-1, 1) for along in range(-8, 8)]
    return mask_race(f"Two blades of {side}² that just miss", image, offsets, target)


def mask_race(name: str, image: pygame.Surface, offsets: Sequence[Sequence[int]], target: float) -> Race:
    mask, pixels = pygame.mask.from_surface(image), g.PixelMask.from_surface(image)

    def ours() -> list[bool]:
        return [pixels.overlaps(pixels, offset) for offset in offsets]

    def theirs() -> list[object]:
        return [mask.overlap(mask, offset) for offset in offsets]

    check(not any(ours()) and not any(theirs()))
    return Race(name, ours, "`Mask.overlap`", theirs, target, len(offsets))


def horde_race() -> Race:
    """10,000 circles crowd towards a player. Each frame places them all from an array, and wants every contact in arrays."""
    rng = np.random.default_rng(1)
    positions = rng.uniform(-900, 900, (10_000, 2))
    frames = []
    for _ in range(30):
        positions = positions - positions / np.hypot(*positions.T)[:, None] + rng.uniform(-1, 1, positions.shape)
        frames.append(positions.astype(np.float32).astype(np.float64))
    world = g.World()
    ids = world.add_many(g.Circle((0, 0), 6), frames[0])

    space = pymunk.Space()
    space.iterations = 1
    space.collision_bias = 1  # It must not push them apart.
    space.collision_persistence = 1
    space.use_spatial_hash(24, 100_000)
    for x, y in frames[0].tolist():
        body = pymunk.Body(1, 1)
        body.position = (x, y)
        space.add(body, pymunk.Circle(body, 6))
    placed, found = pymunk.batch.Buffer(), pymunk.batch.Buffer()
    fields = pymunk.batch.ArbiterFields
    wanted = fields.BODY_A_ID | fields.BODY_B_ID | fields.NORMAL | fields.DISTANCE_1

    def ours() -> float:
        depth = 0.0
        for frame in frames:
            world.set_positions(ids, frame)
            depth += world.contact_arrays().depths.sum()
        return depth

    def theirs() -> float:
        depth = 0.0
        for frame in frames:
            placed.set_float_buf(frame.tobytes())
            pymunk.batch.set_space_bodies(space, pymunk.batch.BodyFields.POSITION, placed)
            space.step(1 / 60)
            found.clear()
            pymunk.batch.get_space_arbiters(space, wanted, found)
            depth -= np.frombuffer(found.float_buf()).reshape(-1, 3)[:, 2].sum()
        return depth

    check(abs(ours() / theirs() - 1) < 1e-3)
    return Race("A frame of a horde of 10,000", ours, "pymunk, by `batch`", theirs, 3, len(frames))


def best_times(race: Race) -> list[float]:
    """The fastest of several rounds, in which the two take turns."""
    timers = [timeit.Timer(race.ours), timeit.Timer(race.theirs)]
    counts = [max(1, int(0.05 / timer.timeit(1))) for timer in timers]
    rounds = [[timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)] for _ in range(9)]
    return [min(times) / race.calls for times in zip(*rounds, strict=True)]


def duration(seconds: float) -> str:
    # From 999.5 of a unit, three digits round up to the next.
    scale, unit = (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs") if seconds >= 0.9995e-6 else (1e9, "ns")
    return f"{seconds * scale:.3g} {unit}"


def main() -> None:
    print("| Race | graze2d | Peer | Lead |\n| --- | ---: | --- | ---: |")
    masks = [race(side, target) for side, target in ((64, 1), (256, 3)) for race in (disc_race, blade_race)]
    others = [pair_race(), move_race(), *masks, horde_race()]
    for race in itertools.chain(bullet_races(200, 6, None), bullet_races(2000, 80, 8), others):
        ours, theirs = best_times(race)
        print(f"| {race.name} | {duration(ours)} | {race.peer}, {duration(theirs)} | {theirs / ours:.1f}× |")
        if theirs / ours < race.target:
            print(f"missed: {race.name}, for {race.target}×", file=sys.stderr)


if __name__ == "__main__":
    main()
