//! How a body moves, and the callback that may choose its responses.

use super::{Attached, graze_body_id, unless_no_body};
use crate::memory::{c_bool, options_or_default};
use crate::optional::{graze_optional_bits, graze_optional_float};
use crate::query::graze_hit;
use crate::status::{Failure, Result};
use crate::vector::graze_vec2;
use graze2d::binding::PendingMove;
use graze2d::{BodyId, Mover, Response, World};
use graze2d_binding::{MoverOptions, bodies};
use std::cell::Cell;
use std::ffi::c_void;

/// What a moving body does when it meets a solid: GRAZE_SLIDE, GRAZE_STOP and so on.
pub type graze_response = u32;

/// The rest of the move goes along the surface.
pub const GRAZE_SLIDE: graze_response = 0;
/// The move ends there.
pub const GRAZE_STOP: graze_response = 1;
/// The rest of the move is reflected, and loses speed only by the mover's restitution and friction.
pub const GRAZE_BOUNCE: graze_response = 2;
/// The body goes on through, and the meeting counts as a hit.
pub const GRAZE_PASS_THROUGH: graze_response = 3;
/// The body goes on as if the solid were not there. Only a callback can choose this.
pub const GRAZE_IGNORE: graze_response = 4;
/// The body bounces off in another direction. A callback chooses this by returning graze_redirect(direction).
pub const GRAZE_REDIRECT: graze_response = 5;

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
    /// A platformer's steepest floor, below 90: GRAZE_MAX_SLOPE_DEGREES(degrees). The default is 46.
    pub optional_max_slope_degrees: graze_optional_float,
    /// The highest step that a platformer walks up, or stays on the ground walking down.
    pub step_height: f32,
    /// Whether this move ignores one-way bodies. One such move is enough to drop through the one underfoot.
    pub drop_through: c_bool,
    /// Only bodies on these layers block the move: GRAZE_MASK(bits). The default is all.
    pub optional_mask: graze_optional_bits,
    /// The layers of the moving bodies that it pushes, such as crates.
    pub pushes: u32,
    /// With no room so near, a body that starts inside solids stays, and is crushed: GRAZE_MAX_PUSH_OUT(distance).
    /// There is no limit by default.
    pub optional_max_push_out: graze_optional_float,
    /// A body that clips a corner by no more than this is shifted past it.
    pub corner_correction: f32,
    /// The share of its speed into a surface that a bounce gives back: GRAZE_RESTITUTION(share). The default is 1.
    pub optional_restitution: graze_optional_float,
    /// Coulomb's coefficient: a hit takes this share of its impulse off the speed along the surface.
    pub friction: f32,
    /// Unless NULL, picks each response in place of `response`.
    pub respond: graze_respond_fn,
    /// Handed to `respond`.
    pub context: *mut c_void,
    /// Unless GRAZE_NO_BODY, the family that this body is in is not there for the move: a bullet passes its shooter.
    pub without_family: graze_body_id,
    /// For the riders of a platform: it goes only as far as it can without crushing one, as a door does.
    pub without_crushing: c_bool,
}

/// `None` for GRAZE_REDIRECT, and for a number that is no response.
fn response_of(code: graze_response) -> Option<Response> {
    match code {
        GRAZE_SLIDE => Some(Response::Slide),
        GRAZE_STOP => Some(Response::Stop),
        GRAZE_BOUNCE => Some(Response::Bounce),
        GRAZE_PASS_THROUGH => Some(Response::PassThrough),
        GRAZE_IGNORE => Some(Response::Ignore),
        _ => None,
    }
}

impl graze_mover {
    /// The move itself checks the numbers.
    pub(super) fn settings(&self) -> Result<Mover> {
        let unknown = || Failure::invalid(format!("`response` is {}, which a mover cannot have", self.response));
        let options = MoverOptions {
            response: response_of(self.response).ok_or_else(unknown)?,
            up: self.up.unless_zero(),
            max_slope_degrees: self.optional_max_slope_degrees.checked("max_slope_degrees")?,
            step_height: self.step_height,
            drop_through: self.drop_through != 0,
            mask: self.optional_mask.checked("mask")?,
            without_family: unless_no_body(self.without_family),
            pushes: self.pushes,
            crushes: self.without_crushing == 0,
            max_push_out: self.optional_max_push_out.checked("max_push_out")?,
            corner_correction: self.corner_correction,
            restitution: self.optional_restitution.checked("restitution")?,
            friction: self.friction,
        };
        Ok(options.mover()?)
    }

    pub(super) unsafe fn without_callback(mover: *const Self, name: &str) -> Result<Mover> {
        let mover = unsafe { options_or_default(mover) };
        match mover.respond {
            Some(_) => Err(Failure::invalid("`respond` must be NULL: this call asks nobody").within(name)),
            None => mover.settings(),
        }
    }

    /// Works out a move by asking the callback. `None` if there is none.
    pub(super) unsafe fn ask(
        &self,
        world: &World<Attached>,
        id: BodyId,
        motion: graze_vec2,
    ) -> Result<Option<PendingMove>> {
        let Some(respond) = self.respond else { return Ok(None) };
        let pending = bodies::plan_move(world, id, motion.into(), self.settings()?, |body, hit| {
            let code = unsafe { respond(self.context, &(body, hit).into()) };
            if let Some(response) = response_of(code) {
                return Ok(response);
            }
            match DIRECTION.take().filter(|_| code == GRAZE_REDIRECT) {
                Some(direction) => Ok(Response::Redirect(direction.checked("direction")?)),
                None => Err(Failure::invalid(format!("`respond` gave {code}, which is no response"))),
            }
        });
        pending.map(Some)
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
