//! Grids, compounds and outlines under `serde`.

use super::runs::{LoadedChunks, runs_of};
use super::saved::{self, PlainFilling};
use crate::Error;
use crate::math::Vec2;
use crate::shape::{Cells, Compound, Filling, Grid, Outline, Shape, Tile};
use alloc::vec::Vec;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

saved_as!(Outline, Vec<Vec<Vec2>>, |it| it.rings().map(<[Vec2]>::to_vec).collect(), Outline::new);

saved_as!(Compound, Vec<Vec<saved::Leaf>>, save_compound, load_compound);

saved_as!(Grid, saved::Grid, save_grid, |it| load_grid(it, &mut LoadedChunks::default()));

/// `None` for a shape with parts.
fn save_leaf(shape: &Shape) -> Option<saved::Leaf> {
    Some(match shape.clone() {
        Shape::Point(point) => saved::Leaf::Point(point),
        Shape::Segment(segment) => saved::Leaf::Segment(segment),
        Shape::Rect(rect) => saved::Leaf::Rect(rect),
        Shape::Circle(circle) => saved::Leaf::Circle(circle),
        Shape::Capsule(capsule) => saved::Leaf::Capsule(capsule),
        Shape::Polygon(polygon) => saved::Leaf::Polygon(polygon),
        Shape::Outline(outline) => saved::Leaf::Outline(outline),
        Shape::Grid(_) | Shape::Compound(_) => return None,
    })
}

fn load_leaf(leaf: saved::Leaf) -> Shape {
    match leaf {
        saved::Leaf::Point(point) => point.into(),
        saved::Leaf::Segment(segment) => segment.into(),
        saved::Leaf::Rect(rect) => rect.into(),
        saved::Leaf::Circle(circle) => circle.into(),
        saved::Leaf::Capsule(capsule) => capsule.into(),
        saved::Leaf::Polygon(polygon) => polygon.into(),
        saved::Leaf::Outline(outline) => outline.into(),
    }
}

fn save_compound(compound: &Compound) -> Vec<Vec<saved::Leaf>> {
    compound.leaves_by_part().map(|leaves| leaves.iter().filter_map(save_leaf).collect()).collect()
}

fn load_compound(parts: Vec<Vec<saved::Leaf>>) -> Result<Compound, Error> {
    let parts = parts.into_iter().map(|leaves| Compound::new(leaves.into_iter().map(load_leaf)));
    Compound::new(parts.collect::<Result<Vec<_>, _>>()?)
}

fn save_tile(tile: &Tile) -> saved::Tile {
    let filling = match &tile.filling {
        Filling::Empty => PlainFilling::Empty,
        Filling::Full => PlainFilling::Full,
        Filling::Shape(Shape::Compound(compound)) => PlainFilling::Compound(compound.clone()),
        Filling::Shape(shape) => save_leaf(shape).map_or(PlainFilling::Empty, PlainFilling::Shape),
    };
    let filling = match filling {
        _ if tile.layers != u32::MAX => saved::Filling::Layered { layers: tile.layers, filling },
        PlainFilling::Empty => saved::Filling::Empty,
        PlainFilling::Full => saved::Filling::Full,
        PlainFilling::Shape(leaf) => saved::Filling::Shape(leaf),
        PlainFilling::Compound(compound) => saved::Filling::Compound(compound),
    };
    saved::Tile { filling, one_way: tile.one_way, sensor: tile.sensor }
}

fn load_tile(saved::Tile { filling, one_way, sensor }: saved::Tile) -> Tile {
    let (layers, filling) = match filling {
        saved::Filling::Empty => (u32::MAX, PlainFilling::Empty),
        saved::Filling::Full => (u32::MAX, PlainFilling::Full),
        saved::Filling::Shape(leaf) => (u32::MAX, PlainFilling::Shape(leaf)),
        saved::Filling::Compound(compound) => (u32::MAX, PlainFilling::Compound(compound)),
        saved::Filling::Layered { layers, filling } => (layers, filling),
    };
    let filling = match filling {
        PlainFilling::Empty => Filling::Empty,
        PlainFilling::Full => Filling::Full,
        PlainFilling::Shape(leaf) => Filling::Shape(load_leaf(leaf)),
        PlainFilling::Compound(compound) => Filling::Shape(compound.into()),
    };
    Tile { filling, one_way, sensor, layers }
}

pub fn save_grid(grid: &Grid) -> saved::Grid {
    let tiles = grid.cells.definitions().iter().map(|(number, it)| (*number, save_tile(&it.tile))).collect();
    saved::Grid {
        columns: grid.columns(),
        rows: grid.rows(),
        cell_size: grid.cells.step.narrow(),
        pose: grid.pose(),
        tiles,
        runs: runs_of(&grid.cells),
    }
}

pub fn load_grid(saved: saved::Grid, chunks: &mut LoadedChunks) -> Result<Grid, Error> {
    let Vec2 { x: width, y: height } = saved.cell_size;
    let mut cells = Cells::new(saved.columns, saved.rows, Vec2::new(width.abs(), height))?;
    if width < 0.0 {
        cells = cells.scaled(Vec2::new(1.0, 1.0), true)?;
    }
    let mut grid = Grid::of_cells(cells).with_pose(saved.pose);
    if saved.runs.iter().map(|&(_, len)| u64::from(len)).sum::<u64>() != u64::from(saved.columns * saved.rows) {
        return Err(Error::OutOfRange("runs", "as long in all as the grid has cells"));
    } else if !saved.tiles.is_sorted_by(|a, b| a.0 < b.0) {
        return Err(Error::OutOfRange("tiles", "listed by rising number"));
    }
    saved.tiles.into_iter().try_for_each(|(number, tile)| grid.define(number, load_tile(tile)))?;
    chunks.fill(alloc::sync::Arc::make_mut(&mut grid.cells), &saved.runs);
    Ok(grid)
}
