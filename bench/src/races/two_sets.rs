//! The intersecting pairs between two sets of boxes, from nothing.

use crate::each_index;
use crate::harness::{Bench, Race, contender, lending_contender};
use crate::peers::{build_and_query, parry};
use crate::scenes::{self, Aabb};
use graze2d::PairFinder;

pub fn run(bench: &mut Bench) {
    let title = "two-sets/bullets/bullet";
    let Some(mut rng) = bench.start(title) else { return };
    let targets = scenes::scatter(&mut rng, 1_000, 1000.0, 5.0, 15.0);
    let bullets = scenes::scatter(&mut rng, 100_000, 1000.0, 0.5, 1.5);
    let mut field = each_index!(build_and_query(&targets, &bullets));
    field.push(contender("parry-two-trees", |out| parry::tree_against_tree(&targets, &bullets, out)));
    let [left, right] = [&targets, &bullets].map(|boxes| boxes.iter().map(Aabb::rect).collect::<Vec<_>>());
    let mut finder = PairFinder::new();
    field.push(lending_contender("graze2d", move |out| {
        let pairs = std::hint::black_box(finder.between(&left, &right));
        if let Some(out) = out {
            out.extend(pairs.iter().map(|&(a, b)| (a, b + left.len() as u32)));
        }
    }));
    bench.race(Race { title, units: bullets.len(), rounds: 9, target: Some(10.0) }, field);
}
