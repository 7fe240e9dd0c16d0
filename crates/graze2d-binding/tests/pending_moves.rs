//! A move that is worked out and then committed leaves the world as the library's own call does.

use graze2d::{Body, BodyId, Circle, Error, Mover, Rect, Response, Vec2, World};
use graze2d_binding::{bodies, to_bytes};

const CRATES: u32 = 1 << 1;

/// A room with a pane of glass, a row of crates, one more on top, and a player with a hurtbox.
fn room() -> Result<(World<u8>, BodyId, BodyId), Error> {
    let mut world = World::new();
    for wall in
        [Rect::new(-99.0, -9.0, 298.0, 9.0), Rect::new(-99.0, 0.0, 9.0, 200.0), Rect::new(190.0, 0.0, 9.0, 200.0)]
    {
        world.insert(Body::fixed(wall).data(0))?;
    }
    let glass = world.insert(Body::fixed(Rect::new(-30.0, 0.0, 2.0, 99.0)).data(0))?;
    let square = || Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)).data(0);
    world.insert_all([[30.0, 0.0], [60.0, 0.0], [64.0, 16.0]].map(|at| square().at(at).layers(CRATES)))?;
    let player = world.insert(square())?;
    let hurtbox = world.insert(Body::moving(Circle::new([8.0, 8.0], 20.0)).sensor().data(0))?;
    world.attach(hurtbox, player)?;
    Ok((world, player, glass))
}

#[test]
fn a_committed_move_is_the_plain_one_and_asks_about_each_hit_once() -> Result<(), Error> {
    for mover in [Mover::platformer([0.0, 1.0]), Mover::slide(), Mover::bounce().restitution(0.5)] {
        let mover = mover.pushes(CRATES);
        let (mut plain, player, glass) = room()?;
        let mut planned = plain.clone();
        let mut pushes = 0;
        for frame in 0..300 {
            let along = if frame % 150 < 70 { 2.5 } else { -2.5 };
            let motion = Vec2::new(along, if frame % 50 > 44 { 2.0 } else { -1.0 });
            let respond = |id| match id == glass {
                true => Response::PassThrough,
                false if frame % 7 == 0 => Response::Bounce,
                false => Response::Slide,
            };
            let (mut asked, mut asked_in_plan) = (Vec::new(), Vec::new());
            let moved = plain.move_body_with(player, motion, &mover, |body, hit| {
                asked.push((body.id(), hit));
                respond(body.id())
            })?;
            let pending = bodies::plan_move(&planned, player, motion, mover, |id, hit| {
                asked_in_plan.push((id, hit));
                Ok::<_, Error>(respond(id))
            })?;
            assert_eq!((pending.outcome(), asked_in_plan), (moved, asked));
            assert_eq!(pending.commit(&mut planned)?, moved);
            pushes += usize::from(moved.pushed.is_some());

            let [mut events, mut events_after_plan] = [Vec::new(), Vec::new()];
            plain.events(&mut events);
            planned.events(&mut events_after_plan);
            assert_eq!((events_after_plan, to_bytes(&planned)), (events, to_bytes(&plain)), "frame {frame}");
        }
        assert!(pushes > 20, "{pushes}");
    }
    Ok(())
}

#[test]
fn a_callback_that_fails_is_not_asked_again() -> Result<(), Error> {
    let (world, player, _) = room()?;
    let mut calls = 0;
    let pending = bodies::plan_move(&world, player, Vec2::new(99.0, -1.0), Mover::slide().pushes(CRATES), |_, _| {
        calls += 1;
        Err(Error::NoArea)
    });
    assert_eq!((pending.err(), calls), (Some(Error::NoArea), 1));
    Ok(())
}
