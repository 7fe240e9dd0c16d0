//! A world in scenes made to defeat its cells: those of its crowds, and the index of its scenery. The cost for each body
//! must stay near that of an even scene.

use super::costs::{MICROSECOND, mean};
use crate::harness::Bench;
use crate::hostile;
use crate::scenes::{self, Aabb, Rng};
use graze2d::{Body, Capsule, Filter, PairFinder, Rect, Vec2, World};
use std::hint::black_box;

const COUNT: usize = 90_000;

pub fn run(bench: &mut Bench) {
    let ordinary = ["uniform", "clustered", "mixed", "slivers"].into_iter().chain(scenes::HARD_FAMILIES);
    ordinary.for_each(|family| costs(bench, family, scenes::family));
    hostile::FAMILIES.into_iter().for_each(|family| costs(bench, family, hostile::family));
}

fn costs(bench: &mut Bench, family: &str, make: fn(&str, usize, &mut Rng) -> Vec<Aabb>) {
    let rects = |rng: &mut Rng| make(family, COUNT, rng).iter().map(Aabb::rect).collect::<Vec<_>>();
    bench.cost(&format!("hostile-world/{family}/first search/body"), Some(MICROSECOND), |mut rng| {
        let rects = rects(&mut rng);
        let mut world = World::new();
        for (index, &rect) in rects.iter().enumerate() {
            let body = [Body::fixed(rect), Body::moving(rect), Body::moving(rect).layers(2).mask(1)];
            world.insert(body[index % 3].clone()).expect("a finite body");
        }
        let meet = |&&(a, b): &&(u32, u32)| a % 3 != b % 3 || a % 3 == 1;
        let expected = PairFinder::new().within(&rects).iter().filter(meet).count();
        let mut pairs = Vec::new();
        move || {
            let mut world = world.clone();
            let time = mean(1, |_| world.pairs(&mut pairs));
            assert_eq!(pairs.len(), expected, "{family}");
            time / COUNT as f64
        }
    });

    // Each starts beside a body, and is a hundred times as long as that is large. The bodies are capsules, for which rays use the cells.
    bench.cost(&format!("hostile-world/{family}/ray"), Some(10.0 * MICROSECOND), |mut rng| {
        let rects = rects(&mut rng);
        let mut world = World::new();
        world.insert_all(rects.iter().map(|rect| Body::fixed(capsule_in(rect)))).expect("finite bodies");
        move || {
            mean(5_000, |_| {
                let body = rects[rng.bits() as usize % COUNT];
                let way = Vec2::from(rng.direction()) * (100.0 * body.width().max(body.height()));
                black_box(world.raycast(body.min(), body.min() + way, Filter::ALL));
            })
        }
    });
}

fn capsule_in(rect: &Rect) -> Capsule {
    let radius = rect.width().min(rect.height()) / 2.0;
    let inset = Vec2::new(radius, radius);
    Capsule::new(rect.min() + inset, rect.max() - inset, radius)
}
