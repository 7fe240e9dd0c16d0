//! Rays and casts that meet a one-way solid only from its open side: where the surface that they hit faces that way.

use super::nearest::{Accept, BodySet, QueryPath};
use crate::math::scalar::{greater, ulp};
use crate::math::{DIRECTION_NOISE, DVec2, Vec2};
use crate::query::gauge::extent_of;
use crate::query::{Collide, Grain, Hit, Scope};
use crate::shape::{Composite, DRect, Leaf, Role, TileFilter, View};
use crate::world::{BodyId, BodyRef, BodyStore, Filter};

/// Two tiles are joined at a point if that is within so many ulps of both: half for placing each, and up to 3 for a hit.
const JOINT_ULPS: f64 = 4.0;

impl BodyStore {
    #[inline(never)]
    pub(super) fn first_hit_heeding_one_way(
        &self,
        path: QueryPath,
        filter: &Filter,
        accept: Accept,
    ) -> Option<(BodyId, Hit)> {
        let sweep = path.sweep()?;
        let test = |key, _: &_| self.hit_heeding_one_way(key, path, filter);
        self.search(&sweep, *filter, 1.0).least((BodySet::Fixed, None), accept, test, |hit| hit.time)
    }

    /// The first hit on one body.
    #[inline(never)]
    pub(super) fn hit_heeding_one_way(&self, key: u32, path: QueryPath, filter: &Filter) -> Option<Hit> {
        let body = self.body_of(key);
        let hit_on_leaf = |leaf: &Leaf| match body.role_of(leaf.role) {
            Role::OneWay(open) => {
                hit_from_open_side(path, leaf.shape, open).filter(|hit| !self.is_past_a_joint(path, hit, open, filter))
            }
            _ => path.hit(leaf.shape),
        };
        body.with_shape_for(filter, |shape| {
            let Some(composite) = shape.composite() else { return hit_on_leaf(&Leaf::whole(shape)) };
            // What is solid from all sides is asked as a whole, so that it has no seams.
            let is_all_one_way = matches!(body.role_of(Role::Solid), Role::OneWay(_));
            let tiles = TileFilter { takes_one_ways: body.is_sensor(), ..composite.tiles };
            let mut first =
                if is_all_one_way { None } else { path.hit(View::Composite(&Composite { tiles, ..composite })) };
            let latest = |first: Option<Hit>| first.map_or(1.0, |hit| f64::from(hit.time.next_up().min(1.0)));
            let (start, motion) = path.start_and_motion();
            composite.along(start, motion, latest(first), |leaf| {
                if (is_all_one_way || matches!(leaf.role, Role::OneWay(_)))
                    && let Some(hit) = hit_on_leaf(leaf)
                    && first.is_none_or(|first| (hit.time, leaf.id.part) < (first.time, first.part))
                {
                    first = Some(Hit { part: leaf.id.part, ..hit });
                }
                latest(first)
            });
            first
        })
    }

    /// Whether a shape meets the corner of a one-way solid while it is on its way through another, whose top goes on from there.
    /// A row of tiles must act as one plank does.
    fn is_past_a_joint(&self, path: QueryPath, hit: &Hit, open: Vec2, filter: &Filter) -> bool {
        let QueryPath::Cast { shape, .. } = path else { return false };
        let crack = JOINT_ULPS * ulp(greater(hit.point.magnitude(), shape.loose_bounds().magnitude()).into());
        let joint = DRect::at(hit.point.to_f64()).grown(crack);
        let above = (hit.point.to_f64() + open.to_f64() * (4.0 * crack)).round();
        let is_passed_through = |body: BodyRef, other: &Leaf| {
            matches!(body.role_of(other.role), Role::OneWay(_))
                && f64::from(other.shape.distance(&hit.point)) <= crack
                && !other.shape.contains_point(above)
                && path.hit(other.shape).is_some_and(|entry| entry.time < hit.time)
        };
        let mut is_past = false;
        self.visit_region(joint.covering_rect(), *filter, |body| {
            is_past |= body.with_shape_for(filter, |shape| {
                shape.any_leaf(|| Scope::within(joint, Grain::Cells), |leaf| is_passed_through(body, leaf))
            });
        });
        is_past
    }
}

impl QueryPath<'_> {
    fn start_and_motion(self) -> (DRect, DVec2) {
        match self {
            Self::Ray { from, to } => (DRect::at(from.to_f64()), to.to_f64() - from.to_f64()),
            Self::Cast { shape, motion } => (extent_of(shape), motion.to_f64()),
        }
    }
}

/// Whether something that moves so, and meets a surface with this normal, arrives from the open side.
pub fn arrives_from(open: Vec2, normal: DVec2, motion: DVec2) -> bool {
    normal.dot(open.to_f64()) > DIRECTION_NOISE && normal.dot(motion) < 0.0
}

/// A concave solid may be entered from below, and then be met on top. So each of its edges is tried.
fn hit_from_open_side(path: QueryPath, solid: View, open: Vec2) -> Option<Hit> {
    let (start, motion) = path.start_and_motion();
    let counts = |hit: &Hit| !hit.started_inside && arrives_from(open, hit.normal.to_f64(), motion);
    let first = path.hit(solid)?;
    let Some(ring) = solid.ring().filter(|_| !counts(&first) && !solid.is_convex()) else {
        return Some(first).filter(counts);
    };
    let mut first = None::<Hit>;
    let try_edge = |index: usize| {
        let edge = ring.edge(index);
        let outwards = (edge.b().to_f64() - edge.a().to_f64()).right().unit();
        if arrives_from(open, outwards, motion)
            && let Some(hit) = path.hit(View::Segment(&edge)).filter(counts)
            && first.is_none_or(|first| hit.time < first.time)
        {
            first = Some(hit);
        }
        false
    };
    ring.any_edge(|bounds| start.time_to(bounds, motion) <= 1.0, try_edge);
    first
}
