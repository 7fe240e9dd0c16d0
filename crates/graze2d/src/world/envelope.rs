//! The boxes by which bodies are searched. They are found without placing the shape.
//!
//! A body's *extent* holds its shape, turned but not moved. Adding the position gives its *bounds*. A moving body is
//! entered in its tree with *fat bounds*, which have room ahead of it, so that most moves need not tell the tree.
//!
//! A body is *fragile* where rounding could dent, cross or clip its shape. It then has none of these, but is placed for
//! real whenever it changes.

use crate::broad::lanes::Corners;
use crate::math::scalar::{greater, lesser};
use crate::math::{Quad, Rotation, Vec2, Vec2x4, quad};
use crate::shape::{MOST_SMALL_VERTICES, Posed, Rect, Shape};
use fearless_simd::prelude::*;

/// The sign of outwards, for each side of a box.
const OUTWARDS: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];

/// No sum of a few such lengths overflows. A body that reaches further is fragile.
const RANGE: f32 = f32::MAX / 8.0;

#[derive(Clone, Copy)]
pub struct Extent {
    pub sides: Corners,
    /// Whether the bounds will be the placed shape itself.
    pub is_box: bool,
}

impl Extent {
    #[inline(always)]
    pub fn of(shape: &Shape, rotation: Rotation) -> Self {
        let turned_ends =
            |a: Vec2, b: Vec2| (turned_box(&[[a, b, a, b]], rotation), greater(a.magnitude(), b.magnitude()));
        let ((core, magnitude), radius) = match shape {
            Shape::Rect(rect) => {
                let core = turned_box(&[rect.corners()], rotation);
                if rotation.keeps_axes() && rotation.cos().abs() + rotation.sin().abs() == 1.0 {
                    return Self { sides: (core + 0.0).to_array(), is_box: true };
                }
                ((core, rect.magnitude()), 0.0)
            }
            Shape::Polygon(polygon) => {
                let polygon = polygon.packed();
                let core = if polygon.len() > MOST_SMALL_VERTICES {
                    turned_box(&[polygon.bounds().corners()], rotation)
                } else {
                    turned_box(&polygon.blocks().as_flattened().as_chunks().0[..polygon.len().div_ceil(4)], rotation)
                };
                ((core, polygon.magnitude()), 0.0)
            }
            Shape::Circle(circle) => (turned_ends(circle.center(), circle.center()), circle.radius()),
            Shape::Capsule(capsule) => (turned_ends(capsule.a(), capsule.b()), capsule.radius()),
            Shape::Segment(segment) => (turned_ends(segment.a(), segment.b()), 0.0),
            &Shape::Point(point) => (turned_ends(point, point), 0.0),
        };
        // Turning in f32 loses up to 5 roundings of the magnitude, and adding the margin 2 more. This is 16.
        let margin = radius + (magnitude + radius) * (8.0 * f32::EPSILON) + f32::MIN_POSITIVE;
        let sides = if magnitude + radius < RANGE { core + quad(OUTWARDS) * margin } else { quad(OUTWARDS) * f32::MAX };
        Self { sides: sides.to_array(), is_box: false }
    }
}

/// The box around some points, once turned.
#[inline(always)]
fn turned_box(points: &[[Vec2; 4]], rotation: Rotation) -> Quad {
    let (cos, sin) = (rotation.cos(), rotation.sin());
    let [mut left, mut low, mut right, mut high] = OUTWARDS.map(|sign| quad([-sign * f32::INFINITY; 4]));
    for &four in points {
        let four = Vec2x4::new(four);
        let x = four.x * cos - four.y * sin;
        let y = four.x * sin + four.y * cos;
        (left, right) = (left.min(x), right.max(x));
        (low, high) = (low.min(y), high.max(y));
    }
    // Both axes are reduced together.
    let (first, second) = left.interleave(low);
    let lows = first.min(second);
    let (first, second) = right.interleave(high);
    let highs = first.max(second);
    let lows = lows.min(lows.rotate_elements_left::<2>());
    let highs = highs.max(highs.rotate_elements_left::<2>());
    lows.slide::<2>(highs)
}

/// An extent at a position. It is yet to be `padded`.
#[inline(always)]
pub fn moved(extent: Corners, Vec2 { x, y }: Vec2) -> Corners {
    (quad(extent) + quad([x, y, x, y])).to_array()
}

/// Allows for three roundings, unless the body is a box: of its placed coordinates, of `moved`, and of this sum. None of
/// those numbers exceeds the larger side on its axis.
#[inline(always)]
pub fn padded(bounds: Corners, is_box: bool) -> Rect {
    const SHARES: [Corners; 2] =
        [[-2.0 * f32::EPSILON, -2.0 * f32::EPSILON, 2.0 * f32::EPSILON, 2.0 * f32::EPSILON], [0.0; 4]];
    let sizes = quad(bounds).abs();
    let largest = sizes.max(sizes.rotate_elements_left::<2>());
    Rect::from_lanes((quad(bounds) + largest * quad(SHARES[usize::from(is_box)])).to_array())
}

/// False if either is NaN.
#[inline(always)]
pub fn holds(outer: Corners, inner: Corners) -> bool {
    (quad(inner) * quad(OUTWARDS)).simd_le(quad(outer) * quad(OUTWARDS)).all_true()
}

/// Whether the body is fragile nowhere within these bounds. `posed` is needed only for a polygon or a turned rect.
#[inline(always)]
pub fn is_sturdy(extent: Corners, bounds: Corners, posed: Option<Posed>) -> bool {
    // No position within the bounds has a larger coordinate than this.
    let reach = (quad(extent).abs() + quad(bounds).abs()).reduce_max();
    reach < RANGE && !posed.is_some_and(|posed| posed.is_fragile(reach))
}

/// Fat bounds for a body that has just made a step, with room to go on in the same way.
///
/// More room makes moves cheaper and queries dearer. So it ends at the size of the tree's cell here, which holds about a
/// dozen bodies. `seed` varies the room, or bodies that set out together would all outgrow it in one frame.
#[inline(always)]
pub fn fattened(before: Corners, bounds: Corners, seed: usize, cell_size: impl FnOnce() -> f32) -> Corners {
    /// The room lasts for this many more steps, and up to twice as many.
    const STEPS_AHEAD: f32 = 20.0;
    /// Room on every side, for paths that bend, as a share of the room ahead.
    const MARGIN: f32 = 1.0 / 16.0;
    /// Room of up to this many times the body's own size is always given.
    const OWN_SIZES: f32 = 2.0;

    let advances = (quad(bounds) - quad(before)) * quad(OUTWARDS);
    let step = advances.abs().reduce_max();
    let variation = 1.0 + f32::from((seed as u8).wrapping_mul(159)) / 256.0;
    let mut room = step * STEPS_AHEAD;
    let own_room = OWN_SIZES * greater(bounds[2] - bounds[0], bounds[3] - bounds[1]);
    if room > own_room {
        room = lesser(room, greater(own_room, cell_size()));
    }
    // A longer step is a teleport, and says nothing of the next.
    if !(0.0 < step && step < room) {
        return bounds;
    }
    let margins = (advances.max(0.0) / step + MARGIN) * (room * variation);
    (quad(bounds) + margins * quad(OUTWARDS)).to_array()
}
