//! The rigid motion between two poses, and the poses on the way.

use super::scalar::{greater, lesser};
use super::{DVec2, Few, Pose, Rotation, Vec2};

/// What happens to every point of a body that goes from one pose to another.
#[derive(Clone, Copy, Debug)]
pub struct Displacement {
    pub from: Pose,
    pub to: Pose,
}

impl Displacement {
    #[inline]
    pub fn turns(&self) -> bool {
        self.from.rotation() != self.to.rotation()
    }

    /// How far the body's origin goes.
    #[inline]
    pub fn travel(&self) -> DVec2 {
        self.to.position().to_f64() - self.from.position().to_f64()
    }

    /// The angle of the shorter way round.
    pub fn radians(&self) -> f64 {
        let [from, to] = [self.from, self.to].each(|pose| pose.rotation().axis());
        if self.turns() { libm::atan2(from.cross(to), from.dot(to)) } else { 0.0 }
    }

    /// What becomes of a direction.
    #[inline]
    pub fn turn(&self, vector: DVec2) -> DVec2 {
        if self.turns() { self.from.rotation().turn_back(vector).turned(self.to.rotation().axis()) } else { vector }
    }

    /// How far the body's point goes that starts here.
    #[inline]
    pub fn travel_at(&self, point: DVec2) -> DVec2 {
        let arm = point - self.from.position().to_f64();
        self.travel() + (self.turn(arm) - arm)
    }

    /// What becomes of the rotation of something that is fixed to the body.
    #[inline]
    pub fn turn_rotation(&self, rotation: Rotation) -> Rotation {
        if !self.turns() {
            rotation
        } else if rotation == self.from.rotation() {
            self.to.rotation()
        } else {
            Rotation::from_unit(self.turn(rotation.axis()).unit())
        }
    }

    /// The pose at a time from 0 to 1.
    pub fn at(&self, time: f64) -> Pose {
        let position = (self.from.position().to_f64() + self.travel() * time).round();
        let turned = || self.from.rotation().axis().turned(DVec2::from_radians(self.radians() * time)).unit();
        if time >= 1.0 {
            self.to
        } else if time <= 0.0 || !self.turns() {
            Pose::from_parts(position, self.from.rotation())
        } else {
            Pose::from_parts(position, Rotation::from_unit(turned()))
        }
    }
}

impl Rotation {
    /// Where it turns the x axis.
    #[inline]
    pub(crate) fn axis(self) -> DVec2 {
        Vec2::new(self.cos(), self.sin()).to_f64()
    }
}

impl Pose {
    /// The pose on the way to another, at a `time` from 0 to 1. The position goes straight, and the rotation the shorter
    /// way round, both at an even pace. A time outside that range, or NaN, gives one of the two ends.
    ///
    /// ```
    /// use graze2d::{Pose, Rotation};
    ///
    /// let raised = Pose::new([8.0, 0.0], Rotation::from_degrees(90.0));
    /// assert_eq!(Pose::IDENTITY.lerp(raised, 0.5), Pose::new([4.0, 0.0], Rotation::from_degrees(45.0)));
    /// ```
    #[must_use]
    pub fn lerp(self, to: Self, time: f32) -> Self {
        Displacement { from: self, to }.at(lesser(greater(time, 0.0), 1.0).into())
    }
}
