//! Scaling a shape about the origin. As in placing, each coordinate is rounded once, and the result is a valid shape.

use super::curves::rounded_segment;
use super::draft::Draft;
use super::place::{hull, map_and_validate};
use super::{AsView, BoxPolygon, Capsule, Circle, Grid, Segment, Shape, View};
use crate::Error;
use crate::math::scalar::saturate;
use crate::math::{Pose, Rotation, Vec2};

impl View<'_> {
    /// For finite factors.
    pub(crate) fn scaled(self, factors: Vec2) -> Result<Shape, Error> {
        match self {
            Self::Grid(grid) => grid.scaled_by(factors).map(Shape::from),
            Self::Composite(composite) => composite.to_shape().view().scaled(factors),
            _ if !self.is_finite() => Err(Error::NotFinite("shape")),
            _ => Ok(self.scaled_unless_a_grid(factors)),
        }
    }

    /// A grid is never part of another shape. Were it given, it would stand for its bounds.
    pub(super) fn scaled_unless_a_grid(self, factors: Vec2) -> Shape {
        let scale = |point: Vec2| point.scaled(factors);
        let scale_radius = |radius: f32| saturate(radius * factors.x.abs());
        let is_even = factors.x.abs() == factors.y.abs();
        match self {
            Self::Circle(circle) if is_even => {
                Circle::around(scale(circle.center()), scale_radius(circle.radius())).into()
            }
            Self::Capsule(capsule) if is_even => {
                let axis = Segment::between(scale(capsule.a()), scale(capsule.b()));
                Capsule::around(axis, scale_radius(capsule.radius())).into()
            }
            Self::Circle(circle) => {
                stretched(Segment::between(circle.center(), circle.center()), circle.radius(), factors)
            }
            Self::Capsule(capsule) => stretched(capsule.axis(), capsule.radius(), factors),
            Self::Outline(outline) => outline.mapped(&scale),
            Self::Compound(compound) => compound.mapped(&|leaf| leaf.scaled_unless_a_grid(factors)).into(),
            _ => self.mapped_if_simple(scale).unwrap_or_else(|| {
                let bounds = BoxPolygon::new(&self.bounds());
                map_and_validate(&self.ring().unwrap_or(bounds.packed().ring()), self.is_convex(), &scale)
            }),
        }
    }
}

/// The convex polygon for a round shape that is scaled unevenly, or the segment if it is flat.
fn stretched(axis: Segment, radius: f32, factors: Vec2) -> Shape {
    hull(Draft::new(rounded_segment(axis, radius).map(|point| point.scaled(factors.to_f64()).round()).collect()))
}

impl Grid {
    /// The cells grow along the grid's own axes. A mirror image keeps its columns, which then run towards negative x.
    fn scaled_by(&self, factors: Vec2) -> Result<Self, Error> {
        let rotation = self.pose().rotation();
        let sizes = Vec2::new(factors.x.abs(), factors.y.abs());
        if sizes.x != sizes.y && !rotation.keeps_axes() {
            return Err(Error::OutOfRange("factors", "of one size for a grid that is turned, but for quarter turns"));
        }
        let own_sizes = if rotation.cos() == 0.0 { Vec2::new(sizes.y, sizes.x) } else { sizes };
        let signs = Vec2::new(factors.x.signum(), factors.y.signum());
        let cells = self.cells.scaled(own_sizes, signs.x != signs.y).map_err(|_| {
            Error::OutOfRange("factors", "such that a grid's cells keep a size, and it stays in the range of f32")
        })?;
        // Negating x reverses a turn. Negating y is that, and half a turn more.
        let Vec2 { x: sin, y: cos } = Vec2::new(rotation.sin(), rotation.cos()).scaled(signs);
        let pose = Pose::from_parts(self.pose().position().scaled(factors), Rotation::from_parts(cos, sin));
        Ok(Self::of_cells(cells).with_pose(pose))
    }
}
