//! Grids, each by its slot in the table of shapes.

use crate::Result;
use crate::exchange::{Answer, Given};
use crate::mask::Mask;
use crate::numbers::{Reader, all, one};
use crate::shapes::{read_shape, with_stored, written};
use graze2d::{Error, Grid, Shape};
use graze2d_binding::{TileOptions, bodies};
use wasm_bindgen::prelude::*;

fn with_grid<R>(slot: u32, work: impl FnOnce(&mut Grid) -> std::result::Result<R, Error>) -> Result<R> {
    with_stored(slot, |shape| match shape {
        Shape::Grid(grid) => Ok(work(grid)?),
        _ => Err(Error::NotAGrid.into()),
    })
}

/// `tiles` is empty, or has them all, row by row.
#[wasm_bindgen(js_name = newGrid)]
pub fn new_grid(columns: u32, rows: u32, cell_size: Given, tiles: &[u16]) -> Result<Answer> {
    let mut grid = Grid::new(columns, rows, Reader::new(cell_size).vector())?;
    (0..).zip(tiles).try_for_each(|(index, &tile)| grid.set([index % columns, index / columns], tile))?;
    Ok(written(grid))
}

#[wasm_bindgen(js_name = gridFromPixels)]
pub fn grid_from_pixels(pixels: &Mask, cell_size: Given) -> Result<Answer> {
    Ok(written(Grid::from_pixels(&pixels.0, Reader::new(cell_size).vector())?))
}

#[wasm_bindgen(js_name = gridSize)]
pub fn grid_size(slot: u32) -> Result<Answer> {
    with_grid(slot, |grid| Ok(one(([grid.columns(), grid.rows()], grid.cell_size()))))
}

#[wasm_bindgen(js_name = gridTiles)]
pub fn grid_tiles(slot: u32) -> Result<Vec<u16>> {
    with_grid(slot, |grid| Ok((0..).map_while(|part| grid.get(grid.cell_of(part)?)).collect()))
}

#[wasm_bindgen(js_name = gridGet)]
pub fn grid_get(slot: u32, column: u32, row: u32) -> Result<u16> {
    with_grid(slot, |grid| bodies::tile(grid, [column, row]))
}

#[wasm_bindgen(js_name = gridSet)]
pub fn grid_set(slot: u32, column: u32, row: u32, tile: u16) -> Result<()> {
    with_grid(slot, |grid| grid.set([column, row], tile))
}

/// `given` has whether it is empty, whether it is a sensor, its one-way normal, its layers, and perhaps a shape.
#[wasm_bindgen(js_name = gridDefine)]
pub fn grid_define(slot: u32, tile: u16, given: Given) -> Result<()> {
    let mut given = Reader::new(given);
    let meaning = TileOptions {
        empty: given.flag(),
        sensor: given.flag(),
        one_way: given.optional(Reader::vector),
        layers: given.optional(Reader::whole),
        shape: given.optional(Reader::shape).transpose()?,
    };
    with_grid(slot, |grid| grid.define(tile, meaning.tile()?))
}

/// In the order that `gridDefine` takes.
#[wasm_bindgen(js_name = gridDefinition)]
pub fn grid_definition(slot: u32, tile: u16) -> Result<Answer> {
    let meaning: TileOptions = with_grid(slot, |grid| Ok(grid.definition(tile).into()))?;
    Ok(one((([meaning.empty, meaning.sensor], meaning.one_way), (meaning.layers, meaning.shape))))
}

/// Without a tile it changes nothing, and lists each cell with its tile.
#[wasm_bindgen(js_name = gridFill)]
pub fn grid_fill(slot: u32, shape: Given, tile: Option<u16>) -> Result<Answer> {
    let shape = read_shape(shape)?;
    let mut cells = Vec::new();
    with_grid(slot, |grid| {
        match tile {
            Some(tile) => grid.fill(&shape, tile),
            None => grid.fill_with(&shape, bodies::list_cells(&mut cells)),
        }
        Ok(())
    })?;
    Ok(all(cells))
}

#[wasm_bindgen(js_name = gridCellAt)]
pub fn grid_cell_at(slot: u32, point: Given) -> Result<Answer> {
    with_grid(slot, |grid| Ok(all(grid.cell_at(Reader::new(point).vector()))))
}

#[wasm_bindgen(js_name = gridCellBounds)]
pub fn grid_cell_bounds(slot: u32, column: u32, row: u32) -> Result<Answer> {
    with_grid(slot, |grid| grid.cell_bounds([column, row]).ok_or(Error::NoSuchCell([column, row]))).map(written)
}

#[wasm_bindgen(js_name = gridSlopeNormal)]
pub fn grid_slope_normal(slot: u32, point: Given, radius: f32) -> Result<Answer> {
    with_grid(slot, |grid| Ok(all(grid.slope_normal(Reader::new(point).vector(), radius))))
}
