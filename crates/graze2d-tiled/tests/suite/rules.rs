//! The ways in which games mark what collides, and layers as grids.

use super::*;
use graze2d::{Capsule, Circle, Compound, Filter, Grid, Vec2};
use graze2d_tiled::Rules;

const UP: [f32; 2] = [0.0, -1.0];

/// Gids: 1 plain, 2 `collides`, 3 not `collides`, 4 a ledge, and 5 a post with a halo of spikes.
const MARKED: &str = r#"<tileset firstgid="1" name="set" class="stone" tilewidth="16" tileheight="16">
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="2"><properties><property name="collides" value="false"/><property name="hp" type="int" value="3"/></properties></tile>
  <tile id="3" type="ledge"/>
  <tile id="4"><objectgroup><object type="spikes" width="16" height="2"/><object x="6" width="4" height="16"/></objectgroup></tile>
  </tileset>"#;

fn load_by(rules: Rules, body: &str) -> Map {
    load_files(&Loader::with_rules(rules), &[("map", &tmx(ORTHOGONAL, &format!("{MARKED}{body}")))]).unwrap()
}

fn cell(column: u8, width: u8) -> Shape {
    rect(16.0 * f32::from(column), 0.0, 16.0 * f32::from(width), 16.0)
}

#[test]
fn a_selector_picks_tiles_by_property_class_id_or_tileset() {
    let row = layer(4, &[1, 2, 3, 4]);
    let cases: [(&str, &[u8]); 11] = [
        ("collides", &[1]),
        ("collides=true", &[1]),
        ("collides = false", &[2]),
        ("hp=3", &[2]),
        ("class=ledge", &[3]),
        ("tile=0", &[0]),
        ("tile=set:2", &[2]),
        ("tile=other:2", &[]),
        ("class=stone", &[0, 1, 2, 3]),
        ("tileset=set", &[0, 1, 2, 3]),
        ("layer=L", &[0, 1, 2, 3]),
    ];
    for (selector, columns) in cases {
        let expected: Vec<_> = columns.iter().map(|&column| cell(column, 1)).collect();
        assert_eq!(shapes(load_by(Rules::new().keep(selector), &row)), expected, "{selector}");
    }
}

#[test]
fn a_group_marks_all_in_it_but_a_tile_that_opts_out() {
    let marked = r#"<properties><property name="collides" value=""/></properties>"#;
    let body = format!("<group>{marked}{}</group>{}", layer(3, &[1, 1, 3]), layer(4, &[0, 0, 0, 1]));
    assert_eq!(shapes(load_by(Rules::new().keep("collides"), &body)), [cell(0, 2)]);
}

#[test]
fn objects_are_kept_skipped_and_given_roles() {
    let body = r#"<objectgroup><object id="1" type="wall" width="1" height="1"/><object id="2" type="coin"/>
      <object id="3" name="shelf" width="3" height="1"/><object id="4" gid="2"/><object id="5" gid="1"/></objectgroup>"#;
    let roles = |rules: Rules| -> Vec<_> {
        let bodies = load_by(rules, body).bodies;
        bodies.iter().map(|it| (it.source.id().unwrap(), it.is_sensor, it.one_way.is_some())).collect()
    };
    let rules = Rules::new().keep("class=wall").keep("collides").sensor("class=coin").one_way("name=shelf", UP);
    assert_eq!(roles(rules), [(1, false, false), (2, true, false), (3, false, true), (4, false, false)]);
    assert_eq!(roles(Rules::new().skip("class=stone").skip("class=coin")), [(1, false, false), (3, false, false)]);
}

#[test]
fn a_tile_id_gets_a_shape_that_flips_with_it_and_a_world_heeds_the_roles() {
    let slope = polygon([[0, 16], [16, 0], [16, 16]]);
    let rules = Rules::new().solid("L").shape("tile=6", slope.clone()).one_way("tile=26", UP).sensor("tile=8");
    let map = load_by(rules, &layer(6, &[7, 7 | FLIP_X, 1, 6, 27, 9]));
    let mirrored = polygon([[32, 16], [16, 0], [16, 16]]);
    assert_eq!(shapes(map.clone()), [slope, mirrored, cell(2, 2), cell(4, 1), cell(5, 1)]);
    assert_eq!(map.bodies[1].source.tile(), Some(6));
    let roles: Vec<_> = map.into_world().iter().map(|body| (body.one_way(), body.is_sensor())).collect();
    assert_eq!(roles[2..], [(None, false), (Some(UP.into()), false), (None, true)]);
}

#[test]
fn round_and_compound_shapes_of_rules_are_flipped_too() {
    let parts: [Shape; 2] = [Circle::new([4.0, 2.0], 1.0).into(), Capsule::new([1.0, 2.0], [4.0, 6.0], 0.5).into()];
    let map = load_by(Rules::new().shape("tile=0", Compound::new(parts).unwrap()), &layer(1, &[1 | FLIP_Y]));
    assert_eq!(shapes(map), [Circle::new([4.0, 14.0], 1.0).into(), Capsule::new([1.0, 14.0], [4.0, 10.0], 0.5).into()]);
}

#[test]
fn stacked_ledges_are_not_merged() {
    let map = load_by(Rules::new().one_way("class=ledge", UP), &layer(2, &[4, 4, 4, 4]));
    assert_eq!(shapes(map), [cell(0, 2), rect(0.0, 16.0, 32.0, 16.0)]);
}

#[test]
fn only_a_closed_polyline_is_filled() {
    let line = |points: &str| format!(r#"<objectgroup><object><polyline points="{points}"/></object></objectgroup>"#);
    let closed = line("0,0 8,0 8,8 0,0");
    let fill = Rules::new().fill_closed_polylines();
    assert_eq!(shapes(load_by(fill.clone(), &closed)), [polygon([[0, 0], [8, 0], [8, 8]])]);
    assert_eq!([load_by(Rules::new(), &closed).bodies.len(), load_by(fill, &line("0,0 8,0 8,8")).bodies.len()], [3, 2]);
}

#[test]
fn a_map_without_bodies_says_why_and_what_to_try() {
    let tries = r#"try `keep` with one of "class=ledge", "class=spikes", "class=stone", "collides", "hp"; try `solid` with one of "L""#;
    for (rules, cause) in [(Rules::new(), "no collision shapes"), (Rules::new().keep("solid"), r#"is kept by "solid""#)]
    {
        let warnings = load_by(rules, &layer(2, &[1, 2])).warnings;
        // The rule that keeps nothing has a warning of its own.
        assert_eq!(warnings.len(), 1 + usize::from(cause.contains("kept")));
        assert!(warnings[0].ends_with(&format!("{cause}; {tries}")), "{warnings:?}");
    }
}

#[test]
fn a_bad_rule_is_refused_by_name() {
    let cases = [
        (Rules::new().one_way("a", [0.0, 0.0]), "the normal must be"),
        (Rules::new().shape("a", Vec2::new(f32::NAN, 0.0)), "must be finite"),
        (Rules::new().shape("a", Grid::new(1, 1, [1.0, 1.0]).unwrap()), "cannot be a grid"),
    ];
    for (rules, cause) in cases {
        let error = load_files(&Loader::with_rules(rules), &[("map", "")]).unwrap_err().to_string();
        assert!(error.starts_with(r#"map: the rule for "a": "#) && error.contains(cause), "{error}");
    }
}

/// A layer with every kind of tile in two chunks, and rules that give them all roles.
fn mixed_layer() -> (String, Rules) {
    let kinds = [0, 1, 2, 4, 5, 5 | FLIP_Y, 5 | DIAGONAL, 7, 7 | FLIP_X];
    let chunk = |x: i32, shift: usize| {
        let gids: Vec<_> = (0..20).map(|index| kinds[(7 * index + shift) % kinds.len()]).collect();
        format!(r#"<chunk x="{x}" y="-2" width="5" height="4">{}</chunk>"#, csv(&gids))
    };
    let body =
        format!(r#"<layer name="L" offsetx="2.5"><data encoding="csv">{}{}</data></layer>"#, chunk(-5, 0), chunk(2, 3));
    let rules = Rules::new().solid("L").sensor("class=spikes").one_way("class=ledge", UP);
    (body, rules.shape("tile=6", polygon([[0, 16], [16, 0], [16, 16]])))
}

#[test]
fn other_units_and_y_up_hold_the_same_things_at_the_same_places() {
    let (layer, rules) = mixed_layer();
    let round = r#"<object id="1" x="-20" y="30" width="9" height="9"><ellipse/></object>"#;
    let body = format!(r#"{layer}<objectgroup name="O">{round}</objectgroup>"#);
    let things_at = |world: &graze2d::World<graze2d_tiled::Source>, point: Vec2| {
        let mut hits = Vec::new();
        world.raycast_all(point, point, Filter::ALL, &mut hits);
        let describe = |&(id, hit): &(_, graze2d::Hit)| {
            let body = world.body(id).unwrap();
            body.data().at_part(body.local_shape(), hit.part).to_string()
        };
        hits.iter().map(describe).collect::<Vec<_>>()
    };
    for rules in [rules.clone(), rules.grids()] {
        let in_pixels = load_by(rules.clone(), &body).into_world();
        let enlarged = load_by(rules.clone().pixels_per_unit(0.25), &body).into_world();
        let in_metres = load_by(rules.pixels_per_unit(24.0).y_up(), &body).into_world();
        let mut found = 0;
        for step in 0..140 * 50u16 {
            let point = Vec2::new(1.5 * f32::from(step % 140) - 85.23, 1.5 * f32::from(step / 140) - 35.31);
            let expected = things_at(&in_pixels, point);
            assert_eq!(things_at(&enlarged, point * 4.0), expected, "{point:?}");
            assert_eq!(things_at(&in_metres, Vec2::new(point.x / 24.0, -point.y / 24.0)), expected, "{point:?}");
            found += expected.len();
        }
        assert!(found > 1000, "{found}");
    }
}

#[test]
fn a_grid_holds_what_the_bodies_do_and_leads_back_to_each_tile() {
    let (body, rules) = mixed_layer();
    let [bodies, grid] = [rules.clone(), rules.grids()].map(|rules| load_by(rules, &body).into_world());
    assert_eq!(grid.iter().next().unwrap().data().to_string(), "L");
    let mut found = 0;
    for step in 0..140 * 50u16 {
        let point = Vec2::new(1.5 * f32::from(step % 140) - 85.2, 1.5 * f32::from(step / 140) - 35.3);
        for filter in [Filter::ALL, Filter::ALL.without_sensors()] {
            assert_eq!(bodies.at_point(point, filter).next().is_some(), grid.at_point(point, filter).next().is_some());
        }
        let Some((id, hit)) = grid.raycast(point, point, Filter::ALL.without_sensors()) else { continue };
        let body = grid.body(id).unwrap();
        let source = body.data().at_part(body.local_shape(), hit.part);
        let twin = bodies.data(bodies.at_point(point, Filter::ALL.without_sensors()).next().unwrap()).unwrap();
        assert_eq!((source.class(), source.property("collides")), (twin.class(), twin.property("collides")));
        assert_eq!(source.cell(), Some([(point.x - 2.5) / 16.0, point.y / 16.0].map(|at| at.floor() as i32)));
        assert!(source.tile().is_some() && twin.tile().is_none_or(|tile| source.tile() == Some(tile)));
        found += 1;
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn what_cannot_be_a_grid_says_so() {
    let loader = Loader::with_rules(Rules::new().solid("L").grids());
    let isometric =
        tmx(r#"orientation="isometric" tilewidth="16" tileheight="8""#, &format!("{MARKED}{}", layer(1, &[1])));
    let map = load_files(&loader, &[("map", &isometric)]).unwrap();
    assert!(matches!(map.bodies[0].shape, Shape::Polygon(_)) && map.warnings[0].contains("orthogonal"));
    let chunks = [0, 9000].map(|at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#)).concat();
    let vast = tmx(ORTHOGONAL, &format!(r#"{MARKED}<layer name="L"><data encoding="csv">{chunks}</data></layer>"#));
    let error = load_files(&loader, &[("map", &vast)]).unwrap_err().to_string();
    assert!(error.contains(r#"layer "L""#) && error.contains("9001"), "{error}");
}

const LADDERS: &str = r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="stone" tilewidth="16" tileheight="16"><tile id="3" type="lava"/></tileset>
<group name="Cave"><objectgroup name="Things">
  <object id="1" type="wall" width="16" height="16"><properties>
    <property name="collides" type="bool" value="true"/><property name="surface" value="ice"/>
  </properties></object>
  <object id="2" name="exit" type="ladder" x="32" width="16" height="64"/>
</objectgroup></group></map>"#;

fn warnings_of(rules: Rules) -> Vec<String> {
    Loader::with_rules(rules).load_bytes("map", LADDERS.into()).unwrap().warnings
}

#[test]
fn a_rule_that_picks_nothing_is_reported_with_its_near_miss() {
    for (typed, meant) in [
        ("class=Ladder", "class=ladder"),
        ("class=ladders", "class=ladder"),
        ("type=ladder", "class=ladder"),
        ("ladder", "class=ladder"),
        ("class=exit", "name=exit"),
        ("colides", "collides"),
        ("Collides=true", "collides=true"),
        ("surface=Ice", "surface=ice"),
        ("layer=cave", "layer=Cave"),
    ] {
        let expected = format!(r#"map: the rule `sensor` picks nothing with "{typed}"; did you mean "{meant}"?"#);
        assert_eq!(warnings_of(Rules::new().sensor(typed)), [expected]);
        assert_eq!(warnings_of(Rules::new().sensor(meant)), [""; 0]);
    }
}

#[test]
fn each_idle_rule_has_a_warning_and_one_that_another_overrules_has_none() {
    let rules = Rules::new().keep("collides").keep("class=wall").skip("name=exit").sensor("class=ladder");
    assert_eq!(warnings_of(rules.clone()), [""; 0]);
    let idle =
        rules.keep("door").skip("tile=9").one_way("class=lava", [0.0, -1.0]).shape("class=wall", Rect::default());
    let elsewhere = "the map has that, but on nothing that the rule applies to";
    let expected = [
        r#"map: the rule `keep` picks nothing with "door""#.to_string(),
        r#"map: the rule `skip` picks nothing with "tile=9""#.to_string(),
        format!(r#"map: the rule `one_way` picks nothing with "class=lava": {elsewhere}"#),
        format!(r#"map: the rule `shape` picks nothing with "class=wall": {elsewhere}"#),
    ];
    assert_eq!(warnings_of(idle), expected);
}

#[test]
fn the_properties_of_a_tiles_object_group_are_the_tiles_unless_it_has_its_own() {
    let xml = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0">
        <properties><property name="surface" value="ice"/></properties>
        <objectgroup>
          <properties><property name="collides" value="true"/><property name="surface" value="mud"/></properties>
          <object width="8" height="4"/>
        </objectgroup>
      </tile></tileset>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let entries = [
        r#""tileproperties": {"0": {"surface": "ice"}}"#,
        r#""tiles": {"0": {"objectgroup": {"properties": {"collides": "true", "surface": "mud"}, "objects": [{"width": 8, "height": 4}]}}}"#,
    ];
    let json = |[first, second]: [&str; 2]| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{{"firstgid": 1, "tilewidth": 8, "tileheight": 8, {first}, {second}}}],
            "layers": [{{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}}]}}"#
        )
    };
    for text in [xml.into(), json(entries), json([entries[1], entries[0]])] {
        let map = Loader::with_rules(Rules::new().keep("collides")).load_bytes("map", text.into()).unwrap();
        assert_eq!(map.bodies[0].shape, Rect::new(0.0, 0.0, 8.0, 4.0).into());
        assert_eq!(map.bodies[0].source.property("surface").and_then(|value| value.as_str()), Some("ice"));
    }
}
