//! Loading many shapes. A save repeats a shape for each body that shared it, so equal ones are shared again.

use super::runs::LoadedChunks;
use super::saved;
use super::terrain::load_grid;
use crate::Error;
use crate::math::{Vec2, finite};
use crate::shape::{AsView, Cells, Grid, Shape};
use alloc::collections::BTreeMap;
use alloc::sync::Arc;

#[derive(Default)]
pub struct ShapeLoader {
    chunks: LoadedChunks,
    /// The last that was loaded with each fingerprint.
    shapes: BTreeMap<u64, Shape>,
    cells: BTreeMap<u64, Arc<Cells>>,
}

impl ShapeLoader {
    pub fn load(&mut self, shape: saved::Shape) -> Result<Shape, Error> {
        Ok(match shape {
            saved::Shape::Point(point) => finite(point, "point")?.into(),
            saved::Shape::Segment(segment) => segment.into(),
            saved::Shape::Rect(rect) => rect.into(),
            saved::Shape::Circle(circle) => circle.into(),
            saved::Shape::Capsule(capsule) => capsule.into(),
            saved::Shape::Polygon(polygon) => self.shared(polygon.into()),
            saved::Shape::Grid(grid) => self.load_grid(grid)?.into(),
            saved::Shape::Compound(compound) => self.shared(compound.into()),
            saved::Shape::Outline(outline) => self.shared(outline.into()),
        })
    }

    fn load_grid(&mut self, saved: saved::Grid) -> Result<Grid, Error> {
        let sizes = [saved.columns, saved.rows, saved.cell_size.x.to_bits(), saved.cell_size.y.to_bits()];
        let tiles = saved.tiles.iter().map(|&(number, _)| number.into());
        let runs = saved.runs.iter().flat_map(|&(tile, len)| [tile.into(), len]);
        let fingerprint = sizes.into_iter().chain(tiles).chain(runs).fold(0, mix);
        let mut grid = load_grid(saved, &mut self.chunks)?;
        grid.cells = share(&mut self.cells, fingerprint, grid.cells);
        Ok(grid)
    }

    fn shared(&mut self, shape: Shape) -> Shape {
        share(&mut self.shapes, mix_shape(0, &shape), shape)
    }
}

/// An earlier item that is equal, or else this one.
fn share<T: Clone + PartialEq>(loaded: &mut BTreeMap<u64, T>, fingerprint: u64, item: T) -> T {
    match loaded.get(&fingerprint) {
        Some(earlier) if *earlier == item => earlier.clone(),
        _ => {
            loaded.insert(fingerprint, item.clone());
            item
        }
    }
}

/// A step of a hash like FNV-1a, a word at a time. A collision only leaves two shapes unshared.
fn mix(hash: u64, word: u32) -> u64 {
    const PRIME: u64 = 0x100_0000_01b3;
    (hash ^ u64::from(word)).wrapping_mul(PRIME).rotate_left(u32::BITS / 2)
}

fn mix_shape(hash: u64, shape: &Shape) -> u64 {
    let mix_point = |hash: u64, point: Vec2| mix(mix(hash, point.x.to_bits()), point.y.to_bits());
    match (shape, shape.view().ring()) {
        (Shape::Compound(compound), _) => compound.leaves().iter().fold(hash, mix_shape),
        (_, Some(ring)) => ring.vertices().fold(hash, mix_point),
        _ => shape.view().bounds().corners().into_iter().fold(hash, mix_point),
    }
}
