//! The world, and handles to its bodies.
//!
//! `state` guards the library's world against other threads and against callbacks. `class` and `body` are the two Python
//! classes. The longer of their methods are in `adding`, `search`, `moving` and `bulk`.

mod adding;
mod body;
mod bulk;
mod class;
mod moving;
mod search;
mod state;

pub use body::Body;
pub use state::World;
