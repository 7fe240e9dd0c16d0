//! The trial: everyday situations in which character controllers snag, creep or tunnel. It takes any controller, so
//! the benchmark runs it on others too.

pub mod stage;

use super::Rng;
use graze2d::{Body, BodyId, Mover, Vec2, World};
use stage::{Build, Kind, Level, Point, Setting, Stage, TILE};

pub trait Controller {
    /// The gap that it keeps to surfaces by design, in pixels. It is not held against it.
    const SKIN: f64 = 0.0;

    fn enter(stage: &Stage) -> Self;
    /// The position after a move, and whether it is on a floor.
    fn step(&mut self, motion: Vec2) -> (Vec2, bool);
}

/// graze2d, on default settings.
pub struct Ours(pub World, pub BodyId, Mover);

impl Controller for Ours {
    fn enter(stage: &Stage) -> Self {
        let mut world = World::new();
        stage.solids.iter().for_each(|solid| _ = world.insert(Body::fixed(solid.clone())).unwrap());
        let id = world.insert(Body::moving(stage.mover.clone()).at(stage.start)).unwrap();
        Self(world, id, stage.up.map_or(Mover::slide(), Mover::platformer))
    }

    fn step(&mut self, motion: Vec2) -> (Vec2, bool) {
        let moved = self.0.move_body(self.1, motion, &self.2).unwrap();
        (moved.position, moved.on_floor)
    }
}

/// Runs each situation once, and returns its name with what went wrong, if anything.
pub fn run<C: Controller>(setting: Setting, seed: u64) -> Vec<(&'static str, Outcome)> {
    let in_metres = setting.tile < 1.0;
    let situations: [(&str, bool, Play); 16] = [
        ("run over tiles", true, |s, rng| run_over::<C>(s, rng, Level::tiles(-2..42, -4..-2))),
        ("run over a slab", true, |s, rng| run_over::<C>(s, rng, Level::slab([-32.0, -64.0], [672.0, -32.0]))),
        ("slide down a wall", true, slide_down_a_wall::<C>),
        ("fall through a gap of 16", !in_metres, |s, rng| fall_through::<C>(s, rng, 16.0)),
        ("fall through a gap of 17", true, |s, rng| fall_through::<C>(s, rng, 17.0)),
        ("hit a thin wall", true, hit_a_thin_wall::<C>),
        ("wedge", true, wedge::<C>),
        ("up 30 degrees", true, |s, rng| walk_a_ramp::<C>(s, rng, 30.0, 1.0)),
        ("down 30 degrees", true, |s, rng| walk_a_ramp::<C>(s, rng, 30.0, -1.0)),
        ("up 45 degrees", true, |s, rng| walk_a_ramp::<C>(s, rng, 45.0, 1.0)),
        ("down 45 degrees", true, |s, rng| walk_a_ramp::<C>(s, rng, 45.0, -1.0)),
        ("fail to climb 60 degrees", true, fail_to_climb::<C>),
        ("stand on the flat", true, |s, rng| stand::<C>(s, rng, -40.0)),
        ("stand on 30 degrees", true, |s, rng| stand::<C>(s, rng, 40.0)),
        ("start inside, idle", setting.build != Build::Segments, |s, rng| start_inside::<C>(s, rng, 0.0)),
        ("start inside, walking", setting.build != Build::Segments, |s, rng| start_inside::<C>(s, rng, 1.0)),
    ];
    let chosen = situations.into_iter().zip(0..).filter(|((_, applies, _), _)| *applies);
    chosen.map(|((name, _, play), index)| (name, play(setting, &mut Rng(seed * 16 + index)))).collect()
}

pub type Outcome = Result<(), String>;
type Play = fn(Setting, &mut Rng) -> Outcome;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f64 {
    rng.range(low, high).into()
}

/// A controller, seen in the level's pixels.
struct Actor<C> {
    controller: C,
    setting: Setting,
    at: Point,
    on_floor: bool,
}

/// How far from a surface still counts as on it, in pixels: four f32 steps at 1e5.
const CLOSE: f64 = 4.0 / 128.0;

impl<C: Controller> Actor<C> {
    fn new(setting: Setting, level: &Level, start: Point, has_gravity: bool) -> Self {
        let stage = setting.stage(level, start, has_gravity);
        Self { controller: C::enter(&stage), setting, at: setting.pixels(stage.start), on_floor: false }
    }

    /// Returns the way made.
    fn step(&mut self, motion: Point) -> Point {
        let before = self.at;
        let (position, on_floor) = self.controller.step(self.setting.vector(motion));
        (self.at, self.on_floor) = (self.setting.pixels(position), on_floor);
        [self.at[0] - before[0], self.at[1] - before[1]]
    }

    fn land(&mut self) {
        (0..4).for_each(|_| _ = self.step([0.0, -1.0]));
    }

    /// No frame may lose half its step along `pace`, and the whole must be right to 1%.
    fn keep_pace(&mut self, motion: Point, pace: Point, distance: f64, grounded: bool) -> Outcome {
        let speed = pace[0].hypot(pace[1]);
        let mut total = 0.0;
        let frames = (distance / speed).ceil();
        for frame in 0..frames as u32 {
            let [x, y] = self.step(motion);
            let made = (x * pace[0] + y * pace[1]) / speed;
            require!(made >= speed / 2.0, "frame {frame} made {made} of {speed}, at {:?}", self.at);
            require!(self.on_floor == grounded, "on_floor is {} in frame {frame}, at {:?}", self.on_floor, self.at);
            total += made;
        }
        require!((total / (frames * speed) - 1.0).abs() <= 0.01, "made {total} of {}", frames * speed);
        Ok(())
    }

    fn stay(&mut self, frames: u32, mut motion: impl FnMut() -> Point) -> Outcome {
        for frame in 0..frames {
            let made = self.step(motion());
            require!(made == [0.0; 2], "crept by {made:?} in frame {frame}, at {:?}", self.at);
        }
        Ok(())
    }

    fn is_at(&self, axis: usize, expected: f64) -> Outcome {
        require!(
            (self.at[axis] - expected).abs() <= CLOSE + 2.0 * C::SKIN,
            "ended at {:?}, not at {expected}",
            self.at
        );
        Ok(())
    }
}

fn run_over<C: Controller>(setting: Setting, rng: &mut Rng, level: Level) -> Outcome {
    let height = setting.kind.half_height() - 32.0;
    let speed = between(rng, 1.0, 9.0);
    let mut actor = Actor::<C>::new(setting, &level, [between(rng, 0.0, 16.0), height + between(rng, 0.0, 2.0)], true);
    actor.land();
    actor.keep_pace([speed, -between(rng, 0.1, 4.0)], [speed, 0.0], 600.0, true)?;
    actor.is_at(1, height)
}

fn slide_down_a_wall<C: Controller>(setting: Setting, rng: &mut Rng) -> Outcome {
    let start = [40.0 - between(rng, 0.0, 2.0), -between(rng, 16.0, 32.0)];
    let (mut actor, fall) =
        (Actor::<C>::new(setting, &Level::tiles(3..5, -42..0), start, true), -between(rng, 1.0, 9.0));
    actor.keep_pace([between(rng, 0.1, 4.0), fall], [0.0, fall], 600.0, false)?;
    actor.is_at(0, 40.0)
}

fn fall_through<C: Controller>(setting: Setting, rng: &mut Rng, width: f64) -> Outcome {
    let play = if setting.kind == Kind::Box { 0.45 * (width - TILE) } else { 1.5 };
    let start = [width / 2.0 + play * between(rng, -1.0, 1.0), between(rng, 16.0, 20.0)];
    let (mut actor, fall) = (Actor::<C>::new(setting, &Level::shaft(width), start, true), -between(rng, 1.0, 9.0));
    actor.keep_pace([0.0, fall], [0.0, fall], 140.0, false)?;
    actor.step([0.0, -100.0]);
    actor.is_at(1, setting.kind.half_height() - 160.0)
}

fn hit_a_thin_wall<C: Controller>(setting: Setting, rng: &mut Rng) -> Outcome {
    let wall = between(rng, 50.0, 5000.0).round();
    let mut actor = Actor::<C>::new(setting, &Level::slab([wall, -64.0], [wall + 1.0, 64.0]), [0.0, 0.0], true);
    (0..3).try_for_each(|_| {
        actor.step([1e5, 0.0]);
        actor.is_at(0, wall - 8.0)
    })
}

fn wedge<C: Controller>(setting: Setting, rng: &mut Rng) -> Outcome {
    let opening = between(rng, 10.0, 60.0).to_radians();
    let (sin, cos) = between(rng, 0.0, 360.0).to_radians().sin_cos();
    let along = |length: f64| [cos * length, sin * length];
    let speed = between(rng, 2.0, 9.0);
    let mut actor = Actor::<C>::new(setting, &Level::wedge(opening, [cos, sin]), along(220.0), false);
    (0..(260.0 / speed) as u32).for_each(|_| _ = actor.step(along(-speed)));
    // The mover holds a circle of radius 8, and lies in one of radius 14.
    let depth = actor.at[0] * cos + actor.at[1] * sin;
    let sine = (opening / 2.0).sin();
    require!((7.9 / sine..14.1 / sine).contains(&depth), "stopped {depth} from the tip");
    actor.stay(30, || along(-speed))?;
    actor.keep_pace(along(speed), along(speed), 60.0, false)
}

fn walk_a_ramp<C: Controller>(setting: Setting, rng: &mut Rng, degrees: f64, way: f64) -> Outcome {
    let gradient = if degrees == 45.0 { 1.0 } else { degrees.to_radians().tan() };
    let mut ends = [-40.0, 200.0].map(|x: f64| [x, x.clamp(0.0, 160.0) * gradient + setting.kind.half_height()]);
    ends.rotate_left(usize::from(way < 0.0));
    let start = [ends[0][0] + between(rng, -8.0, 8.0), ends[0][1] + 1.0];
    let (mut actor, speed) =
        (Actor::<C>::new(setting, &Level::ramp(gradient, 10), start, true), way * between(rng, 1.0, 9.0));
    actor.land();
    actor.keep_pace([speed, -between(rng, 0.1, 4.0)], [speed, 0.0], 240.0, true)?;
    actor.is_at(1, ends[1][1])
}

fn fail_to_climb<C: Controller>(setting: Setting, rng: &mut Rng) -> Outcome {
    let height = setting.kind.half_height();
    let motion = [between(rng, 1.0, 9.0), -between(rng, 0.1, 4.0)];
    let mut actor =
        Actor::<C>::new(setting, &Level::ramp(3f64.sqrt(), 6), [between(rng, -40.0, -24.0), height + 1.0], true);
    actor.land();
    (0..50).for_each(|_| _ = actor.step(motion));
    actor.stay(30, || motion)?;
    require!(actor.on_floor, "not on the floor at the foot of the slope");
    actor.is_at(0, if setting.kind == Kind::Box { -8.0 } else { -8.0 / 3f64.sqrt() })?;
    actor.is_at(1, height)
}

fn stand<C: Controller>(setting: Setting, rng: &mut Rng, near: f64) -> Outcome {
    let x = near + between(rng, -20.0, 20.0);
    let gradient = 30f64.to_radians().tan();
    let height = if x < 0.0 { setting.kind.half_height() } else { x * gradient + setting.kind.height_over(gradient) };
    let mut actor = Actor::<C>::new(setting, &Level::ramp(gradient, 6), [x, height + between(rng, 0.1, 2.0)], true);
    actor.land();
    actor.stay(1000, || [0.0, -between(rng, 0.1, 4.0)])?;
    require!(actor.on_floor, "not on the floor");
    actor.is_at(0, x).and(actor.is_at(1, height))
}

fn start_inside<C: Controller>(setting: Setting, rng: &mut Rng, walks: f64) -> Outcome {
    let height = setting.kind.half_height();
    let x = between(rng, 0.0, 16.0);
    let mut actor = Actor::<C>::new(setting, &Level::tiles(-3..12, -2..0), [x, height - between(rng, 0.0, 6.0)], true);
    let motion = [walks * between(rng, 1.0, 9.0), -between(rng, 0.1, 4.0)];
    if walks > 0.0 {
        actor.keep_pace(motion, [motion[0], 0.0], 100.0, true)?;
    } else {
        actor.step(motion);
        actor.stay(20, || motion).and(actor.is_at(0, x))?;
    }
    actor.is_at(1, height)
}
