//! The calls, and the stages of a move.

use super::field::{Field, filter};
use super::figure::Figure;
use super::nearby::Nearby;
use super::platform::move_platform;
use super::run::{Respond, Run};
use super::slide::{Ending, Style};
use super::{Move, Mover, Response};
use crate::Error;
use crate::math::{Vec2, Wide, finite, vec2};
use crate::query::Hit;
use crate::world::{BodyId, BodyRef, Data, MoveBuffers, Space, World};
use alloc::vec::Vec;

impl<T> World<T> {
    /// Moves a body by `motion`, as far as the solids that it [meets](crate::Body::mask) allow.
    ///
    /// At any speed it passes through no solid, and if it starts free it ends free, by the exact test. Touching a
    /// surface never hinders a move along it or away from it. A body that starts inside solids is pushed out first.
    ///
    /// ```
    /// use graze2d::{Body, Mover, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(40.0, -500.0, 1.0, 1000.0)))?;
    /// let player = world.insert(Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)))?;
    /// let moved = world.move_body(player, [5000.0, 30.0], &Mover::slide())?;
    /// assert_eq!(moved.position, Vec2::new(24.0, 30.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the motion is not finite, the body has no area, or the mover holds a bad number.
    pub fn move_body(&mut self, id: BodyId, motion: impl Into<[f32; 2]>, mover: &Mover) -> Result<Move, Error> {
        let (space, _, buffers) = self.parts_for_moving();
        let moved = find_move(space, buffers, id, vec2(motion), mover, None)?;
        space.set_position(id, moved.position).map(|()| moved)
    }

    /// Like [`move_body`](Self::move_body), but `respond` sees every hit, in order, and picks the response.
    ///
    /// The answer takes the place of the mover's own response. The closure also sees the bodies that the move starts in,
    /// sensors too, with `started_inside`, and a platformer's floor. A sensor never blocks, whatever
    /// the answer. A body that was let through is not offered again in this move.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Mover, Rect, Response, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(10.0, -5.0, 1.0, 10.0)).data("glass"))?;
    /// world.insert(Body::fixed(Rect::new(20.0, -5.0, 1.0, 10.0)).data("steel"))?;
    /// let bullet = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)).data("bullet"))?;
    ///
    /// let mut seen = Vec::new();
    /// let moved = world.move_body_with(bullet, [900.0, 0.0], &Mover::stop(), |body, _hit| {
    ///     seen.push(*body.data());
    ///     if *body.data() == "glass" { Response::PassThrough } else { Response::Stop }
    /// })?;
    /// assert_eq!((seen, moved.position.x), (vec!["glass", "steel"], 19.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn move_body_with(
        &mut self,
        id: BodyId,
        motion: impl Into<[f32; 2]>,
        mover: &Mover,
        respond: impl FnMut(BodyRef<T>, Hit) -> Response,
    ) -> Result<Move, Error> {
        let (space, data, buffers) = self.parts_for_moving();
        let moved = find_move(space, buffers, id, vec2(motion), mover, Some(&mut by_id(space, data, respond)))?;
        space.set_position(id, moved.position).map(|()| moved)
    }

    /// What [`move_body`](Self::move_body) would return. Nothing moves.
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn preview_move(&self, id: BodyId, motion: impl Into<[f32; 2]>, mover: &Mover) -> Result<Move, Error> {
        find_move(&self.space, &mut MoveBuffers::default(), id, vec2(motion), mover, None)
    }

    /// What [`move_body_with`](Self::move_body_with) would return. Nothing moves.
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn preview_move_with(
        &self,
        id: BodyId,
        motion: impl Into<[f32; 2]>,
        mover: &Mover,
        respond: impl FnMut(BodyRef<T>, Hit) -> Response,
    ) -> Result<Move, Error> {
        let respond: Respond = Some(&mut by_id(&self.space, &self.data, respond));
        find_move(&self.space, &mut MoveBuffers::default(), id, vec2(motion), mover, respond)
    }

    /// Moves a platform, paddle or door by `motion`. Nothing stops it. It carries the bodies that stand on it and pushes
    /// those that it runs into, and they carry and push others in turn. `moved` is refilled with those bodies, by id.
    ///
    /// `riders` says what standing means, so with any mover but a [platformer](Mover::platformer) bodies are only
    /// pushed. A push changes no velocity: a body that heads for the platform meets it in its own next move. Fixed bodies,
    /// sensors and one-way bodies are never pushed: make platforms fixed, and they will not push each other.
    /// A body with nowhere to go is left where it was stopped, and marked as [`crushed`](Move::crushed).
    ///
    /// ```
    /// use graze2d::{Body, Mover, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.insert(Body::fixed(Rect::new(0.0, -8.0, 64.0, 8.0)))?;
    /// let player = world.insert(Body::moving(Rect::new(0.0, 0.0, 16.0, 16.0)))?;
    /// world.move_platform(lift, [3.0, 2.0], &Mover::platformer([0.0, 1.0]), &mut Vec::new())?;
    /// assert_eq!(world.position(player), Some(Vec2::new(3.0, 2.0)));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the motion is not finite, or the mover holds a bad number.
    pub fn move_platform(
        &mut self,
        id: BodyId,
        motion: impl Into<[f32; 2]>,
        riders: &Mover,
        moved: &mut Vec<(BodyId, Move)>,
    ) -> Result<(), Error> {
        let (space, _, buffers) = self.parts_for_moving();
        move_platform(space, buffers, id, vec2(motion), riders, moved)
    }
}

/// Hides the type of the caller's data, so that the mover is compiled once.
fn by_id<T>(
    space: &Space,
    data: &Data<T>,
    mut respond: impl FnMut(BodyRef<T>, Hit) -> Response,
) -> impl FnMut(BodyId, Hit) -> Response {
    move |id, hit| match (space.body(id), data.get(id.index())) {
        (Ok(body), Some(data)) => respond(body.with_data(data), hit),
        _ => Response::Ignore,
    }
}

fn find_move(
    space: &Space,
    buffers: &mut MoveBuffers,
    id: BodyId,
    motion: Vec2,
    mover: &Mover,
    respond: Respond,
) -> Result<Move, Error> {
    let (body, motion, footing) = (space.body(id)?, finite(motion, "motion")?.wide(), mover.footing()?);
    Figure::with(body, &mut buffers.triangles, |figure| {
        // Slopes and steps take a body a little further than its motion.
        let (mut nearby, size) = (Nearby::UNKNOWN, (figure.extent.max - figure.extent.min).magnitude());
        let reach = 1.25 * motion.magnitude() + footing.map_or(0.0, |footing| footing.step_height) + size / 64.0;
        if reach <= 2.0 * size {
            nearby.fetch(space, figure.extent.shifted(body.position().wide()).grown(reach), filter(body));
        }
        let field =
            Field { space, body, figure, nearby: &nearby, drop_through: mover.drop_through, ignores: &|_| false };
        Run { respond, ..Run::new(field, footing, mover.response, &mut buffers.run) }.complete(motion)
    })
}

impl Run<'_, '_> {
    fn complete(mut self, motion: Wide) -> Move {
        let started_inside = self.push_out();
        let start = self.point;
        let ending = self.slide(motion, if self.footing.is_some() { Style::Platformer } else { Style::Plain });
        self.find_ground(start, &ending);
        self.correct_velocity(&ending);
        if started_inside {
            let position = self.settle().or_else(|| self.leave_pocket(start));
            self.outcome.crushed = position.is_none();
            self.outcome.position = position.unwrap_or(self.outcome.position);
        } else if !self.stays(start, &ending) {
            self.outcome.position = self.settle().unwrap_or(self.outcome.position);
        }
        self.outcome
    }

    /// Whether the body is at rest. Against a slanted surface no f32 position is flush, and trying for a better one
    /// each frame would make the body creep.
    fn stays(&self, start: Wide, ending: &Ending) -> bool {
        let is_slanted = |direction: Wide| direction.x != 0.0 && direction.y != 0.0;
        let mut directions =
            self.blocks.newest_first().map(|block| block.1).chain(self.footing.map(|footing| footing.up));
        self.point == start
            || ((ending.stuck || ending.motion == Wide::ZERO)
                && (self.point - start).magnitude() <= self.field.resting_gap(start)
                && directions.any(is_slanted))
    }

    /// The nearest way out led to a pocket that holds no f32 position, so this looks for a roomier one.
    fn leave_pocket(&mut self, pocket: Wide) -> Option<Vec2> {
        self.point = pocket;
        self.point = self.way_out(self.field.resting_gap(pocket))?;
        self.settle_nearby()
    }
}
