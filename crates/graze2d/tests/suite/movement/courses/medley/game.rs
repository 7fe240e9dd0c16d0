//! A game's own numbers: a [`Setting`] with a frame rate.

use crate::movement::courses::level::Build;
use crate::movement::courses::{Kind, Setting};
use crate::random::Rng;
use graze2d::{Polygon, Pose, Rect, Rotation, Shape, Vec2};
use std::f32::consts::TAU;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug)]
pub struct Game {
    setting: Setting,
    pub hertz: f32,
    /// A walker's, in pixels a second.
    pub speed: f32,
}

impl Deref for Game {
    type Target = Setting;

    fn deref(&self) -> &Setting {
        &self.setting
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Setting {
        &mut self.setting
    }
}

impl Game {
    pub fn random(rng: &mut Rng) -> Self {
        let kind = rng.pick(&[Kind::Box, Kind::Box, Kind::Capsule, Kind::Capsule, Kind::Circle, Kind::Robot]);
        let is_whole = rng.chance(0.4);
        let mut number = |low, high| if is_whole { rng.range(low, high).round() } else { rng.range(low, high) };
        let (width, height) = (number(9.0, 15.0), number(18.0, 30.0));
        let far = Vec2::new(number(-20_000.0, 20_000.0), number(-20_000.0, 20_000.0));
        let anchor = rng.pick(&[[0.5, 0.0], [0.5, 0.5], [0.0, 1.0]]).into();
        let unit = rng.pick(&[1.0, 1.0 / 16.0, 0.1]);
        let origin = rng.pick(&[Vec2::ZERO, Vec2::ZERO, far]);
        let signs = Vec2::new(1.0, rng.pick(&[1.0, -1.0]));
        let hertz = rng.pick(&[30.0, 60.0, 60.0, 120.0, 144.0, 240.0]);
        let speed = if is_whole { rng.pick(&[60.0, 120.0, 180.0]) } else { rng.range(50.0, 220.0) };
        let build = if rng.chance(0.6) { Build::Grid } else { Build::Bodies };
        let size = Vec2::new(width, if kind == Kind::Circle { width } else { height });
        let pace = speed / hertz;
        let setting =
            Setting { kind, build, size, degrees: 0.0, anchor, unit, origin, signs, has_lips: false, is_whole, pace };
        Self { setting, hertz, speed }
    }

    /// Whether tiles are a grid, or each a body.
    pub fn is_grid(&self) -> bool {
        self.build == Build::Grid
    }

    pub fn built_otherwise(mut self) -> Self {
        self.build = if self.is_grid() { Build::Bodies } else { Build::Grid };
        self
    }

    pub fn be_a_ball(&mut self) {
        self.kind = Kind::Circle;
        self.size = Vec2::new(self.size.x, self.size.x);
    }

    /// 1 if y is up, and -1 if it is down.
    pub fn y_sign(&self) -> f32 {
        self.signs.y
    }

    /// What rounding may account for, in pixels: 32 steps of the largest coordinate.
    pub fn slack(&self) -> f32 {
        32.0 * self.ulp()
    }

    pub fn frames(&self, seconds: f32) -> u32 {
        (seconds * self.hertz).ceil() as u32
    }

    pub fn vector(&self, pixels: impl Into<[f32; 2]>) -> Vec2 {
        self.setting.vector(pixels.into())
    }

    pub fn point(&self, pixels: impl Into<[f32; 2]>) -> Vec2 {
        self.setting.point(pixels.into())
    }

    pub fn pose(&self, pixels: impl Into<[f32; 2]>, degrees: f32) -> Pose {
        Pose::new(self.point(pixels), Rotation::from_degrees(degrees * self.y_sign()))
    }

    /// About a body's own origin.
    pub fn local_rect(&self, low: [f32; 2], high: [f32; 2]) -> Shape {
        Rect::from_corners(self.vector(low), self.vector(high)).into()
    }

    pub fn local_polygon(&self, points: &[[f32; 2]]) -> Shape {
        Polygon::new(points.iter().map(|&point| self.vector(point))).unwrap().into()
    }

    pub fn character(&self) -> Shape {
        self.shape(self.size.y)
    }
}

/// A smooth swing that starts at zero.
#[derive(Clone, Copy)]
pub struct Swing {
    pub reach: f32,
    pub period: f32,
}

impl Swing {
    pub fn random(rng: &mut Rng, reach: f32) -> Self {
        Self { reach: reach * rng.range(0.3, 1.0) * rng.pick(&[1.0, -1.0]), period: rng.range(1.5, 4.0) }
    }

    /// Half of the time there is none.
    pub fn perhaps(rng: &mut Rng, reach: f32) -> Self {
        let reach = rng.pick(&[0.0, reach]);
        Self::random(rng, reach)
    }

    pub fn at(&self, time: f32) -> f32 {
        self.reach * (TAU * time / self.period).sin()
    }
}
