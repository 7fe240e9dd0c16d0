//! The moving body's shape, turned but not moved, and the sizes of the errors that rounding gives it.

use crate::Error;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Few, Pose, Rotation, Vec2};
use crate::query::regions::tolerance;
use crate::shape::{AsView, DRect, Form, FormStorage, Shape, Source, View, ViewStorage};
use crate::world::BodyRef;
use fearless_simd::prelude::*;

/// A body this many ulps from a surface, or in it, rests on it. Each of the two was rounded when it was placed,
/// and the body's position may have been nudged to free it.
pub const RESTING_ULPS: f64 = 4.0;

/// A body that rests on one surface is in contact with all those within this many ulps, since they may lie a lip further off.
pub const CONTACT_ULPS: f64 = 2.0 * RESTING_ULPS;

#[derive(Clone, Copy)]
pub struct Collider<'a> {
    pub shape: View<'a>,
    pub extent: DRect,
}

impl Collider<'_> {
    /// For searches that ask where a bare point is free.
    pub const POINT: Self =
        Self { shape: View::Point(&Vec2::ZERO), extent: DRect { min: DVec2::ZERO, max: DVec2::ZERO } };

    /// Hands the body's collider to `work`, unless it can be no mover.
    #[inline]
    pub fn with<R>(body: BodyRef, work: impl FnOnce(Collider) -> R) -> Result<R, Error> {
        Self::of_shape(body.local_shape(), body.rotation(), work)
    }

    /// The same for any shape that a body might have.
    #[inline]
    pub fn of_shape<R>(shape: &Shape, rotation: Rotation, work: impl FnOnce(Collider) -> R) -> Result<R, Error> {
        Ok(work(Collider::new(shape, rotation, &mut ViewStorage::default())?))
    }

    fn new<'a, 'r>(
        shape: &'a Shape,
        rotation: Rotation,
        storage: &'r mut ViewStorage<'a>,
    ) -> Result<Collider<'r>, Error> {
        let shape = shape.view().posed(Pose::from_parts(Vec2::ZERO, rotation), storage);
        check_shape(shape)?;
        Ok(Collider { shape, extent: unrounded_extent(shape) })
    }

    /// Whether a shape can move, once turned.
    #[inline(never)]
    pub fn has_area(shape: &Shape, rotation: Rotation) -> bool {
        Self::of_shape(shape, rotation, |_| ()).is_ok()
    }

    /// The longer side of its bounds.
    #[inline]
    pub fn size(&self) -> f64 {
        self.extent.size().magnitude()
    }

    /// How far it reaches from its position in a direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.furthest_piece(direction).0
    }

    /// The radius with which it is rounded there.
    pub fn radius_towards(&self, direction: DVec2) -> f64 {
        self.furthest_piece(direction).1
    }

    /// The reach and the radius of the piece that reaches furthest.
    fn furthest_piece(&self, direction: DVec2) -> (f64, f64) {
        let furthest = |most: f64, vertex: Vec2| greater(most, vertex.to_f64().dot(direction));
        let mut most = (f64::MIN, 0.0);
        self.shape.for_each_leaf(|leaf| {
            let (core, radius) = match Form::of(leaf.shape, &mut FormStorage::default()) {
                Form::Convex(whole) => (whole.core.iter().copied().fold(f64::MIN, furthest), f64::from(whole.radius)),
                Form::Concave(ring) => (ring.vertices().fold(f64::MIN, furthest), 0.0),
            };
            most = greater(most, (core + radius, radius));
        });
        most
    }

    /// From its rear to its front, along a unit vector.
    pub fn width_along(&self, direction: DVec2) -> f64 {
        self.reach(direction) + self.reach(-direction)
    }

    /// The largest coordinate of the body at this position, or of the position.
    pub fn magnitude(&self, at: DVec2) -> f64 {
        // The position is the body's own origin. Of two sides, the low one is the larger only if it is negative.
        let [low, high] = [self.extent.min.min(DVec2::ZERO), self.extent.max.max(DVec2::ZERO)].each(DVec2::to_duo);
        let largest = (-(low + at.to_duo())).max(high + at.to_duo());
        largest.max(largest.reverse())[0]
    }

    /// How near a surface is near enough to rest on.
    #[inline]
    pub fn resting_gap(&self, at: DVec2) -> f64 {
        RESTING_ULPS * ulp(self.magnitude(at))
    }

    /// How near a surface is near enough to be in contact with.
    #[inline]
    pub fn contact_gap(&self, at: DVec2) -> f64 {
        CONTACT_ULPS * ulp(self.magnitude(at))
    }

    /// The f64 noise of positions around here.
    #[inline]
    pub fn tolerance(&self, at: DVec2) -> f64 {
        tolerance(self.magnitude(at))
    }
}

#[inline]
fn unrounded_extent(shape: View) -> DRect {
    match shape {
        View::Circle(circle) => DRect::at(circle.center().to_f64()).grown(circle.radius().into()),
        View::Capsule(capsule) => DRect::from(capsule.axis().extent()).grown(capsule.radius().into()),
        View::Compound(_) | View::Composite(_) => extent_of_leaves(shape),
        _ => shape.bounds().into(),
    }
}

#[inline(never)]
fn extent_of_leaves(shape: View) -> DRect {
    let mut extent = DRect::EMPTY;
    shape.for_each_leaf(|leaf| extent = extent.union(unrounded_extent(leaf.shape)));
    extent
}

/// A mover has area somewhere, and is no grid.
#[inline]
fn check_shape(shape: View) -> Result<(), Error> {
    let has_area = match shape.composite().map(|composite| composite.source) {
        Some(Source::Grid(_)) => return Err(Error::GridMover),
        Some(Source::Compound(compound)) => compound.leaves().iter().any(|leaf| leaf.view().as_thin().is_none()),
        None => shape.as_thin().is_none(),
    };
    if has_area { Ok(()) } else { Err(Error::ThinMover) }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn can_move(shape: &Shape) -> bool {
    match shape {
        Shape::Rect(rect) => rect.has_area(),
        Shape::Circle(circle) => circle.radius() > 0.0,
        _ => check_shape(shape.view()).is_ok(),
    }
}
