//! What a tile number stands for.

use crate::Error;
use crate::math::{Vec2, finite, vec2};
use crate::shape::{Rect, Shape};
use alloc::vec::Vec;

/// What the cells of a [`Grid`](super::Grid) with one tile number hold.
///
/// The builders check nothing; [`Grid::define`](super::Grid::define) refuses a bad tile.
///
/// ```
/// use graze2d::{Grid, Polygon, Rect, Tile};
///
/// let mut grid = Grid::new(40, 30, [16.0, 16.0])?;
/// grid.define(2, Tile::shape(Polygon::new([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]])?))?;
/// grid.define(3, Tile::shape(Rect::new(0.0, 0.0, 16.0, 4.0)).one_way([0.0, -1.0]))?;
/// grid.define(4, Tile::full().sensor())?;
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tile {
    pub(crate) filling: Filling,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) sensor: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Empty,
    Full,
    Shape(Shape),
}

/// What a part is to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solid,
    /// With the unit normal of its open side.
    OneWay(Vec2),
    Sensor,
}

impl Tile {
    const fn holding(filling: Filling) -> Self {
        Self { filling, one_way: None, sensor: false }
    }

    /// Nothing, as for a decoration.
    pub const fn empty() -> Self {
        Self::holding(Filling::Empty)
    }

    /// The whole cell.
    pub const fn full() -> Self {
        Self::holding(Filling::Full)
    }

    /// Any shape but a grid, in the cell's own coordinates: from zero to the cell's size. It may overhang.
    pub fn shape(shape: impl Into<Shape>) -> Self {
        Self::holding(Filling::Shape(shape.into()))
    }

    /// Makes the tile [one-way](crate::Body::one_way). The normal turns with the grid.
    pub fn one_way(self, normal: impl Into<[f32; 2]>) -> Self {
        Self { one_way: Some(vec2(normal)), ..self }
    }

    /// Makes the tile a [sensor](crate::Body::sensor): found and reported, but never in a mover's way.
    pub fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }
}

/// A tile that has been checked, for cells of one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub tile: Tile,
    pub leaves: Vec<Shape>,
    pub role: Role,
    /// Whether it is solid and fills its cell.
    pub is_full: bool,
}

impl Definition {
    pub fn new(tile: Tile, cell: Rect) -> Result<Self, Error> {
        let role = match tile.one_way.map(|normal| finite(normal, "normal")).transpose()? {
            Some(Vec2::ZERO) => return Err(Error::ZeroVector("normal")),
            _ if tile.sensor => Role::Sensor,
            Some(normal) => Role::OneWay(normal.to_f64().unit().round()),
            None => Role::Solid,
        };
        let mut leaves = Vec::new();
        match &tile.filling {
            Filling::Empty => {}
            Filling::Full => leaves.push(cell.into()),
            Filling::Shape(shape) => super::compound::add_leaves(shape.clone(), &mut leaves)?,
        }
        let is_full = role == Role::Solid && leaves == [cell.into()];
        Ok(Self { tile, leaves, role, is_full })
    }
}
