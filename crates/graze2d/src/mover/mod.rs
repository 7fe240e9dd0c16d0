//! Moving a body through the world. It keeps no *skin*, the gap to surfaces that other movers need.
//!
//! There are four layers, and each uses only those before it:
//!
//! | Layer | Job | Knows nothing of |
//! | --- | --- | --- |
//! | [`sweep`] | Where a shape on a straight path meets the solids | Floors, responses, closures |
//! | [`motion`] | Sliding, bouncing, pushing out, and rounding to a free f32 position | Gravity |
//! | [`character`] | Floors, slopes, steps, snapping, one-way rules | How shapes intersect |
//! | [`convoy`] | Who is carried or pushed, and in which order | How a body moves |
//!
//! A call of `move_body` checks the caller's `settings` in `api`. Then `character` takes these stages, all in f64:
//!
//! 1. **Fetch** (`sweep`). The solids near the path become obstacles, for a body that is shrunk to a point.
//! 2. **Push out** (`motion::push_out`). A body that is not free goes to the nearest free place on its own side of the
//!    walls. If there is none within reach it is crushed, and the move ends.
//! 3. **Slide** (`motion::slide`). The body goes straight until an obstacle blocks it. The response says whether it stops,
//!    bounces or slides, the `material` what speed it loses, and the steering says which way a slide goes.
//!    A platformer's steering also takes it up steps.
//! 4. **Find the floor** (`character::floor`). A platformer that was on the ground is lowered back onto it.
//! 5. **Settle** (`motion::settle`). Unless the body is at rest, the end is rounded once, to a free f32 position.
//!
//! Most moves never go through those stages. The `short_path` is tried first, and comes to the same bits or gives up.
//!
//! Only then does the world change: it gets the position, and a *stance* with what the body remembers, such as its
//! floor. `preview_move` leaves that out.
//!
//! The calls that move several bodies are made of such moves. `convoy` has `character` make them for each body that a platform,
//! a parent or a crate carries or pushes. `request` starts a convoy when a move meets a crate or has children, and `crowd` is
//! `separate`. A body's own turn is in `turning`, and what a new origin does to bodies in `origin`.
//!
//! | Term | Meaning |
//! | --- | --- |
//! | Leaf | One of the plain shapes that another body is made of. Most bodies have one |
//! | Solid | A leaf that can block this move: no sensor, and on a layer that the body and its mover meet |
//! | Collider | The moving body's shape, turned but not moved |
//! | Free | Once placed in f32, the body overlaps no solid by the exact [`overlaps`](crate::Collide::overlaps) |
//! | Pinched | It overlaps solids, but by rounding alone, since a platform around it or the origin has moved |
//! | Response | What to do at a solid. It is the caller's choice: that of the [`Mover`], or of a closure |
//! | Steering | Which way to go along a surface. `character` hands one to `motion` |
//! | Ulp | The spacing of f32 numbers at the coordinates in play |
//!
//! Three lengths recur, none of them absolute:
//!
//! | Length | Size | Meaning |
//! | --- | --- | --- |
//! | Tolerance | A millionth of an ulp | The noise of f64. A path that goes no deeper into an obstacle only grazes it |
//! | Resting gap | 4 ulps of the body | A body this near to a surface rests on it. A free body may also be this deep in an obstacle, as obstacles are made from the unrounded collider |
//! | Lip height | 4 ulps of the body or of the solid, whichever is more | How far rounding makes one solid stick out beyond another |

mod api;
mod call;
mod character;
mod convoy;
mod crowd;
mod floor_rules;
mod material;
mod motion;
mod origin;
mod outcome;
mod request;
mod response;
mod settings;
mod short_path;
mod sorted_runs;
mod stance;
mod sweep;
mod turning;
mod workspace;

pub use api::PendingMove;
pub use outcome::Move;
pub use response::Response;
pub use settings::Mover;

use crate::error::Error;
use crate::world::BodyRef;

/// The error that every move by this mover would give.
pub fn check_mover(mover: &Mover) -> Result<(), Error> {
    mover.checked().map(drop)
}

/// The error that every move of this body would give.
pub fn check_movable<T>(body: BodyRef<T>) -> Result<(), Error> {
    sweep::Collider::with(body.with_data(&()), |_| ())
}
