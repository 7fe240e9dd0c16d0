//! Shapes and worlds through `serde`: in JSON, and in postcard, which has no names.

use super::replay::{play, worn_world};
use crate::random::Rng;
use graze2d::{
    Body, BodyId, Capsule, Circle, EventKind, Filter, IRect, Mover, Polygon, Pose, Rect, Rotation, Segment, Shape,
    Vec2, World,
};
use serde_json::{Value, json};

const VERSION_1_JSON: &str = include_str!("../../fixtures/world-v1.json");
const VERSION_1_POSTCARD: &[u8] = include_bytes!("../../fixtures/world-v1.postcard");
const VERSION_2_JSON: &str = include_str!("../../fixtures/world-v2.json");
const VERSION_2_POSTCARD: &[u8] = include_bytes!("../../fixtures/world-v2.postcard");

/// The world of the fixtures: every kind of shape and body, a removal, and an overlap whose end is yet to be reported.
fn sample() -> World<u32> {
    let ramp = Polygon::new([[0.0, 0.0], [8.0, 0.0], [4.0, 1.0], [0.0, 6.0]]).unwrap();
    let bodies = [
        Body::fixed(Rect::new(-10.0, -1.0, 20.0, 1.0)).one_way([0.0, 2.0]),
        Body::moving(Circle::new([0.0, 0.0], 1.0)).at([0.1, 0.5]).layers(2).mask(5),
        Body::fixed(Vec2::new(0.0, 1.0)).sensor(),
        Body::moving(Capsule::new([0.0, 0.0], [0.0, 2.0], 0.5)).at([5.0, 3.0]).rotated(Rotation::from_degrees(90.0)),
        Body::fixed(Segment::new([20.0, 0.0], [20.0, 9.0])),
        Body::fixed(ramp).at([30.0, 0.0]),
        Body::moving(Vec2::new(7.0, 7.0)),
    ];
    let mut world = World::new();
    let ids: Vec<_> = bodies.into_iter().zip(10..).map(|(body, data)| world.insert(body.data(data)).unwrap()).collect();
    world.insert(Body::fixed(Circle::new([0.0, 0.25], 0.25)).data(17)).unwrap();
    world.set_position(ids[6], [0.0, 0.125]).unwrap();
    world.events(&mut Vec::new());
    world.remove(BodyId::from_bits(1 << 32 | 7)).unwrap();
    assert!(ids.iter().all(|&id| world.contains(id)));
    world
}

/// Not by way of text, whose parser may refuse 1e39 before the world sees it as infinity.
fn load(value: &Value) -> Result<World<u32>, String> {
    serde_json::from_value(value.clone()).map_err(|error| error.to_string())
}

#[test]
fn every_version_opens() {
    let from_json = [VERSION_1_JSON, VERSION_2_JSON].map(|text| serde_json::from_str(text).unwrap());
    let from_postcard = [VERSION_1_POSTCARD, VERSION_2_POSTCARD].map(|bytes| postcard::from_bytes(bytes).unwrap());
    for mut world in from_json.into_iter().chain::<[World<u32>; 2]>(from_postcard) {
        assert_eq!(format!("{world:?}"), format!("{:?}", sample()));
        assert_eq!(world.raycast([15.0, 1.0], [25.0, 1.0], Filter::ALL).unwrap().0.index(), 4);
        let mut events = Vec::new();
        world.events(&mut events);
        let events: Vec<_> = events.iter().map(|event| (event.a.index(), event.b.index(), event.kind)).collect();
        assert_eq!(events, [(1, 7, EventKind::Ended)]);
        assert_eq!(world.insert(Body::moving(Vec2::ZERO).data(0)).unwrap().to_bits(), 3 << 32 | 7);
    }
}

#[test]
fn a_drop_that_was_saved_in_version_2_goes_on() {
    let worlds: [World<u32>; 2] =
        [serde_json::from_str(VERSION_2_JSON).unwrap(), postcard::from_bytes(VERSION_2_POSTCARD).unwrap()];
    for mut world in worlds {
        let [plank, ball] = [0, 1].map(|index| BodyId::from_bits(1 << 32 | index));
        world.set_position(plank, [0.0, -5.0]).unwrap();
        let moved = world.move_body(ball, [0.0, -20.0], &Mover::platformer([0.0, 1.0])).unwrap();
        assert_eq!(moved.position.y, -19.5);
    }
}

const PLAY_JSON: &str = include_str!("../../fixtures/play-v2.json");
const PLAY_POSTCARD: &[u8] = include_bytes!("../../fixtures/play-v2.postcard");

/// A lift at (2, 3) has just carried a box of 2 × 2 there, which wears a sensor at (1, 2) from its position. A ball has been falling.
#[test]
fn attachments_and_what_a_rider_is_owed_open() {
    let [lift, rider, hat] = [0, 1, 2].map(|index| BodyId::from_bits(1 << 32 | index));
    let worlds: [World<u32>; 2] =
        [serde_json::from_str(PLAY_JSON).unwrap(), postcard::from_bytes(PLAY_POSTCARD).unwrap()];
    for mut world in worlds {
        assert_eq!([lift, rider, hat].map(|id| world.parent(id)), [None, None, Some(rider)]);
        let moved = world.move_body(rider, [1.0, -1.0], &Mover::platformer([0.0, 1.0])).unwrap();
        assert_eq!((moved.carried, world.position(hat)), (Vec2::new(2.0, 3.0), Some(Vec2::new(4.0, 5.0))));
    }
}

const STANCES_JSON: &str = include_str!("../../fixtures/stances-v3.json");
const STANCES_POSTCARD: &[u8] = include_bytes!("../../fixtures/stances-v3.postcard");

/// Three boxes of 2 × 2 and a slab whose top is at 0. One has walked on its underside. One stands on it, and has just been shrunk to
/// half its height about its centre. One stands at (20, 1), deep in a press that has come down on it.
#[test]
fn what_bodies_remember_in_version_3_opens_and_is_cloned() {
    let [slab, hanging, shrunk, pressed] = [0, 1, 2, 3].map(|index| BodyId::from_bits(1 << 32 | index));
    let from_json: World = serde_json::from_str(STANCES_JSON).unwrap();
    for mut world in [from_json.clone(), from_json, postcard::from_bytes(STANCES_POSTCARD).unwrap()] {
        let walker = Mover::platformer([0.0, 1.0]);
        let moved = world.move_body(shrunk, [0.0, 0.0], &walker).unwrap();
        assert_eq!((moved.position.y, moved.on_floor), (0.5, true));
        let moved = world.move_body(pressed, [0.0, -0.25], &walker).unwrap();
        assert_eq!((moved.position, moved.crushed), (Vec2::new(20.0, 1.0), true));
        world.move_platform(slab, [3.0, 0.0], &walker, &mut Vec::new()).unwrap();
        assert_eq!(world.position(hanging), Some(Vec2::new(-17.0, -2.0)));
    }
}

#[test]
fn bad_numbers_in_a_stance_are_refused() {
    let cases = [
        ("/stances/0/1/up", json!([0, 0])),
        ("/stances/1/1/reshaping/upright", json!(-1)),
        ("/stances/1/1/reshaping/sideways", json!(1e39)),
        ("/stances/2/1/crush/pressed_by", json!([1e39, 0])),
    ];
    for (path, value) in cases {
        let mut saved: Value = serde_json::from_str(STANCES_JSON).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<World>(saved).unwrap_err().to_string();
        assert!(error.contains("holds a bad number"), "{path}: {error}");
    }
}

const SWEPT_JSON: &str = include_str!("../../fixtures/swept-v3.json");
const SWEPT_POSTCARD: &[u8] = include_bytes!("../../fixtures/swept-v3.postcard");

/// A bullet of radius 1 has flown from x = 50 to -50, through a mirrored wall. It does not meet the layer of the first tile, and the
/// second begins at -16.
#[test]
fn ways_mirrored_grids_and_layers_of_tiles_of_version_3_open() {
    let worlds: [World<f32>; 2] =
        [serde_json::from_str(SWEPT_JSON).unwrap(), postcard::from_bytes(SWEPT_POSTCARD).unwrap()];
    for mut world in worlds {
        let mut crossings = Vec::new();
        world.crossings(&mut crossings);
        assert_eq!(crossings.iter().map(|(_, hit)| (100.0 * hit.time).round()).collect::<Vec<_>>(), [65.0]);
    }
    for (path, value, message) in
        [("/swept/0/0", json!(1u64 << 32 | 9), "which is no body"), ("/swept/0/1", json!([1e39, 0]), "not finite")]
    {
        let mut saved: Value = serde_json::from_str(SWEPT_JSON).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<World<f32>>(saved).unwrap_err().to_string();
        assert!(error.contains(message), "{path}: {error}");
    }
}

#[test]
fn bad_attachments_are_refused_by_cause() {
    let cases = [
        ("/attachments/0/1/parent", json!(1u64 << 32 | 2), "hold a cycle"),
        ("/attachments/0/1/parent", json!(1u64 << 32 | 9), "names no body"),
        ("/attachments/0/1/position", json!([1e39, 0]), "not finite"),
        ("/stances/1/1/flight/pull", json!(-1), "holds a bad number"),
    ];
    for (path, value, message) in cases {
        let mut saved: Value = serde_json::from_str(PLAY_JSON).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = load(&saved).unwrap_err();
        assert!(error.contains(message), "{path}: {error}");
    }
}

#[test]
fn a_loaded_world_replays_like_the_original() {
    for steps in [0, 5, 1500] {
        let mut world = worn_world(steps);
        let mut from_json: World<u32> = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
        let bytes = postcard::to_allocvec(&world).unwrap();
        let mut from_postcard: World<u32> = postcard::from_bytes(&bytes).unwrap();
        assert!(postcard::to_allocvec(&from_postcard).unwrap() == bytes);
        let expected = play(&mut world);
        assert!(play(&mut from_json) == expected && play(&mut from_postcard) == expected);
    }
}

#[test]
fn a_world_edited_by_hand_loads_with_its_index_or_another_or_none() {
    let mut saved: Value = serde_json::from_str(VERSION_2_JSON).unwrap();
    saved["bodies"][1]["position"] = json!([500, 500]);
    let check =
        |saved: &Value| assert!(load(saved).unwrap().at_point([500.0, 500.5], Filter::ALL).map(BodyId::index).eq([1]));
    check(&saved);
    saved["index"] = json!([99, 1, 2]);
    check(&saved);
    saved.as_object_mut().unwrap().remove("index");
    check(&saved);
}

#[test]
fn bad_data_is_an_error_that_names_the_cause() {
    let id = |index: u64, generation: u64| generation << 32 | index;
    let cases = [
        ("/bodies/0/shape", json!({"rect": {"min": [1, 0], "max": [0, 1]}}), "in order"),
        ("/bodies/0/shape", json!({"circle": {"center": [0, 0], "radius": -1}}), "`radius` must not be negative"),
        ("/bodies/0/shape", json!({"polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]}), "crosses itself"),
        ("/bodies/0/shape", json!({"point": [1e39, 0]}), "`point` must be finite"),
        ("/bodies/0/position", json!([0, 1e39]), "`position` must be finite"),
        ("/bodies/0/rotation/cos", json!(2), "of one angle"),
        ("/bodies/0/one_way", json!([0, 0]), "`normal` must not be zero"),
        ("/bodies/0/id", json!(id(1, 1)), "is repeated"),
        ("/bodies/0/id", json!(id(0, 2)), "not one of this world"),
        ("/removed/0", json!(id(4_000_000_000, 1)), "not one of this world"),
        ("/overlaps/0/1", json!(id(1, 3)), "`overlaps`"),
        ("/overlaps/1", json!([id(0, 1), id(1, 1)]), "`overlaps`"),
        ("/stances/0/0", json!(id(9, 1)), "`stances`"),
        ("/bodies/0/fixed", json!(false), "`index`"),
        ("/index/1", json!(4_000_000_000u32), "`index`"),
        ("/index/2", json!(0), "`index`"),
        ("/index/4", json!(200), "`index`"),
        ("/index/5", json!(1 << 16), "`index`"),
        ("/index/6", json!(1), "`index`"),
    ];
    for (path, value, message) in cases {
        let mut saved: Value = serde_json::from_str(VERSION_2_JSON).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = load(&saved).unwrap_err();
        assert!(error.contains(message), "{path}: {error}");
    }
}

#[test]
fn a_later_version_is_refused_by_name() {
    let error = serde_json::from_str::<World>(r#"{"version": 4, "bodies": "of another form"}"#).unwrap_err();
    assert!(error.to_string().starts_with("the world has format version 4; this graze2d reads 1 to 3"), "{error}");
}

#[test]
fn damaged_bytes_give_an_error_or_a_sound_world() {
    let bytes = postcard::to_allocvec(&worn_world(200)).unwrap();
    let mut rng = Rng(1);
    let mut loaded = 0;
    assert!((0..bytes.len()).step_by(7).all(|len| postcard::from_bytes::<World<u32>>(&bytes[..len]).is_err()));
    for _ in 0..3000 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len())] ^= 1 << rng.below(8);
        let Ok(mut world) = postcard::from_bytes::<World<u32>>(&damaged) else { continue };
        world.events(&mut Vec::new());
        for (id, bounds, layers) in
            world.iter().map(|body| (body.id(), body.placed_shape(), body.layers())).collect::<Vec<_>>()
        {
            assert_eq!(world.intersecting(&bounds, Filter::ALL).any(|found| found == id), layers != 0);
            world.set_position(id, [0.0, 0.0]).and_then(|()| world.remove(id)).unwrap();
        }
        loaded += 1;
    }
    assert!((100..2900).contains(&loaded), "{loaded}");
}

#[test]
fn small_types_keep_their_forms() {
    let values = (Pose::new([1.0, 2.0], Rotation::IDENTITY), IRect::new(1, 2, 3, 4), Shape::from(Vec2::new(0.5, 1.0)));
    let text =
        r#"[{"position":[1.0,2.0],"rotation":{"cos":1.0,"sin":0.0}},{"x":1,"y":2,"w":3,"h":4},{"point":[0.5,1.0]}]"#;
    assert_eq!(serde_json::to_string(&values).unwrap(), text);
    assert_eq!(serde_json::from_str::<(Pose, IRect, Shape)>(text).unwrap(), values);
}
