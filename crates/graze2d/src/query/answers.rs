//! What the queries return.

use crate::math::scalar::{add_up, greater, lesser, ulp};
use crate::math::{DVec2, Vec2};
use core::cmp::Ordering;
use core::fmt;

/// How two shapes lie to each other. It is exact, and the same in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// They share no point.
    Apart,
    /// They share a point, but do not overlap.
    Touching,
    /// A point of one lies strictly inside the other, or two segments cross at a point that ends neither.
    Overlapping,
}

impl Relation {
    /// From the sign of the gap between two shapes.
    #[inline(always)]
    pub(crate) fn from_gap(gap: Ordering) -> Self {
        match gap {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }
}

/// How two shapes that touch or overlap meet.
///
/// ```
/// use graze2d::{Collide, Rect, Vec2};
///
/// let (player, floor) = (Rect::new(2.0, -1.0, 4.0, 8.0), Rect::new(0.0, -16.0, 64.0, 16.0));
/// let contact = player.contact(&floor).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vec2::new(0.0, 1.0), 1.0));
/// assert!(!player.translated(contact.normal * contact.depth).overlaps(&floor));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A unit vector out of the second shape, towards the first.
    pub normal: Vec2,
    /// How far the first shape must move along the normal to end the overlap. Zero only when they just touch.
    pub depth: f32,
    /// A single point is held twice.
    points: [Vec2; 2],
}

impl Contact {
    #[inline(always)]
    pub(crate) fn new(normal: Vec2, depth: f32, points: [Vec2; 2]) -> Self {
        Self { normal, depth, points }
    }

    /// A copy made number by number. Were the result of a rare call passed on whole, that of the common path beside it
    /// would have to go through memory too.
    #[inline(always)]
    pub(crate) fn rebuilt(self) -> Self {
        let copy = |Vec2 { x, y }| Vec2::new(x, y);
        Self::new(copy(self.normal), self.depth, [copy(self.points[0]), copy(self.points[1])])
    }

    /// Where the first shape, once pushed out, touches the second: one point, or both ends of the stretch where a
    /// face lies on a face.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..1 + usize::from(self.points[0] != self.points[1])]
    }
}

/// Where a ray or a moving shape first meets a shape.
///
/// ```
/// use graze2d::{Collide, Rect, Vec2};
///
/// let hit = Rect::new(4.0, -1.0, 2.0, 2.0).raycast([0.0, 0.0], [8.0, 0.0]).unwrap();
/// assert_eq!((hit.time, hit.point, hit.normal), (0.5, Vec2::new(4.0, 0.0), Vec2::new(-1.0, 0.0)));
/// ```
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the way that was made, from 0 to 1, rounded towards the start.
    pub time: f32,
    /// Where they meet. For a face that lands on a face, the middle of the stretch that they share.
    pub point: Vec2,
    /// A unit vector out of the shape that was hit.
    pub normal: Vec2,
    /// Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their [`Contact`].
    pub started_inside: bool,
    /// The part of the shape that was hit: its index in a compound, `row * columns + column` in a grid, and otherwise 0.
    pub part: u32,
    /// How far the surface may lie beyond the unrounded point, along the normal.
    pub(crate) clearance: f32,
    /// A short way back along a ray, in [steps](Self::step). Zero for a cast.
    pub(crate) retreat: [i8; 2],
}

/// How many steps back along its ray a hit's `outside` lies. Its error is under two, so a ray that comes into a hollow corner
/// at over 4° from both faces leaves it between them.
const RETREAT_STEPS: f64 = 32.0;

impl Hit {
    /// For a point that was computed, to within 2⁻²⁶, from numbers of up to `scale`.
    #[inline(always)]
    pub(crate) fn new(time: f32, point: Vec2, normal: Vec2, scale: f64) -> Self {
        const NOISE: f64 = 1.0 / (1 << 26) as f64;
        Self { time, point, normal, started_inside: false, part: 0, clearance: (scale * NOISE) as f32, retreat: [0; 2] }
    }

    /// The same, for a hit of this ray. The ray was in the open until then, so the way back along it crosses no other face.
    #[inline(always)]
    pub(crate) fn of_ray(self, from: Vec2, to: Vec2) -> Self {
        let back = from.to_f64() - to.to_f64();
        let steps = lesser(f64::from(self.time) * back.magnitude() / self.step(), RETREAT_STEPS);
        // Without a way back this is NaN, which becomes 0.
        let retreat = back * (steps / back.magnitude());
        Self { retreat: [retreat.x as i8, retreat.y as i8], ..self }
    }

    /// The spacing of f32 numbers at the point, or the error of the point if that is more.
    #[inline(always)]
    fn step(&self) -> f64 {
        greater(ulp(self.point.magnitude().into()), self.clearance.into())
    }

    /// See [`Contact::rebuilt`].
    #[inline(always)]
    pub(crate) fn rebuilt(self) -> Self {
        let Self { time, point, normal, started_inside, part, clearance, retreat } = self;
        Self {
            time,
            point: Vec2::new(point.x, point.y),
            normal: Vec2::new(normal.x, normal.y),
            started_inside,
            part,
            clearance,
            retreat,
        }
    }

    /// For a point that lies this far below the surface.
    #[inline]
    pub(crate) fn sunk_by(self, depth: f32) -> Self {
        Self { clearance: add_up(self.clearance, depth), ..self }
    }

    /// A point beside [`point`](Self::point) that is apart from the face that was hit: where the next ray starts, when
    /// light or a bullet bounces. `point` itself is rounded, so it lies inside the shape about half of the time.
    ///
    /// It lies about 32 f32 steps back along the ray, so in a hollow corner it is clear of the other face too. For a ray that started inside, it is beside the nearest point of the surface.
    ///
    /// ```
    /// use graze2d::{Collide, Polygon, Vec2};
    ///
    /// let mirror = Polygon::new([[0.0, 0.0], [300.0, 0.0], [300.0, 170.0]])?;
    /// let (from, direction) = (Vec2::new(101.7, 200.0), Vec2::new(3.0, -400.0));
    /// let hit = mirror.raycast(from, from + direction).unwrap();
    /// let reflected = direction - hit.normal * (2.0 * direction.dot(hit.normal));
    /// assert_eq!(mirror.raycast(hit.outside(), hit.outside() + reflected), None);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    #[must_use]
    pub fn outside(&self) -> Vec2 {
        /// Allows for the result lying in the next power of two.
        const ROOM: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
        // Rounding the point, and then the result, each lose up to √2 / 2 steps along the normal.
        let clearance = f64::from(self.clearance);
        let rounding = 1.5 * ulp((f64::from(self.point.magnitude()) + clearance) * ROOM);
        let normal = self.normal.to_f64();
        let back = DVec2::new(self.retreat[0].into(), self.retreat[1].into()) * self.step();
        (self.point.to_f64() + back + normal * greater(clearance + rounding - back.dot(normal), 0.0)).round()
    }
}

impl fmt::Debug for Hit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hit")
            .field("time", &self.time)
            .field("point", &self.point)
            .field("normal", &self.normal)
            .field("started_inside", &self.started_inside)
            .field("part", &self.part)
            .finish()
    }
}
