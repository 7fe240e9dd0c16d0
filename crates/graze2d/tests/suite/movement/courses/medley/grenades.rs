//! Bodies that bounce.

use super::caves::add_loose_cave;
use super::*;

/// A small body that bounces, with its velocity in pixels a second.
#[derive(Clone, Copy)]
struct Grenade {
    id: BodyId,
    mover: Mover,
    velocity: Vec2,
}

impl Grenade {
    /// Its friction holds it on a slope of 1 in 2.
    fn throw(rng: &mut Rng, stage: &mut Stage, at: [f32; 2], speed: f32) -> Self {
        let game = stage.game;
        let radius = game.length(rng, 2.0, 5.0);
        let shape = if game.kind == Kind::Box {
            game.local_rect([-radius; 2], [radius; 2])
        } else {
            Circle::new([0.0; 2], radius * game.unit).into()
        };
        let mover = Mover::bounce().restitution(rng.pick(&[0.2, 0.5, 0.7])).friction(rng.pick(&[0.6, 0.8]));
        trace!("{mover:?}");
        let id = stage.add_actor(Body::moving(shape).layers(CRATES), at, Gait::default()).id;
        Self { id, mover, velocity: Vec2::new(rng.range(-speed, speed), rng.range(-speed, speed)) }
    }

    /// Returns how far it went.
    fn fly(&mut self, stage: &mut Stage) -> Result<Vec2, String> {
        let game = stage.game;
        self.velocity.y -= GRAVITY / game.hertz;
        let wish = self.velocity / game.hertz;
        let (moved, way) = stage.go(self.id, wish, &self.mover, u32::MAX, wish.length())?;
        let velocity = game.in_pixels(moved.velocity(game.vector(self.velocity)));
        require!(
            velocity.length() <= 1.001 * self.velocity.length(),
            "gains speed: {:?} to {velocity:?}",
            self.velocity
        );
        self.velocity = velocity;
        Ok(way)
    }
}

/// A grenade among slopes and planks comes to rest, and stays.
fn grenade_on_hills(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    stage.add_tiles(&Tiles::hills(rng, 12, true));
    let mut grenade = Grenade::throw(rng, stage, [200.0, 130.0], 200.0);
    for frame in 0..game.frames(9.0) {
        stage.tick();
        let way = grenade.fly(stage)?;
        let is_still = way == Vec2::ZERO && grenade.velocity.length() < 1e-3;
        require!(
            frame < game.frames(8.0) || is_still,
            "never rests: at {:?}: {way:?}, {:?}",
            stage.feet(grenade.id),
            grenade.velocity
        );
    }
    Ok(())
}

/// With little friction or none, a grenade ends in some hollow of a cave. It does not shake there.
fn grenade_in_a_cave(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let degrees = rng.pick(&[0.0, 20.0]);
    add_loose_cave(rng, stage, degrees);
    let mut grenade = Grenade::throw(rng, stage, [0.0; 2], 200.0);
    let (restitution, friction) = (rng.pick(&[0.0, 0.3, 0.6, 0.8]), rng.pick(&[0.1, 0.4]));
    grenade.mover = grenade.mover.restitution(restitution).friction(friction);
    let mut path = Vec::new();
    for _ in 0..game.frames(15.0) {
        stage.tick();
        grenade.fly(stage)?;
        path.push(stage.feet(grenade.id));
    }
    let tail = &path[path.len() - game.frames(1.0) as usize..];
    require!(
        !shakes(tail, game.slack()),
        "never rests: at {:?}, restitution {restitution}, friction {friction}",
        tail[0]
    );
    require!(
        tail[0] != tail[tail.len() - 1] || grenade.velocity.length() < 20.0,
        "keeps its speed at rest: {:?}",
        grenade.velocity
    );
    Ok(())
}

/// A grenade that is dropped on a lift or a seesaw stays above it, and comes to ride it.
fn grenade_on_a_lift(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let is_one_way = rng.chance(0.5);
    let lift = stage.add_fixed(game.local_rect([-400.0, -4.0], [400.0, 0.0]), [0.0; 2], is_one_way);
    let mut grenade = Grenade::throw(rng, stage, [0.0, 30.0], 50.0);
    let (x, y, tilt) = (Swing::perhaps(rng, 40.0), Swing::perhaps(rng, 30.0), Swing::perhaps(rng, 10.0));
    for frame in 0..game.frames(7.0) {
        let time = stage.tick();
        let offset = Vec2::new(x.at(time), y.at(time));
        stage.carry(lift, offset, tilt.at(time), Gait::default())?;
        let way = grenade.fly(stage)?;
        let place = Rotation::from_degrees(-tilt.at(time)).rotate(stage.feet(grenade.id) - offset);
        require!(place.y > -1.0, "falls through: at {place:?}, one-way {is_one_way}, tilt {}", tilt.reach);
        require!(
            frame < game.frames(6.0) || way.length() <= game.slack(),
            "never rests: at {place:?}: {way:?}, tilt {}",
            tilt.reach
        );
    }
    Ok(())
}

/// A ball that loses nothing never gets higher in a cave than its energy allows, but for a frame's travel.
fn rubber_ball(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let game = stage.game;
    let degrees = rng.pick(&[0.0, 20.0]);
    add_loose_cave(rng, stage, degrees);
    let mut ball = Grenade { mover: Mover::bounce(), ..Grenade::throw(rng, stage, [0.0; 2], 150.0) };
    // The game's velocity is that of the middle of the last frame.
    let ceiling = |stage: &Stage, ball: &Grenade| {
        let velocity = ball.velocity - Vec2::new(0.0, 0.5 * GRAVITY / game.hertz);
        stage.feet(ball.id).y + velocity.dot(velocity) / (2.0 * GRAVITY)
    };
    let start = ceiling(stage, &ball);
    for _ in 0..game.frames(20.0) {
        stage.tick();
        ball.fly(stage)?;
        let gain = ceiling(stage, &ball) - start;
        require!(gain <= FASTEST_FALL / game.hertz + 30.0 * game.slack(), "gains height: {gain} px");
    }
    Ok(())
}

courses! {
    rubber_ball: 40,
    grenade_on_hills: 100,
    grenade_in_a_cave: 60,
    grenade_on_a_lift: 100,
}
