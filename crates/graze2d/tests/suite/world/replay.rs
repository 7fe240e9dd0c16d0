//! The same calls give the same answers in the same order.

use super::{Model, seeded};
use graze2d::{Body, Filter, World};
use std::fmt::Write;

/// A world with a history.
pub fn worn_world(steps: usize) -> World<u32> {
    let mut choices = seeded(7, 0.1);
    let mut model = Model::default();
    (0..steps).for_each(|_| model.step(&mut choices));
    model.world
}

/// Plays on, and writes down every answer in the order given.
pub fn play(world: &mut World<u32>) -> String {
    let mut choices = seeded(8, 0.1);
    let mut log = String::new();
    let mut pairs = Vec::new();
    let mut events = Vec::new();
    for frame in 0..40 {
        for (id, position) in world.iter().map(|body| (body.id(), body.position())).collect::<Vec<_>>() {
            match choices.below(50) {
                0 => drop(world.remove(id)),
                _ => world.set_position(id, position + choices.finite_vector(1) * 0.2).unwrap(),
            }
        }
        for _ in 0..12 {
            let body = if choices.one_in(3) { Body::fixed(choices.shape()) } else { Body::moving(choices.shape()) };
            writeln!(log, "{:?}", world.insert(body.at(choices.vector(40)).data(frame))).unwrap();
        }
        world.pairs(&mut pairs);
        world.events(&mut events);
        let region = graze2d::Rect::from_corners(choices.finite_vector(40), choices.finite_vector(40));
        let (found, mut asked) = (world.intersecting(&region, Filter::ALL).collect::<Vec<_>>(), Vec::new());
        let hit = world.raycast_where(region.min(), region.max(), Filter::ALL, |id| {
            asked.push(id);
            id.index() % 4 == 0
        });
        writeln!(log, "{pairs:?} {events:?} {found:?} {hit:?} {asked:?}").unwrap();
    }
    log + &format!("{world:?}")
}

#[test]
fn a_clone_replays_like_the_original() {
    let mut world = worn_world(1500);
    let mut clone = world.clone();
    assert!(play(&mut world) == play(&mut clone));
    assert!(play(&mut world) != play(&mut worn_world(1500)));
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_pairs_come_in_the_same_order() {
    let mut world = worn_world(500);
    let mut rng = crate::random::Rng(1);
    for at in 0..60_000 {
        let shape = graze2d::Circle::new(rng.pair(0.0, 300.0), 0.6);
        let body = [Body::fixed(shape), Body::moving(shape), Body::moving(shape).layers(2).mask(1)][at % 3].clone();
        world.insert(body.data(0)).unwrap();
    }
    let mut serial = Vec::new();
    let mut parallel = Vec::new();
    world.pairs(&mut serial);
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| world.par_pairs(&mut parallel));
        assert!(serial.len() > 10_000 && parallel == serial);
    }
}
