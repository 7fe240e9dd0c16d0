//! Geometry from a fuzzer's bytes.

use graze2d::{Capsule, Circle, Compound, Grid, Outline, Polygon, Pose, Rect, Rotation, Segment, Shape, Tile, Vec2};

/// Gives zeros once the bytes run out.
#[derive(Clone)]
pub struct Numbers<'a>(pub &'a [u8]);

impl Numbers<'_> {
    pub fn has_more(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// Mostly small whole numbers, which tie; then tenths, their neighbours, and any bits at all.
    pub fn number(&mut self) -> f32 {
        let byte = self.byte();
        let small = f32::from((byte << 3).cast_signed() >> 3);
        match byte >> 5 {
            0..4 => small,
            4 => small * 0.1,
            5 => small.next_up(),
            6 => small + 1e7,
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    pub fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub fn pose(&mut self) -> Pose {
        let rotation = Rotation::try_from_degrees(15.0 * self.number()).unwrap_or_default();
        Pose::try_new(self.vector(), rotation).unwrap_or_default()
    }

    pub fn shape(&mut self) -> Option<Shape> {
        match self.byte() % 8 {
            0 => self.grid().map(Shape::from),
            1 => Compound::new([self.leaf()?, self.leaf()?]).ok().map(Shape::from),
            2 => Outline::new([(); 2].map(|()| [(); 3].map(|()| self.vector()))).ok().map(Shape::from),
            _ => self.leaf(),
        }
    }

    /// Of 4 × 4 cells, with empty and full tiles and two of any shape.
    fn grid(&mut self) -> Option<Grid> {
        let mut grid = Grid::new(4, 4, self.vector()).ok()?;
        for number in [2, 3] {
            let tile = self.leaf().map_or(Tile::full(), Tile::shape);
            let roles = [tile.clone(), tile.clone(), tile.clone().sensor(), tile.one_way([0.0, 1.0])];
            grid.define(number, roles[usize::from(self.byte() % 4)].clone()).ok()?;
        }
        for row in 0..4 {
            let tiles = self.byte();
            (0..4).try_for_each(|column| grid.set([column, row], (tiles >> (2 * column) & 3).into())).ok()?;
        }
        Some(grid)
    }

    fn leaf(&mut self) -> Option<Shape> {
        let kind = self.byte() % 10;
        let first = self.vector();
        match kind {
            0 => Rect::try_from_corners(first, self.vector()).map(Shape::from),
            1 => Circle::try_new(first, self.number()).map(Shape::from),
            2 => Capsule::try_new(first, self.vector(), self.number()).map(Shape::from),
            3 => Segment::try_new(first, self.vector()).map(Shape::from),
            4 => Ok(first.into()),
            _ => Polygon::new((3..kind).map(|_| self.vector()).chain([first])).map(Shape::from),
        }
        .ok()
    }
}
