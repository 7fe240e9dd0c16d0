//! A closed room with solids, sensors, a lift and movers of every kind. Any wrong bit grows from frame to frame.

use crate::digest::Digest;
use crate::queries::{KINDS, KINDS_WITH_AREA, shape};
use crate::random::Rng;
use graze2d::{Body, BodyId, Circle, Filter, Mover, Polygon, Rect, Rotation, Vec2, World};

const FRAMES: usize = 10_000;
const UP: [f32; 2] = [0.0, 1.0];

fn add(world: &mut World, body: Body) -> BodyId {
    world.insert(body).expect("finite numbers")
}

fn room(rng: &mut Rng) -> World {
    let mut world = World::new();
    for (tile, quarter) in (0..40).flat_map(|tile| (0..4).map(move |quarter| (tile, quarter))) {
        let wall = Body::fixed(Rect::new(tile as f32 * 0.7 - 14.0, -14.0, 0.7, 0.7));
        add(&mut world, wall.rotated(Rotation::from_degrees(90.0 * quarter as f32)));
    }
    for index in 0..42 {
        let body = Body::fixed(shape(rng, index % KINDS, 1.5, false)).at(rng.pair(-12.0, 12.0));
        add(&mut world, rng.pick(&[body.clone(), body.clone(), body.clone().sensor(), body.one_way(UP)]));
    }
    world
}

pub fn play(rng: &mut Rng, digest: &mut Digest) {
    let mut world = room(rng);
    let lift = add(&mut world, Body::fixed(Rect::new(-6.0, -12.0, 9.0, 0.5)));
    let blade = |index: u8| Rotation::from_degrees(15.0 * f32::from(index)).rotate([2.0 + f32::from(index % 2), 0.0]);
    let fan = add(&mut world, Body::moving(Polygon::new((0..24).map(blade)).expect("a simple ring")).sensor());
    let walker = Mover::platformer(UP).step_height(0.3).max_slope_degrees(50.0);
    let mut actors: Vec<_> = (0..2 * KINDS_WITH_AREA)
        .map(|index| {
            let body = Body::moving(shape(rng, index % KINDS_WITH_AREA, 0.6, false)).at(rng.pair(-11.0, 11.0));
            (add(&mut world, body), Vec2::ZERO, [walker, Mover::bounce(), Mover::slide()][index % 3])
        })
        .collect();
    let mut pairs = Vec::new();
    let mut events = Vec::new();
    let mut riders = Vec::new();
    let mut sparks = Vec::new();
    let mut contacts = Vec::new();
    for frame in 0..FRAMES {
        let swing = Rotation::from_degrees(frame as f32).rotate([0.0, 0.04]);
        world.move_platform(lift, swing, &walker, &mut riders).expect("a living body");
        riders.iter().for_each(|(_, moved)| digest.moved(moved));
        for (id, velocity, mover) in &mut actors {
            *velocity = if rng.chance(0.02) { rng.pair(-0.5, 0.5).into() } else { *velocity + Vec2::new(0.0, -0.01) };
            let moved =
                world.move_body(*id, *velocity, &mover.drop_through(frame % 97 == 0)).expect("a living body with area");
            *velocity = moved.velocity(*velocity);
            digest.moved(&moved);
        }
        sparks.push(add(&mut world, Body::moving(Circle::new([0.0, 0.0], 0.4)).at(rng.pair(-13.0, 13.0)).sensor()));
        world.set_rotation(fan, Rotation::from_radians(0.03 * frame as f32)).expect("a living body");
        if sparks.len() > 30 {
            world.remove(sparks.swap_remove(rng.below(30))).expect("a living body");
        }
        #[cfg(feature = "rayon")]
        world.par_pairs(&mut pairs);
        #[cfg(not(feature = "rayon"))]
        world.pairs(&mut pairs);
        pairs
            .iter()
            .flat_map(|pair| [pair.a.to_bits(), pair.b.to_bits(), pair.relation as u64])
            .for_each(|word| digest.word(word));
        if frame % 10 == 0 {
            world.contacts(&mut contacts);
            contacts.iter().for_each(|&(_, contact)| digest.contact(contact));
        }
        world.events(&mut events);
        events
            .iter()
            .flat_map(|event| [event.a.to_bits(), event.b.to_bits(), event.kind as u64])
            .for_each(|word| digest.word(word));
        look_around(&world, rng, digest);
    }
}

fn look_around(world: &World, rng: &mut Rng, digest: &mut Digest) {
    let probe = Circle::new(rng.pair(-12.0, 12.0), 1.0);
    let target = rng.pair(-15.0, 15.0);
    world.intersecting(&probe, Filter::ALL).for_each(|body| digest.word(body.to_bits()));
    digest.option(world.raycast(probe.center(), target, Filter::ALL), Digest::body_hit);
    digest.option(world.cast(&probe, target, Filter::ALL.without_sensors()), Digest::body_hit);
    digest.option(world.nearest(&probe, 5.0, Filter::ALL), |digest, (body, distance)| {
        digest.word(body.to_bits());
        digest.number(distance);
    });
}
