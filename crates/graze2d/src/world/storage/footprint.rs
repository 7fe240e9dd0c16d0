//! Where a body is and roughly what it covers, in 32 bytes. Searches read little else.
//!
//! A body's *envelope* is a box along the axes, its *core*, with a radius around it. It holds the shape, turned but not
//! moved. For a rect, a circle or a capsule along an axis it is that very shape, and the body is called *rounded*.
//!
//! A body is *fragile* where rounding could dent, cross or clip its shape. It is then placed for real whenever it changes,
//! and its envelope holds everything.

use crate::broad::lanes::{Boxes8, Corners};
use crate::math::scalar::{greater, lesser};
use crate::math::{OUTWARDS, Pose, Quad, Rotation, Vec2, Vec2x4, quad, reduce_box};
use crate::query::{RoundedBox, RoundedBoxes};
use crate::shape::{BoxPolygon, Composite, MAX_SMALL_VERTICES, Packed, Rect, Shape, spine, sturdy_reach};
use core::f32::consts::SQRT_2;
use fearless_simd::prelude::*;

/// No sum of a few such lengths overflows. A body that reaches further is fragile.
pub const RANGE: f32 = f32::MAX / 8.0;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Footprint {
    core: Corners,
    /// The position's x and y, the radius and the reach, as one row for SIMD. The body is fragile where a coordinate of its
    /// position is as large as the reach, which is negative once it is.
    place: [f32; 4],
}

/// How closely an envelope follows a turned polygon or rect.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// It is the box around the vertices.
    Tight,
    /// It is a capsule around the shape, for which no vertex is read. It is also the smaller in a disc.
    Quick,
}

/// What an envelope is.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The shape itself.
    Rounded,
    /// The same, for a circle around the origin.
    Disc,
    /// A capsule around the shape's spine. Turning changes only its core.
    Capsule,
    Other,
}

impl Footprint {
    pub fn of(shape: &Shape, pose: Pose, fit: Fit) -> (Self, Form) {
        let Envelope { core, radius, reach, form } = Envelope::of(shape, pose.rotation(), fit);
        let Vec2 { x, y } = pose.position();
        let footprint = Self { core: core.to_array(), place: [x, y, radius, reach] };
        if footprint.is_sturdy_at(pose.position()) {
            (footprint, form)
        } else {
            (Self { core: [0.0; 4], place: [x, y, f32::INFINITY, -1.0] }, Form::Other)
        }
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.place[0], self.place[1])
    }

    /// The footprint stays true only if it `is_sturdy_at` that position.
    #[inline]
    pub fn set_position(&mut self, position: Vec2) {
        [self.place[0], self.place[1]] = position.to_array();
    }

    /// Gives a footprint of the form `Capsule` another pose, as `of` would. False, with nothing changed, if that takes more.
    #[inline]
    pub fn try_set_pose(&mut self, shape: &Shape, pose: Pose) -> bool {
        let bounds = match shape {
            Shape::Rect(rect) => *rect,
            Shape::Polygon(polygon) => polygon.packed().bounds(),
            _ => return false,
        };
        let is_plain = self.is_sturdy_at(pose.position()) & !pose.rotation().keeps_axes();
        if is_plain {
            self.core = turned_segment(spine(&bounds).0, pose.rotation()).to_array();
            self.set_position(pose.position());
        }
        is_plain
    }

    /// Whether the body would not be fragile there. False for a position that is not finite.
    #[inline]
    pub fn is_sturdy_at(&self, position: Vec2) -> bool {
        (position.x.abs() < self.place[3]) & (position.y.abs() < self.place[3])
    }

    #[inline]
    pub fn is_fragile(&self) -> bool {
        self.place[3] < 0.0
    }

    /// Whether the body covers just its bounds.
    #[inline]
    pub fn is_box(&self) -> bool {
        self.place[2] == 0.0
    }

    #[inline]
    pub fn radius(&self) -> f32 {
        self.place[2]
    }

    /// The core where it is. For a rect, that is the placed shape.
    #[inline]
    pub fn placed_core(&self) -> Rect {
        Rect::from_lanes(self.core_at(self.position()).to_array())
    }

    #[inline]
    fn core_at(&self, Vec2 { x, y }: Vec2) -> Quad {
        quad(self.core) + quad([x, y, x, y])
    }

    /// The placed shape of a rounded body.
    #[inline]
    pub fn rounded_box(&self) -> RoundedBox {
        RoundedBox::new(self.placed_core(), self.place[2])
    }

    /// The box around the envelope at a position. It is yet to be `padded`.
    #[inline]
    pub fn sides_at(&self, position: Vec2) -> Corners {
        (self.core_at(position) + quad(OUTWARDS) * self.place[2]).to_array()
    }

    /// Bounds that hold the placed shape, unless it is fragile.
    #[inline]
    pub fn bounds(&self) -> Rect {
        padded(self.sides_at(self.position()), self.is_box())
    }

    /// The envelopes of eight bodies, where they are. Those that are not rounded may be off by an ulp.
    #[inline(always)]
    pub fn envelopes<S: Simd>(simd: S, eight @ [a, b, c, d, e, f, g, h]: [&Self; 8]) -> RoundedBoxes<S> {
        let cores = Boxes8::transpose(simd, [&a.core, &b.core, &c.core, &d.core, &e.core, &f.core, &g.core, &h.core]);
        let RoundedBoxes { low: [x, y], radius, .. } = Self::discs(simd, eight);
        RoundedBoxes { low: [cores.min_x + x, cores.min_y + y], high: [cores.max_x + x, cores.max_y + y], radius }
    }

    /// The same for eight of the form `Disc`.
    #[inline(always)]
    pub fn discs<S: Simd>(simd: S, [a, b, c, d, e, f, g, h]: [&Self; 8]) -> RoundedBoxes<S> {
        let places = [&a.place, &b.place, &c.place, &d.place, &e.place, &f.place, &g.place, &h.place];
        let Boxes8 { min_x: x, min_y: y, max_x: radius, .. } = Boxes8::transpose(simd, places);
        RoundedBoxes { low: [x, y], high: [x, y], radius }
    }
}

/// Grows bounds to allow for four roundings, unless the body is a box: of its placed coordinates, of the two sums in `sides_at`,
/// and of the sum here. None of those numbers exceeds the larger side on its axis. `SHARE` allows for six.
pub fn padded(bounds: Corners, is_box: bool) -> Rect {
    const SHARE: f32 = 3.0 * f32::EPSILON;
    const SHARES: [Corners; 2] = [[-SHARE, -SHARE, SHARE, SHARE], [0.0; 4]];
    let sizes = quad(bounds).abs();
    let largest = sizes.max(sizes.slide::<2>(sizes));
    Rect::from_lanes((quad(bounds) + largest * quad(SHARES[usize::from(is_box)])).to_array())
}

struct Envelope {
    core: Quad,
    radius: f32,
    reach: f32,
    form: Form,
}

impl Envelope {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of(shape: &Shape, rotation: Rotation, fit: Fit) -> Self {
        let is_exact = rotation.keeps_axes() && rotation.cos().abs() + rotation.sin().abs() == 1.0;
        let is_quick = fit == Fit::Quick && !rotation.keeps_axes();
        match shape {
            Shape::Rect(rect) if is_exact => Self::rounded([rect.min(), rect.max()], 0.0, rotation),
            Shape::Rect(rect) => {
                let reach = sturdy_reach(BoxPolygon::new(rect).packed());
                if is_quick {
                    return Self::around_spine(rect, rotation, SQRT_2 * spine(rect).1, reach);
                }
                Self::around(turned_box(&[rect.corners()], rotation), rect.magnitude(), 0.0, reach)
            }
            Shape::Polygon(polygon) => match polygon.normals().filter(|_| is_quick) {
                Some(normals) => {
                    let polygon = polygon.packed();
                    Self::around_spine(&polygon.bounds(), rotation, normals.girth, sturdy_reach(polygon))
                }
                None => Self::of_ring(polygon.packed(), rotation),
            },
            Shape::Outline(outline) => Self::of_ring(outline.packed(), rotation),
            Shape::Grid(grid) => Self::of_composite(grid.composite(), rotation),
            Shape::Compound(compound) => Self::of_composite(compound.composite(), rotation),
            Shape::Circle(circle) if circle.center() == Vec2::ZERO => {
                Self { core: quad([0.0; 4]), radius: circle.radius(), reach: RANGE - circle.radius(), form: Form::Disc }
            }
            Shape::Circle(circle) if is_exact => Self::rounded([circle.center(); 2], circle.radius(), rotation),
            Shape::Circle(circle) => Self::of_capsule([circle.center(); 2], circle.radius(), rotation),
            Shape::Capsule(capsule) => match [capsule.a(), capsule.b()] {
                [a, b] if is_exact && (a.x == b.x || a.y == b.y) => Self::rounded([a, b], capsule.radius(), rotation),
                ends => Self::of_capsule(ends, capsule.radius(), rotation),
            },
            Shape::Segment(segment) => Self::of_capsule([segment.a(), segment.b()], 0.0, rotation),
            &Shape::Point(point) => Self::of_capsule([point; 2], 0.0, rotation),
        }
    }

    /// From two opposite corners of a core, which the rotation turns without rounding.
    #[inline]
    fn rounded([a, b]: [Vec2; 2], radius: f32, rotation: Rotation) -> Self {
        let reach = RANGE - (greater(a.magnitude(), b.magnitude()) + radius);
        Self { core: turned_segment([a, b], rotation) + 0.0, radius, reach, form: Form::Rounded }
    }

    #[inline]
    fn around_spine(bounds: &Rect, rotation: Rotation, girth: f32, reach: f32) -> Self {
        let core = turned_segment(spine(bounds).0, rotation);
        Self { form: Form::Capsule, ..Self::around(core, bounds.magnitude(), girth, reach) }
    }

    #[inline]
    fn of_capsule([a, b]: [Vec2; 2], radius: f32, rotation: Rotation) -> Self {
        Self::around(turned_segment([a, b], rotation), greater(a.magnitude(), b.magnitude()), radius, RANGE)
    }

    #[inline(never)]
    fn of_ring(ring: Packed, rotation: Rotation) -> Self {
        let core = if ring.len() > MAX_SMALL_VERTICES {
            turned_box(&[ring.bounds().corners()], rotation)
        } else {
            turned_box(&ring.blocks().as_flattened().as_chunks().0[..ring.len().div_ceil(4)], rotation)
        };
        Self::around(core, ring.magnitude(), 0.0, sturdy_reach(ring))
    }

    /// A grid's own pose is joined with the body's, which rounds once more.
    #[inline(never)]
    fn of_composite(composite: Composite, rotation: Rotation) -> Self {
        let bounds = composite.loose_bounds();
        let slack = 2.0 * composite.slack(&composite.local_bounds());
        let magnitude = greater(bounds.magnitude(), composite.local_bounds().magnitude());
        Self::around(turned_box(&[bounds.corners()], rotation), magnitude, slack, RANGE)
    }

    /// `core` is the box around some turned points, whose largest coordinate was `magnitude`.
    fn around(core: Quad, magnitude: f32, radius: f32, reach: f32) -> Self {
        // Turning in f32 loses up to 5 roundings of the magnitude, a spine 4, and adding the margin 2 more. This is 16.
        let margin = (magnitude + radius) * (8.0 * f32::EPSILON) + f32::MIN_POSITIVE;
        Self { core, radius: radius + margin, reach: lesser(reach, RANGE - (magnitude + radius)), form: Form::Other }
    }
}

/// The box around two points, once turned.
fn turned_segment([a, b]: [Vec2; 2], rotation: Rotation) -> Quad {
    let sines = quad([-1.0, 1.0, -1.0, 1.0]) * rotation.sin();
    let ends = quad([a.x, a.y, b.x, b.y]) * rotation.cos() + quad([a.y, a.x, b.y, b.x]) * sines;
    let swapped = ends.slide::<2>(ends);
    ends.min(swapped).slide::<2>(ends.max(swapped))
}

/// The box around some points, once turned.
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
