"""A platformer on a Tiled level. Left and right run, up jumps, and down drops through a ledge."""

import argparse
import itertools
from pathlib import Path

import graze2d as g
import pygame

SPEED, JUMP, GRAVITY = 70.0, 250.0, 700.0  # in pixels and seconds
TICK = 1 / 60
ZOOM = 2
WALK = g.Mover.platformer(up=(0, -1), step_height=3, corner_correction=3)
DROP = WALK.replace(drop_through=True)
COLORS = {"wall": "#66708c", "ledge": "#e6a064", "coin": "#ffc846"}


class Game:
    def __init__(self) -> None:
        self.level = g.load_map(
            Path(__file__).with_name("level.tmx"),
            keep="class=wall",
            one_way={"class=ledge": (0, -1)},
            sensor=["class=coin", "class=start"],
        )
        self.world = g.World()
        bodies = self.world.add_map(self.level)
        self.coins = [body for body in bodies if body.data.kind == "coin"]
        start = next(body for body in bodies if body.data.kind == "start")
        self.hero = self.world.add(g.Rect(-5, -16, 10, 16), position=start.bounds.center)
        start.remove()
        self.fall_speed = 0.0
        self.on_floor = False

    def step(self, run: int, jump: bool, drop: bool) -> None:
        self.fall_speed = -JUMP if jump and self.on_floor else self.fall_speed + GRAVITY * TICK
        velocity = g.Vec2(run * SPEED, self.fall_speed)
        moved = self.hero.move(velocity * TICK, DROP if drop else WALK)
        self.fall_speed = moved.velocity(velocity).y
        self.on_floor = moved.on_floor
        for event in self.world.events():
            other = event.other(self.hero)
            if event.kind is g.EventKind.BEGAN and other in self.coins:
                self.world.remove(other)

    def score(self) -> str:
        return f"{sum(not coin.alive for coin in self.coins)} of {len(self.coins)} coins"

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("#1c202a")
        for body in self.world:
            color = "#409cff" if body == self.hero else COLORS[body.data.kind]
            match body.placed_shape:
                case g.Circle(center=center, radius=radius):
                    pygame.draw.circle(screen, color, center * ZOOM, radius * ZOOM)
                case g.Polygon(vertices=vertices):
                    pygame.draw.polygon(screen, color, [vertex * ZOOM for vertex in vertices])
                case g.Rect(min=corner, size=size):
                    pygame.draw.rect(screen, color, (corner * ZOOM, size * ZOOM))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, help="play this many by itself, as fast as it can")
    parser.add_argument("--screenshot", help="where to save a frame from the middle of that")
    options = parser.parse_args()

    game = Game()
    pygame.init()
    screen = pygame.display.set_mode(game.level.size * ZOOM)
    font = pygame.font.Font(None, 28)
    clock = pygame.time.Clock()
    for frame in range(options.frames) if options.frames else itertools.count():
        if pygame.event.get(pygame.QUIT):
            break
        if options.frames:
            x = game.hero.position.x
            game.step(run=1, jump=290 < x < 300 or 375 < x < 385, drop=False)
        else:
            keys = pygame.key.get_pressed()
            game.step(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_UP], keys[pygame.K_DOWN])
            clock.tick(1 / TICK)
        game.draw(screen)
        screen.blit(font.render(game.score(), True, "white"), (48, 16))
        pygame.display.flip()
        if options.screenshot and frame == (options.frames or 0) // 3:
            pygame.image.save(screen, options.screenshot)
    print(game.score())


if __name__ == "__main__":
    main()
