//! The handle of a world.

// In the order of the header.
mod body;

mod pairs;

mod search;

mod sight;

mod mover;

mod moving;

mod play;

mod bulk;

mod tiles;

mod saving;

pub(crate) use body::graze_body_options;

use crate::handle::Handle;
use crate::memory::{answer, list};
pub(crate) use crate::query::graze_body_id;
use crate::status::{Result, graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::{BodyId, BodyRef, Contact, Event, Hit, Move, Pair, World};
use graze2d_binding::angles::KeepsDegrees;
use graze2d_binding::bodies;
use std::ffi::c_void;
use std::sync::RwLock;

/// Bodies that can be changed and asked about in any order. There is no step to call.
pub struct graze_world(RwLock<State>);

/// The id of no body.
pub const GRAZE_NO_BODY: graze_body_id = 0;

fn unless_no_body(id: graze_body_id) -> Option<BodyId> {
    (id != GRAZE_NO_BODY).then(|| BodyId::from_bits(id))
}

#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) bodies: World<Attached>,
    /// Scratch.
    pairs: Vec<Pair>,
    /// Scratch.
    contacts: Vec<(Pair, Contact)>,
    /// Scratch.
    new_events: Vec<Event>,
    /// Events that have not yet fitted a buffer.
    waiting_events: Vec<Event>,
    /// The same for crossings.
    waiting_crossings: Vec<(Pair, Hit)>,
    /// Of the last platform that moved.
    platform_moves: Vec<(BodyId, Move)>,
}

/// What is kept with each body. It is saved, so it cannot change.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Attached {
    address: u64,
    /// As last given.
    degrees: f32,
}

impl Attached {
    fn new(user_data: *mut c_void, degrees: f32) -> Self {
        Self { address: user_data.expose_provenance() as u64, degrees }
    }

    pub(crate) fn user_data(&self) -> *mut c_void {
        std::ptr::with_exposed_provenance_mut(self.address as usize)
    }
}

impl KeepsDegrees for Attached {
    fn degrees(&self) -> f32 {
        self.degrees
    }

    fn keep(&mut self, degrees: f32) {
        self.degrees = degrees;
    }
}

impl State {
    pub(crate) fn body(&self, id: graze_body_id) -> Result<BodyRef<'_, Attached>> {
        Ok(bodies::body(&self.bodies, BodyId::from_bits(id))?)
    }
}

impl Handle for graze_world {
    type Contents = State;

    const NAME: &str = "world";

    fn lock(&self) -> &RwLock<State> {
        &self.0
    }
}

/// Makes an empty world. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn graze_world_new() -> *mut graze_world {
    graze_world(RwLock::default()).into_pointer()
}

/// Makes a copy that has the same ids, and goes on exactly as the original would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_clone(world: *const graze_world, out: *mut *mut graze_world) -> graze_status {
    unsafe {
        answer("graze_world_clone", out, || {
            Ok(graze_world(RwLock::new(graze_world::read(world)?.clone())).into_pointer())
        })
    }
}

/// Frees a world. NULL is allowed. It fails only from one of the world's own callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_free(world: *mut graze_world) -> graze_status {
    guard("graze_world_free", || unsafe { graze_world::free(world) })
}

/// Makes the point `offset` the origin, so that a world without end keeps its precision. No event, floor or bond is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_shift_origin(world: *mut graze_world, offset: graze_vec2) -> graze_status {
    guard("graze_world_shift_origin", || Ok(unsafe { graze_world::write(world)? }.bodies.shift_origin(offset)?))
}

/// The number of bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_count(world: *const graze_world, out: *mut usize) -> graze_status {
    unsafe { answer("graze_world_count", out, || Ok(graze_world::read(world)?.bodies.len())) }
}

/// Whether an id names a body of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_contains(
    world: *const graze_world,
    id: graze_body_id,
    out: *mut bool,
) -> graze_status {
    unsafe {
        answer("graze_world_contains", out, || Ok(graze_world::read(world)?.bodies.contains(BodyId::from_bits(id))))
    }
}

/// Lists all bodies, by rising index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_bodies(
    world: *const graze_world,
    out: *mut graze_body_id,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_bodies", (out, capacity, count), |buffer| {
            buffer.fill(graze_world::read(world)?.bodies.iter().map(|body| body.id().to_bits()))
        })
    }
}

/// A small number that no other living body of the world has, for side tables. It is reused after a removal.
#[unsafe(no_mangle)]
pub extern "C" fn graze_body_index(id: graze_body_id) -> usize {
    BodyId::from_bits(id).index()
}
