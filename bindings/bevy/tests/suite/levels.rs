//! Levels through a real `AssetServer`, from files in a folder of their own.

use crate::game::*;
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_graze2d::levels::LevelSettings;
use bevy_graze2d::prelude::*;
use serde_json::json;
use tempfile::TempDir;

const TILESET: &str = r#"<tileset name="cave" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="cave.png" width="32" height="16"/>
 <tile id="0" type="rock"><objectgroup><object id="1" width="16" height="16"/></objectgroup></tile>
 <tile id="1" type="ledge"><objectgroup><object id="1" width="16" height="4"/></objectgroup></tile>
</tileset>"#;

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/cave.tsx"/>
 <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,2,1,0,0</data></layer>
 <objectgroup name="Things"><object id="7" name="gold" type="coin" x="20" y="4" width="8" height="6"/></objectgroup>
</map>"#;

struct Project {
    game: Game,
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let assets = AssetPlugin { file_path: folder.path().join("assets").to_string_lossy().into(), ..default() };
        let rules =
            Rules::new().keep("class=rock").keep("layer=Walls").one_way("class=ledge", Vec2::Y).sensor("class=coin");
        let project = Self { game: Game::with((assets, GrazePlugin::default(), LevelPlugin::new(rules))), folder };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join("assets").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn server(&self) -> AssetServer {
        self.game.world().resource::<AssetServer>().clone()
    }

    fn run_until(&mut self, is_done: impl Fn(&Game) -> bool) {
        let is_done = (0..10_000).any(|_| {
            self.game.frame(0.0);
            std::thread::sleep(std::time::Duration::from_millis(1));
            is_done(&self.game)
        });
        assert!(is_done);
    }

    /// Waits for the level, and gives the error if it fails.
    fn spawn(&mut self, handle: Handle<LevelAsset>, transform: Transform) -> Result<Entity, String> {
        let (root, server) = (self.game.spawn((LevelRoot(handle.clone()), transform)), self.server());
        self.run_until(|game| game.world().get::<Children>(root).is_some() || server.load_state(&handle).is_failed());
        if let LoadState::Failed(error) = server.load_state(&handle) { Err(error.to_string()) } else { Ok(root) }
    }

    fn class_at(&self, x: f32, y: f32) -> Vec<&str> {
        let found = self.game.colliders().at_point(Vec2::new(x, y), Filter::ALL);
        found.into_iter().map(|entity| self.game.get::<LevelSource>(entity).class()).collect()
    }
}

#[test]
fn a_map_is_spawned_with_y_up_under_its_root_and_objects_can_be_dressed() {
    #[derive(Resource)]
    struct Count(usize);
    let mut project = Project::new(&[("maps/cave.tmx", MAP), ("sets/cave.tsx", TILESET)]);
    project.game.add_observer(
        |added: On<Add, LevelSource>, coins: Query<&LevelSource, With<Sensor>>, mut commands: Commands| {
            if let Ok(source) = coins.get(added.entity) {
                commands.entity(added.entity).insert(Name::new(source.name().to_owned()));
            }
        },
    );
    project.game.add_observer(|level: On<LevelSpawned>, children: Query<&Children>, mut commands: Commands| {
        commands.insert_resource(Count(children.get(level.entity).unwrap().len()));
    });
    project.spawn(project.server().load("maps/cave.tmx"), at(100.0, 32.0)).unwrap();

    assert_eq!(
        [project.class_at(108.0, 8.0), project.class_at(140.0, 30.0), project.class_at(140.0, 20.0)],
        [vec!["rock"], vec!["ledge"], vec![]]
    );
    let game = &project.game;
    let [coin] = game.colliders().at_point(Vec2::new(124.0, 25.0), Filter::ALL)[..] else { panic!() };
    assert_eq!(
        (game.get::<Name>(coin).as_str(), game.translation(coin), game.world().resource::<Count>().0),
        ("gold", Vec2::new(24.0, -7.0), 3)
    );
    let ray = |from: f32, to: f32| {
        game.colliders().raycast(Vec2::new(140.0, from), Vec2::new(140.0, to), Filter::ALL.heeding_one_way())
    };
    assert!(ray(50.0, 0.0).is_some() && ray(0.0, 50.0).is_none());
}

#[test]
fn a_level_that_is_loaded_again_replaces_only_its_own_colliders() {
    let mut project = Project::new(&[("maps/cave.tmx", MAP), ("sets/cave.tsx", TILESET)]);
    let root = project.spawn(project.server().load("maps/cave.tmx"), at(0.0, 0.0)).unwrap();
    let hero = project.game.spawn((ChildOf(root), square(2.0), at(500.0, 0.0)));
    project.write("maps/cave.tmx", &MAP.replace("0,0,2,1,0,0", "0,0,2,0,1,1"));
    project.server().reload("maps/cave.tmx");
    project.run_until(|game| game.colliders().bodies().len() == 5);
    assert_eq!([project.class_at(8.0, -24.0), project.class_at(40.0, -24.0)], [vec![], vec!["rock"]]);
    assert_eq!(project.game.position(hero).x, 500.0);
}

#[test]
fn one_load_can_have_rules_of_its_own() {
    let mut project = Project::new(&[("maps/cave.tmx", MAP), ("sets/cave.tsx", TILESET)]);
    let as_grids = |settings: &mut LevelSettings| {
        settings.rules = Some(Rules::new().layer("Ground").grids().keep("class=Rock").keep("tile=0"))
    };
    let root = project
        .spawn(project.server().load_builder().with_settings(as_grids).load("maps/cave.tmx"), at(0.0, 0.0))
        .unwrap();
    let [ground] = project.game.get::<Children>(root)[..] else { panic!() };
    assert_eq!(project.game.get::<Collider>(ground).grid().unwrap().get([0, 0]), Some(1));
}

#[test]
fn a_file_that_is_missing_damaged_or_outside_the_assets_is_named() {
    let outside = MAP.replace("../sets", "../..");
    let files = [
        ("maps/lone.tmx", MAP),
        ("maps/cut.tmx", &MAP[..150]),
        ("maps/outside.tmx", &outside),
        ("../cave.tsx", TILESET),
    ];
    let mut project = Project::new(&files);
    for (map, words) in
        [("maps/lone.tmx", "sets/cave.tsx"), ("maps/cut.tmx", "cut.tmx:"), ("maps/outside.tmx", "outside the folder")]
    {
        let error = project.spawn(project.server().load(map), at(0.0, 0.0)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn each_level_of_an_ldtk_project_is_an_asset() {
    let level = |name: &str, x: i32, layers: serde_json::Value| {
        json!({ "identifier": name, "iid": name, "worldX": x, "worldY": 0, "worldDepth": 0, "pxWid": 32, "pxHei": 16,
            "fieldInstances": [], "externalRelPath": format!("game/{name}.ldtkl"), "layerInstances": layers })
    };
    let walls = json!([{ "__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "visible": true, "intGridCsv": [1, 0] }]);
    let definition =
        json!({ "uid": 1, "identifier": "Walls", "intGridValues": [{ "value": 1, "identifier": "rock" }] });
    let project = json!({ "jsonVersion": "1.5.3", "worldLayout": "Free", "defs": { "layers": [definition], "tilesets": [], "entities": [] },
        "levels": [level("Cave", 0, json!(null)), level("Peak", 64, json!(null))] });
    let texts = [project, level("Cave", 0, walls.clone()), level("Peak", 64, walls)].map(|it| it.to_string());
    let mut project =
        Project::new(&[("game.ldtk", &texts[0]), ("game/Cave.ldtkl", &texts[1]), ("game/Peak.ldtkl", &texts[2])]);

    let root = project.spawn(project.server().load("game.ldtk#Peak"), at(0.0, 0.0)).unwrap();
    assert_eq!([project.class_at(8.0, -8.0), project.class_at(72.0, -8.0)], [vec![], vec!["rock"]]);
    let children = project.game.get::<Children>(root).to_vec();
    let cave = project.server().load("game.ldtk#Cave");
    project.run_until(|game| game.world().resource::<Assets<LevelAsset>>().contains(&cave));
    project.game.steps(2);
    assert_eq!(project.game.get::<Children>(root).to_vec(), children, "the level that is being played is left alone");

    project.game.entity(root).insert(LevelRoot(cave));
    project.run_until(|game| game.colliders().at_point(Vec2::new(72.0, -8.0), Filter::ALL).is_empty());
    assert_eq!(project.class_at(8.0, -8.0), ["rock"]);
    project.game.entity(root).remove::<LevelRoot>();
    assert!(project.game.colliders().bodies().is_empty());
}
