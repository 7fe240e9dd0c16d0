//! The logic of the demo's four views. Nothing here draws or needs a window; `src/window` does that.

pub mod platformer;
pub mod shapes;
pub mod swarm;
pub mod terrain;
