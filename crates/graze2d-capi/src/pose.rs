//! Poses, and their arithmetic.

use crate::memory::answer;
use crate::status::{Result, graze_status};
use crate::vector::graze_vec2;
use graze2d::{Pose, Vec2};
use graze2d_binding::angles;

/// Where a shape goes: it is turned about the origin, then moved by the position.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_pose {
    pub position: graze_vec2,
    /// A positive angle turns the x axis towards the y axis. Quarter turns are exact.
    pub degrees: f32,
}

impl From<graze_pose> for (Vec2, f32) {
    fn from(pose: graze_pose) -> Self {
        (pose.position.into(), pose.degrees)
    }
}

impl From<(Vec2, f32)> for graze_pose {
    fn from((position, degrees): (Vec2, f32)) -> Self {
        Self { position: position.into(), degrees }
    }
}

impl graze_pose {
    pub(crate) fn checked(self) -> Result<Pose> {
        Ok(angles::pose(self.position.into(), self.degrees)?)
    }
}

/// The pose on the way between two, at a `time` from 0 to 1. It turns the shorter way round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_pose_lerp(
    from: graze_pose,
    to: graze_pose,
    time: f32,
    out: *mut graze_pose,
) -> graze_status {
    unsafe { answer("graze_pose_lerp", out, || Ok(angles::lerp(from.into(), to.into(), time)?.into())) }
}

/// Where a `child` is in the world, given its pose in the coordinates of its `parent`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_pose_multiply(
    parent: graze_pose,
    child: graze_pose,
    out: *mut graze_pose,
) -> graze_status {
    unsafe { answer("graze_pose_multiply", out, || Ok(angles::multiply(parent.into(), child.into())?.into())) }
}

/// The pose that undoes another, up to rounding. It takes a point of the world into a body's own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_pose_inverse(pose: graze_pose, out: *mut graze_pose) -> graze_status {
    unsafe { answer("graze_pose_inverse", out, || Ok(angles::inverse(pose.into())?.into())) }
}

/// Places a point, as graze_placed does a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_pose_transform(
    pose: graze_pose,
    point: graze_vec2,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe { answer("graze_pose_transform", out, || Ok(pose.checked()?.transform(point.checked("point")?).into())) }
}
