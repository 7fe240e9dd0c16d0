//! The shapes that version 2 adds: grids, compounds and outlines. Version 3 adds mirrored grids, and layers for tiles.

use std::fmt::Display;

use graze2d::{Collide, Compound, Grid, Outline, Pose, Rotation, Shape, Tile};

use super::entry::{self, built};
use super::values::{Result, corner, members, mismatch, point, points, required, walk};

/// In all the grids of a scene: four of the largest.
const MAX_CELLS: u64 = 4 * 8192 * 8192;
/// Shapes within shapes.
const MAX_DEPTH: u8 = 8;

/// What the rest of a scene may hold.
pub struct Allowance {
    pub version: u8,
    cells: u64,
    depth: u8,
}

impl Allowance {
    pub fn new(version: u8) -> Self {
        Self { version, cells: MAX_CELLS, depth: MAX_DEPTH }
    }

    /// In an earlier scene, a key that version 3 adds is the user's own, and is ignored.
    fn since_version_3<'a>(&self, value: Option<&'a str>) -> Option<&'a str> {
        value.filter(|_| self.version >= 3)
    }

    /// Reads a shape that is within another.
    fn inner_shape(&mut self, json: &str) -> Result<Shape> {
        self.depth =
            self.depth.checked_sub(1).ok_or_else(|| format!("shapes are nested more than {MAX_DEPTH} deep"))?;
        let body = entry::read(json, self)?.body;
        self.depth += 1;
        match (body.is_sensor, body.one_way) {
            (false, None) => Ok(body.shape),
            _ => Err(r#""sensor" and "one_way" belong to a whole entry or tile, not to a shape within one"#.into()),
        }
    }
}

/// Reads each item of a list. An error says `what` it was, and its index.
fn each(json: &str, what: &str, mut read: impl FnMut(u32, &str) -> Result<()>) -> Result<()> {
    let mut indices = 0..;
    walk(json, '[', "a list", |_, item| {
        let index = indices.next().unwrap_or(u32::MAX);
        read(index, item).map_err(|cause| format!("{what} {index}: {cause}"))
    })
}

pub fn outline(json: &str) -> Result<Shape> {
    let mut rings = Vec::new();
    each(json, "ring", |_, ring| points(ring).map(|ring| rings.push(ring)))?;
    built(Outline::new(rings))
}

pub fn compound(json: &str, allowance: &mut Allowance) -> Result<Shape> {
    let mut parts = Vec::new();
    each(json, "part", |_, part| allowance.inner_shape(part).map(|part| parts.push(part)))?;
    built(Compound::new(parts))
}

pub fn grid(json: &str, allowance: &mut Allowance) -> Result<Shape> {
    let keys = ["columns", "rows", "cell", "mirrored", "position", "direction", "tiles", "cells"];
    let [columns, rows, cell, mirrored, position, direction, tiles, cells] =
        members(json, "an object with columns, rows, cell and cells", keys)?;
    let columns = whole(required(columns, "columns")?, "columns", u32::MAX)?;
    let rows = whole(required(rows, "rows")?, "rows", u32::MAX)?;
    let mut grid = Grid::new(columns, rows, corner(cell, "cell")?).map_err(|error| error.to_string())?;
    let cells_left = allowance.cells.checked_sub(u64::from(columns) * u64::from(rows));
    allowance.cells =
        cells_left.ok_or_else(|| format!("the scene's grids have more than the limit of {MAX_CELLS} cells"))?;

    each(tiles.unwrap_or("[]"), "entry", |_, tile| define(&mut grid, tile, allowance))
        .map_err(|cause| format!("tiles: {cause}"))?;
    each(required(cells, "cells")?, "row", |row, tiles| {
        each(tiles, "column", |column, tile| {
            grid.set([column, row], whole(tile, "the tile", u16::MAX)?).map_err(|error| error.to_string())
        })
    })?;
    let rotation = Rotation::try_from_direction(point(direction.unwrap_or("[1, 0]"), "direction")?);
    let position = point(position.unwrap_or("[0, 0]"), "position")?;
    let grid = match allowance.since_version_3(mirrored) {
        Some("true") => built(grid.scaled([-1.0, 1.0]))?,
        Some("false" | "null") | None => grid.into(),
        Some(other) => return Err(mismatch("mirrored", "true or false", other)),
    };
    built(rotation.map(|rotation| grid.placed(Pose::new(position, rotation))))
}

fn define(grid: &mut Grid, json: &str, allowance: &mut Allowance) -> Result<()> {
    let [number, shape, one_way, sensor, layers] =
        members(json, "an object with tile and shape", ["tile", "shape", "one_way", "sensor", "layers"])?;
    let tile = match shape.unwrap_or(r#""full""#) {
        r#""full""# => Tile::full(),
        r#""empty""# => Tile::empty(),
        other if other.starts_with('{') => Tile::shape(allowance.inner_shape(other)?),
        other => return Err(mismatch("shape", r#""full", "empty" or a shape"#, other)),
    };
    let tile = entry::role(one_way, sensor)?.given_to_tile(tile);
    let layers = allowance.since_version_3(layers).filter(|&json| json != "null");
    let tile = tile.layers(layers.map_or(Ok(u32::MAX), |json| whole(json, "layers", u32::MAX))?);
    grid.define(whole(required(number, "tile")?, "tile", u16::MAX)?, tile).map_err(|error| error.to_string())
}

/// Scripts write whole numbers as `3.0` too.
fn whole<T: TryFrom<u64> + Display>(json: &str, what: &str, most: T) -> Result<T> {
    let value = json.parse::<f64>().ok().filter(|value| *value >= 0.0 && value.fract() == 0.0);
    let value = value.and_then(|value| T::try_from(value as u64).ok());
    value.ok_or_else(|| mismatch(what, &format!("a whole number from 0 to {most}"), json))
}
