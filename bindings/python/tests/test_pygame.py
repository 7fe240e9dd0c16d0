"""Each test builds the same sprites twice, and hands one set to pygame and the other to us."""

import random

import graze2d as g
import pygame
import pytest
from graze2d import pygame as ours
from pygame import sprite as theirs


class Plain(theirs.Sprite):
    pass


class Tough(theirs.Sprite):
    """Survives its first hit, and is knocked aside."""

    def kill(self):
        if getattr(self, "hurt", False):
            super().kill()
        self.hurt = True
        self.rect.x += 15


class Splitting(theirs.Sprite):
    def kill(self):
        piece = Plain(*self.groups())
        piece.name, piece.image, piece.rect = f"piece of {self.name}", self.image, self.rect.move(9, 9)
        super().kill()


class Computed(theirs.Sprite):
    """Its rect is not where Sprite keeps one."""

    rect = property(lambda self: self.box, lambda self, value: setattr(self, "box", value))


class Greedy(pygame.Rect):
    def colliderect(self, other):
        return self.x > other.x


class Camera(theirs.Group):
    """Lists its sprites in an order of its own."""

    def sprites(self):
        return super().sprites()[::-1]


class Listed(list):
    """To kill, the classic pygame needs a group to have this method."""

    def sprites(self):
        return list(self)


# The classic pygame has no FRect.
FRect = getattr(pygame, "FRect", pygame.Rect)
RECTS = [[pygame.Rect], [FRect], [pygame.Rect, FRect], [pygame.Rect, Greedy]]
SPRITES = [[Plain], [Plain, Computed], [Plain, Tough, Splitting]]
TESTS = {
    "default": None,
    "rect": theirs.collide_rect,
    "circle": theirs.collide_circle,
    "circle ratio": theirs.collide_circle_ratio(1.7),
    "rect ratio": theirs.collide_rect_ratio(2.5),
    "mask": theirs.collide_mask,
    "far apart": lambda a, b: abs(a.rect.x - b.rect.x) > 70,
    "another, and alive": lambda a, b: a is not b and a.alive() and a.rect.colliderect(b.rect),
}


def make_group(rng, prefix):
    rects, classes = rng.choice(RECTS), rng.choice(SPRITES)
    origin, step = rng.choice([0] * 9 + [2**25]), rng.choice([1, 0.25, 0.1])
    sprites = []
    for index in range(rng.choice([0, 1, 5, 40])):
        sprite = rng.choice(classes)()
        sprite.name = f"{prefix}{index}"
        x, y, width, height = (rng.randrange(int(low / step), int(high / step)) * step for low, high in SPANS)
        sprite.rect = rng.choice(rects)(origin + x, y, width, height)
        sprite.image = pygame.Surface((rng.randrange(20), rng.randrange(20)), pygame.SRCALPHA)
        pygame.draw.ellipse(sprite.image, "white", sprite.image.get_rect())
        if rng.random() < 0.5:
            sprite.mask = pygame.Mask((rng.randrange(30), rng.randrange(30)), fill=True)
        if rng.random() < 0.5:
            sprite.radius = rng.randrange(-3, 15)
        sprites.append(sprite)
    return rng.choice([theirs.Group, theirs.Group, theirs.LayeredUpdates, Camera, Listed])(sprites)


SPANS = [(-40, 40), (-40, 40), (-8, 20), (-8, 20)]


def names(sprites):
    return [sprite.name for sprite in sprites]


def play(module, seed, collided):
    rng = random.Random(seed)
    a = make_group(rng, "a")
    b = a if rng.random() < 0.2 else make_group(rng, "b")
    found = module.groupcollide(a, b, rng.random() < 0.5, rng.random() < 0.5, collided)
    log = [[(key.name, names(hits)) for key, hits in found.items()], names(a), names(b)]
    for sprite in list(a)[:5]:
        first = module.spritecollideany(sprite, b, collided)
        log += [first and first.name, names(module.spritecollide(sprite, b, rng.random() < 0.5, collided)), names(b)]
    return log


@pytest.mark.parametrize("test", TESTS)
def test_random_groups_give_what_pygame_gives(test):
    with_hits = 0
    for seed in range(1500):
        expected = play(theirs, seed, TESTS[test])
        assert play(ours, seed, TESTS[test]) == expected, f"seed {seed}"
        with_hits += bool(expected[0])
    assert with_hits > 150


def test_a_callback_of_the_game_sees_every_pair_in_order():
    def calls(module):
        rng, seen = random.Random(5), []
        for _ in range(20):
            module.groupcollide(make_group(rng, "a"), make_group(rng, "b"), False, True, lambda *two: seen.append(two))
        return [names(two) for two in seen]

    assert calls(ours) == calls(theirs) != []


def test_collide_mask_names_a_shared_pixel_with_either_kind_of_mask():
    rng, hits = random.Random(2), 0
    sprites = [sprite for _ in range(8) for sprite in make_group(rng, "a")]
    masks = [getattr(sprite, "mask", None) or pygame.mask.from_surface(sprite.image) for sprite in sprites]
    expected = [[theirs.collide_mask(a, b) for b in sprites] for a in sprites]
    for sprite, mask in list(zip(sprites, masks, strict=True))[::2]:
        sprite.mask = g.PixelMask.from_mask(mask)
    for a, mask, row in zip(sprites, masks, expected, strict=True):
        assert ours.spritecollide(a, sprites, False, ours.collide_mask) == [b for b, it in zip(sprites, row) if it]
        for b, other_mask in zip(sprites, masks, strict=True):
            if pixel := ours.collide_mask(a, b):
                hits += 1
                assert mask.get_at(pixel)
                assert other_mask.get_at([pixel[axis] - int(b.rect[axis] - a.rect[axis]) for axis in (0, 1)])
    assert hits > len(sprites)


@pytest.mark.parametrize("size", [(0, 3), (1, 1), (7, 5), (65, 130)])
def test_a_pixel_mask_against_pygames_names_pygames_pixel_and_sees_changes(size):
    rng = random.Random(3)
    plain, mixed, ground = Plain(), Plain(), Plain()
    plain.rect = mixed.rect = pygame.Rect(0, 0, *size)
    plain.mask, ground.mask = pygame.Mask(size), pygame.Mask((9, 9))
    for _ in range(size[0] * size[1] // 3):
        plain.mask.set_at((rng.randrange(size[0]), rng.randrange(size[1])))
    mixed.mask = g.PixelMask([[plain.mask.get_at((x, y)) for x in range(size[0])] for y in range(size[1])])
    for _ in range(300):
        ground.rect = pygame.Rect(rng.randrange(-9, size[0] + 1), rng.randrange(-9, size[1] + 1), 9, 9)
        ground.mask.set_at((rng.randrange(9), rng.randrange(9)), rng.random() < 0.3)
        assert ours.collide_mask(mixed, ground) == theirs.collide_mask(plain, ground)
        assert ours.collide_mask(ground, mixed) == theirs.collide_mask(ground, plain)


def test_pygames_vectors_pass_as_offsets_and_cells():
    dot, their_dot = g.PixelMask([[1]]), pygame.Mask((1, 1), fill=True)
    for offset in map(pygame.Vector2, [(0, 0), (0.9, -0.9), (1, 0), (0, -1.5)]):
        assert dot.first_overlap(dot, offset) == their_dot.overlap(their_dot, offset)
    grid = g.Grid.from_rows([[0, 7]], (8, 8))
    assert (grid[pygame.Vector2(12, 4) // 8], dot[pygame.Vector2()]) == (7, True)
    with pytest.raises(TypeError, match="`cell` must be a pair of integers"):
        grid[pygame.Vector2(0.5, 0)]
    with pytest.raises(TypeError, match="item 0 of `rows`: `row` must be a list or another iterable, not str"):
        g.PixelMask(["#.", ".#"])
