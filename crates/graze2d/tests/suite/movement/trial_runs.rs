//! The trial, in each of its settings. `GRAZE_TEST_SCALE=10` gives every setting the full 100 seeds.

use super::trial::stage::{Build, Kind, Setting};
use super::trial::{Ours, run};
use crate::scale::scaled_count;

const PLAIN: Setting =
    Setting { kind: Kind::Box, build: Build::Pieces, origin: 0.0, tile: 16.0, mirrored: false, y_down: false };

fn passes(setting: Setting, origins: &[f64], seeds: usize) {
    let mut runs = 0;
    let mut failures = Vec::new();
    for (kind, &origin) in Kind::ALL.into_iter().flat_map(|kind| origins.iter().map(move |origin| (kind, origin))) {
        for seed in 0..seeds as u64 {
            for (name, outcome) in run::<Ours>(Setting { kind, origin, mirrored: seed % 2 == 1, ..setting }, seed) {
                runs += 1;
                failures
                    .extend(outcome.err().map(|error| format!("{name}, {kind:?} at {origin}, seed {seed}: {error}")));
            }
        }
    }
    println!("{} of {runs} runs failed", failures.len());
    let sample: Vec<_> = failures.iter().step_by(failures.len() / 12 + 1).collect();
    assert!(failures.is_empty(), "{} of {runs} runs failed, such as {sample:#?}", failures.len());
}

#[test]
fn the_trial_passes_at_the_origin() {
    passes(PLAIN, &[0.0], 100);
}

#[test]
fn the_trial_passes_far_from_the_origin() {
    passes(PLAIN, &[1e5], 100);
}

#[test]
fn the_trial_passes_with_y_down() {
    passes(Setting { y_down: true, ..PLAIN }, &[0.0, 1e5], scaled_count(10));
}

#[test]
fn the_trial_passes_in_metres() {
    passes(Setting { tile: 0.1, ..PLAIN }, &[0.0], scaled_count(10));
}

#[test]
fn the_trial_passes_on_one_concave_polygon() {
    passes(Setting { build: Build::OnePolygon, ..PLAIN }, &[0.0, 1e5], scaled_count(10));
}

#[test]
fn the_trial_passes_on_segments() {
    passes(Setting { build: Build::Segments, ..PLAIN }, &[0.0, 1e5], scaled_count(10));
}
