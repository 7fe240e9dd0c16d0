"""The collision functions of `pygame.sprite`, with the answers of the installed pygame in the same order, only faster.

    from graze2d.pygame import collide_mask, groupcollide, spritecollide, spritecollideany

In large groups the pair finder says which sprites are near each other, and pygame's rule then decides. A `collided`
function of your own cannot be judged by nearness, so it is asked about every pair, as in pygame.

pygame's own call on a small group takes about a microsecond. So the loops here are written out: a call of a helper, or into
the native module, would cost all that they gain.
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
# A loop over one runs over a copy of the keys of its `spritedict`, which takes two calls of Python code.
_GROUP: Any = original.Group
# It does not know a PixelMask, so ours stands in for it.
_THEIR_MASK_TEST = original.collide_mask

# pygame cuts a float position and a float size towards zero, which moves an edge by less than 1 each.
_ROUNDING = 2.0
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)

# Handing a sprite to the pair finder costs about as much as testing this many pairs.
_TESTS_PER_SPRITE = 6
# From so many sprites on, it pays to list their rects for pygame's loop in C. It pays sooner where that skips the property.
_MANY = 16 if _PLAIN_PROPERTY else 256


def _kills_at_once() -> bool:
    """Whether a sprite dies before the next is tested, as in pygame and in pygame-ce up to 2.5.5, or once all are."""
    group: Any = original.Group()
    sprites: list[Any] = [original.Sprite(group), original.Sprite(group)]
    sprites[0].rect = pygame.Rect(0, 0, 1, 1)
    return len(original.spritecollide(sprites[0], group, True, lambda *_: len(group) == 2)) == 1


_KILLS_AT_ONCE = _kills_at_once()


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """A pixel of the left sprite that the right one shares, or None.

    A sprite's `mask` may be pygame's or a PixelMask. Without one, it is made from the `image`.
    """
    here, there = left.rect, right.rect
    try:
        if type(theirs := right.mask) is not PixelMask:
            return left.mask.overlap(theirs, (there.x - here.x, there.y - here.y))  # type: ignore[no-any-return]
        ours, offset = left.mask, (there.x - here.x, there.y - here.y)
    except AttributeError:
        ours, theirs, offset = _pixels_of(left), _pixels_of(right), (there[0] - here[0], there[1] - here[1])
        # Making a mask of an image takes far longer than seeing that the two are apart.
        (our_width, our_height), (their_width, their_height) = _size_of(ours), _size_of(theirs)
        if not (-their_width < offset[0] < our_width and -their_height < offset[1] < our_height):
            return None
        ours, theirs = _mask_of(ours), _mask_of(theirs)
    if type(ours) is type(theirs) is PixelMask:
        return ours.first_overlap(theirs, offset)
    return ours.overlap(theirs._twin if type(theirs) is PixelMask else theirs, offset)  # type: ignore[no-any-return]


def spritecollide(
    sprite: A, group: Iterable[B], dokill: bool, collided: Callable[[A, B], object] | None = None
) -> list[B]:
    """The sprites of a group that collide with one sprite. With `dokill`, they are killed."""
    others: Any = [*group.spritedict] if type(group) is _GROUP else group  # type: ignore[attr-defined]
    hits: list[Any] = []
    kills_at_once = dokill and _KILLS_AT_ONCE
    if collided is collide_mask or collided is _THEIR_MASK_TEST:
        remaining = iter(others)
        while (other := _next_by_mask(sprite, remaining)) is not None:
            hits.append(other)
            if kills_at_once:
                other.kill()
    elif collided is not None:
        for other in others:
            if collided(sprite, other):
                hits.append(other)
                if kills_at_once:
                    other.kill()
    else:
        rect = sprite.rect  # type: ignore[attr-defined]
        # pygame's loop in C would not call the test of a subclass.
        if type(others) is list and len(others) >= _MANY and not kills_at_once and type(rect) in _RECT_CLASSES:
            rects = _sprite_rects(others, _PLAIN_PROPERTY) if _PLAIN_PROPERTY else [other.rect for other in others]
            hits += map(others.__getitem__, rect.collidelistall(rects))
        else:
            is_hit = rect.colliderect
            for other in others:
                if is_hit(other.rect):
                    hits.append(other)
                    if kills_at_once:
                        other.kill()
    if dokill and not kills_at_once:
        for other in hits:
            other.kill()
    return hits


def spritecollideany(sprite: A, group: Iterable[B], collided: Callable[[A, B], object] | None = None) -> B | None:
    """The first sprite of a group that collides with one sprite, or None."""
    others: Iterable[B] = group.spritedict if type(group) is _GROUP else group  # type: ignore[attr-defined]
    if collided is None:
        is_hit = sprite.rect.colliderect  # type: ignore[attr-defined]
        for other in others:
            if is_hit(other.rect):  # type: ignore[attr-defined]
                return other
        return None
    if collided is collide_mask or collided is _THEIR_MASK_TEST:
        return _next_by_mask(sprite, others)  # type: ignore[no-any-return]
    # A test of the game's own may change the group.
    for other in others if others is group else [*others]:
        if collided(sprite, other):
            return other
    return None


def _next_by_mask(sprite: Any, others: Iterable[Any]) -> Any:
    """The first of the others that shares a pixel with the sprite, whose own place and mask are read only once."""
    overlap = None
    for other in others:
        try:
            there, theirs = other.rect, other.mask
            if type(theirs) is PixelMask:
                pixel = collide_mask(sprite, other)
            else:
                if overlap is None:
                    x, y, overlap = sprite.rect.x, sprite.rect.y, sprite.mask.overlap
                pixel = overlap(theirs, (there.x - x, there.y - y))
        except AttributeError:
            pixel = collide_mask(sprite, other)
        if pixel:
            return other
    return None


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
    kills_left = dokilla and _KILLS_AT_ONCE
    lefts: list[Any] = [*groupa.spritedict] if type(groupa) is _GROUP else [*iter(groupa)]  # type: ignore[attr-defined]
    found: dict[Any, list[B]] = {}
    if len(lefts) > _TESTS_PER_SPRITE and (hits := _hits_of_all(lefts, groupb, collided)) is not None:
        if kills_left or dokillb:
            lefts = _kill_in_turn(lefts, hits, groupb, kills_left, dokillb, found)
        else:
            found, lefts = dict(hits), []
    for left in lefts:
        if others := spritecollide(left, groupb, dokillb, collided):
            found[left] = others
            if kills_left:
                left.kill()
    if dokilla and not kills_left:
        for left in found:
            left.kill()
    return found


def _kill_in_turn(
    lefts: list[A], hits: _Hits[A, B], group: Iterable[B], kills_left: bool, kills_right: bool, found: dict[A, list[B]]
) -> list[A]:
    """Enters hits in `found`, and kills. Returns the left sprites that must yet be tested one by one.

    Those begin at the first hit that would call a sprite's own `kill`, which may move or add any sprite.
    """
    for left, others in hits:
        # The dead leave a Group, but not a list.
        if isinstance(group, original.AbstractGroup):
            others = [other for other in others if group.has_internal(other)]
        if not others:
            continue
        dying: list[Any] = [*(others if kills_right else []), *([left] if kills_left else [])]
        if any(getattr(sprite.kill, "__func__", None) is not original.Sprite.kill for sprite in dying):
            return lefts[lefts.index(left) :]
        found[left] = others
        for sprite in dying:
            sprite.kill()
    return []


def _hits_of_all(lefts: list[A], group: Iterable[B], collided: Callable[[A, B], object] | None) -> _Hits[A, B] | None:
    """Each left sprite that hits any of the group, with those, in order. None if nearness cannot tell, or would not pay."""
    reach = _reach_of(collided)
    if reach is None or not isinstance(group, original.AbstractGroup | list | tuple):
        return None
    rights: list[B] = list(iter(group))
    if not rights:
        return []
    if len(lefts) * (len(rights) + _TESTS_PER_SPRITE) < _TESTS_PER_SPRITE * (len(lefts) + len(rights)) * 2:
        return None
    if collided is None or collided is collide_rect:
        ours, theirs = _sprite_rects(lefts, _PLAIN_PROPERTY), _sprite_rects(rights, _PLAIN_PROPERTY)
        is_one_class = type(ours[0]) in _RECT_CLASSES and type(theirs[0]) is type(ours[0])
        if is_one_class and (hits := _near_sprites(lefts, ours, rights, theirs, None)) is not None:
            return hits
    near = _near_sprites(lefts, list(map(reach, lefts)), rights, list(map(reach, rights)), _ROUNDING)
    if near is None:
        return None
    test: Callable[[Any, Any], object] = collide_mask if collided is _THEIR_MASK_TEST else collided or collide_rect
    return [(left, hit) for left, others in near if (hit := [other for other in others if test(left, other)])]


def _reach_of(collided: Any) -> Callable[[Any], _Box] | None:
    """For one of pygame's own tests, a function that gives the box beyond which a sprite hits nothing."""
    if collided is None or collided is collide_rect:
        return lambda sprite: _scaled_box(sprite.rect, 1)
    if collided is collide_mask or collided is _THEIR_MASK_TEST:
        return _mask_box
    if collided is collide_circle:
        return _circle_box
    if type(collided) is collide_circle_ratio:
        return lambda sprite: _circle_box(sprite, collided.ratio)
    if type(collided) is collide_rect_ratio:
        return lambda sprite: _scaled_box(sprite.rect, collided.ratio)
    return None


def _pixels_of(sprite: Any) -> Any:
    return sprite.mask if hasattr(sprite, "mask") else sprite.image


def _size_of(pixels: Any) -> tuple[int, int]:
    return (pixels.width, pixels.height) if type(pixels) is PixelMask else pixels.get_size()


def _mask_of(pixels: Any) -> Any:
    return pygame.mask.from_surface(pixels) if isinstance(pixels, pygame.Surface) else pixels


def _mask_box(sprite: Any) -> _Box:
    return (sprite.rect[0], sprite.rect[1], *_size_of(_pixels_of(sprite)))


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
