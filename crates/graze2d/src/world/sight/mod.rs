//! The area that an eye sees.
//!
//! | File | Job |
//! | --- | --- |
//! | `mod` | Finding the bodies, nearest first, until the rest are hidden |
//! | `faces` | The faces that a shape turns to the eye |
//! | `horizon` | The nearest face in each direction |
//! | `fan` | Rounding that to a valid polygon |

mod faces;
mod fan;
mod horizon;

use super::searches::Closeness;
use super::{BodyRef, BodyStore, Filter, World};
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Few, Vec2, vec2};
use crate::query::{Collide, Grain, Scope};
use crate::shape::{Circle, DRect, Leaf, Rect, Role, View, ViewStorage};
use crate::sort::sort_by_key;
use alloc::vec::Vec;
use horizon::Horizon;

/// The eye must be so many ulps from every surface, so that rounding cannot put one behind it.
const CLEARANCE_ULPS: f64 = 2.0;

/// An eye that is nearer than that is moved by `STEP_ULPS`, in the first of `DIRECTIONS` directions that gives it room. That gets
/// it out of a wedge of 45° or more.
const STEP_ULPS: f64 = 12.0;
const DIRECTIONS: u8 = 16;

/// Bodies are taken from where there is still light in a square round the eye, which grows by this factor each time.
const GROWTH: f64 = 2.0;

/// Room for the bodies of a typical screen.
const LIKELY_BODIES: usize = 256;

impl<T> World<T> {
    /// Refills `out` with the outline of what an eye sees of a region: for a light and its shadows, or for fog of war. Whatever
    /// would stop a [ray](Self::raycast) with this filter casts a shadow, and no light gets through a seam or between corners that touch.
    ///
    /// The points go once round the eye, so that triangles from the eye to each two neighbours fill the area.
    /// [`Polygon::new`](crate::Polygon::new) accepts them. There are none if the eye is inside a body, or outside the region. An eye on
    /// a surface, such as a torch on a wall, looks from a few f32 steps off it. Curves are followed by chords, to within 0.5% of their radius.
    ///
    /// ```
    /// use graze2d::{Body, Collide, Filter, Polygon, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Rect::new(20.0, -5.0, 10.0, 10.0)))?;
    /// let mut outline = Vec::new();
    /// world.visible_area([0.0, 0.0], Rect::from_center([0.0, 0.0], [200.0, 200.0]), Filter::ALL, &mut outline);
    /// let lit = Polygon::new(outline)?;
    /// assert!(lit.contains_point([80.0, 21.0]) && !lit.contains_point([80.0, 19.0]));
    /// # Ok::<(), graze2d::Error>(())
    /// ```
    pub fn visible_area(&self, eye: impl Into<[f32; 2]>, region: Rect, filter: Filter, out: &mut Vec<Vec2>) {
        Sight { store: &self.store, region, filter }.look(vec2(eye), out);
    }
}

struct Sight<'a> {
    store: &'a BodyStore,
    region: Rect,
    filter: Filter,
}

/// A rect or a circle. Those are most of a level, and are taken in the order in which they hide each other.
#[derive(Clone, Copy, PartialEq)]
struct Plain {
    /// The bits of its distance from the eye along the further axis, which sort as that does.
    distance: u32,
    core: Rect,
    radius: f32,
}

impl Plain {
    fn new(core: Rect, radius: f32, eye: DVec2) -> Self {
        let gap = (core.min().to_f64() - eye).max(eye - core.max().to_f64());
        let distance = greater(greater(gap.x, gap.y) - f64::from(radius), 0.0) as f32;
        Self { distance: distance.to_bits(), core, radius }
    }
}

fn add_nearest_first(plain: &mut Vec<Plain>, horizon: &mut Horizon) {
    // The key includes the corner, so that a rect which was found twice sorts next to its copy, for `dedup`.
    sort_by_key(plain, |plain| {
        let [x, y] = plain.core.min().to_array().each(f32::to_bits);
        u64::from(plain.distance) << 32 | u64::from(x ^ y.rotate_left(16))
    });
    plain.dedup();
    for Plain { core, radius, .. } in plain.drain(..) {
        if radius == 0.0 {
            faces::add_rect(&core, horizon);
        } else if !horizon.hides(&core.grown(radius)) {
            faces::add(View::Circle(&Circle::around(core.min(), radius)), None, DRect::EMPTY, horizon);
        }
    }
}

impl Sight<'_> {
    fn look(&self, eye: Vec2, out: &mut Vec<Vec2>) {
        out.clear();
        let Some(eye) = self.clear_of_surfaces(eye) else { return };
        let mut horizon = Horizon::new(eye, &self.region);
        let region = DRect::from(self.region);
        let mut plain = Vec::with_capacity(LIKELY_BODIES);
        let mut reaches = [0.0, self.first_reach(eye)];
        let mut areas = alloc::vec![DRect::at(eye.to_f64()).grown(reaches[1])];
        while !areas.is_empty() && reaches[0] < region.size().magnitude() {
            for &area in &areas {
                let area = DRect { min: area.min.max(region.min), max: area.max.min(region.max) };
                self.store.visit_keys_in_region(area.covering_rect(), self.filter, &mut |key, rect| match rect {
                    Some(rect) if !self.filter.heeds_one_way => plain.push(Plain::new(rect, 0.0, horizon.eye())),
                    _ => self.add_body(self.store.body_of(key), area, &mut horizon, &mut plain),
                });
            }
            add_nearest_first(&mut plain, &mut horizon);
            reaches = [reaches[1], GROWTH * reaches[1]];
            horizon.list_lit_areas(reaches, &mut areas);
        }
        fan::write(&horizon, &self.region, out);
    }

    /// Far enough to take in the nearest bodies, which hide most of the others.
    fn first_reach(&self, eye: Vec2) -> f64 {
        /// The reach is `DISTANCES` times the distance to the nearest body, but at least `MIN_SHARE` of the region's size, which
        /// bounds the number of squares.
        const DISTANCES: f64 = 4.0;
        const MIN_SHARE: f64 = 1.0 / 65_536.0;
        let size = DRect::from(self.region).size().magnitude();
        let nearest = self.store.nearest(View::Point(&eye), size as f32, self.filter, None);
        nearest.map_or(size, |(_, distance)| greater(DISTANCES * f64::from(distance), MIN_SHARE * size))
    }

    /// Adds at least its faces in an area. Rects and circles are only listed as `plain`.
    fn add_body(&self, body: BodyRef, area: DRect, horizon: &mut Horizon, plain: &mut Vec<Plain>) {
        let mut add = |leaf: &Leaf| {
            let open = self.open_side(body, leaf);
            match leaf.shape {
                View::Rect(&rect) if open.is_none() => plain.push(Plain::new(rect, 0.0, horizon.eye())),
                View::Circle(circle) if open.is_none() => {
                    let center = Rect::ordered(circle.center(), circle.center());
                    plain.push(Plain::new(center, circle.radius(), horizon.eye()));
                }
                shape if !horizon.hides(&shape.loose_bounds()) => faces::add(shape, open, area, horizon),
                _ => {}
            }
            false
        };
        let mut storage = ViewStorage::default();
        let shape = body.posed().view_of(|| self.filter.tiles(body.layers()), &mut storage);
        // In a grid that is turned, a block is not exactly its cells.
        let is_upright = shape.composite().is_some_and(|it| it.pose.rotation().keeps_axes());
        shape.any_leaf(|| Scope::within(area, if is_upright { Grain::Blocks } else { Grain::Cells }), &mut add);
    }

    /// The open side of a leaf that casts a shadow from one side only.
    fn open_side(&self, body: BodyRef, leaf: &Leaf) -> Option<Vec2> {
        match self.filter.heeds_one_way.then(|| body.role_of(leaf.role)) {
            Some(Role::OneWay(open)) => Some(open),
            _ => None,
        }
    }

    /// The eye, or a point beside it, that has room. `None` if the eye is inside a body or outside the region.
    fn clear_of_surfaces(&self, eye: Vec2) -> Option<Vec2> {
        if !self.region.contains_point(eye) {
            return None;
        }
        // Near the origin, f32 is finer than the f64 noise of a wall's far ends.
        let finest = f64::from(self.region.magnitude()) * f64::from(f32::EPSILON);
        let step = ulp(greater(eye.magnitude().into(), finest));
        let beside = |turn: u8| {
            let direction = DVec2::from_degrees(360.0 * f64::from(turn) / f64::from(DIRECTIONS));
            (eye.to_f64() + direction * (STEP_ULPS * step)).round()
        };
        let has_room =
            |point: &Vec2| self.has_room(DRect::at(point.to_f64()).grown(CLEARANCE_ULPS * step).covering_rect());
        if has_room(&eye) {
            return Some(eye);
        }
        // In a grid's seam it is inside, though it only touches the tiles.
        let is_inside = self.store.meeting(eye, self.filter, Closeness::Overlapping).next().is_some()
            && self.meets_anything_opaque(Rect::ordered(eye, eye));
        (0..DIRECTIONS).filter(|_| !is_inside).map(beside).find(has_room)
    }

    fn has_room(&self, room: Rect) -> bool {
        self.region.holds(&room) && !self.meets_anything_opaque(room)
    }

    /// Whether an area meets a leaf that casts a shadow from all sides.
    fn meets_anything_opaque(&self, area: Rect) -> bool {
        let mut is_found = false;
        self.store.visit_region(area, self.filter, |body| {
            let counts = |leaf: &Leaf| self.open_side(body, leaf).is_none() && leaf.shape.intersects(&area);
            let scope = || Scope::within(area.into(), Grain::Cells);
            is_found = is_found || body.with_shape_for(&self.filter, |shape| shape.any_leaf(scope, counts));
        });
        is_found
    }
}
