//! The world: against a plain model, by hand-worked cases, and in what it allocates.

mod bodies;
mod choices;
mod crossings;
mod families;
mod idle_layers;
mod memory;
mod model;
mod one_way;
mod origin;
mod queries;
mod replay;
#[cfg(feature = "serde")]
mod saving;
mod scenes;
mod sight;
mod snapshots;
#[cfg(feature = "serde")]
mod version_1;

use crate::random::Rng;
use choices::Choices;
use model::Model;

/// Random choices that never run out. Lengths are about `unit`.
fn seeded(seed: u64, unit: f32) -> Choices<impl FnMut() -> u8> {
    let mut rng = Rng(seed);
    Choices { byte: move || rng.bits() as u8, unit }
}

/// Set `GRAZE_MODEL_SEEDS` for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GRAZE_MODEL_SEEDS").map_or(1, |count| count.parse().unwrap())
}

#[test]
fn random_changes_and_queries_agree_with_brute_force() {
    for seed in seeds() {
        // Exact ties, rounded ones, subnormals, and sums that overflow.
        for unit in [1.0, 0.1, 3e-45, 1e-30, 1e30, 4e36] {
            let mut choices = seeded(seed, unit);
            let mut model = Model::default();
            for _ in 0..2400 {
                model.step(&mut choices);
            }
            let seen = model.seen;
            assert!(seen.refusals > 50 && seen.bodies_found > 100 && seen.hits > 100, "{seen:?}");
            assert!(
                seen.pairs > 100 && seen.events > 100 && seen.crossings > 100 && model.world.len() > 64,
                "{seen:?}"
            );
        }
    }
}
