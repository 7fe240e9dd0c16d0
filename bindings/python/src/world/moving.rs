//! Moves of one body or platform.

use super::state::Bodies;
use super::{Body, World};
use crate::answers::{BodyHit, Move};
use crate::arguments::Any;
use crate::errors::{OrRaise, Raised, wrong_type};
use crate::mover::{Mover, or_slide, read_answer};
use graze2d::binding::PendingMove;
use graze2d::{BodyId, Error, Response, Vec2};
use graze2d_binding::bodies::plan_move;
use pyo3::prelude::*;

/// A move that is yet to be made or previewed.
pub struct Attempt<'a, 'py> {
    pub world: &'a Bound<'py, World>,
    pub id: BodyId,
    pub motion: Vec2,
    pub mover: Option<&'a Bound<'py, Mover>>,
    pub respond: Option<&'a Any<'py>>,
}

impl Attempt<'_, '_> {
    #[inline]
    pub fn make(&self) -> PyResult<Move> {
        let world = self.world.get();
        let py = self.world.py();
        let moved = match self.respond {
            None => world.write(py, |bodies| bodies.move_body(self.id, self.motion, &or_slide(self.mover)))?,
            Some(respond) => {
                let _turn = world.lock(py);
                let pending = self.ask(respond)?;
                world.write(py, |bodies| pending.commit(bodies))?
            }
        };
        Ok(Move::new(self.world, &moved))
    }

    pub fn preview(&self) -> PyResult<Move> {
        let plain = |bodies: &Bodies| bodies.preview_move(self.id, self.motion, &or_slide(self.mover));
        let moved = match self.respond {
            None => self.world.get().read(self.world.py(), plain)?.or_raise()?,
            Some(respond) => self.ask(respond)?.outcome(),
        };
        Ok(Move::new(self.world, &moved))
    }

    fn ask(&self, respond: &Any) -> PyResult<PendingMove> {
        if !respond.is_callable() {
            return Err(wrong_type("respond", "a function of a hit", respond));
        }
        let own = self.mover.map_or(Response::Slide, |mover| mover.get().response);
        let answer = |id, hit| read_answer(&respond.call1((BodyHit::new(self.world, id, hit)?,))?, own);
        let pending = self.world.get().read(self.world.py(), |bodies| {
            plan_move(bodies, self.id, self.motion, or_slide(self.mover), |id, hit| answer(id, hit).map_err(Raised))
        })?;
        pending.map_err(|Raised(error)| error)
    }
}

pub type Riders<'py> = Vec<(Bound<'py, Body>, Move)>;

pub fn move_platform<'py>(
    world: &Bound<'py, World>,
    go: impl FnOnce(&mut Bodies, &mut Vec<(BodyId, graze2d::Move)>) -> Result<(), Error>,
) -> PyResult<Riders<'py>> {
    let mut moves = Vec::new();
    world.get().write(world.py(), |bodies| go(bodies, &mut moves))?;
    moves.iter().map(|(id, moved)| Ok((Body::handle(world, *id)?, Move::new(world, moved)))).collect()
}
