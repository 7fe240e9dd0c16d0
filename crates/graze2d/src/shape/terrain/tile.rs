//! What a tile number stands for.

use crate::Error;
use crate::math::{DVec2, Vec2, finite, vec2};
use crate::shape::{AsView, Rect, Shape};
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
    pub(crate) layers: u32,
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
        Self { filling, one_way: None, sensor: false, layers: u32::MAX }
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

    /// Puts the tile on only those of its body's [layers](crate::Body::layers) that are in `bits`, for queries, pairs and moves.
    /// So a window can stop walkers, and not sight. Cells that are on all layers are the quickest.
    pub fn layers(self, bits: u32) -> Self {
        Self { layers: bits, ..self }
    }

    /// The shape that was given to [`shape`](Self::shape). `None` for a tile that is empty or [full](Self::is_full).
    pub fn local_shape(&self) -> Option<&Shape> {
        if let Filling::Shape(shape) = &self.filling { Some(shape) } else { None }
    }

    /// Whether the tile was made by [`full`](Self::full).
    pub fn is_full(&self) -> bool {
        self.filling == Filling::Full
    }

    /// The normal that was given to [`one_way`](Self::one_way).
    pub fn one_way_normal(&self) -> Option<Vec2> {
        self.one_way
    }

    /// Whether the tile is a [`sensor`](Self::sensor).
    pub fn is_sensor(&self) -> bool {
        self.sensor
    }

    /// The bits that were given to [`layers`](Self::layers). By default all are set.
    pub fn layer_bits(&self) -> u32 {
        self.layers
    }

    /// For cells that have grown by these positive factors.
    pub(super) fn scaled(&self, factors: Vec2) -> Self {
        let scale = |shape: &Shape| Filling::Shape(shape.view().scaled_unless_a_grid(factors));
        // A face that is stretched along x turns its normal towards y.
        let tilt = |normal: Vec2| match factors.x == factors.y || normal.x == 0.0 || normal.y == 0.0 {
            true => normal,
            false => normal.to_f64().scaled(DVec2::new(factors.y.into(), factors.x.into())).unit().round(),
        };
        let filling = self.local_shape().map_or_else(|| self.filling.clone(), scale);
        Self { filling, one_way: self.one_way.map(tilt), ..*self }
    }
}

/// Which tiles of a grid a query or a mover sees.
#[derive(Clone, Copy, Debug)]
pub struct TileFilter {
    pub layers: u32,
    pub takes_sensors: bool,
    pub takes_one_ways: bool,
}

impl TileFilter {
    pub const ALL: Self = Self::layers(u32::MAX);

    #[inline]
    pub const fn layers(layers: u32) -> Self {
        Self { layers, takes_sensors: true, takes_one_ways: true }
    }

    pub fn takes(self, definition: &Definition) -> bool {
        let takes_role = match definition.role {
            Role::Solid => true,
            Role::OneWay(_) => self.takes_one_ways,
            Role::Sensor => self.takes_sensors,
        };
        takes_role && definition.tile.layers & self.layers != 0
    }
}

/// A tile that has been checked, for cells of one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub tile: Tile,
    /// In a mirrored grid, these two are the mirror image of the tile.
    pub leaves: Vec<Shape>,
    pub role: Role,
    /// Whether it is solid, fills its cell and is on all layers. Then no filter hides it, and searches need not look it up.
    pub is_full: bool,
}

impl Definition {
    pub fn new(tile: Tile, cell_size: Vec2, is_mirrored: bool) -> Result<Self, Error> {
        let cell = Rect::ordered(Vec2::ZERO, cell_size);
        let role = match tile.one_way.map(|normal| finite(normal, "normal")).transpose()? {
            Some(Vec2::ZERO) => return Err(Error::ZeroVector("normal")),
            _ if tile.sensor => Role::Sensor,
            Some(normal) if is_mirrored => Role::OneWay(normal.mirrored().to_f64().unit().round()),
            Some(normal) => Role::OneWay(normal.to_f64().unit().round()),
            None => Role::Solid,
        };
        let mut leaves = Vec::new();
        match &tile.filling {
            Filling::Empty => {}
            Filling::Full => leaves.push(cell.into()),
            Filling::Shape(shape) => super::compound::add_leaves(shape.clone(), &mut leaves)?,
        }
        let is_full = role == Role::Solid && leaves == [cell.into()] && tile.layers == u32::MAX;
        if is_mirrored {
            leaves.iter_mut().for_each(|leaf| *leaf = leaf.view().scaled_unless_a_grid(Vec2::MIRROR).measured());
        }
        Ok(Self { tile, leaves, role, is_full })
    }
}
