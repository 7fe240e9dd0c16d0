import copy
import math
import pickle

import graze2d as g
import numpy as np
import pygame
import pytest

SQUARE = [(0, 0), (9, 0), (9, 9), (0, 9)]
SHAPES = [
    g.Point((1, 2)),
    g.Segment((0, 0), (3, 4)),
    g.Rect(1, 2, 3, 4),
    g.Circle((1, 2), 3),
    g.Capsule((0, 0), (0, 4), 1),
    g.Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]),
    g.Compound([g.Circle((0, 0), 1), g.Rect(0, 0, 5, 1)]),
    g.Outline([SQUARE, [(3, 3), (6, 3), (6, 6)]]),
]


def test_touching_is_not_overlapping():
    box = g.Rect(0, 0, 10, 10)
    others = [g.Rect(9, 0, 5, 5), g.Circle((15, 5), 5), g.Rect(11, 0, 5, 5)]
    assert [box.relation(other) for other in others] == [g.Relation.OVERLAPPING, g.Relation.TOUCHING, g.Relation.APART]
    assert [box.overlaps(other) for other in others] == [True, False, False]
    assert [box.intersects(other) for other in others] == [True, True, False]


def test_measures_are_the_hand_worked_ones():
    ball, wall = g.Circle((0, 0), 8), g.Rect(258, -50, 1, 100)
    assert ball.distance(wall) == 250
    assert ball.nearest_points(wall) == ((8, 0), (258, 0))
    hit = ball.cast((1000, 0), wall)
    assert (hit.time, hit.point, hit.normal, hit.started_inside) == (0.25, (258, 0), (-1, 0), False)
    assert ball.cast((500, 0), wall, other_motion=(-500, 0)).time == 0.25
    assert not wall.intersects(wall.raycast((0, 0), (516, 0)).outside)
    contact = g.Rect(0, 0, 4, 4).contact(g.Rect(3, -9, 20, 20))
    assert (contact.normal * contact.depth, sorted(contact.points)) == ((-1, 0), [(3, 0), (3, 4)])
    assert g.Rect(0, 0, 4, 2).placed((10, 0), 90) == g.Rect(8, 0, 2, 4)


def test_rects_have_their_own_calls():
    box = g.Rect.from_center((2, 1), (4, 2))
    assert box == g.Rect.from_corners((4, 2), (0, 0)) == g.Rect(4, 2, -4, -2)
    assert (box.min, box.max, box.center, box.size, box[-1]) == ((0, 0), (4, 2), (2, 1), (4, 2), 2)
    assert tuple(box.union((6, 6))) == (0, 0, 6, 6)
    assert tuple(box.intersection((3, 1, 9, 9))) == (3, 1, 1, 1)
    assert box.clip_segment(g.Segment((-4, 1), (8, 1))) == g.Segment((0, 1), (4, 1))


@pytest.mark.parametrize("kind", [tuple, list, pygame.Vector2, np.array, np.float16, np.int8, g.Vec2._make])
def test_any_pair_is_a_vector(kind):
    assert g.Circle(kind((3, 4)), np.float32(1)).center == (3, 4)


def test_rects_pass_between_us_and_pygame():
    for rect in [pygame.Rect(4, 4, 10, 10), pygame.FRect(4, 4, 10, 10), (4, 4, 10, 10)]:
        assert g.Circle((0, 0), 8).overlaps(rect)
        assert not g.Circle((0, 0), 5).overlaps(rect)
    assert pygame.FRect(g.Rect(1.5, 2, 3, 4)) == (1.5, 2, 3, 4)
    assert pygame.Vector2(1, 1) + g.Vec2(2, 3) == (3, 4)


def test_vectors_add_as_vectors():
    vector = g.Vec2(1, 2)
    assert [vector + (1, 1), (1, 1) + vector, (0, 0) - vector, -vector] == [(2, 3), (2, 3), (-1, -2), (-1, -2)]
    assert [2 * vector, vector / 2, vector - (1, 1)] == [(2, 4), (0.5, 1), (0, 1)]


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_a_shape_survives_its_repr_a_copy_and_a_pickle(shape):
    for twin in [eval(repr(shape), vars(g)), copy.copy(shape), copy.deepcopy(shape), pickle.loads(pickle.dumps(shape))]:
        assert (twin, type(twin), hash(twin)) == (shape, type(shape), hash(shape))
    assert shape.translated((1, 0)) != shape != "text"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: g.Circle((0, math.nan), 1), ValueError, "`center` must be finite"),
        (lambda: g.Circle((0, 1e39), 1), ValueError, "`center` must be finite"),
        (lambda: g.Circle((0, 0), -1), ValueError, "`radius` must not be negative"),
        (lambda: g.Circle((0, 0), "1"), TypeError, "radius"),
        (lambda: g.Circle((0, 0, 0), 1), TypeError, "`center` must be a pair of numbers, not tuple of length 3"),
        (lambda: g.Circle("12", 1), TypeError, "`center`"),
        (lambda: g.Rect(0, 0, math.inf, 1), ValueError, "`width`"),
        (lambda: g.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)]), ValueError, "edges 0 and 2 meet"),
        (lambda: g.Polygon([(0, 0), None]), TypeError, "item 1 of `vertices`"),
        (lambda: g.Outline([SQUARE, SQUARE]), ValueError, "rings 0 and 1"),
        (lambda: SHAPES[2].overlaps(None), TypeError, "`other` must be a shape"),
        (lambda: SHAPES[2].raycast((0, 0), (math.inf, 0)), ValueError, "`end`"),
        (lambda: SHAPES[2].placed(degrees=math.nan), ValueError, "`degrees`"),
        (lambda: g.Shape.from_bytes(SHAPES[2].to_bytes()[:-1]), ValueError, "damaged"),
        (lambda: g.Grid(10**5, 10**5, (1, 1)), ValueError, "too large"),
        (lambda: g.Grid(-1, 1, (1, 1)), ValueError, "`columns`"),
        (lambda: g.Grid(2, 2, (1, 1))[-1, 0], IndexError, "outside the grid"),
        (lambda: g.Grid(2, 2, (1, 1))[0, 2], IndexError, "outside the grid"),
        (lambda: g.Grid.from_rows([[1, 1], [1]], (1, 1)), ValueError, "row 1"),
        (lambda: g.Grid.from_rows([[1, 70_000]], (1, 1)), ValueError, "item 1 of `row`: `tile`"),
        (lambda: g.PixelMask(np.ones(3)), ValueError, r"\(height, width\), not \(3,\)"),
        (lambda: g.PixelMask.from_rgba(2, 2, b"short"), ValueError, "4 × width × height"),
        (lambda: g.PixelMask.from_surface("a.png"), TypeError, "`surface`"),
        (lambda: g.Mover.slide(restitution=2), ValueError, "`restitution`"),
        (lambda: g.Mover.platformer((0, 0)), ValueError, "`up`"),
        (lambda: g.Mover.platformer((0, 1), step=3), TypeError, "step"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_grid_is_edited_by_cell_and_by_shape():
    grid = g.Grid.from_rows(np.array([[0, 0, 2], [1, 1, 1]]), (10, 10))
    grid.define(2, g.Polygon([(0, 10), (10, 0), (10, 10)]))
    hit = grid.raycast((25, 0), (25, 20))
    assert (hit.point, grid.cell_of(hit.part), grid.cell_at((15, 15))) == ((25, 5), (2, 0), (1, 1))
    assert grid.cell_bounds((1, 1)) == g.Rect(10, 10, 10, 10)
    before = copy.copy(grid)
    grid.fill((0, 11, 30, 1), lambda cell, tile: tile if cell == (1, 1) else 0)
    assert [grid[column, 1] for column in range(3)] == [0, 1, 0]
    assert before[0, 1] == 1


def test_a_fill_that_fails_changes_nothing():
    grid = g.Grid(3, 1, (1, 1))
    with pytest.raises(ZeroDivisionError):
        grid.fill(grid.bounds, lambda cell, tile: 2 // (2 - cell[0]))
    assert grid == g.Grid(3, 1, (1, 1))


def test_masks_agree_with_a_loop_over_pixels():
    random = np.random.default_rng(1)
    ours, theirs = random.random((20, 70)) < 0.05, random.random((9, 80)) < 0.05
    a, b = g.PixelMask(ours), g.PixelMask(theirs.tolist())
    for dx, dy in random.integers((-80, -9), (70, 20), (200, 2)).tolist():
        moved = {(y + dy, x + dx) for y, x in np.argwhere(theirs).tolist()}
        shared = [(x, y) for y, x in np.argwhere(ours).tolist() if (y, x) in moved]
        assert a.overlaps(b, (dx, dy)) == bool(shared)
        assert a.overlap_area(b, (dx, dy)) == len(shared)
        assert a.first_overlap(b, (dx, dy)) == next(iter(shared), None)
    assert not a.overlaps(a, (2**32, 0))
    assert a.flipped(x=True) == g.PixelMask(ours[:, ::-1] * 0.5)
    assert a.rotated(90) == g.PixelMask(np.rot90(ours, -1))
    assert pickle.loads(pickle.dumps(a)) == a != b


def test_a_mask_of_a_surface_follows_alpha_or_the_colour_key():
    faded = pygame.Surface((3, 1), pygame.SRCALPHA)
    faded.set_at((1, 0), (0, 0, 0, 127))
    faded.set_at((2, 0), (0, 0, 0, 128))
    keyed = pygame.Surface((3, 1), depth=24)
    keyed.set_at((2, 0), "red")
    keyed.set_colorkey("black")
    mask = g.PixelMask([[0, 0, 1]])
    assert g.PixelMask.from_surface(faded) == g.PixelMask.from_surface(keyed) == mask
    assert g.PixelMask.from_surface(faded, threshold=0) == g.PixelMask([[0, 1, 1]])
    assert mask.outline().bounds == g.Rect(2, 0, 1, 1)
    assert g.Grid.from_pixels(mask, (2, 2)) == g.Grid.from_rows([[0, 0, 1]], (2, 2))
