//! Many moving bodies in one world, and the time that their collisions take.

use std::time::{Duration, Instant};

use graze2d::{Body, BodyId, Circle, Error, Filter, Pair, Rect, Rotation, Shape, Vec2, World};

/// The most bodies in a swarm.
pub const MAX_BODIES: usize = 100_000;
/// The size of the field, whose corner is the origin.
pub const FIELD: Vec2 = Vec2::new(1280.0, 720.0);
/// The share of the field that the bodies' boxes add up to. Bodies shrink as their number grows.
const COVER: f32 = 0.14;

/// One body of the swarm.
pub struct Member {
    /// Its center.
    pub position: Vec2,
    /// Half its width.
    pub radius: f32,
    /// A circle, or else a square.
    pub is_round: bool,
    /// Whether it is in a pair.
    pub is_colliding: bool,
    body: BodyId,
    velocity: Vec2,
}

/// Circles and squares that fly straight, through each other, and bounce off the field's edges.
pub struct Swarm {
    /// By the index of their bodies.
    pub members: Vec<Member>,
    /// The pairs that intersect.
    pub pairs: Vec<Pair>,
    /// What the last step spent in `World::set_position`.
    pub moving: Duration,
    /// What the last step spent in `World::pairs`.
    pub pairing: Duration,
    world: World,
}

impl Swarm {
    /// The same swarm for the same count.
    pub fn new(count: usize) -> Result<Self, Error> {
        let mut world = World::new();
        let mut random = fastrand::Rng::with_seed(1);
        let mean_radius = (COVER * FIELD.x * FIELD.y / count as f32).sqrt() / 2.0;
        let member = |_| {
            let position = Vec2::new(random.f32() * FIELD.x, random.f32() * FIELD.y);
            let velocity = Rotation::from_degrees(360.0 * random.f32()).rotate([20.0 + 40.0 * random.f32(), 0.0]);
            let radius = mean_radius * (0.6 + 0.8 * random.f32());
            let is_round = random.bool();
            let shape: Shape = if is_round {
                Circle::new(Vec2::ZERO, radius).into()
            } else {
                Rect::from_center(Vec2::ZERO, [2.0 * radius; 2]).into()
            };
            let body = world.insert(Body::moving(shape).at(position))?;
            Ok(Member { position, radius, is_round, is_colliding: false, body, velocity })
        };
        let members = (0..count).map(member).collect::<Result<_, Error>>()?;
        Ok(Self { members, pairs: Vec::new(), moving: Duration::ZERO, pairing: Duration::ZERO, world })
    }

    /// Sends the bodies that meet a circle away from its center.
    pub fn scatter(&mut self, circle: Circle) {
        for body in self.world.intersecting(&circle, Filter::ALL) {
            let member = &mut self.members[body.index()];
            let away = member.position - circle.center();
            if away != Vec2::ZERO {
                member.velocity = away * (member.velocity.length() / away.length());
            }
        }
    }

    /// Moves every body, and finds every pair.
    pub fn step(&mut self, seconds: f32) -> Result<(), Error> {
        let inwards =
            |speed: f32, at: f32, end: f32| if (0.0..=end).contains(&at) { speed } else { speed.copysign(-at) };
        for Member { position, velocity, is_colliding, .. } in &mut self.members {
            *velocity = Vec2::new(inwards(velocity.x, position.x, FIELD.x), inwards(velocity.y, position.y, FIELD.y));
            *position += *velocity * seconds;
            *is_colliding = false;
        }

        let start = Instant::now();
        for member in &self.members {
            self.world.set_position(member.body, member.position)?;
        }
        self.moving = start.elapsed();
        self.world.pairs(&mut self.pairs);
        self.pairing = start.elapsed() - self.moving;

        for body in self.pairs.iter().flat_map(|pair| [pair.a, pair.b]) {
            self.members[body.index()].is_colliding = true;
        }
        Ok(())
    }
}
