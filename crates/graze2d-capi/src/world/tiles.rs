//! Bodies that have parts.

use super::body::change;
use super::{graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{answer, list};
use crate::shape::graze_shape;
use crate::status::graze_status;
use crate::terrain::{checked_radius, chooser, graze_cell, graze_choose_fn};
use crate::vector::graze_vec2;
use graze2d::BodyId;
use graze2d_binding::bodies;
use std::ffi::c_void;

/// Puts a tile in a cell of a body that is a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_tile(
    world: *mut graze_world,
    id: graze_body_id,
    cell: graze_cell,
    tile: u16,
) -> graze_status {
    unsafe { change("graze_world_set_tile", (world, id), |bodies, id| Ok(bodies.set_tile(id, cell.into(), tile)?)) }
}

/// The tile in a cell of a body that is a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_tile(
    world: *const graze_world,
    id: graze_body_id,
    cell: graze_cell,
    out: *mut u16,
) -> graze_status {
    unsafe {
        answer("graze_world_tile", out, || {
            let state = graze_world::read(world)?;
            Ok(bodies::tile(bodies::grid(&state.bodies, BodyId::from_bits(id))?, cell.into())?)
        })
    }
}

/// Puts a tile in every cell of a grid that a shape overlaps. The shape is in the world's coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_fill_tiles(
    world: *mut graze_world,
    id: graze_body_id,
    shape: graze_shape,
    tile: u16,
) -> graze_status {
    unsafe {
        change("graze_world_fill_tiles", (world, id), |bodies, id| {
            Ok(bodies.fill_tiles(id, &shape.checked("shape")?, tile)?)
        })
    }
}

/// The same with the tile that `choose` picks for each cell, to spare bedrock or to drop loot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_fill_tiles_with(
    world: *mut graze_world,
    id: graze_body_id,
    shape: graze_shape,
    choose: graze_choose_fn,
    context: *mut c_void,
) -> graze_status {
    unsafe {
        change("graze_world_fill_tiles_with", (world, id), |bodies, id| {
            Ok(bodies.fill_tiles_with(id, &shape.checked("shape")?, chooser(choose, context)?)?)
        })
    }
}

/// Lists the parts of a body that a shape overlaps, sensor tiles too, by rising number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_parts(
    world: *const graze_world,
    id: graze_body_id,
    shape: graze_shape,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_parts", (out, capacity, count), |buffer| {
            let state = graze_world::read(world)?;
            buffer.fill(state.bodies.parts(state.body(id)?.id(), &shape.checked("shape")?))
        })
    }
}

/// Like graze_grid_slope_normal, for a body and a point in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_slope_normal(
    world: *const graze_world,
    id: graze_body_id,
    point: graze_vec2,
    radius: f32,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe {
        answer("graze_world_slope_normal", out, || {
            let state = graze_world::read(world)?;
            let normal =
                state.bodies.slope_normal(state.body(id)?.id(), point.checked("point")?, checked_radius(radius)?);
            Ok(normal.unwrap_or_default().into())
        })
    }
}
