//! The races, a file for each group.

mod changes;
mod costs;
mod crowd;
mod games;
mod hostile_world;
mod move_costs;
mod movement;
mod narrow;
mod pairs;
mod queries;
mod stalls;
mod terrain;
mod tile_moves;
mod top_down;
mod two_sets;
mod world;

use crate::harness::Bench;

/// Every group, in the order of the table.
pub const GROUPS: &[fn(&mut Bench)] = &[
    games::run,
    pairs::run,
    two_sets::run,
    world::run,
    changes::run,
    queries::run,
    narrow::run,
    movement::run,
    tile_moves::run,
    crowd::run,
    terrain::run,
    costs::run,
    top_down::run,
    hostile_world::run,
];
