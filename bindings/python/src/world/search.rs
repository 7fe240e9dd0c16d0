//! Which bodies a query considers, from its keyword arguments.

use super::state::Bodies;
use super::{Body, World};
use crate::arguments::{Keywords, bits, each};
use crate::errors::wrong_type;
use graze2d::BodyId;
use graze2d_binding::Search;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// Runs a query by these keywords. Once `accept` has raised, it is not asked again, and that is the outcome.
pub fn search<R>(
    world: &Bound<World>,
    keywords: Keywords,
    query: impl FnOnce(Search<&mut dyn FnMut(BodyId) -> bool>, &Bodies) -> R,
) -> PyResult<R> {
    let mut layers = None;
    let mut sensors = true;
    let mut without = Vec::new();
    let mut accept = None;
    for (key, value) in keywords.into_iter().flatten() {
        match key.cast::<PyString>()?.to_str()? {
            "layers" => {
                let number = value.extract().map_err(|_| wrong_type("layers", "an integer", &value))?;
                layers = Some(bits(number, "layers")?);
            }
            "sensors" => sensors = value.is_truthy()?,
            "without" | "accept" if value.is_none() => {}
            "without" if value.is_instance_of::<Body>() => without = vec![Body::id_in(&value, world, "without")?],
            "without" => without = each(&value, "without", |body| Body::id_in(body, world, "body"))?,
            "accept" if value.is_callable() => accept = Some(value),
            "accept" => return Err(wrong_type("accept", "a function of a body", &value)),
            other => return Err(PyTypeError::new_err(format!("a query has no keyword argument '{other}'"))),
        }
    }

    let mut failure = None;
    let mut ask = accept.map(|accept| {
        let failure = &mut failure;
        move |id| {
            let answer = || accept.call1((Body::handle(world, id)?,))?.is_truthy();
            failure.is_none() && answer().map_err(|error| *failure = Some(error)).unwrap_or(false)
        }
    });
    let search = Search::new(layers, sensors, without, ask.as_mut().map(|ask| ask as _));
    let found = world.get().read(world.py(), |bodies| query(search, bodies))?;
    failure.map_or(Ok(found), Err)
}
