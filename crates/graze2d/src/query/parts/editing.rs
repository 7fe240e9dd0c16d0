//! The methods of a grid that need a query: filling a shape, finding a point's cell, and smoothing a normal.

use super::search::{Scope, extent_of};
use crate::math::{Pose, Vec2, Wide, vec2};
use crate::query::convex::Goal;
use crate::query::form::Extent;
use crate::query::{Collide, fast};
use crate::shape::{Block, Cells, Grid, Parts, Rect, Role, View};
use alloc::vec::Vec;

impl Grid {
    /// Puts a tile in every cell that a shape overlaps. The shape may reach beyond the grid.
    pub fn fill(&mut self, shape: &impl Collide, tile: u16) {
        self.fill_with(shape, |_, _| tile);
    }

    /// Hands `choose` every cell that a shape overlaps, with its tile, and puts in the tile that it returns.
    pub fn fill_with(&mut self, shape: &impl Collide, mut choose: impl FnMut([u32; 2], u16) -> u16) {
        self.fill_posed(Pose::IDENTITY, shape.view(), &mut choose);
    }

    /// The same for a grid that a body holds at a pose.
    pub(crate) fn fill_posed(&mut self, pose: Pose, shape: View, choose: &mut dyn FnMut([u32; 2], u16) -> u16) {
        let mut blocks = Vec::new();
        let parts = Parts { pose: pose.after(self.pose()), ..self.parts() };
        parts.visit_meeting(&self.cells, shape, Goal::Overlap, &mut |block| blocks.push(block));
        for cell in blocks.into_iter().flat_map(Block::cells) {
            let tile = choose(cell, self.cells.tile(cell));
            self.put(cell, tile);
        }
    }

    /// The cell that holds a point. On a seam it is the later one, by row and then by column. `None` outside the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let mut last = None;
        self.parts().visit_meeting(&self.cells, View::Point(&vec2(point)), Goal::Touch, &mut |block| {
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
        self.parts().slope_normal(vec2(point), radius)
    }
}

impl Parts<'_> {
    /// Visits blocks that hold just the cells, empty or not, that meet a shape.
    fn visit_meeting(&self, cells: &Cells, shape: View, goal: Goal, visit: &mut dyn FnMut(Block)) {
        let cell = Rect::ordered(Vec2::ZERO, cells.cell_size);
        if let Some(block) = self.block_near(cells, extent_of(shape), &cell).filter(|_| shape.is_finite()) {
            self.visit_meeting_in(cells, block, shape, goal, visit);
        }
    }

    fn visit_meeting_in(&self, cells: &Cells, block: Block, shape: View, goal: Goal, visit: &mut dyn FnMut(Block)) {
        let Some(halves) = block.halves() else {
            return self.visit_block(cells, block, &mut |cell| {
                if fast::meets(cell.shape, shape, goal) {
                    visit(block);
                }
            });
        };
        let bounds = self.cover(&cells.rect(block));
        let is_inside = |corner: &Vec2| fast::meets(View::Point(corner), shape, Goal::Overlap);
        if shape.is_convex() && !bounds.is_saturated() && bounds.corners().iter().all(is_inside) {
            visit(block);
        } else if (Scope { shape: Some(shape), ..Scope::of(shape) }).admits(&bounds) {
            halves.into_iter().for_each(|half| self.visit_meeting_in(cells, half, shape, goal, visit));
        }
    }

    /// The direction in which the density of tiles falls fastest, once it is blurred by the kernel (1 - d²/r²)².
    pub fn slope_normal(&self, point: Vec2, radius: f32) -> Option<Vec2> {
        let cells = self.cells().filter(|_| point.is_finite() && radius > 0.0)?;
        let radius = f64::from(radius.min(f32::MAX));
        let rotation = self.pose.rotation();
        let local = rotation.turn_back(point.wide() - self.pose.position().wide());
        let middle = cells.cell_size.wide() * 0.5;
        let block = self.block_near(
            cells,
            Extent::at(point.wide()).grown(radius),
            &Rect::ordered(Vec2::ZERO, cells.cell_size),
        )?;
        let is_solid =
            |tile: u16| cells.definition(tile).map_or(tile != 0, |it| it.role != Role::Sensor && !it.leaves.is_empty());
        let (mut sum, mut total) = (Wide::ZERO, 0.0);
        for cell in block.cells().filter(|&cell| is_solid(cells.tile(cell))) {
            let away = (local - cells.corner(cell) - middle) / radius;
            let weight = (1.0 - away.length_squared()).max(0.0);
            sum += away * weight;
            total += weight;
        }
        // In solid ground, what is left of the sum comes of sampling the kernel at the cells alone.
        const LEAST_IMBALANCE: f64 = 0.02;
        (sum.length() > LEAST_IMBALANCE * total).then(|| rotation.turn(sum.unit().round()).unit().round())
    }
}
