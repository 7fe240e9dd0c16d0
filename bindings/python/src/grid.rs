//! Grids of tiles.

use crate::arguments::{self, Any, distance, each, optional_vector, vector, whole_pair};
use crate::errors::{OrRaise, exception};
use crate::mask::PixelMask;
use crate::shape::{AnyShape, Shape};
use crate::shapes::inner;
use crate::values::{Value, Vector};
use graze2d::Error;
use graze2d_binding::TileOptions;
use graze2d_binding::bodies::{self, list_cells};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

/// Cells in columns and rows, each with a tile number: `grid[column, row] = 1`. It has no seams.
///
/// Tile 0 is empty, and the rest are full until they are defined. A world keeps a copy of its own: edit that through its body.
#[pyclass(module = "graze2d", extends = Shape, mapping)]
pub struct Grid;

pub type Cell = (u32, u32);

pub fn cell(value: &Any) -> PyResult<[u32; 2]> {
    let [column, row] = whole_pair(value, "cell")?;
    match (column.try_into(), row.try_into()) {
        (Ok(column), Ok(row)) => Ok([column, row]),
        _ => Err(PyIndexError::new_err(format!("cell [{column}, {row}] is outside the grid"))),
    }
}

/// Asks a callback for the new tile of each cell, before any is changed.
pub fn choose_tiles(cells: &mut [([u32; 2], u16)], choose: &Any) -> PyResult<()> {
    for ([column, row], tile) in cells {
        *tile = arguments::tile(&choose.call1(((*column, *row), *tile))?)?;
    }
    Ok(())
}

fn read<R>(this: &Bound<Grid>, look: impl FnOnce(&graze2d::Grid) -> R) -> PyResult<R> {
    Ok(look(inner!(Grid, &this.as_super().try_borrow()?.0)))
}

fn write<R>(this: &Bound<Grid>, edit: impl FnOnce(&mut graze2d::Grid) -> R) -> PyResult<R> {
    Ok(edit(inner!(Grid, &mut this.as_super().try_borrow_mut()?.0)))
}

/// A count of cells or pixels. The library refuses one that is too large.
pub fn side(count: i64, name: &'static str) -> PyResult<u32> {
    count.try_into().map_err(|_| exception(Error::OutOfRange(name, "neither negative nor above 65,536")))
}

#[pymethods]
impl Grid {
    #[new]
    fn new(columns: i64, rows: i64, cell_size: &Any) -> PyResult<PyClassInitializer<Self>> {
        let grid = graze2d::Grid::new(side(columns, "columns")?, side(rows, "rows")?, vector(cell_size, "cell_size")?);
        Ok(Shape::of(Self, grid.or_raise()?))
    }

    /// A grid of these tile numbers: lists of equal length, or an array of shape (rows, columns).
    #[staticmethod]
    fn from_rows(rows: &Any, cell_size: &Any) -> PyResult<AnyShape> {
        let cell_size = vector(cell_size, "cell_size")?;
        let rows = each(rows, "rows", |row| each(row, "row", arguments::tile))?;
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(index) = rows.iter().position(|row| row.len() != columns) {
            return Err(PyValueError::new_err(format!("row {index} of `rows` is not as long as the first")));
        }
        let size = (side(columns as i64, "columns")?, side(rows.len() as i64, "rows")?);
        let mut grid = graze2d::Grid::new(size.0, size.1, cell_size).or_raise()?;
        for (row, tiles) in (0..).zip(&rows) {
            (0..).zip(tiles).try_for_each(|(column, &tile)| grid.set([column, row], tile)).or_raise()?;
        }
        Ok(AnyShape(grid.into()))
    }

    /// A grid with a cell for each pixel, for terrain that can be blasted: tile 1 where the pixel is set.
    #[staticmethod]
    fn from_pixels(pixels: &Bound<PixelMask>, cell_size: &Any) -> PyResult<AnyShape> {
        let cell_size = vector(cell_size, "cell_size")?;
        let mask = &pixels.get().pixels;
        Ok(AnyShape(pixels.py().detach(|| graze2d::Grid::from_pixels(mask, cell_size)).or_raise()?.into()))
    }

    /// The number of cells along x.
    #[getter]
    fn columns(this: &Bound<Self>) -> PyResult<u32> {
        read(this, graze2d::Grid::columns)
    }

    /// The number of cells along y.
    #[getter]
    fn rows(this: &Bound<Self>) -> PyResult<u32> {
        read(this, graze2d::Grid::rows)
    }

    /// The width and height of a cell.
    #[getter]
    fn cell_size(this: &Bound<Self>) -> PyResult<Vector> {
        read(this, graze2d::Grid::cell_size).map(Vector)
    }

    fn __getitem__(this: &Bound<Self>, cell: &Any) -> PyResult<u16> {
        let cell = self::cell(cell)?;
        read(this, |grid| bodies::tile(grid, cell))?.or_raise()
    }

    fn __setitem__(this: &Bound<Self>, cell: &Any, tile: &Any) -> PyResult<()> {
        let cell = self::cell(cell)?;
        let tile = arguments::tile(tile)?;
        write(this, |grid| grid.set(cell, tile))?.or_raise()
    }

    /// Says what a tile number stands for: a shape in the cell's own coordinates, or else the whole cell, or nothing.
    ///
    /// `one_way` points to the side from which it is solid. A sensor is reported, but never blocks. The tile is on only those of
    /// its body's layers that are in `layers`.
    #[pyo3(signature = (tile, shape = None, *, empty = false, one_way = None, sensor = false, layers = u32::MAX.into()))]
    fn define(
        this: &Bound<Self>,
        tile: &Any,
        shape: Option<&Any>,
        empty: bool,
        one_way: Option<&Any>,
        sensor: bool,
        layers: i64,
    ) -> PyResult<()> {
        let number = arguments::tile(tile)?;
        let shape = shape.map(|shape| arguments::shape(shape, "shape")).transpose()?;
        let one_way = optional_vector(one_way, "one_way")?;
        let layers = Some(arguments::bits(layers, "layers")?);
        let meaning = TileOptions { shape, empty, one_way, sensor, layers }.tile().or_raise()?;
        write(this, |grid| grid.define(number, meaning))?.or_raise()
    }

    /// What a tile number stands for, in the words of `define`.
    fn definition<'py>(this: &Bound<'py, Self>, tile: &Any) -> PyResult<Any<'py>> {
        static TILE: Value = Value::named("Tile");
        let number = arguments::tile(tile)?;
        let TileOptions { shape, empty, one_way, sensor, layers } = read(this, |grid| grid.definition(number))?.into();
        TILE.get(this.py())?.call1((shape.map(AnyShape), empty, one_way.map(Vector), sensor, layers))
    }

    /// Puts a tile in every cell that a shape overlaps. `tile` may be a function of the cell and its old tile.
    fn fill(this: &Bound<Self>, shape: &Any, tile: &Any) -> PyResult<()> {
        let shape = arguments::shape(shape, "shape")?;
        if !tile.is_callable() {
            let tile = arguments::tile(tile)?;
            return write(this, |grid| grid.fill(&shape, tile));
        }
        let mut cells = Vec::new();
        write(this, |grid| grid.fill_with(&shape, list_cells(&mut cells)))?;
        choose_tiles(&mut cells, tile)?;
        write(this, |grid| cells.iter().try_for_each(|&(cell, tile)| grid.set(cell, tile)))?.or_raise()
    }

    /// The cell that holds a point, or None outside the grid.
    fn cell_at(this: &Bound<Self>, point: &Any) -> PyResult<Option<Cell>> {
        let point = vector(point, "point")?;
        read(this, |grid| grid.cell_at(point).map(Cell::from))
    }

    /// The cell that a hit's `part` is, or None if there is no such part.
    fn cell_of(this: &Bound<Self>, part: u32) -> PyResult<Option<Cell>> {
        read(this, |grid| grid.cell_of(part).map(Cell::from))
    }

    /// The smallest rect that holds a cell.
    fn cell_bounds(this: &Bound<Self>, cell: &Any) -> PyResult<AnyShape> {
        let cell = self::cell(cell)?;
        Ok(AnyShape(read(this, |grid| grid.cell_bounds(cell))?.ok_or(Error::NoSuchCell(cell)).or_raise()?.into()))
    }

    /// The normal of the ground within `radius` of a point, smoothed over its steps: what a bounce on pixels needs.
    fn slope_normal(this: &Bound<Self>, point: &Any, radius: f32) -> PyResult<Option<Vector>> {
        let point = vector(point, "point")?;
        let radius = distance(radius, "radius")?;
        read(this, |grid| grid.slope_normal(point, radius).map(Vector))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<{}>", crate::values::repr_of_fields(this, &["columns", "rows", "cell_size"])?))
    }
}
