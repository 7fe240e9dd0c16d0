//! Which bodies meet, and which began or ceased to.

use super::{State, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::list;
use crate::query::{graze_contact, graze_hit, graze_relation, relation_code};
use crate::status::graze_status;
use graze2d::{Event, EventKind, Hit, Pair};

/// Two bodies that meet. `a` has the lower index.
#[repr(C)]
pub struct graze_pair {
    pub a: graze_body_id,
    pub b: graze_body_id,
    /// GRAZE_OVERLAPPING or GRAZE_TOUCHING.
    pub relation: graze_relation,
}

/// Two bodies that meet, and how. The normal points out of `b`, towards `a`.
#[repr(C)]
pub struct graze_pair_contact {
    pub pair: graze_pair,
    pub contact: graze_contact,
}

/// Two bodies that have run into each other. The hit is that of graze_cast_moving, for `a` against `b`.
#[repr(C)]
pub struct graze_crossing {
    pub pair: graze_pair,
    pub hit: graze_hit,
}

/// GRAZE_BEGAN or GRAZE_ENDED.
pub type graze_event_kind = u32;

/// The bodies overlap, and did not before.
pub const GRAZE_BEGAN: graze_event_kind = 1;
/// The bodies overlapped, and now they do not, or one has been removed and its id is stale.
pub const GRAZE_ENDED: graze_event_kind = 2;

/// Two bodies began or ended overlapping. `a` has the lower index.
#[repr(C)]
pub struct graze_event {
    pub a: graze_body_id,
    pub b: graze_body_id,
    pub kind: graze_event_kind,
}

impl From<&Pair> for graze_pair {
    fn from(pair: &Pair) -> Self {
        Self { a: pair.a.to_bits(), b: pair.b.to_bits(), relation: relation_code(pair.relation) }
    }
}

impl From<&Event> for graze_event {
    fn from(event: &Event) -> Self {
        let kind = match event.kind {
            EventKind::Began => GRAZE_BEGAN,
            EventKind::Ended => GRAZE_ENDED,
        };
        Self { a: event.a.to_bits(), b: event.b.to_bits(), kind }
    }
}

/// Lists each two bodies that meet and that overlap or touch, once. Sensors count; two fixed bodies do not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_pairs(
    world: *mut graze_world,
    out: *mut graze_pair,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_pairs", (out, capacity, count), |buffer| {
            let State { bodies, pairs, .. } = &mut *graze_world::write(world)?;
            bodies.pairs(pairs);
            buffer.fill(pairs.iter().map(Into::into))
        })
    }
}

/// Lists the same pairs, each with its contact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_contacts(
    world: *mut graze_world,
    out: *mut graze_pair_contact,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_contacts", (out, capacity, count), |buffer| {
            let State { bodies, contacts, .. } = &mut *graze_world::write(world)?;
            bodies.contacts(contacts);
            buffer.fill(
                contacts
                    .iter()
                    .map(|(pair, contact)| graze_pair_contact { pair: pair.into(), contact: (*contact).into() }),
            )
        })
    }
}

/// Lists the pairs that ended, and then those that began, overlapping since the last call.
///
/// A short buffer loses nothing: the next call lists all the same events again, followed by any newer ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_events(
    world: *mut graze_world,
    out: *mut graze_event,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_events", (out, capacity, count), |buffer| {
            let State { bodies, new_events, waiting_events, .. } = &mut *graze_world::write(world)?;
            bodies.events(new_events);
            waiting_events.append(new_events);
            buffer.fill(waiting_events.iter().map(Into::into))?;
            waiting_events.clear();
            Ok(())
        })
    }
}

/// Lists each two bodies that have run into each other since the last call, earliest first. At least one is swept, and
/// has gone straight from where it stood then. Any other has stood where it is.
///
/// A short buffer loses nothing: the next call lists the same again, and leaves newer ones to the call after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_crossings(
    world: *mut graze_world,
    out: *mut graze_crossing,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_crossings", (out, capacity, count), |buffer| {
            let State { bodies, waiting_crossings, .. } = &mut *graze_world::write(world)?;
            // Asking the world again would list each two that still overlap a second time.
            if waiting_crossings.is_empty() {
                bodies.crossings(waiting_crossings);
            }
            let crossing =
                |&(pair, hit): &(Pair, Hit)| graze_crossing { pair: (&pair).into(), hit: (pair.b, hit).into() };
            buffer.fill(waiting_crossings.iter().map(crossing))?;
            waiting_crossings.clear();
            Ok(())
        })
    }
}
