//! Many boxes at once, in SIMD. Knows no shape but `Rect`.
//!
//! | Part | Job |
//! | --- | --- |
//! | `pairs` | [`PairFinder`]: all intersecting pairs, found afresh in each call |
//! | `tree` | `Tree`: boxes that are kept, for region, ray and nearest queries |
//! | `lanes` | The SIMD building blocks of both |
//! | `pages` | Tables that grow without stalling, and that clones can share |

pub(crate) mod lanes;
pub(crate) mod pages;
mod pairs;
pub(crate) mod sorted_pages;
pub(crate) mod tree;

pub use pairs::PairFinder;
