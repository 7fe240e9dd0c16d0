//! How a body moves, and the callback that may choose its responses.

use super::Attached;
use crate::memory::{Options, c_bool};
use crate::query::graze_hit;
use crate::status::{Failure, Result};
use crate::vector::graze_vec2;
use graze2d::{BodyId, Mover, Reply, World};
use graze2d_binding::Answers;
use std::cell::Cell;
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
/// The body bounces off in another direction. A callback chooses this by returning graze_redirect(direction).
pub const GRAZE_REDIRECT: graze_response = 5;

/// A flag of a mover: a 0 for its mask, max_push_out or restitution means 0. Set all three then.
pub const GRAZE_ZERO_MEANS_ZERO: u64 = 1;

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
    /// Only bodies on these layers block the move. 0 stands for all.
    pub mask: u32,
    /// The layers of the moving bodies that it pushes, such as crates.
    pub pushes: u32,
    /// With no room so near, a body that starts inside solids stays, and is crushed. 0 stands for no limit.
    pub max_push_out: f32,
    /// A body that clips a corner by no more than this is shifted past it.
    pub corner_correction: f32,
    /// The share of its speed into a surface that a bounce gives back. 0 stands for 1.
    pub restitution: f32,
    /// Coulomb's coefficient: a hit takes this share of its impulse off the speed along the surface.
    pub friction: f32,
    /// 0 or GRAZE_ZERO_MEANS_ZERO.
    pub flags: u64,
    pub reserved: [u64; 3],
}

impl Options for graze_mover {
    fn reserved(&self) -> &[u64] {
        &self.reserved
    }
}

impl graze_mover {
    /// The move itself checks the numbers.
    pub(super) fn settings(&self) -> Result<Mover> {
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
        if self.flags & !GRAZE_ZERO_MEANS_ZERO != 0 {
            return Err(Failure::invalid(format!("`flags` is {}, which holds an unknown flag", self.flags)));
        }
        let is_given = |is_zero: bool| !is_zero || self.flags != 0;
        if is_given(self.mask == 0) {
            mover = mover.mask(self.mask);
        }
        if is_given(self.max_push_out == 0.0) {
            mover = mover.max_push_out(self.max_push_out);
        }
        if is_given(self.restitution == 0.0) {
            mover = mover.restitution(self.restitution);
        }
        let mover = mover.step_height(self.step_height).drop_through(self.drop_through != 0).pushes(self.pushes);
        Ok(mover.corner_correction(self.corner_correction).friction(self.friction))
    }

    pub(super) unsafe fn without_callback(mover: *const Self, name: &str) -> Result<Mover> {
        let mover = unsafe { Self::read(mover, name)? };
        match mover.respond {
            Some(_) => Err(Failure::invalid("`respond` must be NULL: this call asks nobody").within(name)),
            None => mover.settings(),
        }
    }

    /// `None` if there is no callback.
    pub(super) unsafe fn ask(
        &self,
        bodies: &World<Attached>,
        id: BodyId,
        motion: graze_vec2,
    ) -> Result<Option<Answers>> {
        let Some(respond) = self.respond else { return Ok(None) };
        let answers = Answers::collect(bodies, id, motion.into(), self.settings()?, |body, hit| {
            Ok(match unsafe { respond(self.context, &(body, hit).into()) } {
                GRAZE_SLIDE => Reply::Slide,
                GRAZE_STOP => Reply::Stop,
                GRAZE_BOUNCE => Reply::Bounce,
                GRAZE_PASS_THROUGH => Reply::PassThrough,
                GRAZE_IGNORE => Reply::Ignore,
                code => match DIRECTION.take().filter(|_| code == GRAZE_REDIRECT) {
                    Some(direction) => Reply::Redirect(direction.checked("direction")?),
                    None => return Err(Failure::invalid(format!("`respond` gave {code}, which is no response"))),
                },
            })
        });
        answers.map(Some)
    }
}

thread_local! {
    static DIRECTION: Cell<Option<graze_vec2>> = const { Cell::new(None) };
}

/// For a callback to return: the body goes off in this direction at its own speed, as from a paddle.
#[unsafe(no_mangle)]
pub extern "C" fn graze_redirect(direction: graze_vec2) -> graze_response {
    DIRECTION.set(Some(direction));
    GRAZE_REDIRECT
}
