//! Queries. Each `given` begins with the filter: its layers, whether sensors count, and up to two bodies to leave out.

use super::{Callback, World};
use crate::Result;
use crate::numbers::{Numbers, Reader, all, one};
use graze2d::{BodyId, Filter};
use wasm_bindgen::prelude::*;

fn read_filter(given: &[f64]) -> (Filter, Reader<'_>) {
    let mut given = Reader::new(given);
    let mut filter = Filter::layers(given.whole());
    if !given.flag() {
        filter = filter.without_sensors();
    }
    for _ in 0..given.whole().min(2) {
        filter = filter.without(given.id());
    }
    (filter, given)
}

fn accepter(accept: Option<Callback>) -> impl FnMut(BodyId) -> bool {
    move |id| accept.as_ref().is_none_or(|accept| accept.answer(&one(id)) == [1.0])
}

#[wasm_bindgen]
impl World {
    pub fn overlapping(&self, given: &[f64], counts_touching: bool) -> Result<Numbers> {
        let (filter, mut given) = read_filter(given);
        let bodies = self.read();
        let shape = given.shape()?;
        Ok(if counts_touching {
            all(bodies.intersecting(&shape, filter))
        } else {
            all(bodies.overlapping(&shape, filter))
        })
    }

    pub fn raycast(&self, given: &[f64], accept: Option<Callback>) -> Numbers {
        let (filter, mut given) = read_filter(given);
        all(self.read().raycast_where(given.vector(), given.vector(), filter, accepter(accept)))
    }

    #[wasm_bindgen(js_name = raycastAll)]
    pub fn raycast_all(&self, given: &[f64]) -> Numbers {
        let (filter, mut given) = read_filter(given);
        let mut hits = Vec::new();
        self.read().raycast_all(given.vector(), given.vector(), filter, &mut hits);
        all(hits)
    }

    pub fn cast(&self, given: &[f64], accept: Option<Callback>) -> Result<Numbers> {
        let (filter, mut given) = read_filter(given);
        Ok(all(self.read().cast_where(&given.shape()?, given.vector(), filter, accepter(accept))))
    }

    #[wasm_bindgen(js_name = castAll)]
    pub fn cast_all(&self, given: &[f64]) -> Result<Numbers> {
        let (filter, mut given) = read_filter(given);
        let mut hits = Vec::new();
        self.read().cast_all(&given.shape()?, given.vector(), filter, &mut hits);
        Ok(all(hits))
    }

    #[wasm_bindgen(js_name = castTurning)]
    pub fn cast_turning(&self, given: &[f64]) -> Result<Numbers> {
        let (filter, mut given) = read_filter(given);
        Ok(all(self.read().cast_turning(&given.shape()?, given.pose()?.0, given.pose()?.0, filter)))
    }

    pub fn nearest(&self, given: &[f64], accept: Option<Callback>) -> Result<Numbers> {
        let (filter, mut given) = read_filter(given);
        Ok(all(self.read().nearest_where(&given.shape()?, given.float(), filter, accepter(accept))))
    }
}
