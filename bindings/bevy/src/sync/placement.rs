//! A `Transform` in the plane.
//!
//! Placements are composed part by part, and not as matrices. The scale that is read off a matrix wavers in its last bit as an entity
//! turns, which would rebuild its shape in every step, and make a polygon of a circle. Nothing here takes trigonometry, so
//! every machine gets the same bits.

use crate::convert::{is_nearly_zero, squared_up};
use bevy::prelude::*;
use graze2d::{Collide, Error, Pose, Rotation, Shape};
use std::ops::Mul;

/// A shape is stretched, then turned, and then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    /// The cosine and the sine.
    pub rotation: Vec2,
    /// The scale along its diagonal. It also shears an entity that is turned under a parent of uneven scale.
    pub stretch: Mat2,
}

impl Placement {
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Vec2::X, stretch: Mat2::IDENTITY };

    /// What a camera that looks along z sees.
    #[inline]
    pub fn of(transform: &Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        let position = transform.translation.xy();
        let scale = Mat2::from_diagonal(transform.scale.xy());
        if is_nearly_zero(x) && is_nearly_zero(y) {
            let rotation = if z == 0.0 { Vec2::X } else { doubled(Vec2::new(w, z)) };
            Self { position, rotation, stretch: scale }
        } else if is_nearly_zero(z) && is_nearly_zero(w) {
            // A half turn about an axis in the plane is a mirror.
            let stretch = Mat2::from_diagonal(transform.scale.xy() * Vec2::new(-1.0, 1.0));
            Self { position, rotation: doubled(Vec2::new(y, -x)), stretch }
        } else {
            let rotation = doubled(Vec2::new(w, z));
            let seen = Mat2::from_mat3(Mat3::from_quat(transform.rotation));
            Self { position, rotation, stretch: matrix(reversed(rotation)) * seen * scale }
        }
    }

    /// Only the stretch. That is how a body's own frame sees its entity.
    pub fn in_place(self) -> Self {
        Self { stretch: self.stretch, ..Self::IDENTITY }
    }

    #[inline]
    pub fn has_pose_of(&self, other: &Self) -> bool {
        self.position == other.position && self.rotation == other.rotation
    }

    pub fn pose(&self) -> Result<Pose, Error> {
        let rotation = Rotation::try_from_direction(self.rotation).map_err(|_| Error::NotFinite("rotation"))?;
        Pose::try_new(self.position, rotation).map_err(|_| Error::NotFinite("translation"))
    }

    /// The translation that puts a child at a point of the world.
    pub fn local_point(&self, point: Vec2) -> Vec2 {
        self.stretch.inverse() * reversed(self.rotation).rotate(point - self.position)
    }

    /// Under a mirror a child turns the other way.
    pub fn child_turn(&self, turn: Vec2) -> Vec2 {
        if self.stretch.determinant() < 0.0 { reversed(turn) } else { turn }
    }

    pub fn stretched(&self, shape: &Shape) -> Result<Shape, Error> {
        let [xx, yx, xy, yy] = self.stretch.to_cols_array();
        if !self.stretch.is_finite() {
            Err(Error::NotFinite("scale"))
        } else if self.stretch == Mat2::IDENTITY {
            Ok(shape.clone())
        } else if xy == 0.0 && yx == 0.0 {
            shape.scaled([xx, yy])
        } else {
            // The singular value decomposition makes a turn, a scale and a turn of any matrix.
            let (turning, mirroring) = (0.5 * Vec2::new(xx + yy, yx - xy), 0.5 * Vec2::new(xx - yy, yx + xy));
            let factors = [turning.length() + mirroring.length(), turning.length() - mirroring.length()];
            let [turning, mirroring] = [turning, mirroring].map(|part| part.normalize_or(Vec2::X));
            let after = halved(turning.rotate(mirroring));
            let before = turning.rotate(reversed(after));
            let turn = |rotation: Vec2| Self { rotation, ..Self::IDENTITY }.pose();
            Ok(shape.placed(turn(before)?).scaled(factors)?.placed(turn(after)?))
        }
    }

    /// The normal of a surface once that is stretched. One that is flattened keeps its own.
    pub fn stretched_normal(&self, normal: Vec2) -> Vec2 {
        let stretched = self.stretch.inverse().transpose() * normal;
        if stretched.is_finite() && stretched != Vec2::ZERO { stretched } else { normal }
    }

    fn is_even(&self) -> bool {
        let [xx, yx, xy, yy] = self.stretch.to_cols_array();
        xy == 0.0 && yx == 0.0 && xx.abs() == yy.abs()
    }
}

/// A parent times its child.
impl Mul for Placement {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        let turn = self.child_turn(child.rotation);
        // The parent's stretch, as the child's turned frame sees it.
        let inherited =
            if self.is_even() { self.stretch } else { matrix(reversed(turn)) * self.stretch * matrix(child.rotation) };
        Self {
            position: self.position + self.rotation.rotate(self.stretch * child.position),
            rotation: squared_up(self.rotation.rotate(turn)),
            stretch: inherited * child.stretch,
        }
    }
}

pub fn reversed(rotation: Vec2) -> Vec2 {
    Vec2::new(rotation.x, -rotation.y)
}

/// The rotation about z, given as a cosine and a sine.
pub fn quaternion(rotation: Vec2) -> Quat {
    let half = halved(rotation.normalize());
    Quat::from_xyzw(0.0, 0.0, half.y, half.x)
}

fn matrix(rotation: Vec2) -> Mat2 {
    Mat2::from_cols(rotation, rotation.perp())
}

fn doubled(half: Vec2) -> Vec2 {
    squared_up(half.rotate(half) / half.length_squared())
}

/// The half lies between the unit vector and +x. Where those nearly cancel, it is found across the line from one to the other.
fn halved(rotation: Vec2) -> Vec2 {
    if rotation.x >= 0.0 { rotation + Vec2::X } else { (Vec2::X - rotation).perp() }.normalize()
}
