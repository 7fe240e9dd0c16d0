//! The paths that `faces` leaves in doubt, most of them at round corners and one-way solids. They are put to each obstacle as in
//! the full stages, but no lip is stepped round and no tie is broken.

use super::faces::{Purpose, Stop};
use super::nearby::{Nearby, Solid};
use crate::math::DVec2;
use crate::mover::character::is_from_open_side;
use crate::mover::sweep::{Impact, ImpactFeature, Path, face_of_box};
use crate::shape::{DRect, Role};

impl Nearby<'_> {
    /// The solid that stops a path, if any. The outer `None` means that the short path gives up.
    #[inline(never)]
    pub fn first_stop_in_doubt(&self, start: DVec2, motion: DVec2, purpose: Purpose) -> Option<Option<Stop>> {
        let mut path = Path::new(&self.collider, start, motion);
        if let Purpose::Leg { up: Some(up) } = purpose {
            path.preferred = up;
        }
        let swept = DRect::at(start).swept(motion);
        let mut first = None::<Impact>;
        let mut second = f64::INFINITY;
        for (index, solid) in self.solids.iter().enumerate() {
            let obstacle = self.summary_of(solid);
            if obstacle.bounds.overlaps(swept)
                && let Some(impact) = path.impact_on_boxes(&obstacle, &self.pair_with(solid), index)
                && (!self.is_from_closed_side(&impact) || obstacle.may_be_lip(&self.collider, &impact))
            {
                let is_first = first.is_none_or(|first| impact.distance < first.distance);
                let later = if is_first { first.replace(impact) } else { Some(impact) };
                second = later.map_or(second, |later| second.min(later.distance));
            }
        }
        let Some(impact @ Impact { distance, at, normal, depth, obstacle, .. }) = first else { return Some(None) };
        let stop = Stop { index: obstacle as usize, distance, at, normal, arc: impact.is_on_arc().then_some(depth) };
        let is_plain = second > distance + self.tie_window(purpose)
            && depth <= self.margins.narrow
            && !self.summary_of(&self.solids[stop.index]).may_be_lip(&self.collider, &impact)
            && self.surely_holds(stop);
        is_plain.then_some(Some(stop))
    }

    fn is_from_closed_side(&self, impact: &Impact) -> bool {
        let Role::OneWay(open) = self.solids[impact.obstacle as usize].role else { return false };
        !is_from_open_side(&self.collider, self.character.settings().rules.as_ref(), impact, open.to_f64())
    }

    /// Whether the solid is sure to stop the body. A one-way solid might not, if the body is part of the way through another.
    #[inline(never)]
    pub fn surely_holds(&self, stop: Stop) -> bool {
        let depth = DRect::at(stop.at).grown(self.margins.narrow);
        let is_inside = |other: &Solid| matches!(other.role, Role::OneWay(_)) && other.bounds().holds(depth);
        let is_through_another = |(index, other): (usize, &Solid)| index != stop.index && is_inside(other);
        match self.solids[stop.index].role {
            Role::Solid => true,
            Role::OneWay(_) => {
                !self.is_from_closed_side(&self.impact_at(stop))
                    && !self.solids.iter().enumerate().any(is_through_another)
            }
            Role::Sensor => false,
        }
    }

    /// Turns a stop into an impact, for the rules that are shared with the full stages. Its `sidestep` is not worked out, but set
    /// to infinity so that it is never taken for a lip.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn impact_at(&self, Stop { index, distance, at, normal, arc }: Stop) -> Impact {
        let solid = &self.solids[index];
        let axis = usize::from(normal.x == 0.0);
        let feature = match arc {
            Some(_) => ImpactFeature::Arc { radius: solid.radius },
            None => face_of_box(solid.bounds(), solid.radius, at, (axis, normal.on(axis))),
        };
        Impact {
            distance,
            at,
            normal,
            depth: arc.unwrap_or(0.0),
            feature,
            sidestep: f64::INFINITY,
            leaf: solid.leaf,
            obstacle: index as u32,
        }
    }
}
