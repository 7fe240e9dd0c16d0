//! Collision detection for 2D games, without a physics engine.
//!
//! Every yes or no is the mathematical truth for the numbers given, movement needs no skin or tolerance, and the same
//! calls give the same bits on every machine.
//!
//! ```
//! use graze2d::{Body, Circle, Collide, Mover, Rect, World};
//!
//! let (ball, wall) = (Circle::new([0.0, 0.0], 8.0), Rect::new(100.0, -50.0, 1.0, 100.0));
//! assert!(!ball.overlaps(&wall));
//!
//! let mut world = World::new();
//! world.insert(Body::fixed(wall))?;
//! let ball = world.insert(Body::moving(ball))?;
//! assert_eq!(world.move_body(ball, [5000.0, 0.0], &Mover::slide())?.position.x, 92.0);
//! # Ok::<(), graze2d::Error>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Describe a thing | [`Rect`], [`Circle`], [`Capsule`], [`Polygon`], [`Segment`], or any of them as a [`Shape`] |
//! | Describe a level, or a thing of many parts | [`Grid`], [`Compound`], [`Outline`] |
//! | Test sprites pixel by pixel | [`PixelMask`] |
//! | Ask about two shapes: relation, contact, distance, ray, cast | [`Collide`] |
//! | Find the pairs among many rects | [`PairFinder`] |
//! | Keep bodies, with layers, queries and events | [`World`] |
//! | Move a body without passing through walls | [`World::move_body`] and [`Mover`] |
//! | Keep SDL's rules for integer rects | [`IRect`] |
//!
//! Nothing assumes which way y points, or what a unit is. A vector parameter takes anything that converts into
//! `[f32; 2]`: a [`Vec2`], an array, a tuple, or a vector of glam, mint or nalgebra.
//!
//! Constructors and setters of shapes and poses panic on NaN, infinity or a negative radius, and each has a `try_` twin
//! that returns an [`Error`]. A refused change to a world changes nothing.
//!
//! | Feature | Gives |
//! | --- | --- |
//! | `std` (default) | The best SIMD of the CPU, chosen at run time. Without it the crate needs only `alloc` |
//! | `rayon` | Searches for pairs on several threads, in the same order |
//! | `serde` | Saving and loading of shapes and worlds |
//!
//! SIMD code is very slow without optimisation, so put this in the `Cargo.toml` of a game:
//!
//! ```toml
//! [profile.dev.package.graze2d]
//! opt-level = 3
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
pub mod binding;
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
#[cfg(test)]
#[allow(dead_code, reason = "shared with the integration tests")]
#[path = "../tests/suite/scale.rs"]
mod scale;
mod shape;
mod sort;
mod world;

pub use broad::PairFinder;
pub use error::Error;
pub use math::{Pose, Rotation, Vec2};
pub use mover::{Move, Mover, Response};
pub use query::{Collide, Contact, Hit, Relation};
pub use shape::{Capsule, Circle, Compound, Grid, IRect, Outline, PixelMask, Polygon, Rect, Segment, Shape, Tile};
pub use world::{Body, BodyId, BodyRef, Event, EventKind, Filter, Pair, World};
