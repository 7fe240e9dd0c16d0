//! The logic of the demo's three views. Nothing here draws or needs a window; `src/window` does that.

pub mod platformer;
pub mod shapes;
pub mod swarm;
