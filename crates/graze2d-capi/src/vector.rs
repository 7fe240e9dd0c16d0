//! Points and vectors.

use graze2d::{Error, Vec2};

/// A point or a vector. Nothing assumes that y is up or down.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct graze_vec2 {
    pub x: f32,
    pub y: f32,
}

impl graze_vec2 {
    pub(crate) const ZERO: Self = Self { x: 0.0, y: 0.0 };

    /// For an option, in which a zero vector is none.
    #[inline]
    pub(crate) fn unless_zero(self) -> Option<Vec2> {
        (self != Self::ZERO).then(|| self.into())
    }

    #[inline]
    pub(crate) fn checked(self, name: &'static str) -> std::result::Result<Vec2, Error> {
        Some(Vec2::from(self)).filter(|vector| vector.is_finite()).ok_or(Error::NotFinite(name))
    }
}

impl From<graze_vec2> for [f32; 2] {
    fn from(vector: graze_vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<graze_vec2> for Vec2 {
    fn from(vector: graze_vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Vec2> for graze_vec2 {
    fn from(vector: Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}
