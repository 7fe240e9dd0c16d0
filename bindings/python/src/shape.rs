//! The base class of all shapes, with the queries.

use crate::answers::{Contact, Hit};
use crate::arguments::{Any, optional_vector, pose, shape, vector};
use crate::errors::OrRaise;
use crate::grid::Grid;
use crate::shapes::{Capsule, Circle, Compound, Outline, Point, Polygon, Rect, Segment};
use crate::values::{self, Reduced, Vector};
use graze2d::{Collide, Vec2};
use pyo3::PyClass;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The queries, for every pair of shapes. Each yes or no is exact for the numbers, once they are rounded to 32-bit floats.
///
/// The other shape may also be a pygame rect, a tuple (x, y, width, height), or a pair as a point. Shapes never change, except
/// for grids.
#[pyclass(module = "graze2d", subclass)]
pub struct Shape(pub graze2d::Shape);

impl Shape {
    /// What a constructor of the subclass returns.
    pub fn of<C: PyClass<BaseType = Self>>(class: C, shape: impl Into<graze2d::Shape>) -> PyClassInitializer<C> {
        PyClassInitializer::from(Self(shape.into())).add_subclass(class)
    }
}

/// Becomes an instance of the subclass for its kind.
pub struct AnyShape(pub graze2d::Shape);

impl<'py> IntoPyObject<'py> for AnyShape {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        macro_rules! by_kind {
            ($($kind:ident)*) => {
                match self.0 {
                    $(shape @ graze2d::Shape::$kind(_) => Bound::new(py, Shape::of($kind, shape)).map(Bound::into_any),)*
                    other => Bound::new(py, Shape(other)).map(Bound::into_any),
                }
            };
        }
        by_kind!(Point Segment Rect Circle Capsule Polygon Compound Outline Grid)
    }
}

#[pymethods]
impl Shape {
    /// Whether the shapes are apart, touching or overlapping.
    fn relation<'py>(&self, other: &Any<'py>) -> PyResult<Any<'py>> {
        values::relation(other.py(), self.0.relation(&shape(other, "other")?))
    }

    /// Whether the shapes overlap. Touching does not count.
    fn overlaps(&self, other: &Any) -> PyResult<bool> {
        Ok(self.0.overlaps(&shape(other, "other")?))
    }

    /// Whether the shapes share a point. Touching counts.
    fn intersects(&self, other: &Any) -> PyResult<bool> {
        Ok(self.0.intersects(&shape(other, "other")?))
    }

    /// Whether the point lies in the shape or on its boundary.
    fn contains_point(&self, point: &Any) -> PyResult<bool> {
        Ok(self.0.contains_point(vector(point, "point")?))
    }

    /// How deep this shape is in the other and which way is out, or None if they are apart.
    fn contact(&self, other: &Any) -> PyResult<Option<Contact>> {
        Ok(self.0.contact(&shape(other, "other")?).map(Contact::from))
    }

    /// The gap between the shapes. It is zero exactly when they intersect.
    fn distance(&self, other: &Any) -> PyResult<f32> {
        Ok(self.0.distance(&shape(other, "other")?))
    }

    /// The point of each shape that is nearest to the other, or None if they overlap.
    fn nearest_points(&self, other: &Any) -> PyResult<Option<(Vector, Vector)>> {
        Ok(self.0.nearest_points(&shape(other, "other")?).map(|[ours, theirs]| (Vector(ours), Vector(theirs))))
    }

    /// Where the segment from `start` to `end` first meets this shape. Touching counts.
    fn raycast(&self, start: &Any, end: &Any) -> PyResult<Option<Hit>> {
        Ok(self.0.raycast(vector(start, "start")?, vector(end, "end")?).map(Hit::from))
    }

    /// When this shape, moving by `motion`, first runs into the other, which may move too. Sliding along it is no hit.
    #[pyo3(signature = (motion, other, other_motion = None))]
    fn cast(&self, motion: &Any, other: &Any, other_motion: Option<&Any>) -> PyResult<Option<Hit>> {
        let motion = vector(motion, "motion")?;
        let other = shape(other, "other")?;
        let hit = match optional_vector(other_motion, "other_motion")? {
            Some(other_motion) => self.0.cast_moving(motion, &other, other_motion),
            None => self.0.cast(motion, &other),
        };
        Ok(hit.map(Hit::from))
    }

    /// The smallest rect that holds the shape.
    #[getter]
    fn bounds(&self) -> AnyShape {
        AnyShape(self.0.bounds().into())
    }

    /// The shape turned about the origin, from x towards y, and then moved. A rect becomes a polygon, except by quarter turns.
    #[pyo3(signature = (position = None, degrees = 0.0))]
    fn placed(&self, position: Option<&Any>, degrees: f32) -> PyResult<AnyShape> {
        let position = optional_vector(position, "position")?.unwrap_or(Vec2::ZERO);
        Ok(AnyShape(self.0.placed(pose(position, degrees)?)))
    }

    /// The shape, moved by an offset.
    fn translated(&self, offset: &Any) -> PyResult<AnyShape> {
        Ok(AnyShape(self.0.translated(vector(offset, "offset")?)))
    }

    /// The shape scaled about the origin, by a factor along each axis. A negative one mirrors.
    ///
    /// A round shape that is scaled unevenly becomes a polygon that is within 0.5% of it.
    fn scaled(&self, factors: &Any) -> PyResult<AnyShape> {
        self.0.scaled(vector(factors, "factors")?).map(AnyShape).or_raise()
    }

    /// Bytes that this and every later version reads, on any machine.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        values::saved(py, &self.0)
    }

    /// The shape that `to_bytes` saved. Damaged bytes raise ValueError.
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<AnyShape> {
        values::loaded(data).map(AnyShape)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py)?,)))
    }

    fn __copy__(&self) -> AnyShape {
        AnyShape(self.0.clone())
    }

    fn __eq__(&self, other: PyRef<Self>) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        if matches!(self.0, graze2d::Shape::Grid(_)) {
            return Err(PyTypeError::new_err("a Grid can change, so it has no hash"));
        }
        let (min, max) = (self.0.bounds().min(), self.0.bounds().max());
        (min.x, min.y, max.x, max.y).into_pyobject(py)?.hash()
    }
}
