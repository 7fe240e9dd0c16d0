//! What the caller is told.

use crate::math::{DVec2, Few, Vec2, vec2};
use crate::query::Hit;
use crate::world::BodyId;

/// What came of a move. In its hits, `time` is the share of the move that had been used.
///
/// ```
/// use graze2d::{Body, Circle, Mover, Rect, Vec2, World};
///
/// let mut world = World::new();
/// let wall = world.insert(Body::fixed(Rect::new(5.0, -50.0, 1.0, 100.0)))?;
/// let ball = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)))?;
///
/// let velocity = Vec2::new(6.0, 2.0);
/// let moved = world.move_body(ball, velocity, &Mover::bounce())?;
/// assert_eq!(moved.position, Vec2::new(2.0, 2.0));
/// assert_eq!(moved.hit.map(|(body, _)| body), Some(wall));
/// assert_eq!(moved.velocity(velocity), Vec2::new(-6.0, 2.0));
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The body's position afterwards.
    pub position: Vec2,
    /// Whether a platformer ended on a floor.
    pub on_floor: bool,
    /// Whether the body ran into a wall. To any mover but a platformer, every solid is a wall.
    pub on_wall: bool,
    /// Whether a platformer ran into a ceiling.
    pub on_ceiling: bool,
    /// Whether the body had nowhere to go: it was left overlapping a solid, or a platform has passed through it.
    pub crushed: bool,
    /// The floor that a platformer ended on.
    pub floor: Option<(BodyId, Hit)>,
    /// The last wall that the body ran into. Its normal is the way to jump off it.
    pub wall: Option<(BodyId, Hit)>,
    /// The last ceiling that a platformer ran into.
    pub ceiling: Option<(BodyId, Hit)>,
    /// The first solid that the body met and did not ignore.
    pub hit: Option<(BodyId, Hit)>,
    /// The first sensor that the body entered, even if it left it again.
    pub sensor: Option<(BodyId, Hit)>,
    /// The first body that it [pushed](crate::Mover::pushes), or tried to.
    pub pushed: Option<(BodyId, Hit)>,
    /// How far its floor or its parent has moved it since its own last move, or in the list of a platform's move, in that
    /// one. Add it to the velocity of a jump, so that the body keeps its floor's motion.
    pub carried: Vec2,
    /// What became of a unit velocity along x and of one along y.
    pub(crate) correction: [DVec2; 2],
}

/// What a mover takes a solid for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Surface {
    Floor,
    Wall,
    Ceiling,
}

impl Move {
    #[inline(always)]
    pub(crate) fn at(position: Vec2) -> Self {
        Self {
            position,
            on_floor: false,
            on_wall: false,
            on_ceiling: false,
            crushed: false,
            floor: None,
            wall: None,
            ceiling: None,
            hit: None,
            sensor: None,
            pushed: None,
            carried: Vec2::ZERO,
            correction: [DVec2::new(1.0, 0.0), DVec2::new(0.0, 1.0)],
        }
    }

    /// The velocity to go on with, given the one that led to this move: reflected by bounces, and without the parts
    /// that solids stopped. One that is not finite comes back as it is.
    #[inline]
    #[must_use]
    pub fn velocity(&self, before: impl Into<[f32; 2]>) -> Vec2 {
        let before = vec2(before);
        let [along_x, along_y] = self.correction;
        if before.is_finite() { (along_x * before.x.into() + along_y * before.y.into()).round() } else { before }
    }

    /// Whether `record` has any use for a hit on such a surface. The floor that counts is the one at the end.
    #[inline(always)]
    pub(super) fn would_record(&self, surface: Surface) -> bool {
        surface != Surface::Floor || self.hit.is_none()
    }

    /// Enters a solid that has just blocked the body: as its first hit if it is that, and as the `surface`.
    #[inline(always)]
    pub(super) fn record(&mut self, hit: (BodyId, Hit), surface: Surface) {
        self.hit.get_or_insert(hit);
        let (is_touched, last) = match surface {
            Surface::Wall => (&mut self.on_wall, &mut self.wall),
            Surface::Ceiling => (&mut self.on_ceiling, &mut self.ceiling),
            Surface::Floor => return,
        };
        *is_touched = true;
        // A body that slides along a face meets it again after each other block.
        if last.is_none_or(|(body, earlier)| (body, earlier.normal) != (hit.0, hit.1.normal)) {
            *last = Some(hit);
        }
    }

    /// Enters the floor that the body ends on.
    #[inline(always)]
    pub(super) fn record_floor(&mut self, body: BodyId, hit: Hit) {
        self.on_floor = true;
        self.floor = Some((body, hit));
    }

    /// Changes the velocity by a linear map.
    #[inline]
    pub(super) fn correct(&mut self, change: impl Fn(DVec2) -> DVec2) {
        self.correction = self.correction.each(change);
    }

    #[inline]
    pub(super) fn stop(&mut self) {
        self.correction = [DVec2::ZERO; 2];
    }

    /// Takes the part along a unit vector out of the velocity.
    #[inline]
    pub(super) fn stop_along(&mut self, direction: DVec2) {
        self.correct(|velocity| velocity - direction * velocity.dot(direction));
    }

    /// Takes in a later shove of the same body. If a solid has stopped the body, `hit` keeps naming that solid.
    pub(super) fn add(&mut self, later: &Self) {
        let was_stopped = self.on_wall || self.on_ceiling;
        self.position = later.position;
        self.hit = if was_stopped { self.hit } else { later.hit.or(self.hit) };
        self.sensor = self.sensor.or(later.sensor);
        self.wall = later.wall.or(self.wall);
        self.ceiling = later.ceiling.or(self.ceiling);
        self.on_wall = self.wall.is_some();
        self.on_ceiling = self.ceiling.is_some();
    }

    /// Takes in a later stage of a platform's turn.
    pub(super) fn add_stage(&mut self, later: &Self) {
        let hit = self.hit.or(later.hit);
        self.add(later);
        self.hit = hit;
        self.floor = later.floor;
        self.on_floor = later.on_floor;
        self.crushed |= later.crushed;
        self.carried = self.carried.saturating_add(later.carried);
    }
}
