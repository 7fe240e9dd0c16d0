"""Races each call of `graze2d.pygame` against the installed pygame's own, on groups of every size, and prints the leads."""

import functools
import random
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import graze2d as g
import graze2d.pygame
import pygame

SIZES = (1, 5, 20, 200, 2000)

Call = Callable[[Any], object]
"""Makes one call of a module: pygame's, or ours."""


class Disc(pygame.sprite.Sprite):
    def __init__(self, x: int, y: int, side: int = 32) -> None:
        super().__init__()
        self.image = pygame.Surface((side, side), pygame.SRCALPHA)
        pygame.draw.circle(self.image, "white", (side // 2, side // 2), side // 2)
        self.rect = self.image.get_rect(topleft=(x, y))
        self.mask: Any = pygame.mask.from_surface(self.image)


def crowd(count: int, rng: random.Random) -> Any:
    return pygame.sprite.Group([Disc(rng.randrange(1200), rng.randrange(700)) for _ in range(count)])


def own_test(left: Any, right: Any) -> object:
    return left.rect.colliderect(right.rect)


def calls(count: int) -> Iterator[tuple[str, Call]]:
    rng = random.Random(count)
    hero, group, others = Disc(600, 350), crowd(count, rng), crowd(min(count, 20), rng)
    yield "`spritecollide`", lambda module: module.spritecollide(hero, group, False)
    yield "by masks", lambda module: module.spritecollide(hero, group, False, module.collide_mask)
    yield "by a test of your own", lambda module: module.spritecollide(hero, group, False, own_test)
    yield "`spritecollideany`", lambda module: module.spritecollideany(hero, group)
    yield "by masks", lambda module: module.spritecollideany(hero, group, module.collide_mask)
    yield "`groupcollide`, against up to 20", lambda module: module.groupcollide(group, others, False, False)
    yield "by circles", lambda module: module.groupcollide(group, others, False, False, module.collide_circle)
    yield "by a test of your own", lambda module: module.groupcollide(group, others, False, False, own_test)


def lead(theirs: Call, ours: Call) -> str:
    """By the fastest of several rounds, in which the two take turns."""
    works = [functools.partial(theirs, pygame.sprite), functools.partial(ours, graze2d.pygame)]
    if bool(works[0]()) != bool(works[1]()):
        sys.exit("the contenders disagree")
    count = max(1, int(0.02 / timeit.timeit(works[0], number=1)))
    rounds = [[timeit.timeit(work, number=count) for work in works] for _ in range(15)]
    their_time, our_time = map(min, zip(*rounds, strict=True))
    return f"{their_time / our_time:.2f}"


def main() -> None:
    print(f"| Sprites | {' | '.join(f'{size:,}' for size in SIZES)} |\n| --- |{' ---: |' * len(SIZES)}")
    for row in zip(*map(calls, SIZES), strict=True):
        print(f"| {row[0][0]} | {' | '.join(lead(call, call) for _, call in row)} |")

    hero, mixed, ground = Disc(600, 350), Disc(600, 350), Disc(0, 0, 1024)
    mixed.mask = g.PixelMask.from_mask(hero.mask)

    def plain(module: Any) -> object:
        return module.collide_mask(hero, ground)

    print(f"\n`collide_mask`: {lead(plain, plain)}")
    print(f"With a PixelMask on the left: {lead(plain, lambda module: module.collide_mask(mixed, ground))}")
    on_the_right = lead(lambda it: it.collide_mask(ground, hero), lambda it: it.collide_mask(ground, mixed))
    print(f"With one on the right: {on_the_right}")


if __name__ == "__main__":
    main()
