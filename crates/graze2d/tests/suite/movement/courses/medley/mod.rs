//! The medley: courses in which several features meet in one scene, as they do in a game.
//!
//! A course is written in pixels and seconds with y up. A [`Game`] turns that into some game's own numbers, and every move goes
//! through a [`Stage`]. `GRAZE_SEED` picks out one run, and traces its every call.

/// Makes a test of each course, with so many runs.
macro_rules! courses {
    ($($course:ident: $runs:literal,)+) => {
        mod holds {
            $(#[test]
            fn $course() {
                super::run_medley(stringify!($course), $runs, super::$course);
            })+
        }
    };
}

mod animations;
mod carts;
mod caves;
mod closures;
mod crates;
mod crowds;
mod doors;
mod editors;
mod game;
mod grenades;
mod lifts;
mod presses;
#[cfg(feature = "serde")]
mod replay;
mod ships;
mod stage;
mod tanks;
mod tiles;

use super::{Kind, Verdict, require, run_all};
use crate::random::Rng;
use crate::scale::test_seed;
use game::{Game, Swing};
use graze2d::*;
use stage::{Actor, Gait, Keys, Stage, brief, shakes};
use std::sync::LazyLock;
use tiles::*;

/// In pixels and seconds.
const GRAVITY: f32 = 900.0;
const JUMP: f32 = 300.0;
const FASTEST_FALL: f32 = 500.0;

const WALLS: u32 = 1 << 0;
const ACTORS: u32 = 1 << 1;
const CRATES: u32 = 1 << 2;

static IS_TRACING: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GRAZE_SEED").is_some());

macro_rules! trace {
    ($($text:tt)+) => {
        if *$crate::movement::courses::medley::IS_TRACING {
            println!($($text)+);
        }
    };
}
use trace;

#[track_caller]
fn run_medley(name: &str, runs: usize, course: fn(&mut Rng, &mut Stage) -> Verdict) {
    let hash = name.bytes().fold(test_seed().unwrap_or(1), |hash, byte| Rng(hash ^ u64::from(byte)).bits());
    run_all(runs, |run| {
        let mut rng = Rng(hash ^ (run << 20));
        let mut stage = Stage::new(Game::random(&mut rng));
        course(&mut rng, &mut stage).map_err(|fault| format!("frame {}: {fault}\n    {:?}", stage.frame, stage.game))
    });
}
