//! Angles in degrees. A rotation holds only a rounded cosine and sine, so the angle that a body was given is kept in its data.

use graze2d::{BodyId, BodyRef, Error, Move, Mover, Pose, Rotation, Vec2, World};

/// The data of a body in a layer's world.
pub trait KeepsDegrees {
    /// The angle that the body was last given.
    fn degrees(&self) -> f32;

    /// Notes another.
    fn keep(&mut self, degrees: f32);
}

impl KeepsDegrees for f32 {
    fn degrees(&self) -> f32 {
        *self
    }

    fn keep(&mut self, degrees: f32) {
        *self = degrees;
    }
}

/// Fails if a number is not finite.
#[inline]
pub fn pose(position: Vec2, degrees: f32) -> Result<Pose, Error> {
    let rotation = if degrees == 0.0 { Rotation::IDENTITY } else { Rotation::try_from_degrees(degrees)? };
    Pose::try_new(position, rotation)
}

/// The angle as it was given, unless a parent has turned the body since.
pub fn of_body(body: BodyRef<impl KeepsDegrees>) -> f32 {
    of_rotation(body.rotation(), body.data().degrees())
}

/// Of the angles that give this rotation, `likely` is preferred, and then a whole one.
fn of_rotation(rotation: Rotation, likely: f32) -> f32 {
    let gives_it = |degrees: &f32| Rotation::try_from_degrees(*degrees) == Ok(rotation);
    let measured = rotation.radians().to_degrees();
    [likely, measured.round()].into_iter().find(gives_it).unwrap_or(measured)
}

/// [`Pose::lerp`], of positions with their angles.
pub fn lerp(from: (Vec2, f32), to: (Vec2, f32), time: f32) -> Result<(Vec2, f32), Error> {
    if !time.is_finite() {
        return Err(Error::NotFinite("time"));
    }
    let between = pose(from.0, from.1)?.lerp(pose(to.0, to.1)?, time);
    let nearer = if time < 0.5 { from } else { to };
    Ok((between.position(), of_rotation(between.rotation(), nearer.1)))
}

/// `parent * child`, of positions with their angles.
pub fn multiply(parent: (Vec2, f32), child: (Vec2, f32)) -> Result<(Vec2, f32), Error> {
    let product = pose(parent.0, parent.1)? * pose(child.0, child.1)?;
    // Adding the angles is nearer to the truth than measuring that of a rounded rotation.
    let degrees = parent.1 + child.1;
    Ok((product.position(), if degrees.is_finite() { degrees } else { of_rotation(product.rotation(), 0.0) }))
}

/// [`Pose::inverse`].
pub fn inverse((position, degrees): (Vec2, f32)) -> Result<(Vec2, f32), Error> {
    Ok((pose(position, degrees)?.inverse().position(), 0.0 - degrees))
}

/// [`World::local_pose`].
pub fn local_pose(world: &World<impl KeepsDegrees>, id: BodyId) -> Result<(Vec2, f32), Error> {
    let (pose, data) = world.local_pose(id).zip(world.data(id)).ok_or(Error::StaleBody)?;
    Ok((pose.position(), of_rotation(pose.rotation(), data.degrees())))
}

/// [`World::set_local_pose`].
pub fn set_local_pose(
    world: &mut World<impl KeepsDegrees>,
    id: BodyId,
    (position, degrees): (Vec2, f32),
) -> Result<(), Error> {
    world.set_local_pose(id, pose(position, degrees)?)?;
    keep(world, id, degrees)
}

/// [`World::turn_body`].
pub fn turn_body(world: &mut World<impl KeepsDegrees>, id: BodyId, degrees: f32, mover: &Mover) -> Result<f32, Error> {
    let share = world.turn_body(id, Rotation::try_from_degrees(degrees)?, mover)?;
    if share == 1.0 {
        keep(world, id, degrees)?;
    }
    Ok(share)
}

/// [`World::set_rotation`].
pub fn set_rotation(world: &mut World<impl KeepsDegrees>, id: BodyId, degrees: f32) -> Result<(), Error> {
    world.set_rotation(id, Rotation::try_from_degrees(degrees)?)?;
    keep(world, id, degrees)
}

/// [`World::set_pose`].
pub fn set_pose(world: &mut World<impl KeepsDegrees>, id: BodyId, position: Vec2, degrees: f32) -> Result<(), Error> {
    world.set_pose(id, pose(position, degrees)?)?;
    keep(world, id, degrees)
}

/// [`World::move_platform_to`].
pub fn move_platform_to(
    world: &mut World<impl KeepsDegrees>,
    id: BodyId,
    (position, degrees): (Vec2, f32),
    riders: &Mover,
    moved: &mut Vec<(BodyId, Move)>,
) -> Result<(), Error> {
    world.move_platform_to(id, pose(position, degrees)?, riders, moved)?;
    keep(world, id, degrees)
}

fn keep(world: &mut World<impl KeepsDegrees>, id: BodyId, degrees: f32) -> Result<(), Error> {
    world.data_mut(id).map(|data| data.keep(degrees)).ok_or(Error::StaleBody)
}
