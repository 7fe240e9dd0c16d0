//! Placing a shape by a pose. Each coordinate is rounded once, and the result is always a valid shape.

use super::box_polygon::BoxPolygon;
use super::draft::{Convexity, Draft};
use super::hull::reduce_to_hull;
use super::packed::{BLOCK, HEADER, Packed};
use super::sturdy::{place_blocks, placed_rect, spare_clearance};
use super::untangle::{Unmended, untangle};
use super::{AsView, Capsule, Circle, Polygon, Rect, Ring, Segment, Shape, View, trapezoids};
use crate::math::{Pose, Vec2};

impl View<'_> {
    #[inline(never)]
    pub(crate) fn placed(self, pose: Pose) -> Shape {
        self.placed_in_line(pose)
    }

    /// For a caller that knows the kind of its shape.
    #[inline]
    pub(crate) fn placed_in_line(self, pose: Pose) -> Shape {
        self.placed_if_simple(pose).unwrap_or_else(|| self.placed_polygon(pose))
    }

    /// `None` for a shape that has a list, and for a rect that becomes a polygon.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn placed_if_simple(self, pose: Pose) -> Option<Shape> {
        let is_unturned = pose.rotation().is_identity();
        match self {
            Self::Rect(rect) if is_unturned => {
                Some(Rect::ordered(pose.shift(rect.min()), pose.shift(rect.max())).into())
            }
            Self::Rect(_) if !pose.rotation().keeps_axes() => None,
            _ => self.mapped_if_simple(|point| if is_unturned { pose.shift(point) } else { pose.apply(point) }),
        }
    }

    /// Moves each point that defines the shape, by a map that keeps a rect a rect. `None` for a shape that has a list.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn mapped_if_simple(self, place: impl Fn(Vec2) -> Vec2) -> Option<Shape> {
        Some(match self {
            Self::Circle(circle) => Circle::around(place(circle.center()), circle.radius()).into(),
            Self::Rect(rect) => Rect::spanning(place(rect.min()), place(rect.max())).into(),
            Self::Capsule(capsule) => {
                Capsule::around(Segment::between(place(capsule.a()), place(capsule.b())), capsule.radius()).into()
            }
            Self::Segment(segment) => Segment::between(place(segment.a()), place(segment.b())).into(),
            Self::Point(&point) => Shape::Point(if point.is_finite() { place(point) } else { point }),
            _ => return None,
        })
    }

    #[inline(never)]
    fn placed_polygon(self, pose: Pose) -> Shape {
        match self {
            Self::Rect(rect) => place_rect(rect, pose),
            Self::Polygon(polygon) => place_packed(polygon.packed(), pose),
            Self::Small(polygon) => place_packed(polygon.packed(), pose),
            Self::Large(polygon) => match polygon.outline {
                Some(outline) => outline.mapped(&|vertex| polygon.placement.apply(vertex)).view().placed(pose),
                None => place_and_validate(&polygon.ring(), polygon.is_convex(), pose),
            },
            Self::Outline(outline) => outline.mapped(&|vertex| pose.apply(vertex)),
            Self::Grid(grid) => grid.with_pose(pose.after(grid.pose())).into(),
            Self::Compound(compound) => compound.placed_by(pose).into(),
            Self::Composite(composite) => composite.to_shape().view().placed(pose),
            simple => simple.placed(pose),
        }
    }
}

fn place_rect(rect: &Rect, pose: Pose) -> Shape {
    let clearance = spare_clearance(BoxPolygon::new(rect).packed(), pose.position().magnitude());
    if clearance <= 0.0 {
        return place_and_validate(&BoxPolygon::new(rect).packed().ring(), true, pose);
    }
    Polygon::from_block(placed_rect(rect, pose, clearance), 4).into()
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn place_packed(local: Packed, pose: Pose) -> Shape {
    let clearance = spare_clearance(local, pose.position().magnitude());
    if clearance <= 0.0 {
        return place_and_validate(&local.ring(), local.convex, pose);
    }
    if local.convex && local.len() <= BLOCK {
        let mut data = [Vec2::ZERO; HEADER + BLOCK];
        place_blocks(local, pose, clearance, &mut data);
        return Polygon::from_block(data, local.len()).into();
    }
    place_sturdy(local, pose, clearance)
}

/// For a polygon that rounding cannot dent or cross.
fn place_sturdy(local: Packed, pose: Pose, clearance: f32) -> Shape {
    let mut draft = Draft::new(local.vertices().iter().map(|&vertex| pose.apply(vertex)).collect());
    if local.convex {
        return Polygon::unmeasured(&draft.vertices, Convexity::Convex, clearance).into();
    }
    // Rounding can still straighten a vertex, or take away the only dent. The old clearance then says nothing.
    match draft.normalize() {
        Some(Convexity::Concave) if draft.vertices.len() == local.len() => {
            Polygon::unmeasured(&draft.vertices, Convexity::Concave, clearance).into()
        }
        Some(convexity) => Polygon::unmeasured(&draft.vertices, convexity, 0.0).into(),
        None => hull(draft),
    }
}

/// A convex ring stays convex: if rounding dents it, its hull stands in.
#[cold]
fn place_and_validate(ring: &Ring, convex: bool, pose: Pose) -> Shape {
    map_and_validate(ring, convex, &|vertex| pose.apply(vertex))
}

pub(super) fn map_and_validate(ring: &Ring, convex: bool, map: &dyn Fn(Vec2) -> Vec2) -> Shape {
    let mapped = || Draft::new(ring.vertices().map(map).collect());
    let mut draft = mapped();
    let convexity = match convex {
        true => draft.wind_if_convex().then_some(Convexity::Convex).ok_or(Unmended::TooThin),
        false => draft.validate().map_or_else(|| untangle(&mut draft), Ok),
    };
    match convexity {
        Ok(convexity) => Polygon::unmeasured(&draft.vertices, convexity, 0.0).into(),
        Err(Unmended::TooThin) => hull(mapped()),
        Err(Unmended::TooDense) => trapezoids::mapped(ring, map),
    }
}

pub(super) fn hull(mut draft: Draft) -> Shape {
    reduce_to_hull(&mut draft.vertices);
    match draft.vertices[..] {
        [point] => Shape::Point(point),
        [a, b] => Segment::between(a, b).into(),
        _ => Polygon::unmeasured(&draft.vertices, Convexity::Convex, 0.0).into(),
    }
}
