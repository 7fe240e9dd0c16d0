//! Moves.

use super::{Callback, World};
use crate::Result;
use crate::exchange::{Answer, Given, answer_or_zero};
use crate::numbers::{Reader, all, nothing, one};
use graze2d_binding::{angles, bodies};
use wasm_bindgen::prelude::*;

impl World {
    /// Nothing if the callback has failed. JavaScript then throws what that threw.
    fn try_move(&self, given: Given, is_preview: bool, respond: Option<Callback>) -> Result<Answer> {
        let mut given = Reader::new(given);
        let id = given.id();
        let motion = given.vector();
        let mover = given.mover()?;
        let Some(respond) = respond else {
            let moved = match is_preview {
                true => self.read().preview_move(id, motion, &mover),
                false => self.write()?.move_body(id, motion, &mover),
            };
            return Ok(one(moved?));
        };
        let pending =
            bodies::plan_move(&self.read(), id, motion, mover, |body, hit| match respond.answer(one((body, hit))) {
                0 => Err(None),
                given => Ok(Reader::new(given).response()),
            });
        match pending {
            Ok(pending) if is_preview => Ok(one(pending.outcome())),
            Ok(pending) => Ok(one(pending.commit(&mut *self.write()?)?)),
            Err(error) => error.map_or_else(|| Ok(nothing()), |error: graze2d::Error| Err(error.into())),
        }
    }
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = moveBody)]
    pub fn move_body(&self, given: Given, is_preview: bool, respond: Option<Callback>) -> Answer {
        answer_or_zero(self.try_move(given, is_preview, respond))
    }

    #[wasm_bindgen(js_name = turnBody)]
    pub fn turn_body(&self, given: Given) -> Result<f32> {
        let mut given = Reader::new(given);
        Ok(angles::turn_body(&mut *self.write()?, given.id(), given.float(), &given.mover()?)?)
    }

    #[wasm_bindgen(js_name = movePlatform)]
    pub fn move_platform(&self, given: Given) -> Result<Answer> {
        let mut given = Reader::new(given);
        let mut moves = Vec::new();
        self.write()?.move_platform(given.id(), given.vector(), &given.mover()?, &mut moves)?;
        Ok(all(moves))
    }

    #[wasm_bindgen(js_name = movePlatformTo)]
    pub fn move_platform_to(&self, given: Given) -> Result<Answer> {
        let mut given = Reader::new(given);
        let mut moves = Vec::new();
        angles::move_platform_to(&mut *self.write()?, given.id(), given.placement(), &given.mover()?, &mut moves)?;
        Ok(all(moves))
    }

    pub fn separate(&self, given: Given) -> Result<()> {
        let mut given = Reader::new(given);
        Ok(self.write()?.separate(given.whole(), given.float(), &given.mover()?)?)
    }

    pub fn pushed(&self) -> Answer {
        let mut pushed = Vec::new();
        self.read().pushed(&mut pushed);
        all(pushed)
    }

    pub fn fits(&self, given: Given) -> Result<bool> {
        let mut given = Reader::new(given);
        let id = given.id();
        let shape = given.optional(Reader::shape).transpose()?;
        Ok(bodies::fits(&self.read(), id, shape.as_ref(), given.optional(Reader::vector), &given.mover()?)?)
    }

    #[wasm_bindgen(js_name = freeSpot)]
    pub fn free_spot(&self, given: Given) -> Result<Answer> {
        let mut given = Reader::new(given);
        Ok(all(self.read().free_spot(given.id(), given.vector(), given.float(), &given.mover()?)?))
    }
}
