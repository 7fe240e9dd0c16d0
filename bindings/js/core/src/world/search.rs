//! Queries. Each `given` begins with the filter: its options, and the families and the bodies to leave out.

use super::{Callback, World};
use crate::Result;
use crate::exchange::{Answer, Given, answer_or_zero};
use crate::numbers::{Reader, all, one};
use graze2d::BodyId;
use graze2d_binding::{FilterOptions, Search};
use wasm_bindgen::prelude::*;

fn read_search(given: Given, accept: Option<Callback>) -> Result<(Search<impl FnMut(BodyId) -> bool>, Reader)> {
    let mut given = Reader::new(given);
    let options =
        FilterOptions { layers: given.optional(Reader::whole), sensors: given.flag(), heeding_one_way: given.flag() };
    let families = given.ids();
    let without = (0..given.whole()).map(|_| given.id());
    let accept = accept.map(|accept| move |id| Reader::new(accept.answer(one(id))).flag());
    Ok((Search::new(options, families, without, accept)?, given))
}

#[wasm_bindgen]
impl World {
    pub fn overlapping(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.overlapping(&self.read(), &given.shape()?)))
    }

    pub fn intersecting(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.intersecting(&self.read(), &given.shape()?)))
    }

    pub fn raycast(&self, given: Given, accept: Option<Callback>) -> Answer {
        let ask = |(search, mut given): (Search<_>, Reader)| {
            all(search.raycast(&self.read(), given.vector(), given.vector()))
        };
        answer_or_zero(read_search(given, accept).map(ask))
    }

    #[wasm_bindgen(js_name = raycastAll)]
    pub fn raycast_all(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.raycast_all(&self.read(), given.vector(), given.vector())))
    }

    pub fn cast(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.cast(&self.read(), &given.shape()?, given.vector())))
    }

    #[wasm_bindgen(js_name = castAll)]
    pub fn cast_all(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.cast_all(&self.read(), &given.shape()?, given.vector())))
    }

    #[wasm_bindgen(js_name = castTurning)]
    pub fn cast_turning(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.cast_turning(&self.read(), &given.shape()?, given.pose()?, given.pose()?)?))
    }

    #[wasm_bindgen(js_name = castTurningAll)]
    pub fn cast_turning_all(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.cast_turning_all(&self.read(), &given.shape()?, given.pose()?, given.pose()?)))
    }

    #[wasm_bindgen(js_name = shapesIn)]
    pub fn shapes_in(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.shapes_in(&self.read(), given.region()?).map(|(id, part, shape)| ((id, part), shape))))
    }

    #[wasm_bindgen(js_name = visibleArea)]
    pub fn visible_area(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.visible_area(&self.read(), given.vector(), given.region()?)?))
    }

    pub fn nearest(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept)?;
        Ok(all(search.nearest(&self.read(), &given.shape()?, given.float())))
    }
}
