//! Many boxes at once, in SIMD. Knows no shape but `Rect`.

pub(crate) mod lanes;
pub(crate) mod pages;
mod pairs;
pub(crate) mod tree;

pub use pairs::PairFinder;
