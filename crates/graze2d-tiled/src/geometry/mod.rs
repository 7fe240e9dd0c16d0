//! From the outlines that the editor draws to valid shapes.

mod figure;
mod mender;

pub use figure::Figure;
pub use graze2d_level::geometry::*;
pub use mender::Mender;
