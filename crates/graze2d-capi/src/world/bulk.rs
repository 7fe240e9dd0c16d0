//! Calls on arrays of bodies.

use super::mover::graze_mover;
use super::{graze_body_id, graze_body_options, graze_world};
use crate::handle::Handle;
use crate::memory::{array, non_null, options_or_default, write_all_if_wanted};
use crate::shape::graze_shape;
use crate::status::{Result, graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::{BodyId, Vec2};
use graze2d_binding::bulk::{self, Moved};

/// What came of one move of many.
#[repr(C)]
pub struct graze_crowd_move {
    pub position: graze_vec2,
    /// The motion to go on with, as by graze_move_velocity.
    pub motion: graze_vec2,
    /// These four are as in graze_move.
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    pub crushed: bool,
}

impl From<Moved> for graze_crowd_move {
    fn from(Moved { position, motion, on_floor, on_wall, on_ceiling, crushed }: Moved) -> Self {
        Self { position: position.into(), motion: motion.into(), on_floor, on_wall, on_ceiling, crushed }
    }
}

unsafe fn read_ids(ids: *const graze_body_id, count: usize) -> Result<Vec<BodyId>> {
    Ok(unsafe { array(ids, count, "ids")? }.iter().copied().map(BodyId::from_bits).collect())
}

unsafe fn read_vectors(vectors: *const graze_vec2, count: usize, name: &str) -> Result<Vec<Vec2>> {
    Ok(unsafe { array(vectors, count, name)? }.iter().copied().map(Vec2::from).collect())
}

/// Adds a body of one shape at each of `positions`, which take the place of the one in `options`. `options` and `ids`
/// may be NULL. In this call and the next four, every array has `count` items, and if one is bad nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_insert_many(
    world: *mut graze_world,
    shape: graze_shape,
    options: *const graze_body_options,
    positions: *const graze_vec2,
    count: usize,
    ids: *mut graze_body_id,
) -> graze_status {
    guard("graze_world_insert_many", || unsafe {
        let model = options_or_default(options).body(shape.checked("shape")?)?;
        let bodies = bulk::copies(&model, &read_vectors(positions, count, "positions")?)?;
        let inserted = graze_world::write(world)?.bodies.insert_all(bodies)?;
        write_all_if_wanted(ids, inserted.iter().map(|id| id.to_bits()));
        Ok(())
    })
}

/// Removes bodies. An id may be repeated, as in a list of the bodies that were hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_remove_many(
    world: *mut graze_world,
    ids: *const graze_body_id,
    count: usize,
) -> graze_status {
    guard("graze_world_remove_many", || unsafe {
        Ok(bulk::remove(&mut graze_world::write(world)?.bodies, &read_ids(ids, count)?)?)
    })
}

/// The position of each body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_positions(
    world: *const graze_world,
    ids: *const graze_body_id,
    count: usize,
    out: *mut graze_vec2,
) -> graze_status {
    guard("graze_world_positions", || unsafe {
        if count > 0 {
            non_null(out, "out")?;
        }
        let positions = bulk::positions(&graze_world::read(world)?.bodies, &read_ids(ids, count)?)?;
        write_all_if_wanted(out, positions.into_iter().map(Into::into));
        Ok(())
    })
}

/// Puts each body at its position, whatever is there. Unless `degrees` is NULL, it also turns them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_positions(
    world: *mut graze_world,
    ids: *const graze_body_id,
    positions: *const graze_vec2,
    degrees: *const f32,
    count: usize,
) -> graze_status {
    guard("graze_world_set_positions", || unsafe {
        let ids = read_ids(ids, count)?;
        let positions = read_vectors(positions, count, "positions")?;
        let degrees = (!degrees.is_null()).then(|| array(degrees, count, "degrees")).transpose()?;
        Ok(bulk::place(&mut graze_world::write(world)?.bodies, &ids, &positions, degrees)?)
    })
}

/// Moves each body in turn by its motion, as graze_world_move_body does. `mover` and `out` may be NULL, and `mover` must
/// have no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_many(
    world: *mut graze_world,
    ids: *const graze_body_id,
    motions: *const graze_vec2,
    count: usize,
    mover: *const graze_mover,
    out: *mut graze_crowd_move,
) -> graze_status {
    guard("graze_world_move_many", || unsafe {
        let mover = graze_mover::without_callback(mover, "mover")?;
        let ids = read_ids(ids, count)?;
        let motions = read_vectors(motions, count, "motions")?;
        let moves = bulk::move_each(&mut graze_world::write(world)?.bodies, &ids, &motions, &mover)?;
        write_all_if_wanted(out, moves.into_iter().map(Into::into));
        Ok(())
    })
}
