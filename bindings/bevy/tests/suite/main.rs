//! The plugin in a real headless `App`.

mod characters;
mod colliders;
mod collisions;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod levels;
mod manual;
mod platforms;
mod queries;
mod replay;
mod time;
