//! Bodies that have parts: editing a grid in place, and asking about single parts.

use super::storage::Home;
use super::{BodyId, World};
use crate::Error;
use crate::math::{Vec2, vec2};
use crate::query::Collide;
use crate::query::composite::overlapped_parts;
use crate::shape::{Block, View};
use alloc::vec::Vec;

/// Grids and compounds.
impl<T> World<T> {
    /// Puts a tile in a cell of a body whose shape is a [`Grid`](crate::Grid). It takes constant time.
    ///
    /// ```
    /// use graze2d::{Body, Filter, Grid, World};
    ///
    /// let mut world = World::new();
    /// let level = world.insert(Body::fixed(Grid::new(2000, 600, [16.0, 16.0])?))?;
    /// world.set_tile(level, [3, 0], 1)?;
    /// let (body, hit) = world.raycast([0.0, 8.0], [900.0, 8.0], Filter::ALL).unwrap();
    /// assert_eq!((body, hit.part, hit.point.x), (level, 3, 48.0));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the body is no grid, or the cell is outside it.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: u16) -> Result<(), Error> {
        self.store.set_tile(id, cell, tile)
    }

    /// Puts a tile in every cell of a grid that a shape overlaps. The shape is in the world's coordinates.
    ///
    /// # Errors
    /// If the id is stale, or the body is no grid.
    pub fn fill_tiles(&mut self, id: BodyId, shape: &impl Collide, tile: u16) -> Result<(), Error> {
        self.fill_tiles_with(id, shape, |_, _| tile)
    }

    /// Hands `choose` every cell of a grid that a shape overlaps, with its tile, and puts in the tile that it returns. That
    /// can spare bedrock, or drop loot.
    ///
    /// # Errors
    /// As for `fill_tiles`.
    pub fn fill_tiles_with(
        &mut self,
        id: BodyId,
        shape: &impl Collide,
        mut choose: impl FnMut([u32; 2], u16) -> u16,
    ) -> Result<(), Error> {
        self.store.fill_tiles(id, shape.view(), &mut choose)
    }

    /// The [parts](crate::Hit::part) of a body that a shape overlaps, sensor tiles too, by rising number. There are none
    /// if the id is stale.
    pub fn parts<S: Collide>(&self, id: BodyId, shape: &S) -> impl Iterator<Item = u32> + use<T, S> {
        let parts = |body: super::BodyRef| body.posed().with_view(|whole| overlapped_parts(whole, shape.view()));
        self.store.body(id).map_or(Vec::new(), parts).into_iter()
    }

    /// The [smoothed normal](crate::Grid::slope_normal) of a grid around a point in the world. `None` also if the id is
    /// stale or the body is no grid.
    pub fn slope_normal(&self, id: BodyId, point: impl Into<[f32; 2]>, radius: f32) -> Option<Vec2> {
        let body = self.store.body(id).ok()?;
        body.posed().with_view(|shape| shape.composite()?.slope_normal(vec2(point), radius))
    }
}

impl super::BodyStore {
    #[inline]
    fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: u16) -> Result<(), Error> {
        if self.home_to_change(id)? == Home::Fixed && self.fixed.set_tile_in_place(id.index(), cell, tile).is_some() {
            return Ok(());
        }
        self.set_shared_tile(id, cell, tile)
    }

    #[inline(never)]
    fn set_shared_tile(&mut self, id: BodyId, cell: [u32; 2], tile: u16) -> Result<(), Error> {
        self.grid(id)?.0.get(cell).ok_or(Error::NoSuchCell(cell))?;
        self.edit_grid(id, Block::at(cell), &mut |grid| grid.put(cell, tile))
    }

    fn fill_tiles(
        &mut self,
        id: BodyId,
        shape: View,
        choose: &mut dyn FnMut([u32; 2], u16) -> u16,
    ) -> Result<(), Error> {
        let (grid, pose) = self.grid(id)?;
        let blocks = grid.blocks_overlapping(pose, shape);
        let Some(all) = blocks.iter().copied().reduce(Block::union) else { return Ok(()) };
        self.edit_grid(id, all, &mut |grid| grid.fill_blocks(&blocks, choose))
    }
}
