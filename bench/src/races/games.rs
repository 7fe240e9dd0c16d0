//! Whole frames of games: the mean frame, and the worst one.

use crate::games::script::{Game, asteroids, dungeon, horde, shooter};
use crate::games::variations::{boss_fight, cavern, in_metres, motley_horde};
use crate::games::{ON_A_GRID, Tally, engines};
use crate::harness::{Bench, Outcome, Time, nanoseconds};

/// Records a game from a seed and a number of bodies.
type Record = fn(u64, usize) -> Game;

/// Each game's name and size, and the targets for its mean frame: as it is, and with its walls as a grid if they are tiles.
const GAMES: [(&str, Record, usize, [f64; 2]); 15] = [
    ("horde", horde, 500, [4.0; 2]),
    ("horde", horde, 10_000, [5.0; 2]),
    ("asteroids", asteroids, 300, [5.0; 2]),
    ("asteroids", asteroids, 10_000, [5.5; 2]),
    ("shooter", shooter, 2_000, [3.5; 2]),
    ("shooter", shooter, 50_000, [7.0; 2]),
    ("dungeon", dungeon, 200, [4.0, 4.5]),
    ("dungeon", dungeon, 5_000, [5.5, 7.5]),
    ("horde-in-metres", |seed, size| in_metres(horde(seed, size)), 10_000, [4.5; 2]),
    ("dungeon-in-metres", |seed, size| in_metres(dungeon(seed, size)), 5_000, [4.5; 2]),
    ("cavern", cavern, 200, [3.5; 2]),
    ("cavern", cavern, 5_000, [3.5; 2]),
    ("motley-horde", motley_horde, 500, [3.5; 2]),
    ("motley-horde", motley_horde, 10_000, [3.5; 2]),
    ("boss-fight", boss_fight, 2_000, [2.5; 2]),
];

const WORST_FRAME_TARGET: f64 = 3.0;

/// Frames at the start that are not counted, while buffers grow.
const WARM_UP: usize = 20;

/// Each frame counts with its best time of all rounds, which removes noise and keeps an engine's own spikes.
const ROUNDS: usize = 5;

pub fn run(bench: &mut Bench) {
    for (name, record, size, targets) in GAMES {
        let title = format!("game/{name}/{size}/");
        if bench.start(&title).is_none() {
            continue;
        }
        let replays = replay(bench, &title, &record(bench.seed, size));
        let outcome = |unit: &str, [target, on_a_grid]: [f64; 2], measure: fn(&[f64]) -> f64| Outcome {
            title: format!("{title}{unit}"),
            target: Some(target),
            times: replays
                .iter()
                .map(|(name, frames)| Time { target: Some(on_a_grid), ..Time::new(name, measure(&frames[WARM_UP..])) })
                .collect(),
        };
        bench.record(outcome("mean frame", targets, |frames| frames.iter().sum::<f64>() / frames.len() as f64));
        bench.record(outcome("worst frame", [WORST_FRAME_TARGET; 2], |frames| {
            frames.iter().copied().fold(0.0, f64::max)
        }));
    }
}

/// Each engine's name, and its time for each frame.
fn replay(bench: &mut Bench, title: &str, game: &Game) -> Vec<(&'static str, Vec<f64>)> {
    let engines: Vec<_> = engines(game).filter(|(name, _)| bench.wants_contender(name)).collect();
    let mut replays: Vec<_> = engines.iter().map(|&(name, _)| (name, vec![f64::INFINITY; game.frames.len()])).collect();
    let mut reference = None;
    for round in 0..ROUNDS {
        for ((name, start), (_, times)) in engines.iter().zip(&mut replays) {
            // Rapier is too far behind for noise to matter.
            if *name == "rapier" && round > 0 {
                continue;
            }
            let mut engine = start(game);
            let mut tally = Tally::default();
            for (frame, best) in game.frames.iter().zip(times) {
                *best = best.min(nanoseconds(false, || engine.play(frame, &mut tally)));
            }
            let expected = *reference.get_or_insert(tally);
            if *name == ON_A_GRID.0 {
                tally.meetings = expected.meetings;
            }
            if !expected.agrees(&tally) {
                bench.mismatches.push(format!("{title}, seed {}: {name} gave {tally:?}, not {expected:?}", bench.seed));
            }
        }
    }
    replays
}
