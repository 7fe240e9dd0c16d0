//! Rounding the end of a move to an f32 position at which the exact test finds the body free.

use super::figure::with_placed;
use super::run::{Recent, Run};
use crate::math::scalar::{greater, round, step};
use crate::math::{Pose, Vec2, Wide};
use crate::query::{Collide, Hit};
use crate::world::{BodyId, RunBuffers};

/// How far a wedge may hold a body back, in resting gaps: enough for one of 2°.
const WEDGE_GAPS: f64 = 32.0;

/// Neighbours by preference. On each axis 0 is the nearest value, 1 the one on the other side of the unrounded
/// point, and 2 the one beyond the nearest.
const NEIGHBOURS: [[usize; 2]; 9] = [[0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [1, 2], [2, 1], [2, 2]];

impl Run<'_, '_> {
    /// A free position at the point, or else as far along the way there as there is one.
    pub fn settle(&mut self) -> Option<Vec2> {
        self.settle_nearby().or_else(|| self.retreat())
    }

    pub fn settle_nearby(&mut self) -> Option<Vec2> {
        // Near zero, f32 is fine enough to hold the noise of a hit.
        let noise = if self.outcome.hit.is_some() { self.field.tolerance(self.point) } else { 0.0 };
        let denoised = |value: f64| if value.abs() <= noise { 0.0 } else { value };
        self.point = Wide::new(denoised(self.point.x), denoised(self.point.y));
        let nearest = self.point.round();
        // Rounding can end the move a step inside a body that the caller has not been asked about.
        while let Some(body) = self.blocker(nearest) {
            if !self.is_let_through(body, nearest) {
                return self.free_neighbour().or_else(|| self.back_out_of_wedge());
            }
        }
        Some(nearest)
    }

    /// The solid of least id that the body would overlap. A one-way solid counts if it has blocked this move.
    pub fn blocker(&mut self, position: Vec2) -> Option<BodyId> {
        let (body, RunBuffers { passed, .. }) = (self.field.body, &*self.buffers);
        with_placed(body.local_shape(), Pose::new(position, body.rotation()), |shape| {
            let mut least = None;
            self.field.visit_near(shape.bounds(), passed, |other| {
                let is_solid = !other.is_sensor()
                    && (other.one_way().is_none() || self.blocks.newest_first().any(|block| block.0 == other.id()));
                if is_solid
                    && least.is_none_or(|least| other.id() < least)
                    && other.posed().with_view(|other| shape.overlaps(&other))
                {
                    least = Some(other.id());
                }
            });
            least
        })
    }

    fn is_let_through(&mut self, other: BodyId, position: Vec2) -> bool {
        let has_a_say = self.respond.is_some() || !self.default_response.blocks();
        if !has_a_say || self.blocks.newest_first().any(|block| block.0 == other) {
            return false;
        }
        let (body, solid) = (self.field.body, self.field.space.body(other));
        let pose = Pose::new(position, body.rotation());
        let contact =
            with_placed(body.local_shape(), pose, |shape| solid.ok()?.posed().with_view(|solid| shape.contact(&solid)));
        contact.is_some_and(|contact| {
            let hit = Hit::new(1.0, contact.points()[0], contact.normal, position.magnitude().into());
            !self.response_to(other, hit, contact.normal.wide()).blocks()
        })
    }

    /// Tries the position's own neighbours, then steps of the placed shape, which are coarser if it lies further from
    /// zero. An axis on which the body has not moved is left alone if it can be.
    fn free_neighbour(&mut self) -> Option<Vec2> {
        let (point, start) = (self.point, self.field.body.position().wide());
        let placed = self.field.figure.extent.shifted(point);
        let coarse = placed.min.abs().max(placed.max.abs()).max(point.abs());
        let (unmoved_x, unmoved_y) = (point.x == start.x, point.y == start.y);
        for may_shift_unmoved in [false, true] {
            for steps in [0.0, 1.0, 2.0] {
                let xs = choices(point.x, start.x, steps * step(coarse.x));
                let ys = choices(point.y, start.y, steps * step(coarse.y));
                for &[x, y] in &NEIGHBOURS[usize::from(steps == 0.0)..] {
                    let shifts_unmoved = (x > 0 && unmoved_x) || (y > 0 && unmoved_y);
                    let position = Vec2::new(xs[x], ys[y]);
                    if shifts_unmoved == may_shift_unmoved && self.blocker(position).is_none() {
                        return Some(position);
                    }
                }
            }
        }
        None
    }

    /// The tip of a wedge may hold no f32 position. This answer depends on the tip alone, so a body that keeps
    /// pushing stays put.
    fn back_out_of_wedge(&mut self) -> Option<Vec2> {
        let gap = self.field.resting_gap(self.point);
        let point =
            self.solids(0.5 * gap, WEDGE_GAPS * gap).nearest_free_point().filter(|&point| point != self.point)?;
        let path = self.path(self.point, (point - self.point).unit(), (point - self.point).length());
        let is_open = self.field.first_solid(&path, &self.buffers.passed).0.is_none();
        (is_open && self.blocker(point.round()).is_none()).then(|| point.round())
    }

    /// Goes back the way that it came, by doubling distances.
    fn retreat(&mut self) -> Option<Vec2> {
        let trail = core::mem::replace(&mut self.trail, Recent::new());
        let mut from = self.point;
        for to in trail.newest_first() {
            let (back, length) = (to - from, (to - from).length());
            let mut distance = greater(step(self.field.magnitude(from)), length * f64::from(f32::EPSILON));
            loop {
                let position = if distance < length { from + back * (distance / length) } else { to }.round();
                if self.blocker(position).is_none() {
                    return Some(position);
                } else if distance >= length {
                    break;
                }
                distance *= 2.0;
            }
            from = to;
        }
        None
    }
}

/// The values for one axis, as [`NEIGHBOURS`] numbers them. Where the point is an f32, back towards the start is
/// preferred, which mirrors as the input does.
fn choices(value: f64, start: f64, spacing: f64) -> [f32; 3] {
    let keeps_value = spacing == 0.0 || value == start;
    let nearest = round(if keeps_value { value } else { libm::rint(value / spacing) * spacing });
    let above = greater(round(f64::from(nearest) + spacing), round(nearest.next_up().into()));
    let below = -greater(round(spacing - f64::from(nearest)), round((-nearest).next_up().into())) + 0.0;
    let upwards = if f64::from(nearest) == value { start > value } else { f64::from(nearest) < value };
    if upwards { [nearest, above, below] } else { [nearest, below, above] }
}
