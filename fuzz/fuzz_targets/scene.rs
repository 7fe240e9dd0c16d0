//! The reader of scene files. What it accepts must be valid, read back unchanged once written, and draw.
#![no_main]

#[path = "../../crates/graze2d-cli/src/scene/mod.rs"]
mod scene;

use graze2d::{Body, World};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok((text, _)) = graze2d_tiled::decode_text(data) else { return };
    let is_a_map = scene::is_a_map(&text);
    let Ok(scene) = scene::read(&text) else { return };
    assert!(!is_a_map);

    let mut world = World::new();
    for (shape, name) in &scene.shapes {
        graze2d_fuzz::assert_valid(shape);
        world.insert(Body::moving(shape.clone()).data(name)).unwrap();
    }
    let again = scene::read(&world.as_scene(|body| *body.data()).to_string()).unwrap();
    assert!(again.warnings.is_empty());
    // Unlike `==`, this tells -0 from 0.
    assert_eq!(format!("{:?}", again.shapes), format!("{:?}", scene.shapes));

    let mut pairs = Vec::new();
    world.pairs(&mut pairs);
    let picture = world.as_svg(&pairs, |_| "a").to_string();
    assert!(!picture.contains("NaN") && !picture.contains("inf"), "{picture}");
});
