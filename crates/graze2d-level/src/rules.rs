//! What collides, and how.

use graze2d::{Body, Shape, Vec2};

use crate::error::{Error, Result, quoted};
use crate::geometry::{Affine, Piece, Units};
use crate::selector::{Selector, Subject};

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
/// property, and the first of those that has it decides.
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
    keep: Vec<Selector>,
    skip: Vec<Selector>,
    sensors: Vec<Selector>,
    one_ways: Vec<(Selector, Vec2)>,
    shapes: Vec<(Selector, Shape)>,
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
        self.keep.push(Selector::new(selector));
        self
    }

    /// Leaves out what a selector picks, whatever the other rules say.
    pub fn skip(mut self, selector: &str) -> Self {
        self.skip.push(Selector::new(selector));
        self
    }

    /// Keeps what a selector picks as a [sensor](graze2d::Body::sensor). A tile without shapes fills its cell.
    pub fn sensor(mut self, selector: &str) -> Self {
        self.sensors.push(Selector::new(selector));
        self
    }

    /// Keeps what a selector picks as [one-way](graze2d::Body::one_way). A tile without shapes fills its cell.
    ///
    /// A ledge has the normal `[0.0, -1.0]`, or `[0.0, 1.0]` with [`y_up`](Self::y_up). It is not flipped with a tile. Of
    /// several such rules the last decides. A normal that is zero or not finite makes loading fail.
    pub fn one_way(mut self, selector: &str, normal: impl Into<[f32; 2]>) -> Self {
        self.one_ways.push((Selector::new(selector), normal.into().into()));
        self
    }

    /// Keeps the tiles that a selector picks, with this shape in place of their own.
    ///
    /// It is in the pixels of the tile, from its top left corner, and is flipped with it. Of several such rules the last
    /// decides. A grid, an outline or a coordinate beyond ±10⁹ makes loading fail.
    pub fn shape(mut self, selector: &str, shape: impl Into<Shape>) -> Self {
        self.shapes.push((Selector::new(selector), shape.into()));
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
}

/// What the rules make of one thing.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Verdict<'a> {
    /// Whether it is kept, if it has a shape of its own.
    pub is_kept: bool,
    /// Whether a rule picks it, so that it is kept even without.
    pub is_chosen: bool,
    pub role: Role,
    pub shape: Option<&'a Shape>,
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
        self.keep.len() + self.skip.len() + self.sensors.len() + self.one_ways.len() + self.shapes.len() > 0
    }

    /// The selectors that leave things out, as the caller wrote them: those that keep, and those that skip.
    pub(crate) fn filters(&self) -> [Vec<String>; 2] {
        [&self.keep, &self.skip].map(|selectors| selectors.iter().map(Selector::to_string).collect())
    }

    pub fn check(&self) -> Result<()> {
        if !(0.001..=1e6).contains(&self.units.pixels_per_unit) {
            return Err(Error::new("the pixels per unit must be from 0.001 to 1,000,000"));
        }
        let locate =
            |selector: &Selector, error: Error| error.within(format!("the rule for {}", quoted(&selector.to_string())));
        for (selector, normal) in &self.one_ways {
            if !normal.is_finite() || *normal == Vec2::ZERO {
                return Err(locate(selector, Error::new("the normal must be finite and not zero")));
            }
        }
        for (selector, shape) in &self.shapes {
            Piece::of_shape(shape, Affine::IDENTITY).map_err(|error| locate(selector, error))?;
        }
        Ok(())
    }

    pub fn judge(&self, subject: &Subject, is_in_solid_layer: bool) -> Verdict<'_> {
        let any = |selectors: &[Selector]| selectors.iter().any(|selector| selector.matches(subject));
        let one_way = self.one_ways.iter().rfind(|(selector, _)| selector.matches(subject));
        let role = Role { one_way: one_way.map(|&(_, normal)| normal), is_sensor: any(&self.sensors) };
        let is_tile = subject.tile.is_some() || subject.tileset.is_some();
        let shape = self.shapes.iter().rfind(|(selector, _)| is_tile && selector.matches(subject));
        let is_allowed = !any(&self.skip);
        let is_picked = is_in_solid_layer || role != Role::default() || shape.is_some() || any(&self.keep);
        Verdict {
            is_kept: is_allowed && (is_picked || self.keep.is_empty()),
            is_chosen: is_allowed && is_picked,
            role,
            shape: shape.filter(|_| is_allowed).map(|(_, shape)| shape),
        }
    }
}
