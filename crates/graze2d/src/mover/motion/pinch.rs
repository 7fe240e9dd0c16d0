//! A body is *pinched* if it overlaps solids, but none by more than rounding. A platform is rounded anew wherever it goes, so a gap
//! that the body just fitted may be an ulp too narrow.

use super::Motion;
use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Few, Vec2};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{CONTACT_ULPS, Sweeper};
use crate::query::regions::point_behind;
use crate::query::{Collide, Grain, Scope};
use crate::shape::{DRect, Form, FormStorage, Leaf, Role, View};

/// The deepest overlap that counts as a pinch, as a share of the body's width. Where rounding is coarser, a player would see the
/// overlap, so the body is crushed instead.
const DEEPEST_PINCH: f64 = 1.0 / 64.0;

/// A point is deep in a shape if that holds all within so many contact gaps of it, which is more than a pinch can overlap.
const DEEP_GAPS: f64 = 2.0;

impl Motion<'_, '_> {
    /// Returns whether the body is pinched, and if so lets it move on, within its gap or out of it.
    pub fn allow_pinch(&mut self) -> bool {
        self.is_pinched = self.is_pinched_at(self.outcome.position);
        self.is_pinched
    }

    /// Rounds the end of a pinched body's move. It takes the position that overlaps the fewest moving bodies, and then the nearest
    /// to the start, so that the body does not change the solid that it is in.
    pub(super) fn pinched_rounding(&mut self) -> Option<Vec2> {
        let start = self.outcome.position.to_f64();
        let gap = self.sweeper.collider.contact_gap(start);
        let kept = |now: f64, start: f64| if (now - start).abs() <= gap { start } else { now };
        let nearer = DVec2::new(kept(self.position.x, start.x), kept(self.position.y, start.y));
        let candidates = [self.position, nearer].each(|position| self.roundings(position));
        let ranked = candidates.into_iter().flatten().filter_map(|position| {
            self.is_pinched_at(position).then_some(())?;
            let store = self.sweeper.surroundings.store();
            let is_moving = |(leaf, _): &&(BodyLeaf, Role)| store.body(leaf.body).is_ok_and(|body| !body.is_fixed());
            let moving = self.buffers.overlapped.iter().filter(is_moving).count();
            Some(((moving, (position.to_f64() - start).length()), position))
        });
        ranked.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|(_, position)| position)
    }

    fn is_pinched_at(&mut self, position: Vec2) -> bool {
        self.list_overlapped_at(position, |role| role == Role::Solid);
        !self.buffers.overlapped.is_empty() && self.is_barely_in_all(position)
    }

    /// Whether rounding accounts for each solid in `overlapped`.
    pub(super) fn is_barely_in_all(&mut self, position: Vec2) -> bool {
        self.load_sorted(position);
        let mut solids = self.buffers.overlapped.iter().filter(|&&(_, role)| role == Role::Solid);
        solids.all(|&(leaf, _)| is_barely_in(&self.sweeper, leaf, position))
    }

    /// Takes out of `overlapped` the leaves that rounding accounts for.
    pub(super) fn forget_grazed(&mut self, position: Vec2) {
        self.load_sorted(position);
        self.buffers.overlapped.retain(|&(leaf, _)| !is_barely_in(&self.sweeper, leaf, position));
    }

    fn load_sorted(&mut self, position: Vec2) {
        self.sweeper.load(DRect::at(position.to_f64()));
        self.sweeper.sort_leaves();
    }
}

/// Whether rounding accounts for the body's overlapping a leaf. The sweeper must have loaded the leaf, and sorted its leaves.
fn is_barely_in(sweeper: &Sweeper, leaf: BodyLeaf, position: Vec2) -> bool {
    let at = position.to_f64();
    let size = sweeper.collider.extent.size();
    let placed = sweeper.collider.extent.shifted(at);
    let magnitudes = placed.min.abs().max(placed.max.abs()).max(at.abs());
    let (mut is_touched, mut widest_gap) = (false, 0.0);
    for obstacle in sweeper.obstacles_of(leaf) {
        let normal = obstacle.region().nearest_boundary(at).map_or(DVec2::ZERO, |(normal, _)| normal);
        let gap = CONTACT_ULPS * ulp(normal.abs().dot(magnitudes.max(obstacle.magnitudes)));
        let is_too_coarse =
            gap > DEEPEST_PINCH * lesser(size.x, size.y) || magnitudes.magnitude() >= f64::from(f32::MAX);
        let clearance = obstacle.clearance(at);
        if is_too_coarse || clearance < -gap {
            return false;
        }
        is_touched |= clearance <= gap;
        widest_gap = greater(widest_gap, gap);
    }
    // A concave shape's obstacles are its edges, which a shape inside it may merely touch.
    let is_either_inside = |body: View| {
        let test = |solid: View| reaches_into(body, solid, widest_gap) || reaches_into(solid, body, widest_gap);
        sweeper.surroundings.with_leaf(leaf, |solid| test(solid.shape)) == Some(true)
    };
    is_touched && !sweeper.surroundings.with_body_at(position, is_either_inside)
}

/// For shapes whose edges do not cross: whether the middle of a convex leaf of `inner`, or a point behind an edge of a concave one,
/// is deep in `outer`.
fn reaches_into(inner: View, outer: View, gap: f64) -> bool {
    let area = DRect::from(outer.loose_bounds());
    let is_deep =
        |point: DVec2| DVec2::AXES.iter().all(|&axis| outer.contains_point((point + axis * (DEEP_GAPS * gap)).round()));
    let has_deep_point = |leaf: &Leaf| match Form::of(leaf.shape, &mut FormStorage::default()) {
        Form::Convex(convex) => is_deep(convex.inner_point()),
        Form::Concave(ring) => {
            // It is still deep if the edge lies on one of the other's, but for rounding.
            let depth = 2.0 * DEEP_GAPS * gap;
            ring.any_edge(|bounds| area.may_meet(bounds), |edge| is_deep(point_behind(ring, edge, depth)))
        }
    };
    inner.any_leaf(|| Scope::within(area, Grain::Cells), has_deep_point)
}
