//! What a Python world holds, and who may use it when.

use crate::detach_if_many;
use crate::errors::OrRaise;
use graze2d::{BodyId, Error};
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyList;
use std::cell::RefCell;

/// Each body carries its angle in degrees, as last given. Users store this, so it cannot change.
pub type Bodies = graze2d::World<f32>;

/// Bodies that can be changed and asked about in any order. There is no step to call, and no size or margin to choose.
///
/// A refused change changes nothing. The same calls give the same bits on every machine, and a copy or a pickle goes on exactly
/// as the original does. Threads may share a world: their calls take turns.
#[pyclass(module = "graze2d", frozen, weakref)]
pub struct World {
    /// Another thread waits at the mutex. A callback on this one gets past it, and the cell then lets it read but not write.
    bodies: ReentrantMutex<RefCell<Bodies>>,
    /// Each body's `data`, by its index. It is a Python list so that the garbage collector needs no lock to see into it.
    pub(super) data: Py<PyList>,
}

#[cold]
fn busy() -> PyErr {
    PyRuntimeError::new_err(graze2d_binding::CHANGED_IN_CALLBACK)
}

impl World {
    pub(super) fn of(bodies: Bodies, data: Bound<PyList>) -> Self {
        Self { bodies: ReentrantMutex::new(RefCell::new(bodies)), data: data.unbind() }
    }

    /// Keeps other threads out across several reads and writes.
    #[inline]
    pub(super) fn lock(&self, py: Python) -> ReentrantMutexGuard<'_, RefCell<Bodies>> {
        self.bodies.lock_py_attached(py)
    }

    #[inline]
    pub(super) fn read<R>(&self, py: Python, look: impl FnOnce(&Bodies) -> R) -> PyResult<R> {
        Ok(look(&*self.lock(py).try_borrow().map_err(|_| busy())?))
    }

    /// `change` must run no Python code.
    #[inline]
    pub(super) fn write<R>(&self, py: Python, change: impl FnOnce(&mut Bodies) -> Result<R, Error>) -> PyResult<R> {
        let outcome = change(&mut *self.lock(py).try_borrow_mut().map_err(|_| busy())?);
        outcome.or_raise()
    }

    /// Like `write`, for work on `count` things, or else on all the bodies.
    pub(super) fn write_at_length<R: Send>(
        &self,
        py: Python,
        count: Option<usize>,
        change: impl Send + FnOnce(&mut Bodies) -> Result<R, Error>,
    ) -> PyResult<R> {
        self.write(py, |bodies| detach_if_many(py, count.unwrap_or(bodies.len()), || change(bodies)))
    }

    /// The data of a body, unless it has been removed.
    #[inline]
    pub(super) fn data_of<'py>(&self, py: Python<'py>, id: BodyId) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.read(py, |bodies| bodies.contains(id).then(|| self.data.bind(py).get_item(id.index()).ok()).flatten())
    }

    /// Returns the old data. Dropping that can run any Python code, so it must outlive the rest of the change.
    pub(super) fn put_data<'py>(&self, id: BodyId, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let data = self.data.bind(value.py());
        while data.len() <= id.index() {
            data.append(value.py().None())?;
        }
        let old = data.get_item(id.index())?;
        data.set_item(id.index(), value)?;
        Ok(old)
    }
}
