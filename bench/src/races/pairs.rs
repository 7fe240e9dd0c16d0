//! All intersecting pairs among boxes, from nothing: building whatever index a contender needs is timed.

use crate::answers::Pairs;
use crate::harness::{Bench, Contender, Race, contender, drop_hopeless, lending_contender};
use crate::hostile;
use crate::peers::{FindPairs, box2d, broccoli, grid, parry, rtrees};
use crate::scenes::{self, Aabb, Rng};
use graze2d::{PairFinder, Rect};
use parry2d::bounding_volume::BoundingVolume;

/// Peers enter larger races only if they keep up with the others on this many boxes.
pub const TRIAL_COUNT: usize = 10_000;

pub fn run(bench: &mut Bench) {
    for family in scenes::FAMILIES {
        for (count, target) in [(100, 1.5), (1_000, 4.0), (10_000, 7.0), (100_000, 7.0), (1_000_000, 7.0)] {
            race(bench, "pairs", scenes::family, family, count, target);
        }
    }
    for family in scenes::HARD_FAMILIES {
        race(bench, "pairs", scenes::family, family, 100_000, 7.0);
    }
    for family in hostile::FAMILIES {
        race(bench, "hostile-pairs", hostile::family, family, 100_000, 1.0);
    }
}

type MakeScene = fn(&str, usize, &mut Rng) -> Vec<Aabb>;

fn race(bench: &mut Bench, group: &str, make: MakeScene, family: &str, count: usize, target: f64) {
    let title = format!("{group}/{family}/{count}/box");
    let Some(mut rng) = bench.start(&title) else { return };
    // Small sizes go through many different scenes, or the branch predictor learns the input.
    let scenes: Vec<_> = (0..(50_000 / count).max(1)).map(|_| make(family, count, &mut rng)).collect();
    let rects: Vec<Vec<Rect>> = scenes.iter().map(|boxes| boxes.iter().map(Aabb::rect).collect()).collect();
    let mut field = peers(&scenes, scenes::FAMILIES.contains(&family));
    if count > TRIAL_COUNT {
        drop_hopeless(&mut field, peers(&[make(family, TRIAL_COUNT, &mut rng)], false));
    }
    field.push(ours("graze2d", &rects, PairFinder::within));
    if family == "uniform" && count > TRIAL_COUNT {
        field.push(enter(&scenes, "broccoli-2t", broccoli::pairs_parallel()));
        field.push(enter(&scenes, "parry-2t", parry::pairs_parallel()));
        field.push(ours("graze2d-2t", &rects, PairFinder::par_within));
    }
    let rounds = if count < 1_000_000 { 25 } else { 6 };
    bench.race(Race { title: &title, units: count * scenes.len(), rounds, target: Some(target) }, field);
}

type Within = for<'a> fn(&'a mut PairFinder, &[Rect]) -> &'a [(u32, u32)];

fn ours<'a>(name: &str, scenes: &'a [Vec<Rect>], within: Within) -> Contender<'a, (u32, u32)> {
    let mut finder = PairFinder::new();
    lending_contender(name, move |mut out| {
        for rects in scenes {
            let pairs = std::hint::black_box(within(&mut finder, rects));
            if let Some(out) = &mut out {
                out.extend_from_slice(pairs);
            }
        }
    })
}

fn enter<'a>(scenes: &'a [Vec<Aabb>], name: &str, mut find: FindPairs<'a>) -> Contender<'a, (u32, u32)> {
    contender(name, move |out| scenes.iter().for_each(|boxes| find(boxes, out)))
}

/// The plain grid is only for `ordinary` scenes: it runs out of memory on boxes of very different sizes.
fn peers(scenes: &[Vec<Aabb>], ordinary: bool) -> Vec<Contender<'_, (u32, u32)>> {
    let mut peers = vec![
        ("broccoli32", broccoli::pairs(32)),
        ("broccoli80", broccoli::pairs(80)),
        ("parry-binned", parry::pairs(parry::Binned)),
        ("parry-ploc", parry::pairs(parry::Ploc)),
        ("flatbush8", rtrees::flatbush_pairs::<8>()),
        ("flatbush16", rtrees::flatbush_pairs::<16>()),
        ("box2d", box2d::pairs()),
        ("rstar", rtrees::rstar_pairs()),
    ];
    if ordinary {
        peers.push(("plain-grid", grid::pairs()));
    }
    if scenes[0].len() <= 100 {
        peers.push(("plain-double-loop", Box::new(double_loop)));
    }
    peers.into_iter().map(|(name, find)| enter(scenes, name, find)).collect()
}

fn double_loop(boxes: &[Aabb], out: &mut Pairs) {
    for (a, i) in boxes.iter().zip(0..) {
        let earlier = boxes[..i as usize].iter().zip(0..);
        out.extend(earlier.filter(|(b, _)| parry::aabb(a).intersects(&parry::aabb(b))).map(|(_, j)| (i, j)));
    }
}
