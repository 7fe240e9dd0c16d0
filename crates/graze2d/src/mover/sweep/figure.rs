//! The moving body's shape, turned but not moved, and the sizes of the errors that rounding gives it.

use crate::Error;
use crate::math::scalar::{greater, ulp};
use crate::math::{Pose, Vec2, Wide};
use crate::query::form::{Corners, Extent, Form};
use crate::query::region::NOISE;
use crate::shape::{AsView, Posed, Shape, View};
use crate::world::BodyRef;

/// A body this many ulps from a surface, or in it, rests on it. Each of the two was rounded when it was placed,
/// and the body's position may have been nudged to free it.
pub const RESTING_ULPS: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub shape: View<'a>,
    pub extent: Extent,
}

impl Figure<'_> {
    /// For searches that ask where a bare point is free.
    pub const POINT: Self =
        Self { shape: View::Point(&Vec2::ZERO), extent: Extent { min: Wide::ZERO, max: Wide::ZERO } };

    /// Hands the body's figure to `work`, unless it has no area.
    #[inline]
    pub fn with<R>(body: BodyRef, work: impl FnOnce(Figure) -> R) -> Result<R, Error> {
        Posed { shape: body.local_shape(), pose: Pose::from_parts(Vec2::ZERO, body.rotation()) }.with_view(|shape| {
            let extent = unrounded_extent(shape);
            if is_thin(shape) { Err(Error::ThinMover) } else { Ok(work(Figure { shape, extent })) }
        })
    }

    /// The longer side of its bounds.
    #[inline]
    pub fn size(&self) -> f64 {
        self.extent.size().magnitude()
    }

    /// How far it reaches from its position in a direction.
    pub fn reach(&self, direction: Wide) -> f64 {
        let furthest = |most: f64, vertex: Vec2| greater(most, vertex.wide().dot(direction));
        match Form::of(self.shape, &mut Corners::default()) {
            Form::Convex(whole) => whole.core.iter().copied().fold(f64::MIN, furthest) + f64::from(whole.radius),
            Form::Concave(ring) => ring.vertices().fold(f64::MIN, furthest),
        }
    }

    /// The largest coordinate of the body at this position, or of the position.
    #[inline]
    pub fn magnitude(&self, at: Wide) -> f64 {
        greater(self.extent.shifted(at).magnitude(), at.magnitude())
    }

    /// How near a surface is near enough to rest on.
    #[inline]
    pub fn resting_gap(&self, at: Wide) -> f64 {
        RESTING_ULPS * ulp(self.magnitude(at))
    }

    /// The f64 noise of positions around here.
    #[inline]
    pub fn tolerance(&self, at: Wide) -> f64 {
        tolerance(self.magnitude(at))
    }
}

/// The f64 noise of positions that were worked out from numbers up to this magnitude.
#[inline(always)]
pub fn tolerance(magnitude: f64) -> f64 {
    4.0 * NOISE * magnitude
}

#[inline]
fn unrounded_extent(shape: View) -> Extent {
    match shape {
        View::Circle(circle) => Extent::at(circle.center().wide()).grown(circle.radius().into()),
        View::Capsule(capsule) => Extent::from(capsule.axis().extent()).grown(capsule.radius().into()),
        _ => shape.bounds().into(),
    }
}

#[inline]
fn is_thin(shape: View) -> bool {
    match shape {
        View::Point(_) | View::Segment(_) => true,
        View::Rect(rect) => !rect.has_area(),
        View::Circle(circle) => circle.radius() == 0.0,
        View::Capsule(capsule) => capsule.radius() == 0.0,
        View::Polygon(_) | View::Small(_) | View::Large(_) => false,
    }
}

pub fn has_area(shape: &Shape) -> bool {
    !is_thin(shape.view())
}
