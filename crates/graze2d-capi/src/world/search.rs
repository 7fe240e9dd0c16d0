//! The questions that can be asked of a world.

use super::{GRAZE_NO_BODY, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{Buffer, Options, answer, c_bool, list, write_if_wanted};
use crate::query::{graze_hit, or_zeroed};
use crate::shape::{graze_pose, graze_shape};
use crate::status::{Failure, GRAZE_ERROR_NOT_FINITE, Result, graze_status};
use crate::vector::graze_vec2;
use graze2d::{BodyId, Filter, Hit};
use std::ffi::c_void;

/// Says whether a query considers a body. It may be asked about bodies that are not in the answer.
pub type graze_accept_fn = Option<unsafe extern "C" fn(context: *mut c_void, body: graze_body_id) -> bool>;

/// Which bodies a query considers. All zero, or NULL, takes every body that is on a layer.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_filter {
    /// Only bodies on one of these layers. 0 stands for all.
    pub layers: u32,
    /// Leaves out sensors.
    pub without_sensors: c_bool,
    /// A body to leave out, usually the one that asks.
    pub without: graze_body_id,
    /// Unless NULL, decides about the bodies that pass the rest.
    pub accept: graze_accept_fn,
    /// Handed to `accept`.
    pub context: *mut c_void,
    /// A second body to leave out, such as the target of a line of sight.
    pub also_without: graze_body_id,
    pub reserved: [u64; 3],
}

impl Options for graze_filter {
    fn reserved(&self) -> &[u64] {
        &self.reserved
    }
}

/// A filter's fixed rules, and its callback.
unsafe fn rules(filter: *const graze_filter) -> Result<(Filter, impl Fn(BodyId) -> bool)> {
    let graze_filter { layers, without_sensors, without, also_without, accept, context, .. } =
        unsafe { graze_filter::read(filter, "filter")? };
    let fixed = if layers == 0 { Filter::ALL } else { Filter::layers(layers) };
    let left_out = [without, also_without].into_iter().filter(|&id| id != GRAZE_NO_BODY);
    let fixed = left_out.map(BodyId::from_bits).fold(fixed, Filter::without);
    let accepts = move |id: BodyId| accept.is_none_or(|accept| unsafe { accept(context, id.to_bits()) });
    Ok((if without_sensors != 0 { fixed.without_sensors() } else { fixed }, accepts))
}

/// Lists the hits that `find` gathers and the filter accepts.
unsafe fn report_hits(
    filter: *const graze_filter,
    buffer: Buffer<graze_hit>,
    find: impl FnOnce(Filter, &mut Vec<(BodyId, Hit)>),
) -> Result {
    let (filter, accepts) = unsafe { rules(filter)? };
    let mut hits = Vec::new();
    find(filter, &mut hits);
    buffer.fill(hits.into_iter().filter(|&(id, _)| accepts(id)).map(Into::into))
}

/// Lists the bodies that a shape overlaps or touches. With a point shape, those that hold the point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_intersecting(
    world: *const graze_world,
    shape: graze_shape,
    filter: *const graze_filter,
    out: *mut graze_body_id,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_intersecting", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            let (filter, accepts) = rules(filter)?;
            buffer.fill(world.bodies.intersecting(&shape, filter).filter(|&id| accepts(id)).map(BodyId::to_bits))
        })
    }
}

/// Lists the bodies that a shape overlaps. Touching is not enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_overlapping(
    world: *const graze_world,
    shape: graze_shape,
    filter: *const graze_filter,
    out: *mut graze_body_id,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_overlapping", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            let (filter, accepts) = rules(filter)?;
            buffer.fill(world.bodies.overlapping(&shape, filter).filter(|&id| accepts(id)).map(BodyId::to_bits))
        })
    }
}

/// The first body on the way from `from` to `to`. Touching counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_raycast(
    world: *const graze_world,
    from: graze_vec2,
    to: graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_world_raycast", out, || {
            let from = from.checked("from")?;
            let to = to.checked("to")?;
            let (filter, accepts) = rules(filter)?;
            Ok(or_zeroed(graze_world::read(world)?.bodies.raycast_where(from, to, filter, accepts)))
        })
    }
}

/// Lists every body on the way from `from` to `to`, earliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_raycast_all(
    world: *const graze_world,
    from: graze_vec2,
    to: graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_raycast_all", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let from = from.checked("from")?;
            let to = to.checked("to")?;
            report_hits(filter, buffer, |filter, hits| world.bodies.raycast_all(from, to, filter, hits))
        })
    }
}

/// The first body that a moving shape runs into. Sliding along one is no hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast(
    world: *const graze_world,
    shape: graze_shape,
    motion: graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_world_cast", out, || {
            let shape = shape.checked("shape")?;
            let motion = motion.checked("motion")?;
            let (filter, accepts) = rules(filter)?;
            Ok(or_zeroed(graze_world::read(world)?.bodies.cast_where(&shape, motion, filter, accepts)))
        })
    }
}

/// Lists every body that a moving shape runs into, earliest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_all(
    world: *const graze_world,
    shape: graze_shape,
    motion: graze_vec2,
    filter: *const graze_filter,
    out: *mut graze_hit,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_cast_all", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            let motion = motion.checked("motion")?;
            report_hits(filter, buffer, |filter, hits| world.bodies.cast_all(&shape, motion, filter, hits))
        })
    }
}

/// The first body that a shape runs into as it goes from one pose to another, as graze_pose_lerp does: a sword's swing.
/// It stops on the free side, within 16 float steps of the surface. The filter must have no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_turning(
    world: *const graze_world,
    shape: graze_shape,
    from: graze_pose,
    to: graze_pose,
    filter: *const graze_filter,
    out: *mut graze_hit,
) -> graze_status {
    unsafe {
        answer("graze_world_cast_turning", out, || {
            if graze_filter::read(filter, "filter")?.accept.is_some() {
                return Err(Failure::invalid("`accept` must be NULL: a turning cast asks nobody").within("filter"));
            }
            let shape = shape.checked("shape")?;
            let (filter, _) = rules(filter)?;
            Ok(or_zeroed(graze_world::read(world)?.bodies.cast_turning(&shape, from.checked()?, to.checked()?, filter)))
        })
    }
}

/// The body nearest to a shape, at most `within` away, which may be INFINITY. If there is none, it is GRAZE_NO_BODY
/// at an infinite distance. `distance` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_nearest(
    world: *const graze_world,
    shape: graze_shape,
    within: f32,
    filter: *const graze_filter,
    out: *mut graze_body_id,
    distance: *mut f32,
) -> graze_status {
    unsafe {
        answer("graze_world_nearest", out, || {
            if within.is_nan() {
                return Err(Failure::new(GRAZE_ERROR_NOT_FINITE, "`within` must not be NaN"));
            }
            if within < 0.0 {
                return Err(Failure::invalid("`within` must not be negative"));
            }
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            let (filter, accepts) = rules(filter)?;
            let nearest = world.bodies.nearest_where(&shape, within, filter, accepts);
            write_if_wanted(distance, nearest.map_or(f32::INFINITY, |(_, distance)| distance));
            Ok(nearest.map_or(GRAZE_NO_BODY, |(id, _)| id.to_bits()))
        })
    }
}
