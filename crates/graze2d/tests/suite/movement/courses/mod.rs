//! Courses: scenes from games, each run in many random settings. They ask for progress, and not only for safety.
//!
//! A course is written once, in pixels with y up. A [`Setting`] turns it into some game's own numbers.
//! A run on a grid is made again on its tiles as bodies, and must take the same path, but for rounding.
//! `GRAZE_TEST_SCALE=500` makes 100,000 runs of each.

mod crates;
mod feel;
mod followers;
mod ground;
mod level;
mod medley;
mod one_way;
mod platforms;
mod rooms;
mod setting;
mod squeezes;
mod stairs;
mod turning;

use crate::random::Rng;
use crate::scale::seeds;
use graze2d::Vec2;
use level::Build;
use setting::{Actor, GRAVITY, Kind, Setting};
use std::cell::RefCell;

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
    run_all(200, |seed| {
        let mut rng = Rng(seed);
        let setting = Setting::random(&mut rng, kinds);
        run_once(&rng, &setting, &course).map_err(|fault| format!("{fault}\n    {setting:?}"))
    });
}

/// Makes so many runs, times the test scale, and shows the first that fail.
#[track_caller]
fn run_all(count: usize, run: impl Fn(u64) -> Verdict) {
    let seeds = seeds(count);
    let runs = seeds.end - seeds.start;
    let faults: Vec<_> =
        seeds.filter_map(|seed| run(seed).err().map(|fault| format!("seed {seed}: {fault}"))).collect();
    assert!(faults.is_empty(), "{} of {runs} runs failed:\n{}", faults.len(), faults[..faults.len().min(5)].join("\n"));
}

thread_local! {
    /// The positions that the current run has seen.
    static PATH: RefCell<Vec<Vec2>> = const { RefCell::new(Vec::new()) };
}

fn run_once(rng: &Rng, setting: &Setting, course: impl Fn(&mut Rng, &Setting) -> Verdict) -> Verdict {
    let path_in = |build: Build| {
        let mut setting = *setting;
        setting.build = build;
        let verdict = course(&mut Rng(rng.0), &setting);
        let path = PATH.take();
        verdict.map(|()| path)
    };
    let path = path_in(setting.build)?;
    if setting.build == Build::Grid {
        let on_tiles = path_in(Build::Tiles)?;
        let slack = 32.0 * setting.ulp() * setting.unit;
        let parting = path.iter().zip(&on_tiles).enumerate().find(|&(_, (&a, &b))| (a - b).length() > slack);
        require!(
            path.len() == on_tiles.len() && parting.is_none(),
            "the paths on the grid and on its tiles part: {parting:?}"
        );
    }
    Ok(())
}

/// A level that moves is rounded anew each time, and a grid otherwise than its tiles. So their paths are not compared.
#[track_caller]
fn run_course_with_a_moving_level(kinds: &[Kind], course: impl Fn(&mut Rng, &Setting) -> Verdict) {
    run_course(kinds, |rng, setting| course(rng, setting).map(|()| PATH.take()).map(drop));
}
