//! Contacts, hits and moves. Each keeps plain numbers, and makes Python's objects only for the fields that are read.
//!
//! Sprites keep these, so they can be pickled. Users store the `serde` form of each.

use crate::arguments::{Any, vector};
use crate::grid::Cell;
use crate::values::{Reduced, Vector, loaded, repr_of_fields, saved, vectors};
use crate::world::{Body, World};
use graze2d::{BodyId, Vec2, binding};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::{PyTraverseError, PyVisit};
use serde::{Deserialize, Serialize};

type Bytes<'py> = Bound<'py, PyBytes>;

/// How two shapes that touch or overlap meet. Moving the first by `normal * depth` ends the overlap.
#[pyclass(module = "graze2d", frozen, eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Contact {
    normal: Vec2,
    /// How far the first shape must move along the normal. It is zero only when they just touch.
    #[pyo3(get)]
    depth: f32,
    points: (Vec2, Option<Vec2>),
}

impl From<graze2d::Contact> for Contact {
    fn from(contact: graze2d::Contact) -> Self {
        let points = (contact.points()[0], contact.points().get(1).copied());
        Self { normal: contact.normal, depth: contact.depth, points }
    }
}

#[pymethods]
impl Contact {
    /// A unit vector out of the second shape, towards the first.
    #[getter]
    fn normal(&self) -> Vector {
        Vector(self.normal)
    }

    /// Where the first shape, once pushed out, touches the second: one point, or both ends of a shared stretch.
    #[getter]
    fn points(&self) -> Vec<Vector> {
        let (first, second) = self.points;
        second.map_or_else(|| vectors(&[first]), |second| vectors(&[first, second]))
    }

    #[staticmethod]
    fn _load(bytes: &[u8]) -> PyResult<Self> {
        loaded(bytes)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bytes<'py>,)> {
        Ok((py.get_type::<Self>().getattr("_load")?, (saved(py, self)?,)))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_of_fields(this, &["normal", "depth", "points"])
    }
}

/// Where a ray or a moving shape first meets a shape.
#[pyclass(module = "graze2d", frozen, subclass)]
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The share of the way that was made, from 0 to 1.
    #[pyo3(get)]
    time: f32,
    point: Vec2,
    normal: Vec2,
    /// Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their contact.
    #[pyo3(get)]
    started_inside: bool,
    /// The part that was hit: its index in a compound, `row * columns + column` in a grid, and otherwise 0.
    #[pyo3(get)]
    part: u32,
    clearance: f32,
    /// A pickle holds this beside the bytes of the rest, which are those of format version 2.
    #[serde(skip)]
    retreat: [i8; 2],
}

impl From<graze2d::Hit> for Hit {
    #[inline]
    fn from(hit: graze2d::Hit) -> Self {
        let graze2d::Hit { time, point, normal, started_inside, part, .. } = hit;
        let (clearance, retreat) = binding::leeway(&hit);
        Self { time, point, normal, started_inside, part, clearance, retreat }
    }
}

#[pymethods]
impl Hit {
    /// Where they meet.
    #[getter]
    fn point(&self) -> Vector {
        Vector(self.point)
    }

    /// A unit vector out of the shape that was hit.
    #[getter]
    fn normal(&self) -> Vector {
        Vector(self.normal)
    }

    /// A point beside `point` that is apart from the face that was hit: where the next ray starts.
    #[getter]
    fn outside(&self) -> Vector {
        Vector(binding::outside(self.point, self.normal, (self.clearance, self.retreat)))
    }

    #[staticmethod]
    #[pyo3(signature = (bytes, body = None, retreat = [0, 0]))]
    fn _load<'py>(py: Python<'py>, bytes: &[u8], body: Option<Py<Body>>, retreat: [i8; 2]) -> PyResult<Any<'py>> {
        let hit = Self { retreat, ..loaded(bytes)? };
        match body {
            Some(body) => {
                Bound::new(py, PyClassInitializer::from(hit).add_subclass(BodyHit { body })).map(Bound::into_any)
            }
            None => Bound::new(py, hit).map(Bound::into_any),
        }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Reduced<'py, (Bytes<'py>, Option<Any<'py>>, [i8; 2])> {
        let py = this.py();
        Ok((
            py.get_type::<Self>().getattr("_load")?,
            (saved(py, this.get())?, this.getattr_opt("body")?, this.get().retreat),
        ))
    }

    fn __eq__(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<bool> {
        let py = this.py();
        Ok(this.get() == other.get() && this.getattr_opt("body")?.into_pyobject(py)?.eq(other.getattr_opt("body")?)?)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let fields = ["body", "time", "point", "normal", "started_inside", "part"];
        repr_of_fields(this, &fields[usize::from(!this.is_instance_of::<BodyHit>())..])
    }
}

/// A hit on a body of a world.
#[pyclass(module = "graze2d", frozen, extends = Hit)]
pub struct BodyHit {
    /// The body that was hit.
    #[pyo3(get)]
    body: Py<Body>,
}

impl BodyHit {
    pub fn new<'py>(world: &Bound<'py, World>, id: BodyId, hit: impl Into<Hit>) -> PyResult<Bound<'py, Self>> {
        let body = Body::handle(world, id)?.unbind();
        Bound::new(world.py(), PyClassInitializer::from(hit.into()).add_subclass(Self { body }))
    }
}

#[pymethods]
impl BodyHit {
    /// The cell that was hit, if the body is a grid.
    #[getter]
    fn cell(this: &Bound<Self>) -> PyResult<Option<Cell>> {
        let part = this.as_super().get().part;
        this.get().body.bind(this.py()).get().look(this.py(), |body| match body.local_shape() {
            graze2d::Shape::Grid(grid) => grid.cell_of(part).map(Cell::from),
            _ => None,
        })
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.body)
    }
}

type Met = Option<(BodyId, Hit)>;

#[derive(Serialize, Deserialize)]
struct PlainMove {
    position: Vec2,
    carried: Vec2,
    on_floor: bool,
    on_wall: bool,
    on_ceiling: bool,
    crushed: bool,
    floor: Met,
    wall: Met,
    ceiling: Met,
    hit: Met,
    sensor: Met,
    pushed: Met,
    correction: [f64; 4],
}

/// What came of a move.
#[pyclass(module = "graze2d", frozen)]
pub struct Move {
    plain: PlainMove,
    world: Py<World>,
}

impl Move {
    #[inline]
    pub fn new(world: &Bound<World>, moved: &graze2d::Move) -> Self {
        let met = |met: Option<(BodyId, graze2d::Hit)>| met.map(|(id, hit)| (id, hit.into()));
        let plain = PlainMove {
            position: moved.position,
            carried: moved.carried,
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            crushed: moved.crushed,
            floor: met(moved.floor),
            wall: met(moved.wall),
            ceiling: met(moved.ceiling),
            hit: met(moved.hit),
            sensor: met(moved.sensor),
            pushed: met(moved.pushed),
            correction: binding::correction(moved),
        };
        Self { plain, world: world.clone().unbind() }
    }

    fn body_hit<'py>(&self, py: Python<'py>, met: Met) -> PyResult<Option<Bound<'py, BodyHit>>> {
        met.map(|(id, hit)| BodyHit::new(self.world.bind(py), id, hit)).transpose()
    }
}

#[pymethods]
impl Move {
    /// The body's position afterwards.
    #[getter]
    fn position(&self) -> Vector {
        Vector(self.plain.position)
    }

    /// How far its floor or its parent has moved it since its own last move. Add that to a jump, to keep the floor's motion.
    #[getter]
    fn carried(&self) -> Vector {
        Vector(self.plain.carried)
    }

    /// Whether a platformer ended on a floor.
    #[getter]
    fn on_floor(&self) -> bool {
        self.plain.on_floor
    }

    /// Whether the body ran into a wall. To any mover but a platformer, every solid is a wall.
    #[getter]
    fn on_wall(&self) -> bool {
        self.plain.on_wall
    }

    /// Whether a platformer ran into a ceiling.
    #[getter]
    fn on_ceiling(&self) -> bool {
        self.plain.on_ceiling
    }

    /// Whether the body had nowhere to go: it was left overlapping a solid, or a platform has passed through it.
    #[getter]
    fn crushed(&self) -> bool {
        self.plain.crushed
    }

    /// The floor that a platformer ended on.
    #[getter]
    fn floor<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.floor)
    }

    /// The last wall that the body ran into.
    #[getter]
    fn wall<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.wall)
    }

    /// The last ceiling that a platformer ran into.
    #[getter]
    fn ceiling<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.ceiling)
    }

    /// The first solid that the body met and did not ignore.
    #[getter]
    fn hit<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.hit)
    }

    /// The first sensor that the body entered, even if it left it again.
    #[getter]
    fn sensor<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.sensor)
    }

    /// The first body that it pushed, or tried to.
    #[getter]
    fn pushed<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, BodyHit>>> {
        self.body_hit(py, self.plain.pushed)
    }

    /// The velocity to go on with, given the one that led to this move: reflected by bounces, and less what solids stopped.
    fn velocity(&self, before: &Any) -> PyResult<Vector> {
        Ok(Vector(binding::velocity(self.plain.correction, vector(before, "before")?)))
    }

    #[staticmethod]
    fn _load(bytes: &[u8], world: Py<World>) -> PyResult<Self> {
        Ok(Self { plain: loaded(bytes)?, world })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bytes<'py>, Py<World>)> {
        Ok((py.get_type::<Self>().getattr("_load")?, (saved(py, &self.plain)?, self.world.clone_ref(py))))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.world)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}>", repr_of_fields(this, &["position", "on_floor", "on_wall", "on_ceiling", "crushed"])?))
    }
}
