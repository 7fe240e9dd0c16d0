//! Frames of a world: move the bodies, then find their pairs.

use crate::each_index;
use crate::harness::{Bench, Race, contender};
use crate::ours::Ours;
use crate::peers::{FindPairs, Index, box2d, broccoli, grid, parry};
use crate::scenes::{self, Aabb, Motion};

/// A run is this many frames, including the moving of the boxes; its last frame is checked.
const FRAMES: usize = 20;

pub fn run(bench: &mut Bench) {
    let rows = [(0, 10_000, Some(4.0)), (0, 100_000, Some(4.0)), (0, 1_000_000, None), (100_000, 1_000, Some(2.0))];
    for (fixed, moving, target) in rows {
        let title = format!("world/{fixed}-fixed+{moving}-moving/frame");
        let Some(mut rng) = bench.start(&title) else { continue };
        let side = scenes::uniform_side(fixed + moving);
        let statics = scenes::scatter(&mut rng, fixed, side, 0.5, 1.5);
        let motion = Motion::new(&mut rng, moving, side);
        let mut worlds = peers(&statics, &motion);
        worlds.push(("graze2d", Ours::new(&motion.boxes, &statics).frames(false)));
        if moving >= 100_000 {
            worlds.push(("graze2d-2t", Ours::new(&motion.boxes, &statics).frames(true)));
        }
        let field = worlds.into_iter().map(|(name, mut frame)| {
            let mut motion = motion.clone();
            contender(name, move |out| {
                for _ in 0..FRAMES {
                    motion.step();
                    out.clear();
                    frame(&motion.boxes, out);
                }
            })
        });
        let rounds = if moving < 100_000 { 21 } else { 4 };
        bench.race(Race { title: &title, units: FRAMES, rounds, target }, field.collect());
    }
}

fn peers<'a>(statics: &'a [Aabb], motion: &Motion) -> Vec<(&'static str, FindPairs<'a>)> {
    // All of them would take minutes.
    if motion.boxes.len() >= 1_000_000 {
        return vec![("parry-refit-rebuild20", parry::refitted_world(&motion.boxes, Some(FRAMES)))];
    }
    let mut worlds = if statics.is_empty() {
        vec![
            ("broccoli", broccoli::pairs(32)),
            ("plain-grid", grid::pairs()),
            ("parry-refit-optimize", parry::refitted_world(&motion.boxes, None)),
            ("parry-refit-rebuild20", parry::refitted_world(&motion.boxes, Some(FRAMES))),
        ]
    } else {
        each_index!(indexed_world(statics))
    };
    worlds.push(("parry-cached0.5", parry::cached_world(statics, 0.5)));
    worlds.push(("parry-cached1", parry::cached_world(statics, 1.0)));
    worlds.push(("parry-cached2", parry::cached_world(statics, 2.0)));
    worlds.push(("box2d-cached0.5", box2d::cached_world(statics, &motion.boxes, 0.5)));
    worlds.push(("box2d-cached1", box2d::cached_world(statics, &motion.boxes, 1.0)));
    worlds
}

/// The named index holds the fixed bodies; broccoli pairs up the moving ones.
fn indexed_world<I: Index + 'static>(name: &'static str, statics: &[Aabb]) -> (&'static str, FindPairs<'static>) {
    let mut index = I::build(statics);
    let mut among_moving = broccoli::pairs(32);
    let frame: FindPairs = Box::new(move |boxes, out| {
        among_moving(boxes, out);
        for (b, i) in boxes.iter().zip(0..) {
            index.query(b, |s| out.push((s + boxes.len() as u32, i)));
        }
    });
    (name, frame)
}
