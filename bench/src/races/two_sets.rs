//! The intersecting pairs between two sets of boxes, from nothing.

use super::pairs::TRIAL_COUNT;
use crate::harness::{Bench, Contender, Race, contender, drop_hopeless, lending_contender};
use crate::peers::{broccoli, build_and_query, parry};
use crate::scenes::{self, Aabb, Rng};
use crate::{each_index, hostile};
use graze2d::PairFinder;

const COUNT: usize = 100_000;

pub fn run(bench: &mut Bench) {
    bullets(bench);
    for family in hostile::FAMILIES {
        for few in [COUNT / 100, COUNT / 2] {
            hostile(bench, family, few);
        }
    }
}

fn bullets(bench: &mut Bench) {
    let title = "two-sets/bullets/bullet";
    let Some(mut rng) = bench.start(title) else { return };
    let sets =
        [scenes::scatter(&mut rng, 1_000, 1000.0, 5.0, 15.0), scenes::scatter(&mut rng, COUNT, 1000.0, 0.5, 1.5)];
    let mut field = peers(&sets);
    field.push(ours(&sets));
    bench.race(Race { title, units: COUNT, rounds: 25, target: Some(10.0) }, field);
}

/// `few` of the scene's boxes against the rest.
fn hostile(bench: &mut Bench, family: &str, few: usize) {
    let title = format!("hostile-two-sets/{family}/{few}/box");
    let Some(mut rng) = bench.start(&title) else { return };
    let sets = split(family, COUNT, few, &mut rng);
    let trial = split(family, TRIAL_COUNT, few * TRIAL_COUNT / COUNT, &mut rng);
    let [mut field, trial] = [&sets, &trial].map(|sets| {
        let mut peers = peers(sets);
        // It runs out of memory on boxes of very different sizes.
        peers.retain(|peer| peer.name() != "plain-grid");
        peers
    });
    drop_hopeless(&mut field, trial);
    field.push(ours(&sets));
    bench.race(Race { title: &title, units: COUNT, rounds: 5, target: Some(1.0) }, field);
}

fn split(family: &str, count: usize, few: usize, rng: &mut Rng) -> [Vec<Aabb>; 2] {
    let boxes = hostile::family(family, count, rng);
    // The first boxes of a sorted scene lie apart from the rest, so it is dealt out instead.
    let is_few = |index: usize| if family == "sorted" { index.is_multiple_of(count / few) } else { index < few };
    [true, false].map(|side| (0..count).filter(|&index| is_few(index) == side).map(|index| boxes[index]).collect())
}

fn peers([few, many]: &[Vec<Aabb>; 2]) -> Vec<Contender<'_, (u32, u32)>> {
    let mut field = each_index!(build_and_query(few, many));
    field.push(contender("parry-two-trees", |out| parry::tree_against_tree(few, many, out)));
    field.push(contender("broccoli-one-tree", |out| broccoli::pairs_of_both(few, many, out)));
    field
}

fn ours(sets: &[Vec<Aabb>; 2]) -> Contender<'static, (u32, u32)> {
    let [left, right] = sets.each_ref().map(|boxes| boxes.iter().map(Aabb::rect).collect::<Vec<_>>());
    let mut finder = PairFinder::new();
    lending_contender("graze2d", move |out| {
        let pairs = std::hint::black_box(finder.between(&left, &right));
        if let Some(out) = out {
            out.extend(pairs.iter().map(|&(a, b)| (a, b + left.len() as u32)));
        }
    })
}
