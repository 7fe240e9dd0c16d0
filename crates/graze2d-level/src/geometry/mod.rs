//! From what the editor draws to valid shapes. Works in `f64` and rounds once, at the end. Knows no file format.
//!
//! It is for the readers, and no part of the API.

mod affine;
mod curve;
mod given;
mod piece;
mod units;

pub use affine::Affine;
pub use curve::{quarter_sides, round};
pub use piece::{Cost, Piece};
pub use units::Units;

pub type Point = [f64; 2];

pub fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn rounded(point: Point) -> [f32; 2] {
    // Adding 0 turns -0 into 0, which flips would otherwise leave in exported files.
    point.map(|coordinate| coordinate as f32 + 0.0)
}
