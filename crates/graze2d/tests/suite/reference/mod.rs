//! Right answers that owe nothing to the library: big integers for yes and no, brute force for measures.

pub mod exact;
mod figure;
pub mod measures;

pub use figure::{Figure, Kind, Point, edges, rounded, step};
