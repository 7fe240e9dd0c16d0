//! Bodies that turn by themselves: against walls, in corridors, past posts and on floors.

use super::*;

/// In pixels: half the length and half the width of a hull.
#[derive(Clone, Copy)]
struct Tank {
    id: BodyId,
    half: Vec2,
    degrees: f32,
}

impl Tank {
    fn new(stage: &mut Stage, shape: Shape, half: Vec2, at: [f32; 2]) -> Self {
        Self { id: stage.add(Body::moving(shape).at(stage.game.point(at)).layers(ACTORS)), half, degrees: 0.0 }
    }

    fn boxy(rng: &mut Rng, stage: &mut Stage, at: [f32; 2]) -> Self {
        let half = Vec2::new(rng.range(10.0, 20.0), rng.range(4.0, 8.0));
        Self::new(stage, stage.game.local_rect((-half).to_array(), half.to_array()), half, at)
    }

    /// Holds a turn to the rules, and returns the share that was made.
    fn turn(&mut self, stage: &mut Stage, degrees: f32, mover: &Mover) -> Result<f32, String> {
        let game = stage.game;
        let from = stage.world.body(self.id).unwrap().pose();
        let goal = game.pose([0.0; 2], self.degrees + degrees).rotation();
        let share = stage.change(self.id, |world| world.turn_body(self.id, goal, mover).unwrap())?;
        let to = stage.world.body(self.id).unwrap().pose();
        trace!("{}: turn from {from:?} by {degrees} makes {share}, to {to:?}", stage.frame);
        self.degrees += share * degrees;
        let expected = game.pose([0.0; 2], self.degrees).rotation().rotate([1.0, 0.0]);
        require!(
            (to.rotation().rotate([1.0, 0.0]) - expected).length() < 1e-4,
            "the share {share} is not what was turned"
        );
        require!(share < 1.0 || to.rotation() == goal, "a whole turn ends elsewhere");
        require!(stage.is_free_as(self.id, &stage.shape(self.id), u32::MAX), "ends in a solid");
        let slid = game.in_pixels(to.position() - from.position()).length();
        let travel = self.half.length() * (share * degrees).to_radians().abs();
        require!(slid <= travel + game.slack(), "jumps by {slid} for a travel of {travel}");
        self.degrees =
            if self.degrees.abs() > 180.0 { self.degrees - 360f32.copysign(self.degrees) } else { self.degrees };
        Ok(share)
    }

    /// How far the hull reaches up from its centre.
    fn height(&self) -> f32 {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        self.half.x * sin.abs() + self.half.y * cos.abs()
    }

    fn place(&self, stage: &Stage) -> Vec2 {
        stage.game.in_pixels(stage.position(self.id) - stage.game.point([0.0; 2]))
    }
}

/// A tank that is flush with a wall of tiles steers away from it, at any rate, and slides only as far as it must.
fn steering_off_a_wall(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    stage.add_tiles(&hall(0..0));
    let mut tank = Tank::boxy(rng, stage, [96.0, 100.0]);
    let x = tank.place(stage).x;
    stage.go(tank.id, Vec2::new(0.0, -50.0), &Mover::slide(), u32::MAX, 50.0)?;
    let sense = rng.pick(&[1.0, -1.0]);
    require!(tank.turn(stage, 20.0 * sense, &Mover::stop())? < 0.01, "a mover that stops has slid");
    let step = rng.pick(&[0.5, 3.0, 45.0]);
    while tank.degrees.abs() < 44.0 {
        stage.tick();
        require!(tank.turn(stage, step * sense, &Mover::slide())? == 1.0, "held at {}°", tank.degrees);
        let miss = tank.place(stage) - Vec2::new(x, 64.0 + tank.height());
        require!(miss.length() <= 4.0 * stage.game.slack(), "off the wall by {miss:?} at {}°", tank.degrees);
    }
    Ok(())
}

/// It turns until it spans the corridor, stays there without creeping, and can turn back.
fn wedged_in_a_corridor(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let mut tank = Tank::boxy(rng, stage, [0.0; 2]);
    let room = tank.half.y + rng.range(0.2, 1.9);
    let thickness = rng.pick(&[0.1, 30.0]);
    let low = rng.range(tank.half.y - room, room - tank.half.y) * 0.9 - room;
    for y in [low - thickness, low + 2.0 * room] {
        stage.add_fixed(stage.game.local_rect([-200.0, 0.0], [200.0, thickness]), [0.0, y], false);
    }
    let step = rng.pick(&[2.0, 30.0, 170.0]) * rng.pick(&[1.0, -1.0]);
    for _ in 0..20 {
        stage.tick();
        tank.turn(stage, step, &Mover::slide())?;
    }
    require!((tank.height() - room).abs() <= 0.002 + stage.game.slack(), "stops {} short", room - tank.height());
    require!(tank.place(stage).x.abs() <= 4.0 * stage.game.slack(), "creeps to {:?}", tank.place(stage));
    require!(tank.turn(stage, -tank.degrees, &Mover::slide())? == 1.0, "cannot turn back");
    Ok(())
}

/// However thin both are and however fast it turns, a plank keeps a post on one side of it, or slips its end round that.
fn a_plank_and_a_post(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let half = Vec2::new(40.0, rng.pick(&[0.2, 3.0]));
    let mut plank = Tank::new(stage, stage.game.local_rect((-half).to_array(), half.to_array()), half, [0.0; 2]);
    let post = Rotation::from_degrees(rng.range(20.0, 60.0)).rotate([rng.range(15.0, 39.5), 0.0]);
    stage.add_fixed(Circle::new([0.0; 2], rng.pick(&[0.0, 0.3]) * stage.game.unit).into(), post.to_array(), false);
    let mover = rng.pick(&[Mover::slide(), Mover::stop()]);
    let share = plank.turn(stage, 70.0, &mover)?;
    let seen = Rotation::from_degrees(-plank.degrees).rotate(post - plank.place(stage));
    let has_slipped =
        mover == Mover::slide() && plank.place(stage).length() > 40.0 - post.length() - stage.game.slack();
    require!(seen.y > 0.0 || has_slipped, "has passed through the post, which is now at {seen:?}");
    require!(share == 1.0 || mover == Mover::stop(), "is held with room to slide");
    Ok(())
}

/// A tank of any shape drives and steers at random among all kinds of tile, with a turret that keeps its place.
fn driving_in_a_cave(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    stage.add_tiles(&Tiles::cave(rng));
    let (game, half) = (stage.game, Vec2::new(9.0, 5.0));
    let round = Capsule::new(game.vector([-5.0, 0.0]), game.vector([5.0, 0.0]), 4.0 * game.unit).into();
    let dart = game.local_polygon(&[[9.0, 0.0], [-9.0, 5.0], [-4.0, 0.0], [-9.0, -5.0]]);
    let shape = rng.pick(&[game.local_rect([-9.0, -5.0], [9.0, 5.0]), round, dart]);
    let mut tank = Tank::new(stage, shape, half, [CAVE_START[0], CAVE_START[1] + 8.0]);
    let turret = stage.add(Body::moving(Vec2::ZERO).sensor().layers(0));
    let seat = Pose::at(game.vector([6.0, 0.0]));
    stage.world.attach(turret, tank.id).and_then(|()| stage.world.set_local_pose(turret, seat)).unwrap();
    if !stage.is_free_as(tank.id, &stage.shape(tank.id), u32::MAX) {
        return Ok(());
    }
    let [mut steer, mut pace] = [0.0; 2];
    for _ in 0..game.frames(4.0) {
        stage.tick();
        if rng.chance(3.0 / game.hertz) {
            [steer, pace] = [rng.pick(&[0.0, 200.0, -200.0, 900.0]), rng.pick(&[0.0, 150.0, 150.0, -80.0])]
                .map(|it| it / game.hertz);
        }
        tank.turn(stage, steer, &Mover::slide())?;
        let expected = (stage.world.body(tank.id).unwrap().pose() * seat).position();
        require!(
            game.in_pixels(stage.position(turret) - expected).length() <= game.slack(),
            "the turret is left behind"
        );
        let wish = Rotation::from_degrees(tank.degrees).rotate([pace, 0.0]);
        stage.go(tank.id, wish, &Mover::slide(), u32::MAX, wish.length() + 0.25)?;
        let Vec2 { x, y } = tank.place(stage);
        require!(x > 0.0 && y > 0.0, "has left the cave");
    }
    Ok(())
}

/// A crate tumbles on a floor, one-way or not, and stays on it.
fn tumbling_on_a_ledge(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let is_one_way = rng.chance(0.7);
    for column in -8..8 {
        stage.add_fixed(stage.game.local_rect([0.0, -4.0], [16.0, 0.0]), [16.0 * column as f32, 0.0], is_one_way);
    }
    let mut tank = Tank::boxy(rng, stage, [0.0, 12.0]);
    let mover = rng.pick(&[stage.mover(Gait::default()), Mover::slide()]);
    let step = rng.pick(&[3.0, -11.0, 50.0]);
    for _ in 0..40 {
        stage.tick();
        stage.world.move_body(tank.id, stage.game.vector([0.0, -20.0]), &mover).unwrap();
        let gap = tank.place(stage).y - tank.height();
        require!(gap.abs() <= 0.01 + stage.game.slack(), "off the ledge by {gap} at {}°", tank.degrees);
        require!(tank.turn(stage, step, &mover)? == 1.0, "held at {}°", tank.degrees);
    }
    Ok(())
}

#[test]
fn a_turn_refuses_what_a_move_does_and_a_body_in_a_wall_comes_out_first() {
    let mut world = World::new();
    let wall = world.insert(Body::fixed(Segment::new([-50.0, 0.0], [50.0, 0.0]))).unwrap();
    let tank = world.insert(Body::moving(Rect::from_center([0.0; 2], [8.0, 4.0])).at([0.0, 1.0])).unwrap();
    let upright = Rotation::from_degrees(90.0);
    assert_eq!(world.turn_body(wall, upright, &Mover::slide()), Err(Error::ThinMover));
    assert_eq!(world.turn_body(BodyId::from_bits(77), upright, &Mover::slide()), Err(Error::StaleBody));
    assert_eq!(world.turn_body(tank, upright, &Mover::platformer([0.0; 2])), Err(Error::ZeroVector("up")));
    assert_eq!(world.clone().turn_body(tank, upright, &Mover::slide().max_push_out(0.5)), Ok(0.0));
    assert_eq!(world.clone().turn_body(tank, upright, &Mover::pass_through()), Ok(1.0));
    assert_eq!(world.turn_body(tank, upright, &Mover::slide()), Ok(1.0));
    // On the way it stood on a corner, with half its diagonal below it.
    assert!((world.position(tank).unwrap() - Vec2::new(0.0, 20f32.sqrt())).length() < 1e-3);
}

courses! {
    steering_off_a_wall: 100,
    wedged_in_a_corridor: 100,
    a_plank_and_a_post: 200,
    driving_in_a_cave: 40,
    tumbling_on_a_ledge: 60,
}
