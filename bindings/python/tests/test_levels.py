import json
import pickle
from pathlib import Path

import graze2d as g
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def path(tmp_path):
    tiles = [{"id": 0, "type": "wall", "properties": [{"name": "grip", "type": "float", "value": 0.5}]}]
    tiles += [{"id": 1, "type": "ledge"}]
    coin = {"id": 7, "name": "gold", "type": "coin", "x": 4, "y": 0, "width": 2, "height": 2}
    coin["properties"] = [{"name": "worth", "type": "int", "value": 5}]
    cells = {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "data": [0, 0, 2, 1, 1, 0]}
    group = {"type": "group", "name": "Cave", "layers": [cells]}
    group["properties"] = [{"name": "dark", "type": "bool", "value": True}]
    size = {"tilewidth": 8, "tileheight": 8}
    tiled = {"orientation": "orthogonal", "width": 3, "height": 2, **size}
    tiled["tilesets"] = [{"firstgid": 1, "name": "t", "tilecount": 2, "tiles": tiles, **size}]
    tiled["layers"] = [group, {"type": "objectgroup", "name": "Things", "objects": [coin]}]
    path = tmp_path / "café.json"
    path.write_text(json.dumps(tiled))
    return path


@pytest.mark.parametrize("grids", [False, True])
def test_rules_say_what_collides_and_a_hit_leads_back_to_its_source(path, grids):
    level = g.load_map(path, keep="class=wall", sensor=["class=coin"], one_way={"class=ledge": (0, -1)}, grids=grids)
    assert (level.size, level.tile_size, level.warnings) == ((24, 16), (8, 8), [])
    assert all(body.source.visible for body in level.bodies)
    world = g.World()
    world.add_map(level, position=(100, 0))
    world = pickle.loads(pickle.dumps(world))

    coin, wall = world.raycast_all((105, -9), (105, 99))
    gold = coin.body.data
    assert (coin.body.sensor, gold.name, gold.kind, gold.layer, gold.id) == (True, "gold", "coin", "Things", 7)
    assert coin.body.data.properties == {"worth": 5}
    source = wall.body.data.tiles[wall.body.get_tile(wall.cell)] if grids else wall.body.data
    assert (wall.point, source.kind, source.layer) == ((105, 8), "wall", "Cave/Walls")
    assert (source.properties, source.layer_properties) == ({"grip": 0.5}, {"dark": True})

    hero = world.add(g.Rect(0, -2, 2, 2), position=(119, 30))
    assert [hero.move(motion).position.y for motion in [(0, -50), (0, 50)]] == [-20, 0]


def test_the_other_rules(path):
    slope = g.Polygon([(0, 8), (8, 0), (8, 8)])
    level = g.load_map(str(path), solid="Walls", layer="Walls", skip="class=wall", shapes={"tile=1": slope})
    assert [(body.shape.bounds, body.source.cell) for body in level.bodies] == [(g.Rect(16, 0, 8, 8), (2, 0))]
    assert isinstance(level.bodies[0].shape, g.Polygon)


def test_a_level_of_an_ldtk_project_is_chosen_by_name():
    path = ROOT / "crates/graze2d-ldtk/tests/fixtures/cave.ldtk"
    name = json.loads(path.read_text())["levels"][0]["identifier"]
    project = g.load_map(path, level=name)
    assert [level.name for level in project.levels] == [name]
    assert project.bodies
    assert all(project.levels[0].bounds.intersects(body.shape) for body in project.bodies)


def test_bad_maps_and_rules_name_their_cause(path):
    with pytest.raises(FileNotFoundError, match="missing.tmx"):
        g.load_map(path.with_name("missing.tmx"))
    with pytest.raises(ValueError, match="Wals"):
        g.load_map(path, solid="Wals")
    with pytest.raises(TypeError, match="`one_way`"):
        g.load_map(path, one_way="class=ledge")
    path.write_text(path.read_text()[:-9])
    with pytest.raises(ValueError, match="café.json"):
        g.load_map(path)


def test_a_map_comes_in_the_games_own_coordinates(path):
    level = g.load_map(path, keep="class=wall", pixels_per_unit=8, y_up=True)
    assert (level.size, [body.shape for body in level.bodies]) == ((3, 2), [g.Rect(0, -2, 2, 1)])


def test_a_rule_that_picks_nothing_is_heard_of(tmp_path):
    path = tmp_path / "cave.tmx"
    path.write_text(
        '<map orientation="orthogonal" tilewidth="8" tileheight="8">'
        '<objectgroup><object type="ladder" width="8" height="8"/></objectgroup></map>'
    )
    with pytest.warns(UserWarning, match='picks nothing with "class=Ladder"; did you mean "class=ladder"') as caught:
        level = g.load_map(path, sensor="class=Ladder")
    assert ([str(it.message) for it in caught], caught[0].filename) == (level.warnings, __file__)
