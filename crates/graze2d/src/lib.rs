//! Collision detection for 2D games, without a physics engine.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod broad;
#[cfg(doctest)]
mod manual;
