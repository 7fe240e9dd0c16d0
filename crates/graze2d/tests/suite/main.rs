//! The library's tests, through its public API. One binary, because linking is slow.

mod allocations;
mod cases;
mod checks;
mod families;
mod irect;
mod movement;
mod pairs;
mod placing;
mod polygons;
mod properties;
mod random;
mod reference;
mod scale;
mod shapes;
mod terrain;
mod world;
