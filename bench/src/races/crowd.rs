//! A bunched horde: every enemy chases the player, gives way to the others and slides along walls.
//!
//! Rapier does that with dynamic bodies. The two crowds take different paths, so each is judged alone: no enemy may end in
//! a wall. How deep enemies are left in each other goes to standard error.

use super::costs::MILLISECOND;
use crate::harness::{Bench, Cost, Outcome, Time, nanoseconds};
use crate::peers::rapier::{collider, vector};
use crate::scenes::Rng;
use graze2d::{Body, BodyId, Circle, Collide, Mover, Rect, Rotation, Shape, Vec2, World};
use rapier2d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

const TITLE: &str = "crowd/3000-bunched-enemies/frame";
const WALLS: u32 = 1;
const ENEMIES: u32 = 2;

/// In pixels a frame.
const PACE: f32 = 1.3;

/// Frames in which the horde gathers, and those that are timed.
const GATHERING: usize = 300;
const TIMED: usize = 200;

struct Level {
    walls: Vec<Shape>,
    enemies: Vec<(Shape, Vec2)>,
}

trait Horde {
    fn chase(&mut self, player: Vec2);
    fn positions(&self) -> Vec<Vec2>;
}

/// Pillars of 3 × 3 tiles every 192 px, and boxes and circles scattered between them.
fn level(mut rng: Rng) -> Level {
    let corners = || (-6i8..6).flat_map(|pillar| [0.0, 16.0, 32.0].map(|at| 192.0 * f32::from(pillar) + 72.0 + at));
    let walls: Vec<Shape> =
        corners().flat_map(|y| corners().map(move |x| Rect::new(x, y, 16.0, 16.0).into())).collect();
    let shapes: [Shape; 2] = [Rect::from_center([0.0, 0.0], [10.4, 12.2]).into(), Circle::new([0.0, 0.0], 5.3).into()];
    let is_open = |&at: &Vec2| walls.iter().all(|wall| wall.distance(&at) > 9.0);
    let places = std::iter::repeat_with(|| Vec2::from(rng.pair(-500.0, 500.0))).filter(is_open);
    let enemies = shapes.into_iter().cycle().zip(places).take(3000).collect();
    Level { walls, enemies }
}

struct Ours(World, Vec<BodyId>);

impl Ours {
    fn enter(level: &Level) -> Self {
        let mut world = World::new();
        world
            .insert_all(level.walls.iter().map(|wall| Body::fixed(wall.clone()).layers(WALLS)))
            .expect("finite bodies");
        let enemies = level.enemies.iter().map(|(shape, at)| Body::moving(shape.clone()).at(*at).layers(ENEMIES));
        let ids = world.insert_all(enemies).expect("finite bodies");
        Self(world, ids)
    }
}

impl Horde for Ours {
    fn chase(&mut self, player: Vec2) {
        let Self(world, enemies) = self;
        let mover = Mover::slide().mask(WALLS);
        for &id in enemies.iter() {
            let heading = (player - world.position(id).expect("a living body")).normalize_or_zero();
            world.move_body(id, heading * PACE, &mover).expect("a living body");
        }
        world.separate(ENEMIES, 1.0, &mover).expect("a sound mover");
    }

    fn positions(&self) -> Vec<Vec2> {
        self.1.iter().filter_map(|&id| self.0.position(id)).collect()
    }
}

struct Rapier(PhysicsWorld, Vec<RigidBodyHandle>);

impl Rapier {
    /// Default settings, but for the unit. The bodies have no friction and do not turn.
    fn enter(level: &Level) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(Vec2::ZERO);
        world.integration_parameters.length_unit = 16.0;
        level.walls.iter().for_each(|wall| _ = world.insert_collider(collider(wall).friction(0.0), None));
        let insert = |(shape, at): &(Shape, Vec2)| {
            let body = RigidBodyBuilder::dynamic().translation(vector(*at)).lock_rotations();
            world.insert(body, collider(shape).friction(0.0)).0
        };
        let handles = level.enemies.iter().map(insert).collect();
        Self(world, handles)
    }
}

impl Horde for Rapier {
    fn chase(&mut self, player: Vec2) {
        for &handle in &self.1 {
            let body = &mut self.0.bodies[handle];
            body.set_linvel((vector(player) - body.translation()).normalize_or_zero() * (60.0 * PACE), true);
        }
        self.0.step();
    }

    fn positions(&self) -> Vec<Vec2> {
        self.1.iter().map(|&handle| self.0.bodies[handle].translation().to_array().into()).collect()
    }
}

pub fn run(bench: &mut Bench) {
    let Some(level) = bench.start(TITLE).map(level) else { return };
    let ours = (0..3).map(|_| play(bench, "graze2d", &level, Ours::enter(&level))).fold(f64::INFINITY, f64::min);
    let mut times = vec![Time::new("graze2d", ours)];
    if bench.wants_contender("rapier") {
        times.push(Time::new("rapier", play(bench, "rapier", &level, Rapier::enter(&level))));
    }
    bench.record(Outcome { title: TITLE.to_owned(), target: Some(5.0), times });
    bench.costs.push(Cost { title: format!("cost/{TITLE}"), nanoseconds: ours, limit: Some(2.0 * MILLISECOND) });
}

/// The player circles slowly. Returns the mean time of a frame.
fn play(bench: &mut Bench, name: &str, level: &Level, mut horde: impl Horde) -> f64 {
    let mut chase = |frame: usize| horde.chase(Rotation::from_degrees(0.3 * frame as f32).rotate([150.0, 0.0]));
    (0..GATHERING).for_each(&mut chase);
    let time = nanoseconds(false, || (GATHERING..GATHERING + TIMED).for_each(chase));

    let Ours(mut judge, ids) = Ours::enter(level);
    ids.iter().zip(horde.positions()).for_each(|(&id, at)| judge.set_position(id, at).expect("a finite position"));
    let mut contacts = Vec::new();
    judge.contacts(&mut contacts);
    contacts.retain(|(_, contact)| contact.depth > 0.0);
    let in_walls = contacts.iter().filter(|(pair, _)| pair.a.min(pair.b) < ids[0]).count();
    let depth = contacts.iter().map(|(_, contact)| contact.depth).sum::<f32>() / contacts.len() as f32;
    eprintln!("{TITLE}: {name} left {} overlaps, {depth:.1} px deep on average, {in_walls} in walls", contacts.len());
    if name == "graze2d" && in_walls > 0 {
        bench.mismatches.push(format!("{TITLE}, seed {}: {in_walls} enemies ended in walls", bench.seed));
    }
    time / TIMED as f64
}
