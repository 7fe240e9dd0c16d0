//! The rigid motion between two poses, and the poses on the way.

use super::scalar::{greater, lesser};
use super::{Pose, Rotation, Vec2, Wide};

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
    pub fn travel(&self) -> Wide {
        self.to.position().wide() - self.from.position().wide()
    }

    /// The angle of the shorter way round.
    pub fn radians(&self) -> f64 {
        let [from, to] = [self.from, self.to].map(|pose| pose.rotation().axis());
        if self.turns() { libm::atan2(from.cross(to), from.dot(to)) } else { 0.0 }
    }

    /// What becomes of a direction.
    #[inline]
    pub fn turn(&self, vector: Wide) -> Wide {
        if self.turns() { self.from.rotation().turn_back(vector).turned(self.to.rotation().axis()) } else { vector }
    }

    /// How far the body's point goes that starts here.
    #[inline]
    pub fn travel_at(&self, point: Wide) -> Wide {
        let arm = point - self.from.position().wide();
        self.travel() + (self.turn(arm) - arm)
    }

    /// What becomes of the rotation of something that is fixed to the body.
    #[inline]
    pub fn turn_rotation(&self, rotation: Rotation) -> Rotation {
        match () {
            () if !self.turns() => rotation,
            () if rotation == self.from.rotation() => self.to.rotation(),
            () => Rotation::from_unit(self.turn(rotation.axis()).unit()),
        }
    }

    /// The pose at a time from 0 to 1.
    pub fn at(&self, time: f64) -> Pose {
        let position = (self.from.position().wide() + self.travel() * time).round();
        let turned = || self.from.rotation().axis().turned(Wide::from_radians(self.radians() * time)).unit();
        match () {
            () if time >= 1.0 => self.to,
            () if time <= 0.0 || !self.turns() => Pose::from_parts(position, self.from.rotation()),
            () => Pose::from_parts(position, Rotation::from_unit(turned())),
        }
    }
}

impl Rotation {
    /// Where it turns the x axis.
    #[inline(always)]
    pub(crate) fn axis(self) -> Wide {
        Vec2::new(self.cos(), self.sin()).wide()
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
