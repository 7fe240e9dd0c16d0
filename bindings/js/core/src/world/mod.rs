//! The world. Each `given` holds a call's arguments in order, and a call about one body has its id first.

mod body;
mod moving;
mod search;

use crate::Result;
use crate::numbers::{Numbers, Reader, all, vectors_of};
use graze2d::{Body, EventKind, Relation};
use std::cell::{Ref, RefCell, RefMut};
use wasm_bindgen::prelude::*;

/// Each body carries its angle in degrees, as last given. Users store this, so it cannot change.
type Bodies = graze2d::World<f32>;

#[wasm_bindgen]
extern "C" {
    pub type Callback;

    /// It never throws. An empty answer says that the game's own function has.
    #[wasm_bindgen(method)]
    fn answer(this: &Callback, question: &[f64]) -> Numbers;
}

/// Every method takes `&self`, so that a callback may ask the world questions.
#[wasm_bindgen]
#[derive(Default)]
pub struct World {
    bodies: RefCell<Bodies>,
    /// Kept for their memory.
    contacts: RefCell<Vec<(graze2d::Pair, graze2d::Contact)>>,
}

impl World {
    fn of(bodies: Bodies) -> Self {
        Self { bodies: bodies.into(), ..Self::default() }
    }

    /// No callback runs during a change, so this cannot fail.
    fn read(&self) -> Ref<'_, Bodies> {
        self.bodies.borrow()
    }

    fn write(&self) -> Result<RefMut<'_, Bodies>> {
        self.bodies.try_borrow_mut().map_err(|_| graze2d_binding::CHANGED_IN_CALLBACK.into())
    }

    fn find_contacts(&self) -> Result<Ref<'_, Vec<(graze2d::Pair, graze2d::Contact)>>> {
        self.write()?.contacts(&mut self.contacts.borrow_mut());
        Ok(self.contacts.borrow())
    }
}

/// A shape, a position and an angle, whether it is fixed, whether it is a sensor, its one-way normal, layers and mask.
fn read_body(given: &mut Reader) -> Result<Body<f32>> {
    let shape = given.shape()?;
    let (pose, degrees) = given.pose()?;
    let mut body = if given.flag() { Body::fixed(shape) } else { Body::moving(shape) };
    if given.flag() {
        body = body.sensor();
    }
    if let Some(normal) = given.optional_vector() {
        body = body.one_way(normal);
    }
    Ok(body.at(pose.position()).rotated(pose.rotation()).layers(given.whole()).mask(given.whole()).data(degrees))
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn size(&self) -> usize {
        self.read().len()
    }

    pub fn ids(&self) -> Numbers {
        all(self.read().iter().map(|body| body.id()))
    }

    pub fn add(&self, given: &[f64]) -> Result<Numbers> {
        let body = read_body(&mut Reader::new(given))?;
        Ok(all([self.write()?.insert(body)?]))
    }

    #[wasm_bindgen(js_name = addAll)]
    pub fn add_all(&self, given: &[f64]) -> Result<Numbers> {
        let bodies = Reader::new(given).rest(read_body)?;
        Ok(all(self.write()?.insert_all(bodies)?))
    }

    #[wasm_bindgen(js_name = addMany)]
    pub fn add_many(&self, given: &[f64], positions: &[f32]) -> Result<Numbers> {
        let body = read_body(&mut Reader::new(given))?;
        let positions = vectors_of(positions, "positions")?;
        Ok(all(self.write()?.insert_all(positions.into_iter().map(|position| body.clone().at(position)))?))
    }

    pub fn pairs(&self) -> Result<Numbers> {
        let mut pairs = Vec::new();
        self.write()?.pairs(&mut pairs);
        Ok(all(pairs.iter().map(|pair| ([pair.a, pair.b], pair.relation == Relation::Overlapping))))
    }

    pub fn contacts(&self) -> Result<Numbers> {
        Ok(all(self.find_contacts()?.iter().map(|&(pair, contact)| ([pair.a, pair.b], contact))))
    }

    /// The bits of three arrays, one after another: two indices for each contact, then each normal, then each depth.
    #[wasm_bindgen(js_name = contactArrays)]
    pub fn contact_arrays(&self) -> Result<Vec<u32>> {
        let found = self.find_contacts()?;
        let mut words = Vec::with_capacity(5 * found.len());
        words.extend(found.iter().flat_map(|(pair, _)| [pair.a.index() as u32, pair.b.index() as u32]));
        words.extend(found.iter().flat_map(|(_, contact)| contact.normal.to_array().map(f32::to_bits)));
        words.extend(found.iter().map(|(_, contact)| contact.depth.to_bits()));
        Ok(words)
    }

    pub fn events(&self) -> Result<Numbers> {
        let mut events = Vec::new();
        self.write()?.events(&mut events);
        Ok(all(events.iter().map(|event| (event.kind == EventKind::Began, [event.a, event.b]))))
    }

    pub fn copy(&self) -> Self {
        Self::of(self.read().clone())
    }

    /// The snapshot is never this world itself.
    pub fn restore(&self, snapshot: &Self) -> Result<()> {
        self.write()?.clone_from(&snapshot.read());
        Ok(())
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(graze2d_binding::to_bytes(&*self.read())?)
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Self::of(graze2d_binding::from_bytes(bytes)?))
    }
}
