//! The obstacle of two rounded boxes, which is a rounded box too. Most obstacles are of this kind, and need no list of faces.
//!
//! A path sees the obstacle's core mirrored, so that it runs forwards on both axes. It can then get in by only two faces and
//! three corners, and the side on which it passes those corners tells by which.
//!
//! ```text
//!    left +-------+
//!         |       |
//!    near +-------+ right
//!       /
//!     /  the path
//! ```

use super::impact::{Impact, ImpactFeature, Path, Touch};
use super::obstacle::Summary;
use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Few};
use crate::query::RoundedBox;
use crate::query::regions::{Arrival, Entry, Line};
use crate::shape::DRect;
use fearless_simd::prelude::*;

/// The collider, and a placed solid.
#[derive(Clone, Copy)]
pub struct Boxes {
    pub mover: RoundedBox,
    pub solid: RoundedBox,
}

impl Boxes {
    /// The obstacle without its radius.
    #[inline(always)]
    pub fn core(&self) -> DRect {
        let ([own_low, own_high], [low, high]) = (self.mover.sides(), self.solid.sides());
        DRect { min: (low - own_high).into(), max: (high - own_low).into() }
    }

    /// How far a position is outside the obstacle. Negative inside.
    pub fn clearance(&self, position: DVec2) -> f64 {
        let gaps = (self.core().min - position).max(position - self.core().max);
        let distance = if lesser(gaps.x, gaps.y) > 0.0 { gaps.length() } else { greater(gaps.x, gaps.y) };
        distance - (f64::from(self.mover.radius()) + f64::from(self.solid.radius()))
    }

    /// Where the two touch at an impact: for a face on a face, the middle of the stretch that they share.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        let [low, high] = self.solid.sides();
        let [first, last] = self.mover.sides().each(|side| (side + impact.at.to_duo()).max(low).min(high));
        let normal = impact.normal.to_duo();
        let on_core = normal.simd_eq(0.0).select((first + last) * 0.5, normal.simd_gt(0.0).select(high, low));
        (on_core + normal * f64::from(self.solid.radius())).into()
    }
}

impl Path {
    /// As [`impact_on`](Self::impact_on).
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn impact_on_boxes(&self, obstacle: &Summary, boxes: &Boxes, index: usize) -> Option<Impact> {
        let approach = Approach::new(self, obstacle, boxes.core());
        let sides = approach.sides();
        let precision = self.precision_at(obstacle);
        if precision.may_graze(sides) && precision.grazes(sides, self.lost_by_rounding(&boxes.mover.core())) {
            return None;
        }
        let entry = approach.entry(precision.tolerance);
        let touch = self.not_behind(entry, precision.tolerance, || approach.touch_from_within(precision.tolerance))?;
        self.impact_if_deeper(touch, sides, precision.tolerance, false, (obstacle.leaf, index))
    }
}

/// The face of an obstacle with these bounds and this radius, at a position on it. Its normal has this sign on this axis.
#[inline(always)]
pub fn face_of_box(bounds: DRect, radius: f64, at: DVec2, (axis, sign): (usize, f64)) -> ImpactFeature {
    let [below, above] = [at - bounds.min, bounds.max - at].each(|room| greater(room.on(1 - axis) - radius, 0.0));
    let is_left_above = (sign > 0.0) == (axis == 0);
    ImpactFeature::Face { room: if is_left_above { [below, above] } else { [above, below] } }
}

/// A path and an obstacle.
struct Approach<'a> {
    path: &'a Path,
    obstacle: &'a Summary,
    core: DRect,
    /// 1 or -1 for each axis. Multiplying by them mirrors.
    signs: DVec2,
    /// The path's direction, mirrored.
    forwards: DVec2,
    /// How far to the left of the mirrored path the three corners lie.
    left: f64,
    near: f64,
    right: f64,
}

impl<'a> Approach<'a> {
    #[inline(always)]
    fn new(path: &'a Path, obstacle: &'a Summary, core: DRect) -> Self {
        let signs = DVec2::new(1f64.copysign(path.direction.x), 1f64.copysign(path.direction.y));
        let forwards = path.direction.abs();
        let [a, b] = [core.min, core.max].each(|corner| (corner - path.start).scaled(signs));
        let [near, far] = [a.min(b), a.max(b)];
        let left = forwards.cross(DVec2::new(near.x, far.y));
        let right = forwards.cross(DVec2::new(far.x, near.y));
        Self { path, obstacle, core, signs, forwards, left, near: forwards.cross(near), right }
    }

    /// How far the obstacle reaches to the left of the path, and to its right.
    #[inline(always)]
    fn sides(&self) -> [f64; 2] {
        let [left, right] = [self.obstacle.radius + self.left, self.obstacle.radius - self.right];
        if self.signs.x == self.signs.y { [left, right] } else { [right, left] }
    }

    /// Where the path's line gets in. Within `tolerance` of a sharp corner, that is by the face that it prefers.
    #[inline(always)]
    fn entry(&self, tolerance: f64) -> Touch {
        let radius = self.obstacle.radius;
        if radius == 0.0 {
            let is_by_x = if self.near.abs() > tolerance { self.near < 0.0 } else { self.prefers_x() };
            return if is_by_x { self.entry_by_face::<0>() } else { self.entry_by_face::<1>() };
        }
        // The radius moves each face out from the core, which is across the path as well as along it.
        let [x_shift, y_shift] = [radius * self.forwards.y, -radius * self.forwards.x];
        let size = self.core.size();
        if self.near + x_shift <= 0.0 {
            let is_on_face = self.left + x_shift >= 0.0 && size.y > 0.0 && self.forwards.x > 0.0;
            if is_on_face { self.entry_by_face::<0>() } else { self.entry_by_corner(DVec2::new(-1.0, 1.0)) }
        } else if self.near + y_shift >= 0.0 {
            let is_on_face = self.right + y_shift <= 0.0 && size.x > 0.0 && self.forwards.y > 0.0;
            if is_on_face { self.entry_by_face::<1>() } else { self.entry_by_corner(DVec2::new(1.0, -1.0)) }
        } else {
            self.entry_by_corner(DVec2::new(-1.0, -1.0))
        }
    }

    /// Whether the face across the x axis goes before the other.
    #[inline(always)]
    fn prefers_x(&self) -> bool {
        let liking = -self.path.preferred.scaled(self.signs);
        self.forwards.y == 0.0 || (self.forwards.x > 0.0 && liking.x > liking.y)
    }

    /// The entry by the face across this axis. The body is then exactly flush with that face.
    #[inline(always)]
    fn entry_by_face<const AXIS: usize>(&self) -> Touch {
        let Path { start, direction, .. } = *self.path;
        let DRect { min, max } = self.obstacle.bounds;
        let sign = self.signs.on(AXIS);
        let level = if sign > 0.0 { min.on(AXIS) } else { max.on(AXIS) };
        let height = (level - start.on(AXIS)) * sign;
        let mut distance = height / self.forwards.on(AXIS);
        // A path that is nearly parallel to the face may cross its line far beyond its end, by noise alone.
        let [along, low, high] =
            [start + direction * distance, self.core.min, self.core.max].each(|it| it.on(1 - AXIS));
        if along < low || along > high {
            let [first, last] = [self.core.min, self.core.max].each(|end| direction.dot(end.with(AXIS, level) - start));
            distance = lesser(greater(distance, lesser(first, last)), greater(first, last));
        }
        let at = (start + direction * distance).with(AXIS, level);
        self.on_face::<AXIS>(distance, at, -sign)
    }

    /// The entry by the round corner that lies this way from the middle, once mirrored.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn entry_by_corner(&self, side: DVec2) -> Touch {
        let radius = self.obstacle.radius;
        let line = Line { start: self.path.start, direction: self.path.direction };
        let corner = self.core.corner_towards(side.scaled(self.signs));
        let Arrival { distance, at, normal } = line.arrival(Entry::Arc(corner), radius);
        Touch { distance, at, normal, depth: 0.0, feature: ImpactFeature::Arc { radius } }
    }

    /// `sign` is that of the normal.
    #[inline(always)]
    fn on_face<const AXIS: usize>(&self, distance: f64, at: DVec2, sign: f64) -> Touch {
        let feature = face_of_box(self.obstacle.bounds, self.obstacle.radius, at, (AXIS, sign));
        Touch { distance, at, normal: DVec2::ZERO.with(AXIS, sign), depth: 0.0, feature }
    }

    /// A start that is inside rests on the nearest part of the boundary, at a depth. `None` for one outside.
    #[inline(always)]
    fn touch_from_within(&self, tolerance: f64) -> Option<Touch> {
        let (start, radius) = (self.path.start, self.obstacle.radius);
        let [below, above] = [self.core.min - start, start - self.core.max];
        let gaps = below.max(above);
        let signs = DVec2::new(if above.x < below.x { -1.0 } else { 1.0 }, if above.y < below.y { -1.0 } else { 1.0 });
        let is_by_x = gaps.x > gaps.y;
        let face_length = if is_by_x { self.core.size().y } else { self.core.size().x };
        let is_on_arc =
            radius > 0.0 && greater(gaps.x, gaps.y) > 0.0 && (lesser(gaps.x, gaps.y) > 0.0 || face_length == 0.0);
        let touch = if is_on_arc {
            let distance = gaps.length();
            let normal = gaps.scaled(signs) / distance;
            Touch { distance: 0.0, at: start, normal, depth: radius - distance, feature: ImpactFeature::Arc { radius } }
        } else if is_by_x {
            Touch { depth: radius - gaps.x, ..self.on_face::<0>(0.0, start, signs.x) }
        } else {
            Touch { depth: radius - gaps.y, ..self.on_face::<1>(0.0, start, signs.y) }
        };
        (touch.depth >= -tolerance).then_some(touch)
    }
}

#[cfg(test)]
mod tests {
    use super::super::collider::Collider;
    use super::super::obstacle::{Enough, Obstacles};
    use super::super::surroundings::PlacedLeaf;
    use super::super::window::Window;
    use super::*;
    use crate::math::{Rotation, Vec2};
    use crate::mover::stance::BodyLeaf;
    use crate::random::Rng;
    use crate::shape::{AsView, LeafId, Role};
    use crate::{BodyId, Capsule, Circle, Collide, Rect, Shape};

    fn rounded_box(rng: &mut Rng) -> Shape {
        let ([x, y], size) = (rng.pair(-3.0, 3.0), rng.pair(1.0, 8.0));
        match rng.below(4) {
            0 => Rect::from_center([x, y], size).into(),
            1 => Circle::new([x, y], size[0]).into(),
            2 => Capsule::new([x, y], [x + size[1], y], size[0]).into(),
            _ => Capsule::new([x, y], [x, y + size[1]], size[0]).into(),
        }
    }

    fn is_alike(a: Impact, b: Impact) -> bool {
        let measures = |it: Impact| {
            let [right, left] = [-1.0, 1.0].map(|side| it.room_along(it.normal.left() * side));
            [it.distance, it.at.x, it.at.y, it.normal.x, it.normal.y, it.sidestep.abs(), right, left]
        };
        measures(a).into_iter().zip(measures(b)).all(|(a, b)| (a - b).abs() < 1e-9)
    }

    #[test]
    fn a_path_meets_two_boxes_as_it_meets_their_list_of_faces() {
        let rng = &mut Rng(1);
        let mut hits = 0;
        for _ in 0..50_000 {
            let [mover, solid] = [(); 2].map(|()| rounded_box(rng));
            let start = Vec2::from(rng.pair(-25.0, 25.0));
            let [x, y] = (Vec2::from(rng.pair(-15.0, 15.0)) - start).to_array();
            let motion = Vec2::from(rng.pick(&[[x, y], [x, y], [x, 0.0], [0.0, y]])).to_f64();
            if mover.translated(start).overlaps(&solid) {
                continue;
            }
            let leaf = BodyLeaf { body: BodyId::from_bits(0), id: LeafId::default() };
            let (shape, bounds) = (solid.view(), solid.bounds());
            let solid = PlacedLeaf { leaf, role: Role::Solid, is_fixed: true, shape, bounds, position: Vec2::ZERO };
            let both_ways = |collider: Collider| {
                let mut obstacles = Obstacles::default();
                let window = Window::new(&collider, DRect::at(start.to_f64()), motion);
                obstacles.add(&collider, &solid, &window, Enough::NEVER);
                let (path, obstacle) = (Path::new(&collider, start.to_f64(), motion), obstacles.get(0));
                [path.impact_on_boxes(&obstacle, obstacle.boxes().unwrap(), 0), path.impact_on_faces(obstacle, 0)]
            };
            match Collider::of_shape(&mover, Rotation::IDENTITY, both_ways).unwrap() {
                [None, None] => {}
                [Some(a), Some(b)] if is_alike(a, b) => hits += 1,
                both => panic!("{mover:?} from {start:?} by {motion:?}: {both:?}"),
            }
        }
        assert!(hits > 10_000);
    }
}
