//! Races graze2d against other 2D collision crates on identical, checked work.

pub mod answers;
pub mod chart;
pub mod games;
pub mod harness;
pub mod hostile;
pub mod options;
pub mod ours;
pub mod peers;
pub mod races;
pub mod report;
pub mod scenes;
pub mod shapes;
pub mod tile_games;
#[path = "../../crates/graze2d/tests/suite/movement/trial/mod.rs"]
pub mod trial;

use scenes::Rng;
