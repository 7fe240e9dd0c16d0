//! The methods of a grid that need a query: filling a shape, finding a point's cell, and smoothing a normal.

use super::Collide;
use super::convex::Goal;
use crate::math::{Pose, Vec2, vec2};
use crate::shape::{Block, Composite, Grid, View};
use alloc::vec::Vec;

impl Grid {
    /// Puts a tile in every cell that a shape overlaps. The shape may reach beyond the grid.
    pub fn fill(&mut self, shape: &impl Collide, tile: u16) {
        self.fill_with(shape, |_, _| tile);
    }

    /// Hands `choose` every cell that a shape overlaps, with its tile, and puts in the tile that it returns.
    pub fn fill_with(&mut self, shape: &impl Collide, mut choose: impl FnMut([u32; 2], u16) -> u16) {
        self.fill_blocks(&self.blocks_overlapping(Pose::IDENTITY, shape.view()), &mut choose);
    }

    /// The cells that a shape overlaps, in a grid that a body holds at a pose.
    pub(crate) fn blocks_overlapping(&self, pose: Pose, shape: View) -> Vec<Block> {
        let mut blocks = Vec::new();
        let composite = Composite { pose: pose.after(self.pose()), ..self.composite() };
        composite.visit_meeting(&self.cells, shape, Goal::Overlap, &mut |block| blocks.push(block));
        blocks
    }

    pub(crate) fn fill_blocks(&mut self, blocks: &[Block], choose: &mut dyn FnMut([u32; 2], u16) -> u16) {
        blocks.iter().copied().flat_map(Block::cells).for_each(|cell| {
            let tile = choose(cell, self.cells.tile(cell));
            self.put(cell, tile);
        });
    }

    /// The cell that holds a point. On a seam it is the later one, by row and then by column. `None` outside the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let mut last = None;
        self.composite().visit_meeting(&self.cells, View::Point(&vec2(point)), Goal::Touch, &mut |block| {
            last = last.max(Some(self.cells.part_of(block.last)));
        });
        self.cell_of(last?)
    }

    /// The normal of the surface around a point, smoothed over the cells within a radius. On terrain that is made of
    /// pixels, every hit is on a face along an axis. This is the normal of the slope that they draw, for a bounce.
    ///
    /// Every tile that is no sensor counts as full. A radius of four to eight cells suits most games. `None` if the cells
    /// within it are all empty, or lie evenly around the point.
    ///
    /// ```
    /// use graze2d::{Collide, Grid, PixelMask};
    ///
    /// let hill = Grid::from_pixels(&PixelMask::from_fn(64, 64, |x, y| y < x)?, [1.0, 1.0])?;
    /// let hit = hill.raycast([32.5, 60.0], [32.5, 0.0]).unwrap();
    /// assert_eq!(hit.normal.to_array(), [0.0, 1.0]);
    /// let normal = hill.slope_normal(hit.point, 6.0).unwrap();
    /// assert!((normal.x + 0.707).abs() < 0.01 && (normal.y - 0.707).abs() < 0.01);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn slope_normal(&self, point: impl Into<[f32; 2]>, radius: f32) -> Option<Vec2> {
        self.composite().slope_normal(vec2(point), radius)
    }
}
