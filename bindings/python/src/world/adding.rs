//! Adding bodies to a world, with their data.

use super::state::World;
use crate::arguments::{Any, bits, each, optional_vector, shape};
use crate::errors::{OrRaise, wrong_type};
use crate::values::Value;
use graze2d::{Body, BodyId, Vec2};
use graze2d_binding::BodyOptions;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyMapping, PySet, PyString};

/// The keywords that all calls which add bodies have.
pub fn read_options(
    fixed: bool,
    sensor: bool,
    swept: bool,
    one_way: Option<&Any>,
    layers: i64,
    mask: i64,
) -> PyResult<BodyOptions> {
    let one_way = optional_vector(one_way, "one_way")?;
    let layers = Some(bits(layers, "layers")?);
    let mask = Some(bits(mask, "mask")?);
    Ok(BodyOptions { fixed, sensor, swept, one_way, layers, mask, ..BodyOptions::default() })
}

pub fn read_body(outline: &Any, options: BodyOptions) -> PyResult<Body<f32>> {
    options.body(shape(outline, "shape")?).or_raise()
}

/// Adds all the bodies or none. Each gets the data in its place, or None if there is none at all.
pub fn add_all(py: Python, world: &World, bodies: Vec<Body<f32>>, data: Option<Vec<Any>>) -> PyResult<Vec<BodyId>> {
    if let Some(data) = &data {
        super::bulk::check_count("data", data.len(), bodies.len())?;
    }
    let _turn = world.lock(py);
    let ids = world.write_at_length(py, Some(bodies.len()), |all| all.insert_all(bodies))?;
    let none = py.None().into_bound(py);
    for (index, &id) in ids.iter().enumerate() {
        world.put_data(id, data.as_ref().map_or(&none, |data| &data[index]))?;
    }
    Ok(ids)
}

/// An item for each body. What has no order, or is more likely meant as one value for all, is refused.
pub fn read_data<'py>(data: Option<&Any<'py>>) -> PyResult<Option<Vec<Any<'py>>>> {
    let Some(data) = data else { return Ok(None) };
    let is_one_value = data.is_instance_of::<PyString>()
        || data.is_instance_of::<PyBytes>()
        || data.is_instance_of::<PySet>()
        || data.is_instance_of::<PyFrozenSet>()
        || data.cast::<PyMapping>().is_ok();
    match data.try_iter() {
        Ok(items) if !is_one_value => items.collect::<PyResult<_>>().map(Some),
        _ => Err(wrong_type("data", "a list with an item for each body, such as [value] * count", data)),
    }
}

/// The bodies of a `Map`, each with its source.
pub fn read_map<'py>(
    map: &Any<'py>,
    position: Vec2,
    layers: i64,
    mask: i64,
) -> PyResult<(Vec<Body<f32>>, Vec<Any<'py>>)> {
    static MAP: Value = Value::named("Map");
    if !map.is_instance(MAP.get(map.py())?)? {
        return Err(wrong_type("map", "what load_map returns", map));
    }
    let bodies = each(&map.getattr("bodies")?, "map.bodies", |body| {
        let outline = body.getattr("shape")?;
        let sensor: bool = body.getattr("sensor")?.extract()?;
        let one_way: Option<Any> = body.getattr("one_way")?.extract()?;
        let options = BodyOptions { position, ..read_options(true, sensor, false, one_way.as_ref(), layers, mask)? };
        Ok((read_body(&outline, options)?, body.getattr("source")?))
    })?;
    Ok(bodies.into_iter().unzip())
}
