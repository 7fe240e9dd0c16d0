//! Rotations, and poses: a rotation with a position.

use super::{DVec2, Vec2, finite, sine, vec2};
use crate::error::{Error, or_panic};
use core::ops::Mul;

/// A turn about the origin. A positive angle turns the x axis towards the y axis: anticlockwise if y is up,
/// clockwise if y is down.
///
/// ```
/// use graze2d::{Rotation, Vec2};
///
/// assert_eq!(Rotation::from_degrees(90.0).rotate([2.0, 0.0]), Vec2::new(0.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    cos: f32,
    sin: f32,
}

impl Rotation {
    /// No turn.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// A turn by an angle in radians.
    ///
    /// # Panics
    /// If the angle is not finite.
    #[inline]
    #[track_caller]
    pub fn from_radians(radians: f32) -> Self {
        or_panic(Self::try_from_radians(radians))
    }

    /// Like [`from_radians`](Self::from_radians), with an error in place of the panic.
    #[inline]
    pub fn try_from_radians(radians: f32) -> Result<Self, Error> {
        if !radians.is_finite() {
            return Err(Error::NotFinite("radians"));
        }
        Ok(Self::from_unit(sine::direction(radians)))
    }

    /// A turn by an angle in degrees. Quarter turns are exact, so they keep a rect a rect.
    ///
    /// # Panics
    /// If the angle is not finite.
    #[track_caller]
    pub fn from_degrees(degrees: f32) -> Self {
        or_panic(Self::try_from_degrees(degrees))
    }

    /// Like [`from_degrees`](Self::from_degrees), with an error in place of the panic.
    pub fn try_from_degrees(degrees: f32) -> Result<Self, Error> {
        if !degrees.is_finite() {
            return Err(Error::NotFinite("degrees"));
        }
        Ok(Self::from_unit(DVec2::from_degrees(degrees.into())))
    }

    /// The turn that points the x axis along a vector of any length, such as a bullet's velocity. It takes no
    /// trigonometry, and directions along the axes give exact quarter turns.
    ///
    /// ```
    /// use graze2d::{Rotation, Vec2};
    ///
    /// assert_eq!(Rotation::from_direction([0.0, -7.0]), Rotation::from_degrees(-90.0));
    /// assert_eq!(Rotation::from_direction([30.0, 40.0]).rotate([5.0, 0.0]), Vec2::new(3.0, 4.0));
    /// ```
    ///
    /// # Panics
    /// If the direction is zero or not finite.
    #[inline]
    #[track_caller]
    pub fn from_direction(direction: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_from_direction(direction))
    }

    /// Like [`from_direction`](Self::from_direction), with an error in place of the panic.
    pub fn try_from_direction(direction: impl Into<[f32; 2]>) -> Result<Self, Error> {
        let direction = finite(direction, "direction")?;
        if direction == Vec2::ZERO {
            return Err(Error::ZeroVector("direction"));
        }
        // Rounding a unit vector changes its squared length by up to √2 / 2 of this. Such a vector is kept as it is, so
        // that the cosine and sine of a rotation give that very rotation again.
        let direction = direction.to_f64();
        let is_unit = (direction.length_squared() - 1.0).abs() <= 0.75 * f64::from(f32::EPSILON);
        Ok(Self::from_unit(if is_unit { direction } else { direction.unit() }))
    }

    #[inline]
    pub(super) fn from_unit(direction: DVec2) -> Self {
        // Zero is made positive.
        let Vec2 { x, y } = direction.narrow() + Vec2::ZERO;
        Self::from_parts(x, y)
    }

    /// From the cosine and sine of one angle.
    #[inline]
    pub(crate) const fn from_parts(cos: f32, sin: f32) -> Self {
        Self { cos, sin }
    }

    /// The angle, from -π to π.
    pub fn radians(self) -> f32 {
        libm::atan2(self.sin.into(), self.cos.into()) as f32
    }

    /// The angle's cosine.
    #[inline]
    pub fn cos(self) -> f32 {
        self.cos
    }

    /// The angle's sine.
    #[inline]
    pub fn sin(self) -> f32 {
        self.sin
    }

    /// Turns a vector. One that is not finite comes back as it is.
    #[inline]
    pub fn rotate(self, vector: impl Into<[f32; 2]>) -> Vec2 {
        let vector = vec2(vector);
        if vector.is_finite() { self.turn(vector).round() } else { vector }
    }

    #[inline]
    pub(crate) fn turn(self, vector: Vec2) -> DVec2 {
        vector.to_f64().turned(self.axis())
    }

    /// The inverse of `turn`.
    #[inline]
    pub(crate) fn turn_back(self, vector: DVec2) -> DVec2 {
        let axis = self.axis();
        if self.is_identity() {
            vector
        } else {
            DVec2::new(vector.dot(axis), axis.cross(vector)) / axis.length_squared()
        }
    }

    #[inline]
    pub(crate) fn is_identity(self) -> bool {
        let bits = |rotation: Self| u64::from(rotation.sin.to_bits()) << 32 | u64::from(rotation.cos.to_bits());
        bits(self) == bits(Self::IDENTITY)
    }

    /// The same angle the other way round.
    pub(crate) fn reversed(self) -> Self {
        Self { sin: 0.0 - self.sin, ..self }
    }

    /// Whether this is a whole number of quarter turns.
    #[inline]
    pub(crate) fn keeps_axes(self) -> bool {
        (self.cos == 0.0) | (self.sin == 0.0)
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Where a shape goes: it is turned about the origin, then moved by the position.
///
/// ```
/// use graze2d::{Collide, Pose, Rect, Rotation};
///
/// let plank = Rect::from_center([0.0, 0.0], [8.0, 2.0]);
/// let upright = plank.placed(Pose::new([10.0, 0.0], Rotation::from_degrees(90.0)));
/// assert_eq!(upright.bounds(), Rect::new(9.0, -4.0, 2.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    position: Vec2,
    rotation: Rotation,
}

impl Pose {
    /// Leaves a shape where it is.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// A turn followed by a move.
    ///
    /// # Panics
    /// If the position is not finite.
    #[inline]
    #[track_caller]
    pub fn new(position: impl Into<[f32; 2]>, rotation: Rotation) -> Self {
        or_panic(Self::try_new(position, rotation))
    }

    /// Like [`new`](Self::new), with an error in place of the panic.
    #[inline]
    pub fn try_new(position: impl Into<[f32; 2]>, rotation: Rotation) -> Result<Self, Error> {
        Ok(Self { position: finite(position, "position")?, rotation })
    }

    /// A move without a turn.
    ///
    /// # Panics
    /// If the position is not finite.
    #[inline]
    #[track_caller]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        or_panic(Self::try_at(position))
    }

    /// Like [`at`](Self::at), with an error in place of the panic.
    #[inline]
    pub fn try_at(position: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Self::try_new(position, Rotation::IDENTITY)
    }

    /// The offset added after turning.
    #[inline]
    pub fn position(self) -> Vec2 {
        self.position
    }

    /// The turn.
    #[inline]
    pub fn rotation(self) -> Rotation {
        self.rotation
    }

    /// Places a point, as [`placed`](crate::Collide::placed) does a shape. One that is not finite comes back as it is.
    ///
    /// ```
    /// use graze2d::{Pose, Rotation, Vec2};
    ///
    /// let tank = Pose::new([100.0, 50.0], Rotation::from_degrees(90.0));
    /// let turret = tank * Pose::at([4.0, 0.0]);
    /// assert_eq!(turret.transform([10.0, 0.0]), Vec2::new(100.0, 64.0));
    /// assert_eq!(tank.inverse().transform([100.0, 64.0]), Vec2::new(14.0, 0.0));
    /// ```
    #[inline]
    pub fn transform(self, point: impl Into<[f32; 2]>) -> Vec2 {
        let point = vec2(point);
        if point.is_finite() { self.apply(point) } else { point }
    }

    /// The pose that undoes this one, up to rounding. It takes a point of the world into a body's own coordinates.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { position: self.rotation.turn_back(-self.position.to_f64()).round(), rotation: self.rotation.reversed() }
    }

    /// Its image when x is negated.
    pub(crate) fn mirrored(self) -> Self {
        Self { position: self.position.mirrored(), rotation: self.rotation.reversed() }
    }

    /// Places a finite point, rounding once.
    #[inline]
    pub(crate) fn apply(self, point: Vec2) -> Vec2 {
        (self.rotation.turn(point) + self.position.to_f64()).round()
    }

    /// The bits that `apply` gives if the pose has no turn: for a sum, rounding to f64 and then to f32 is rounding once.
    #[inline]
    pub(crate) fn shift(self, point: Vec2) -> Vec2 {
        point.shifted(self.position)
    }

    /// The one pose that does what `first` and then this one do.
    pub(crate) fn after(self, first: Self) -> Self {
        let rotation = if first == Self::IDENTITY {
            return self;
        } else if first.rotation.is_identity() {
            self.rotation
        } else if self.rotation.is_identity() {
            first.rotation
        } else {
            Rotation::from_unit(first.rotation.axis().turned(self.rotation.axis()).unit())
        };
        Self { position: self.apply(first.position), rotation }
    }

    /// From a finite position.
    #[inline]
    pub(crate) const fn from_parts(position: Vec2, rotation: Rotation) -> Self {
        Self { position, rotation }
    }
}

/// `parent * child` is the one pose that does what `child` and then `parent` do.
impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        self.after(child)
    }
}
