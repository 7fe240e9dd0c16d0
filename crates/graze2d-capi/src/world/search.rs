//! The questions that can be asked of a world.

use super::{GRAZE_NO_BODY, graze_body_id, graze_world, unless_no_body};
use crate::handle::Handle;
use crate::memory::{answer, c_bool, list, options_or_default, write_if_wanted};
use crate::optional::graze_optional_bits;
use crate::pose::graze_pose;
use crate::query::{graze_hit, or_zeroed};
use crate::shape::graze_shape;
use crate::status::{Failure, GRAZE_ERROR_NOT_FINITE, Result, graze_status};
use crate::vector::graze_vec2;
use graze2d::BodyId;
use graze2d_binding::{FilterOptions, Search};
use std::ffi::c_void;

/// Says whether a query considers a body. It may be asked about bodies that are not in the answer.
pub type graze_accept_fn = Option<unsafe extern "C" fn(context: *mut c_void, body: graze_body_id) -> bool>;

/// Which bodies a query considers. All zero, or NULL, takes every body that is on a layer.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_filter {
    /// Only bodies on one of these layers: GRAZE_LAYERS(bits). The default is all.
    pub optional_layers: graze_optional_bits,
    /// Leaves out sensors.
    pub without_sensors: c_bool,
    /// Up to four bodies to leave out, such as both ends of a line of sight. The rest is GRAZE_NO_BODY.
    pub without: [graze_body_id; 4],
    /// Unless NULL, decides about the bodies that pass the rest.
    pub accept: graze_accept_fn,
    /// Handed to `accept`.
    pub context: *mut c_void,
    /// Up to four bodies whose whole families are left out, such as a fighter with its hurtbox and sword.
    pub without_family: [graze_body_id; 4],
    /// Rays, casts and sight meet a one-way solid as a mover does: only from the side that its normal points to.
    pub heeding_one_way: c_bool,
}

pub(super) unsafe fn search(filter: *const graze_filter) -> Result<Search<impl FnMut(BodyId) -> bool>> {
    let filter = unsafe { options_or_default(filter) };
    let options = FilterOptions {
        layers: filter.optional_layers.checked("layers")?,
        sensors: filter.without_sensors == 0,
        heeding_one_way: filter.heeding_one_way != 0,
    };
    let [families, without] =
        [filter.without_family, filter.without].map(|ids| ids.into_iter().filter_map(unless_no_body));
    let accept = filter.accept.map(|accept| move |id: BodyId| unsafe { accept(filter.context, id.to_bits()) });
    Ok(Search::new(options, families, without, accept)?)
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
            buffer.fill(search(filter)?.intersecting(&world.bodies, &shape).map(BodyId::to_bits))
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
            buffer.fill(search(filter)?.overlapping(&world.bodies, &shape).map(BodyId::to_bits))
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
            Ok(or_zeroed(search(filter)?.raycast(&graze_world::read(world)?.bodies, from, to)))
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
            buffer.fill(search(filter)?.raycast_all(&world.bodies, from, to).into_iter().map(Into::into))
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
            Ok(or_zeroed(search(filter)?.cast(&graze_world::read(world)?.bodies, &shape, motion)))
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
            buffer.fill(search(filter)?.cast_all(&world.bodies, &shape, motion).into_iter().map(Into::into))
        })
    }
}

/// The first body that a shape runs into as it goes from one pose to another, as graze_pose_lerp does: a sword's swing.
/// It stops on the free side, within 16 float steps of the surface. The filter must have no callback, and leave out
/// at most four bodies and families in all.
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
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            Ok(or_zeroed(search(filter)?.cast_turning(&world.bodies, &shape, from.checked()?, to.checked()?)?))
        })
    }
}

/// Lists every body that it runs into, earliest first. Any filter will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_cast_turning_all(
    world: *const graze_world,
    shape: graze_shape,
    from: graze_pose,
    to: graze_pose,
    filter: *const graze_filter,
    out: *mut graze_hit,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_cast_turning_all", (out, capacity, count), |buffer| {
            let world = graze_world::read(world)?;
            let shape = shape.checked("shape")?;
            let hits = search(filter)?.cast_turning_all(&world.bodies, &shape, from.checked()?, to.checked()?);
            buffer.fill(hits.into_iter().map(Into::into))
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
            let nearest = search(filter)?.nearest(&world.bodies, &shape, within);
            write_if_wanted(distance, nearest.map_or(f32::INFINITY, |(_, distance)| distance));
            Ok(nearest.map_or(GRAZE_NO_BODY, |(id, _)| id.to_bits()))
        })
    }
}
