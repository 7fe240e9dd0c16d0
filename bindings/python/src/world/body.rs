//! The class `Body`: a world and an id.

use super::bulk::{id_from_number, number_of};
use super::moving::{Attempt, Riders, move_platform};
use super::state::{Bodies, World};
use crate::answers::Move;
use crate::arguments::{self, Any, bits, distance, optional_vector, vector};
use crate::errors::{OrRaise, wrong_type};
use crate::grid::{self, Cell, choose_tiles};
use crate::mover::{Mover, or_slide};
use crate::shape::AnyShape;
use crate::values::{Reduced, Vector};
use graze2d::{BodyId, BodyRef, Error};
use graze2d_binding::angles;
use graze2d_binding::bodies::{self, list_cells};
use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

/// A body of a world, from `World.add`. Compare bodies with ==, since several objects may stand for one.
///
/// Once it is removed, only `alive`, `data`, `id`, `index` and `world` work, and the rest raise ValueError.
#[pyclass(module = "graze2d", frozen)]
pub struct Body {
    /// The world that it is in.
    #[pyo3(get)]
    world: Py<World>,
    pub id: BodyId,
    /// Its data when last seen alive. A loop over hits that removes a bullet may meet it again, and ask what it was.
    last_data: Mutex<Option<Py<PyAny>>>,
}

impl Body {
    #[inline]
    pub fn handle<'py>(world: &Bound<'py, World>, id: BodyId) -> PyResult<Bound<'py, Self>> {
        let last_data = Mutex::new(world.get().data_of(world.py(), id)?.map(Bound::unbind));
        Bound::new(world.py(), Self { world: world.clone().unbind(), id, last_data })
    }

    /// The id of an argument, which must be a body of this world.
    pub(super) fn id_in(value: &Any, world: &Bound<World>, name: &str) -> PyResult<BodyId> {
        let body = value.cast::<Self>().map_err(|_| wrong_type(name, "a Body", value))?.get();
        match body.world.is(world) {
            true => Ok(body.id),
            false => Err(PyValueError::new_err(format!("`{name}` is a body of another world"))),
        }
    }

    #[inline]
    pub fn look<R>(&self, py: Python, look: impl FnOnce(BodyRef<f32>) -> R) -> PyResult<R> {
        self.ask(py, |bodies| bodies.body(self.id).map(look).ok_or(Error::StaleBody))
    }

    #[inline]
    fn ask<R>(&self, py: Python, question: impl FnOnce(&Bodies) -> Result<R, Error>) -> PyResult<R> {
        self.world
            .get()
            .read(py, |bodies| if bodies.contains(self.id) { question(bodies) } else { Err(Error::StaleBody) })?
            .or_raise()
    }

    #[inline]
    fn change<R>(&self, py: Python, change: impl FnOnce(&mut Bodies, BodyId) -> Result<R, Error>) -> PyResult<R> {
        self.world.get().write(py, |bodies| change(bodies, self.id))
    }

    fn remember(&self, data: Option<Any>) {
        // The old data is dropped once the lock is free again.
        let old = std::mem::replace(&mut *self.last_data.lock(), data.map(Bound::unbind));
        drop(old);
    }

    fn attempt<'a, 'py>(
        &'a self,
        motion: &Any<'py>,
        mover: Option<&'a Bound<'py, Mover>>,
        respond: Option<&'a Any<'py>>,
    ) -> PyResult<Attempt<'a, 'py>> {
        Ok(Attempt {
            world: self.world.bind(motion.py()),
            id: self.id,
            motion: vector(motion, "motion")?,
            mover,
            respond,
        })
    }
}

#[pymethods]
impl Body {
    /// A number that names this body in its world, in arrays and in the world's copies.
    #[getter]
    fn id(&self) -> i64 {
        number_of(self.id)
    }

    /// A small number that no other living body has, for tables. It is the lowest 32 bits of the id.
    #[getter]
    fn index(&self) -> usize {
        self.id.index()
    }

    /// Whether it is still in its world.
    #[getter]
    fn alive(&self, py: Python) -> PyResult<bool> {
        self.world.get().read(py, |bodies| bodies.contains(self.id))
    }

    /// Anything of yours, such as a sprite. After removal it is what this object last saw, or None if it was made later.
    #[getter]
    fn data<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        if let Some(data) = self.world.get().data_of(py, self.id)? {
            self.remember(Some(data.clone()));
            return Ok(Some(data));
        }
        Ok(self.last_data.lock().as_ref().map(|data| data.bind(py).clone()))
    }

    #[setter]
    fn set_data(&self, data: Any) -> PyResult<()> {
        let _turn = self.world.get().lock(data.py());
        self.look(data.py(), |_| ())?;
        let _old = self.world.get().put_data(self.id, &data)?;
        self.remember(Some(data));
        Ok(())
    }

    /// The offset that is added to its shape. Setting it puts the body there, whatever is in the way.
    #[getter]
    fn position(&self, py: Python) -> PyResult<Vector> {
        self.look(py, |body| body.position()).map(Vector)
    }

    #[setter]
    fn set_position(&self, position: &Any) -> PyResult<()> {
        let at = vector(position, "position")?;
        self.change(position.py(), |bodies, id| bodies.set_position(id, at))
    }

    /// How its shape is turned about the origin, from x towards y: clockwise, if y points down.
    #[getter]
    fn degrees(&self, py: Python) -> PyResult<f32> {
        self.look(py, angles::of_body)
    }

    #[setter]
    fn set_degrees(&self, py: Python, degrees: f32) -> PyResult<()> {
        self.change(py, |bodies, id| angles::set_rotation(bodies, id, degrees))
    }

    /// Its shape, before it is turned and moved. A grid is a copy: edit the body's by `set_tile`.
    #[getter]
    fn shape(&self, py: Python) -> PyResult<AnyShape> {
        self.look(py, |body| AnyShape(body.local_shape().clone()))
    }

    #[setter]
    fn set_shape(&self, shape: &Any) -> PyResult<()> {
        let new = arguments::shape(shape, "shape")?;
        self.change(shape.py(), |bodies, id| bodies.set_shape(id, new))
    }

    /// Its shape where it is in the world.
    #[getter]
    fn placed_shape(&self, py: Python) -> PyResult<AnyShape> {
        self.look(py, |body| AnyShape(body.placed_shape()))
    }

    /// The smallest rect that holds its placed shape.
    #[getter]
    fn bounds(&self, py: Python) -> PyResult<AnyShape> {
        self.look(py, |body| AnyShape(body.bounds().into()))
    }

    /// The layers that it is on, one to a bit.
    #[getter]
    fn layers(&self, py: Python) -> PyResult<u32> {
        self.look(py, |body| body.layers())
    }

    #[setter]
    fn set_layers(&self, py: Python, layers: i64) -> PyResult<()> {
        let layers = bits(layers, "layers")?;
        self.change(py, |bodies, id| bodies.set_layers(id, layers))
    }

    /// The layers that it meets.
    #[getter]
    fn mask(&self, py: Python) -> PyResult<u32> {
        self.look(py, |body| body.mask())
    }

    #[setter]
    fn set_mask(&self, py: Python, mask: i64) -> PyResult<()> {
        let mask = bits(mask, "mask")?;
        self.change(py, |bodies, id| bodies.set_mask(id, mask))
    }

    /// Whether it was added as scenery.
    #[getter]
    fn fixed(&self, py: Python) -> PyResult<bool> {
        self.look(py, |body| body.is_fixed())
    }

    /// Whether it is only reported, and never blocks.
    #[getter]
    fn sensor(&self, py: Python) -> PyResult<bool> {
        self.look(py, |body| body.is_sensor())
    }

    #[setter]
    fn set_sensor(&self, py: Python, sensor: bool) -> PyResult<()> {
        self.change(py, |bodies, id| bodies.set_sensor(id, sensor))
    }

    /// Whether `World.crossings` follows its way. Setting it starts that way anew, so do that after a teleport.
    #[getter]
    fn swept(&self, py: Python) -> PyResult<bool> {
        self.look(py, |body| body.is_swept())
    }

    #[setter]
    fn set_swept(&self, py: Python, swept: bool) -> PyResult<()> {
        self.change(py, |bodies, id| bodies.set_swept(id, swept))
    }

    /// The only side from which it is solid, or None. It is set unturned, and read as a unit vector that has turned with it.
    #[getter]
    fn one_way(&self, py: Python) -> PyResult<Option<Vector>> {
        self.look(py, |body| body.one_way().map(Vector))
    }

    #[setter]
    fn set_one_way(&self, py: Python, normal: Option<&Any>) -> PyResult<()> {
        let normal = optional_vector(normal, "one_way")?;
        self.change(py, |bodies, id| bodies.set_one_way(id, normal))
    }

    /// The body that it is attached to, or None. A child keeps its place on its parent, and the two never block each other.
    ///
    /// A body and the sensors that are attached to it are a family, and make no pair: a sword does not hit its owner's hurtbox.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Self>>> {
        let parent = self.ask(py, |bodies| Ok(bodies.parent(self.id)))?;
        parent.map(|parent| Self::handle(self.world.bind(py), parent)).transpose()
    }

    #[setter]
    fn set_parent(&self, py: Python, parent: Option<&Any>) -> PyResult<()> {
        match parent.map(|parent| Self::id_in(parent, self.world.bind(py), "parent")).transpose()? {
            Some(parent) => self.change(py, |bodies, id| bodies.attach(id, parent)),
            None => self.change(py, Bodies::detach),
        }
    }

    /// Its position and angle in its parent's own coordinates, or without a parent in the world's. Setting it puts the body there.
    #[getter]
    fn local_pose(&self, py: Python) -> PyResult<(Vector, f32)> {
        self.ask(py, |bodies| angles::local_pose(bodies, self.id)).map(crate::poses::write)
    }

    #[setter]
    fn set_local_pose(&self, pose: &Any) -> PyResult<()> {
        let (position, degrees): (Any, f32) =
            pose.extract().map_err(|_| wrong_type("local_pose", "a tuple (position, degrees)", pose))?;
        let position = vector(&position, "position")?;
        self.change(pose.py(), |bodies, id| angles::set_local_pose(bodies, id, (position, degrees)))
    }

    /// Makes it face the other way: negates x in its own coordinates, with all that is attached to it.
    fn mirror(&self, py: Python) -> PyResult<()> {
        self.change(py, Bodies::mirror)
    }

    /// Takes it out of its world. Its children stay, detached.
    pub fn remove(&self, py: Python) -> PyResult<()> {
        let _turn = self.world.get().lock(py);
        self.change(py, Bodies::remove)?;
        self.remember(Some(self.world.get().put_data(self.id, py.None().bind(py))?));
        Ok(())
    }

    /// Moves it by `motion`, as far as solids allow, at any speed. Without a mover it slides.
    ///
    /// `respond` is called with each hit, and returns a Response, a direction to bounce in, or None for the mover's own. It may ask
    /// the world questions, but not change it. If it raises, nothing has moved.
    #[pyo3(name = "move", signature = (motion, mover = None, respond = None))]
    fn make_move<'py>(
        &self,
        motion: &Any<'py>,
        mover: Option<&Bound<'py, Mover>>,
        respond: Option<&Any<'py>>,
    ) -> PyResult<Move> {
        self.attempt(motion, mover, respond)?.make()
    }

    /// What `move` would return. Nothing moves.
    #[pyo3(signature = (motion, mover = None, respond = None))]
    fn preview_move<'py>(
        &self,
        motion: &Any<'py>,
        mover: Option<&Bound<'py, Mover>>,
        respond: Option<&Any<'py>>,
    ) -> PyResult<Move> {
        self.attempt(motion, mover, respond)?.preview()
    }

    /// Turns it to an angle, the shorter way round, and returns the share of the turn that was made.
    ///
    /// It slides off what it meets, by no more than its corners travel, and stops turning where there is no room.
    #[pyo3(signature = (degrees, mover = None))]
    fn turn_to(&self, py: Python, degrees: f32, mover: Option<&Bound<Mover>>) -> PyResult<f32> {
        self.change(py, |bodies, id| angles::turn_body(bodies, id, degrees, &or_slide(mover)))
    }

    /// Moves it as a platform, which nothing stops unless `riders` has `crushes=False`. Returns each body that it carried
    /// or pushed, with its move.
    ///
    /// `riders` says what standing means, so with any mover but a platformer bodies are only pushed.
    #[pyo3(signature = (motion, riders = None))]
    fn move_platform<'py>(&self, motion: &Any<'py>, riders: Option<&Bound<Mover>>) -> PyResult<Riders<'py>> {
        let world = self.world.bind(motion.py());
        let motion = vector(motion, "motion")?;
        move_platform(world, |bodies, moves| bodies.move_platform(self.id, motion, &or_slide(riders), moves))
    }

    /// Like `move_platform`, to a position and an angle. It turns the shorter way round.
    #[pyo3(signature = (position, degrees, riders = None))]
    fn move_platform_to<'py>(
        &self,
        position: &Any<'py>,
        degrees: f32,
        riders: Option<&Bound<Mover>>,
    ) -> PyResult<Riders<'py>> {
        let pose = (vector(position, "position")?, degrees);
        move_platform(self.world.bind(position.py()), |bodies, moves| {
            angles::move_platform_to(bodies, self.id, pose, &or_slide(riders), moves)
        })
    }

    /// Whether it would be free with another shape or position: ask before it stands up or teleports.
    #[pyo3(signature = (shape = None, position = None, mover = None))]
    fn fits(
        &self,
        py: Python,
        shape: Option<&Any>,
        position: Option<&Any>,
        mover: Option<&Bound<Mover>>,
    ) -> PyResult<bool> {
        let shape = shape.map(|shape| arguments::shape(shape, "shape")).transpose()?;
        let position = optional_vector(position, "position")?;
        self.ask(py, |all| bodies::fits(all, self.id, shape.as_ref(), position, &or_slide(mover)))
    }

    /// The position nearest to `near` at which it fits, if there is one `within` that distance. Nothing moves.
    #[pyo3(signature = (near, within = f32::INFINITY, mover = None))]
    fn free_spot(&self, near: &Any, within: f32, mover: Option<&Bound<Mover>>) -> PyResult<Option<Vector>> {
        let point = vector(near, "near")?;
        Ok(self.ask(near.py(), |bodies| bodies.free_spot(self.id, point, within, &or_slide(mover)))?.map(Vector))
    }

    /// The parts of it that a shape overlaps, by rising number.
    fn parts(&self, shape: &Any) -> PyResult<Vec<u32>> {
        let other = arguments::shape(shape, "shape")?;
        self.ask(shape.py(), |bodies| Ok(bodies.parts(self.id, &other).collect()))
    }

    /// The cells of its grid that a shape overlaps, but for the empty ones.
    fn cells(&self, shape: &Any) -> PyResult<Vec<Cell>> {
        let other = arguments::shape(shape, "shape")?;
        Ok(self.ask(shape.py(), |all| bodies::cells(all, self.id, &other))?.into_iter().map(Cell::from).collect())
    }

    /// The tile in a cell of its grid.
    fn get_tile(&self, cell: &Any) -> PyResult<u16> {
        let at = grid::cell(cell)?;
        self.ask(cell.py(), |all| bodies::tile(bodies::grid(all, self.id)?, at))
    }

    /// Puts a tile in a cell of its grid.
    fn set_tile(&self, py: Python, cell: &Any, tile: &Any) -> PyResult<()> {
        let cell = grid::cell(cell)?;
        let tile = arguments::tile(tile)?;
        self.change(py, |bodies, id| bodies.set_tile(id, cell, tile))
    }

    /// Puts a tile in every cell of its grid that a shape overlaps. `tile` may be a function of the cell and its old tile.
    fn fill_tiles(&self, py: Python, shape: &Any, tile: &Any) -> PyResult<()> {
        let shape = arguments::shape(shape, "shape")?;
        if !tile.is_callable() {
            let tile = arguments::tile(tile)?;
            return self.change(py, |bodies, id| bodies.fill_tiles(id, &shape, tile));
        }
        let _turn = self.world.get().lock(py);
        let mut cells = Vec::new();
        self.change(py, |bodies, id| bodies.fill_tiles_with(id, &shape, list_cells(&mut cells)))?;
        // While the world is read, the callback cannot take the grid away.
        self.world.get().read(py, |_| choose_tiles(&mut cells, tile))??;
        self.change(py, |bodies, id| cells.iter().try_for_each(|&(cell, tile)| bodies.set_tile(id, cell, tile)))
    }

    /// The normal of its grid within `radius` of a point, smoothed over the steps: what a bounce on pixels needs.
    fn slope_normal(&self, py: Python, point: &Any, radius: f32) -> PyResult<Option<Vector>> {
        let point = vector(point, "point")?;
        let radius = distance(radius, "radius")?;
        self.ask(py, |bodies| Ok(bodies.slope_normal(self.id, point, radius).map(Vector)))
    }

    #[staticmethod]
    fn _load<'py>(world: &Bound<'py, World>, id: i64) -> PyResult<Bound<'py, Self>> {
        Self::handle(world, id_from_number(id))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<World>, i64)> {
        Ok((py.get_type::<Self>().getattr("_load")?, (self.world.clone_ref(py), self.id())))
    }

    fn __eq__(&self, other: &Bound<Self>) -> bool {
        self.id == other.get().id && self.world.is(&other.get().world)
    }

    fn __hash__(&self) -> u64 {
        self.id.to_bits()
    }

    /// The lock is only ever held with the GIL, and around no Python code, so it is free here.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.world)?;
        self.last_data.try_lock().map_or(Ok(()), |data| visit.call(&*data))
    }

    fn __clear__(&self) {
        self.remember(None);
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        if !self.alive(py)? {
            return Ok(format!("<Body {}, removed>", self.index()));
        }
        let kind = self.shape(py)?.into_pyobject(py)?.get_type().name()?;
        let Vector(at) = self.position(py)?;
        Ok(format!("<Body {}: {kind} at ({}, {})>", self.index(), at.x, at.y))
    }
}
