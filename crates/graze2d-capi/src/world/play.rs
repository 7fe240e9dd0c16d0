//! Attachments, crowds, and room for a body.

use super::body::change;
use super::mover::graze_mover;
use super::{GRAZE_NO_BODY, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{answer, list, maybe};
use crate::pose::graze_pose;
use crate::shape::graze_shape;
use crate::status::{graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::BodyId;
use graze2d_binding::angles;

/// Makes a body keep the place that it now has on another, through every kind of move. The two never block each other
/// or make a pair. A sensor follows exactly, a fixed body as part of one platform, and any other as a rider does.
///
/// A family is a body with the sensors that are attached to it, directly or through other sensors. Its members make no
/// pair with each other, so a sword does not hit its owner's hurtbox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_attach(
    world: *mut graze_world,
    child: graze_body_id,
    parent: graze_body_id,
) -> graze_status {
    unsafe {
        change("graze_world_attach", (world, child), |bodies, child| {
            Ok(bodies.attach(child, BodyId::from_bits(parent))?)
        })
    }
}

/// Frees a body from its parent, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_detach(world: *mut graze_world, child: graze_body_id) -> graze_status {
    unsafe { change("graze_world_detach", (world, child), |bodies, child| Ok(bodies.detach(child)?)) }
}

/// The body that this one is attached to, or GRAZE_NO_BODY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_parent(
    world: *const graze_world,
    child: graze_body_id,
    out: *mut graze_body_id,
) -> graze_status {
    unsafe {
        answer("graze_world_parent", out, || {
            let state = graze_world::read(world)?;
            Ok(state.bodies.parent(state.body(child)?.id()).map_or(GRAZE_NO_BODY, BodyId::to_bits))
        })
    }
}

/// A body's pose in its parent's own coordinates, or without a parent in the world's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_local_pose(
    world: *const graze_world,
    child: graze_body_id,
    out: *mut graze_pose,
) -> graze_status {
    unsafe {
        answer("graze_world_local_pose", out, || {
            Ok(angles::local_pose(&graze_world::read(world)?.bodies, BodyId::from_bits(child))?.into())
        })
    }
}

/// Puts a body at such a pose: a turret as it aims, or a hitbox in each frame of an animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_set_local_pose(
    world: *mut graze_world,
    child: graze_body_id,
    pose: graze_pose,
) -> graze_status {
    unsafe {
        change("graze_world_set_local_pose", (world, child), |bodies, child| {
            Ok(angles::set_local_pose(bodies, child, pose.into())?)
        })
    }
}

/// Spreads out a crowd: moves each two overlapping moving bodies on these layers apart by `share` of their depth, from 0
/// to 1. They move by `mover`, so walls hold. It may be NULL, and must have no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_separate(
    world: *mut graze_world,
    layers: u32,
    share: f32,
    mover: *const graze_mover,
) -> graze_status {
    guard("graze_world_separate", || unsafe {
        let mover = graze_mover::without_callback(mover, "mover")?;
        Ok(graze_world::write(world)?.bodies.separate(layers, share, &mover)?)
    })
}

/// Lists the bodies that the last move, turn or separation has pushed or carried: crates and their riders, passengers, or
/// the crowd. A platform's move has a list of its own, and leaves this one as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_pushed(
    world: *const graze_world,
    out: *mut graze_body_id,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_pushed", (out, capacity, count), |buffer| {
            let mut pushed = Vec::new();
            graze_world::read(world)?.bodies.pushed(&mut pushed);
            buffer.fill(pushed.into_iter().map(BodyId::to_bits))
        })
    }
}

/// Whether a body would be free with this shape at this position: ask before it stands up or teleports. `mover` is as
/// for graze_world_separate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_fits(
    world: *const graze_world,
    id: graze_body_id,
    shape: graze_shape,
    position: graze_vec2,
    mover: *const graze_mover,
    out: *mut bool,
) -> graze_status {
    unsafe {
        answer("graze_world_fits", out, || {
            let mover = graze_mover::without_callback(mover, "mover")?;
            Ok(graze_world::read(world)?.bodies.fits(
                BodyId::from_bits(id),
                &shape.checked("shape")?,
                position,
                &mover,
            )?)
        })
    }
}

/// The position nearest to `around` at which a body fits, if there is one `within` that distance, which may be INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_free_spot(
    world: *const graze_world,
    id: graze_body_id,
    around: graze_vec2,
    within: f32,
    mover: *const graze_mover,
    found: *mut bool,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe {
        maybe("graze_world_free_spot", (found, out), || {
            let mover = graze_mover::without_callback(mover, "mover")?;
            let around = around.checked("around")?;
            Ok(graze_world::read(world)?
                .bodies
                .free_spot(BodyId::from_bits(id), around, within, &mover)?
                .map(Into::into))
        })
    }
}
