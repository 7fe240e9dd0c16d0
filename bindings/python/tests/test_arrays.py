import graze2d as g
import numpy as np
import pygame
import pytest


def random_boxes(count, seed):
    random = np.random.default_rng(seed)
    low = random.integers(0, 400, (count, 2))
    return np.hstack([low, low + random.integers(0, 12, (count, 2))])


def every_pair(a, b):
    return np.argwhere(((a[:, None, :2] <= b[None, :, 2:]) & (b[None, :, :2] <= a[:, None, 2:])).all(axis=2)).tolist()


def unaligned(boxes):
    return np.frombuffer(b" " + boxes.astype("f4").tobytes(), "f4", offset=1).reshape(-1, 4)


LAYOUTS = [
    *(lambda boxes, kind=kind: boxes.astype(kind) for kind in ["f2", "f4", "f8", ">f4", "longdouble", "i8", "u2"]),
    lambda boxes: np.asfortranarray(boxes, "f4"),
    lambda boxes: np.repeat(boxes.astype("f4"), 2, axis=1)[:, ::2],
    lambda boxes: boxes[::-1].astype("f8")[::-1],
    unaligned,
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_pairs_are_those_of_brute_force_in_any_layout(layout):
    boxes, others = random_boxes(2100, 1), random_boxes(50, 2)
    assert sorted(g.pairs(layout(boxes)).tolist()) == [[a, b] for a, b in every_pair(boxes, boxes) if a < b]
    assert sorted(g.pairs(layout(boxes), layout(others)).tolist()) == every_pair(boxes, others)


def test_lists_give_lists_and_may_hold_shapes_and_rects():
    assert sorted(g.pairs([(5, 5, 1, 1), pygame.Rect(5, 5, 6, 6), g.Circle((12, 12), 1)])) == [(0, 1), (1, 2)]
    assert g.pairs([(100, 100, 200, 200), (250, 250, 300, 300)]) == [(0, 1)]
    assert g.pairs([]) == []
    assert g.pairs(np.empty((0, 4))).shape == g.pairs(np.array([])).shape == (0, 2)


@pytest.mark.parametrize(
    ("boxes", "error", "words"),
    [
        (np.zeros((3, 3)), ValueError, r"`boxes` must have the shape \(n, 4\), not \(3, 3\)"),
        (np.array([[0, 0, 1, 1], [0, 0, np.nan, 1]]), ValueError, "item 1 of `boxes`"),
        (np.array([(5, 5, 1, 1)]), ValueError, "no min above its max"),
        (list(np.zeros((2, 4))), TypeError, "item 0 of `boxes`: a row of an array may hold two corners or a size"),
        (np.zeros((1, 4), complex), TypeError, "real numbers"),
        (7, TypeError, "`boxes` must be a list or another iterable"),
    ],
)
def test_bad_boxes_are_named(boxes, error, words):
    with pytest.raises(error, match=words):
        g.pairs(boxes)


def test_calls_on_arrays_give_what_single_calls_give():
    random = np.random.default_rng(3)
    world = g.World()
    world.add(g.Rect(-50, 20, 200, 5), fixed=True)
    ids = world.add_many(g.Circle((0, 0), 1), random.uniform(0, 18, (60, 2)), data=range(60))
    assert [world.body(id).data for id in ids] == list(range(60))
    twin = world.copy()
    bodies = [twin.body(id) for id in ids]

    contacts = world.contact_arrays()
    rows = zip(contacts.ids.tolist(), contacts.normals.tolist(), contacts.depths.tolist(), strict=True)
    assert list(rows) == [([a.id, b.id], list(it.normal), it.depth) for a, b, it in twin.contacts()] != []

    motions, mover = random.uniform(-9, 9, (60, 2)), g.Mover.platformer((0, -1))
    moves = world.move_many(ids, motions, mover)
    singles = [body.move(motion, mover) for body, motion in zip(bodies, motions, strict=True)]
    assert moves.positions.tolist() == [list(moved.position) for moved in singles] == world.positions(ids).tolist()
    assert moves.motions.tolist() == [list(it.velocity(motion)) for it, motion in zip(singles, motions, strict=True)]
    for flag in ["on_floor", "on_wall", "on_ceiling", "crushed"]:
        assert getattr(moves, flag).tolist() == [getattr(moved, flag) for moved in singles]

    twin.set_positions(bodies[:2], [(1, 2), (3, 4)], degrees=[10, 400])
    assert [(body.position, body.degrees) for body in bodies[:2]] == [((1, 2), 10), ((3, 4), 400)]
    world.remove_many(ids[[0, 1, 0]])
    assert len(world) == 59


def test_a_refused_call_on_arrays_changes_nothing():
    world = g.World()
    ball, thin, gone = world.add_all([g.Circle((0, 0), 1), (5, 5), (9, 9)])
    gone.remove()
    before = world.to_bytes()
    for call, words in [
        (lambda: world.move_many([ball, thin], [(1, 0), (1, 0)]), "item 1 of `ids`: only a body with area"),
        (lambda: world.move_many([ball, ball], [(1, 0), (np.nan, 0)]), "item 1 of `motions`"),
        (lambda: world.set_positions([ball, gone], [(1, 0), (1, 0)]), "item 1 of `ids`: the body has been removed"),
        (lambda: world.set_positions([ball, thin], [(1, 0), (1, 0)], [0, np.inf]), "`degrees`"),
        (lambda: world.set_positions([ball, thin], [(1, 0)]), "`positions` has 1 items, for 2 bodies"),
        (lambda: world.remove_many(np.array([ball.id, 12345])), "item 1 of `ids`"),
        (lambda: world.add_many((0, 0), np.zeros((3, 2)), data=[1]), "`data` has 1 items"),
        (lambda: world.add_all([(0, 0)], one_way=(0, 0)), "must not be zero"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
        assert world.to_bytes() == before
