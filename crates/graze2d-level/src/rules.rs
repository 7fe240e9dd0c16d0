//! What collides, and how.

use graze2d::{Body, Shape, Tile, Vec2};

use crate::error::{Error, Result, quoted};
use crate::geometry::{Affine, Piece, Units};
use crate::selector::Selector;

/// Says what in a level collides, and how. With no rules, everything that has a shape of its own does.
///
/// Most rules take a *selector*:
///
/// | Selector | Picks what has |
/// | --- | --- |
/// | `KEY` | This property, unless it is false or zero |
/// | `KEY=VALUE` | This property, with this value. A list must hold it |
/// | `class=NAME` | This class |
/// | `tile=ID`, `tile=TILESET:ID` | This tile, by its id within its tileset, or this value of an IntGrid |
/// | `name=NAME`, `layer=NAME`, `tileset=NAME` | This name; or lies in this layer or group; or is from this tileset |
///
/// A class may be on the object, its template, the collision shape, the tile, the tileset, the layer or a group. So may a
/// property, and the first of those that has it decides. A rule that picks nothing gives a [warning](crate::Map::warnings).
///
/// ```
/// use graze2d::Polygon;
/// use graze2d_level::Rules;
///
/// let slope = Polygon::new([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]])?;
/// let rules = Rules::new().keep("collides").shape("tile=7", slope).one_way("class=ledge", [0.0, -1.0]).grids();
/// # Ok::<(), graze2d::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rules {
    layers: Vec<String>,
    solid: Vec<String>,
    /// In the order in which they were given.
    pub(crate) selecting: Vec<(Selector, Effect)>,
    fills_polylines: bool,
    makes_grids: bool,
    units: Units,
}

impl Rules {
    /// No rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads only the layers named by this call and others like it, and the solid ones.
    ///
    /// A name picks every layer that has it, and everything in a group that has it; `"Cave/Walls"` picks `Walls` in the
    /// group `Cave`. A name that picks nothing makes loading fail.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Keeps every tile of a layer. Those without collision shapes fill their cells. Names work as in [`layer`](Self::layer).
    pub fn solid(mut self, name: impl Into<String>) -> Self {
        self.solid.push(name.into());
        self
    }

    /// Keeps what a selector picks, and leaves out all that no rule picks. A tile without shapes fills its cell.
    pub fn keep(mut self, selector: &str) -> Self {
        self.selecting.push((Selector::new(selector), Effect::Keep));
        self
    }

    /// Leaves out what a selector picks, whatever the other rules say.
    pub fn skip(mut self, selector: &str) -> Self {
        self.selecting.push((Selector::new(selector), Effect::Skip));
        self
    }

    /// Keeps what a selector picks as a [sensor](graze2d::Body::sensor). A tile without shapes fills its cell.
    pub fn sensor(mut self, selector: &str) -> Self {
        self.selecting.push((Selector::new(selector), Effect::Sensor));
        self
    }

    /// Keeps what a selector picks as [one-way](graze2d::Body::one_way). A tile without shapes fills its cell.
    ///
    /// A ledge has the normal `[0.0, -1.0]`, or `[0.0, 1.0]` with [`y_up`](Self::y_up). It is not flipped with a tile. Of
    /// several such rules the last decides. A normal that is zero or not finite makes loading fail.
    pub fn one_way(mut self, selector: &str, normal: impl Into<[f32; 2]>) -> Self {
        self.selecting.push((Selector::new(selector), Effect::OneWay(normal.into().into())));
        self
    }

    /// Keeps the tiles that a selector picks, with this shape in place of their own.
    ///
    /// It is in the pixels of the tile, from its top left corner, and is flipped with it. Of several such rules the last
    /// decides. A grid, an outline or a coordinate beyond ±10⁹ makes loading fail.
    pub fn shape(mut self, selector: &str, shape: impl Into<Shape>) -> Self {
        self.selecting.push((Selector::new(selector), Effect::Shape(shape.into())));
        self
    }

    /// Reads a polyline that ends where it starts as a solid polygon.
    pub fn fill_closed_polylines(self) -> Self {
        Self { fills_polylines: true, ..self }
    }

    /// Makes each layer of cells one [`Grid`](graze2d::Grid), which can be edited and takes far less memory.
    /// [`Source::at_part`](crate::Source::at_part) leads from a hit back to its tile.
    pub fn grids(self) -> Self {
        Self { makes_grids: true, ..self }
    }

    /// Gives the map in units of this many pixels: 16 for a game in metres with 16 px to each, or 0.25 for one that shows its
    /// art four times as large. A number outside 0.001 to 1,000,000 makes loading fail.
    pub fn pixels_per_unit(mut self, pixels: f32) -> Self {
        self.units.pixels_per_unit = pixels.into();
        self
    }

    /// Negates every y, for a game in which y points up. The editor's top left corner stays at the origin, and a grid's row 0
    /// is its lowest.
    pub fn y_up(mut self) -> Self {
        self.units.is_y_up = true;
        self
    }
}

/// What a body is to a mover.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    pub one_way: Option<Vec2>,
    pub is_sensor: bool,
}

#[doc(hidden)]
impl Role {
    pub fn given_to<T>(self, body: Body<T>) -> Body<T> {
        let body = if self.is_sensor { body.sensor() } else { body };
        if let Some(normal) = self.one_way { body.one_way(normal) } else { body }
    }

    pub fn given_to_tile(self, tile: Tile) -> Tile {
        let tile = if self.is_sensor { tile.sensor() } else { tile };
        if let Some(normal) = self.one_way { tile.one_way(normal) } else { tile }
    }
}

/// What a rule does with the things that its selector picks.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Keep,
    Skip,
    Sensor,
    OneWay(Vec2),
    Shape(Shape),
}

impl Effect {
    /// That of the method which makes the rule.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Skip => "skip",
            Self::Sensor => "sensor",
            Self::OneWay(_) => "one_way",
            Self::Shape(_) => "shape",
        }
    }
}

#[doc(hidden)]
impl Rules {
    pub fn layer_names(&self) -> &[String] {
        &self.layers
    }

    pub fn solid_names(&self) -> &[String] {
        &self.solid
    }

    pub fn fills_polylines(&self) -> bool {
        self.fills_polylines
    }

    pub fn makes_grids(&self) -> bool {
        self.makes_grids
    }

    pub fn units(&self) -> Units {
        self.units
    }

    /// Whether any rule has a selector.
    pub fn selects(&self) -> bool {
        !self.selecting.is_empty()
    }

    pub fn check(&self) -> Result<()> {
        if !(0.001..=1e6).contains(&self.units.pixels_per_unit) {
            return Err(Error::new("the pixels per unit must be from 0.001 to 1,000,000"));
        }
        let locate =
            |selector: &Selector, error: Error| error.within(format!("the rule for {}", quoted(&selector.to_string())));
        for (selector, effect) in &self.selecting {
            match effect {
                Effect::OneWay(normal) if !normal.is_finite() || *normal == Vec2::ZERO => {
                    return Err(locate(selector, Error::new("the normal must be finite and not zero")));
                }
                Effect::Shape(shape) => {
                    _ = Piece::of_shape(shape, Affine::IDENTITY).map_err(|error| locate(selector, error))?
                }
                _ => {}
            }
        }
        Ok(())
    }
}
