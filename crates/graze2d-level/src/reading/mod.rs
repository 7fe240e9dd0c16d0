//! The parts from which the readers are built. They are no part of the API, and change without notice.
//!
//! A reader parses its format, asks a [`Judge`] for a [`Verdict`] on each thing, and hands it to [`Bodies`]: an object as
//! [`Part`]s, and a layer of cells as a [`CellLayer`].

mod bodies;
mod cells;
mod clues;
mod disk;
mod judge;
pub mod limits;
mod merge;
mod text;
mod tile_grid;

pub use crate::error::{Error, Result, quoted};
pub use crate::rules::Role;
pub use crate::selector::{Subject, slips_between};
pub use crate::source::{Description, Labels};
pub use bodies::{Bodies, Part, Tally};
pub use cells::{CellLayer, Lattice, Meaning, Runs, VisitRun};
pub use clues::{Clues, listed};
pub use disk::{read_from_disk, resolve, too_large};
pub use judge::{Judge, Verdict};
pub use text::{decode_text, explain_json_error};
