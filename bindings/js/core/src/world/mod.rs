//! The world. Each `given` holds a call's arguments in order, and a call about one body has its id first.

mod body;
mod bulk;
mod moving;
mod search;

use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Reader, all};
use graze2d::{Body, EventKind, Relation};
use graze2d_binding::BodyOptions;
use std::cell::{Ref, RefCell, RefMut};
use wasm_bindgen::prelude::*;

/// Each body carries its angle in degrees, as last given. Users store this, so it cannot change.
type Bodies = graze2d::World<f32>;

#[wasm_bindgen]
extern "C" {
    pub type Callback;

    /// It never throws. An empty answer says that the game's own function has.
    #[wasm_bindgen(method)]
    fn answer(this: &Callback, question: Answer) -> Given;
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

fn read_body(given: &mut Reader) -> Result<Body<f32>> {
    let shape = given.shape()?;
    let options = BodyOptions {
        position: given.vector(),
        degrees: given.float(),
        fixed: given.flag(),
        sensor: given.flag(),
        swept: given.flag(),
        one_way: given.optional(Reader::vector),
        layers: given.optional(Reader::whole),
        mask: given.optional(Reader::whole),
    };
    Ok(options.body(shape)?)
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

    pub fn ids(&self) -> Answer {
        all(self.read().iter().map(|body| body.id()))
    }

    pub fn add(&self, given: Given) -> Result<Answer> {
        let body = read_body(&mut Reader::new(given))?;
        Ok(all([self.write()?.insert(body)?]))
    }

    #[wasm_bindgen(js_name = addAll)]
    pub fn add_all(&self, given: Given) -> Result<Answer> {
        let bodies = Reader::new(given).rest(read_body)?;
        Ok(all(self.write()?.insert_all(bodies)?))
    }

    pub fn pairs(&self) -> Result<Answer> {
        let mut pairs = Vec::new();
        self.write()?.pairs(&mut pairs);
        Ok(all(pairs.iter().map(|pair| ([pair.a, pair.b], pair.relation == Relation::Overlapping))))
    }

    pub fn contacts(&self) -> Result<Answer> {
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

    pub fn events(&self) -> Result<Answer> {
        let mut events = Vec::new();
        self.write()?.events(&mut events);
        Ok(all(events.iter().map(|event| (event.kind == EventKind::Began, [event.a, event.b]))))
    }

    pub fn crossings(&self) -> Result<Answer> {
        let mut crossings = Vec::new();
        self.write()?.crossings(&mut crossings);
        Ok(all(crossings.iter().map(|&(pair, hit)| ([pair.a, pair.b], hit))))
    }

    #[wasm_bindgen(js_name = shiftOrigin)]
    pub fn shift_origin(&self, offset: Given) -> Result<()> {
        Ok(self.write()?.shift_origin(Reader::new(offset).vector())?)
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

    /// `names` has one for each index.
    pub fn svg(&self, names: Vec<String>) -> String {
        graze2d_binding::to_svg(&self.read(), |body| names.get(body.id().index()).cloned().unwrap_or_default())
    }

    pub fn scene(&self, names: Vec<String>) -> String {
        self.read().as_scene(|body| names.get(body.id().index()).cloned().unwrap_or_default()).to_string()
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Self::of(graze2d_binding::from_bytes(bytes)?))
    }
}
