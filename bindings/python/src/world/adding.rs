//! Adding bodies to a world, with their data.

use super::state::World;
use crate::arguments::{Any, bits, each, optional_vector, rotation, shape};
use crate::errors::wrong_type;
use crate::values::Value;
use graze2d::{Body, BodyId, Rotation, Shape, Vec2};
use pyo3::prelude::*;

/// What the bodies of one call have in common.
pub struct Options {
    degrees: f32,
    rotation: Rotation,
    fixed: bool,
    sensor: bool,
    one_way: Option<Vec2>,
    layers: u32,
    mask: u32,
}

impl Options {
    pub fn new(
        degrees: f32,
        fixed: bool,
        sensor: bool,
        one_way: Option<&Any>,
        layers: i64,
        mask: i64,
    ) -> PyResult<Self> {
        Ok(Self {
            degrees,
            rotation: rotation(degrees)?,
            fixed,
            sensor,
            one_way: optional_vector(one_way, "one_way")?,
            layers: bits(layers, "layers")?,
            mask: bits(mask, "mask")?,
        })
    }

    pub fn body(&self, shape: Shape, position: Vec2) -> Body<f32> {
        let mut body = if self.fixed { Body::fixed(shape) } else { Body::moving(shape) };
        if self.sensor {
            body = body.sensor();
        }
        if let Some(normal) = self.one_way {
            body = body.one_way(normal);
        }
        body.at(position).rotated(self.rotation).layers(self.layers).mask(self.mask).data(self.degrees)
    }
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

pub fn read_data<'py>(data: Option<&Any<'py>>) -> PyResult<Option<Vec<Any<'py>>>> {
    data.map(|data| each(data, "data", |item| Ok(item.clone()))).transpose()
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
        let options = Options::new(0.0, true, sensor, one_way.as_ref(), layers, mask)?;
        Ok((options.body(shape(&outline, "shape")?, position), body.getattr("source")?))
    })?;
    Ok(bodies.into_iter().unzip())
}
