//! Courses: scenes from games, each run in many random settings. They ask for progress, and not only for safety.
//!
//! A course is written once, in pixels with y up. A [`Setting`] turns it into some game's own numbers.
//! `GRAZE_TEST_SCALE=500` makes 100,000 runs of each.

mod ground;
mod one_way;
mod platforms;
mod rooms;
mod setting;
mod squeezes;
mod stairs;

use crate::families::scaled_count;
use crate::random::Rng;
use setting::{Actor, GRAVITY, Kind, Setting};

/// What went wrong in a run.
type Verdict = Result<(), String>;

/// Ends a run with a fault unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
use require;

/// Runs a course with movers of these kinds. `GRAZE_SEED` picks out one run.
#[track_caller]
fn run_course(kinds: &[Kind], course: impl Fn(&mut Rng, &Setting) -> Verdict) {
    let seeds = match std::env::var("GRAZE_SEED") {
        Ok(seed) => seed.parse().map(|seed: u64| seed..seed + 1).unwrap(),
        Err(_) => 0..scaled_count(200) as u64,
    };
    let runs = seeds.end - seeds.start;
    let faults: Vec<_> = seeds
        .filter_map(|seed| {
            let rng = &mut Rng(seed);
            let setting = Setting::random(rng, kinds);
            course(rng, &setting).err().map(|fault| format!("seed {seed}: {fault}\n    {setting:?}"))
        })
        .collect();
    assert!(faults.is_empty(), "{} of {runs} runs failed:\n{}", faults.len(), faults[..faults.len().min(3)].join("\n"));
}
