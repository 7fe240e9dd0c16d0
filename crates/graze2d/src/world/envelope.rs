//! The boxes by which bodies are searched. They are found without placing the shape.
//!
//! A body's *local bounds* hold its shape, turned but not moved. Adding the position gives its *bounds*. A moving body is
//! entered in its tree with *fat bounds*, which have room ahead of it, so that most moves need not tell the tree.
//!
//! A body is *fragile* where rounding could dent, cross or clip its shape. It then has none of these, but is placed for
//! real whenever it changes.

use crate::broad::lanes::Corners;
use crate::math::scalar::{greater, lesser};
use crate::math::{Quad, Rotation, Vec2, Vec2x4, quad, quad_bits, reduce_box};
use crate::shape::{BoxPolygon, MOST_SMALL_VERTICES, Parts, Rect, Shape, sturdy_reach};
use fearless_simd::prelude::*;

/// The sign of outwards, for each side of a box.
const OUTWARDS: [f32; 4] = [-1.0, -1.0, 1.0, 1.0];

/// No sum of a few such lengths overflows. A body that reaches further is fragile.
const RANGE: f32 = f32::MAX / 8.0;

#[derive(Clone, Copy)]
pub struct LocalBounds {
    pub sides: Corners,
    /// Whether the bounds will be the placed shape itself.
    pub is_box: bool,
    /// The body is fragile if a coordinate of its position is this large, which may be negative.
    pub reach: f32,
}

impl LocalBounds {
    #[inline(always)]
    pub fn of(shape: &Shape, rotation: Rotation) -> Self {
        match shape {
            Shape::Rect(rect) => {
                let core = turned_box(&[rect.corners()], rotation);
                if rotation.keeps_axes() && rotation.cos().abs() + rotation.sin().abs() == 1.0 {
                    return Self { sides: (core + 0.0).to_array(), is_box: true, reach: RANGE - rect.magnitude() };
                }
                Self::around(core, rect.magnitude(), 0.0, sturdy_reach(BoxPolygon::new(rect).packed()))
            }
            Shape::Polygon(polygon) => {
                let polygon = polygon.packed();
                let core = if polygon.len() > MOST_SMALL_VERTICES {
                    turned_box(&[polygon.bounds().corners()], rotation)
                } else {
                    turned_box(&polygon.blocks().as_flattened().as_chunks().0[..polygon.len().div_ceil(4)], rotation)
                };
                Self::around(core, polygon.magnitude(), 0.0, sturdy_reach(polygon))
            }
            Shape::Outline(outline) => {
                let outline = outline.packed();
                Self::around(
                    turned_box(&[outline.bounds().corners()], rotation),
                    outline.magnitude(),
                    0.0,
                    sturdy_reach(outline),
                )
            }
            Shape::Grid(grid) => Self::of_parts(grid.parts(), rotation),
            Shape::Compound(compound) => Self::of_parts(compound.parts(), rotation),
            Shape::Circle(circle) => Self::of_capsule(circle.center(), circle.center(), circle.radius(), rotation),
            Shape::Capsule(capsule) => Self::of_capsule(capsule.a(), capsule.b(), capsule.radius(), rotation),
            Shape::Segment(segment) => Self::of_capsule(segment.a(), segment.b(), 0.0, rotation),
            &Shape::Point(point) => Self::of_capsule(point, point, 0.0, rotation),
        }
    }

    #[inline(always)]
    fn of_capsule(a: Vec2, b: Vec2, radius: f32, rotation: Rotation) -> Self {
        Self::around(turned_box(&[[a, b, a, b]], rotation), greater(a.magnitude(), b.magnitude()), radius, RANGE)
    }

    /// A grid's own pose is joined with the body's, which rounds once more.
    #[inline(never)]
    fn of_parts(parts: Parts, rotation: Rotation) -> Self {
        let bounds = parts.loose_bounds();
        let slack = 2.0 * parts.slack(&parts.local_bounds());
        let magnitude = greater(bounds.magnitude(), parts.local_bounds().magnitude());
        Self::around(turned_box(&[bounds.corners()], rotation), magnitude, slack, RANGE)
    }

    /// `core` is the box around some turned points, whose largest coordinate was `magnitude`.
    #[inline(always)]
    fn around(core: Quad, magnitude: f32, radius: f32, reach: f32) -> Self {
        // Turning in f32 loses up to 5 roundings of the magnitude, and adding the margin 2 more. This is 16.
        let margin = radius + (magnitude + radius) * (8.0 * f32::EPSILON) + f32::MIN_POSITIVE;
        let sides = (core + quad(OUTWARDS) * margin).to_array();
        Self { sides, is_box: false, reach: lesser(reach, RANGE - (magnitude + radius)) }
    }
}

/// Whether a body that has this reach is not fragile here. False for a position that is not finite.
#[inline(always)]
pub fn is_within(position: Vec2, reach: f32) -> bool {
    (position.x.abs() < reach) & (position.y.abs() < reach)
}

/// The box around some points, once turned.
#[inline(always)]
fn turned_box(points: &[[Vec2; 4]], rotation: Rotation) -> Quad {
    let (cos, sin) = (rotation.cos(), rotation.sin());
    let [mut left, mut low] = [quad([f32::INFINITY; 4]); 2];
    let [mut right, mut high] = [quad([f32::NEG_INFINITY; 4]); 2];
    for &four in points {
        let four = Vec2x4::new(four);
        let x = four.x * cos - four.y * sin;
        let y = four.x * sin + four.y * cos;
        (left, right) = (left.min(x), right.max(x));
        (low, high) = (low.min(y), high.max(y));
    }
    reduce_box([left, low], [right, high])
}

/// Local bounds at a position. It is yet to be `padded`.
#[inline(always)]
pub fn moved(local_bounds: Corners, Vec2 { x, y }: Vec2) -> Corners {
    (quad(local_bounds) + quad([x, y, x, y])).to_array()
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

/// Brings sides that have overflowed back into the range of f32.
#[inline(always)]
fn saturated(sides: Quad) -> Corners {
    sides.max(f32::MIN).min(f32::MAX).to_array()
}

/// `padded` for bounds that may be those of a fragile body.
#[inline(always)]
pub fn padded_in_range(bounds: Corners) -> Corners {
    saturated(quad(*padded(bounds, false).lanes()))
}

/// How far each side of a body's bounds may yet go outwards within its fat bounds. To save memory each is the upper half
/// of an f32, which is rounded down by under 1%.
#[derive(Clone, Copy, PartialEq)]
pub struct Slack([u16; 4]);

impl Slack {
    /// Of a body that has no fat bounds.
    pub const NONE: Self = Self([(f32::INFINITY.to_bits() >> 16) as u16; 4]);

    /// Far more than covers the rounding of a difference.
    const SHRINK: f32 = 1.0 - 1.0 / 4096.0;

    /// Of bounds that lie within fat bounds.
    #[inline(always)]
    pub fn of(bounds: Corners, fat_bounds: Corners) -> Self {
        Self::rounded_down(advances(bounds, fat_bounds).min(RANGE) * Self::SHRINK)
    }

    /// What is left after a step, unless that leaves the fat bounds.
    #[inline(always)]
    pub fn after_step(self, from: Corners, to: Corners) -> Option<Self> {
        let [left, low, right, high] = self.0;
        let room: Quad = (quad_bits([left.into(), low.into(), right.into(), high.into()]) << 16).bitcast();
        let advances = advances(from, to);
        // A side that goes inwards gains room, of which the rounding must be taken off too.
        let rest = (room * Self::SHRINK - advances) * Self::SHRINK;
        rest.simd_ge(0.0).all_true().then(|| Self::rounded_down(rest.min(RANGE)))
    }

    #[inline(always)]
    fn rounded_down(room: Quad) -> Self {
        let bits = room.to_bits() >> 16;
        Self([bits[0] as u16, bits[1] as u16, bits[2] as u16, bits[3] as u16])
    }
}

/// How far each side has gone outwards.
#[inline(always)]
fn advances(from: Corners, to: Corners) -> Quad {
    (quad(to) - quad(from)) * quad(OUTWARDS)
}

/// Fat bounds for a body that has just made a step, with room to go on in the same way.
///
/// More room makes moves cheaper and queries dearer. So it ends short of half the size of the tree's cell here,
/// which holds about a dozen bodies.
#[inline(always)]
pub fn fattened(before: Corners, bounds: Corners, seed: usize, cell_size: impl FnOnce() -> f32) -> Corners {
    /// The room lasts for this many more steps, and up to twice as many.
    const STEPS_AHEAD: f32 = 20.0;
    /// Room on every side, for paths that bend, as a share of the room ahead.
    const MARGIN: f32 = 1.0 / 16.0;
    /// Room of up to this many times the body's own size is always given.
    const OWN_SIZES: f32 = 2.0;

    let advances = advances(before, bounds);
    let step = advances.abs().reduce_max();
    let mut room = step * STEPS_AHEAD;
    let own_room = OWN_SIZES * greater(bounds[2] - bounds[0], bounds[3] - bounds[1]);
    if room > own_room {
        room = lesser(room, greater(own_room, 0.4 * cell_size()));
    }
    // A longer step is a teleport, and says nothing of the next.
    if !(0.0 < step && step < room) {
        return bounds;
    }
    let margins = (advances.max(0.0) / step + MARGIN) * (lesser(room, RANGE) * variation(seed));
    saturated(quad(bounds) + margins * quad(OUTWARDS))
}

/// A region for a body that has left this one, with room of up to twice its own size to go on in the same way.
#[inline]
pub fn ahead_of(region: &Rect, bounds: &Rect, seed: usize) -> Rect {
    let size = greater(bounds.width(), bounds.height());
    let center = |rect: &Rect| quad(*rect.lanes()) * 0.5 + quad(*rect.lanes()).rotate_elements_left::<2>() * 0.5;
    let advances = (center(bounds) - center(region)) * quad(OUTWARDS);
    let distance = advances.abs().reduce_max();
    // A body that has left the region far behind will not stay in the next.
    if !(0.0 < distance && distance < 4.0 * size && size < RANGE) {
        return *bounds;
    }
    let margins = (advances.max(0.0) / distance + 0.125) * (size * variation(seed));
    Rect::from_lanes(saturated(quad(*bounds.lanes()) + margins * quad(OUTWARDS)))
}

/// From 1 to 2. Without it, bodies that set out together would all outgrow their room in one frame.
#[inline(always)]
fn variation(seed: usize) -> f32 {
    1.0 + f32::from((seed as u8).wrapping_mul(159)) / 256.0
}
