//! Grids, compounds and outlines.

use crate::memory::{answer, array, c_bool, list, maybe, non_null, options_or_default};
use crate::optional::graze_optional_bits;
use crate::polygon::{boxed, graze_polygon, graze_polygon_free, stored, wrong_kind};
use crate::shape::{graze_rect, graze_shape};
use crate::status::{Failure, Result, graze_status, guard};
use crate::vector::graze_vec2;
use graze2d::{Compound, Error, Grid, Outline, Shape};
use graze2d_binding::{TileOptions, bodies};
use std::ffi::c_void;

/// Cells in columns and rows, each with a tile number. Tile 0 is empty, and the rest are full until they are defined.
/// A world keeps its own copy: edit that with graze_world_set_tile.
///
/// This and the next two are the same type of handle as a polygon, so any `storage` can hold any of them, and
/// graze_shape_of makes a shape of each. A call that is given the wrong kind refuses it.
pub type graze_grid = graze_polygon;

/// Several shapes as one.
pub type graze_compound = graze_polygon;

/// Islands and holes.
pub type graze_outline = graze_polygon;

/// A cell of a grid.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_cell {
    pub column: u32,
    pub row: u32,
}

/// What a tile number stands for. All zero, or NULL, is a solid that fills its cell.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_tile {
    /// Unless zeroed, any shape but a grid, in the cell's own coordinates. It may overhang.
    pub shape: graze_shape,
    /// Unless zero, the tile is solid only to a mover that arrives from the side that this normal points to.
    pub one_way: graze_vec2,
    /// Found and reported, but never in a mover's way.
    pub sensor: c_bool,
    /// Nothing at all, as for a decoration.
    pub empty: c_bool,
    /// The tile is on only those of its body's layers that are among these: GRAZE_LAYERS(bits). The default is all.
    pub optional_layers: graze_optional_bits,
}

/// The size of a grid.
#[repr(C)]
pub struct graze_grid_size {
    pub columns: u32,
    pub rows: u32,
    pub cell_size: graze_vec2,
}

/// Sees a cell and its tile, and returns the tile to put there. It cannot ask the grid or its world anything.
pub type graze_choose_fn = Option<unsafe extern "C" fn(context: *mut c_void, cell: graze_cell, tile: u16) -> u16>;

impl From<graze_cell> for [u32; 2] {
    fn from(cell: graze_cell) -> Self {
        [cell.column, cell.row]
    }
}

impl From<[u32; 2]> for graze_cell {
    fn from([column, row]: [u32; 2]) -> Self {
        Self { column, row }
    }
}

pub(crate) unsafe fn chooser(choose: graze_choose_fn, context: *mut c_void) -> Result<impl Fn([u32; 2], u16) -> u16> {
    let choose = choose.ok_or_else(|| Failure::null("choose"))?;
    Ok(move |cell: [u32; 2], tile| unsafe { choose(context, cell.into(), tile) })
}

unsafe fn grid_of<'a>(grid: *const graze_grid) -> Result<&'a Grid> {
    if let Shape::Grid(grid) = unsafe { stored(grid, "grid")? } { Ok(grid) } else { Err(wrong_kind("grid")) }
}

/// No callback may run while it is held.
unsafe fn grid_to_edit<'a>(grid: *mut graze_grid) -> Result<&'a mut Grid> {
    let shape = &mut unsafe { non_null(grid, "grid")?.as_mut() }.0;
    if let Shape::Grid(grid) = shape { Ok(grid) } else { Err(wrong_kind("grid")) }
}

/// Makes an empty grid of up to 8,192² cells, whose first cell starts at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_new(
    columns: u32,
    rows: u32,
    cell_size: graze_vec2,
    out: *mut *mut graze_grid,
) -> graze_status {
    unsafe { answer("graze_grid_new", out, || Ok(boxed(Grid::new(columns, rows, cell_size)?))) }
}

/// Frees a grid. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_free(grid: *mut graze_grid) {
    unsafe { graze_polygon_free(grid) }
}

/// The columns, the rows and the size of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_get_size(grid: *const graze_grid, out: *mut graze_grid_size) -> graze_status {
    let size = |grid: &Grid| graze_grid_size {
        columns: grid.columns(),
        rows: grid.rows(),
        cell_size: grid.cell_size().into(),
    };
    unsafe { answer("graze_grid_get_size", out, || grid_of(grid).map(size)) }
}

/// The tile in a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_get(grid: *const graze_grid, cell: graze_cell, out: *mut u16) -> graze_status {
    unsafe { answer("graze_grid_get", out, || Ok(bodies::tile(grid_of(grid)?, cell.into())?)) }
}

/// Puts a tile in a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_set(grid: *mut graze_grid, cell: graze_cell, tile: u16) -> graze_status {
    guard("graze_grid_set", || Ok(unsafe { grid_to_edit(grid)? }.set(cell.into(), tile)?))
}

/// Says what a tile number stands for, also in the cells that already have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_define(
    grid: *mut graze_grid,
    tile: u16,
    meaning: *const graze_tile,
) -> graze_status {
    guard("graze_grid_define", || unsafe {
        let meaning = options_or_default(meaning);
        let meaning = TileOptions {
            shape: meaning.shape.unless_none("shape")?,
            empty: meaning.empty != 0,
            one_way: meaning.one_way.unless_zero(),
            sensor: meaning.sensor != 0,
            layers: meaning.optional_layers.checked("layers")?,
        };
        Ok(grid_to_edit(grid)?.define(tile, meaning.tile()?)?)
    })
}

/// What a tile number stands for. `storage` is as for graze_placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_definition(
    grid: *const graze_grid,
    tile: u16,
    storage: *mut *mut graze_polygon,
    out: *mut graze_tile,
) -> graze_status {
    unsafe {
        answer("graze_grid_definition", out, || {
            let meaning = TileOptions::from(grid_of(grid)?.definition(tile));
            let shape = meaning.shape.map(|shape| graze_shape::from_shape(shape, storage)).transpose()?;
            Ok(graze_tile {
                shape: shape.unwrap_or_default(),
                one_way: meaning.one_way.map_or(graze_vec2::ZERO, Into::into),
                sensor: meaning.sensor.into(),
                empty: meaning.empty.into(),
                optional_layers: graze_optional_bits { value: meaning.layers.unwrap_or(u32::MAX), is_set: 1 },
            })
        })
    }
}

/// Puts a tile in every cell that a shape overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_fill(grid: *mut graze_grid, shape: graze_shape, tile: u16) -> graze_status {
    guard("graze_grid_fill", || unsafe {
        let shape = shape.checked("shape")?;
        grid_to_edit(grid).map(|grid| grid.fill(&shape, tile))
    })
}

/// Like graze_grid_fill, with the tile that `choose` picks for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_fill_with(
    grid: *mut graze_grid,
    shape: graze_shape,
    choose: graze_choose_fn,
    context: *mut c_void,
) -> graze_status {
    guard("graze_grid_fill_with", || unsafe {
        let mut edited = grid_of(grid)?.clone();
        edited.fill_with(&shape.checked("shape")?, chooser(choose, context)?);
        grid_to_edit(grid).map(|grid| *grid = edited)
    })
}

/// The cell that holds a point. `found` is false outside the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_cell_at(
    grid: *const graze_grid,
    point: graze_vec2,
    found: *mut bool,
    out: *mut graze_cell,
) -> graze_status {
    unsafe {
        maybe("graze_grid_cell_at", (found, out), || {
            Ok(grid_of(grid)?.cell_at(point.checked("point")?).map(Into::into))
        })
    }
}

/// The cell that the `part` of a hit is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_cell_of(grid: *const graze_grid, part: u32, out: *mut graze_cell) -> graze_status {
    let no_cell = || Failure::invalid(format!("`part` is {part}, which is no cell of the grid"));
    unsafe { answer("graze_grid_cell_of", out, || grid_of(grid)?.cell_of(part).map(Into::into).ok_or_else(no_cell)) }
}

/// The smallest rect that holds a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_cell_bounds(
    grid: *const graze_grid,
    cell: graze_cell,
    out: *mut graze_rect,
) -> graze_status {
    let cell = cell.into();
    unsafe {
        answer("graze_grid_cell_bounds", out, || {
            Ok(grid_of(grid)?.cell_bounds(cell).ok_or(Error::NoSuchCell(cell))?.into())
        })
    }
}

/// The normal of the ground within `radius` of a point, smoothed over its pixels. Zero where there is no surface.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_grid_slope_normal(
    grid: *const graze_grid,
    point: graze_vec2,
    radius: f32,
    out: *mut graze_vec2,
) -> graze_status {
    unsafe {
        answer("graze_grid_slope_normal", out, || {
            Ok(grid_of(grid)?.slope_normal(point.checked("point")?, checked_radius(radius)?).unwrap_or_default().into())
        })
    }
}

pub(crate) fn checked_radius(radius: f32) -> Result<f32> {
    Ok(graze2d::Circle::try_new([0.0, 0.0], radius)?.radius())
}

/// Makes a compound of these parts. The `part` of a hit on it is the index of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_compound_new(
    shapes: *const graze_shape,
    shape_count: usize,
    out: *mut *mut graze_compound,
) -> graze_status {
    unsafe {
        answer("graze_compound_new", out, || Ok(boxed(Compound::new(graze_shape::all_checked(shapes, shape_count)?)?)))
    }
}

/// Makes a chain of segments. Part `i` runs from point `i` to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_compound_polyline(
    points: *const graze_vec2,
    point_count: usize,
    out: *mut *mut graze_compound,
) -> graze_status {
    unsafe {
        answer("graze_compound_polyline", out, || {
            Ok(boxed(Compound::polyline(array(points, point_count, "points")?.iter().copied())?))
        })
    }
}

/// Frees a compound. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_compound_free(compound: *mut graze_compound) {
    unsafe { graze_polygon_free(compound) }
}

/// Lists the parts. Each that is no plain value borrows a new handle, which is yours to free. That is
/// so only if all fit: a short buffer gets nothing but the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_compound_shapes(
    compound: *const graze_compound,
    out: *mut graze_shape,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_compound_shapes", (out, capacity, count), |buffer| {
            let Shape::Compound(compound) = stored(compound, "compound")? else { return Err(wrong_kind("compound")) };
            let parts: Vec<_> = compound.shapes().collect();
            buffer.require_room(parts.len())?;
            let parts: Result<Vec<_>> =
                parts.into_iter().map(|part| graze_shape::from_shape(part, &mut std::ptr::null_mut())).collect();
            buffer.fill(parts?.into_iter())
        })
    }
}

/// Makes islands and holes from simple rings that do not meet. A point is inside if an odd number of them hold it.
/// `points` has the rings one after the other, and `lengths` the number of points in each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_outline_new(
    points: *const graze_vec2,
    lengths: *const usize,
    ring_count: usize,
    out: *mut *mut graze_outline,
) -> graze_status {
    unsafe {
        answer("graze_outline_new", out, || {
            let lengths = array(lengths, ring_count, "lengths")?;
            let mut rest = array(points, lengths.iter().fold(0, |sum, &length| length.saturating_add(sum)), "points")?;
            let rings = lengths.iter().map(|&length| rest.split_off(..length).unwrap_or_default().iter().copied());
            Ok(boxed(Outline::new(rings)?))
        })
    }
}

/// Frees an outline. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_outline_free(outline: *mut graze_outline) {
    unsafe { graze_polygon_free(outline) }
}

/// Lists the corners of one ring. Past the last ring there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_outline_ring(
    outline: *const graze_outline,
    ring: usize,
    out: *mut graze_vec2,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_outline_ring", (out, capacity, count), |buffer| {
            let Shape::Outline(outline) = stored(outline, "outline")? else { return Err(wrong_kind("outline")) };
            buffer.fill(outline.rings().nth(ring).unwrap_or_default().iter().map(|&corner| corner.into()))
        })
    }
}
