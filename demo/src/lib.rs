//! The logic of the demo's five views. Nothing here draws or needs a window; `src/window` does that.

pub mod platformer;
pub mod shapes;
pub mod swarm;
pub mod tank;
pub mod terrain;
