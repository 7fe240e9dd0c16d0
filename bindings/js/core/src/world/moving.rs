//! Moves.

use super::body::{body, ids_of};
use super::{Callback, World};
use crate::numbers::{Numbers, Reader, all, one, vectors_of};
use crate::{Failure, Result};
use graze2d::binding;
use graze2d_binding::{Answers, note_degrees};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = moveBody)]
    pub fn move_body(&self, given: &[f64], is_preview: bool, respond: Option<Callback>) -> Result<Numbers> {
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
        let answers = Answers::collect(&self.read(), id, motion.into(), mover, |body, hit| {
            match &respond.answer(&one((body, hit)))[..] {
                [] => Err(Failure::from("the callback failed")),
                answer => Ok(Reader::new(answer).reply()),
            }
        })?;
        Ok(one(if is_preview { answers.preview } else { answers.replay(&mut *self.write()?)? }))
    }

    #[wasm_bindgen(js_name = movePlatform)]
    pub fn move_platform(&self, given: &[f64]) -> Result<Numbers> {
        let mut given = Reader::new(given);
        let mut moves = Vec::new();
        self.write()?.move_platform(given.id(), given.vector(), &given.mover()?, &mut moves)?;
        Ok(all(moves))
    }

    #[wasm_bindgen(js_name = movePlatformTo)]
    pub fn move_platform_to(&self, given: &[f64]) -> Result<Numbers> {
        let mut given = Reader::new(given);
        let id = given.id();
        let (pose, degrees) = given.pose()?;
        let mut moves = Vec::new();
        let mut bodies = self.write()?;
        bodies.move_platform_to(id, pose, &given.mover()?, &mut moves)?;
        note_degrees(&mut bodies, id, degrees);
        Ok(all(moves))
    }

    /// Three arrays, one after another: each position, each motion to go on with, and each body's four flags as bits.
    #[wasm_bindgen(js_name = moveMany)]
    pub fn move_many(&self, ids: &[u32], motions: &[f32], mover: &[f64]) -> Result<Vec<f32>> {
        let mover = Reader::new(mover).mover()?;
        let motions = vectors_of(motions, "motions")?;
        let mut bodies = self.write()?;
        for (index, id) in ids_of(ids).enumerate() {
            binding::check_movable(body(&bodies, id)?).map_err(|error| format!("item {index} of `bodies`: {error}"))?;
        }
        let count = motions.len();
        let mut out = vec![0.0; 5 * count];
        for (index, (id, motion)) in ids_of(ids).zip(motions).enumerate() {
            let moved = bodies.move_body(id, motion, &mover)?;
            out[2 * index..][..2].copy_from_slice(&moved.position.to_array());
            out[2 * (count + index)..][..2].copy_from_slice(&moved.velocity(motion).to_array());
            let flags = [moved.crushed, moved.on_ceiling, moved.on_wall, moved.on_floor];
            out[4 * count + index] = flags.into_iter().fold(0, |bits, flag| 2 * bits + u8::from(flag)).into();
        }
        Ok(out)
    }

    pub fn separate(&self, layers: u32, share: f32, mover: &[f64]) -> Result<()> {
        Ok(self.write()?.separate(layers, share, &Reader::new(mover).mover()?)?)
    }

    /// `given` has the id, the position, the mover, and perhaps a shape.
    pub fn fits(&self, given: &[f64]) -> Result<bool> {
        let mut given = Reader::new(given);
        let id = given.id();
        let position = given.optional_vector();
        let mover = given.mover()?;
        let shapes = given.rest(Reader::shape)?;
        let bodies = self.read();
        let body = body(&bodies, id)?;
        Ok(bodies.fits(
            id,
            shapes.first().unwrap_or(body.local_shape()),
            position.unwrap_or(body.position()),
            &mover,
        )?)
    }

    #[wasm_bindgen(js_name = freeSpot)]
    pub fn free_spot(&self, given: &[f64]) -> Result<Numbers> {
        let mut given = Reader::new(given);
        Ok(all(self.read().free_spot(given.id(), given.vector(), given.float(), &given.mover()?)?))
    }
}
