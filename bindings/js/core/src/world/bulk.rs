//! Calls on arrays of bodies. Each id is an index and a generation.

use super::{World, read_body};
use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Reader, all, id_of, vectors_of};
use graze2d::{BodyId, Vec2};
use graze2d_binding::bulk;
use wasm_bindgen::prelude::*;

fn ids_of(words: &[u32]) -> Vec<BodyId> {
    words.as_chunks().0.iter().map(|&[index, generation]| id_of(index, generation)).collect()
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(js_name = addMany)]
    pub fn add_many(&self, given: Given, positions: &[f32]) -> Result<Answer> {
        let bodies = bulk::copies(&read_body(&mut Reader::new(given))?, &vectors_of(positions))?;
        Ok(all(self.write()?.insert_all(bodies)?))
    }

    #[wasm_bindgen(js_name = removeMany)]
    pub fn remove_many(&self, ids: &[u32]) -> Result<()> {
        Ok(bulk::remove(&mut *self.write()?, &ids_of(ids))?)
    }

    pub fn positions(&self, ids: &[u32]) -> Result<Vec<f32>> {
        let positions = bulk::positions(&self.read(), &ids_of(ids))?;
        Ok(positions.into_iter().map(Vec2::to_array).collect::<Vec<_>>().into_flattened())
    }

    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&self, ids: &[u32], positions: &[f32], degrees: Option<Vec<f32>>) -> Result<()> {
        Ok(bulk::place(&mut *self.write()?, &ids_of(ids), &vectors_of(positions), degrees.as_deref())?)
    }

    /// Three arrays, one after another: each position, each motion to go on with, and each body's four flags as bits.
    #[wasm_bindgen(js_name = moveMany)]
    pub fn move_many(&self, ids: &[u32], motions: &[f32], mover: Given) -> Result<Vec<f32>> {
        let mover = Reader::new(mover).mover()?;
        let moves = bulk::move_each(&mut *self.write()?, &ids_of(ids), &vectors_of(motions), &mover)?;
        let mut out = Vec::with_capacity(5 * moves.len());
        out.extend(moves.iter().flat_map(|moved| moved.position.to_array()));
        out.extend(moves.iter().flat_map(|moved| moved.motion.to_array()));
        out.extend(moves.iter().map(|moved| {
            let flags = [moved.crushed, moved.on_ceiling, moved.on_wall, moved.on_floor];
            f32::from(flags.into_iter().fold(0, |bits, flag| 2 * bits + u8::from(flag)))
        }));
        Ok(out)
    }
}
