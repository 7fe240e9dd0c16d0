"""Facing, families, turns, crossings, sight and the origin."""

import dataclasses
import gc
import math
import pickle
import weakref

import graze2d as g
import pytest

WALKERS, LIGHT = 1, 2


class Sprite:
    pass


def knight_in(world):
    knight = world.add(g.Rect(-6, 0, 12, 24), position=(100, 0))
    hurtbox = world.add(g.Rect(-7, 0, 14, 24), position=(100, 0), sensor=True)
    sword = world.add(g.Rect(0, 0, 20, 2), sensor=True)
    hurtbox.parent = sword.parent = knight
    sword.local_pose = (6, 12), 0
    return knight, hurtbox, sword


def test_shapes_are_scaled_and_poses_are_multiplied():
    assert g.Rect(8, 0, 4, 4).scaled((-2, 2)) == g.Rect(-24, 0, 8, 8)
    assert (
        g.Circle((0, 0), 2).scaled((3, 1)).bounds == g.Polygon.ellipse((0, 0), (6, 2)).bounds == g.Rect(-6, -2, 12, 4)
    )
    assert g.Polygon.sector((0, 0), 9, (0, 1), 180).bounds == g.Rect(-9, 0, 18, 9)
    assert g.PixelMask([[1, 0]]).scaled(4, 2) == g.PixelMask([[1, 1, 0, 0]] * 2)
    tank = (100, 50), 90
    assert g.multiply_poses(*tank, (4, 0), 10) == ((100, 54), 100)
    assert g.transform_point(*g.inverse_pose(*tank), (100, 64)) == (14, 0)


def test_a_knight_faces_left_and_never_hits_himself():
    world = g.World()
    knight, hurtbox, sword = knight_in(world)
    knight.mirror()
    assert (sword.bounds, sword.local_pose, world.pairs()) == (g.Rect(74, 12, 20, 2), ((-6, 12), 0), [])
    assert world.raycast((0, 13), (200, 13), without=sword).body == hurtbox
    assert world.raycast((0, 13), (200, 13), without_family=sword) is None
    moved = world.add(g.Circle((0, 0), 1), position=(100, 5)).move((50, 0), g.Mover.stop(without_family=knight))
    assert (moved.position, moved.sensor) == ((150, 5), None)


def test_a_sprite_may_keep_a_mover_that_names_its_own_body():
    world = g.World()
    knight, _, _ = knight_in(world)
    knight.data = sprite = Sprite()
    sprite.mover = g.Mover.stop(without_family=knight).replace(crushes=False)
    twin = pickle.loads(pickle.dumps(sprite.mover))
    assert twin == sprite.mover != g.Mover.stop(crushes=False)
    assert twin.without_family.data.mover == twin
    reference = weakref.ref(sprite)
    del world, knight, sprite, _
    gc.collect()
    assert reference() is None


def test_a_tank_turns_as_far_as_it_can_and_a_door_waits_for_it():
    world = g.World()
    _, door = world.add_all([(-99, -25, 198, 9), (-99, 16, 198, 9)], fixed=True)
    tank = world.add(g.Rect(-32, -8, 64, 16))
    # The corridor is 32 wide, and 64 sin a + 16 cos a = 32 at 14.98°.
    hits = world.cast_turning_all(tank.shape, (0, 0), 0, (0, 0), 90, accept=lambda body: body != tank)
    angles = [90 * hit.time for hit in hits] + [90 * tank.turn_to(90), tank.degrees]
    assert angles == pytest.approx([14.98] * 4, abs=0.01)
    assert (tank.turn_to(360), tank.degrees) == (1, 360)
    door.move_platform((0, -30), g.Mover(crushes=False))
    assert door.position.y == pytest.approx(-16, abs=0.01)


def test_fast_bodies_cross_but_teleports_and_shifts_do_not():
    world = g.World()
    bullet = world.add(g.Circle((0, 0), 1), position=(-100, 0), swept=True)
    bat = world.add(g.Circle((0, 0), 4))
    bullet.position = 100, 0
    [(a, b, hit)] = world.crossings()
    assert (a, b, hit.normal, hit.time) == (bullet, bat, (-1, 0), pytest.approx(0.475))
    bullet.position, bullet.swept = (-50, 0), True
    world.shift_origin((-100, 0))
    assert (world.crossings(), bullet.position, bullet.swept, bat.swept) == ([], (50, 0), True, False)


def test_light_passes_a_window_and_the_back_of_a_one_way_wall():
    grid = g.Grid.from_rows([[0, 0, 2, 3, 1, 0]], (10, 10))
    grid.define(9, g.Rect(0, 0, 2, 10), layers=WALKERS)
    grid.define(2, **{field.name: getattr(grid.definition(9), field.name) for field in dataclasses.fields(g.Tile)})
    grid.define(3, one_way=(1, 0))
    assert (grid.definition(0).empty, grid.definition(3)) == (True, g.Tile(None, False, (1, 0), False, 2**32 - 1))
    world = g.World()
    level = world.add(grid, fixed=True, layers=WALKERS | LIGHT)
    room = 0, 0, 60, 10
    assert world.shapes_in(g.Rect(0, 0, 35, 5)) == [(level, 2, g.Rect(20, 0, 2, 10)), (level, 3, g.Rect(30, 0, 10, 10))]
    filters = [{}, {"layers": LIGHT}, {"layers": LIGHT, "heeding_one_way": True}]
    assert [max(x for x, _ in world.visible_area((5, 5), room, **it)) for it in filters] == [20, 30, 40]


def test_bad_arguments_are_named():
    world = g.World()
    knight, _, sword = knight_in(world)
    crowd = world.add_all([(0, 0)] * 5)
    for kind, name, call in [
        (ValueError, "factors", lambda: knight.shape.scaled((math.nan, 1))),
        (ValueError, "degrees", lambda: knight.turn_to(math.inf)),
        (ValueError, "offset", lambda: world.shift_origin((math.nan, 0))),
        (ValueError, "without_family", lambda: world.at_point((0, 0), without_family=crowd)),
        (ValueError, "accept", lambda: world.visible_area((0, 0), (0, 0, 9, 9), accept=bool)),
        (TypeError, "region", lambda: world.shapes_in(g.Circle((0, 0), 1))),
        (TypeError, "local_pose", lambda: setattr(sword, "local_pose", 3)),
        (TypeError, "Body", lambda: g.Mover(without_family=3)),
    ]:
        with pytest.raises(kind, match=name):
            call()
    assert (knight.position, sword.position) == ((100, 0), (106, 12))
