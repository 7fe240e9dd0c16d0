//! Each kind of shape but the grid: its constructors and its fields.

use crate::arguments::{self, Any, each, shape, vector};
use crate::errors::OrRaise;
use crate::shape::{AnyShape, Shape};
use crate::values::{Vector, repr_of_fields, vectors};
use graze2d::Collide;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

/// The library's shape within an instance of a subclass.
macro_rules! inner {
    ($kind:ident, $shape:expr) => {
        match $shape {
            graze2d::Shape::$kind(inner) => inner,
            _ => unreachable!("a subclass is only ever made with a shape of its own kind"),
        }
    };
}
pub(crate) use inner;

/// A point, as a shape. Where a shape is an argument, a plain pair does as well.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Point;

#[pymethods]
impl Point {
    #[new]
    fn new(position: &Any) -> PyResult<PyClassInitializer<Self>> {
        Ok(Shape::of(Self, vector(position, "position")?))
    }

    /// Where it is.
    #[getter]
    fn position(this: PyRef<Self>) -> Vector {
        Vector(*inner!(Point, &this.as_super().0))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["position"])
    }
}

/// The straight line between two points, with both of them.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Segment;

#[pymethods]
impl Segment {
    #[new]
    fn new(a: &Any, b: &Any) -> PyResult<PyClassInitializer<Self>> {
        Ok(Shape::of(Self, graze2d::Segment::try_new(vector(a, "a")?, vector(b, "b")?).or_raise()?))
    }

    /// One end.
    #[getter]
    fn a(this: PyRef<Self>) -> Vector {
        Vector(inner!(Segment, &this.as_super().0).a())
    }

    /// The other end.
    #[getter]
    fn b(this: PyRef<Self>) -> Vector {
        Vector(inner!(Segment, &this.as_super().0).b())
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["a", "b"])
    }
}

/// A box along the axes. A negative size spans the other way.
///
/// It unpacks as (x, y, width, height), so pygame takes it wherever it takes a rect.
#[pyclass(module = "graze2d", extends = Shape, sequence)]
pub struct Rect;

fn rect(this: &PyRef<Rect>) -> graze2d::Rect {
    *inner!(Rect, &this.as_super().0)
}

#[pymethods]
impl Rect {
    #[new]
    fn new(x: f32, y: f32, width: f32, height: f32) -> PyResult<PyClassInitializer<Self>> {
        let rect = graze2d::Rect::try_new(x, y, width, height).map_err(|error| match error {
            graze2d::Error::NotFinite("w") => graze2d::Error::NotFinite("width"),
            graze2d::Error::NotFinite("h") => graze2d::Error::NotFinite("height"),
            other => other,
        });
        Ok(Shape::of(Self, rect.or_raise()?))
    }

    /// The rect with these two opposite corners, in either order.
    #[staticmethod]
    fn from_corners(a: &Any, b: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(graze2d::Rect::try_from_corners(vector(a, "a")?, vector(b, "b")?).or_raise()?.into()))
    }

    /// The rect of this size around a point.
    #[staticmethod]
    fn from_center(center: &Any, size: &Any) -> PyResult<AnyShape> {
        let rect = graze2d::Rect::try_from_center(vector(center, "center")?, vector(size, "size")?);
        Ok(AnyShape(rect.or_raise()?.into()))
    }

    /// The lowest x.
    #[getter]
    fn x(this: PyRef<Self>) -> f32 {
        rect(&this).min().x
    }

    /// The lowest y.
    #[getter]
    fn y(this: PyRef<Self>) -> f32 {
        rect(&this).min().y
    }

    /// The extent along x.
    #[getter]
    fn width(this: PyRef<Self>) -> f32 {
        rect(&this).width()
    }

    /// The extent along y.
    #[getter]
    fn height(this: PyRef<Self>) -> f32 {
        rect(&this).height()
    }

    /// The corner with the lowest x and y.
    #[getter]
    fn min(this: PyRef<Self>) -> Vector {
        Vector(rect(&this).min())
    }

    /// The corner with the highest x and y.
    #[getter]
    fn max(this: PyRef<Self>) -> Vector {
        Vector(rect(&this).max())
    }

    /// The middle.
    #[getter]
    fn center(this: PyRef<Self>) -> Vector {
        Vector(rect(&this).center())
    }

    /// The width and the height.
    #[getter]
    fn size(this: PyRef<Self>) -> Vector {
        Vector(rect(&this).size())
    }

    /// The smallest rect that holds this one and another shape.
    fn union(this: PyRef<Self>, other: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(rect(&this).union(&shape(other, "other")?.bounds()).into()))
    }

    /// What two rects share, or None if they are apart.
    fn intersection(this: PyRef<Self>, other: &Any) -> PyResult<Option<AnyShape>> {
        let other = arguments::rect(other, "other")?;
        Ok(rect(&this).intersection(&other).map(|shared| AnyShape(shared.into())))
    }

    /// The stretch of a segment that lies in the rect, if any.
    fn clip_segment(this: PyRef<Self>, segment: PyRef<Segment>) -> Option<AnyShape> {
        rect(&this).clip_segment(inner!(Segment, &segment.as_super().0)).map(|inside| AnyShape(inside.into()))
    }

    fn __len__(&self) -> usize {
        4
    }

    fn __getitem__(this: PyRef<Self>, index: isize) -> PyResult<f32> {
        let rect = rect(&this);
        match index {
            -4..4 => Ok([rect.min().x, rect.min().y, rect.width(), rect.height()][index.rem_euclid(4) as usize]),
            _ => Err(PyIndexError::new_err("a rect has four numbers")),
        }
    }

    fn __iter__<'py>(this: PyRef<'py, Self>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        let rect = rect(&this);
        (rect.min().x, rect.min().y, rect.width(), rect.height()).into_pyobject(this.py())?.try_iter()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["x", "y", "width", "height"])
    }
}

/// A disc.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Circle;

#[pymethods]
impl Circle {
    #[new]
    fn new(center: &Any, radius: f32) -> PyResult<PyClassInitializer<Self>> {
        Ok(Shape::of(Self, graze2d::Circle::try_new(vector(center, "center")?, radius).or_raise()?))
    }

    /// The middle.
    #[getter]
    fn center(this: PyRef<Self>) -> Vector {
        Vector(inner!(Circle, &this.as_super().0).center())
    }

    /// The distance from the middle to the rim.
    #[getter]
    fn radius(this: PyRef<Self>) -> f32 {
        inner!(Circle, &this.as_super().0).radius()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["center", "radius"])
    }
}

/// All points within `radius` of the segment from `a` to `b`.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Capsule;

#[pymethods]
impl Capsule {
    #[new]
    fn new(a: &Any, b: &Any, radius: f32) -> PyResult<PyClassInitializer<Self>> {
        Ok(Shape::of(Self, graze2d::Capsule::try_new(vector(a, "a")?, vector(b, "b")?, radius).or_raise()?))
    }

    /// The centre of one end.
    #[getter]
    fn a(this: PyRef<Self>) -> Vector {
        Vector(inner!(Capsule, &this.as_super().0).a())
    }

    /// The centre of the other end.
    #[getter]
    fn b(this: PyRef<Self>) -> Vector {
        Vector(inner!(Capsule, &this.as_super().0).b())
    }

    /// Half the thickness.
    #[getter]
    fn radius(this: PyRef<Self>) -> f32 {
        inner!(Capsule, &this.as_super().0).radius()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["a", "b", "radius"])
    }
}

/// Any polygon that does not cross itself: convex or concave, in either winding.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Polygon;

#[pymethods]
impl Polygon {
    #[new]
    fn new(vertices: &Any) -> PyResult<PyClassInitializer<Self>> {
        let points = arguments::points(vertices, "vertices")?;
        let polygon = crate::detach_if_many(vertices.py(), points.len(), || graze2d::Polygon::new(points));
        Ok(Shape::of(Self, polygon.or_raise()?))
    }

    /// The smallest convex polygon that holds the points.
    #[staticmethod]
    fn convex_hull(points: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(graze2d::Polygon::convex_hull(arguments::points(points, "points")?).or_raise()?.into()))
    }

    /// An ellipse with these radii along x and y, as a convex polygon that is within 0.5% of it.
    #[staticmethod]
    fn ellipse(center: &Any, radii: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(graze2d::Polygon::ellipse(vector(center, "center")?, vector(radii, "radii")?).or_raise()?.into()))
    }

    /// A slice of a disc, such as a cone of vision. It opens by `degrees` in all, half to each side of `direction`.
    #[staticmethod]
    fn sector(center: &Any, radius: f32, direction: &Any, degrees: f32) -> PyResult<AnyShape> {
        let center = vector(center, "center")?;
        let direction = vector(direction, "direction")?;
        Ok(AnyShape(graze2d::Polygon::sector(center, radius, direction, degrees).or_raise()?.into()))
    }

    /// The corners, in order.
    #[getter]
    fn vertices(this: PyRef<Self>) -> Vec<Vector> {
        vectors(inner!(Polygon, &this.as_super().0).vertices())
    }

    /// Whether it has no dent.
    #[getter]
    fn is_convex(this: PyRef<Self>) -> bool {
        inner!(Polygon, &this.as_super().0).is_convex()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["vertices"])
    }
}

/// Several shapes as one. Movers do not catch on its seams, and a hit's `part` is the index of the shape.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Compound;

#[pymethods]
impl Compound {
    #[new]
    fn new(shapes: &Any) -> PyResult<PyClassInitializer<Self>> {
        let shapes = each(shapes, "shapes", |part| shape(part, "shape"))?;
        Ok(Shape::of(Self, graze2d::Compound::new(shapes).or_raise()?))
    }

    /// A chain of segments, such as the line of the ground.
    #[staticmethod]
    fn polyline(points: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(graze2d::Compound::polyline(arguments::points(points, "points")?).or_raise()?.into()))
    }

    /// The parts, in order.
    #[getter]
    fn shapes(this: PyRef<Self>) -> Vec<AnyShape> {
        inner!(Compound, &this.as_super().0).shapes().map(AnyShape).collect()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["shapes"])
    }
}

/// Islands and holes: rings of points that do not meet. What an odd number of them surround is inside.
#[pyclass(module = "graze2d", extends = Shape)]
pub struct Outline;

#[pymethods]
impl Outline {
    #[new]
    fn new(rings: &Any) -> PyResult<PyClassInitializer<Self>> {
        let points = each(rings, "rings", |ring| arguments::points(ring, "ring"))?;
        let count = points.iter().map(Vec::len).sum();
        Ok(Shape::of(Self, crate::detach_if_many(rings.py(), count, || graze2d::Outline::new(points)).or_raise()?))
    }

    /// The vertices of each ring.
    #[getter]
    fn rings(this: PyRef<Self>) -> Vec<Vec<Vector>> {
        inner!(Outline, &this.as_super().0).rings().map(vectors).collect()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["rings"])
    }
}
