//! How a body moves.

use crate::arguments::{Any, Keywords, bits, optional_vector, vector};
use crate::errors::{OrRaise, wrong_type};
use crate::values::{Value, Vector};
use crate::world::Body;
use graze2d::{Response, Vec2};
use graze2d_binding::MoverOptions;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

static RESPONSES: [(Value, Response); 5] = [
    (Value::named("Response.SLIDE"), Response::Slide),
    (Value::named("Response.STOP"), Response::Stop),
    (Value::named("Response.BOUNCE"), Response::Bounce),
    (Value::named("Response.PASS_THROUGH"), Response::PassThrough),
    (Value::named("Response.IGNORE"), Response::Ignore),
];

fn read_response(value: &Any) -> PyResult<Option<Response>> {
    for (member, response) in &RESPONSES {
        if member.get(value.py())?.is(value) {
            return Ok(Some(*response));
        }
    }
    Ok(None)
}

/// What a move's callback returned: a response, a direction to bounce in, or None for the mover's own.
pub fn read_answer(value: &Any, own: Response) -> PyResult<Response> {
    match read_response(value)? {
        Some(response) => Ok(response),
        None if value.is_none() => Ok(own),
        None if value.len().is_ok() => vector(value, "direction").map(Response::Redirect),
        None => Err(wrong_type("respond(hit)", "a Response, a direction or None", value)),
    }
}

/// How a body moves. It has no skin or tolerance, so the same one works in pixels and in metres.
///
/// Make one with `slide`, `stop`, `bounce`, `pass_through` or `platformer`, and keep it: it never changes. The keyword
/// options are its attributes.
#[pyclass(module = "graze2d", frozen)]
pub struct Mover {
    pub inner: graze2d::Mover,
    pub response: Response,
    up: Option<Vec2>,
    /// The steepest floor of a platformer, below 90.
    #[pyo3(get)]
    max_slope_degrees: f32,
    /// The highest step that a platformer walks up, or stays on the ground walking down.
    #[pyo3(get)]
    step_height: f32,
    /// Whether the move ignores one-way bodies. One such move is enough to drop through the one underfoot.
    #[pyo3(get)]
    drop_through: bool,
    /// Only bodies on these layers block the move.
    #[pyo3(get)]
    mask: u32,
    /// The layers of the moving bodies that it pushes, such as crates.
    #[pyo3(get)]
    pushes: u32,
    /// With no room so near, a body that starts inside solids stays, and is crushed.
    #[pyo3(get)]
    max_push_out: f32,
    /// A body that clips a corner by no more than this is shifted past it.
    #[pyo3(get)]
    corner_correction: f32,
    /// The share of its speed into a surface that a bounce gives back.
    #[pyo3(get)]
    restitution: f32,
    /// Coulomb's coefficient: a hit takes this share of its impulse off the speed along the surface.
    #[pyo3(get)]
    friction: f32,
    /// The family of this body is not there for the move: a bullet passes its shooter. It counts in the world's copies too.
    #[pyo3(get)]
    without_family: Option<Py<Body>>,
    /// For the riders of a platform: whether it crushes a body that has nowhere to go, or else stops as a door does.
    #[pyo3(get)]
    crushes: bool,
}

const FIELDS: [&str; 13] = [
    "response",
    "up",
    "max_slope_degrees",
    "step_height",
    "drop_through",
    "mask",
    "pushes",
    "max_push_out",
    "corner_correction",
    "restitution",
    "friction",
    "without_family",
    "crushes",
];

const DEFAULT_SLOPE: f32 = 46.0;

/// Without a mover, a body slides.
#[inline]
pub fn or_slide(mover: Option<&Bound<Mover>>) -> graze2d::Mover {
    mover.map_or(graze2d::Mover::slide(), |mover| mover.get().inner)
}

/// Calls the constructor with one more keyword.
fn with_option<'py>(name: &str, value: &Any<'py>, options: Keywords<'_, 'py>) -> PyResult<Any<'py>> {
    let options = options.map_or_else(|| Ok(PyDict::new(value.py())), PyDictMethods::copy)?;
    options.set_item(name, value)?;
    value.py().get_type::<Mover>().call((), Some(&options))
}

fn responding<'py>(py: Python<'py>, response: Response, options: Keywords<'_, 'py>) -> PyResult<Any<'py>> {
    with_option("response", &write_response(py, response)?, options)
}

fn write_response(py: Python, response: Response) -> PyResult<Any> {
    RESPONSES.iter().find(|(_, listed)| *listed == response).unwrap_or(&RESPONSES[0]).0.get(py).cloned()
}

fn fields<'py>(this: &Bound<'py, Mover>) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(this.py());
    FIELDS.iter().try_for_each(|&name| fields.set_item(name, this.getattr(name)?))?;
    Ok(fields)
}

#[pymethods]
impl Mover {
    #[new]
    #[pyo3(signature = (
        *, response = None, up = None, max_slope_degrees = DEFAULT_SLOPE, step_height = 0.0, drop_through = false,
        mask = u32::MAX.into(), pushes = 0, max_push_out = f32::INFINITY, corner_correction = 0.0, restitution = 1.0,
        friction = 0.0, without_family = None, crushes = true
    ))]
    fn new(
        response: Option<&Any>,
        up: Option<&Any>,
        max_slope_degrees: f32,
        step_height: f32,
        drop_through: bool,
        mask: i64,
        pushes: i64,
        max_push_out: f32,
        corner_correction: f32,
        restitution: f32,
        friction: f32,
        without_family: Option<Py<Body>>,
        crushes: bool,
    ) -> PyResult<Self> {
        let response = match response {
            Some(value) => read_response(value)?.ok_or_else(|| wrong_type("response", "a Response", value))?,
            None => Response::Slide,
        };
        let up = optional_vector(up, "up")?;
        let mask = bits(mask, "mask")?;
        let pushes = bits(pushes, "pushes")?;
        let options = MoverOptions {
            response,
            up,
            max_slope_degrees: Some(max_slope_degrees).filter(|&degrees| degrees != DEFAULT_SLOPE),
            step_height,
            drop_through,
            mask: Some(mask),
            pushes,
            max_push_out: Some(max_push_out),
            corner_correction,
            restitution: Some(restitution),
            friction,
            without_family: without_family.as_ref().map(|body| body.get().id),
            crushes,
        };
        let inner = options.mover().or_raise()?;
        graze2d::binding::check_mover(&inner).or_raise()?;
        Ok(Self {
            inner,
            response,
            up,
            max_slope_degrees,
            step_height,
            drop_through,
            mask,
            pushes,
            max_push_out,
            corner_correction,
            restitution,
            friction,
            without_family,
            crushes,
        })
    }

    /// Slides along solids, as in a game seen from above.
    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn slide<'py>(py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        responding(py, Response::Slide, options)
    }

    /// Stops at the first solid.
    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn stop<'py>(py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        responding(py, Response::Stop, options)
    }

    /// Bounces off solids.
    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn bounce<'py>(py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        responding(py, Response::Bounce, options)
    }

    /// Goes through everything. A move's `respond` sees all that it crossed, in order.
    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn pass_through<'py>(py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        responding(py, Response::PassThrough, options)
    }

    /// Slides, and tells floors from walls and ceilings. In pygame, `up` is (0, -1).
    #[staticmethod]
    #[pyo3(signature = (up, **options))]
    fn platformer<'py>(up: &Any<'py>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        vector(up, "up")?;
        with_option("up", up, options)
    }

    /// A copy with some options changed.
    #[pyo3(signature = (**options))]
    fn replace<'py>(this: &Bound<'py, Self>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Any<'py>> {
        let fields = fields(this)?;
        options.map(|options| fields.update(options.as_mapping())).transpose()?;
        this.get_type().call((), Some(&fields))
    }

    /// What it does when it meets a solid.
    #[getter]
    fn response<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        write_response(py, self.response)
    }

    /// Which way is up for a platformer, and otherwise None.
    #[getter]
    fn up(&self) -> Option<Vector> {
        self.up.map(Vector)
    }

    fn __getnewargs_ex__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, pyo3::types::PyTuple>, Bound<'py, PyDict>)> {
        Ok((pyo3::types::PyTuple::empty(this.py()), fields(this)?))
    }

    fn __eq__(&self, other: &Bound<Self>) -> bool {
        self.inner == other.get().inner
    }

    fn __hash__(this: &Bound<Self>) -> PyResult<isize> {
        fields(this)?.values().to_tuple().hash()
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.without_family)
    }

    /// Only what differs from the defaults.
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let plain = this.get_type().call0()?;
        let mut changed = Vec::new();
        for name in FIELDS {
            if this.getattr(name)?.ne(plain.getattr(name)?)? {
                changed.push(name);
            }
        }
        crate::values::repr_of_fields(this, &changed)
    }
}
