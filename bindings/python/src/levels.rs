//! Tiled maps and LDtk projects, as the plain Python classes of `graze2d._values`.

use crate::arguments::{Any, each, shape, vector};
use crate::errors::wrong_type;
use crate::shape::AnyShape;
use crate::values::{Value, Vector};
use graze2d_binding::levels::{self, MapBody, Property, Rules, Source};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::path::PathBuf;

/// One name, or several.
fn names(value: Option<&Any>, name: &str) -> PyResult<Vec<String>> {
    let text = |value: &Any| value.extract().map_err(|_| wrong_type(name, "text", value));
    match value {
        None => Ok(Vec::new()),
        Some(value) if value.is_instance_of::<PyString>() => Ok(vec![text(value)?]),
        Some(value) => each(value, name, text),
    }
}

fn entries<'py>(value: Option<&Any<'py>>, name: &str) -> PyResult<Vec<(String, Any<'py>)>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let items = value.call_method0("items").map_err(|_| wrong_type(name, "a dict by selector", value))?;
    each(&items, name, |entry| entry.extract())
}

fn write_property<'py>(py: Python<'py>, property: &Property) -> PyResult<Any<'py>> {
    match property {
        Property::Bool(value) => value.into_bound_py_any(py),
        Property::Int(value) => value.into_bound_py_any(py),
        Property::Object(id) => id.into_bound_py_any(py),
        Property::Float(value) => value.into_bound_py_any(py),
        Property::Class(members) => write_properties(py, members).map(Bound::into_any),
        Property::List(items) => {
            items.iter().map(|item| write_property(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        text => text.as_str().into_bound_py_any(py),
    }
}

fn write_properties<'a, 'py>(
    py: Python<'py>,
    properties: impl IntoIterator<Item = (impl AsRef<str>, &'a Property)>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, property) in properties {
        dict.set_item(name.as_ref(), write_property(py, property)?)?;
    }
    Ok(dict)
}

fn write_source<'py>(source: &Source, cell: Option<[i32; 2]>, tiles: Bound<'py, PyDict>) -> PyResult<Any<'py>> {
    static CLASS: Value = Value::named("Source");
    let py = tiles.py();
    let properties = write_properties(py, source.properties())?;
    let layer_properties = write_properties(py, levels::layer_properties(source))?;
    let cell = cell.map(<(i32, i32)>::from);
    let layer = levels::layer_path(source);
    let (name, class) = (source.name(), source.class());
    let is_visible = source.layer().is_visible();
    CLASS.get(py)?.call1((
        name,
        class,
        layer,
        source.id(),
        source.tile(),
        cell,
        properties,
        layer_properties,
        tiles,
        is_visible,
    ))
}

fn write_body(py: Python, body: MapBody) -> PyResult<Any> {
    static CLASS: Value = Value::named("MapBody");
    let tiles = PyDict::new(py);
    for (tile, source) in levels::tile_sources(&body) {
        tiles.set_item(tile, write_source(&source, None, PyDict::new(py))?)?;
    }
    let source = write_source(&body.source, body.source.cell(), tiles)?;
    CLASS.get(py)?.call1((AnyShape(body.shape), body.is_sensor, body.one_way.map(Vector), source))
}

/// Reads what collides in a Tiled map or an LDtk project. Hand the result to `World.add_map`.
///
/// With no options, all that has a shape of its own is solid. `layer`, `solid` and `level` take names: the layers to read,
/// those whose every tile is solid, and LDtk's levels. `keep`, `skip` and `sensor` take selectors, such as "collides",
/// "class=wall" or "tile=26". `one_way` maps selectors to normals, and `shapes` maps them to shapes for tiles. With `grids`,
/// each layer of cells is one Grid. `pixels_per_unit` and `y_up` give the map in the game's own coordinates.
///
/// Each of the map's `warnings`, such as that a rule picks nothing, is also issued as a UserWarning.
#[pyfunction]
#[pyo3(signature = (
    path, *, layer = None, solid = None, keep = None, skip = None, sensor = None, one_way = None, shapes = None,
    fill_closed_polylines = false, grids = false, level = None, pixels_per_unit = 1.0, y_up = false
))]
pub fn load_map<'py>(
    path: &Any<'py>,
    layer: Option<&Any>,
    solid: Option<&Any>,
    keep: Option<&Any>,
    skip: Option<&Any>,
    sensor: Option<&Any>,
    one_way: Option<&Any>,
    shapes: Option<&Any>,
    fill_closed_polylines: bool,
    grids: bool,
    level: Option<&Any>,
    pixels_per_unit: f32,
    y_up: bool,
) -> PyResult<Any<'py>> {
    static MAP: Value = Value::named("Map");
    static LEVEL: Value = Value::named("Level");
    let py = path.py();
    let file: PathBuf = path.extract().map_err(|_| wrong_type("path", "a path", path))?;
    let mut rules = Rules::new().pixels_per_unit(pixels_per_unit);
    rules = names(layer, "layer")?.into_iter().fold(rules, Rules::layer);
    rules = names(solid, "solid")?.into_iter().fold(rules, Rules::solid);
    rules = names(keep, "keep")?.iter().fold(rules, |rules, selector| rules.keep(selector));
    rules = names(skip, "skip")?.iter().fold(rules, |rules, selector| rules.skip(selector));
    rules = names(sensor, "sensor")?.iter().fold(rules, |rules, selector| rules.sensor(selector));
    for (selector, normal) in entries(one_way, "one_way")? {
        rules = rules.one_way(&selector, vector(&normal, "one_way")?);
    }
    for (selector, tile_shape) in entries(shapes, "shapes")? {
        rules = rules.shape(&selector, shape(&tile_shape, "shapes")?);
    }
    if fill_closed_polylines {
        rules = rules.fill_closed_polylines();
    }
    if grids {
        rules = rules.grids();
    }
    if y_up {
        rules = rules.y_up();
    }
    let chosen = names(level, "level")?;

    // So that a missing map raises FileNotFoundError, as with `open`.
    py.import("os")?.call_method1("stat", (path,))?;
    let map = py.detach(|| levels::load(&file, rules, &chosen, None));
    let map = map.map_err(|error| PyValueError::new_err(error.to_string()))?;

    for warning in &map.warnings {
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }

    let bodies = map.bodies.into_iter().map(|body| write_body(py, body)).collect::<PyResult<Vec<_>>>()?;
    let mut levels = Vec::new();
    for level in map.levels {
        levels.push(LEVEL.get(py)?.call1((
            level.name,
            AnyShape(level.bounds.into()),
            write_properties(py, &level.properties)?,
        ))?);
    }
    let properties = write_properties(py, &map.properties)?;
    MAP.get(py)?.call1((bodies, Vector(map.size), Vector(map.tile_size), properties, levels, map.warnings))
}
