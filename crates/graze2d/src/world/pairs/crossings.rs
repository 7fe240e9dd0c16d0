//! The bodies that have met since the last call, however fast they were.

use super::extents::{Extents, bounds_of_way};
use super::{Pair, PairSearch};
use crate::broad::PairFinder;
use crate::broad::tree::index_of;
use crate::math::{Pose, Vec2};
use crate::query::{Collide, Hit, Relation};
use crate::shape::{Posed, Rect};
use crate::sort::sort_by_key;
use crate::world::storage::Home;
use crate::world::storage::key::FIXED;
use crate::world::{BodyStore, World};
use alloc::vec::Vec;

impl<T> World<T> {
    /// Refills `out` with each two bodies that have run into each other since the last call, earliest first. At least one is
    /// [swept](crate::Body::swept); otherwise they are chosen as [pairs](Self::pairs) are.
    ///
    /// A swept body has gone straight from where it stood at the last call, or at its insertion or
    /// [`set_swept`](Self::set_swept), with its present shape and rotation. Any other has stood where it is. The hit is that of
    /// [`cast_moving`](Collide::cast_moving) for `a` against `b`, so two that overlapped from the start have one at time 0.
    ///
    /// ```
    /// use graze2d::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// let bullet = world.insert(Body::moving(Circle::new([0.0, 0.0], 1.0)).at([-100.0, 0.0]).swept())?;
    /// let bat = world.insert(Body::moving(Circle::new([0.0, 0.0], 4.0)).at([0.0, -100.0]).swept())?;
    /// world.set_position(bullet, [100.0, 0.0])?;
    /// world.set_position(bat, [0.0, 100.0])?;
    ///
    /// let mut crossings = Vec::new();
    /// world.crossings(&mut crossings);
    /// let (pair, hit) = crossings[0];
    /// assert_eq!((pair.other(bullet), (100.0 * hit.time).round()), (Some(bat), 48.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn crossings(&mut self, out: &mut Vec<(Pair, Hit)>) {
        self.search.crossings(&mut self.store, out);
    }
}

/// The buffers that only crossings need.
#[derive(Default)]
pub struct Crossings {
    /// By slot.
    motions: Vec<Vec2>,
    /// The keys of the fixed bodies that are swept and of all moving ones, and the bounds of their ways.
    keys: [Vec<u32>; 2],
    ways: [Vec<Rect>; 2],
}

impl PairSearch {
    fn crossings(&mut self, store: &mut BodyStore, out: &mut Vec<(Pair, Hit)>) {
        out.clear();
        if !store.has_swept_bodies() {
            return;
        }
        let mut buffers = core::mem::take(&mut self.crossings);
        store.list_motions(&mut buffers.motions);
        self.list_candidates(store, Some(&buffers.motions));
        self.forget();
        for keys in self.shares.lists().flat_map(|list| list.iter()) {
            // The search has taken every fixed body to stand still, so the swept ones are skipped here and added below.
            if keys[1] & FIXED == 0 || !store.attributes(keys[1]).swept {
                out.extend(store.crossing(keys));
            }
        }
        buffers.add_those_of_fixed_bodies(store, &mut self.fallback.finder, out);
        sort_by_key(out, |(pair, hit)| ((hit.time + 0.0).to_bits(), pair.a.index(), pair.b.index()));
        store.restart_sweeps();
        self.crossings = buffers;
    }
}

impl Crossings {
    fn add_those_of_fixed_bodies(&mut self, store: &BodyStore, finder: &mut PairFinder, out: &mut Vec<(Pair, Hit)>) {
        let Self { motions, keys: [fixed, moving], ways: [of_fixed, of_moving] } = self;
        fixed.clear();
        fixed.extend(store.sweeps.fixed_bodies().map(|id| id.index() as u32 | FIXED));
        if fixed.is_empty() {
            return;
        }
        of_fixed.clear();
        of_fixed.extend(fixed.iter().map(|&key| bounds_of_way(store.body_of(key).bounds(), store.way_of(key).1)));
        moving.clear();
        moving.extend(store.moving.slots_in(0..store.moving.slot_count()).map(|slot| slot as u32));
        let extents = Extents { moving: &store.moving, motions: Some(motions) };
        of_moving.clear();
        of_moving.extend(moving.iter().map(|&key| extents.bounds(index_of(key))));
        for &(first, second) in finder.between(of_moving, of_fixed) {
            out.extend(store.crossing([moving[first as usize], fixed[second as usize]]));
        }
    }
}

impl BodyStore {
    /// A body at the start of its way, and its motion.
    fn way_of(&self, key: u32) -> (Posed<'_>, Vec2) {
        let body = self.body_of(key);
        let home = if key & FIXED != 0 { Home::Fixed } else { Home::Moving(index_of(key)) };
        match body.is_swept().then(|| self.sweeps.start(body.id(), home)).flatten() {
            Some(start) => {
                let motion = body.position().shifted(-start);
                // A way that is too long for f32 loses its beginning.
                let start = if motion.magnitude() == f32::MAX { body.position().shifted(-motion) } else { start };
                (Posed { shape: body.local_shape(), pose: Pose::from_parts(start, body.rotation()) }, motion)
            }
            None => (body.posed(), Vec2::ZERO),
        }
    }

    /// The pair and its hit, if two bodies have run into each other. The first key is a moving body's.
    fn crossing(&self, keys: [u32; 2]) -> Option<(Pair, Hit)> {
        let ([a, b], is_swapped) = self.ordered_ids(keys);
        let [first, second] = if is_swapped { [keys[1], keys[0]] } else { keys };
        let [own, other] = [self.attributes(first), self.attributes(second)];
        if !(own.meets(other) && (own.swept || other.swept)) || (self.may_have_kin() && self.are_kin(a, b)) {
            return None;
        }
        let [(own, own_motion), (other, other_motion)] = [self.way_of(first), self.way_of(second)];
        let hit = own.with_view_of(
            || self.tiles_met(first, second),
            |own| {
                other.with_view_of(
                    || self.tiles_met(second, first),
                    |other| own.cast_moving(own_motion, &other, other_motion),
                )
            },
        )?;
        Some((Pair { a, b, relation: Relation::Overlapping }, hit))
    }
}
