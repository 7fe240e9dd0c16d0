//! The WebAssembly under `graze2d/levels`. It has a memory of its own, so shapes cross to the main module as saved bytes.

use graze2d::{Shape, Vec2};
use graze2d_binding::levels::{self, Property, Source};
use serde_json::{Value, json};
use std::io;
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Files;

    /// It never throws, and gives nothing for a file that it does not have.
    #[wasm_bindgen(method)]
    fn read(this: &Files, path: &str) -> Option<Vec<u8>>;
}

/// The rules of a load, and the levels that it chooses.
#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    rules: levels::Rules,
    levels: Vec<String>,
    /// The bytes of the last load's shapes, one after another.
    shapes: Vec<u8>,
}

fn vector(vector: Vec2) -> Value {
    json!({ "x": vector.x, "y": vector.y })
}

fn property(value: &Property) -> Value {
    match value {
        Property::Bool(value) => json!(value),
        Property::Int(value) => json!(value),
        Property::Object(id) => json!(id),
        Property::Float(value) => json!(value),
        Property::Class(members) => properties(members),
        Property::List(items) => items.iter().map(property).collect(),
        text => json!(text.as_str()),
    }
}

fn properties<'a>(all: impl IntoIterator<Item = (impl ToString, &'a Property)>) -> Value {
    all.into_iter().map(|(name, value)| (name.to_string(), property(value))).collect()
}

fn source(source: &Source, cell: Option<[i32; 2]>, tiles: Value) -> Value {
    json!({
        "name": source.name(),
        "kind": source.class(),
        "layer": levels::layer_path(source),
        "visible": source.layer().is_visible(),
        "id": source.id(),
        "tile": source.tile(),
        "cell": cell.map(|[column, row]| json!({ "column": column, "row": row })),
        "properties": properties(source.properties()),
        "layerProperties": properties(levels::layer_properties(source)),
        "tiles": tiles,
    })
}

impl Loader {
    fn change(&mut self, change: impl FnOnce(levels::Rules) -> levels::Rules) {
        self.rules = change(std::mem::take(&mut self.rules));
    }

    /// Where the shape's bytes begin and end.
    fn save(&mut self, shape: &Shape) -> Result<Value, JsError> {
        let start = self.shapes.len();
        self.shapes.extend(graze2d_binding::to_bytes(shape).map_err(|cause| JsError::new(&cause))?);
        Ok(json!([start, self.shapes.len()]))
    }
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(grids: bool, fill_closed_polylines: bool, pixels_per_unit: f32, y_up: bool) -> Self {
        let mut loader = Self::default();
        loader.change(|rules| rules.pixels_per_unit(pixels_per_unit));
        if y_up {
            loader.change(levels::Rules::y_up);
        }
        if grids {
            loader.change(levels::Rules::grids);
        }
        if fill_closed_polylines {
            loader.change(levels::Rules::fill_closed_polylines);
        }
        loader
    }

    pub fn level(&mut self, name: String) {
        self.levels.push(name);
    }

    pub fn layer(&mut self, name: String) {
        self.change(|rules| rules.layer(name));
    }

    pub fn solid(&mut self, name: String) {
        self.change(|rules| rules.solid(name));
    }

    pub fn keep(&mut self, selector: &str) {
        self.change(|rules| rules.keep(selector));
    }

    pub fn skip(&mut self, selector: &str) {
        self.change(|rules| rules.skip(selector));
    }

    pub fn sensor(&mut self, selector: &str) {
        self.change(|rules| rules.sensor(selector));
    }

    #[wasm_bindgen(js_name = oneWay)]
    pub fn one_way(&mut self, selector: &str, x: f32, y: f32) {
        self.change(|rules| rules.one_way(selector, [x, y]));
    }

    pub fn shape(&mut self, selector: &str, bytes: &[u8]) -> Result<(), JsError> {
        let shape: Shape = graze2d_binding::from_bytes(bytes).map_err(JsError::new)?;
        self.change(|rules| rules.shape(selector, shape));
        Ok(())
    }

    /// The map as JSON, in which each shape is a range of `shapes`.
    pub fn load(&mut self, path: &str, files: &Files) -> Result<String, JsError> {
        let mut read =
            |path: &Path| files.read(&path.to_string_lossy()).ok_or_else(|| io::Error::other("it could not be read"));
        let map = levels::load(Path::new(path), self.rules.clone(), &self.levels, Some(&mut read))?;
        // Each body becomes text at once, since a tree of values for a large map would not fit in memory.
        let mut bodies = Vec::with_capacity(map.bodies.len());
        for body in &map.bodies {
            let tiles = levels::tile_sources(body)
                .into_iter()
                .map(|(tile, it)| (tile.to_string(), source(&it, None, json!({}))));
            let source = source(&body.source, body.source.cell(), tiles.collect());
            let shape = self.save(&body.shape)?;
            let one_way = body.one_way.map(vector);
            bodies.push(
                json!({ "shape": shape, "sensor": body.is_sensor, "oneWay": one_way, "source": source }).to_string(),
            );
        }
        let mut levels = Vec::new();
        for level in &map.levels {
            let bounds = self.save(&level.bounds.into())?;
            levels.push(json!({ "name": level.name, "bounds": bounds, "properties": properties(&level.properties) }));
        }
        let rest = json!({
            "size": vector(map.size),
            "tileSize": vector(map.tile_size),
            "properties": properties(&map.properties),
            "levels": levels,
            "warnings": map.warnings,
        });
        Ok(format!("[{rest},[{}]]", bodies.join(",")))
    }

    pub fn shapes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.shapes)
    }
}
