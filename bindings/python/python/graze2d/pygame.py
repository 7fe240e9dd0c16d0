"""The collision functions of `pygame.sprite`, with the same answers in the same order, only faster.

    from graze2d.pygame import collide_mask, groupcollide, spritecollide, spritecollideany

The pair finder says which sprites are near each other, and pygame's rule then decides. What cannot be judged by
nearness, such as a `collided` function of your own, is left to pygame.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import pygame
from pygame import sprite as original
from pygame.sprite import collide_circle, collide_circle_ratio, collide_rect, collide_rect_ratio

from ._core import PixelMask, _near_sprites, _sprite_rects

__all__ = [
    "collide_circle",
    "collide_circle_ratio",
    "collide_mask",
    "collide_rect",
    "collide_rect_ratio",
    "groupcollide",
    "spritecollide",
    "spritecollideany",
]

A = TypeVar("A")
B = TypeVar("B")
_Hits = list[tuple[A, list[B]]]
_Box = tuple[float, float, float, float]

# The classic pygame has no FRect, and its Sprite has no such property.
_RECT_CLASSES = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
_PLAIN_PROPERTY = getattr(original.Sprite, "rect", None)

# pygame cuts a float position and a float size towards zero, which moves an edge by less than 1 each.
_ROUNDING = 2.0
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """A pixel of the left sprite that the right one shares, or None.

    A sprite's `mask` may be pygame's or a PixelMask. Without one, it is made from the `image`.
    """
    offset = (int(right.rect[0] - left.rect[0]), int(right.rect[1] - left.rect[1]))
    ours, theirs = _mask_of(left), _mask_of(right)
    if not isinstance(ours, PixelMask) and not isinstance(theirs, PixelMask):
        return ours.overlap(theirs, offset)
    return _as_pixel_mask(ours).first_overlap(_as_pixel_mask(theirs), offset)


def spritecollide(
    sprite: A, group: Iterable[B], dokill: bool, collided: Callable[[A, B], object] | None = None
) -> list[B]:
    """The sprites of a group that collide with one sprite. With `dokill`, they are killed."""
    sprites = list(iter(group))
    hits = _hits_of_one(sprite, sprites, collided)
    if dokill:
        _kill(hits)
    return hits


def spritecollideany(sprite: A, group: Iterable[B], collided: Callable[[A, B], object] | None = None) -> B | None:
    """The first sprite of a group that collides with one sprite, or None."""
    if not _is_by_plain_rect(sprite, collided):
        test = _test_of(collided)
        return next((other for other in group if test(sprite, other)), None)
    sprites = list(iter(group))
    index = _rect_of(sprite).collidelist(_sprite_rects(sprites, _PLAIN_PROPERTY))
    return None if index < 0 else sprites[index]


def groupcollide(
    groupa: Iterable[A],
    groupb: Iterable[B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[A, B], object] | None = None,
) -> dict[A, list[B]]:
    """For each sprite of the first group that collides with any of the second, a list of those.

    With `dokillb` a sprite dies at its first hit, and later ones miss it. With `dokilla`, the keys are killed.
    """
    lefts = list(iter(groupa))
    hits = _hits_of_all(lefts, groupb, collided)
    if hits is None:
        found = _one_by_one(lefts, groupb, dokillb, collided)
    elif dokillb:
        found = _killing(lefts, hits, groupb, collided)
    else:
        found = dict(hits)
    if dokilla:
        _kill(found)
    return found


def _killing(
    lefts: list[A], hits: _Hits[A, B], group: Iterable[B], collided: Callable[[A, B], object] | None
) -> dict[A, list[B]]:
    found: dict[A, list[B]] = {}
    for left, others in hits:
        # The dead leave a Group, but not a list.
        if isinstance(group, original.AbstractGroup):
            others = [other for other in others if group.has_internal(other)]
        if not others:
            continue
        found[left] = others
        if not _kill(others):
            return found | _one_by_one(lefts[lefts.index(left) + 1 :], group, True, collided)
    return found


def _one_by_one(
    lefts: list[A], group: Iterable[B], dokill: bool, collided: Callable[[A, B], object] | None
) -> dict[A, list[B]]:
    """Looks at the group afresh for each sprite, as pygame does, so that callbacks may do anything to it."""
    return {left: hits for left in lefts if (hits := spritecollide(left, group, dokill, collided))}


def _hits_of_one(sprite: A, sprites: list[B], collided: Callable[[A, B], object] | None) -> list[B]:
    if _is_by_plain_rect(sprite, collided):
        return [sprites[index] for index in _rect_of(sprite).collidelistall(_sprite_rects(sprites, _PLAIN_PROPERTY))]
    if _is_mask_test(collided) and (hits := _hits_of_all([sprite], sprites, collided)) is not None:
        return hits[0][1] if hits else []
    test = _test_of(collided)
    return [other for other in sprites if test(sprite, other)]


def _kill(sprites: Iterable[Any]) -> bool:
    """Kills them all. False if one has a `kill` of its own, which may have moved or added any sprite."""
    is_plain = True
    for sprite in sprites:
        is_plain &= getattr(sprite.kill, "__func__", None) is original.Sprite.kill
        sprite.kill()
    return is_plain


def _hits_of_all(lefts: list[A], group: Iterable[B], collided: Callable[[A, B], object] | None) -> _Hits[A, B] | None:
    """Each left sprite that hits any of the group, with those, in order. None if nearness cannot tell."""
    if not isinstance(group, original.AbstractGroup | list | tuple):
        return None
    rights: list[B] = list(iter(group))
    if not lefts or not rights:
        return []
    if collided is None or collided is collide_rect:
        ours, theirs = _sprite_rects(lefts, _PLAIN_PROPERTY), _sprite_rects(rights, _PLAIN_PROPERTY)
        is_one_class = type(ours[0]) in _RECT_CLASSES and type(theirs[0]) is type(ours[0])
        if is_one_class and (hits := _near_sprites(lefts, ours, rights, theirs, None)) is not None:
            return hits
    reach = _reach_of(collided)
    if reach is None:
        return None
    near = _near_sprites(lefts, list(map(reach, lefts)), rights, list(map(reach, rights)), _ROUNDING)
    if near is None:
        return None
    test = _test_of(collided)
    return [(left, hit) for left, others in near if (hit := [other for other in others if test(left, other)])]


def _reach_of(collided: Any) -> Callable[[Any], _Box] | None:
    """For one of pygame's own tests, a function that gives the box beyond which a sprite hits nothing."""
    if collided is None or collided is collide_rect:
        return lambda sprite: _scaled_box(sprite.rect, 1)
    if _is_mask_test(collided):
        return _mask_box
    if collided is collide_circle:
        return _circle_box
    if type(collided) is collide_circle_ratio:
        return lambda sprite: _circle_box(sprite, collided.ratio)
    if type(collided) is collide_rect_ratio:
        return lambda sprite: _scaled_box(sprite.rect, collided.ratio)
    return None


def _mask_box(sprite: Any) -> _Box:
    pixels = sprite.mask if hasattr(sprite, "mask") else sprite.image
    width, height = (pixels.width, pixels.height) if isinstance(pixels, PixelMask) else pixels.get_size()
    return (sprite.rect[0], sprite.rect[1], width, height)


def _circle_box(sprite: Any, ratio: float = 1.0) -> _Box:
    if not hasattr(sprite, "radius"):
        # pygame's test works out a radius, and stores it on the sprite.
        collide_circle(sprite, sprite)
    radius = sprite.radius * ratio
    x, y = sprite.rect.center
    return (x - radius, y - radius, 2 * radius, 2 * radius)


def _scaled_box(rect: Any, ratio: float) -> _Box:
    # A subclass may have a test of its own.
    if type(rect) not in _RECT_CLASSES:
        return _EVERYWHERE
    x, y, width, height = rect.inflate(rect.width * ratio - rect.width, rect.height * ratio - rect.height)
    return (x, y, width, height)


def _is_mask_test(collided: object) -> bool:
    return collided is collide_mask or collided is original.collide_mask


def _test_of(collided: Callable[[A, B], object] | None) -> Callable[[Any, Any], object]:
    """Our mask test stands in for pygame's, which does not know a PixelMask."""
    if collided is None:
        return collide_rect
    return collide_mask if _is_mask_test(collided) else collided


def _is_by_plain_rect(sprite: Any, collided: object) -> bool:
    """Whether pygame's loops in C give the answer. They would not call the test of a subclass."""
    return collided is None and type(sprite.rect) in _RECT_CLASSES


def _rect_of(sprite: Any) -> pygame.Rect:
    rect: pygame.Rect = sprite.rect
    return rect


def _mask_of(sprite: Any) -> pygame.Mask | PixelMask:
    mask: pygame.Mask | PixelMask = sprite.mask if hasattr(sprite, "mask") else pygame.mask.from_surface(sprite.image)
    return mask


def _as_pixel_mask(mask: pygame.Mask | PixelMask) -> PixelMask:
    return mask if isinstance(mask, PixelMask) else PixelMask.from_mask(mask)
