//! The library's values as the plain Python classes of `graze2d._values`.

use crate::arguments::Any;
use graze2d::{Relation, Vec2};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

/// Something in `graze2d._values`, by its dotted name. It is looked up once.
pub struct Value(&'static str, PyOnceLock<Py<PyAny>>);

impl Value {
    pub const fn named(name: &'static str) -> Self {
        Self(name, PyOnceLock::new())
    }

    #[inline]
    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Any<'py>> {
        let find = || self.0.split('.').try_fold(py.import("graze2d._values")?.into_any(), |at, name| at.getattr(name));
        Ok(self.1.get_or_try_init(py, || find().map(Bound::unbind))?.bind(py))
    }
}

/// Becomes a `graze2d.Vec2`.
pub struct Vector(pub Vec2);

impl<'py> IntoPyObject<'py> for Vector {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        static CLASS: Value = Value::named("Vec2");
        // A named tuple's own constructor is Python code, and takes twice as long.
        static NEW_TUPLE: Value = Value::named("new_tuple");
        NEW_TUPLE.get(py)?.call1((CLASS.get(py)?, (self.0.x, self.0.y)))
    }
}

pub fn vectors(points: &[Vec2]) -> Vec<Vector> {
    points.iter().copied().map(Vector).collect()
}

pub fn relation(py: Python, relation: Relation) -> PyResult<Any> {
    static APART: Value = Value::named("Relation.APART");
    static TOUCHING: Value = Value::named("Relation.TOUCHING");
    static OVERLAPPING: Value = Value::named("Relation.OVERLAPPING");
    match relation {
        Relation::Apart => APART.get(py).cloned(),
        Relation::Touching => TOUCHING.get(py).cloned(),
        Relation::Overlapping => OVERLAPPING.get(py).cloned(),
    }
}

/// What `__reduce__` returns: the function that makes the object again, and its arguments.
pub type Reduced<'py, Arguments> = PyResult<(Any<'py>, Arguments)>;

/// The bytes that a pickle holds. Users store them.
pub fn saved<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(py, &graze2d_binding::to_bytes(value).map_err(pyo3::exceptions::PyValueError::new_err)?))
}

pub fn loaded<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    graze2d_binding::from_bytes(bytes).map_err(pyo3::exceptions::PyValueError::new_err)
}

/// `Name(field=value, ...)`.
pub fn repr_of_fields(object: &Any, fields: &[&str]) -> PyResult<String> {
    let field = |name: &&str| Ok(format!("{name}={}", object.getattr(*name)?.repr()?));
    let fields = fields.iter().map(field).collect::<PyResult<Vec<_>>>()?;
    Ok(format!("{}({})", object.get_type().name()?, fields.join(", ")))
}
