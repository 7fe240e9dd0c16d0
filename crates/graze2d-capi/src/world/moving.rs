//! Moving bodies and platforms.

use super::mover::graze_mover;
use super::{State, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{answer, list, non_null, options_or_default, write_if_wanted};
use crate::pose::graze_pose;
use crate::query::{graze_hit, or_zeroed};
use crate::status::{graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::{BodyId, Error, Move, binding};
use graze2d_binding::angles;

/// What came of a move. In its hits, `time` is the share of the move that had been used.
#[repr(C)]
pub struct graze_move {
    /// The body that moved.
    pub body: graze_body_id,
    /// Its position afterwards.
    pub position: graze_vec2,
    /// Whether a platformer ended on a floor.
    pub on_floor: bool,
    /// Whether the body ran into a wall. To any mover but a platformer, every solid is a wall.
    pub on_wall: bool,
    /// Whether a platformer ran into a ceiling.
    pub on_ceiling: bool,
    /// Whether the body had nowhere to go, and was left in a solid or behind the platform that pushed it.
    pub crushed: bool,
    /// The floor that a platformer ended on.
    pub floor: graze_hit,
    /// The last wall that the body ran into. Its normal is the way to jump off it.
    pub wall: graze_hit,
    /// The last ceiling that a platformer ran into.
    pub ceiling: graze_hit,
    /// The first solid that the body met and did not ignore.
    pub hit: graze_hit,
    /// The first sensor that the body entered, even if it left it again.
    pub sensor: graze_hit,
    /// The first body that it pushed, or tried to.
    pub pushed: graze_hit,
    /// How far its floor or its parent has moved it since its own last move. Add it to the velocity of a jump.
    pub carried: graze_vec2,
    /// For graze_move_velocity: what became of a unit velocity along x, and of one along y.
    pub correction: [f64; 4],
}

impl From<(BodyId, Move)> for graze_move {
    fn from((body, moved): (BodyId, Move)) -> Self {
        Self {
            body: body.to_bits(),
            position: moved.position.into(),
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            crushed: moved.crushed,
            floor: or_zeroed(moved.floor),
            wall: or_zeroed(moved.wall),
            ceiling: or_zeroed(moved.ceiling),
            hit: or_zeroed(moved.hit),
            sensor: or_zeroed(moved.sensor),
            pushed: or_zeroed(moved.pushed),
            carried: moved.carried.into(),
            correction: binding::correction(&moved),
        }
    }
}

/// Moves a body by `motion`, as far as the solids that it meets allow. At any speed it passes through none, and if
/// it starts free it ends free. One that starts inside solids is pushed out first. `mover` and `out` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_body(
    world: *mut graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    mover: *const graze_mover,
    out: *mut graze_move,
) -> graze_status {
    guard("graze_world_move_body", || unsafe {
        let id = BodyId::from_bits(id);
        let mover = options_or_default(mover);
        // Taken even for a callback, which must not hear of a move that is going to be refused.
        let mut state = graze_world::write(world)?;
        let mut pending = None;
        if mover.respond.is_some() {
            drop(state);
            pending = mover.ask(&graze_world::read(world)?.bodies, id, motion)?;
            state = graze_world::write(world)?;
        }
        let moved = match pending {
            Some(pending) => pending.commit(&mut state.bodies)?,
            None => state.bodies.move_body(id, motion, &mover.settings()?)?,
        };
        write_if_wanted(out, (id, moved).into());
        Ok(())
    })
}

/// What graze_world_move_body would give. Nothing moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_preview_move(
    world: *const graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    mover: *const graze_mover,
    out: *mut graze_move,
) -> graze_status {
    unsafe {
        answer("graze_world_preview_move", out, || {
            let id = BodyId::from_bits(id);
            let mover = options_or_default(mover);
            let bodies = &graze_world::read(world)?.bodies;
            let moved = match mover.ask(bodies, id, motion)? {
                Some(pending) => pending.outcome(),
                None => bodies.preview_move(id, motion, &mover.settings()?)?,
            };
            Ok((id, moved).into())
        })
    }
}

/// Turns a body about its origin to an angle, the shorter way round. It slides off what it meets, by no more than its
/// corners travel, and stops turning where there is no room. `share` gets how much of the turn was made, from 0 to 1.
/// `mover` and `share` may be NULL, and the mover must have no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_turn_body(
    world: *mut graze_world,
    id: graze_body_id,
    degrees: f32,
    mover: *const graze_mover,
    share: *mut f32,
) -> graze_status {
    guard("graze_world_turn_body", || unsafe {
        let mover = graze_mover::without_callback(mover, "mover")?;
        let made = angles::turn_body(&mut graze_world::write(world)?.bodies, BodyId::from_bits(id), degrees, &mover)?;
        write_if_wanted(share, made);
        Ok(())
    })
}

/// The velocity to go on with, given the one that led to a move: reflected by bounces, and without the parts that
/// solids stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_move_velocity(
    moved: *const graze_move,
    before: graze_vec2,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe {
        answer("graze_move_velocity", out, || {
            let correction = (*non_null(moved, "moved")?.as_ptr()).correction;
            if !correction.iter().all(|value| value.is_finite()) {
                return Err(Error::NotFinite("correction").into());
            }
            Ok(binding::velocity(correction, before.checked("before")?).into())
        })
    }
}

/// Moves a platform by `motion`, whatever is in its way, unless it goes `without_crushing`. It pushes the moving bodies
/// that it runs into and, if `riders` has an `up`, carries those that stand on it. `riders` may be NULL, and must have no
/// callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_platform(
    world: *mut graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    riders: *const graze_mover,
) -> graze_status {
    guard("graze_world_move_platform", || unsafe {
        let riders = graze_mover::without_callback(riders, "riders")?;
        let State { bodies, platform_moves, .. } = &mut *graze_world::write(world)?;
        Ok(bodies.move_platform(BodyId::from_bits(id), motion, &riders, platform_moves)?)
    })
}

/// The same, to a pose. The platform also turns about its origin, the shorter way round, and passes through nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_platform_to(
    world: *mut graze_world,
    id: graze_body_id,
    pose: graze_pose,
    riders: *const graze_mover,
) -> graze_status {
    guard("graze_world_move_platform_to", || unsafe {
        let id = BodyId::from_bits(id);
        let riders = graze_mover::without_callback(riders, "riders")?;
        let State { bodies, platform_moves, .. } = &mut *graze_world::write(world)?;
        Ok(angles::move_platform_to(bodies, id, pose.into(), &riders, platform_moves)?)
    })
}

/// Lists the bodies that the last move of a platform carried or pushed, by rising index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_platform_moves(
    world: *const graze_world,
    out: *mut graze_move,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_platform_moves", (out, capacity, count), |buffer| {
            buffer.fill(graze_world::read(world)?.platform_moves.iter().map(|&entry| entry.into()))
        })
    }
}
