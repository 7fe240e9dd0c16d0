//! Bodies, movers and tiles from plain fields. A `None` leaves the library's default.

use crate::angles;
use graze2d::{Body, BodyId, Error, Mover, Response, Shape, Tile, Vec2};

/// All of a new body but its shape and its data.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "each field is a method of `Body`")]
pub struct BodyOptions {
    pub position: Vec2,
    pub degrees: f32,
    pub fixed: bool,
    pub sensor: bool,
    pub swept: bool,
    pub one_way: Option<Vec2>,
    pub layers: Option<u32>,
    pub mask: Option<u32>,
}

impl BodyOptions {
    /// The body's data is its angle, for [`angles::of_body`].
    pub fn body(&self, shape: Shape) -> Result<Body<f32>, Error> {
        let pose = angles::pose(self.position, self.degrees)?;
        let mut body = if self.fixed { Body::fixed(shape) } else { Body::moving(shape) };
        if self.sensor {
            body = body.sensor();
        }
        if self.swept {
            body = body.swept();
        }
        body = with(body, self.one_way, Body::one_way);
        body = with(body, self.layers, Body::layers);
        body = with(body, self.mask, Body::mask);
        Ok(body.at(pose.position()).rotated(pose.rotation()).data(self.degrees))
    }
}

/// A mover. With an `up` it is a platformer.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each field is a method of `Mover`")]
pub struct MoverOptions {
    pub response: Response,
    pub up: Option<Vec2>,
    pub max_slope_degrees: Option<f32>,
    pub step_height: f32,
    pub drop_through: bool,
    pub mask: Option<u32>,
    pub without_family: Option<BodyId>,
    pub pushes: u32,
    pub crushes: bool,
    pub max_push_out: Option<f32>,
    pub corner_correction: f32,
    pub restitution: Option<f32>,
    pub friction: f32,
}

impl MoverOptions {
    /// A move checks the numbers.
    #[inline]
    pub fn mover(&self) -> Result<Mover, Error> {
        let refused = |wanted| Err(Error::OutOfRange("response", wanted));
        let mut mover = match (self.response, self.up) {
            (Response::Slide, Some(up)) => Mover::platformer(up),
            (_, Some(_)) => return refused("to slide, since a mover with an `up` is a platformer"),
            (Response::Slide, None) => Mover::slide(),
            (Response::Stop, None) => Mover::stop(),
            (Response::Bounce, None) => Mover::bounce(),
            (Response::PassThrough, None) => Mover::pass_through(),
            _ => return refused("to slide, stop, bounce or pass through: only a callback can give another"),
        };
        mover = with(mover, self.max_slope_degrees, Mover::max_slope_degrees);
        mover = with(mover, self.mask, Mover::mask);
        mover = with(mover, self.without_family, Mover::without_family).crushes(self.crushes);
        mover = with(mover, self.max_push_out, Mover::max_push_out);
        mover = with(mover, self.restitution, Mover::restitution);
        mover = mover.step_height(self.step_height).drop_through(self.drop_through).pushes(self.pushes);
        Ok(mover.corner_correction(self.corner_correction).friction(self.friction))
    }
}

/// What a tile number stands for. With neither `shape` nor `empty`, it is the whole cell.
#[allow(missing_docs, reason = "each field is a method of `Tile`")]
pub struct TileOptions {
    pub shape: Option<Shape>,
    pub empty: bool,
    pub one_way: Option<Vec2>,
    pub sensor: bool,
    pub layers: Option<u32>,
}

impl From<Tile> for TileOptions {
    fn from(tile: Tile) -> Self {
        let shape = tile.local_shape().cloned();
        let empty = shape.is_none() && !tile.is_full();
        Self { shape, empty, one_way: tile.one_way_normal(), sensor: tile.is_sensor(), layers: Some(tile.layer_bits()) }
    }
}

impl TileOptions {
    /// `Grid::define` checks the rest.
    pub fn tile(self) -> Result<Tile, Error> {
        let tile = match (self.shape, self.empty) {
            (None, true) => Tile::empty(),
            (None, false) => Tile::full(),
            (Some(shape), false) => Tile::shape(shape),
            (Some(_), true) => return Err(Error::OutOfRange("shape", "left out for a tile that is `empty`")),
        };
        let tile = with(tile, self.one_way, Tile::one_way);
        let tile = with(tile, self.layers, Tile::layers);
        Ok(if self.sensor { tile.sensor() } else { tile })
    }
}

/// Calls a method of a builder, if there is a value for it.
#[inline]
fn with<Builder, Value>(
    builder: Builder,
    value: Option<Value>,
    set: impl FnOnce(Builder, Value) -> Builder,
) -> Builder {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}
