//! Grids, each by its slot in the table of shapes.

use crate::Result;
use crate::mask::Mask;
use crate::numbers::{Numbers, Reader, Write, all, one};
use crate::shapes::{read_shape, with_stored, written};
use graze2d::{Error, Grid, Shape, Tile};
use wasm_bindgen::prelude::*;

fn with_grid<R>(slot: u32, work: impl FnOnce(&mut Grid) -> std::result::Result<R, Error>) -> Result<R> {
    with_stored(slot, |shape| match shape {
        Shape::Grid(grid) => Ok(work(grid)?),
        _ => Err(Error::NotAGrid.into()),
    })
}

/// A closure for filling. Without a tile it changes nothing, and lists each cell with its tile.
pub fn filler(tile: Option<u16>, cells: &mut Numbers) -> impl FnMut([u32; 2], u16) -> u16 {
    move |cell, old| {
        tile.unwrap_or_else(|| {
            (cell, old).write(cells);
            old
        })
    }
}

/// `tiles` is empty, or has them all, row by row.
#[wasm_bindgen(js_name = newGrid)]
pub fn new_grid(columns: u32, rows: u32, cell_size: &[f64], tiles: &[u16]) -> Result<Numbers> {
    let mut grid = Grid::new(columns, rows, Reader::new(cell_size).vector())?;
    (0..).zip(tiles).try_for_each(|(index, &tile)| grid.set([index % columns, index / columns], tile))?;
    Ok(written(grid))
}

#[wasm_bindgen(js_name = gridFromPixels)]
pub fn grid_from_pixels(pixels: &Mask, cell_size: &[f64]) -> Result<Numbers> {
    Ok(written(Grid::from_pixels(&pixels.0, Reader::new(cell_size).vector())?))
}

#[wasm_bindgen(js_name = gridSize)]
pub fn grid_size(slot: u32) -> Result<Numbers> {
    with_grid(slot, |grid| Ok(one(([grid.columns(), grid.rows()], grid.cell_size()))))
}

#[wasm_bindgen(js_name = gridTiles)]
pub fn grid_tiles(slot: u32) -> Result<Vec<u16>> {
    with_grid(slot, |grid| Ok((0..).map_while(|part| grid.get(grid.cell_of(part)?)).collect()))
}

#[wasm_bindgen(js_name = gridGet)]
pub fn grid_get(slot: u32, column: u32, row: u32) -> Result<u16> {
    with_grid(slot, |grid| grid.get([column, row]).ok_or(Error::NoSuchCell([column, row])))
}

#[wasm_bindgen(js_name = gridSet)]
pub fn grid_set(slot: u32, column: u32, row: u32, tile: u16) -> Result<()> {
    with_grid(slot, |grid| grid.set([column, row], tile))
}

/// `given` has whether it is empty, whether it is a sensor, its one-way normal, and perhaps a shape.
#[wasm_bindgen(js_name = gridDefine)]
pub fn grid_define(slot: u32, tile: u16, given: &[f64]) -> Result<()> {
    let mut given = Reader::new(given);
    let is_empty = given.flag();
    let is_sensor = given.flag();
    let one_way = given.optional_vector();
    let mut meaning = match given.rest(Reader::shape)?.pop() {
        Some(_) if is_empty => return Err("a tile that is `empty` cannot have a `shape`".into()),
        Some(shape) => Tile::shape(shape),
        None if is_empty => Tile::empty(),
        None => Tile::full(),
    };
    if let Some(normal) = one_way {
        meaning = meaning.one_way(normal);
    }
    if is_sensor {
        meaning = meaning.sensor();
    }
    with_grid(slot, |grid| grid.define(tile, meaning))
}

#[wasm_bindgen(js_name = gridFill)]
pub fn grid_fill(slot: u32, shape: &[f64], tile: Option<u16>) -> Result<Numbers> {
    let shape = read_shape(shape)?;
    let mut cells = Numbers::new();
    with_grid(slot, |grid| {
        grid.fill_with(&shape, filler(tile, &mut cells));
        Ok(())
    })?;
    Ok(cells)
}

#[wasm_bindgen(js_name = gridCellAt)]
pub fn grid_cell_at(slot: u32, point: &[f64]) -> Result<Numbers> {
    with_grid(slot, |grid| Ok(all(grid.cell_at(Reader::new(point).vector()))))
}

#[wasm_bindgen(js_name = gridCellBounds)]
pub fn grid_cell_bounds(slot: u32, column: u32, row: u32) -> Result<Numbers> {
    with_grid(slot, |grid| grid.cell_bounds([column, row]).ok_or(Error::NoSuchCell([column, row]))).map(written)
}

#[wasm_bindgen(js_name = gridSlopeNormal)]
pub fn grid_slope_normal(slot: u32, point: &[f64], radius: f32) -> Result<Numbers> {
    with_grid(slot, |grid| Ok(all(grid.slope_normal(Reader::new(point).vector(), radius))))
}
