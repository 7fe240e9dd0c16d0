//! Reading and changing one body.

use super::{Bodies, World};
use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Reader, all, id_of, one};
use crate::shapes::written;
use graze2d::{BodyId, BodyRef};
use graze2d_binding::{angles, bodies};
use wasm_bindgen::prelude::*;

impl World {
    fn look<R>(&self, given: Given, look: impl FnOnce(BodyRef<f32>) -> R) -> Result<R> {
        Ok(bodies::body(&self.read(), Reader::new(given).id()).map(look)?)
    }

    fn change<R>(&self, given: Given, change: impl FnOnce(&mut Bodies, BodyId, &mut Reader) -> Result<R>) -> Result<R> {
        let mut given = Reader::new(given);
        change(&mut *self.write()?, given.id(), &mut given)
    }
}

#[wasm_bindgen]
impl World {
    /// Games call this and `setPosition` most, so they take their numbers directly.
    pub fn position(&self, index: u32, generation: u32) -> Answer {
        all(self.read().position(id_of(index, generation)))
    }

    pub fn degrees(&self, given: Given) -> Result<f32> {
        self.look(given, angles::of_body)
    }

    /// Its layers and mask, whether it is fixed, a sensor and swept, and its one-way normal.
    pub fn attributes(&self, given: Given) -> Result<Answer> {
        self.look(given, |body| {
            one(([body.layers(), body.mask()], ([body.is_fixed(), body.is_sensor(), body.is_swept()], body.one_way())))
        })
    }

    pub fn shape(&self, given: Given, is_placed: bool) -> Result<Answer> {
        self.look(given, |body| written(if is_placed { body.placed_shape() } else { body.local_shape().clone() }))
    }

    pub fn bounds(&self, given: Given) -> Result<Answer> {
        self.look(given, |body| written(body.bounds()))
    }

    pub fn parent(&self, given: Given) -> Answer {
        all(self.read().parent(Reader::new(given).id()))
    }

    pub fn remove(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, _| Ok(bodies.remove(id).map(drop)?))
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&self, index: u32, generation: u32, x: f32, y: f32) -> Result<()> {
        Ok(self.write()?.set_position(id_of(index, generation), [x, y])?)
    }

    #[wasm_bindgen(js_name = setDegrees)]
    pub fn set_degrees(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(angles::set_rotation(bodies, id, given.float())?))
    }

    #[wasm_bindgen(js_name = setShape)]
    pub fn set_shape(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_shape(id, given.shape()?)?))
    }

    #[wasm_bindgen(js_name = setLayers)]
    pub fn set_layers(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_layers(id, given.whole())?))
    }

    #[wasm_bindgen(js_name = setMask)]
    pub fn set_mask(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_mask(id, given.whole())?))
    }

    #[wasm_bindgen(js_name = setSensor)]
    pub fn set_sensor(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_sensor(id, given.flag())?))
    }

    #[wasm_bindgen(js_name = setSwept)]
    pub fn set_swept(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_swept(id, given.flag())?))
    }

    #[wasm_bindgen(js_name = setOneWay)]
    pub fn set_one_way(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_one_way(id, given.optional(Reader::vector))?))
    }

    #[wasm_bindgen(js_name = setParent)]
    pub fn set_parent(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| {
            Ok(if given.flag() { bodies.attach(id, given.id()) } else { bodies.detach(id) }?)
        })
    }

    #[wasm_bindgen(js_name = localPose)]
    pub fn local_pose(&self, given: Given) -> Result<Answer> {
        Ok(one(angles::local_pose(&self.read(), Reader::new(given).id())?))
    }

    #[wasm_bindgen(js_name = setLocalPose)]
    pub fn set_local_pose(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(angles::set_local_pose(bodies, id, given.placement())?))
    }

    pub fn mirror(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, _| Ok(bodies.mirror(id)?))
    }

    pub fn parts(&self, given: Given) -> Result<Vec<u32>> {
        let mut given = Reader::new(given);
        Ok(self.read().parts(given.id(), &given.shape()?).collect())
    }

    pub fn cells(&self, given: Given) -> Result<Answer> {
        let mut given = Reader::new(given);
        Ok(all(bodies::cells(&self.read(), given.id(), &given.shape()?)?))
    }

    /// Nothing unless the body is a grid.
    #[wasm_bindgen(js_name = cellOf)]
    pub fn cell_of(&self, given: Given) -> Answer {
        let mut given = Reader::new(given);
        all(bodies::grid(&self.read(), given.id()).ok().and_then(|grid| grid.cell_of(given.whole())))
    }

    #[wasm_bindgen(js_name = getTile)]
    pub fn get_tile(&self, given: Given) -> Result<u16> {
        let mut given = Reader::new(given);
        Ok(bodies::tile(bodies::grid(&self.read(), given.id())?, given.cell())?)
    }

    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&self, given: Given) -> Result<()> {
        self.change(given, |bodies, id, given| Ok(bodies.set_tile(id, given.cell(), given.whole() as u16)?))
    }

    /// Without a tile it changes nothing, and lists each cell with its tile.
    #[wasm_bindgen(js_name = fillTiles)]
    pub fn fill_tiles(&self, given: Given, tile: Option<u16>) -> Result<Answer> {
        let mut cells = Vec::new();
        self.change(given, |all, id, given| match tile {
            Some(tile) => Ok(all.fill_tiles(id, &given.shape()?, tile)?),
            None => Ok(all.fill_tiles_with(id, &given.shape()?, bodies::list_cells(&mut cells))?),
        })?;
        Ok(all(cells))
    }

    #[wasm_bindgen(js_name = slopeNormal)]
    pub fn slope_normal(&self, given: Given) -> Answer {
        let mut given = Reader::new(given);
        all(self.read().slope_normal(given.id(), given.vector(), given.float()))
    }
}
