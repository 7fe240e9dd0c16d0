//! Where each swept body stood at the last search for crossings.

use super::data::write_at;
use super::{BodyStore, Home, Kind};
use crate::Error;
use crate::broad::pages::clone_by_fields;
use crate::math::Vec2;
use crate::world::BodyId;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The start of a moving body that is not swept.
const NOWHERE: Vec2 = Vec2::new(f32::NAN, f32::NAN);

#[derive(Default)]
pub struct Sweeps {
    /// By slot. It ends after the last slot in which a body has been swept.
    of_moving: Vec<Vec2>,
    of_fixed: BTreeMap<BodyId, Vec2>,
}

clone_by_fields!(Sweeps { of_moving, of_fixed });

impl Sweeps {
    #[inline]
    pub fn start(&self, id: BodyId, home: Home) -> Option<Vec2> {
        match home {
            Home::Moving(slot) => self.of_moving.get(slot).copied().filter(|start| !start.x.is_nan()),
            Home::Fixed => self.of_fixed.get(&id).copied(),
        }
    }

    /// `None` for a body that is swept no longer.
    pub fn set_start(&mut self, id: BodyId, home: Home, start: Option<Vec2>) {
        match (home, start) {
            (Home::Moving(slot), Some(start)) => write_at(&mut self.of_moving, slot, start, || NOWHERE),
            (Home::Moving(slot), None) => self.of_moving.get_mut(slot).into_iter().for_each(|start| *start = NOWHERE),
            (Home::Fixed, Some(start)) => _ = self.of_fixed.insert(id, start),
            (Home::Fixed, None) => _ = self.of_fixed.remove(&id),
        }
    }

    pub fn fixed_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.of_fixed.keys().copied()
    }

    pub fn shift(&mut self, shift: Vec2) {
        let starts = self.of_moving.iter_mut().chain(self.of_fixed.values_mut());
        starts.filter(|start| !start.x.is_nan()).for_each(|start| *start = start.shifted(shift));
    }
}

impl BodyStore {
    pub(in crate::world) fn set_swept(&mut self, id: BodyId, swept: bool) -> Result<(), Error> {
        let body = self.body(id)?;
        let start = swept.then_some(body.position());
        if body.is_swept() != swept {
            self.change_attributes(id, &|attributes| attributes.swept = swept)?;
        }
        self.sweeps.set_start(id, self.ids.home(id)?, start);
        Ok(())
    }

    pub(in crate::world) fn has_swept_bodies(&self) -> bool {
        let is_swept = |kind: &Kind| kind.attributes.swept && kind.count > 0;
        !self.sweeps.of_fixed.is_empty() || self.moving.kinds.all().iter().any(is_swept)
    }

    /// Refills `motions`, by slot, with how far each moving body has been swept.
    pub(in crate::world) fn list_motions(&self, motions: &mut Vec<Vec2>) {
        let motion = |(slot, &start): (usize, &Vec2)| match start.x.is_nan() {
            true => Vec2::ZERO,
            false => self.moving.footprint(slot).position().shifted(-start),
        };
        motions.clear();
        motions.extend(self.sweeps.of_moving.iter().enumerate().map(motion));
        motions.resize(self.moving.slot_count(), Vec2::ZERO);
    }

    /// Has each swept body start where it stands.
    pub(in crate::world) fn restart_sweeps(&mut self) {
        for (slot, start) in self.sweeps.of_moving.iter_mut().enumerate() {
            *start = if start.x.is_nan() { NOWHERE } else { self.moving.footprint(slot).position() };
        }
        for (&id, start) in &mut self.sweeps.of_fixed {
            *start = self.fixed.body(id).position();
        }
    }
}
