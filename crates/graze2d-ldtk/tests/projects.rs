//! The crate's tests, on projects written here. Expected shapes are worked out by hand from the format's reference.

use std::io;

use graze2d::{Collide, Filter, Polygon, Rect, Shape};
use graze2d_ldtk::{Error, Loader, Map, Property, Rules};
use serde_json::{Value, json};

/// Two levels in a free layout. `Cave` has an IntGrid with an offset, tiles and two entities; `Attic` is at depth 1.
const CAVE: &str = include_str!("fixtures/cave.ldtk");

fn cave() -> Value {
    serde_json::from_str(CAVE).unwrap()
}

/// Any other file that the project names is `level`.
fn load_files(loader: &Loader, project: &str, level: Option<&str>) -> Result<Map, Error> {
    loader.load_with("game/p.ldtk", |path| match path.to_str() {
        Some("game/p.ldtk") => Ok(project.into()),
        Some("game/p/Cave.ldtkl") => level.map(Into::into).ok_or(io::ErrorKind::NotFound.into()),
        _ => panic!("{path:?} was read"),
    })
}

fn load(loader: &Loader, project: &Value) -> Map {
    load_files(loader, &project.to_string(), None).unwrap()
}

fn load_by(rules: Rules) -> Map {
    load(&Loader::with_rules(rules).level("Cave"), &cave())
}

fn rect(x: f32, y: f32, w: f32, h: f32) -> Shape {
    Rect::new(x, y, w, h).into()
}

fn shapes(map: &Map) -> Vec<Shape> {
    map.bodies.iter().map(|body| body.shape.clone()).collect()
}

#[test]
fn cells_are_merged_by_value_and_named_by_it() {
    let map = load_by(Rules::new().layer("Ground"));
    let expected = [rect(102.0, -47.0, 8.0, 16.0), rect(110.0, -47.0, 8.0, 8.0), rect(110.0, -39.0, 16.0, 8.0)];
    assert_eq!(shapes(&map), expected);
    let sources: Vec<_> = map.bodies.iter().map(|body| (body.source.class(), body.source.tile())).collect();
    assert_eq!(sources, [("ladder", Some(2)), ("", Some(7)), ("rock", Some(1))]);
    assert_eq!(map.bodies[2].source.to_string(), "Cave/Ground (1, 1)");
    assert_eq!(shapes(&load_by(Rules::new().keep("group=walls"))), expected[2..]);
    assert_eq!((map.levels[0].bounds, map.size), (Rect::new(100.0, -50.0, 48.0, 32.0), [48.0, 32.0].into()));
    assert_eq!((&map.properties["dark"], map.warnings.len()), (&Property::Bool(true), 0));
}

#[test]
fn in_a_grid_each_value_is_its_tile() {
    let slope = Polygon::new([[0.0, 8.0], [8.0, 0.0], [8.0, 8.0]]).unwrap();
    let mut world =
        load_by(Rules::new().layer("Ground").sensor("class=ladder").shape("tile=7", slope).grids()).into_world();
    let (id, hit) = world.raycast([0.0, -41.0], [200.0, -41.0], Filter::ALL.without_sensors()).unwrap();
    let source_at = |world: &graze2d::World<_>| {
        let body: graze2d::BodyRef<graze2d_ldtk::Source> = world.body(id).unwrap();
        body.data().at_part(body.local_shape(), hit.part)
    };
    assert_eq!((world.len(), hit.point.x, source_at(&world).tile()), (1, 112.0, Some(7)));
    world.set_tile(id, [1, 0], 1).unwrap();
    assert_eq!((source_at(&world).class(), source_at(&world).cell()), ("rock", Some([1, 0])));
}

#[test]
fn an_entity_hangs_on_its_pivot_and_keeps_its_fields() {
    let map = load_by(Rules::new().layer("Things").sensor("class=pickup"));
    assert_eq!(shapes(&map), [rect(118.0, -42.0, 12.0, 24.0), rect(100.0, -50.0, 4.0, 4.0)]);
    assert_eq!([map.bodies[0].is_sensor, map.bodies[1].is_sensor], [false, true]);
    let player = &map.bodies[0].source;
    assert_eq!((player.to_string(), player.layer().group().unwrap().name()), ("Player 1".into(), "Cave"));
    let point = [
        ("cx", Property::Int(2)),
        ("cy", Property::Int(0)),
        ("x", Property::Float(140.0)),
        ("y", Property::Float(-42.0)),
    ];
    let expected = [
        ("iid", Property::String("p-1".into())),
        ("lives", Property::Int(3)),
        ("path", Property::List(vec![Property::Class(point.map(|(name, value)| (name.into(), value)).into())])),
        ("speed", Property::Float(2.0)),
        ("tint", Property::Color("#ff0000".into())),
    ];
    assert_eq!(player.properties().map(|(name, value)| (name, value.clone())).collect::<Vec<_>>(), expected);
}

#[test]
fn tiles_collide_by_tag_and_flip_their_shapes() {
    let art = || Rules::new().layer("Art");
    assert_eq!(shapes(&load_by(art().keep("class=Solid"))), [rect(100.0, -50.0, 32.0, 16.0)]);
    assert_eq!(shapes(&load_by(art().keep("data=thorns"))), [rect(132.0, -34.0, 16.0, 16.0)]);
    assert_eq!(shapes(&load_by(art().solid("Art"))).len(), 3);
    let spikes = load_by(art().shape("Spike", Rect::new(1.0, 12.0, 4.0, 4.0)));
    assert_eq!(shapes(&spikes), [rect(143.0, -34.0, 4.0, 4.0)]);
    // The looks of an IntGrid collide by their tags, and not because their layer does.
    assert_eq!(shapes(&load_by(Rules::new().layer("Ground").keep("Solid"))), [rect(118.0, -47.0, 8.0, 8.0)]);
    assert_eq!(shapes(&load_by(Rules::new().layer("Ground").solid("Ground"))).len(), 3);
    let warning = &load_by(art()).warnings[0];
    assert!(warning.contains("gives no body") && warning.contains(r#""class=Solid""#) && warning.ends_with(r#""Art""#));
}

fn corners(loader: Loader, project: &Value) -> Vec<[f32; 2]> {
    load(&loader, project).levels.iter().map(|level| level.bounds.min().into()).collect()
}

#[test]
fn linear_layouts_put_the_chosen_levels_end_to_end() {
    for (layout, second) in
        [("LinearHorizontal", [48.0, 0.0]), ("LinearVertical", [0.0, 32.0]), ("GridVania", [0.0, 0.0])]
    {
        let mut project = cave();
        project["worldLayout"] = layout.into();
        assert_eq!(corners(Loader::new().level("Attic").level("Cave"), &project)[1], second);
        assert_eq!(corners(Loader::new().level("attic-iid"), &project), [[0.0, 0.0]]);
    }
}

#[test]
fn other_depths_and_worlds_are_left_out_until_they_are_named() {
    let mut project = cave();
    let map = load(&Loader::new(), &project);
    assert!(map.levels.len() == 1 && map.warnings[0].ends_with(r#"`level` with one of "Attic""#), "{map:?}");
    assert_eq!(corners(Loader::new().level("depth=1"), &project), [[0.0, 0.0]]);

    let levels = std::mem::replace(&mut project["levels"], json!([]));
    let world = |name: &str, layout: &str| json!({"identifier": name, "worldLayout": layout, "levels": levels});
    project["worlds"] = json!([world("Day", "Free"), world("Night", "LinearVertical")]);
    project["worldLayout"] = Value::Null;
    assert!(load(&Loader::new(), &project).warnings[0].ends_with(r#""Attic", "Night""#));
    assert_eq!(corners(Loader::new().level("Night"), &project), [[0.0, 0.0], [0.0, 32.0]]);
    assert_eq!(corners(Loader::new().level("Day/Cave"), &project), [[100.0, -50.0]]);
}

#[test]
fn only_the_files_of_chosen_levels_are_read() {
    let mut project = cave();
    let level = project["levels"][0].to_string();
    for (index, file) in ["p\\Cave.ldtkl", "p/Attic.ldtkl"].into_iter().enumerate() {
        project["levels"][index]["layerInstances"] = Value::Null;
        project["levels"][index]["externalRelPath"] = file.into();
    }
    let load = |level| load_files(&Loader::new(), &project.to_string(), level);
    assert_eq!(shapes(&load(Some(&level)).unwrap()), shapes(&load_by(Rules::new())));
    let error = load(None).unwrap_err().to_string();
    assert!(error.starts_with("game/p/Cave.ldtkl: cannot read the level") && error.ends_with("(used by game/p.ldtk)"));
}

#[test]
fn damage_is_refused_with_its_place_and_cause() {
    let ground = "/levels/0/layerInstances/1";
    let cases = [
        (
            format!("{ground}/intGridCsv"),
            json!([1]),
            r#"level "Cave": layer "Ground": intGridCsv has 1 cells, not the 6"#,
        ),
        (format!("{ground}/__cWid"), json!(4_000_000_000u32), "__cWid must be from 0 to 65536"),
        (format!("{ground}/__gridSize"), json!(0), "__gridSize must be from 1"),
        (format!("{ground}/intGridCsv/0"), json!(-1), "invalid value: integer `-1`, expected u32 at line 1"),
        ("/levels/0/layerInstances/0/entityInstances/0/__pivot/0".into(), json!(1e300), r#"entity "Player": __pivot"#),
        (
            "/levels/0/fieldInstances/0/__value".into(),
            "x".repeat(17 << 20).into(),
            r#"field "dark": the fields hold more"#,
        ),
        ("/levels/0/layerInstances".into(), Value::Null, "layerInstances is null"),
        ("/worldLayout".into(), json!("Spiral"), "unknown variant `Spiral`"),
    ];
    for (path, value, cause) in cases {
        let mut project = cave();
        *project.pointer_mut(&path).unwrap() = value;
        let error = load_files(&Loader::new(), &project.to_string(), None).unwrap_err().to_string();
        assert!(error.starts_with("game/p.ldtk: ") && error.contains(cause), "{path}: {error}");
    }
    for (loader, text, cause) in [
        (Loader::new(), &CAVE[..400], "the file is cut off"),
        (Loader::new(), " ", "the file is empty"),
        (Loader::new(), r#"{"layers": []}"#, "this is no project of LDtk 1.0 or later: missing field `defs`"),
        (Loader::new().level("Cove"), CAVE, r#"no level or world is called "Cove"; the project has "Cave", "Attic""#),
        (
            Loader::with_rules(Rules::new().layer("Walls")),
            CAVE,
            r#"no layer is called "Walls"; the project has "Things""#,
        ),
        (Loader::with_rules(Rules::new().solid("Things")), CAVE, "it cannot be solid"),
    ] {
        let error = load_files(&loader, text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_alike() {
    let saved = format!("\u{feff}{}", CAVE.replace('\n', "\r\n"));
    let map = load_files(&Loader::new(), &saved, None).unwrap();
    assert!(shapes(&map) == shapes(&load_by(Rules::new())) && map.bodies[0].shape.contains_point([124.0, -20.0]));
}

#[test]
fn in_metres_with_y_up_everything_is_scaled_and_mirrored() {
    let in_pixels = load_by(Rules::new());
    let map = load_by(Rules::new().pixels_per_unit(8.0).y_up());
    assert_eq!((map.levels[0].bounds, map.size), (Rect::new(12.5, 2.25, 6.0, 4.0), [6.0, 4.0].into()));
    assert_eq!(map.tile_size * 8.0, in_pixels.tile_size);
    assert!(shapes(&map).contains(&rect(14.75, 2.25, 1.5, 3.0)), "the player");

    let mut project = cave();
    let field = json!({ "__identifier": "goal", "__type": "Point", "__value": { "cx": 1, "cy": 0 } });
    project["levels"][0]["fieldInstances"] = json!([field]);
    project["defaultGridSize"] = json!(16);
    let map = load(&Loader::with_rules(Rules::new().pixels_per_unit(8.0).y_up()), &project);
    let Property::Class(goal) = &map.properties["goal"] else { panic!("a point has members") };
    assert_eq!([&goal["x"], &goal["y"]].map(Property::as_f64), [Some(15.5), Some(5.25)]);

    for pixels in [0.0, -16.0, f32::NAN, f32::INFINITY] {
        let error = load_files(&Loader::with_rules(Rules::new().pixels_per_unit(pixels)), CAVE, None).unwrap_err();
        assert!(error.to_string().contains("pixels per unit"), "{error}");
    }
}

/// A layer of 16 px with two tiles of this side: one at (32, 32), and one at (96, 32) that is flipped both ways.
fn odd_tiles(side: u32, pivot: [f64; 2]) -> Value {
    json!({
        "defs": {
            "layers": [{"uid": 1, "identifier": "Walls", "tilePivotX": pivot[0], "tilePivotY": pivot[1]}],
            "tilesets": [{"uid": 2, "identifier": "Stone", "tileGridSize": side}],
        },
        "levels": [{"identifier": "L", "worldX": 0, "worldY": 0, "pxWid": 160, "pxHei": 160, "layerInstances": [{
            "__identifier": "Walls", "__type": "Tiles", "__cWid": 10, "__cHei": 10, "__gridSize": 16, "__tilesetDefUid": 2,
            "layerDefUid": 1, "gridTiles": [{"px": [32, 32], "t": 0}, {"px": [96, 32], "t": 0, "f": 3}],
        }]}],
    })
}

#[test]
fn a_tile_has_the_size_that_its_tileset_gives_it() {
    let solid = || Rules::new().solid("Walls");
    for (side, pivot, corners) in [
        (32, [0.0, 0.0], [[32.0, 32.0], [80.0, 16.0]]),
        (32, [0.5, 1.0], [[24.0, 16.0], [88.0, 32.0]]),
        (8, [0.0, 0.0], [[32.0, 32.0], [104.0, 40.0]]),
        (16, [1.0, 1.0], [[32.0, 32.0], [96.0, 32.0]]),
    ] {
        let project = odd_tiles(side, pivot);
        let expected = corners.map(|[x, y]| rect(x, y, side as f32, side as f32));
        assert_eq!(shapes(&load(&Loader::with_rules(solid()), &project)), expected);
        let grid = shapes(&load(&Loader::with_rules(solid().grids()), &project)).remove(0);
        for point in (0..160 * 160).map(|at| [(at % 160) as f32 + 0.5, (at / 160) as f32 + 0.5]) {
            assert_eq!(grid.contains_point(point), expected.iter().any(|tile| tile.contains_point(point)));
        }
    }
    let corner = Loader::with_rules(Rules::new().shape("tile=0", Rect::new(30.0, 0.0, 2.0, 4.0)));
    assert_eq!(
        shapes(&load(&corner, &odd_tiles(32, [0.0; 2]))),
        [rect(62.0, 32.0, 2.0, 4.0), rect(80.0, 44.0, 2.0, 4.0)]
    );
}

#[test]
fn a_rule_that_picks_nothing_is_reported_with_its_near_miss() {
    for (typed, meant) in [
        ("class=Ladder", "class=ladder"),
        ("class=Playr", "class=Player"),
        ("group=wall", "group=walls"),
        ("layer=things", "layer=Things"),
        ("Spikes", "Spike"),
    ] {
        let expected =
            format!(r#"game/p.ldtk: the rule `sensor` picks nothing with "{typed}"; did you mean "{meant}"?"#);
        assert_eq!(load_by(Rules::new().sensor(typed)).warnings, [expected]);
        assert_eq!(load_by(Rules::new().sensor(meant)).warnings, [""; 0]);
    }
}
