//! How running and jumping feel. Lengths are in pixels of a map with 32-pixel tiles, and times in seconds.

use graze2d::{Body, BodyId, Capsule, Error, Move, Mover, Vec2, World};

use super::{CRATES, Cue, Kind, TICK, UP};

/// The width of the player's capsule.
pub const WIDTH: f32 = 22.0;
/// The height of the player's capsule: one tile.
pub const HEIGHT: f32 = 32.0;

const STEP_HEIGHT: f32 = 8.0;
const CORNER_CORRECTION: f32 = 5.0;
const RUN_SPEED: f32 = 260.0;
/// Full speed in a tenth of a second.
const FLOOR_ACCELERATION: f32 = 10.0 * RUN_SPEED;
const AIR_ACCELERATION: f32 = 7.0 * RUN_SPEED;
pub(super) const GRAVITY: f32 = 1800.0;
/// Reaches speed² / (2 × gravity) = 107 pixels, a little over three tiles.
const JUMP_SPEED: f32 = 620.0;
/// Reaches 278 pixels.
const SPRING_SPEED: f32 = 1000.0;
pub(super) const FALL_SPEED: f32 = 900.0;
/// Letting go of the key while rising multiplies gravity by this, so that a tap gives a hop.
const RELEASED_GRAVITY: f32 = 3.0;
/// A jump still counts if it is pressed this long after leaving a ledge, or before landing.
const JUMP_GRACE: f32 = 0.1;

/// The keys held during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub run: f32,
    /// Jumps when it becomes true, and higher the longer it stays so.
    pub jump: bool,
    /// Drops through one-way platforms.
    pub down: bool,
}

/// The player's state between ticks.
#[derive(Clone, Debug)]
pub struct Player {
    /// The player's body.
    pub body: BodyId,
    /// Where the feet are.
    pub position: Vec2,
    /// Where the feet were a tick ago.
    pub previous: Vec2,
    /// In the units of this file's constants, whatever the map's scale.
    pub velocity: Vec2,
    /// What the player stands on.
    pub floor: Option<BodyId>,
    pub(super) mover: Mover,
    scale: f32,
    jump: Jump,
}

#[derive(Clone, Debug, Default)]
struct Jump {
    /// The time for which the floor still counts.
    allowed: f32,
    /// The time for which the key press still counts.
    wanted: f32,
    held: bool,
    /// Whether the rise comes from the key, and so ends with it.
    by_key: bool,
}

impl Player {
    pub(super) fn insert(world: &mut World<Kind>, position: Vec2, scale: f32) -> Result<Self, Error> {
        let radius = WIDTH / 2.0 * scale;
        let shape = Capsule::try_new(UP * radius, UP * (HEIGHT * scale - radius), radius)?;
        let body = world.insert(Body::moving(shape).at(position).data(Kind::Player))?;
        let mover = Mover::platformer(UP)
            .step_height(STEP_HEIGHT * scale)
            .corner_correction(CORNER_CORRECTION * scale)
            .pushes(CRATES);
        let velocity = Vec2::ZERO;
        let jump = Jump::default();
        Ok(Self { body, position, previous: position, velocity, floor: None, mover, scale, jump })
    }

    pub(super) fn tick(
        &mut self,
        world: &mut World<Kind>,
        input: Input,
        cues: &mut Vec<(Cue, Vec2)>,
    ) -> Result<Move, Error> {
        let change = if self.floor.is_some() { FLOOR_ACCELERATION } else { AIR_ACCELERATION } * TICK;
        self.velocity.x += (input.run * RUN_SPEED - self.velocity.x).clamp(-change, change);
        if self.takes_off(input.jump) {
            self.velocity.y = -JUMP_SPEED;
            cues.push((Cue::Jumped, self.position));
        }
        let released = self.jump.by_key && !input.jump && self.velocity.y < 0.0;
        let gravity = if released { RELEASED_GRAVITY * GRAVITY } else { GRAVITY };
        self.velocity.y = (self.velocity.y + gravity * TICK).min(FALL_SPEED);

        let motion = self.velocity * (TICK * self.scale);
        let moved = world.move_body(self.body, motion, &self.mover.drop_through(input.down))?;
        if moved.on_floor && self.floor.is_none() {
            cues.push((Cue::Landed, moved.position));
        }
        self.position = moved.position;
        self.velocity = moved.velocity(self.velocity);
        self.floor = moved.floor.map(|(body, _)| body);
        Ok(moved)
    }

    fn takes_off(&mut self, held: bool) -> bool {
        let jump = &mut self.jump;
        jump.allowed = if self.floor.is_some() { JUMP_GRACE } else { jump.allowed - TICK };
        jump.wanted = if held && !jump.held { JUMP_GRACE } else { jump.wanted - TICK };
        jump.held = held;
        let takes_off = jump.allowed > 0.0 && jump.wanted > 0.0;
        if takes_off {
            *jump = Jump { held, by_key: true, ..Jump::default() };
        }
        takes_off
    }

    pub(super) fn launch(&mut self) {
        self.velocity.y = -SPRING_SPEED;
        self.leave_floor();
    }

    pub(super) fn teleport(&mut self, world: &mut World<Kind>, position: Vec2) -> Result<(), Error> {
        world.set_position(self.body, position)?;
        (self.position, self.previous, self.velocity) = (position, position, Vec2::ZERO);
        self.leave_floor();
        Ok(())
    }

    fn leave_floor(&mut self) {
        self.floor = None;
        self.jump = Jump { held: self.jump.held, ..Jump::default() };
    }
}
