//! Two shapes at a time: yes or no, contact, and cast.

use crate::harness::{Bench, Race};
use crate::peers::narrow;
use crate::shapes::{CALLS, Kind::*, NearPairs};

pub fn run(bench: &mut Bench) {
    for (kinds, overlap_target, contact_target) in [
        ([Rect; 2], 0.6, 2.0),
        ([Rect, Circle], 0.6, 2.0),
        ([Circle; 2], 0.6, 1.0),
        ([Capsule; 2], 3.0, 2.0),
        ([RotatedBox; 2], 3.0, 2.0),
        ([Octagon; 2], 3.0, 2.0),
    ] {
        let title = format!("overlap/{:?}-{:?}/call", kinds[0], kinds[1]);
        if let Some(mut rng) = bench.start(&title) {
            let scene = NearPairs::new(kinds, false, &mut rng);
            bench.race(race(&title, overlap_target), narrow::overlap(&scene));
        }
        let title = format!("contact/{:?}-{:?}/call", kinds[0], kinds[1]);
        if let Some(mut rng) = bench.start(&title) {
            let scene = NearPairs::new(kinds, false, &mut rng);
            bench.race(race(&title, contact_target), narrow::contact(&scene));
        }
    }
    for (kind, target) in [(Rect, 1.5), (RotatedBox, 5.0)] {
        let title = format!("cast/{kind:?}-{kind:?}/call");
        let Some(mut rng) = bench.start(&title) else { continue };
        let scene = NearPairs::new([kind; 2], true, &mut rng);
        bench.race(race(&title, target), narrow::cast(&scene));
    }
}

fn race(title: &str, target: f64) -> Race<'_> {
    Race { title, units: CALLS, rounds: 9, target: Some(target) }
}
