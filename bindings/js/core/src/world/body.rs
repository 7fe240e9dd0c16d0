//! Reading and changing one body, and the positions of many.

use super::{Bodies, World};
use crate::Result;
use crate::grid::filler;
use crate::numbers::{Numbers, Reader, all, id_of, one, vectors_of};
use crate::shapes::written;
use graze2d::{BodyId, BodyRef, Error, Rotation, Shape};
use graze2d_binding::note_degrees;
use wasm_bindgen::prelude::*;

pub fn body(bodies: &Bodies, id: BodyId) -> Result<BodyRef<'_, f32>> {
    Ok(bodies.body(id).ok_or(Error::StaleBody)?)
}

/// Each id is an index and a generation.
pub fn ids_of(words: &[u32]) -> impl Iterator<Item = BodyId> + Clone {
    words.as_chunks().0.iter().map(|&[index, generation]| id_of(index, generation))
}

impl World {
    fn look<R>(&self, given: &[f64], look: impl FnOnce(BodyRef<f32>) -> R) -> Result<R> {
        body(&self.read(), Reader::new(given).id()).map(look)
    }

    fn change<R>(
        &self,
        given: &[f64],
        change: impl FnOnce(&mut Bodies, BodyId, &mut Reader) -> Result<R>,
    ) -> Result<R> {
        let mut given = Reader::new(given);
        change(&mut *self.write()?, given.id(), &mut given)
    }
}

#[wasm_bindgen]
impl World {
    pub fn position(&self, given: &[f64]) -> Result<Numbers> {
        self.look(given, |body| one(body.position()))
    }

    pub fn degrees(&self, given: &[f64]) -> Result<f32> {
        self.look(given, |body| graze2d_binding::degrees_of(body.rotation(), *body.data()))
    }

    /// Its layers and mask, whether it is fixed, whether it is a sensor, and its one-way normal.
    pub fn attributes(&self, given: &[f64]) -> Result<Numbers> {
        self.look(given, |body| {
            one(([body.layers(), body.mask()], ([body.is_fixed(), body.is_sensor()], body.one_way())))
        })
    }

    pub fn shape(&self, given: &[f64], is_placed: bool) -> Result<Numbers> {
        self.look(given, |body| written(if is_placed { body.placed_shape() } else { body.local_shape().clone() }))
    }

    pub fn bounds(&self, given: &[f64]) -> Result<Numbers> {
        self.look(given, |body| written(body.bounds()))
    }

    pub fn parent(&self, given: &[f64]) -> Numbers {
        all(self.read().parent(Reader::new(given).id()))
    }

    pub fn remove(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, _| Ok(bodies.remove(id).map(drop)?))
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&self, index: u32, generation: u32, x: f32, y: f32) -> Result<()> {
        Ok(self.write()?.set_position(id_of(index, generation), [x, y])?)
    }

    #[wasm_bindgen(js_name = setDegrees)]
    pub fn set_degrees(&self, given: &[f64], degrees: f32) -> Result<()> {
        self.change(given, |bodies, id, _| {
            bodies.set_rotation(id, Rotation::try_from_degrees(degrees)?)?;
            note_degrees(bodies, id, degrees);
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = setShape)]
    pub fn set_shape(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_shape(id, given.shape()?)?))
    }

    #[wasm_bindgen(js_name = setLayers)]
    pub fn set_layers(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_layers(id, given.whole())?))
    }

    #[wasm_bindgen(js_name = setMask)]
    pub fn set_mask(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_mask(id, given.whole())?))
    }

    #[wasm_bindgen(js_name = setSensor)]
    pub fn set_sensor(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_sensor(id, given.flag())?))
    }

    #[wasm_bindgen(js_name = setOneWay)]
    pub fn set_one_way(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_one_way(id, given.optional_vector())?))
    }

    #[wasm_bindgen(js_name = setParent)]
    pub fn set_parent(&self, given: &[f64]) -> Result<()> {
        self.change(given, |bodies, id, given| {
            Ok(if given.flag() { bodies.attach(id, given.id()) } else { bodies.detach(id) }?)
        })
    }

    pub fn parts(&self, given: &[f64]) -> Result<Vec<u32>> {
        let mut given = Reader::new(given);
        Ok(self.read().parts(given.id(), &given.shape()?).collect())
    }

    /// Nothing unless the body is a grid.
    #[wasm_bindgen(js_name = cellOf)]
    pub fn cell_of(&self, given: &[f64], part: u32) -> Result<Numbers> {
        self.look(given, |body| match body.local_shape() {
            Shape::Grid(grid) => all(grid.cell_of(part)),
            _ => Numbers::new(),
        })
    }

    #[wasm_bindgen(js_name = getTile)]
    pub fn get_tile(&self, given: &[f64], column: u32, row: u32) -> Result<u16> {
        let tile = self.look(given, |body| match body.local_shape() {
            Shape::Grid(grid) => grid.get([column, row]).ok_or(Error::NoSuchCell([column, row])),
            _ => Err(Error::NotAGrid),
        });
        Ok(tile??)
    }

    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&self, given: &[f64], column: u32, row: u32, tile: u16) -> Result<()> {
        self.change(given, |bodies, id, _| Ok(bodies.set_tile(id, [column, row], tile)?))
    }

    #[wasm_bindgen(js_name = fillTiles)]
    pub fn fill_tiles(&self, given: &[f64], tile: Option<u16>) -> Result<Numbers> {
        let mut cells = Numbers::new();
        self.change(given, |bodies, id, given| {
            Ok(bodies.fill_tiles_with(id, &given.shape()?, filler(tile, &mut cells))?)
        })?;
        Ok(cells)
    }

    #[wasm_bindgen(js_name = slopeNormal)]
    pub fn slope_normal(&self, given: &[f64], radius: f32) -> Numbers {
        let mut given = Reader::new(given);
        all(self.read().slope_normal(given.id(), given.vector(), radius))
    }

    pub fn positions(&self, ids: &[u32]) -> Vec<f32> {
        let bodies = self.read();
        ids_of(ids).map(|id| bodies.position(id).unwrap_or_default().to_array()).collect::<Vec<_>>().into_flattened()
    }

    /// The caller has checked that the bodies are alive.
    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&self, ids: &[u32], positions: &[f32]) -> Result<()> {
        let positions = vectors_of(positions, "positions")?;
        let mut bodies = self.write()?;
        Ok(ids_of(ids).zip(positions).try_for_each(|(id, position)| bodies.set_position(id, position))?)
    }
}
