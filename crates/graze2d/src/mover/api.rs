//! The public calls.

use super::character::Character;
use super::convoy;
use super::crowd::separate;
use super::request::{AllBuffers, Closure, MoveRequest, Preview};
use super::sweep::{cast_turning, cast_turning_all};
use super::turning::turn_body;
use super::workspace::Workspace;
use super::{Move, Mover, Response};
use crate::Error;
use crate::math::{Displacement, Pose, Rotation, Vec2, finite, vec2};
use crate::query::{Collide, Hit};
use crate::shape::{View, ViewStorage};
use crate::sort::sort;
use crate::world::{BodyId, BodyRef, BodyStore, Data, Filter, World};
use alloc::vec::Vec;

impl<T> World<T> {
    /// Moves a body by `motion`, as far as the solids that it [meets](crate::Body::mask) allow.
    ///
    /// At any speed it passes through no solid, and if it starts free it ends free, by the exact test. Touching a
    /// surface never hinders a move along it or away from it. A body that starts inside solids is pushed out first,
    /// but never through a wall: with no room on its own side it stays, [`crushed`](Move::crushed).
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
        move_body(&mut self.store, &mut self.workspace, id, vec2(motion), mover, None)
    }

    /// Like [`move_body`](Self::move_body), but `respond` sees every hit, in order, and picks the response.
    ///
    /// The answer takes the place of the mover's own response. The closure also sees the bodies that the move starts in,
    /// sensors too, with `started_inside`, and a platformer's floor. A sensor never blocks, whatever
    /// the answer. A body that was let through is not offered again in this move. Of solids that are met at one moment it sees
    /// each. Then `Stop` goes before `Bounce`, and that before `Slide`.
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
        let closure: Closure = Some(&mut with_data(&self.data, respond));
        move_body(&mut self.store, &mut self.workspace, id, vec2(motion), mover, closure)
    }

    /// What [`move_body`](Self::move_body) would return. Nothing moves. If it would [push](Mover::pushes) something,
    /// the preview costs a clone of the moving bodies.
    ///
    /// # Errors
    /// As for `move_body`.
    pub fn preview_move(&self, id: BodyId, motion: impl Into<[f32; 2]>, mover: &Mover) -> Result<Move, Error> {
        preview(&self.store, &self.workspace, id, vec2(motion), mover, None).map(|preview| preview.outcome)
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
        PendingMove::new(self, id, vec2(motion), *mover, respond).map(|pending| pending.outcome())
    }

    /// Refills `out`, by id, with the bodies that the last [`move_body`](Self::move_body), [`turn_body`](Self::turn_body) or
    /// [`separate`](Self::separate) has pushed or carried: crates and their riders, passengers, or the crowd. Those are the sprites
    /// to move besides the body's own. Attached bodies that follow exactly are not listed, and the list is not saved.
    ///
    /// ```
    /// use graze2d::{Body, Mover, Rect, World};
    ///
    /// let mut world = World::new();
    /// let ids = world.insert_all([0.0, 20.0, 40.0, 90.0].map(|x| Body::moving(Rect::new(x, 0.0, 16.0, 16.0))))?;
    /// world.move_body(ids[0], [30.0, 0.0], &Mover::slide().pushes(1))?;
    /// let mut pushed = Vec::new();
    /// world.pushed(&mut pushed);
    /// assert_eq!(pushed, [ids[1], ids[2]]);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn pushed(&self, out: &mut Vec<BodyId>) {
        list_pushed(&self.store, out);
    }

    /// Turns a body about its origin, the shorter way round, as far as there is room. Returns the share of the turn that was made.
    ///
    /// The body slides off what it meets, by no more than its corners travel, unless its mover [stops](Mover::stop). So a tank that is
    /// flush with a wall can steer away from it. It passes through no solid and pushes none, and if it starts free it ends free. One that
    /// starts inside solids is pushed out first, as by a move.
    ///
    /// ```
    /// use graze2d::{Body, Mover, Rect, Rotation, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(-100.0, -18.0, 200.0, 10.0)))?;
    /// let tank = world.insert(Body::moving(Rect::from_center([0.0, 0.0], [40.0, 16.0])))?;
    /// assert_eq!(world.turn_body(tank, Rotation::from_degrees(30.0), &Mover::slide())?, 1.0);
    /// assert!((world.body(tank).unwrap().bounds().min().y + 8.0).abs() < 1e-4); // it still touches the wall
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the body has no area, or the mover holds a bad number.
    pub fn turn_body(&mut self, id: BodyId, rotation: Rotation, mover: &Mover) -> Result<f32, Error> {
        self.store.body(id)?;
        turn_body(&mut self.store, &mut self.workspace.buffers().moves, mover.checked()?, (id, rotation))
    }

    /// Moves a platform, paddle or door by `motion`. Nothing stops it, unless it is [not to crush](Mover::crushes). It
    /// carries the bodies that stand on it and pushes those that it runs into, and they carry and push others in turn. `moved` is
    /// refilled with those bodies, by id.
    ///
    /// `riders` says what standing means, so with any mover but a [platformer](Mover::platformer) bodies are only
    /// pushed. With one they walk as they are carried or pushed, up its slopes and steps, each with the `up` of its own last move.
    /// A push changes no velocity: a body that heads for the platform meets it in its own next move. Fixed bodies,
    /// sensors and one-way bodies are never pushed: make platforms fixed, and they will not push each other.
    /// A body with nowhere to go holds up those behind it. The one that the platform then overlaps, or has passed
    /// through, is marked as [`crushed`](Move::crushed), unless there is room beside it within the platform's travel.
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
        let body = self.store.body(id)?;
        let position = body.position().saturating_add(finite(motion, "motion")?);
        self.move_platform_to(id, Pose::from_parts(position, body.rotation()), riders, moved)
    }

    /// Like [`move_platform`](Self::move_platform), to a pose. The platform also turns about its origin, the shorter way
    /// round, as [`Pose::lerp`] does.
    ///
    /// Riders stay upright and keep their place on it, so a seesaw that swings back brings them back. However far it turns in
    /// one call, it passes through no body that has room to give way.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Mover, Pose, Rect, Rotation, World};
    ///
    /// let mut world = World::new();
    /// let blade = world.insert(Body::fixed(Rect::new(0.0, -0.5, 100.0, 1.0)))?;
    /// let ball = world.insert(Body::moving(Circle::new([0.0, 0.0], 2.0)).at([30.0, 30.0]))?;
    /// let upright = Pose::new([0.0, 0.0], Rotation::from_degrees(90.0));
    /// world.move_platform_to(blade, upright, &Mover::slide(), &mut Vec::new())?;
    /// assert!(world.position(ball).unwrap().x <= -2.5);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, or the mover holds a bad number.
    pub fn move_platform_to(
        &mut self,
        id: BodyId,
        pose: Pose,
        riders: &Mover,
        moved: &mut Vec<(BodyId, Move)>,
    ) -> Result<(), Error> {
        move_platform(&mut self.store, &mut self.workspace, id, pose, riders, moved)
    }

    /// The first body that a shape runs into as it goes from one pose to another, as [`Pose::lerp`] does: a sword's swing.
    ///
    /// With a turn, this cannot be exact. It misses no overlap that is deeper than one f32 step, and the shape is free at the
    /// hit's `time`, within 16 steps of the surface. Those are steps of the largest coordinate that the shape could have if it
    /// turned all the way round. Leaving a surface or rolling along one is no hit, and a start that overlaps is one at time 0.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Filter, Pose, Rotation, Segment, World};
    ///
    /// let mut world = World::new();
    /// let orc = world.insert(Body::moving(Circle::new([20.0, 20.0], 1.0)))?;
    /// let sword = Segment::new([0.0, 0.0], [40.0, 0.0]);
    /// let raised = Pose::new([0.0, 0.0], Rotation::from_degrees(90.0));
    /// let (struck, hit) = world.cast_turning(&sword, Pose::IDENTITY, raised, Filter::ALL).unwrap();
    /// assert_eq!((struck, (90.0 * hit.time).round()), (orc, 43.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn cast_turning(&self, shape: &impl Collide, from: Pose, to: Pose, filter: Filter) -> Option<(BodyId, Hit)> {
        cast_turning(&self.store, shape.view(), Displacement { from, to }, filter)
    }

    /// Refills `out` with every body that a shape runs into in a [`cast_turning`](Self::cast_turning), earliest first.
    pub fn cast_turning_all(
        &self,
        shape: &impl Collide,
        from: Pose,
        to: Pose,
        filter: Filter,
        out: &mut Vec<(BodyId, Hit)>,
    ) {
        cast_turning_all(&self.store, shape.view(), Displacement { from, to }, filter, out);
    }

    /// Spreads out a crowd: moves each two overlapping moving bodies on these layers apart by `share` of their depth, half each.
    ///
    /// Each body makes one move by `mover`, so walls hold, and no further than its own size. The bodies of the crowd do not block
    /// each other meanwhile, and their masks play no part in who is separated. Attached sensors, and bodies without area, are left alone.
    ///
    /// A body whose pushes cancel each other goes away from the centres of its neighbours instead, so a heap of any shapes opens on
    /// all sides, in a way that depends on their ids. Where more than eight bodies are on nearly one spot, each call takes only some
    /// of their pairs, so that its time grows in proportion to the crowd.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Mover, Vec2, World};
    ///
    /// const ENEMIES: u32 = 1 << 1;
    /// let mut world = World::new();
    /// let enemy = |x: f32| Body::moving(Circle::new([0.0, 0.0], 5.0)).at([x, 0.0]).layers(ENEMIES);
    /// let ids = world.insert_all([enemy(0.0), enemy(6.0)])?;
    /// world.separate(ENEMIES, 0.5, &Mover::slide())?;
    /// assert_eq!([world.position(ids[0]), world.position(ids[1])], [Some(Vec2::new(-1.0, 0.0)), Some(Vec2::new(7.0, 0.0))]);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `share` is not from 0 to 1, or the mover holds a bad number.
    pub fn separate(&mut self, layers: u32, share: f32, mover: &Mover) -> Result<(), Error> {
        separate(&mut self.store, self.workspace.buffers(), layers, share, mover)
    }

    /// Whether a body would be free if it had this shape and position: ask before it stands up, grows or teleports.
    ///
    /// The shape is turned as the body is. What counts is what would push the body out in a move by `mover`, so not
    /// sensors or one-way bodies. Touching is free.
    ///
    /// ```
    /// use graze2d::{Body, Mover, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(0.0, 10.0, 50.0, 4.0)))?; // a low ceiling
    /// let player = world.insert(Body::moving(Rect::new(0.0, 0.0, 8.0, 8.0)))?;
    /// let standing = Rect::new(0.0, 0.0, 8.0, 16.0);
    /// assert!(!world.fits(player, &standing, [0.0, 0.0], &Mover::slide())?);
    /// assert!(world.fits(player, &standing, [-8.0, 0.0], &Mover::slide())?);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the position or a point is not finite, or the mover holds a bad number.
    pub fn fits(
        &self,
        id: BodyId,
        shape: &impl Collide,
        position: impl Into<[f32; 2]>,
        mover: &Mover,
    ) -> Result<bool, Error> {
        fits(&self.store, id, shape.view(), vec2(position), mover)
    }

    /// The position nearest to `near` at which a body [`fits`](Self::fits), if there is one `within` that distance: where to
    /// respawn it or drop it. Nothing moves. The distance may be infinite.
    ///
    /// Unlike a move's pushing out, it pays no heed to which side of a wall that is on. In a vast heap of solids the search
    /// is cut short after about 10 ms of work, and then a further position may be given, or none.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Mover, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(0.0, 0.0, 100.0, 100.0)))?;
    /// let coin = world.insert(Body::moving(Circle::new([0.0, 0.0], 4.0)))?;
    /// assert_eq!(world.free_spot(coin, [10.0, 50.0], 20.0, &Mover::slide())?, Some(Vec2::new(-4.0, 50.0)));
    /// assert_eq!(world.free_spot(coin, [50.0, 50.0], 20.0, &Mover::slide())?, None);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, `near` is not finite, `within` is negative or NaN, the body has no area, or the mover holds a
    /// bad number.
    pub fn free_spot(
        &self,
        id: BodyId,
        near: impl Into<[f32; 2]>,
        within: f32,
        mover: &Mover,
    ) -> Result<Option<Vec2>, Error> {
        free_spot(&self.store, &self.workspace, id, vec2(near), within, mover)
    }
}

/// A move with a closure in two steps, for the layers of other languages. Their callbacks may ask the world questions, and may
/// fail, so the first step only reads the world.
pub struct PendingMove {
    id: BodyId,
    motion: Vec2,
    mover: Mover,
    preview: Preview,
}

impl PendingMove {
    /// Works out what `move_body_with` would do.
    pub fn new<T>(
        world: &World<T>,
        id: BodyId,
        motion: Vec2,
        mover: Mover,
        respond: impl FnMut(BodyRef<T>, Hit) -> Response,
    ) -> Result<Self, Error> {
        let closure: Closure = Some(&mut with_data(&world.data, respond));
        let preview = preview(&world.store, &world.workspace, id, motion, &mover, closure)?;
        Ok(Self { id, motion, mover, preview })
    }

    /// What the move will give.
    pub fn outcome(&self) -> Move {
        self.preview.outcome
    }

    /// Makes the move. The world must not have changed since it was worked out.
    pub fn commit<T>(self, world: &mut World<T>) -> Result<Move, Error> {
        let request = request(&world.store, self.id, self.motion, &self.mover)?;
        request.adopt(&mut world.store, &mut world.workspace.buffers().moves, self.preview)
    }
}

/// Hides the type of the caller's data, so that the mover is compiled once.
fn with_data<T>(
    data: &Data<T>,
    mut respond: impl FnMut(BodyRef<T>, Hit) -> Response,
) -> impl FnMut(BodyRef, Hit) -> Response {
    move |body, hit| data.get(body.id().index()).map_or(Response::Ignore, |data| respond(body.with_data(data), hit))
}

fn move_body(
    store: &mut BodyStore,
    workspace: &mut Workspace,
    id: BodyId,
    motion: Vec2,
    mover: &Mover,
    closure: Closure,
) -> Result<Move, Error> {
    let request = request(store, id, motion, mover)?;
    request.make(store, &mut workspace.buffers().moves, closure)
}

#[inline]
fn list_pushed(store: &BodyStore, out: &mut Vec<BodyId>) {
    out.clear();
    if !store.pushed.is_empty() {
        out.extend(store.pushed.iter().filter(|&&id| store.body(id).is_ok()));
        sort(out);
        out.dedup();
    }
}

/// A stale id is reported before any other fault. Without another, the move itself finds that one.
#[inline(always)]
fn request<'a>(store: &BodyStore, id: BodyId, motion: Vec2, mover: &'a Mover) -> Result<MoveRequest<'a>, Error> {
    let checked = || Ok(MoveRequest { id, wish: finite(motion, "motion")?.to_f64(), settings: mover.checked()? });
    checked().map_err(|error| store.body(id).err().unwrap_or(error))
}

fn preview(
    store: &BodyStore,
    workspace: &Workspace,
    id: BodyId,
    motion: Vec2,
    mover: &Mover,
    closure: Closure,
) -> Result<Preview, Error> {
    let request = request(store, id, motion, mover)?;
    workspace.with_shared(|buffers| request.preview(store, buffers, closure))
}

fn move_platform(
    store: &mut BodyStore,
    workspace: &mut Workspace,
    id: BodyId,
    pose: Pose,
    riders: &Mover,
    moved: &mut Vec<(BodyId, Move)>,
) -> Result<(), Error> {
    store.body(id)?;
    let settings = riders.checked()?;
    let AllBuffers { convoy, one_move, .. } = &mut workspace.buffers().moves;
    convoy::move_platform(store, settings, (convoy, one_move), (id, pose), moved)
}

fn fits(store: &BodyStore, id: BodyId, shape: View, position: Vec2, mover: &Mover) -> Result<bool, Error> {
    let body = store.body(id)?;
    let pose = Pose::try_new(position, body.rotation())?;
    let settings = mover.checked()?;
    if !shape.is_finite() {
        return Err(Error::NotFinite("shape"));
    }
    let mut storage = ViewStorage::default();
    let shape = shape.posed(pose, &mut storage);
    Ok(Character::new(store, body, settings).surroundings().first_overlapped(shape).is_none())
}

fn free_spot(
    store: &BodyStore,
    workspace: &Workspace,
    id: BodyId,
    near: Vec2,
    within: f32,
    mover: &Mover,
) -> Result<Option<Vec2>, Error> {
    let body = store.body(id)?;
    let near = finite(near, "near")?;
    let settings = mover.checked()?;
    if within.is_nan() || within < 0.0 {
        return Err(Error::OutOfRange("within", "at least 0"));
    }
    workspace.with_shared(|buffers: &mut AllBuffers| {
        Character::new(store, body, settings).with_motion(&mut buffers.one_move, |motion| {
            motion.teleport(near.to_f64());
            motion.is_free_at(near).then_some(near).or_else(|| motion.nearest_free_position(within.into()))
        })
    })
}
