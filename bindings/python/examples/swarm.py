"""Ten thousand bodies chase the mouse around walls, with no loop over them in Python."""

import argparse
import itertools
import math
import time

import graze2d as g
import numpy as np
import pygame
from numpy.typing import NDArray

COUNT, RADIUS, SPEED = 10_000, 2.0, 0.6  # in pixels and frames
WIDTH, HEIGHT = 1200, 720
WALLS, SWARM = 1, 2
# Only walls stop a move. `separate` keeps the bodies apart.
SLIDE = g.Mover.slide(mask=WALLS)
PILLARS = [g.Circle((x, y), 45) for x in (300, 600, 900) for y in (170, 550)]
BARS = [g.Rect(-12, -90, 24, 180).placed((x, 360), degrees) for x, degrees in ((430, 25), (770, -25))]


class Swarm:
    def __init__(self) -> None:
        self.world = g.World()
        self.walls = self.world.add_all(PILLARS + BARS, fixed=True, layers=WALLS)
        scattered = np.random.default_rng(1).uniform((0, 0), (WIDTH, HEIGHT), (COUNT, 2))
        self.ids = self.world.add_many(g.Circle((0, 0), RADIUS), scattered, layers=SWARM)

    def step(self, target: tuple[float, float]) -> NDArray[np.float32]:
        towards = np.array(target) - self.world.positions(self.ids)
        distances = np.hypot(towards[:, :1], towards[:, 1:])
        # They circle the target, a little way off.
        inwards = np.clip(distances / 200 - 1, -1, 1)
        motions = (towards * inwards + towards[:, ::-1] * (1, -1)) * SPEED / np.maximum(distances, 1)
        self.world.move_many(self.ids, motions, SLIDE)
        self.world.separate(SWARM, share=0.8, mover=SLIDE)
        return self.world.positions(self.ids)

    def count_in_walls(self) -> int:
        return sum(len(self.world.overlapping(wall.placed_shape, layers=SWARM)) for wall in self.walls)


def draw(screen: pygame.Surface, dot: pygame.Surface, positions: NDArray[np.float32]) -> None:
    screen.fill("#1c202a")
    for pillar in PILLARS:
        pygame.draw.circle(screen, "#66708c", pillar.center, pillar.radius)
    for bar in BARS:
        if isinstance(bar, g.Polygon):
            pygame.draw.polygon(screen, "#66708c", bar.vertices)
    screen.fblits(zip(itertools.repeat(dot), (positions - RADIUS).tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, help="play this many by itself, as fast as it can")
    parser.add_argument("--screenshot", help="where to save the last frame")
    options = parser.parse_args()

    pygame.init()
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    font = pygame.font.Font(None, 28)
    clock = pygame.time.Clock()
    dot = pygame.Surface((2 * RADIUS, 2 * RADIUS), pygame.SRCALPHA)
    pygame.draw.circle(dot, "#409cff", (RADIUS, RADIUS), RADIUS)
    swarm = Swarm()
    cost = ""
    for frame in range(options.frames) if options.frames else itertools.count():
        if pygame.event.get(pygame.QUIT):
            break
        wandering = (WIDTH / 2 + 100 * math.sin(frame / 90), HEIGHT / 2)
        start = time.perf_counter()
        positions = swarm.step(wandering if options.frames else pygame.mouse.get_pos())
        cost = f"{(time.perf_counter() - start) * 1000:.1f} ms a frame"
        draw(screen, dot, positions)
        screen.blit(font.render(f"{COUNT:,} bodies, {cost}", True, "white", "#1c202a"), (16, 16))
        pygame.display.flip()
        clock.tick(0 if options.frames else 60)
    if options.screenshot:
        pygame.image.save(screen, options.screenshot)
    print(f"{len(swarm.ids)} bodies, {swarm.count_in_walls()} in walls, {cost}")


if __name__ == "__main__":
    main()
