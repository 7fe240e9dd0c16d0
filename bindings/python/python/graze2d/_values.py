"""The plain values that the native module hands out. Pickles name this module, so it cannot be renamed."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._core import Body, Rect, Shape, _Vector

new_tuple = tuple.__new__


class Vec2(NamedTuple):
    """A point or a vector. It is a tuple, so pygame takes it, but + and * are those of vectors."""

    x: float
    y: float

    def __add__(self, other: _Vector) -> Vec2:
        return Vec2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: _Vector) -> Vec2:
        return self + other

    def __sub__(self, other: _Vector) -> Vec2:
        return Vec2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: _Vector) -> Vec2:
        return Vec2(other[0] - self.x, other[1] - self.y)

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)


class Relation(enum.Enum):
    """How two shapes lie to each other. It is exact, and the same in either order."""

    APART = "apart"
    TOUCHING = "touching"
    OVERLAPPING = "overlapping"


class Response(enum.Enum):
    """What a moving body does at a solid. PASS_THROUGH counts as a hit, and IGNORE does not."""

    SLIDE = "slide"
    STOP = "stop"
    BOUNCE = "bounce"
    PASS_THROUGH = "pass_through"
    IGNORE = "ignore"


class EventKind(enum.Enum):
    """Whether an overlap began or ended."""

    BEGAN = "began"
    ENDED = "ended"


class Event(NamedTuple):
    """Two bodies began or ended overlapping. `a` has the lower index."""

    kind: EventKind
    a: Body
    b: Body

    def other(self, body: Body) -> Body | None:
        """The body that this one meets here, or None if it is neither of the two."""
        if body == self.a:
            return self.b
        return self.a if body == self.b else None


@dataclass(frozen=True)
class Tile:
    """What a tile number stands for, in the words of `Grid.define`. Unless it is empty, one with no shape is full."""

    shape: Shape | None
    empty: bool
    one_way: Vec2 | None
    sensor: bool
    layers: int


@dataclass(frozen=True)
class Moves:
    """What came of `World.move_many`, a row for each body. `motions` are those to go on with, as by `Move.velocity`."""

    positions: NDArray[np.float32]
    motions: NDArray[np.float32]
    on_floor: NDArray[np.bool_]
    on_wall: NDArray[np.bool_]
    on_ceiling: NDArray[np.bool_]
    crushed: NDArray[np.bool_]


class Contacts(NamedTuple):
    """A row for each contact: the two ids, the normal out of the second body towards the first, and the depth."""

    ids: NDArray[np.int64]
    normals: NDArray[np.float32]
    depths: NDArray[np.float32]


@dataclass(frozen=True)
class Source:
    """What in a map a body came from.

    `kind` is its class in the editor, and `layer` has the layer's groups before it, between slashes. An object has an
    `id`, and a tile a `cell`. For a layer that became a grid, `tiles` has the source of each tile number.
    `visible` says whether the editor shows its layer.
    """

    name: str
    kind: str
    layer: str
    id: int | None
    tile: int | None
    cell: tuple[int, int] | None
    properties: dict[str, Any]
    layer_properties: dict[str, Any]
    tiles: dict[int, Source]
    # Pickles of version 0.1 lack it.
    visible: bool = True


@dataclass(frozen=True)
class MapBody:
    """A shape of a map."""

    shape: Shape
    sensor: bool
    one_way: Vec2 | None
    source: Source


@dataclass(frozen=True)
class Level:
    """A level of an LDtk project, and where it lies among the bodies."""

    name: str
    bounds: Rect
    properties: dict[str, Any]


@dataclass(frozen=True)
class Map:
    """What `load_map` read. `warnings` say what was left out, and why."""

    bodies: list[MapBody]
    size: Vec2
    tile_size: Vec2
    properties: dict[str, Any]
    levels: list[Level]
    warnings: list[str]
