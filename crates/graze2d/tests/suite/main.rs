//! The library's tests, through its public API. One binary, because linking is slow.

mod allocations;
mod random;
mod world;
