//! The native part of the Python package, `graze2d._core`. It converts values, and leaves all geometry to the library.
//!
//! Doc comments on classes and methods are their docstrings. `python/graze2d/_core.pyi` has their types.
#![allow(clippy::too_many_arguments, reason = "most are keyword arguments")]

mod answers;
mod arguments;
mod arrays;
mod errors;
mod grid;
mod levels;
mod mask;
mod mover;
mod pairs;
mod poses;
mod shape;
mod shapes;
mod sprites;
mod values;
mod world;

use pyo3::marker::Ungil;
use pyo3::prelude::*;

/// The number of bodies or boxes from which a call takes long enough, some 50 µs, to let other threads run.
const MANY: usize = 2000;

/// Releases the GIL around work on `count` things, if they are many. Getting it back from a busy thread takes 5 ms.
fn detach_if_many<R: Ungil>(py: Python, count: usize, work: impl Ungil + FnOnce() -> R) -> R {
    if count >= MANY { py.detach(work) } else { work() }
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        answers::{BodyHit, Contact, Hit, Move},
        grid::Grid,
        levels::load_map,
        mask::PixelMask,
        mover::Mover,
        pairs::pairs,
        poses::{inverse_pose, lerp_pose, multiply_poses, transform_point},
        shape::Shape,
        shapes::{Capsule, Circle, Compound, Outline, Point, Polygon, Rect, Segment},
        sprites::{near_sprites, sprite_rects},
        world::{Body, World},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
