//! A rich world as the first release saved it: every kind of shape and body, trees of several levels, removals, and
//! events still owed. `world-v1-rich.txt` is what that release said about it.

use graze2d::{Body, Filter, Vec2, World};
use std::fmt::Write;

/// All that a saved world promises to keep, but not the order of pairs, which a release may change.
fn describe(mut world: World<u32>) -> String {
    let mut text = String::new();
    for body in world.iter() {
        let placed = body.placed_shape();
        let mut neighbours: Vec<_> = world.intersecting(&placed, Filter::ALL).map(|id| id.index()).collect();
        neighbours.sort_unstable();
        writeln!(text, "{body:?} meets {neighbours:?}").unwrap();
    }
    let (mut pairs, mut events) = (Vec::new(), Vec::new());
    world.pairs(&mut pairs);
    pairs.sort_by_key(|pair| (pair.a, pair.b));
    pairs.iter().for_each(|pair| writeln!(text, "{:?} {:?} {:?}", pair.a, pair.b, pair.relation).unwrap());
    world.events(&mut events);
    events.iter().for_each(|event| writeln!(text, "{:?} {:?} {:?}", event.a, event.b, event.kind).unwrap());
    for _ in 0..12 {
        writeln!(text, "next {:?}", world.insert(Body::moving(Vec2::ZERO).data(0)).unwrap()).unwrap();
    }
    // The expected text is that of the release that wrote the fixture, which had no swept bodies.
    text.replace("swept: false, ", "")
}

#[test]
fn a_rich_version_1_world_opens_whole() {
    let expected = include_str!("../../fixtures/world-v1-rich.txt");
    let from_json = serde_json::from_str(include_str!("../../fixtures/world-v1-rich.json")).unwrap();
    let from_postcard = postcard::from_bytes(include_bytes!("../../fixtures/world-v1-rich.postcard")).unwrap();
    assert!(describe(from_json) == expected && describe(from_postcard) == expected);
}
