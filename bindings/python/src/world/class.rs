//! The methods of the class `World`.

use super::adding::{self, read_body, read_options};
use super::search::search;
use super::state::Bodies;
use super::{Body, World, bulk};
use crate::answers::{BodyHit, Contact};
use crate::arguments::{self, Any, bits, distance, each, optional_vector, pose, vector};
use crate::arrays;
use crate::errors::OrRaise;
use crate::mover::{Mover, or_slide};
use crate::shape::AnyShape;
use crate::values::{Value, Vector, loaded, saved, vectors};
use graze2d::{BodyId, EventKind, Relation, Vec2};
use graze2d_binding::BodyOptions;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList};
use pyo3::{PyTraverseError, PyVisit};
use std::collections::BTreeMap;

type This<'py> = Bound<'py, World>;
type Handle<'py> = Bound<'py, Body>;
type Found<'py> = Bound<'py, BodyHit>;

fn handles<'py>(world: &This<'py>, ids: Vec<BodyId>) -> PyResult<Vec<Handle<'py>>> {
    ids.into_iter().map(|id| Body::handle(world, id)).collect()
}

fn first_hit<'py>(world: &This<'py>, hit: Option<(BodyId, graze2d::Hit)>) -> PyResult<Option<Found<'py>>> {
    hit.map(|(id, hit)| BodyHit::new(world, id, hit)).transpose()
}

fn all_hits<'py>(world: &This<'py>, hits: Vec<(BodyId, graze2d::Hit)>) -> PyResult<Vec<Found<'py>>> {
    hits.into_iter().map(|(id, hit)| BodyHit::new(world, id, hit)).collect()
}

fn all_ids(world: &This) -> PyResult<Vec<BodyId>> {
    world.get().read(world.py(), |bodies| bodies.iter().map(|body| body.id()).collect())
}

/// A snapshot, with the name of each body.
fn with_names(world: &This, name: Option<&Any>) -> PyResult<(Bodies, BTreeMap<BodyId, String>)> {
    let bodies = world.get().read(world.py(), Bodies::clone)?;
    let mut names = BTreeMap::new();
    for id in bodies.iter().map(|body| body.id()) {
        let text = name.map(|name| name.call1((Body::handle(world, id)?,))?.str()).transpose()?;
        names.insert(id, text.map(|text| text.to_string()).unwrap_or_default());
    }
    Ok((bodies, names))
}

impl World {
    fn data_copy<'py>(&self, py: Python<'py>) -> Bound<'py, PyList> {
        self.data.bind(py).get_slice(0, usize::MAX)
    }

    fn replace(&self, data: &Bound<PyList>, change: impl FnOnce(&mut Bodies)) -> PyResult<()> {
        let py = data.py();
        let _turn = self.lock(py);
        self.write(py, |bodies| {
            change(bodies);
            Ok(())
        })?;
        self.data.bind(py).set_slice(0, usize::MAX, data)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python) -> Self {
        Self::of(Bodies::new(), PyList::empty(py))
    }

    /// Adds a body. Its shape is turned about the origin by `degrees`, and then `position` is added.
    ///
    /// A `fixed` body is scenery, and costs a frame nothing. A `sensor` is reported but never blocks. `one_way` points to the
    /// only side from which the body is solid. Two bodies meet if the `mask` of each holds one of the other's `layers`.
    /// All that a `swept` body meets on its way is among the `crossings`.
    #[pyo3(signature = (
        shape, *, position = None, degrees = 0.0, fixed = false, sensor = false, swept = false, one_way = None, layers = 1,
        mask = u32::MAX.into(), data = None
    ))]
    fn add<'py>(
        this: &This<'py>,
        shape: &Any,
        position: Option<&Any>,
        degrees: f32,
        fixed: bool,
        sensor: bool,
        swept: bool,
        one_way: Option<&Any>,
        layers: i64,
        mask: i64,
        data: Option<Any<'py>>,
    ) -> PyResult<Handle<'py>> {
        let world = this.get();
        let py = this.py();
        let position = optional_vector(position, "position")?.unwrap_or(Vec2::ZERO);
        let body = read_body(
            shape,
            BodyOptions { position, degrees, ..read_options(fixed, sensor, swept, one_way, layers, mask)? },
        )?;
        let _turn = world.lock(py);
        let id = world.write(py, |bodies| bodies.insert(body))?;
        world.put_data(id, &data.unwrap_or_else(|| py.None().into_bound(py)))?;
        Body::handle(this, id)
    }

    /// Adds a body for each shape, such as the walls of a level, or none if one is refused. `data` has an item for each.
    #[pyo3(signature = (shapes, *, fixed = false, sensor = false, swept = false, one_way = None, layers = 1, mask = u32::MAX.into(), data = None))]
    fn add_all<'py>(
        this: &This<'py>,
        shapes: &Any,
        fixed: bool,
        sensor: bool,
        swept: bool,
        one_way: Option<&Any>,
        layers: i64,
        mask: i64,
        data: Option<&Any<'py>>,
    ) -> PyResult<Vec<Handle<'py>>> {
        let options = read_options(fixed, sensor, swept, one_way, layers, mask)?;
        let bodies = each(shapes, "shapes", |shape| read_body(shape, options))?;
        handles(this, adding::add_all(this.py(), this.get(), bodies, adding::read_data(data)?)?)
    }

    /// Adds what `load_map` read, as fixed bodies. The data of each is its Source.
    #[pyo3(signature = (map, *, position = None, layers = 1, mask = u32::MAX.into()))]
    fn add_map<'py>(
        this: &This<'py>,
        map: &Any<'py>,
        position: Option<&Any>,
        layers: i64,
        mask: i64,
    ) -> PyResult<Vec<Handle<'py>>> {
        let position = optional_vector(position, "position")?.unwrap_or(Vec2::ZERO);
        let (bodies, sources) = adding::read_map(map, position, layers, mask)?;
        handles(this, adding::add_all(this.py(), this.get(), bodies, Some(sources))?)
    }

    /// Removes a body. Its children stay, detached.
    fn remove(this: &This, body: &Any) -> PyResult<()> {
        Body::id_in(body, this, "body")?;
        body.cast::<Body>()?.get().remove(this.py())
    }

    /// The body with this id. KeyError if there is none.
    fn body<'py>(this: &This<'py>, id: i64) -> PyResult<Handle<'py>> {
        let body = bulk::id_from_number(id);
        match this.get().read(this.py(), |bodies| bodies.contains(body))? {
            true => Body::handle(this, body),
            false => Err(pyo3::exceptions::PyKeyError::new_err(format!("the world has no body with the id {id}"))),
        }
    }

    /// Each two bodies that overlap, or also those that are `touching`. They must meet by their masks, and one must be moving.
    #[pyo3(signature = (*, touching = true))]
    fn pairs<'py>(this: &This<'py>, touching: bool) -> PyResult<Vec<(Handle<'py>, Handle<'py>)>> {
        let mut pairs = Vec::new();
        this.get().write_at_length(this.py(), None, |bodies| {
            bodies.pairs(&mut pairs);
            Ok(())
        })?;
        pairs.retain(|pair| touching || pair.relation == Relation::Overlapping);
        pairs.iter().map(|pair| Ok((Body::handle(this, pair.a)?, Body::handle(this, pair.b)?))).collect()
    }

    /// The pairs, each as (a, b, contact). The normal points out of b towards a.
    fn contacts<'py>(this: &This<'py>) -> PyResult<Vec<(Handle<'py>, Handle<'py>, Contact)>> {
        let found = bulk::find_contacts(this)?.into_iter();
        found
            .map(|(pair, contact)| Ok((Body::handle(this, pair.a)?, Body::handle(this, pair.b)?, contact.into())))
            .collect()
    }

    /// The pairs that began or ended overlapping since the last call, endings first. An ending may hold a removed body.
    fn events<'py>(this: &This<'py>) -> PyResult<Vec<Any<'py>>> {
        static EVENT: Value = Value::named("Event");
        static BEGAN: Value = Value::named("EventKind.BEGAN");
        static ENDED: Value = Value::named("EventKind.ENDED");
        let py = this.py();
        let mut events = Vec::new();
        this.get().write_at_length(py, None, |bodies| {
            bodies.events(&mut events);
            Ok(())
        })?;
        let write = |event: &graze2d::Event| {
            let kind = if event.kind == EventKind::Began { &BEGAN } else { &ENDED };
            EVENT.get(py)?.call1((kind.get(py)?, Body::handle(this, event.a)?, Body::handle(this, event.b)?))
        };
        events.iter().map(write).collect()
    }

    /// Each two bodies that have run into each other since the last call, earliest first, as (a, b, hit).
    ///
    /// At least one is `swept`, and has gone straight from where it stood then. The hit is that of `a` against `b`.
    fn crossings<'py>(this: &This<'py>) -> PyResult<Vec<(Handle<'py>, Handle<'py>, Found<'py>)>> {
        let mut crossings = Vec::new();
        this.get().write_at_length(this.py(), None, |bodies| {
            bodies.crossings(&mut crossings);
            Ok(())
        })?;
        let write = |(pair, hit): (graze2d::Pair, graze2d::Hit)| {
            Ok((Body::handle(this, pair.a)?, Body::handle(this, pair.b)?, BodyHit::new(this, pair.b, hit)?))
        };
        crossings.into_iter().map(write).collect()
    }

    /// The bodies that hold a point, on their boundary or inside.
    ///
    /// Every query takes a filter as keywords: `layers`; `without`, a body or several; `without_family`, up to four;
    /// `sensors=False`; `heeding_one_way=True`; and `accept`, a function of a body.
    #[pyo3(signature = (point, **filter))]
    fn at_point<'py>(this: &This<'py>, point: &Any, filter: Option<&Bound<'py, PyDict>>) -> PyResult<Vec<Handle<'py>>> {
        let point = vector(point, "point")?.into();
        handles(this, search(this, filter, |search, bodies| search.intersecting(bodies, &point).collect())?)
    }

    /// The bodies that a shape overlaps. Touching is not enough.
    #[pyo3(signature = (shape, **filter))]
    fn overlapping<'py>(
        this: &This<'py>,
        shape: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Handle<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        handles(this, search(this, filter, |search, bodies| search.overlapping(bodies, &shape).collect())?)
    }

    /// The bodies that a shape overlaps or touches.
    #[pyo3(signature = (shape, **filter))]
    fn intersecting<'py>(
        this: &This<'py>,
        shape: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Handle<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        handles(this, search(this, filter, |search, bodies| search.intersecting(bodies, &shape).collect())?)
    }

    /// The first body on the way from `start` to `end`. Touching counts.
    #[pyo3(signature = (start, end, **filter))]
    fn raycast<'py>(
        this: &This<'py>,
        start: &Any,
        end: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<Found<'py>>> {
        let (start, end) = (vector(start, "start")?, vector(end, "end")?);
        first_hit(this, search(this, filter, |search, bodies| search.raycast(bodies, start, end))?)
    }

    /// Every body on the way from `start` to `end`, earliest first.
    #[pyo3(signature = (start, end, **filter))]
    fn raycast_all<'py>(
        this: &This<'py>,
        start: &Any,
        end: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Found<'py>>> {
        let (start, end) = (vector(start, "start")?, vector(end, "end")?);
        all_hits(this, search(this, filter, |search, bodies| search.raycast_all(bodies, start, end))?)
    }

    /// The first body that a moving shape runs into. Sliding along one is no hit.
    #[pyo3(signature = (shape, motion, **filter))]
    fn cast<'py>(
        this: &This<'py>,
        shape: &Any,
        motion: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<Found<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        let motion = vector(motion, "motion")?;
        first_hit(this, search(this, filter, |search, bodies| search.cast(bodies, &shape, motion))?)
    }

    /// Every body that a moving shape runs into, earliest first.
    #[pyo3(signature = (shape, motion, **filter))]
    fn cast_all<'py>(
        this: &This<'py>,
        shape: &Any,
        motion: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Found<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        let motion = vector(motion, "motion")?;
        all_hits(this, search(this, filter, |search, bodies| search.cast_all(bodies, &shape, motion))?)
    }

    /// The first body that a shape runs into as it moves and turns the shorter way round: a sword's swing.
    ///
    /// Its filter takes no `accept`, and leaves out at most four bodies and families in all.
    #[pyo3(signature = (shape, start, start_degrees, end, end_degrees, **filter))]
    fn cast_turning<'py>(
        this: &This<'py>,
        shape: &Any,
        start: &Any,
        start_degrees: f32,
        end: &Any,
        end_degrees: f32,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<Found<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        let from = pose(vector(start, "start")?, start_degrees)?;
        let to = pose(vector(end, "end")?, end_degrees)?;
        first_hit(
            this,
            search(this, filter, |search, bodies| search.cast_turning(bodies, &shape, from, to))?.or_raise()?,
        )
    }

    /// Every body that a shape runs into as it moves and turns, earliest first.
    #[pyo3(signature = (shape, start, start_degrees, end, end_degrees, **filter))]
    fn cast_turning_all<'py>(
        this: &This<'py>,
        shape: &Any,
        start: &Any,
        start_degrees: f32,
        end: &Any,
        end_degrees: f32,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Found<'py>>> {
        let shape = arguments::shape(shape, "shape")?;
        let from = pose(vector(start, "start")?, start_degrees)?;
        let to = pose(vector(end, "end")?, end_degrees)?;
        all_hits(this, search(this, filter, |search, bodies| search.cast_turning_all(bodies, &shape, from, to))?)
    }

    /// Each part that a rect overlaps or touches, as (body, part, placed shape): one for each tile of a grid.
    ///
    /// They serve for drawing what collides, or for building a navigation mesh.
    #[pyo3(signature = (region, **filter))]
    fn shapes_in<'py>(
        this: &This<'py>,
        region: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<(Handle<'py>, u32, AnyShape)>> {
        let region = arguments::rect(region, "region")?;
        let parts: Vec<_> = search(this, filter, |search, bodies| search.shapes_in(bodies, region).collect())?;
        parts.into_iter().map(|(id, part, shape)| Ok((Body::handle(this, id)?, part, AnyShape(shape)))).collect()
    }

    /// The outline of what an eye sees of a rect, for a light or for fog of war: `pygame.draw.polygon` takes it.
    ///
    /// It is empty if the eye is inside a body, or outside the rect. The filter is as for `cast_turning`.
    #[pyo3(signature = (eye, region, **filter))]
    fn visible_area<'py>(
        this: &This<'py>,
        eye: &Any,
        region: &Any,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Vector>> {
        let eye = vector(eye, "eye")?;
        let region = arguments::rect(region, "region")?;
        Ok(vectors(&search(this, filter, |search, bodies| search.visible_area(bodies, eye, region))?.or_raise()?))
    }

    /// The body nearest to a shape and its distance, if that is at most `within`.
    #[pyo3(signature = (shape, within = f32::INFINITY, **filter))]
    fn nearest<'py>(
        this: &This<'py>,
        shape: &Any,
        within: f32,
        filter: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<(Handle<'py>, f32)>> {
        let shape = arguments::shape(shape, "shape")?;
        let within = distance(within, "within")?;
        let found = search(this, filter, |search, bodies| search.nearest(bodies, &shape, within))?;
        found.map(|(id, gap)| Ok((Body::handle(this, id)?, gap))).transpose()
    }

    /// Spreads out a crowd: moves each two overlapping moving bodies on these layers apart by `share` of their depth.
    ///
    /// They move by `mover`, so walls hold.
    #[pyo3(signature = (layers = u32::MAX.into(), share = 1.0, mover = None))]
    fn separate(&self, py: Python, layers: i64, share: f32, mover: Option<&Bound<Mover>>) -> PyResult<()> {
        let layers = bits(layers, "layers")?;
        let mover = or_slide(mover);
        self.write_at_length(py, None, |bodies| bodies.separate(layers, share, &mover))
    }

    /// The bodies that the last move, turn or `separate` has pushed or carried: crates and their riders, passengers, or the crowd.
    fn pushed<'py>(this: &This<'py>) -> PyResult<Vec<Handle<'py>>> {
        let mut pushed = Vec::new();
        this.get().read(this.py(), |bodies| bodies.pushed(&mut pushed))?;
        handles(this, pushed)
    }

    /// Makes the point `offset` the origin, so that a world without end keeps its precision. No event, floor or bond is lost.
    fn shift_origin(&self, offset: &Any) -> PyResult<()> {
        let origin = vector(offset, "offset")?;
        self.write_at_length(offset.py(), None, |bodies| bodies.shift_origin(origin))
    }

    /// Adds a body of this shape at each row of an (n, 2) array, and returns an array of their ids. It needs NumPy, as do all
    /// calls on arrays.
    #[pyo3(signature = (
        shape, positions, *, degrees = 0.0, fixed = false, sensor = false, swept = false, one_way = None, layers = 1, mask = u32::MAX.into(),
        data = None
    ))]
    fn add_many<'py>(
        &self,
        shape: &Any<'py>,
        positions: &Any,
        degrees: f32,
        fixed: bool,
        sensor: bool,
        swept: bool,
        one_way: Option<&Any>,
        layers: i64,
        mask: i64,
        data: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let py = shape.py();
        let model =
            read_body(shape, BodyOptions { degrees, ..read_options(fixed, sensor, swept, one_way, layers, mask)? })?;
        let bodies = graze2d_binding::bulk::copies(&model, &arrays::vectors(positions, "positions")?).or_raise()?;
        bulk::write_ids(py, &adding::add_all(py, self, bodies, adding::read_data(data)?)?, None)
    }

    /// Removes these bodies, or none if one is gone already. An id may be repeated.
    fn remove_many(this: &This, ids: &Any) -> PyResult<()> {
        bulk::remove(this, &bulk::read_ids(this, ids)?)
    }

    /// The positions of these bodies, as an (n, 2) array. `ids` may also be a list of bodies.
    fn positions<'py>(this: &This<'py>, ids: &Any) -> PyResult<Any<'py>> {
        bulk::positions(this, &bulk::read_ids(this, ids)?)
    }

    /// Puts each body at its position, whatever is there, and turns it if there are `degrees`.
    #[pyo3(signature = (ids, positions, degrees = None))]
    fn set_positions(this: &This, ids: &Any, positions: &Any, degrees: Option<&Any>) -> PyResult<()> {
        let ids = bulk::read_ids(this, ids)?;
        bulk::place(this, &ids, &bulk::read_vectors(positions, "positions", ids.len())?, degrees)
    }

    /// Moves each body in turn by its row of `motions`, as `Body.move` does.
    #[pyo3(signature = (ids, motions, mover = None))]
    fn move_many<'py>(this: &This<'py>, ids: &Any, motions: &Any, mover: Option<&Bound<Mover>>) -> PyResult<Any<'py>> {
        let ids = bulk::read_ids(this, ids)?;
        bulk::move_each(this, &ids, &bulk::read_vectors(motions, "motions", ids.len())?, or_slide(mover))
    }

    /// What `contacts` gives, as arrays.
    fn contact_arrays<'py>(this: &This<'py>) -> PyResult<Any<'py>> {
        bulk::contacts(this)
    }

    /// A snapshot. It shares the fixed bodies' geometry, and each body's data is the same object.
    fn copy(&self, py: Python) -> PyResult<Self> {
        self.read(py, |bodies| Self::of(bodies.clone(), self.data_copy(py)))
    }

    /// Makes this world what a snapshot is. The Body objects of that time name their bodies again.
    fn restore(this: &This, snapshot: &This) -> PyResult<()> {
        // By way of a copy, since holding both locks could deadlock.
        let py = this.py();
        let (saved, data) = snapshot.get().read(py, |bodies| (bodies.clone(), snapshot.get().data_copy(py)))?;
        this.get().replace(&data, |bodies| bodies.clone_from(&saved))
    }

    /// Bytes that this and every later version reads, on any machine. They hold no `data`; a pickle does.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        self.read(py, |bodies| saved(py, bodies))?
    }

    /// The world that `to_bytes` saved, with the same ids. Damaged bytes raise ValueError, and unlike a pickle they run no code.
    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> PyResult<Self> {
        let bodies: Bodies = py.detach(|| loaded(data))?;
        let count = bodies.iter().last().map_or(0, |body| body.id().index() + 1);
        Ok(Self::of(bodies, PyList::new(py, (0..count).map(|_| py.None()))?))
    }

    /// An SVG picture of the world and its contacts, with y down. `name` is a function that gives a body's label.
    #[pyo3(signature = (name = None))]
    fn to_svg(this: &This, name: Option<&Any>) -> PyResult<String> {
        let (bodies, names) = with_names(this, name)?;
        Ok(graze2d_binding::to_svg(&bodies, |body| names[&body.id()].clone()))
    }

    /// The text of a scene file with the world's shapes, for the `graze` command or a bug report.
    #[pyo3(signature = (name = None))]
    fn to_scene(this: &This, name: Option<&Any>) -> PyResult<String> {
        let (bodies, names) = with_names(this, name)?;
        Ok(bodies.as_scene(|body| &names[&body.id()]).to_string())
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        self.read(py, Bodies::len)
    }

    /// The loop runs over a list, so it may add and remove bodies.
    fn __iter__<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyIterator>> {
        handles(this, all_ids(this)?)?.into_pyobject(this.py())?.try_iter()
    }

    fn __contains__(this: &This, body: &Any) -> PyResult<bool> {
        let Ok(id) = Body::id_in(body, this, "body") else { return Ok(false) };
        this.get().read(this.py(), |bodies| bodies.contains(id))
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    /// The state comes after the world itself, so that its data may lead back to it.
    fn __reduce__<'py>(this: &This<'py>) -> PyResult<Any<'py>> {
        let py = this.py();
        let _turn = this.get().lock(py);
        let state = (this.get().to_bytes(py)?, this.get().data_copy(py));
        Ok((this.get_type(), pyo3::types::PyTuple::empty(py), state).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&self, state: (Bound<PyBytes>, Bound<PyList>)) -> PyResult<()> {
        let saved: Bodies = loaded(state.0.as_bytes())?;
        self.replace(&state.1, |bodies| *bodies = saved)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.data)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<World of {} bodies>", self.__len__(py)?))
    }
}
