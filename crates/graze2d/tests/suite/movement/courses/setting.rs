//! All that must not matter to a course: units, place, axes, and the mover's shape, size and anchor.

use super::level::Build;
use crate::movement::add;
use crate::random::Rng;
use graze2d::{
    Body, BodyId, Capsule, Circle, Collide, Compound, Move, Mover, Polygon, Rect, Rotation, Segment, Shape, Vec2, World,
};

/// In pixels a frame, each frame: 900 px/s² at 60 frames a second.
pub const GRAVITY: f32 = 0.25;

/// No course reaches further from its origin, in pixels.
const COURSE_REACH: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    Capsule,
    Circle,
    TurnedBox,
    /// A concave body with two legs.
    Arch,
    /// A compound: two boxes side by side, and a round head.
    Robot,
}

impl Kind {
    pub const ALL: &[Self] = &[Self::Box, Self::Capsule, Self::Circle, Self::TurnedBox, Self::Arch, Self::Robot];
    pub const CONVEX: &[Self] = &[Self::Box, Self::Capsule, Self::Circle, Self::TurnedBox];
    pub const UPRIGHT: &[Self] = &[Self::Box, Self::Capsule, Self::Circle, Self::Arch, Self::Robot];
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub kind: Kind,
    pub build: Build,
    /// In pixels, before any turning.
    pub size: Vec2,
    pub degrees: f32,
    /// Where in its box the body has its position, as shares of its size.
    pub anchor: Vec2,
    /// The length of a pixel.
    pub unit: f32,
    /// In pixels.
    pub origin: Vec2,
    /// 1 or -1 for each axis.
    pub signs: Vec2,
    /// Whether rects are made from a corner and a size, so that neighbours need not share their edges exactly.
    pub has_lips: bool,
    pub is_whole: bool,
    /// In pixels a frame.
    pub pace: f32,
}

impl Setting {
    pub fn random(rng: &mut Rng, kinds: &[Kind]) -> Self {
        let kind = rng.pick(kinds);
        let is_whole = rng.chance(0.4);
        let number = |rng: &mut Rng, low: f32, high: f32| {
            let value = rng.range(low, high);
            if is_whole { value.round() } else { value }
        };
        let width = number(rng, 6.0, 16.0);
        let height = if kind == Kind::Circle { width } else { width + number(rng, 0.0, 16.0) };
        let far = Vec2::new(number(rng, -8000.0, 8000.0), number(rng, -8000.0, 8000.0));
        Self {
            kind,
            build: rng.pick(&[Build::Bodies, Build::Bodies, Build::Grid, Build::Compound]),
            size: Vec2::new(width, height),
            degrees: if kind == Kind::TurnedBox { number(rng, 1.0, 89.0) } else { 0.0 },
            anchor: rng.pick(&[[0.5, 0.0], [0.5, 0.5], [0.0, 0.0], [0.0, 1.0]]).into(),
            unit: rng.pick(&[1.0, 1.0 / 16.0, 0.1, 3.7]),
            origin: rng.pick(&[Vec2::ZERO, far]),
            signs: Vec2::new(rng.pick(&[1.0, -1.0]), rng.pick(&[1.0, -1.0])),
            has_lips: rng.chance(0.5),
            is_whole,
            pace: number(rng, 0.5, 5.0),
        }
    }

    /// A length in pixels, which is whole if the setting is.
    pub fn length(&self, rng: &mut Rng, low: f32, high: f32) -> f32 {
        let value = rng.range(low, high);
        if self.is_whole && value.round() >= low && value.round() <= high { value.round() } else { value }
    }

    /// An ulp of the course's largest coordinates, in pixels.
    pub fn ulp(&self) -> f32 {
        (self.origin.x.abs().max(self.origin.y.abs()) + COURSE_REACH) * f32::EPSILON
    }

    pub fn vector(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x * self.signs.x, y * self.signs.y) * self.unit
    }

    pub fn point(&self, [x, y]: [f32; 2]) -> Vec2 {
        self.vector([self.origin.x + x, self.origin.y + y])
    }

    /// The inverse of `vector`.
    pub fn in_pixels(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.x * self.signs.x, vector.y * self.signs.y) / self.unit
    }

    pub fn up(&self) -> Vec2 {
        Vec2::new(0.0, self.signs.y)
    }

    pub fn walker(&self) -> Mover {
        Mover::platformer(self.up())
    }

    pub fn rect(&self, low: [f32; 2], high: [f32; 2]) -> Shape {
        let exact = Rect::from_corners(self.point(low), self.point(high));
        let size = Vec2::new(high[0] - low[0], high[1] - low[1]) * self.unit;
        if self.has_lips { Rect::new(exact.min().x, exact.min().y, size.x, size.y) } else { exact }.into()
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = [f32; 2]>) -> Shape {
        Polygon::new(points.into_iter().map(|point| self.point(point))).unwrap().into()
    }

    pub fn segment(&self, from: [f32; 2], to: [f32; 2]) -> Shape {
        Segment::new(self.point(from), self.point(to)).into()
    }

    /// A row of square tiles of 16 px with their tops at a height, from `left` to at least `right`.
    pub fn tiles(&self, left: f32, right: f32, top: f32) -> impl Iterator<Item = Shape> {
        let lefts = (0..).map(move |index| left + 16.0 * index as f32).take_while(move |&x| x < right);
        lefts.map(move |x| self.rect([x, top - 16.0], [x + 16.0, top]))
    }

    /// The mover's shape, with another height.
    pub fn shape(&self, height: f32) -> Shape {
        let width = self.size.x;
        let at = |x: f32, y: f32| self.vector([(x - self.anchor.x) * width, y - self.anchor.y * self.size.y]);
        let radius = 0.5 * width * self.unit;
        match self.kind {
            Kind::Box | Kind::TurnedBox => Rect::from_corners(at(0.0, 0.0), at(1.0, height)).into(),
            Kind::Circle => Circle::new(at(0.5, 0.5 * width), radius).into(),
            Kind::Capsule => Capsule::new(at(0.5, 0.5 * width), at(0.5, height - 0.5 * width), radius).into(),
            Kind::Robot => {
                let half = |left, right| Rect::from_corners(at(left, 0.0), at(right, height - 0.25 * width)).into();
                let head = Circle::new(at(0.5, height - 0.25 * width), 0.5 * radius).into();
                Compound::new([half(0.0, 0.4), half(0.4, 1.0), head] as [Shape; 3]).unwrap().into()
            }
            Kind::Arch => {
                let legs = [at(0.0, 0.0), at(0.3, 0.0), at(0.5, 0.4 * height), at(0.7, 0.0), at(1.0, 0.0)];
                Polygon::new(legs.into_iter().chain([at(1.0, height), at(0.0, height)])).unwrap().into()
            }
        }
    }

    /// The sides of the mover's bounds, in pixels.
    pub fn span(&self) -> Vec2 {
        let turn = Rotation::from_degrees(self.degrees);
        let [along, across] = [turn.rotate([self.size.x, 0.0]), turn.rotate([0.0, self.size.y])];
        Vec2::new(along.x.abs() + across.x.abs(), along.y.abs() + across.y.abs())
    }

    /// Adds the mover, with the middle of the bottom of its bounds at a point.
    pub fn spawn(&self, world: &mut World, feet: [f32; 2]) -> Actor {
        let id = add(world, Body::moving(self.shape(self.size.y)).rotated(Rotation::from_degrees(self.degrees)));
        let actor = Actor { setting: *self, id, velocity: Vec2::ZERO };
        world.set_position(id, self.point(feet) - self.feet_in_world(world, id)).unwrap();
        actor
    }

    /// Adds the mover a little above a point, and lowers it onto what is there.
    pub fn land(&self, world: &mut World, [x, y]: [f32; 2]) -> Actor {
        let actor = self.spawn(world, [x, y + 1.0]);
        world.move_body(actor.id, self.vector([0.0, -64.0]), &self.walker()).unwrap();
        actor
    }

    /// The middle of the bottom of a body's bounds, in the course's pixels. It is noted in the run's path.
    pub fn feet(&self, world: &World, id: BodyId) -> Vec2 {
        super::PATH.with_borrow_mut(|path| path.extend(world.position(id)));
        self.in_pixels(self.feet_in_world(world, id)) - self.origin
    }

    fn feet_in_world(&self, world: &World, id: BodyId) -> Vec2 {
        let bounds = world.body(id).unwrap().placed_shape().bounds();
        Vec2::new(bounds.center().x, if self.signs.y > 0.0 { bounds.min().y } else { bounds.max().y })
    }
}

/// A body that a game loop moves.
#[derive(Clone, Copy)]
pub struct Actor {
    setting: Setting,
    pub id: BodyId,
    /// In pixels a frame.
    pub velocity: Vec2,
}

impl Actor {
    /// One frame of a platformer that runs at this pace.
    pub fn run(&mut self, world: &mut World, pace: f32, mover: &Mover) -> Move {
        let motion = self.setting.vector([pace, self.velocity.y - GRAVITY]);
        let moved = world.move_body(self.id, motion, mover).unwrap();
        super::PATH.with_borrow_mut(|path| path.push(moved.position));
        self.velocity = self.setting.in_pixels(moved.velocity(motion));
        moved
    }

    pub fn feet(&self, world: &World) -> Vec2 {
        self.setting.feet(world, self.id)
    }

    /// Runs until it has passed `goal`. It must stay on the floor at full pace, and meet no wall. Returns its path.
    pub fn walk_to(&mut self, world: &mut World, goal: f32, mover: &Mover) -> Result<Vec<Vec2>, String> {
        let mut feet = self.feet(world);
        let pace = self.setting.pace.copysign(goal - feet.x);
        let mut path = Vec::new();
        while (goal - feet.x) * pace > 0.0 {
            let moved = self.run(world, pace, mover);
            let next = self.feet(world);
            let is_at_full_pace = (next.x - feet.x - pace).abs() <= 32.0 * self.setting.ulp();
            let on_floor = moved.on_floor;
            let on_wall = moved.on_wall;
            super::require!(
                on_floor && !on_wall && is_at_full_pace,
                "from {feet:?} to {next:?} at a pace of {pace}: on_floor {on_floor}, on_wall {on_wall}"
            );
            feet = next;
            path.push(feet);
        }
        Ok(path)
    }
}
