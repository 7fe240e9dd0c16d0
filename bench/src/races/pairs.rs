//! All intersecting pairs among boxes, from nothing: building whatever index a contender needs is timed.

use crate::answers::Pairs;
use crate::harness::{Bench, Contender, Race, contender, lending_contender};
use crate::peers::{FindPairs, box2d, broccoli, grid, parry, rtrees};
use crate::scenes::{self, Aabb};
use graze2d::{PairFinder, Rect};
use parry2d::bounding_volume::BoundingVolume;

pub fn run(bench: &mut Bench) {
    for family in scenes::FAMILIES {
        for (count, target) in [(100, 1.5), (1_000, 4.0), (10_000, 7.0), (100_000, 7.0), (1_000_000, 7.0)] {
            race(bench, family, count, target);
        }
    }
    for family in scenes::HARD_FAMILIES {
        race(bench, family, 100_000, 7.0);
    }
}

fn race(bench: &mut Bench, family: &str, count: usize, target: f64) {
    let title = format!("pairs/{family}/{count}/box");
    let Some(mut rng) = bench.start(&title) else { return };
    // Small sizes go through many different scenes, or the branch predictor learns the input.
    let scenes: &Vec<_> = &(0..(50_000 / count).max(1)).map(|_| scenes::family(family, count, &mut rng)).collect();
    let rects: Vec<Vec<Rect>> = scenes.iter().map(|boxes| boxes.iter().map(Aabb::rect).collect()).collect();
    let enter = |(name, mut find): (_, FindPairs<'static>)| {
        contender(name, move |out| scenes.iter().for_each(|boxes| find(boxes, out)))
    };
    let mut field: Vec<_> = peers(family, count).into_iter().map(enter).collect();
    field.push(ours("graze2d", &rects, PairFinder::within));
    let rounds = if count < 1_000_000 { 9 } else { 4 };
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

fn peers(family: &str, count: usize) -> Vec<(&'static str, FindPairs<'static>)> {
    let mut peers = vec![
        ("broccoli32", broccoli::pairs(32)),
        ("broccoli80", broccoli::pairs(80)),
        ("parry-binned", parry::pairs(parry::Binned)),
        ("flatbush8", rtrees::flatbush_pairs::<8>()),
        ("flatbush16", rtrees::flatbush_pairs::<16>()),
        ("plain-grid", grid::pairs()),
    ];
    if count == 100 {
        peers.push(("plain-double-loop", Box::new(double_loop)));
    }
    // These are far behind up to here, and would take most of the run time beyond.
    if count <= 10_000 {
        peers.extend([
            ("parry-ploc", parry::pairs(parry::Ploc)),
            ("box2d", box2d::pairs()),
            ("rstar", rtrees::rstar_pairs()),
        ]);
    }
    // broccoli's build stalls when a thousand boxes share one min-x.
    if family == "column" && count >= 1_000 {
        peers.retain(|(name, _)| !name.starts_with("broccoli"));
    }
    // With the full field this scene does not finish in 100 s.
    if family == "backdrop" {
        peers.retain(|(name, _)| name.starts_with("broccoli"));
    }
    peers
}

fn double_loop(boxes: &[Aabb], out: &mut Pairs) {
    for (a, i) in boxes.iter().zip(0..) {
        let earlier = boxes[..i as usize].iter().zip(0..);
        out.extend(earlier.filter(|(b, _)| parry::aabb(a).intersects(&parry::aabb(b))).map(|(_, j)| (i, j)));
    }
}
