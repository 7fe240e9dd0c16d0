//! What is in a region, and what an eye sees of it.

use super::search::{graze_filter, search};
use super::{graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::list;
use crate::polygon::graze_polygon_free;
use crate::shape::{graze_rect, graze_shape};
use crate::status::{Failure, graze_status, guard};
use crate::vector::graze_vec2;
use std::ffi::c_void;

/// Sees one part of a body, where it is in the world. The shape is valid until this returns.
pub type graze_visit_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, body: graze_body_id, part: u32, shape: graze_shape)>;

/// Shows `visit` each part that a region overlaps or touches, so one for each tile of a grid. They serve for drawing what
/// collides, or for building a navigation mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_shapes_in(
    world: *const graze_world,
    region: graze_rect,
    filter: *const graze_filter,
    visit: graze_visit_fn,
    context: *mut c_void,
) -> graze_status {
    guard("graze_world_shapes_in", || unsafe {
        let visit = visit.ok_or_else(|| Failure::null("visit"))?;
        let world = graze_world::read(world)?;
        let mut storage = std::ptr::null_mut();
        let outcome = search(filter)?.shapes_in(&world.bodies, region.checked()?).try_for_each(|(id, part, shape)| {
            graze_shape::from_shape(shape, &raw mut storage).map(|shape| visit(context, id.to_bits(), part, shape))
        });
        graze_polygon_free(storage);
        outcome
    })
}

/// Lists the outline of what an eye sees of a region: for a light and its shadows, or for fog of war. Triangles from the
/// eye to each two neighbours fill the area. There are no points if the eye is inside a body, or outside the region.
/// The filter is as for graze_world_cast_turning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_visible_area(
    world: *const graze_world,
    eye: graze_vec2,
    region: graze_rect,
    filter: *const graze_filter,
    out: *mut graze_vec2,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_visible_area", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let outline = search(filter)?.visible_area(&world.bodies, eye.checked("eye")?, region.checked()?)?;
            buffer.fill(outline.into_iter().map(Into::into))
        })
    }
}
