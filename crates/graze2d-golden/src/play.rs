//! Turning platforms, crates, attachments, a crowd and grenades, all in one yard.

use crate::digest::Digest;
use crate::queries::shape;
use crate::random::Rng;
use graze2d::{Body, Circle, Compound, Error, Filter, Mover, Pose, Rect, Response, Rotation, Vec2, World};

const CRATES: u32 = 2;
const CROWD: u32 = 4;

pub fn play(rng: &mut Rng, digest: &mut Digest) -> Result<(), Error> {
    let mut world = World::new();
    let walls = Compound::polyline([[-9.0, 0.0], [3.0, 0.0], [9.0, 1.3], [9.0, 9.0], [-9.0, 9.0], [-9.0, 0.0]])?;
    world.insert(Body::fixed(walls))?;
    let seesaw = world.insert(Body::fixed(Rect::new(-2.0, -0.1, 4.0, 0.1)).at([-4.0, 1.5]))?;
    let mast = world.insert(Body::fixed(Rect::new(0.0, 0.0, 0.1, 0.7)).at([-2.2, 1.5]))?;
    let player = world.insert(Body::moving(Rect::new(-0.3, 0.0, 0.6, 1.1)).at([-4.5, 1.6]))?;
    let hat = world.insert(Body::moving(Circle::new([0.0, 1.2], 0.15)).at([-4.5, 1.6]))?;
    world.attach(mast, seesaw)?;
    world.attach(hat, player)?;
    let new_crate = |x: f32| Body::moving(Rect::new(0.0, 0.0, 0.7, 0.7)).at([x, 1.6]).layers(CRATES);
    let crates = world.insert_all([-5.8, -3.5, 0.0, 0.9, 2.0].map(new_crate))?;
    let grenade = world.insert(Body::moving(Circle::new([0.0, 0.0], 0.1)).at([0.0, 4.0]))?;
    let crowd = (0..24).map(|index| Body::moving(shape(rng, index % 4, 0.3, false)).at([8.0, 8.0]).layers(CROWD));
    let crowd: Vec<_> = crowd.collect();
    let crowd = world.insert_all(crowd)?;

    let walker = Mover::platformer([0.0, 1.0]).pushes(CRATES).corner_correction(0.2);
    let thrown = Mover::bounce().restitution(0.6).friction(0.4);
    let mut velocity = Vec2::ZERO;
    let mut followers = Vec::new();
    for frame in 0..600u16 {
        let tilt = Rotation::from_degrees(20.0 * Rotation::from_degrees(3.0 * f32::from(frame)).sin());
        world.move_platform_to(seesaw, Pose::new([-4.0, 1.5], tilt), &walker, &mut followers)?;
        followers.iter().for_each(|(_, moved)| digest.moved(moved));
        let run = if frame % 300 < 190 { 0.07 } else { -0.11 };
        digest.moved(&world.move_body(player, [run, if frame % 90 > 80 { 0.2 } else { -0.1 }], &walker)?);
        for &id in &crates {
            digest.moved(&world.move_body(id, [0.0, -0.1], &walker)?);
        }

        velocity = if frame % 200 == 0 { rng.pair(-0.3, 0.3).into() } else { velocity - Vec2::new(0.0, 0.004) };
        let respond = |id| if id == seesaw { Response::Redirect(Vec2::new(1.0, 2.0)) } else { Response::Bounce };
        let moved = world.move_body_with(grenade, velocity, &thrown, |body, _| respond(body.id()))?;
        velocity = moved.velocity(velocity);
        digest.moved(&moved);

        world.separate(CROWD, 0.5, &Mover::slide())?;
        crowd.iter().chain([&hat]).for_each(|&id| digest.vectors(world.position(id).as_slice()));
        let mut pose = || Pose::new(rng.pair(0.0, 8.0), Rotation::from_degrees(rng.range(0.0, 360.0)));
        let [from, to] = [pose(), pose()];
        let sword = shape(rng, usize::from(frame % 5), 1.0, false);
        digest.option(world.cast_turning(&sword, from, to, Filter::ALL), Digest::body_hit);
    }
    Ok(())
}
