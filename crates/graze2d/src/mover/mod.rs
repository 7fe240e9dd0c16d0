//! Moving a body through the world, with no skin.
//!
//! The work is done in f64, on a point that moves among the regions where the body would overlap each solid. A
//! solid blocks only a path that goes deeper than f64 noise, so seams between tiles merely graze. The position is
//! rounded once, at the end, to an f32 at which the exact test finds the body free.
//!
//! `figure` and `field` describe the body and what is around it, and `strike` finds where a path meets one region.
//! A `run` is one move: `push_out`, then `slide` and `ground`, then `settle`. `platform` moves riders by more runs.

mod api;
mod field;
mod figure;
mod ground;
mod nearby;
mod outcome;
mod platform;
mod push_out;
mod run;
mod settings;
mod settle;
mod slide;
mod strike;
mod triangulate;

pub use outcome::Move;
pub use settings::{Mover, Response};
