//! Which bodies a query considers, from its keyword arguments.

use super::state::Bodies;
use super::{Body, World};
use crate::arguments::{Any, Keywords, bits, each};
use crate::errors::{OrRaise, wrong_type};
use graze2d::BodyId;
use graze2d_binding::{FilterOptions, Search};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// Runs a query by these keywords. Once `accept` has raised, it is not asked again, and that is the outcome.
pub fn search<R>(
    world: &Bound<World>,
    keywords: Keywords,
    query: impl FnOnce(Search<&mut dyn FnMut(BodyId) -> bool>, &Bodies) -> R,
) -> PyResult<R> {
    let mut options = FilterOptions { layers: None, sensors: true, heeding_one_way: false };
    let mut families = Vec::new();
    let mut without = Vec::new();
    let mut accept = None;
    for (key, value) in keywords.into_iter().flatten() {
        match key.cast::<PyString>()?.to_str()? {
            "layers" => {
                let number = value.extract().map_err(|_| wrong_type("layers", "an integer", &value))?;
                options.layers = Some(bits(number, "layers")?);
            }
            "sensors" => options.sensors = value.is_truthy()?,
            "heeding_one_way" => options.heeding_one_way = value.is_truthy()?,
            "without" | "without_family" | "accept" if value.is_none() => {}
            "without" => without = one_or_several(&value, world, "without")?,
            "without_family" => families = one_or_several(&value, world, "without_family")?,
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
    let search = Search::new(options, families, without, ask.as_mut().map(|ask| ask as _)).or_raise()?;
    let found = world.get().read(world.py(), |bodies| query(search, bodies))?;
    failure.map_or(Ok(found), Err)
}

fn one_or_several(value: &Any, world: &Bound<World>, name: &str) -> PyResult<Vec<BodyId>> {
    match value.is_instance_of::<Body>() {
        true => Ok(vec![Body::id_in(value, world, name)?]),
        false => each(value, name, |body| Body::id_in(body, world, "body")),
    }
}
