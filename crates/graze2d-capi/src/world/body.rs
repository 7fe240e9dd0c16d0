//! Adding, changing and looking at bodies.

use super::{Attached, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{answer, array, c_bool, options_or_default, write_all_if_wanted, write_if_wanted};
use crate::optional::graze_optional_bits;
use crate::polygon::graze_polygon;
use crate::pose::graze_pose;
use crate::shape::{graze_rect, graze_shape};
use crate::status::{Result, graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::{Body, BodyId, BodyRef, Error, Shape, World};
use graze2d_binding::{BodyOptions, angles};
use std::ffi::c_void;

/// Options for a new body. All zero gives a solid, moving body at the origin.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_body_options {
    /// The offset that is added to the shape.
    pub position: graze_vec2,
    /// How the shape is turned about its origin, as in graze_pose.
    pub degrees: f32,
    /// The layers that the body is on, one to a bit: GRAZE_LAYERS(bits). The default is 1.
    pub optional_layers: graze_optional_bits,
    /// The layers that it meets: GRAZE_MASK(bits). The default is all. Two bodies meet when each one's mask holds a
    /// layer of the other.
    pub optional_mask: graze_optional_bits,
    /// Scenery. Two fixed bodies never make a pair, and they cost a frame nothing. One can still be moved.
    pub fixed: c_bool,
    /// Found and reported like any other body, but never blocks a mover.
    pub sensor: c_bool,
    /// graze_world_crossings finds all that the body has met on its way, however fast both were.
    pub swept: c_bool,
    /// Unless zero, the body is solid only to a mover that arrives from the side that this normal points to.
    pub one_way: graze_vec2,
    /// Yours. The library never follows it.
    pub user_data: *mut c_void,
}

/// A body as it is now. The fields are those of graze_body_options.
#[repr(C)]
pub struct graze_body {
    pub position: graze_vec2,
    pub degrees: f32,
    pub layers: u32,
    pub mask: u32,
    pub fixed: bool,
    pub sensor: bool,
    pub swept: bool,
    /// Zero, or of unit length and turned with the body.
    pub one_way: graze_vec2,
    pub user_data: *mut c_void,
    /// The bounds of the placed shape.
    pub bounds: graze_rect,
}

impl graze_body_options {
    pub(crate) fn body(self, shape: Shape) -> Result<Body<Attached>> {
        let options = BodyOptions {
            position: self.position.into(),
            degrees: self.degrees,
            fixed: self.fixed != 0,
            sensor: self.sensor != 0,
            swept: self.swept != 0,
            one_way: self.one_way.checked("one_way").map(|_| self.one_way.unless_zero())?,
            layers: self.optional_layers.checked("layers")?,
            mask: self.optional_mask.checked("mask")?,
        };
        Ok(options.body(shape)?.data(Attached::new(self.user_data, self.degrees)))
    }
}

impl From<BodyRef<'_, Attached>> for graze_body {
    fn from(body: BodyRef<Attached>) -> Self {
        Self {
            position: body.position().into(),
            degrees: angles::of_body(body),
            layers: body.layers(),
            mask: body.mask(),
            fixed: body.is_fixed(),
            sensor: body.is_sensor(),
            swept: body.is_swept(),
            one_way: body.one_way().map_or(graze_vec2::ZERO, Into::into),
            user_data: body.data().user_data(),
            bounds: body.bounds().into(),
        }
    }
}

/// The body of an exported function that reads one body.
unsafe fn look<T>(
    function: &str,
    (world, id): (*const graze_world, graze_body_id),
    out: *mut T,
    read: impl FnOnce(BodyRef<Attached>) -> Result<T>,
) -> graze_status {
    unsafe { answer(function, out, || read(graze_world::read(world)?.body(id)?)) }
}

/// The body of an exported function that changes one body.
pub(super) unsafe fn change(
    function: &str,
    (world, id): (*mut graze_world, graze_body_id),
    apply: impl FnOnce(&mut World<Attached>, BodyId) -> Result,
) -> graze_status {
    guard(function, || apply(&mut unsafe { graze_world::write(world)? }.bodies, BodyId::from_bits(id)))
}

/// Adds a body. `options` and `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_insert(
    world: *mut graze_world,
    shape: graze_shape,
    options: *const graze_body_options,
    id: *mut graze_body_id,
) -> graze_status {
    guard("graze_world_insert", || unsafe {
        let body = options_or_default(options).body(shape.checked("shape")?)?;
        write_if_wanted(id, graze_world::write(world)?.bodies.insert(body)?.to_bits());
        Ok(())
    })
}

/// Adds many bodies, far faster than one by one. If one is bad, none is added. `options` and `ids` may each be NULL, or
/// else have `count` items too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_insert_all(
    world: *mut graze_world,
    shapes: *const graze_shape,
    options: *const graze_body_options,
    count: usize,
    ids: *mut graze_body_id,
) -> graze_status {
    guard("graze_world_insert_all", || unsafe {
        let options = if options.is_null() { &[] } else { array(options, count, "options")? };
        let body = |(index, shape): (usize, Shape)| {
            let own = options.get(index).copied().unwrap_or_default();
            own.body(shape).map_err(|failure| failure.within(format_args!("options[{index}]")))
        };
        let bodies: Result<Vec<_>> =
            graze_shape::all_checked(shapes, count)?.into_iter().enumerate().map(body).collect();
        let inserted = graze_world::write(world)?.bodies.insert_all(bodies?)?;
        write_all_if_wanted(ids, inserted.iter().map(|id| id.to_bits()));
        Ok(())
    })
}

/// Removes a body. The next graze_world_events ends its overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_remove(world: *mut graze_world, id: graze_body_id) -> graze_status {
    unsafe { change("graze_world_remove", (world, id), |bodies, id| Ok(bodies.remove(id).map(drop)?)) }
}

/// Everything about a body but its shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_body(
    world: *const graze_world,
    id: graze_body_id,
    out: *mut graze_body,
) -> graze_status {
    unsafe { look("graze_world_body", (world, id), out, |body| Ok(body.into())) }
}

/// A body's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_position(
    world: *const graze_world,
    id: graze_body_id,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe { look("graze_world_position", (world, id), out, |body| Ok(body.position().into())) }
}

/// A body's shape as it was given. `storage` is as for graze_placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_local_shape(
    world: *const graze_world,
    id: graze_body_id,
    storage: *mut *mut graze_polygon,
    out: *mut graze_shape,
) -> graze_status {
    unsafe {
        look("graze_world_local_shape", (world, id), out, |body| {
            graze_shape::from_shape(body.local_shape().clone(), storage)
        })
    }
}

/// A body's shape where it is in the world. `storage` is as for graze_placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_placed_shape(
    world: *const graze_world,
    id: graze_body_id,
    storage: *mut *mut graze_polygon,
    out: *mut graze_shape,
) -> graze_status {
    unsafe {
        look("graze_world_placed_shape", (world, id), out, |body| graze_shape::from_shape(body.placed_shape(), storage))
    }
}

/// Puts a body at a position, whatever is there or on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_position(
    world: *mut graze_world,
    id: graze_body_id,
    position: graze_vec2,
) -> graze_status {
    unsafe { change("graze_world_set_position", (world, id), |bodies, id| Ok(bodies.set_position(id, position)?)) }
}

/// Sets how a body's shape is turned about its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_rotation(
    world: *mut graze_world,
    id: graze_body_id,
    degrees: f32,
) -> graze_status {
    unsafe {
        change("graze_world_set_rotation", (world, id), |bodies, id| Ok(angles::set_rotation(bodies, id, degrees)?))
    }
}

/// Sets a body's position and rotation at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_pose(
    world: *mut graze_world,
    id: graze_body_id,
    pose: graze_pose,
) -> graze_status {
    unsafe {
        change("graze_world_set_pose", (world, id), |bodies, id| {
            Ok(angles::set_pose(bodies, id, pose.position.into(), pose.degrees)?)
        })
    }
}

/// Gives a body another shape, in the same pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_shape(
    world: *mut graze_world,
    id: graze_body_id,
    shape: graze_shape,
) -> graze_status {
    unsafe {
        change("graze_world_set_shape", (world, id), |bodies, id| Ok(bodies.set_shape(id, shape.checked("shape")?)?))
    }
}

/// Turns a body to face the other way: negates x in its own coordinates, with all that is attached to it. Doing so twice
/// gives the same bits back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_mirror(world: *mut graze_world, id: graze_body_id) -> graze_status {
    unsafe { change("graze_world_mirror", (world, id), |bodies, id| Ok(bodies.mirror(id)?)) }
}

/// Sets the layers that a body is on. On none, it meets nothing and no query finds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_layers(
    world: *mut graze_world,
    id: graze_body_id,
    layers: u32,
) -> graze_status {
    unsafe { change("graze_world_set_layers", (world, id), |bodies, id| Ok(bodies.set_layers(id, layers)?)) }
}

/// Sets the layers that a body meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_mask(world: *mut graze_world, id: graze_body_id, mask: u32) -> graze_status {
    unsafe { change("graze_world_set_mask", (world, id), |bodies, id| Ok(bodies.set_mask(id, mask)?)) }
}

/// Makes a body a sensor, or solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_sensor(
    world: *mut graze_world,
    id: graze_body_id,
    sensor: bool,
) -> graze_status {
    unsafe { change("graze_world_set_sensor", (world, id), |bodies, id| Ok(bodies.set_sensor(id, sensor)?)) }
}

/// Makes a body swept, or not. Its way starts anew where it stands, so call this after a teleport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_swept(
    world: *mut graze_world,
    id: graze_body_id,
    swept: bool,
) -> graze_status {
    unsafe { change("graze_world_set_swept", (world, id), |bodies, id| Ok(bodies.set_swept(id, swept)?)) }
}

/// Makes a body solid only from the side that a normal points to, or with a zero vector from all sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_one_way(
    world: *mut graze_world,
    id: graze_body_id,
    normal: graze_vec2,
) -> graze_status {
    let normal = normal.unless_zero();
    unsafe { change("graze_world_set_one_way", (world, id), |bodies, id| Ok(bodies.set_one_way(id, normal)?)) }
}

/// Sets a body's user data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_user_data(
    world: *mut graze_world,
    id: graze_body_id,
    user_data: *mut c_void,
) -> graze_status {
    unsafe {
        change("graze_world_set_user_data", (world, id), |bodies, id| {
            let attached = bodies.data_mut(id).ok_or(Error::StaleBody)?;
            *attached = Attached::new(user_data, attached.degrees);
            Ok(())
        })
    }
}
