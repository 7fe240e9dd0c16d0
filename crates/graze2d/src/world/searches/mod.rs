//! The questions that can be asked of a world.
//!
//! | File | Answers |
//! | --- | --- |
//! | `region` | Which bodies meet a shape. `marks` puts the moving ones in order |
//! | `nearest` | Casts and distances, nearest first through the trees. `accepted` does so for a caller's closure |
//! | `near` | The few bodies around a move, by the index of cells |
//! | `ray` | The first hit of a ray, by the index of cells |
//! | `one_way` | Rays and casts that heed one-way solids |
//! | `parts` | The placed parts in a region |

mod accepted;
mod marks;
mod near;
mod nearest;
mod one_way;
mod parts;
mod ray;
mod region;

pub use near::Near;
pub use nearest::sort_by_time;
pub use one_way::arrives_from;
pub(super) use region::Closeness;

use super::{BodyId, Filter, World};
use crate::math::vec2;
use crate::query::{Collide, Hit};
use alloc::vec::Vec;
use nearest::QueryPath;

/// Queries. None allocates, but to grow a `Vec` that it is given, or to index a layer of moving bodies again that had
/// gone many frames without a query.
///
/// Of hits at the same time, or bodies at the same distance, the one with the lowest [index](BodyId::index) comes
/// first. An iterator gives each body once, in an order that only the calls made on the world decide.
impl<T> World<T> {
    /// The bodies that hold a point, on their boundary or inside.
    pub fn at_point<P: Into<[f32; 2]>>(
        &self,
        point: P,
        filter: Filter,
    ) -> impl Iterator<Item = BodyId> + use<'_, T, P> {
        self.store.meeting(vec2(point), filter, Closeness::Touching)
    }

    /// The bodies that a shape overlaps or touches.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// let barrel = world.insert(Body::moving(Rect::new(3.0, -1.0, 2.0, 2.0)))?;
    /// let blast = Circle::new([0.0, 0.0], 3.0);
    /// assert!(world.intersecting(&blast, Filter::ALL).eq([barrel]));
    /// assert_eq!(world.overlapping(&blast, Filter::ALL).count(), 0);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    #[inline]
    pub fn intersecting<'a>(&'a self, shape: &'a impl Collide, filter: Filter) -> impl Iterator<Item = BodyId> {
        self.store.meeting(shape.view(), filter, Closeness::Touching)
    }

    /// The bodies that a shape overlaps. Touching is not enough.
    #[inline]
    pub fn overlapping<'a>(&'a self, shape: &'a impl Collide, filter: Filter) -> impl Iterator<Item = BodyId> {
        self.store.meeting(shape.view(), filter, Closeness::Overlapping)
    }

    /// The first body on the way from `from` to `to`, as by [`Collide::raycast`]: touching counts.
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> Option<(BodyId, Hit)> {
        let (from, to) = (vec2(from), vec2(to));
        self.store.first_ray_hit(from, to, &filter).map(|(id, hit)| (id, hit.of_ray(from, to)))
    }

    /// Like [`raycast`](Self::raycast), among the bodies that pass the filter and for which `accept` is true.
    ///
    /// ```
    /// use graze2d::{Body, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(2.0, -1.0, 1.0, 2.0)).data("glass"))?;
    /// let brick = world.insert(Body::fixed(Rect::new(5.0, -1.0, 1.0, 2.0)).data("brick"))?;
    /// let opaque = |id| world.data(id) != Some(&"glass");
    /// assert_eq!(world.raycast_where([0.0, 0.0], [9.0, 0.0], Filter::ALL, opaque).unwrap().0, brick);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn raycast_where(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
        mut accept: impl FnMut(BodyId) -> bool,
    ) -> Option<(BodyId, Hit)> {
        let (from, to) = (vec2(from), vec2(to));
        let hit = self.store.first_accepted_ray_hit(from, to, &filter, Some(&mut accept));
        hit.map(|(id, hit)| (id, hit.of_ray(from, to)))
    }

    /// Refills `out` with every body on the way from `from` to `to`, earliest first.
    pub fn raycast_all(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter,
        out: &mut Vec<(BodyId, Hit)>,
    ) {
        self.store.all_hits(QueryPath::Ray { from: vec2(from), to: vec2(to) }, filter, out);
    }

    /// The first body that a moving shape runs into, as by [`Collide::cast`]: sliding along one is no hit.
    pub fn cast(&self, shape: &impl Collide, motion: impl Into<[f32; 2]>, filter: Filter) -> Option<(BodyId, Hit)> {
        self.store.first_cast_hit(shape.view(), vec2(motion), filter, None)
    }

    /// Like [`cast`](Self::cast), among the bodies that pass the filter and for which `accept` is true.
    pub fn cast_where(
        &self,
        shape: &impl Collide,
        motion: impl Into<[f32; 2]>,
        filter: Filter,
        mut accept: impl FnMut(BodyId) -> bool,
    ) -> Option<(BodyId, Hit)> {
        self.store.first_cast_hit(shape.view(), vec2(motion), filter, Some(&mut accept))
    }

    /// Refills `out` with every body that a moving shape runs into, earliest first.
    pub fn cast_all(
        &self,
        shape: &impl Collide,
        motion: impl Into<[f32; 2]>,
        filter: Filter,
        out: &mut Vec<(BodyId, Hit)>,
    ) {
        self.store.all_cast_hits(shape.view(), vec2(motion), filter, out);
    }

    /// The body nearest to a shape and its distance, which is at most `within`. That may be infinite.
    ///
    /// ```
    /// use graze2d::{Body, Circle, Filter, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let enemy = world.insert(Body::moving(Circle::new([6.0, 8.0], 1.0)))?;
    /// assert_eq!(world.nearest(&Vec2::ZERO, f32::INFINITY, Filter::ALL), Some((enemy, 9.0)));
    /// assert_eq!(world.nearest(&Vec2::ZERO, 5.0, Filter::ALL), None);
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn nearest(&self, shape: &impl Collide, within: f32, filter: Filter) -> Option<(BodyId, f32)> {
        self.store.nearest(shape.view(), within, filter, None)
    }

    /// Like [`nearest`](Self::nearest), among the bodies that pass the filter and for which `accept` is true.
    pub fn nearest_where(
        &self,
        shape: &impl Collide,
        within: f32,
        filter: Filter,
        mut accept: impl FnMut(BodyId) -> bool,
    ) -> Option<(BodyId, f32)> {
        self.store.nearest(shape.view(), within, filter, Some(&mut accept))
    }
}
