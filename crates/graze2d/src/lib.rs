//! Collision detection for 2D games, without a physics engine.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod broad;
mod error;
mod exact;
mod export;
#[cfg(doctest)]
mod manual;
mod math;
mod mover;
mod query;
#[cfg(test)]
#[allow(dead_code, reason = "shared with the integration tests")]
#[path = "../tests/suite/random.rs"]
mod random;
mod shape;
mod world;

pub use broad::PairFinder;
pub use error::Error;
pub use math::{Pose, Rotation, Vec2};
pub use mover::{Move, Mover, Response};
pub use query::{Collide, Contact, Hit, Relation};
pub use shape::{Capsule, Circle, IRect, Polygon, Rect, Segment, Shape};
pub use world::{Body, BodyId, BodyRef, Event, EventKind, Filter, Pair, World};
