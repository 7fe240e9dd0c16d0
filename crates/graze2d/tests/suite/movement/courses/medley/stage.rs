//! The stage of a course. Every move goes through it, and is held to the rules that need no knowledge of the scene, judged by
//! queries alone.

use super::tiles::{PLANK, Tiles};
use super::{ACTORS, CRATES, FASTEST_FALL, GRAVITY, Game, JUMP, Verdict, WALLS, require, trace};
use crate::random::Rng;
use graze2d::{
    Body, BodyId, BodyRef, Capsule, Circle, Collide, Compound, Filter, Move, Mover, Pose, Rect, Rotation, Shape, Vec2,
    World,
};

/// A platformer's settings, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gait {
    pub step: f32,
    pub correction: f32,
    pub pushes: u32,
    /// Layers that are not there for it.
    pub ignores: u32,
    /// The steepest floor in degrees, unless it is the default.
    pub slope: Option<f32>,
}

/// A body that a game loop moves.
#[derive(Clone, Copy)]
pub struct Actor {
    pub id: BodyId,
    pub gait: Gait,
    /// In pixels a second.
    pub rise: f32,
    pub on_floor: bool,
    /// For how many frames it has been in the air without falling, though it should.
    pub hovering: u32,
}

/// The keys of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump: bool,
    pub drop: bool,
}

impl Keys {
    pub const NONE: Self = Self { run: 0.0, jump: false, drop: false };
    pub const RIGHT: Self = Self { run: 1.0, ..Self::NONE };

    /// A player who changes course about twice a second, and jumps or drops so often a second.
    pub fn next(self, rng: &mut Rng, game: &Game, jumps: f32, drops: f32) -> Self {
        let mut now = |rate: f32| rng.chance(rate / game.hertz);
        let (turns, jump, drop) = (now(2.0), now(jumps), now(drops));
        Self { run: if turns { rng.pick(&[-1.0, 0.0, 1.0]) } else { self.run }, jump, drop }
    }
}

#[derive(Clone)]
pub struct Stage {
    pub game: Game,
    pub world: World,
    pub frame: u32,
}

impl Stage {
    pub fn new(game: Game) -> Self {
        Self { game, world: World::new(), frame: 0 }
    }

    /// Starts the next frame, and returns its time.
    pub fn tick(&mut self) -> f32 {
        self.frame += 1;
        self.frame as f32 / self.game.hertz
    }

    pub fn add(&mut self, body: Body) -> BodyId {
        let id = self.world.insert(body).unwrap();
        self.describe(id);
        id
    }

    pub fn describe(&self, id: BodyId) {
        let body = self.world.body(id).unwrap();
        trace!("body {}: {:?} at {:?}, one-way {:?}", id.index(), body.local_shape(), body.position(), body.one_way());
    }

    pub fn add_fixed(&mut self, shape: Shape, at: [f32; 2], is_one_way: bool) -> BodyId {
        let body = Body::fixed(shape).at(self.game.point(at));
        self.add(if is_one_way { body.one_way(self.game.up()) } else { body })
    }

    pub fn add_tiles(&mut self, tiles: &Tiles) {
        let game = self.game;
        let corner = game.point(tiles.corner(&game));
        tiles.trace();
        if game.is_grid() {
            self.world.insert(Body::fixed(tiles.grid(&game)).at(corner)).unwrap();
            return;
        }
        let body = |([x, y], tile): ([u32; 2], u16)| {
            let shape = Tiles::shape(&game, tile).translated(Vec2::new(x as f32, y as f32) * (16.0 * game.unit));
            let body = Body::fixed(shape).at(corner);
            if tile >= PLANK { body.one_way(game.up()) } else { body }
        };
        self.world.insert_all(tiles.cells(&game).into_iter().map(body)).unwrap();
    }

    /// Adds a body with the middle of the bottom of its bounds just above a point.
    pub fn add_actor(&mut self, body: Body, [x, y]: [f32; 2], gait: Gait) -> Actor {
        let id = self.world.insert(body).unwrap();
        self.world.set_position(id, self.game.point([x, y + 1.0]) - self.feet_in_world(id)).unwrap();
        self.describe(id);
        Actor { id, gait, rise: 0.0, on_floor: false, hovering: 0 }
    }

    pub fn add_player(&mut self, at: [f32; 2], gait: Gait) -> Actor {
        self.add_actor(Body::moving(self.game.character()).layers(ACTORS), at, gait)
    }

    pub fn add_crate(&mut self, side: f32, at: [f32; 2]) -> Actor {
        self.add_actor(Body::moving(self.game.local_rect([0.0; 2], [side; 2])).layers(CRATES), at, Gait::default())
    }

    /// Lets bodies fall until all stand.
    pub fn settle(&mut self, actors: &mut [Actor]) -> Verdict {
        for _ in 0..self.game.frames(2.0) {
            actors.iter_mut().try_for_each(|actor| self.run(actor, Keys::NONE).map(drop))?;
            if actors.iter().all(|actor| actor.on_floor) {
                return Ok(());
            }
        }
        Err("never lands".into())
    }

    pub fn shape(&self, id: BodyId) -> Shape {
        self.world.body(id).unwrap().placed_shape()
    }

    pub fn feet_in_world(&self, id: BodyId) -> Vec2 {
        let bounds = self.shape(id).bounds();
        Vec2::new(bounds.center().x, if self.game.y_sign() > 0.0 { bounds.min().y } else { bounds.max().y })
    }

    /// The middle of the bottom of a body's bounds, in the course's pixels.
    pub fn feet(&self, id: BodyId) -> Vec2 {
        self.game.in_pixels(self.feet_in_world(id) - self.game.point([0.0; 2]))
    }

    pub fn position(&self, id: BodyId) -> Vec2 {
        self.world.position(id).unwrap()
    }

    pub fn mover(&self, gait: Gait) -> Mover {
        let unit = self.game.unit;
        let mover = Mover::platformer(self.game.up()).step_height(gait.step * unit);
        let mover = gait.slope.map_or(mover, |degrees| mover.max_slope_degrees(degrees));
        mover.corner_correction(gait.correction * unit).pushes(gait.pushes).mask(!gait.ignores)
    }

    /// Whether a shape in a body's stead overlaps no solid on these layers, by the exact test.
    pub fn is_free_as(&self, id: BodyId, shape: &Shape, layers: u32) -> bool {
        let is_solid = |other: BodyId| {
            let body = self.world.body(other).unwrap();
            let are_kin = self.world.parent(other) == Some(id) || self.world.parent(id) == Some(other);
            match body.local_shape() {
                Shape::Grid(grid) => {
                    self.world.parts(other, shape).any(|part| grid.get(grid.cell_of(part).unwrap()) < Some(PLANK))
                }
                _ => body.one_way().is_none() && !are_kin,
            }
        };
        !self.world.overlapping(shape, Filter::layers(layers).without(id).without_sensors()).any(is_solid)
    }

    pub fn is_free(&self, id: BodyId, layers: u32) -> bool {
        self.is_free_as(id, &self.shape(id), layers) || self.is_pinched(id, layers)
    }

    /// Whether a body that is said to be `crushed`, or not, overlaps solids. One that is pinched may be either.
    pub fn is_rightly(&self, crushed: bool, id: BodyId, layers: u32) -> bool {
        crushed != self.is_free_as(id, &self.shape(id), layers) || (!crushed && self.is_pinched(id, layers))
    }

    /// Whether a body overlaps solids by rounding alone, and would on every side, but perhaps along its gap. A level that moves is rounded anew wherever it
    /// is, so a gap that the body just fitted may have become an f32 step too narrow, and no position in it is free.
    fn is_pinched(&self, id: BodyId, layers: u32) -> bool {
        let (shape, slack) = (self.shape(id), self.game.slack() * self.game.unit);
        let nudged = |turn: u8| shape.translated(Rotation::from_degrees(22.5 * f32::from(turn)).rotate([slack, 0.0]));
        let core = shrunk(&shape, 0.25 * slack);
        // A one-way floor bounds the gap as well.
        let count_met = |shape: &Shape| self.world.overlapping(shape, Filter::layers(layers).without(id)).count();
        let is_a_way_out = |shape: Shape| self.is_free_as(id, &shape, layers) && count_met(&shape) <= count_met(&core);
        self.is_free_as(id, &core, layers) && (0..16).filter(|&turn| is_a_way_out(nudged(turn))).count() <= 2
    }

    pub fn loose_bodies(&self) -> Vec<BodyId> {
        let everywhere = Rect::from_center([0.0; 2], [1e6; 2]);
        self.world.overlapping(&everywhere, Filter::layers(ACTORS | CRATES).without_sensors()).collect()
    }

    /// Makes a move or a turn of `leader`, which must list as pushed just the other loose bodies that have moved.
    pub fn change<R>(&mut self, leader: BodyId, call: impl FnOnce(&mut World) -> R) -> Result<R, String> {
        let is_loose = |body: &BodyRef| !(body.is_fixed() || body.is_sensor() || body.one_way().is_some());
        let others = self.world.iter().filter(|body| is_loose(body) && body.id() != leader);
        let mut before: Vec<_> = others.map(|body| (body.id(), body.position())).collect();
        before.sort_by_key(|&(id, _)| id);
        let result = call(&mut self.world);
        let moved: Vec<_> = before.iter().filter(|&&(id, at)| self.position(id) != at).map(|&(id, _)| id).collect();
        let mut listed = Vec::new();
        self.world.pushed(&mut listed);
        require!(listed == moved, "pushed is wrong: {listed:?} for {moved:?}");
        Ok(result)
    }

    /// A move of any mover, in pixels. It may end `reach` away at most. Returns how far it went.
    pub fn go(
        &mut self,
        id: BodyId,
        wish: Vec2,
        mover: &Mover,
        layers: u32,
        reach: f32,
    ) -> Result<(Move, Vec2), String> {
        let (was_free, start, motion) =
            (self.is_free_as(id, &self.shape(id), layers), self.position(id), self.game.vector(wish));
        let moved = self.change(id, |world| world.move_body(id, motion, mover).unwrap())?;
        let way = self.game.in_pixels(moved.position - start);
        trace!("{}: move {} from {start:?} by {motion:?} {}", self.frame, id.index(), brief(&moved));
        require!(self.is_rightly(moved.crushed, id, layers), "crushed is wrong: {}", brief(&moved));
        require!(!was_free || !moved.crushed, "ends in a solid: {}", brief(&moved));
        require!(!was_free || way.length() <= reach + self.game.slack(), "teleport: by {way:?} for {wish:?}");
        if moved.pushed.is_some() {
            let stuck = self.loose_bodies().into_iter().find(|&other| !self.is_free(other, layers));
            require!(stuck.is_none(), "a push leaves an overlap: {stuck:?}");
        }
        Ok((moved, way))
    }

    /// One frame of a platformer. Returns how far it went.
    pub fn run(&mut self, actor: &mut Actor, keys: Keys) -> Result<(Move, Vec2), String> {
        let Self { game, .. } = *self;
        let Actor { id, gait, .. } = *actor;
        let slack = game.slack();
        let rise = if keys.jump && actor.on_floor { JUMP } else { actor.rise - GRAVITY / game.hertz };
        let velocity = Vec2::new(keys.run * game.speed, rise.max(-FASTEST_FALL));
        let wish = velocity / game.hertz;
        // Slopes lengthen a move, it may take a step up and a step down, and it may settle a little in a narrow wedge.
        let reach = 2.5 * wish.length() + 2.0 * gait.step + gait.correction + 0.25;
        let was_free = self.is_free_as(id, &self.shape(id), !gait.ignores);
        let (moved, way) = self.go(id, wish, &self.mover(gait).drop_through(keys.drop), !gait.ignores, reach)?;

        let touches = || self.world.nearest(&self.shape(id), slack * game.unit, Filter::ALL.without(id)).is_some();
        require!(!moved.on_floor || touches(), "on_floor in the air: {}", brief(&moved));
        let stood_still = was_free && actor.on_floor && moved.on_floor && keys == Keys::NONE && way.y.abs() <= slack;
        require!(!stood_still || way.x.abs() <= slack, "slides while standing: by {way:?}");
        let hovers = !moved.on_floor && !moved.crushed && wish.y < 0.0 && way.y > -0.01 * -wish.y;
        actor.hovering = if hovers && way.x.abs() <= slack { actor.hovering + 1 } else { 0 };
        require!(actor.hovering < game.frames(0.3), "hangs in the air: at {:?} with {keys:?}", self.feet(id));

        actor.rise = game.in_pixels(moved.velocity(game.vector(velocity))).y;
        actor.on_floor = moved.on_floor;
        Ok((moved, way))
    }

    /// Moves a platform in a scene that always leaves room, so that nobody may be crushed, or flung.
    pub fn drive(
        &mut self,
        id: BodyId,
        to: Pose,
        riders: &Mover,
        layers: u32,
        step: f32,
    ) -> Result<Vec<(BodyId, Move)>, String> {
        let body = self.world.body(id).unwrap();
        let (from, bounds) = (body.pose(), body.local_shape().bounds());
        let arm = bounds.min().length().max(bounds.max().length()) + 30.0 * self.game.unit;
        let turn = (to.rotation().rotate([1.0, 0.0]) - from.rotation().rotate([1.0, 0.0])).length();
        let travel = ((to.position() - from.position()).length() + arm * turn) / self.game.unit;
        let before: Vec<_> = self.loose_bodies().into_iter().map(|id| (id, self.position(id))).collect();
        let mut followers = Vec::new();
        if self.frame.is_multiple_of(8) {
            let mut gentle = self.world.clone();
            gentle.move_platform_to(id, to, &riders.crushes(false), &mut followers).unwrap();
            require!(
                gentle.body(id).unwrap().pose() == to,
                "a platform that does not crush is held up with room to go"
            );
        }
        self.world.move_platform_to(id, to, riders, &mut followers).unwrap();
        trace!("{}: platform {} from {from:?} to {to:?}", self.frame, id.index());
        followers.iter().for_each(|(id, moved)| trace!("      follower {} {}", id.index(), brief(moved)));
        for (id, start) in before {
            let is_crushed = followers.iter().any(|(other, moved)| *other == id && moved.crushed);
            let way = self.game.in_pixels(self.position(id) - start);
            let (is_free, place) = (self.is_free(id, layers), || format!("body {} at {:?}", id.index(), self.feet(id)));
            require!(!is_crushed || is_free, "crushed with room to go: {}", place());
            require!(!is_crushed, "crushed though free: {}", place());
            require!(is_free, "overlap without crushed: {}", place());
            // A wedge may squeeze a body out at four times its own pace. A step must be climbed whole, however slow the push.
            // The tip of a wedge of 2° holds no f32 position, so a body may rise out of that by four slacks.
            require!(
                way.length() <= 4.2 * travel + step + 4.0 * self.game.slack(),
                "flung: body {} by {way:?} for {travel}",
                id.index()
            );
        }
        Ok(followers)
    }

    pub fn carry(
        &mut self,
        id: BodyId,
        to: impl Into<[f32; 2]>,
        degrees: f32,
        gait: Gait,
    ) -> Result<Vec<(BodyId, Move)>, String> {
        self.drive(id, self.game.pose(to, degrees), &self.mover(Gait { pushes: 0, ..gait }), !gait.ignores, gait.step)
    }

    /// In hills, the feet are not under the first ground that is seen from the sky, leaving out one body.
    pub fn require_above_ground(&self, id: BodyId, left_out: BodyId) -> Verdict {
        let feet = self.feet(id);
        let [sky, sole] = [200.0, feet.y + self.game.slack()].map(|y| self.game.point([feet.x, y]));
        let roof = self.world.raycast(sky, sole, Filter::layers(WALLS).without(left_out));
        require!(roof.is_none(), "falls through: body {} at {feet:?}", id.index());
        Ok(())
    }

    /// With the same keys held in a level that stands still, a body that gets nowhere must also keep still.
    pub fn hold(&mut self, actor: &mut Actor, keys: Keys) -> Verdict {
        let mut path = Vec::new();
        for _ in 0..self.game.frames(1.0) {
            self.tick();
            let (moved, _) = self.run(actor, keys)?;
            path.push((self.game.in_pixels(moved.position), moved.on_floor));
        }
        let (places, floors): (Vec<_>, Vec<_>) = path[path.len() / 2..].iter().copied().unzip();
        let spread = places.iter().map(|&place| (place - places[0]).length()).fold(0.0, f32::max);
        let flickers = floors.windows(2).filter(|two| two[0] != two[1]).count();
        let at = self.feet(actor.id);
        require!(!shakes(&places, self.game.slack()), "jitter: by {spread} at {at:?} with {keys:?}");
        require!(flickers < 4 || spread > 12.0, "on_floor flickers at rest: at {at:?} with {keys:?}");
        Ok(())
    }
}

/// A character or a crate, with its outline taken in by a depth.
fn shrunk(shape: &Shape, depth: f32) -> Shape {
    let inwards = Vec2::new(depth, depth);
    match shape {
        Shape::Circle(it) => Circle::new(it.center(), it.radius() - depth).into(),
        Shape::Capsule(it) => Capsule::new(it.a(), it.b(), it.radius() - depth).into(),
        Shape::Rect(it) => Rect::from_corners(it.min() + inwards, it.max() - inwards).into(),
        Shape::Compound(it) => Compound::new(it.shapes().map(|part| shrunk(&part, depth))).unwrap().into(),
        _ => shape.clone(),
    }
}

pub fn brief(moved: &Move) -> String {
    let face = |hit: Option<(BodyId, graze2d::Hit)>| hit.map(|(id, hit)| (id.index(), hit.normal.to_array()));
    let Move { position, floor, wall, ceiling, pushed, crushed, .. } = *moved;
    let faces = [("floor", floor), ("wall", wall), ("ceiling", ceiling), ("pushed", pushed)];
    let faces = faces.iter().filter_map(|&(name, hit)| Some(format!(" {name} {:?}", face(hit)?)));
    format!("-> {position:?}{}{}", faces.collect::<String>(), if crushed { " CRUSHED" } else { "" })
}

/// Whether a path goes to and fro on the spot, to its very end.
pub fn shakes(path: &[Vec2], slack: f32) -> bool {
    let steps: Vec<_> = path.windows(2).map(|two| two[1] - two[0]).filter(|step| step.length() > slack).collect();
    let is_on_the_spot = path.iter().all(|&place| (place - path[0]).length() < 12.0);
    let goes_on = path[path.len() * 3 / 4..].windows(2).any(|two| (two[1] - two[0]).length() > slack);
    is_on_the_spot && goes_on && steps.windows(2).filter(|two| two[0].dot(two[1]) < 0.0).count() >= 4
}
