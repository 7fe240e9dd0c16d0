//! Placing a shape by a pose. Each coordinate is rounded once, and the result is always a valid shape.

use super::hull::reduce_to_hull;
use super::untangle::untangle;
use super::{AsView, Outline, Polygon, Rect, Segment, Shape, View};
use crate::error::or_panic;
use crate::math::{Pose, Vec2, finite};
use alloc::sync::Arc;

/// Takes the parameter of a `translated` method.
#[inline]
#[track_caller]
pub(super) fn offset(offset: impl Into<[f32; 2]>) -> Vec2 {
    or_panic(finite(offset, "offset"))
}

impl Shape {
    /// Becomes `local`, placed. A polygon's storage is reused unless it is shared.
    #[inline]
    pub(crate) fn place_from(&mut self, local: &Self, pose: Pose) {
        let old = core::mem::replace(self, Self::Point(Vec2::ZERO));
        *self = local.view().placed_reusing(pose, if let Self::Polygon(old) = old { Some(old) } else { None });
    }
}

impl View<'_> {
    #[inline]
    pub(crate) fn placed(self, pose: Pose) -> Shape {
        self.placed_reusing(pose, None)
    }

    #[inline]
    fn placed_reusing(self, pose: Pose, spare: Option<Polygon>) -> Shape {
        match self {
            Self::Point(&point) => Shape::Point(if point.is_finite() { pose.apply(point) } else { point }),
            Self::Segment(segment) => Segment::between(pose.apply(segment.a()), pose.apply(segment.b())).into(),
            Self::Circle(circle) => circle.posed(pose).into(),
            Self::Capsule(capsule) => capsule.posed(pose).into(),
            Self::Rect(rect) if pose.rotation().keeps_axes() => {
                Rect::spanning(pose.apply(rect.min()), pose.apply(rect.max())).into()
            }
            Self::Rect(rect) => place_ring(&rect.corners(), true, pose, spare),
            Self::Polygon(polygon) => place_ring(polygon.vertices(), polygon.is_convex(), pose, spare),
        }
    }
}

/// A convex ring stays convex: if rounding dents it, its hull stands in.
fn place_ring(ring: &[Vec2], convex: bool, pose: Pose, spare: Option<Polygon>) -> Shape {
    let unshared = spare.map(|polygon| polygon.0).filter(|storage| Arc::strong_count(storage) == 1);
    let mut storage = unshared.unwrap_or_default();
    let outline = Arc::make_mut(&mut storage);
    let fill = |outline: &mut Outline| {
        outline.ring.clear();
        outline.ring.extend(ring.iter().map(move |&vertex| pose.apply(vertex)));
    };
    fill(outline);
    let settled = if convex { outline.settle_convex() } else { outline.settle() || untangle(outline) };
    if !settled {
        fill(outline);
        reduce_to_hull(&mut outline.ring);
        match outline.ring[..] {
            [point] => return Shape::Point(point),
            [a, b] => return Segment::between(a, b).into(),
            _ => outline.settle_convex(),
        };
    }
    Polygon(storage).into()
}
