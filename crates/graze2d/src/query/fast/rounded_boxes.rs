//! Shapes whose core is a box along the axes: rects, circles, and upright or level capsules. Two such cores are nearest
//! side to side or corner to corner, and four subtractions tell which.

use super::boxes::{NORMALS, facing, meet, onto_side, shallowest_side};
use super::circles::{between_points, is_within};
use super::{Filtered, sure};
use crate::math::scalar::{add_up, greater, lesser};
use crate::math::{DVec2, Duo, Few, Quad, Vec2, quad};
use crate::query::Contact;
use crate::query::convex::Goal;
use crate::query::regions::NOISE;
use crate::shape::{Circle, Rect, Segment, View};
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub struct RoundedBox {
    core: Rect,
    radius: f32,
}

impl From<&Rect> for RoundedBox {
    #[inline]
    fn from(&core: &Rect) -> Self {
        Self { core, radius: 0.0 }
    }
}

impl From<&Circle> for RoundedBox {
    #[inline]
    fn from(circle: &Circle) -> Self {
        Self { core: Rect::ordered(circle.center(), circle.center()), radius: circle.radius() }
    }
}

impl RoundedBox {
    #[inline]
    pub fn new(core: Rect, radius: f32) -> Self {
        Self { core, radius }
    }

    #[inline]
    pub fn core(self) -> Rect {
        self.core
    }

    #[inline]
    pub fn radius(self) -> f32 {
        self.radius
    }

    /// The low corner of the core and the high one, in f64.
    #[inline]
    pub fn sides(self) -> [Duo; 2] {
        quad(*self.core.lanes()).widen().into()
    }

    /// Placed as a body's shape is, where nothing overflows.
    #[inline]
    pub fn at(self, Vec2 { x, y }: Vec2) -> Self {
        Self { core: Rect::from_lanes((quad(*self.core.lanes()) + quad([x, y, x, y])).to_array()), ..self }
    }

    /// Whether the shapes overlap, for a first that has area. It works in f64, so it also answers for shapes that rest on each
    /// other. `None` for a tie that f64 cannot break.
    #[inline]
    pub fn overlaps_closely(self, other: Self) -> Option<bool> {
        if self.radius + other.radius == 0.0 {
            return Some(meet(&self.core, &other.core, Goal::Overlap));
        }
        let (gaps, reach) = self.gaps_and_reach(other);
        let widest = greater(gaps[0], gaps[1]);
        // Each of the two was rounded once, which keeps their order unless it makes them equal.
        if widest > reach || (widest == reach && self.are_differences_exact(other)) {
            return Some(false);
        }
        let [distance, reach] = [DVec2::from(gaps.max(0.0)).length_squared(), reach * reach];
        ((distance - reach).abs() > NOISE * reach).then_some(distance < reach)
    }

    /// True only if the shapes touch, one straight beside or above the other. One of them must have a radius.
    pub fn is_flush_with(self, other: Self) -> bool {
        let (gaps, reach) = self.gaps_and_reach(other);
        greater(gaps[0], gaps[1]) == reach && lesser(gaps[0], gaps[1]) <= 0.0 && self.are_differences_exact(other)
    }

    /// The gap between the cores on each axis, negative where they overlap, and the sum of the radii.
    #[inline]
    fn gaps_and_reach(self, other: Self) -> (Duo, f64) {
        let ([own_low, own_high], [low, high]) = (self.sides(), other.sides());
        ((own_low - high).max(low - own_high), f64::from(self.radius) + f64::from(other.radius))
    }

    /// True only if f64 holds every sum of two of their numbers. It has 29 more bits than they have.
    #[inline]
    fn are_differences_exact(self, other: Self) -> bool {
        let numbers =
            [quad(*self.core.lanes()), quad(*other.core.lanes()), quad([self.radius, other.radius, 0.0, 0.0])];
        let [a, b, c] = numbers.each(|four| four.abs());
        let least = a.max(b).max(c).reduce_max() / (1 << 28) as f32;
        let is_too_small = |four: Quad| four.simd_gt(0.0) & four.simd_le(least);
        !(is_too_small(a) | is_too_small(b) | is_too_small(c)).any_true()
    }

    /// Whether the shapes overlap or are apart. `None` if they touch, or nearly.
    #[inline]
    pub fn overlaps(self, other: Self) -> Option<bool> {
        if meet(&self.core, &other.core, Goal::Overlap) { Some(true) } else { overlap(self, other).ok() }
    }

    /// True only if it overlaps a rect, and then nearly always. It has no branch.
    pub fn surely_overlaps(self, rect: &Rect) -> bool {
        let [lows, highs] = facing(&self.core, rect);
        let gaps = (lows - highs).max(0.0);
        let gaps = gaps + gaps.slide::<2>(gaps);
        let squares = gaps * gaps;
        // Each side errs by a few roundings. The least number covers underflow, and the largest overflow.
        let limit = lesser(self.radius * self.radius, f32::MAX) * (1.0 - 8.0 * f32::EPSILON) - f32::MIN_POSITIVE;
        lows.simd_lt(highs).all_true() | (squares[0] + squares[1] < limit)
    }

    /// `None` unless both shapes are such boxes, and one has a radius.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pair(a: View, b: View) -> Option<[Self; 2]> {
        let (a, b) = (Self::of(a)?, Self::of(b)?);
        (a.radius + b.radius > 0.0).then_some([a, b])
    }

    #[inline]
    pub fn of(shape: View) -> Option<Self> {
        let along_an_axis = |axis: Segment, radius: f32| {
            ((axis.a().x == axis.b().x) | (axis.a().y == axis.b().y)).then(|| Self { core: axis.extent(), radius })
        };
        match shape {
            View::Rect(rect) => Some(rect.into()),
            View::Circle(circle) => Some(circle.into()),
            View::Capsule(capsule) => along_an_axis(capsule.axis(), capsule.radius()),
            View::Segment(&segment) => along_an_axis(segment, 0.0),
            View::Point(&point) if point.is_finite() => along_an_axis(Segment::between(point, point), 0.0),
            _ => None,
        }
    }

    /// How far a side of the core lies along its own normal.
    #[inline]
    fn height(self, side: usize) -> f32 {
        self.core.lanes()[side % 4] * [-1.0, 1.0][side / 2 % 2]
    }
}

/// A point of each core, as near to each other as any two.
#[inline]
fn nearest_points(a: RoundedBox, b: RoundedBox) -> [Vec2; 2] {
    let on_b = a.core.min().max(b.core.min()).min(b.core.max());
    [on_b.min(a.core.max()).max(a.core.min()), on_b]
}

#[inline]
pub fn overlap(a: RoundedBox, b: RoundedBox) -> Filtered<bool> {
    let [on_a, on_b] = nearest_points(a, b);
    is_within(on_a - on_b, a.radius + b.radius)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn contact(a: RoundedBox, b: RoundedBox) -> Filtered<Option<Contact>> {
    if !overlap(a, b)? {
        return Ok(None);
    }
    let [on_a, on_b] = nearest_points(a, b);
    if (on_a.x != on_b.x) & (on_a.y != on_b.y) {
        return between_points(on_a, a.radius, on_b, b.radius, a.core.magnitude());
    }
    // As in the general algorithm, the rear of the first core must reach an f32 that is clear.
    let side = shallowest_side(&a.core, &b.core);
    let grown = |height: f32, radius: f32| if radius == 0.0 { height } else { add_up(height, radius) };
    let clear = grown(grown(b.height(side), b.radius), a.radius);
    sure(clear < f32::MAX)?;
    let normal = NORMALS[side];
    let on_surface = |corner: Vec2| onto_side(&b.core, side, corner).saturating_add(normal * b.radius);
    let points = [on_surface(a.core.min()), on_surface(a.core.max())];
    Ok(Some(Contact::new(normal, add_up(clear, a.height(side ^ 2)), points)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use crate::shape::{AsView, Capsule, Shape};
    use crate::{Collide, Relation};

    /// Its core's corners and its radius, in whole numbers that f32 holds.
    type Whole = ([i64; 2], [i64; 2], i64);

    fn shape_of((min, max, radius): Whole) -> Shape {
        let [min, max] = [min, max].map(|corner| corner.map(|it| it as f32));
        if radius == 0 { Rect::from_corners(min, max).into() } else { Capsule::new(min, max, radius as f32).into() }
    }

    fn gaps(a: Whole, b: Whole) -> [i64; 2] {
        [0, 1].map(|axis| (a.0[axis] - b.1[axis]).max(b.0[axis] - a.1[axis]))
    }

    fn overlaps(a: Whole, b: Whole) -> bool {
        let gaps = gaps(a, b);
        let [x, y] = gaps.map(|gap| gap.max(0));
        gaps[0].max(gaps[1]) < 0 || x * x + y * y < (a.2 + b.2).pow(2)
    }

    #[test]
    fn close_calls_are_those_of_whole_numbers() {
        let rng = &mut Rng(1);
        let (mut doubts, mut rests) = (0, 0);
        for _ in 0..100_000 {
            // Multiples of a large step, some of them one off, rest on each other or all but do.
            let step = rng.pick(&[2, 1 << 19]);
            let mut number = |count: usize| step * (1 + rng.below(count) as i64) + rng.pick(&[0, 0, 0, 1, -1]);
            let [a, b] = [(); 2].map(|()| {
                let (min, size) = ([number(9), number(9)], [number(3), number(3)]);
                let (size, radius) = [(size, 0), ([0, 0], size[0]), ([0, size[1]], size[0])][number(9) as usize % 3];
                (min, [min[0] + size[0], min[1] + size[1]], radius)
            });
            let [first, second] = [a, b].map(|it| RoundedBox::of(shape_of(it).view()).unwrap());
            match first.overlaps_closely(second) {
                Some(answer) => assert_eq!(answer, overlaps(a, b), "{a:?} and {b:?}"),
                None => doubts += 1,
            }
            if let reach @ 1.. = a.2 + b.2 {
                let is_flush = [[reach, 0], [0, reach]].contains(&gaps(a, b).map(|gap| gap.max(0)));
                assert_eq!(first.is_flush_with(second), is_flush, "{a:?} and {b:?}");
                rests += usize::from(is_flush);
            }
        }
        assert!(doubts < 1000 && rests > 1000, "{doubts} and {rests}");
    }

    #[test]
    fn a_gap_or_an_overlap_that_f64_rounds_away_is_not_flush() {
        let ball = Circle::new([-1.0, 0.0], 1.0);
        for (left, relation) in [(-1e-30, Relation::Overlapping), (0.0, Relation::Touching), (1e-30, Relation::Apart)] {
            assert_eq!(ball.relation(&Rect::from_corners([left, -1.0], [1.0, 1.0])), relation);
        }
    }
}
