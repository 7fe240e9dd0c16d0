//! Moving a character: the trial of the library's tests, and a walk in a small and a vast level.
//!
//! Controllers differ in where they end, so answers are not compared. Each is judged by the trial, and graze2d must
//! pass it.

use crate::harness::{Bench, Contender, Race, contender};
use crate::peers::rapier::Rapier;
use crate::trial::stage::{Build, Kind, Setting, Stage};
use crate::trial::{self, Controller, Ours};
use graze2d::{Rect, Vec2};
use std::cell::RefCell;

/// Of the trial, for each seed of the benchmark: one as drawn and one mirrored, twice.
const TRIAL_SEEDS: u64 = 4;

/// A stage and the motions asked for on it.
type Script = (Stage, Vec<Vec2>);

thread_local! {
    static SCRIPTS: RefCell<Vec<Script>> = const { RefCell::new(Vec::new()) };
}

/// Writes down what the trial asks of a controller that passes it.
struct Recorder(Ours);

impl Controller for Recorder {
    fn enter(stage: &Stage) -> Self {
        SCRIPTS.with_borrow_mut(|scripts| scripts.push((stage.clone(), Vec::new())));
        Self(Ours::enter(stage))
    }

    fn step(&mut self, motion: Vec2) -> (Vec2, bool) {
        SCRIPTS.with_borrow_mut(|scripts| scripts.last_mut().expect("a stage").1.push(motion));
        self.0.step(motion)
    }
}

pub fn run(bench: &mut Bench) {
    run_trial(bench);
    for (columns, rows) in [(100, 1), (1000, 1000)] {
        let title = format!("movement/walk-among-{}-tiles/move", columns * rows);
        let Some(mut rng) = bench.start(&title) else { continue };
        let tile =
            |index: i32| Rect::new((index % columns) as f32 * 16.0, (index / columns) as f32 * 64.0, 16.0, 16.0).into();
        let mover = Rect::from_center([0.0, 0.0], [16.0, 16.0]).into();
        let start = Vec2::new(16.0, (rows / 2) as f32 * 64.0 + 25.0);
        let stage =
            Stage { solids: (0..columns * rows).map(tile).collect(), mover, start, up: Some(Vec2::new(0.0, 1.0)) };
        let there: Vec<_> = (0..400).map(|_| Vec2::new(rng.range(1.0, 6.0), -1.0)).collect();
        let there_and_back = there.iter().copied().chain(there.iter().map(|step| Vec2::new(-step.x, step.y)));
        race(bench, &title, Some(1.5), &[(stage, there_and_back.cycle().take(4000).collect())]);
    }
}

fn run_trial(bench: &mut Bench) {
    let title = "movement/trial/move";
    if bench.start(title).is_none() {
        return;
    }
    let seeds = bench.seed * TRIAL_SEEDS..(bench.seed + 1) * TRIAL_SEEDS;
    let ((ours, runs), (rapier, _)) = (failures::<Recorder>(seeds.clone()), failures::<Rapier>(seeds));
    eprintln!("{title}: of {runs} runs, graze2d failed {ours} and rapier {rapier}");
    if ours > 0 {
        bench.mismatches.push(format!("{title}, seed {}: graze2d failed {ours} runs", bench.seed));
    }
    race(bench, title, Some(3.0), &SCRIPTS.take());
}

/// How many runs failed, and how many there were.
fn failures<C: Controller>(seeds: std::ops::Range<u64>) -> (usize, usize) {
    let mut outcomes = Vec::new();
    for (seed, kind) in seeds.flat_map(|seed| Kind::ALL.map(|kind| (seed, kind))) {
        for origin in [0.0, 1e5] {
            let setting =
                Setting { kind, build: Build::Pieces, origin, tile: 16.0, mirrored: seed % 2 == 1, y_down: false };
            outcomes.extend(trial::run::<C>(setting, seed));
        }
    }
    (outcomes.iter().filter(|(_, outcome)| outcome.is_err()).count(), outcomes.len())
}

fn race(bench: &mut Bench, title: &str, target: Option<f64>, scripts: &[Script]) {
    let field = vec![
        replay("graze2d", scripts, |ours: &mut Ours, start| ours.0.set_position(ours.1, start).expect("a living body")),
        replay("rapier", scripts, |rapier: &mut Rapier, start| rapier.position = start),
    ];
    let units = scripts.iter().map(|(_, motions)| motions.len()).sum();
    bench.race(Race { title, units, rounds: 3, target }, field);
}

fn replay<'a, C: Controller + 'a>(name: &str, scripts: &'a [Script], rewind: fn(&mut C, Vec2)) -> Contender<'a, u32> {
    let mut controllers: Vec<C> = scripts.iter().map(|(stage, _)| C::enter(stage)).collect();
    contender(name, move |_| {
        for (controller, (stage, motions)) in controllers.iter_mut().zip(scripts) {
            rewind(controller, stage.start);
            motions.iter().for_each(|&motion| _ = std::hint::black_box(controller.step(motion)));
        }
    })
}
