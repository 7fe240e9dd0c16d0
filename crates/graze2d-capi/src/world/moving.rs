//! Moving bodies and platforms.

use super::{Attached, State, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{Options, answer, c_bool, list, non_null, write_if_wanted};
use crate::query::{graze_hit, or_zeroed};
use crate::shape::graze_vec2;
use crate::status::{Failure, Result, graze_status, guard};
use graze2d::{BodyId, Move, Mover, Response, World};
use std::ffi::c_void;

/// What a moving body does when it meets a solid: GRAZE_SLIDE, GRAZE_STOP and so on.
pub type graze_response = u32;

/// The rest of the move goes along the surface.
pub const GRAZE_SLIDE: graze_response = 0;
/// The move ends there.
pub const GRAZE_STOP: graze_response = 1;
/// The rest of the move is reflected, and loses no speed.
pub const GRAZE_BOUNCE: graze_response = 2;
/// The body goes on through, and the meeting counts as a hit.
pub const GRAZE_PASS_THROUGH: graze_response = 3;
/// The body goes on as if the solid were not there. Only a callback can choose this.
pub const GRAZE_IGNORE: graze_response = 4;

/// Sees every hit of a move, in order, and picks the response. A sensor never blocks, whatever the answer.
/// Until the move ends, the world shows the moving body where it started.
pub type graze_respond_fn = Option<unsafe extern "C" fn(context: *mut c_void, hit: *const graze_hit) -> graze_response>;

/// How a body moves. All zero, or NULL, slides. There is no skin or tolerance to choose.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_mover {
    /// The response to every solid.
    pub response: graze_response,
    /// Unless zero, the mover is a platformer: it slides, and tells floors from walls and ceilings.
    pub up: graze_vec2,
    /// A platformer's steepest floor, below 90. 0 stands for 46; for flat floors only, give FLT_MIN.
    pub max_slope_degrees: f32,
    /// The highest step that a platformer walks up, or stays on the ground walking down.
    pub step_height: f32,
    /// Whether this move ignores one-way bodies. One such move is enough to drop through the one underfoot.
    pub drop_through: c_bool,
    /// Unless NULL, picks each response in place of `response`.
    pub respond: graze_respond_fn,
    /// Handed to `respond`.
    pub context: *mut c_void,
    pub reserved: [u64; 7],
}

/// What came of a move. In its hits, `time` is the share of the move that had been used.
#[repr(C)]
pub struct graze_move {
    /// The body that moved.
    pub body: graze_body_id,
    /// Its position afterwards.
    pub position: graze_vec2,
    /// Whether a platformer ended on a floor.
    pub on_floor: bool,
    /// Whether the body ran into a wall. To any mover but a platformer, every solid is a wall.
    pub on_wall: bool,
    /// Whether a platformer ran into a ceiling.
    pub on_ceiling: bool,
    /// Whether the body had nowhere to go, and was left in a solid or behind the platform that pushed it.
    pub crushed: bool,
    /// The floor that a platformer ended on.
    pub floor: graze_hit,
    /// The first solid that the body met and did not ignore.
    pub hit: graze_hit,
    /// The first sensor that the body entered, even if it left it again.
    pub sensor: graze_hit,
    /// What became of a unit velocity along x, and of one along y. See graze_move_velocity.
    pub unit_velocities: [graze_vec2; 2],
    pub reserved: [u64; 8],
}

impl Options for graze_mover {
    fn reserved(&self) -> &[u64] {
        &self.reserved
    }
}

impl graze_mover {
    /// The move itself checks the numbers.
    fn settings(&self) -> Result<Mover> {
        let mut mover = match (self.response, self.up == graze_vec2::ZERO) {
            (GRAZE_SLIDE, true) => Mover::slide(),
            (GRAZE_STOP, true) => Mover::stop(),
            (GRAZE_BOUNCE, true) => Mover::bounce(),
            (GRAZE_PASS_THROUGH, true) => Mover::pass_through(),
            (GRAZE_SLIDE, false) => Mover::platformer(self.up),
            (_, false) => return Err(Failure::invalid("with an `up`, `response` must be GRAZE_SLIDE")),
            (code, _) => return Err(Failure::invalid(format!("`response` is {code}, which a mover cannot have"))),
        };
        if self.max_slope_degrees != 0.0 {
            mover = mover.max_slope_degrees(self.max_slope_degrees);
        }
        Ok(mover.step_height(self.step_height).drop_through(self.drop_through != 0))
    }

    /// Needs only shared access to the world, which is what lets the callback ask it questions.
    unsafe fn preview(&self, bodies: &World<Attached>, id: BodyId, motion: graze_vec2) -> Result<Move> {
        let Some(respond) = self.respond else {
            return Ok(bodies.preview_move(id, motion, &self.settings()?)?);
        };
        let mut unknown = None;
        let moved = bodies.preview_move_with(id, motion, &self.settings()?, |body, hit| {
            match unsafe { respond(self.context, &(body.id(), hit).into()) } {
                GRAZE_SLIDE => Response::Slide,
                GRAZE_STOP => Response::Stop,
                GRAZE_BOUNCE => Response::Bounce,
                GRAZE_PASS_THROUGH => Response::PassThrough,
                GRAZE_IGNORE => Response::Ignore,
                code => {
                    unknown = Some(code);
                    Response::Stop
                }
            }
        })?;
        unknown.map_or(Ok(moved), |code| Err(Failure::invalid(format!("`respond` gave {code}, which is no response"))))
    }
}

impl From<(BodyId, Move)> for graze_move {
    fn from((body, moved): (BodyId, Move)) -> Self {
        Self {
            body: body.to_bits(),
            position: moved.position.into(),
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            crushed: moved.crushed,
            floor: or_zeroed(moved.floor),
            hit: or_zeroed(moved.hit),
            sensor: or_zeroed(moved.sensor),
            unit_velocities: [[1.0, 0.0], [0.0, 1.0]].map(|unit| moved.velocity(unit).into()),
            reserved: [0; 8],
        }
    }
}

/// Moves a body by `motion`, as far as the solids that it meets allow. At any speed it passes through none, and if
/// it starts free it ends free. One that starts inside solids is pushed out first. `mover` and `out` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_body(
    world: *mut graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    mover: *const graze_mover,
    out: *mut graze_move,
) -> graze_status {
    guard("graze_world_move_body", || unsafe {
        let (id, mover) = (BodyId::from_bits(id), graze_mover::read(mover, "mover")?);
        // Taken even for a callback, which must not hear of a move that is going to be refused.
        let mut state = graze_world::write(world)?;
        let moved = if mover.respond.is_none() {
            state.bodies.move_body(id, motion, &mover.settings()?)?
        } else {
            drop(state);
            let moved = mover.preview(&graze_world::read(world)?.bodies, id, motion)?;
            graze_world::write(world)?.bodies.set_position(id, moved.position)?;
            moved
        };
        write_if_wanted(out, (id, moved).into());
        Ok(())
    })
}

/// What graze_world_move_body would give. Nothing moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_preview_move(
    world: *const graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    mover: *const graze_mover,
    out: *mut graze_move,
) -> graze_status {
    unsafe {
        answer("graze_world_preview_move", out, || {
            let (id, mover) = (BodyId::from_bits(id), graze_mover::read(mover, "mover")?);
            Ok((id, mover.preview(&graze_world::read(world)?.bodies, id, motion)?).into())
        })
    }
}

/// The velocity to go on with, given the one that led to a move: reflected by bounces, and without the parts that
/// solids stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_move_velocity(
    moved: *const graze_move,
    before: graze_vec2,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe {
        answer("graze_move_velocity", out, || {
            let [along_x, along_y] = (*non_null(moved, "moved")?.as_ptr()).unit_velocities;
            let (before, most) = (before.checked("before")?, f64::from(f32::MAX));
            let mix = |from_x: f32, from_y: f32| {
                let sum = f64::from(from_x) * f64::from(before.x) + f64::from(from_y) * f64::from(before.y);
                sum.clamp(-most, most) as f32
            };
            Ok(graze_vec2 { x: mix(along_x.x, along_y.x), y: mix(along_x.y, along_y.y) })
        })
    }
}

/// Moves a platform by `motion`, whatever is in its way. It pushes the moving bodies that it runs into and, if
/// `riders` has an `up`, carries those that stand on it. `riders` may be NULL, and must have no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_move_platform(
    world: *mut graze_world,
    id: graze_body_id,
    motion: graze_vec2,
    riders: *const graze_mover,
) -> graze_status {
    guard("graze_world_move_platform", || unsafe {
        let riders = graze_mover::read(riders, "riders")?;
        if riders.respond.is_some() {
            return Err(Failure::invalid("`respond` must be NULL: a platform asks nobody").within("riders"));
        }
        let State { bodies, platform_moves, .. } = &mut *graze_world::write(world)?;
        Ok(bodies.move_platform(BodyId::from_bits(id), motion, &riders.settings()?, platform_moves)?)
    })
}

/// Lists the bodies that the last graze_world_move_platform carried or pushed, by rising index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_platform_moves(
    world: *const graze_world,
    out: *mut graze_move,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_platform_moves", (out, capacity, count), |buffer| {
            buffer.fill(graze_world::read(world)?.platform_moves.iter().map(|&entry| entry.into()))
        })
    }
}
