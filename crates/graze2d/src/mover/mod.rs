//! Moving a body through the world, with no skin.
//!
//! There are three layers, and each uses only those before it:
//!
//! | Layer | Job | Knows nothing of |
//! | --- | --- | --- |
//! | [`sweep`] | Where a shape on a straight path meets the solids | Floors, responses, closures |
//! | [`motion`] | Sliding, bouncing, pushing out, and rounding to a free f32 position | Gravity |
//! | [`character`] | Floors, slopes, steps, snapping, one-way rules, riding | How sweeps work |
//!
//! A call of `move_body` checks the caller's `settings` in `api`, and then takes these stages, all in f64:
//!
//! 1. **Fetch.** The solids near the path become obstacles, for a body that is shrunk to a point.
//! 2. **Push out.** If the exact test finds the body inside a solid, it goes to the nearest free place on its own side of
//!    the walls. If there is none it is crushed, and the move ends.
//! 3. **Slide.** The body goes straight until an obstacle blocks it. The caller's response says whether it stops, bounces
//!    or slides, and a steering says which way a slide goes. A platformer's steering also takes it up steps.
//! 4. **Find the floor.** A platformer that was on the ground is lowered back onto it.
//! 5. **Settle.** The end is rounded once, to an f32 position at which the exact test finds the body free.
//!
//! Only then does the world change: it gets the position, and a *stance* with the body's floor and any drop through a
//! one-way surface that is under way. A preview leaves that out.
//!
//! Three lengths recur. None is absolute: each is a multiple of the rounding of the coordinates at hand.
//!
//! | Length | Size | Meaning |
//! | --- | --- | --- |
//! | Tolerance | A millionth of an ulp | The noise of f64. A path that goes no deeper into an obstacle only grazes it |
//! | Resting gap | 4 ulps | What rounding to f32 leaves between a body and the surface that it rests on, or in it |
//! | Lip height | 4 ulps, also of the solid | What rounding to f32 makes one solid stick out beyond another |

mod api;
mod character;
mod motion;
mod outcome;
mod settings;
mod sorted_runs;
mod sweep;

pub use outcome::Move;
pub use settings::{Mover, Response};
