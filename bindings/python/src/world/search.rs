//! Which bodies a query considers, from its keyword arguments.

use super::state::Bodies;
use super::{Body, World};
use crate::arguments::{Any, Keywords, bits, each};
use crate::errors::wrong_type;
use graze2d::{BodyId, Filter};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

pub struct Search<'a, 'py> {
    world: &'a Bound<'py, World>,
    pub filter: Filter,
    /// Sorted.
    without: Vec<BodyId>,
    accept: Option<Any<'py>>,
    /// What `accept` raised. It is not asked again.
    failure: Option<PyErr>,
}

impl<'a, 'py> Search<'a, 'py> {
    pub fn new(world: &'a Bound<'py, World>, keywords: Keywords<'_, 'py>) -> PyResult<Self> {
        let mut search = Self { world, filter: Filter::ALL, without: Vec::new(), accept: None, failure: None };
        let mut sensors = true;
        for (key, value) in keywords.into_iter().flatten() {
            match key.cast::<PyString>()?.to_str()? {
                "layers" => {
                    let layers = value.extract().map_err(|_| wrong_type("layers", "an integer", &value))?;
                    search.filter = Filter::layers(bits(layers, "layers")?);
                }
                "sensors" => sensors = value.is_truthy()?,
                "without" | "accept" if value.is_none() => {}
                "without" if value.is_instance_of::<Body>() => {
                    search.without = vec![Body::id_in(&value, world, "without")?]
                }
                "without" => search.without = each(&value, "without", |body| Body::id_in(body, world, "body"))?,
                "accept" if value.is_callable() => search.accept = Some(value),
                "accept" => return Err(wrong_type("accept", "a function of a body", &value)),
                other => return Err(PyTypeError::new_err(format!("a query has no keyword argument '{other}'"))),
            }
        }
        if !sensors {
            search.filter = search.filter.without_sensors();
        }
        search.without.sort_unstable();
        Ok(search)
    }

    /// For a query that takes no closure. A filter holds two bodies.
    pub fn filter_alone(&self) -> PyResult<Filter> {
        if self.accept.is_some() || self.without.len() > 2 {
            return Err(PyTypeError::new_err("this query takes no `accept`, and at most two bodies in `without`"));
        }
        Ok(self.without.iter().fold(self.filter, |filter, &id| filter.without(id)))
    }

    fn accepts(&mut self, id: BodyId) -> bool {
        if self.failure.is_some() || self.without.binary_search(&id).is_ok() {
            return false;
        }
        let Some(accept) = &self.accept else { return true };
        let answer = Body::handle(self.world, id).and_then(|body| accept.call1((body,))?.is_truthy());
        answer.map_err(|error| self.failure = Some(error)).unwrap_or(false)
    }

    /// Runs a query, which must pass each body that the filter lets through to the closure that it is given.
    pub fn run<R>(mut self, query: impl FnOnce(&Bodies, Filter, &mut dyn FnMut(BodyId) -> bool) -> R) -> PyResult<R> {
        let world = self.world;
        let found = world.get().read(world.py(), |bodies| query(bodies, self.filter, &mut |id| self.accepts(id)))?;
        self.failure.map_or(Ok(found), Err)
    }
}
