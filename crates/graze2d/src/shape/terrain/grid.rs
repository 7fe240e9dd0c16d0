//! A grid of tiles. The methods that need a query are in `query::grid`.

use super::{Block, Cells, Tile};
use crate::Error;
use crate::math::{Pose, Vec2, checked_offset, if_sole_owner, vec2};
use crate::shape::Rect;
use alloc::sync::Arc;
use core::fmt;

/// Cells in columns and rows, each with a tile number. It takes a little over two bytes a cell.
///
/// It answers as its tiles would if each were a body, except that seams do not exist: a point or a segment between two
/// solid tiles is inside, and a contact is the way out of the whole. [`Hit::part`](crate::Hit::part) names the cell.
///
/// Tile 0 is empty, and the rest are full until they are [defined](Self::define). Clones share all but what is edited.
///
/// ```
/// use graze2d::{Collide, Grid, Rect};
///
/// let mut grid = Grid::new(100, 20, [16.0, 16.0])?;
/// grid.fill(&Rect::new(0.0, 160.0, 1600.0, 160.0), 1);
/// grid.set([2, 10], 0)?;
/// let hit = grid.raycast([40.0, 0.0], [40.0, 300.0]).unwrap();
/// assert_eq!((hit.point.y, grid.cell_of(hit.part)), (176.0, Some([2, 11])));
/// # Ok::<(), graze2d::Error>(())
/// ```
///
/// [Placing](crate::Collide::placed) a grid takes constant time: it keeps a pose, and its tiles are rounded once from
/// that. Its [`bounds`](crate::Collide::bounds) hold all its cells, empty ones too, and whatever may overhang.
#[derive(Clone)]
pub struct Grid {
    pub(crate) cells: Arc<Cells>,
    /// Boxed, to keep a `Shape` small.
    pose: Option<Arc<Pose>>,
}

impl Grid {
    /// An empty grid whose cell `[0, 0]` starts at the origin.
    ///
    /// # Errors
    /// If a side has no cells or more than 65,536, there are more than 8,192² in all, or the cell size is not positive
    /// and finite.
    pub fn new(columns: u32, rows: u32, cell_size: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Cells::new(columns, rows, vec2(cell_size)).map(Self::of_cells)
    }

    pub(crate) fn of_cells(cells: Cells) -> Self {
        Self { cells: Arc::new(cells), pose: None }
    }

    /// The number of cells along x.
    #[inline]
    pub fn columns(&self) -> u32 {
        self.cells.columns
    }

    /// The number of cells along y.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.cells.rows
    }

    /// The width and height of a cell.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        self.cells.cell_size
    }

    /// The tile in a cell, which is `[column, row]`. `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: [u32; 2]) -> Option<u16> {
        self.cells.holds(cell).then(|| self.cells.tile(cell))
    }

    /// Puts a tile in a cell.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    #[inline]
    pub fn set(&mut self, cell: [u32; 2], tile: u16) -> Result<(), Error> {
        self.cells.holds(cell).then(|| self.put(cell, tile)).ok_or(Error::NoSuchCell(cell))
    }

    /// For a cell that is in the grid. If nothing changes, clones go on sharing its chunk.
    #[inline]
    pub(crate) fn put(&mut self, cell: [u32; 2], tile: u16) {
        if self.set_in_place(cell, tile).is_none() && self.cells.tile(cell) != tile {
            Arc::make_mut(&mut self.cells).set(cell, tile);
        }
    }

    /// Like `set`, for a grid that nobody else can see. `None` if it is refused, or anything would have to be copied.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn set_in_place(&self, cell: [u32; 2], tile: u16) -> Option<bool> {
        if_sole_owner(&self.cells).filter(|cells| cells.holds(cell))?.set_in_place(cell, tile)
    }

    /// Says what a tile number stands for, also in the cells that already have it.
    ///
    /// # Errors
    /// If the number is 0, the shape is a grid or not finite, or a one-way normal is zero or not finite.
    pub fn define(&mut self, tile: u16, meaning: Tile) -> Result<(), Error> {
        Arc::make_mut(&mut self.cells).define(tile, meaning)
    }

    /// What a tile number stands for: what was [defined](Self::define), or else a full tile, and for 0 an empty one. Like the cells,
    /// it is in the grid's own coordinates, from before the grid was placed or mirrored.
    pub fn definition(&self, tile: u16) -> Tile {
        let undefined = if tile == 0 { Tile::empty() } else { Tile::full() };
        self.cells.definition(tile).map_or(undefined, |definition| definition.tile.clone())
    }

    /// The cell that a [part](crate::Hit::part) is.
    #[inline]
    pub fn cell_of(&self, part: u32) -> Option<[u32; 2]> {
        self.cells.cell_of(part)
    }

    /// The smallest rect that holds a cell. `None` outside the grid.
    pub fn cell_bounds(&self, cell: [u32; 2]) -> Option<Rect> {
        self.cells.holds(cell).then(|| self.composite().cover(&self.cells.rect(Block::at(cell))))
    }

    /// The same grid, moved by an offset.
    ///
    /// # Panics
    /// If the offset is not finite.
    #[must_use]
    #[track_caller]
    pub fn translated(&self, offset: impl Into<[f32; 2]>) -> Self {
        self.with_pose(Pose::at(checked_offset(offset)).after(self.pose()))
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        self.pose.as_deref().copied().unwrap_or(Pose::IDENTITY)
    }

    /// The same cells with this pose in place of its own.
    pub(crate) fn with_pose(&self, pose: Pose) -> Self {
        Self { cells: self.cells.clone(), pose: (pose != Pose::IDENTITY).then(|| Arc::new(pose)) }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.pose() == other.pose() && self.cells == other.cells
    }
}

/// It leaves out the tiles, of which there may be millions.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Grid")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .field("cell_size", &self.cell_size())
            .field("mirrored", &self.cells.is_mirrored())
            .field("pose", &self.pose())
            .finish_non_exhaustive()
    }
}
