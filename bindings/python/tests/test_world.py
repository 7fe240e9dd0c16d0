import copy
import gc
import pickle
import sys
import threading
import weakref
from pathlib import Path

import graze2d as g
import numpy as np
import pytest

WALK = g.Mover.platformer(up=(0, -1))


class Sprite:
    pass


def level():
    world = g.World()
    floor = world.add(g.Rect(-100, 0, 200, 16), fixed=True, data="floor")
    hero = world.add(g.Rect(0, -24, 12, 24), position=(0, -50), data=Sprite())
    return world, floor, hero


def test_a_hero_lands_on_the_floor():
    world, floor, hero = level()
    assert hero.preview_move((3, 900), WALK).on_floor
    assert hero.position == (0, -50)
    moved = hero.move((3, 900), WALK)
    assert (moved.position, moved.velocity((3, 900))) == ((3, 0), (3, 0))
    assert (moved.floor.body, moved.floor.body.data, moved.floor.normal, moved.wall) == (floor, "floor", (0, -1), None)
    assert (world.pairs(), world.pairs(touching=False)) == ([(floor, hero)], [])
    assert repr(hero) == "<Body 1: Rect at (3, 0)>"


def test_properties_are_read_as_they_were_set():
    world, floor, hero = level()
    values = {
        "position": (1, 2),
        "degrees": 450,
        "shape": g.Circle((3, 0), 1),
        "layers": 6,
        "mask": 5,
        "sensor": True,
        "parent": floor,
    }
    for name, value in values.items():
        setattr(hero, name, value)
    assert {name: getattr(hero, name) for name in values} == values
    assert (hero.placed_shape, hero.bounds) == (g.Circle((1, 5), 1), g.Rect(0, 4, 2, 2))
    hero.one_way, hero.mask, hero.parent = (2, 0), ~1, None
    assert (hero.one_way, hero.mask, hero.parent, hero.fixed, floor.fixed) == ((0, 1), 0xFFFF_FFFE, None, False, True)
    assert (list(world), hero in world, 1 in world) == ([floor, hero], True, False)


def test_every_query_takes_the_same_filter():
    world = g.World()
    a, b, c, d = (world.add(g.Rect(x, -1, 50, 2), layers=1 << x, sensor=x == 1) for x in range(1, 5))
    dot = g.Circle((0, 0), 0.5)
    for filter, kept in [
        ({}, [a, b, c, d]),
        ({"layers": ~4}, [a, c, d]),
        ({"sensors": False, "layers": 6}, [b]),
        ({"without": a}, [b, c, d]),
        ({"without": [c, a, b]}, [d]),
        ({"accept": lambda body: body.bounds.x > 2}, [c, d]),
    ]:
        assert [hit.body for hit in world.raycast_all((0, 0), (9, 0), **filter)] == kept
        assert [hit.body for hit in world.cast_all(dot, (9, 0), **filter)] == kept
        assert world.raycast((0, 0), (9, 0), **filter).body == world.cast(dot, (9, 0), **filter).body == kept[0]
        assert world.nearest((0, 0), **filter) == (kept[0], kept[0].bounds.x)
        for query in [world.at_point, world.overlapping, world.intersecting]:
            assert set(query((9, 0), **filter)) == set(kept)
    assert world.cast_turning(g.Rect(0, 0, 2.5, 0.1), (0, 0), -90, (0, 0), 0, without=a).body == b
    with pytest.raises(TypeError, match="'layer'"):
        world.at_point((0, 0), layer=1)


def test_a_removed_body_keeps_only_its_data():
    world = g.World()
    bullet, *enemies = world.add_all([g.Circle((x, 0), 3) for x in (0, -4, 4)], data=["bullet", "left", "right"])
    first, second = world.events()
    assert (first.kind, first.other(bullet), first.other(enemies[1])) == (g.EventKind.BEGAN, enemies[0], None)
    world.remove(first.a)
    newcomer = world.add((99, 99), data="new")
    assert (second.a.alive, second.a.data, newcomer.index) == (False, "bullet", bullet.index)
    assert [event.kind for event in world.events()] == [g.EventKind.ENDED] * 2
    for call in [
        lambda: bullet.position,
        lambda: bullet.move((1, 0)),
        bullet.remove,
        lambda: setattr(bullet, "data", 1),
    ]:
        with pytest.raises(ValueError, match="removed"):
            call()
    with pytest.raises(KeyError):
        world.body(bullet.id)
    with pytest.raises(ValueError, match="another world"):
        world.copy().remove(newcomer)
    assert newcomer.data == "new"


@pytest.mark.parametrize(
    ("answer", "end"),
    [(None, (8, 0)), (g.Response.STOP, (4, 0)), (g.Response.BOUNCE, (8, -50)), (g.Response.IGNORE, (8, 50))],
)
def test_a_callback_chooses_the_response(answer, end):
    world, floor, hero = level()
    seen = []

    def respond(hit):
        seen.append((hit.body, hit.time, len(world.overlapping((0, 8)))))
        return answer

    assert hero.move((8, 100), respond=respond).position == pytest.approx(end)
    assert seen == [(floor, 0.5, 1)]


def test_a_callback_redirects_a_bounce():
    _, _, hero = level()
    assert hero.move((0, 100), respond=lambda hit: (3, -4)).position == pytest.approx((30, -40))


def test_a_callback_that_raises_or_meddles_changes_nothing():
    world, floor, hero = level()
    ground = world.add(g.Grid(2, 2, (1, 1)), position=(500, 0), fixed=True)
    before = world.to_bytes()
    faults = [
        (lambda *_: 1 / 0, ZeroDivisionError),
        (lambda *_: floor.remove(), RuntimeError),
        (lambda *_: world.add((0, 0)), RuntimeError),
        (lambda *_: world.restore(g.World()), RuntimeError),
    ]
    for callback, error in faults:
        for call in [
            lambda given: hero.move((0, 100), respond=given),
            lambda given: world.raycast((0, -9), (0, 9), accept=given),
            lambda given: ground.fill_tiles(ground.bounds, given),
        ]:
            with pytest.raises(error):
                call(callback)
            assert world.to_bytes() == before
    with pytest.raises(TypeError, match="a Response"):
        hero.move((0, 100), respond=lambda hit: True)
    assert hero.move((0, 100), WALK).floor.body.data == "floor"


def test_platforms_crates_and_crowds():
    world, floor, hero = level()
    hero.move((0, 99), WALK)
    [(rider, moved)] = floor.move_platform((5, -2), WALK)
    assert (rider, moved.carried, hero.position) == (hero, (5, -2), (5, -2))
    crate = world.add(g.Rect(0, -8, 8, 8), position=(20, -2), layers=2)
    assert hero.move((10, 1), WALK.replace(pushes=2)).pushed.body == crate
    assert (world.pushed(), crate.position) == ([crate], pytest.approx((27, -2)))
    assert (hero.fits(), hero.fits(g.Rect(0, -24, 20, 24)), hero.fits(position=(0, 5))) == (True, False, False)
    assert hero.free_spot((-50, 3)) == pytest.approx((-50, -2))
    a, b = world.add_all([g.Circle((0, -90), 2), g.Circle((2, -90), 2)], layers=4)
    world.separate(layers=4)
    assert b.position.x - a.position.x == pytest.approx(2, abs=0.2)


def test_a_grid_is_edited_through_its_body():
    world = g.World()
    ground = world.add(g.Grid.from_rows([[1, 1, 1], [1, 3, 1]], (10, 10)), position=(100, 0), fixed=True)
    ground.fill_tiles(g.Rect(111, 0, 2, 20), lambda cell, tile: tile if tile == 3 else 0)
    hit = world.raycast((115, -5), (115, 50))
    assert (hit.cell, ground.get_tile(hit.cell)) == ((1, 1), 3)
    ground.set_tile((0, 0), 0)
    assert (ground.cells((100, 1, 30, 2)), ground.parts((100, 1, 30, 2))) == ([(2, 0)], [2])
    assert ground.slope_normal((105, 10), 8) == pytest.approx((0, -1))


def test_a_mover_is_a_value():
    mover = g.Mover.platformer((0, -2), step_height=4, mask=~2)
    assert repr(mover) == "Mover(up=Vec2(x=0.0, y=-2.0), step_height=4.0, mask=4294967293)"
    assert len({mover, eval(repr(mover), vars(g)), pickle.loads(pickle.dumps(mover)), copy.copy(mover)}) == 1
    assert mover.replace(drop_through=True).drop_through != mover.drop_through
    makers = [g.Mover.slide, g.Mover.stop, g.Mover.bounce, g.Mover.pass_through]
    assert [make().response for make in makers] == list(g.Response)[:4]


def test_restoring_brings_back_bodies_and_their_data():
    world, floor, hero = level()
    snapshot = copy.copy(world)
    hero.move((3, 900), WALK)
    floor.remove()
    hero.data = None
    world.restore(snapshot)
    assert (hero.position, floor.data, hero.data) == ((0, -50), "floor", snapshot.body(hero.id).data)
    assert hero.data is not None
    loaded = g.World.from_bytes(world.to_bytes())
    assert (loaded.body(hero.id).move((3, 900), WALK).position, loaded.body(floor.id).data) == ((3, 0), None)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
@pytest.mark.parametrize("root", ["world", "body", "sprite", "moved", "hit"])
def test_a_cycle_through_data_is_cloned_from_any_of_its_objects(clone, root):
    world, floor, hero = level()
    sprite = hero.data
    sprite.body, sprite.moved = hero, hero.move((3, 900), WALK)
    sprite.hit, sprite.contact = sprite.moved.floor, hero.placed_shape.contact(floor.shape)
    twin = {
        "world": lambda: clone(world),
        "body": lambda: clone(hero).world,
        "sprite": lambda: clone(sprite).body.world,
        "moved": lambda: clone(sprite.moved).floor.body.world,
        "hit": lambda: clone(sprite.hit).body.world,
    }[root]()
    other = twin.body(hero.id).data
    assert other is not sprite
    assert (other.body.world, other.body.data, other.contact) == (twin, other, sprite.contact)
    assert (other.moved.velocity((1, 1)), other.moved.floor, other.hit.body.data) == ((1, 0), other.hit, "floor")


def test_a_pickle_of_format_2_still_opens():
    world, mask, mover, moved, contact = pickle.loads((Path(__file__).parent / "saved-v2.pickle").read_bytes())
    floor, hero = world
    assert (floor.data, floor.shape, hero.position, hero.degrees) == ("floor", g.Rect(-100, 0, 200, 16), (3, 0), 360)
    assert (mask, mover, contact.depth) == (g.PixelMask([[1, 0, 1], [0, 1, 1]]), WALK, 1)
    assert (moved.floor.body, moved.velocity((1, 1))) == (floor, (1, 0))


def test_a_pickle_of_format_3_still_opens():
    world, hit, mover = pickle.loads((Path(__file__).parent / "saved-v3.pickle").read_bytes())
    floor, hero, wall, bullet = world
    # The hero had landed, and was then shrunk about its centre to 12 px. The ray came down from the left.
    assert hero.move((0, 0), WALK).position == (3, -6)
    assert (hit.body, hit.point, hit.outside.x < -50, hit.outside.y < 0) == (floor, (-50, 0), True, True)
    # The bullet has flown through a mirrored wall, whose first tile is on a layer that it does not meet.
    assert [(a, b, hit.time) for a, b, hit in world.crossings()] == [(wall, bullet, pytest.approx(0.65))]
    assert (mover.without_family, mover.crushes) == (hero, False)


def test_cycles_through_data_are_collected_and_removal_frees_data():
    world, floor, hero = level()
    floor.data = Sprite()
    sprite = hero.data
    sprite.body, sprite.moved = hero, hero.move((3, 900), WALK)
    sprite.hit = sprite.moved.floor
    world.add((0, 0), data=Sprite())
    loose = weakref.ref(list(world)[2].data)
    list(world)[2].remove()
    assert loose() is None
    references = [weakref.ref(it) for it in (world, sprite, floor.data)]
    del world, floor, hero, sprite
    gc.collect()
    assert [reference() for reference in references] == [None] * 3


def test_data_may_use_the_world_as_it_is_dropped():
    world = g.World()

    class Bomb:
        def __del__(self):
            world.add((0, 0), data="smoke")

    world.remove_many(world.add_many((0, 0), np.zeros((3, 2)), data=[Bomb() for _ in range(3)]))
    assert [body.data for body in world] == ["smoke"] * 3


def test_threads_take_turns_at_one_world():
    world = g.World()
    world.add_many(g.Circle((0, 0), 1), np.random.default_rng(1).uniform(0, 200, (3000, 2)))
    count, seen = len(world.pairs()), []

    def work(name):
        for _ in range(30):
            body = world.add((-9, -9), mask=0, data=name)
            seen.append((len(world.contact_arrays().ids), body.data == name))
            body.remove()

    threads = [threading.Thread(target=work, args=[name]) for name in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == [(count, True)] * 120


def test_a_long_call_lets_other_threads_run():
    world = g.World()
    world.add_many(g.Circle((0, 0), 1), np.random.default_rng(1).uniform(0, 300, (50_000, 2)))
    gate, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: gate.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    # From here on, the other thread runs only if this one gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.set()
        for _ in range(100):
            if not ran:
                world.separate()
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_names_stay_text_in_pictures_and_scenes():
    world, _, _ = level()
    assert "&lt;b&gt;0" in world.to_svg(lambda body: f"<b>{body.index}")
    assert '"\\"1"' in world.to_scene(lambda body: f'"{body.index}')


@pytest.mark.parametrize("data", ["wall", b"wall", dict.fromkeys("wall"), set("wild"), 7])
def test_one_value_is_not_dealt_out_as_the_data_of_many_bodies(data):
    world = g.World()
    with pytest.raises(
        TypeError, match=r"`data` must be a list with an item for each body, such as \[value\] \* count"
    ):
        world.add_all([g.Rect(0, 0, 1, 1)] * 4, data=data)
    assert len(world) == 0
    assert [body.data for body in world.add_all([g.Rect(0, 0, 1, 1)] * 4, data=[data] * 4)] == [data] * 4


def test_any_number_of_bodies_is_left_out_but_a_swing_refuses_a_fifth():
    world = g.World()
    row = world.add_all(g.Circle((0, 10 * at), 2) for at in range(1, 9))
    sword = g.Segment((0, 0), (90, 0))
    for count in range(1, 7):
        assert world.raycast((0, 0), (0, 99), without=row[:count]).body == row[count]
        assert set(world.overlapping((-1, 0, 2, 99), without=row[:count])) == set(row[count:])
    hit = world.cast_turning(sword, (0, 0), 0, (0, 0), 90, without=row[:4])
    position, degrees = g.lerp_pose((0, 0), 0, (0, 0), 90, hit.time)
    # The sword touches the circle of radius 2 at a distance of 50: acos(2 / 50).
    assert (hit.body, position, degrees) == (row[4], (0, 0), pytest.approx(87.7076, abs=0.001))
    with pytest.raises(ValueError, match="`without` holds at most four bodies"):
        world.cast_turning(sword, (0, 0), 0, (0, 0), 90, without=row[:5])
