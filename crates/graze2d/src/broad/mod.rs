//! Many boxes at once, in SIMD. Knows no shape but `Rect`.

mod finder;
#[allow(dead_code, unused_macros, unused_imports)]
pub(crate) mod lanes;
pub(crate) mod tree;

pub use finder::PairFinder;
