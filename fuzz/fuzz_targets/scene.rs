//! The reader of scene files. What it accepts must be valid, read back unchanged once written, and draw.
#![no_main]

use graze2d::{Body, World};
use graze2d_scene::{Scene, load_bytes};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(scene) = load_bytes("scene", data) else { return };
    let mut world = World::new();
    for body in &scene.bodies {
        graze2d_fuzz::assert_valid(&body.shape);
        world.insert(Body::moving(body.shape.clone()).data(&body.name)).unwrap();
    }
    let again = load_bytes("again", world.as_scene(|body| *body.data()).to_string().as_bytes()).unwrap();
    assert!(again.warnings.is_empty());
    // Unlike `==`, this tells -0 from 0.
    let bits = |scene: &Scene| scene.bodies.iter().map(|it| format!("{:?}", (&it.shape, &it.name))).collect::<Vec<_>>();
    assert_eq!(bits(&again), bits(&scene));

    let mut pairs = Vec::new();
    world.pairs(&mut pairs);
    let picture = world.as_svg(&pairs, |_| "a").to_string();
    assert!(!picture.contains("NaN") && !picture.contains("inf"), "{picture}");
});
