//! Where a straight path first gets into one obstacle.

use super::collider::{Collider, RESTING_ULPS};
use super::obstacle::{Obstacle, Summary};
use crate::math::scalar::{greater, lesser, round, round_down, ulp};
use crate::math::{DVec2, Few, Vec2};
use crate::mover::stance::BodyLeaf;
use crate::query::Hit;
use crate::query::regions::{Arrival, Entry, Face, Line, NOISE, tolerance};
use crate::shape::{DRect, Rect};

/// The share of an ulp by which a slanted path may cut a corner. Rounding its end moves the body far more.
const SLANTED_GRAZE: f64 = 1.0 / 256.0;

/// Edges of a collider overlap by this many tolerances where they join, so that a path which grazes each by one still meets them.
const EDGE_OVERLAP: f64 = 4.0;

/// Impacts are at one place if they are within this many tolerances along the path. A path that meets a face at 4° turns a
/// tolerance across the face into so many.
pub const TIE_TOLERANCES: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub start: DVec2,
    /// A unit vector.
    pub direction: DVec2,
    pub length: f64,
    /// At a sharp corner, the face whose normal is nearer to this is the one that is hit.
    pub preferred: DVec2,
    /// The largest coordinate of the body at the start.
    pub magnitude: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub distance: f64,
    /// The body's position then.
    pub at: DVec2,
    pub normal: DVec2,
    /// How deep in the obstacle the path began. Rounding leaves a resting body up to a few ulps inside.
    pub depth: f64,
    pub feature: ImpactFeature,
    /// The least move to the left, or if negative to the right, that would take the path clear of the obstacle.
    pub sidestep: f64,
    pub leaf: BodyLeaf,
    pub obstacle: u32,
}

/// The kind of boundary at an impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImpactFeature {
    /// A straight face, which goes on for these distances to the right of the normal and to its left.
    Face { room: [f64; 2] },
    /// A round corner.
    Arc { radius: f64 },
}

impl Impact {
    /// How far the face goes on in the direction of a tangent.
    pub fn room_along(&self, tangent: DVec2) -> f64 {
        match self.feature {
            ImpactFeature::Face { room } => room[usize::from(tangent.dot(self.normal.left()) > 0.0)],
            ImpactFeature::Arc { .. } => 0.0,
        }
    }

    /// How far away the nearer end of the face is. For a box on a box, that is how far they overlap along it.
    #[inline]
    pub fn least_room(&self) -> f64 {
        match self.feature {
            ImpactFeature::Face { room } => lesser(room[0], room[1]),
            ImpactFeature::Arc { .. } => 0.0,
        }
    }

    /// A slide along a slanted face starts from the true surface, or it would catch on whatever else is flush with that.
    /// Along an axis the body keeps its depth, since it may just fit between two such faces.
    #[inline]
    pub fn way_to_surface(&self) -> DVec2 {
        if self.normal.x != 0.0 && self.normal.y != 0.0 { self.normal * self.depth } else { DVec2::ZERO }
    }

    /// As the caller sees it, given the point of contact.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn to_hit(self, point: Vec2, time: f64) -> Hit {
        Hit { part: self.leaf.id.part, ..Hit::new(round_down(time), point, self.normal.narrow(), self.at.magnitude()) }
    }

    #[inline]
    pub fn is_on_arc(&self) -> bool {
        matches!(self.feature, ImpactFeature::Arc { .. })
    }
}

/// The part of an [`Impact`] that depends on the boundary alone.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub distance: f64,
    pub at: DVec2,
    pub normal: DVec2,
    pub depth: f64,
    pub feature: ImpactFeature,
}

/// How coarse the numbers of a path and an obstacle are.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    pub tolerance: f64,
    ulp: f64,
}

impl Precision {
    /// A quick test that is false for most paths, but true for every one that `grazes`. The obstacle reaches this far to the path's
    /// left and to its right.
    #[inline]
    pub fn may_graze(self, [left, right]: [f64; 2]) -> bool {
        lesser(left, right) <= RESTING_ULPS * self.ulp + self.tolerance
    }

    /// Whether a path passes an obstacle, which it may overlap by an allowance on each side.
    #[inline]
    pub fn grazes(self, [left, right]: [f64; 2], allowances: [f64; 2]) -> bool {
        left <= self.tolerance + allowances[0] || right <= self.tolerance + allowances[1]
    }
}

impl Path {
    #[inline]
    pub fn new(collider: &Collider, start: DVec2, motion: DVec2) -> Self {
        let length = motion.length();
        let direction = motion / length;
        Self { start, direction, length, preferred: -direction, magnitude: collider.magnitude(start) }
    }

    /// Of the impacts that are at one place with the nearest, which is at this distance: how far they may be, and their rank.
    ///
    /// The middle of a face goes before its end, which may be a seam. Of two edges that share a corner, the one that is more
    /// nearly missed goes first, whichever way their ring runs.
    pub fn ties_at(&self, distance: f64) -> (f64, impl Fn(&Impact) -> (bool, f64, BodyLeaf, f64)) {
        let magnitude = self.magnitude + distance;
        let gap = RESTING_ULPS * ulp(magnitude);
        let rank = move |impact: &Impact| {
            (impact.least_room() <= gap, -impact.normal.dot(self.preferred), impact.leaf, impact.sidestep.abs())
        };
        (distance + TIE_TOLERANCES * tolerance(magnitude), rank)
    }

    /// The impact on an obstacle, after two quick tests. `swept` holds the path.
    #[inline]
    pub fn impact_within(&self, swept: DRect, obstacle: Obstacle, index: usize) -> Option<Impact> {
        if obstacle.bounds.overlaps(swept) && self.can_meet(obstacle) { self.impact_on(obstacle, index) } else { None }
    }

    /// `None` if the path only grazes the obstacle, or gets no deeper into it than it began.
    pub fn impact_on(&self, obstacle: Obstacle, index: usize) -> Option<Impact> {
        match obstacle.boxes() {
            Some(boxes) => self.impact_on_boxes(&obstacle, boxes, index),
            None => self.impact_on_faces(obstacle, index),
        }
    }

    pub(super) fn impact_on_faces(&self, obstacle: Obstacle, index: usize) -> Option<Impact> {
        let radius = obstacle.radius;
        let precision @ Precision { tolerance, .. } = self.precision_at(&obstacle);
        let line = Line { start: self.start, direction: self.direction };
        let (entry, mut sides) = line.entry(obstacle.region(), tolerance, self.preferred)?;
        if precision.may_graze(sides) {
            let allowances = self.allowances(obstacle, tolerance);
            if precision.grazes(sides, allowances) {
                return None;
            }
            // Where two edges of the collider overlap, no sidestep leads past it.
            sides = [0, 1].each(|side| if allowances[side] < 0.0 { f64::INFINITY } else { sides[side] });
        }

        let Arrival { distance, at, normal } = line.arrival(entry, radius);
        let feature = match entry {
            Entry::Face(face) => feature_at(&face.shifted(normal * radius), self.start + self.direction * distance),
            Entry::Arc(_) => ImpactFeature::Arc { radius },
        };
        let touch = Touch { distance, at, normal, depth: 0.0, feature };
        let touch = self.not_behind(touch, tolerance, || self.touch_from_behind(obstacle, entry, tolerance))?;
        self.impact_if_deeper(touch, sides, tolerance, obstacle.mover().neighbours.is_some(), (obstacle.leaf, index))
    }

    #[inline]
    pub(super) fn precision_at(&self, obstacle: &Summary) -> Precision {
        let magnitude = greater(self.magnitude, obstacle.magnitudes.magnitude());
        Precision { tolerance: tolerance(magnitude), ulp: ulp(magnitude) }
    }

    /// The path touches the obstacle where its line gets in, unless that is behind its start.
    #[inline]
    pub(super) fn not_behind(
        &self,
        entry: Touch,
        tolerance: f64,
        from_behind: impl FnOnce() -> Option<Touch>,
    ) -> Option<Touch> {
        if entry.distance < -tolerance {
            from_behind()
        } else if entry.distance <= 0.0 {
            Some(Touch { distance: 0.0, at: self.start, ..entry })
        } else {
            Some(entry)
        }
    }

    /// A touch is an impact if the path goes on into the obstacle. `is_hollow` says that the obstacle is made from one edge of the
    /// collider.
    pub(super) fn impact_if_deeper(
        &self,
        Touch { distance, at, normal, depth, feature }: Touch,
        [left, right]: [f64; 2],
        tolerance: f64,
        is_hollow: bool,
        (leaf, index): (BodyLeaf, usize),
    ) -> Option<Impact> {
        let steepness = -self.direction.dot(normal);
        let keeps_its_depth = depth > 0.0 && lesser(left, right) <= depth + tolerance && !is_hollow;
        let goes_deeper = steepness > NOISE && steepness * (self.length - distance) > tolerance && !keeps_its_depth;
        let sidestep = if left < right { left } else { -right };
        goes_deeper.then_some(Impact { distance, at, normal, depth, feature, sidestep, leaf, obstacle: index as u32 })
    }

    /// An edge is met only from outside its ring: a solid's must face the path, and the collider's must lead.
    #[inline]
    pub fn can_meet(&self, obstacle: Obstacle) -> bool {
        obstacle.solid().outwards().is_none_or(|outwards| outwards.dot(self.direction) < 0.0)
            && obstacle.mover().outwards().is_none_or(|outwards| outwards.dot(self.direction) > 0.0)
    }

    /// An impact at the place of another, on a face that opposes the path within `reach` of it. The indices are those of
    /// the obstacle and of its face.
    pub fn impact_beside(
        &self,
        other: &Impact,
        reach: f64,
        obstacle: Obstacle,
        [index, face]: [usize; 2],
    ) -> Option<Impact> {
        let face = obstacle.faces()[face];
        let face = face.shifted(face.normal * obstacle.radius);
        let is_met = face.normal.dot(self.direction) < -NOISE
            && face.start != face.end
            && (face.nearest(other.at) - other.at).length() <= reach
            && self.can_meet(obstacle);
        is_met.then(|| Impact {
            normal: face.normal,
            depth: lesser(greater(-face.height(other.at), 0.0), self.resting_gap()),
            feature: feature_at(&face, other.at),
            leaf: obstacle.leaf,
            obstacle: index as u32,
            ..*other
        })
    }

    #[inline]
    fn resting_gap(&self) -> f64 {
        RESTING_ULPS * ulp(self.magnitude)
    }

    /// The entry is behind the start. If the start is inside, it rests on the nearest part of the boundary, at a depth.
    fn touch_from_behind(&self, obstacle: Obstacle, entry: Entry, tolerance: f64) -> Option<Touch> {
        let touch = |normal, depth, feature| Touch { distance: 0.0, at: self.start, normal, depth, feature };
        // An edge against a thin solid makes a thin obstacle, which rounding can take the start right through.
        if let Entry::Face(face) = entry
            && obstacle.mover().neighbours.is_some()
            && obstacle.radius == 0.0
            && (self.start - face.nearest(self.start)).length() <= self.resting_gap()
            && !self.is_beyond_spike(obstacle, face, tolerance)
        {
            return Some(touch(face.normal, greater(-face.height(self.start), 0.0), feature_at(face, self.start)));
        }
        let depth = -obstacle.clearance(self.start);
        if depth < -tolerance {
            return None;
        }
        let (normal, face) = obstacle.region().nearest_boundary(self.start)?;
        let feature = face.map_or(ImpactFeature::Arc { radius: obstacle.radius }, |face| feature_at(face, self.start));
        Some(touch(normal, depth, feature))
    }

    /// A vertex of a solid that lies a few ulps behind an edge of the collider is normally taken to rest on that edge. Near the tip
    /// of a spike the collider is thinner than that, and the vertex may be outside, beyond the spike's other edge.
    fn is_beyond_spike(&self, obstacle: Obstacle, face: &Face, tolerance: f64) -> bool {
        let mover = obstacle.mover();
        let (Some([before, after]), &[first, last]) = (mover.neighbours, mover.convex.core) else { return false };
        // A face of the solid that lies along the edge touches it for a stretch, and all of that must be outside.
        let touched = obstacle.touch_points(self.start, face.normal).each(|point| point - self.start);
        let edge = last.to_f64() - first.to_f64();
        let is_beyond = |from: DVec2, neighbour: DVec2, turn: f64| {
            let is_outside = |&point: &DVec2| neighbour.unit().cross(point - from) <= tolerance;
            turn > 0.0 && neighbour.dot(edge) < 0.0 && touched.iter().all(is_outside)
        };
        let [earlier, later] = [first.to_f64() - before.to_f64(), after.to_f64() - last.to_f64()];
        let is_on_edge = edge.unit().dot(face.normal).abs() <= NOISE;
        is_on_edge
            && (is_beyond(first.to_f64(), earlier, earlier.cross(edge))
                || is_beyond(last.to_f64(), later, edge.cross(later)))
    }

    /// By how much the path may overlap the obstacle as it passes on the left, and on the right.
    fn allowances(&self, obstacle: Obstacle, tolerance: f64) -> [f64; 2] {
        let mover = obstacle.mover();
        let mut allowances = self.lost_by_rounding(&mover.convex.core_bounds());
        if let (Some([before, after]), &[first, last]) = (mover.neighbours, mover.convex.core)
            && obstacle.solid().convex.is_thin()
        {
            // A thin solid must not slip into the collider between two of its edges, so only an edge at the side of the
            // collider's outline lets anything past. The others overlap their neighbours a little.
            let edge = last.to_f64() - first.to_f64();
            let [earlier, later] = [first.to_f64() - before.to_f64(), after.to_f64() - last.to_f64()];
            let ends = [(earlier.cross(edge), earlier), (edge.cross(later), later)];
            for (allowance, (turn, neighbour)) in allowances.iter_mut().zip(ends) {
                if turn < 0.0 {
                    *allowance = -self.resting_gap();
                } else if neighbour.cross(self.direction) < 0.0 {
                    *allowance = -EDGE_OVERLAP * tolerance;
                }
            }
        }
        allowances
    }

    /// On a path along an axis, the body keeps the cross-section that it has when placed. This is how much narrower
    /// that is than the unrounded one, on its right and on its left.
    pub(super) fn lost_by_rounding(&self, core: &Rect) -> [f64; 2] {
        let left = self.direction.left();
        if left.x != 0.0 && left.y != 0.0 {
            return [SLANTED_GRAZE * ulp(self.magnitude); 2];
        }
        let position = self.start.dot(left);
        let sides = [core.min().to_f64().dot(left), core.max().to_f64().dot(left)];
        let gained = |side: f64| f64::from(round(side + f64::from(round(position)))) - (side + position);
        [gained(lesser(sides[0], sides[1])), -gained(greater(sides[0], sides[1]))].each(|lost| greater(lost, 0.0))
    }
}

fn feature_at(face: &Face, point: DVec2) -> ImpactFeature {
    let along = face.normal.left();
    let room = [(point - face.start).dot(along), (face.end - point).dot(along)];
    ImpactFeature::Face { room: room.each(|room| greater(room, 0.0)) }
}

impl Obstacle<'_> {
    /// The vertex of the solid's core that an impact is on, unless it is on a face of the solid.
    pub fn vertex_along(&self, impact: &Impact) -> Option<DVec2> {
        let height = |vertex: DVec2| vertex.dot(impact.normal);
        let vertices = || self.solid().convex.core.iter().map(|vertex| vertex.to_f64());
        let vertex = vertices().reduce(|best, vertex| if height(vertex) > height(best) { vertex } else { best })?;
        let lowest_on_face = height(vertex) - NOISE * self.magnitudes.magnitude();
        let is_alone = vertices().all(|other| other == vertex || height(other) < lowest_on_face);
        (is_alone || impact.is_on_arc()).then_some(vertex)
    }
}
