//! Queries. Each `given` begins with the filter: its layers, whether sensors count, and the bodies to leave out.

use super::{Callback, World};
use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Reader, all, one};
use graze2d::BodyId;
use graze2d_binding::Search;
use wasm_bindgen::prelude::*;

fn read_search(given: Given, accept: Option<Callback>) -> (Search<impl FnMut(BodyId) -> bool>, Reader) {
    let mut given = Reader::new(given);
    let layers = given.optional(Reader::whole);
    let sensors = given.flag();
    let without = (0..given.whole()).map(|_| given.id());
    let accept = accept.map(|accept| move |id| Reader::new(accept.answer(one(id))).flag());
    (Search::new(layers, sensors, without, accept), given)
}

#[wasm_bindgen]
impl World {
    pub fn overlapping(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.overlapping(&self.read(), &given.shape()?)))
    }

    pub fn intersecting(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.intersecting(&self.read(), &given.shape()?)))
    }

    pub fn raycast(&self, given: Given, accept: Option<Callback>) -> Answer {
        let (search, mut given) = read_search(given, accept);
        all(search.raycast(&self.read(), given.vector(), given.vector()))
    }

    #[wasm_bindgen(js_name = raycastAll)]
    pub fn raycast_all(&self, given: Given, accept: Option<Callback>) -> Answer {
        let (search, mut given) = read_search(given, accept);
        all(search.raycast_all(&self.read(), given.vector(), given.vector()))
    }

    pub fn cast(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.cast(&self.read(), &given.shape()?, given.vector())))
    }

    #[wasm_bindgen(js_name = castAll)]
    pub fn cast_all(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.cast_all(&self.read(), &given.shape()?, given.vector())))
    }

    #[wasm_bindgen(js_name = castTurning)]
    pub fn cast_turning(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.cast_turning(&self.read(), &given.shape()?, given.pose()?, given.pose()?)?))
    }

    pub fn nearest(&self, given: Given, accept: Option<Callback>) -> Result<Answer> {
        let (search, mut given) = read_search(given, accept);
        Ok(all(search.nearest(&self.read(), &given.shape()?, given.float())))
    }
}
