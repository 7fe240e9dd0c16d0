//! The cast of a shape that turns as it goes, by conservative advancement on each two convex pieces.
//!
//! At any time some *axis* separates the two pieces. Along it each vertex has a gap, a speed, and an acceleration that the
//! turn bounds. So a parabola below each gap tells how long the axis is sure to go on separating them, and the search leaps
//! there and finds a new axis. Near an impact that is Newton's method, and a piece that only grazes is passed in a few leaps.
//!
//! An axis may stay fixed, which suits a face of the solid, or turn with the shape, which suits a face of that. Either is
//! a proof, so the longer leap is taken.

use super::Surroundings;
use crate::math::scalar::{greater, lesser, round_down, sqrt, ulp};
use crate::math::{DVec2, Displacement, Vec2};
use crate::query::gauge::Gauge;
use crate::query::regions::{Piece, Split, touch_points};
use crate::query::{Collide, Hit};
use crate::shape::{Convex, DRect, Form, FormStorage, Leaf, Posed, Rect, Role, View, ViewStorage};
use crate::world::{BodyId, BodyRef, BodyStore, Filter, arrives_from, sort_by_time};
use alloc::vec::Vec;
use core::cell::Cell;

/// In ulps. Pieces that get this deep into each other have met. Less is grazing.
const DEPTH: f64 = 1.0 / 8.0;

/// The leaps only ever approach that depth, so within this share of it they have arrived.
const ARRIVAL_SHARE: f64 = 0.5;

/// A thin piece has gone through another if their axis has turned by more than 120° while they are within a few depths.
const FLIPPED_COS: f64 = -0.5;
const FLIPPED_DEPTHS: f64 = 4.0;

/// In ulps, how far from the surface a hit is reported. Placing the shape at its start and again at the hit, and rounding the
/// pose between, move it by under 5. Rounding the time takes it back by up to 3 more.
const MARGIN: f64 = 6.0;

/// Leaps for two pieces. The shortest is about 10⁻⁴ radians, so these last for more than half a turn.
const MAX_LEAPS: usize = 100_000;

pub fn cast_turning(store: &BodyStore, shape: View, path: Displacement, filter: Filter) -> Option<(BodyId, Hit)> {
    let mut storage = ViewStorage::default();
    let start = shape.posed(path.from, &mut storage);
    let hit = store.first_cast_hit(start, straight_part(&path), filter, None);
    if hit.is_some() || !path.turns() || !start.is_finite() {
        return hit;
    }
    let swing = Swing::new(start, &path);
    swing.visit_bodies(store, filter, &mut |body| swing.try_body(body, &filter));
    swing.first.get().map(|(_, body, hit)| (body, hit))
}

/// Refills `out` with the first hit on each body.
pub fn cast_turning_all(
    store: &BodyStore,
    shape: View,
    path: Displacement,
    filter: Filter,
    out: &mut Vec<(BodyId, Hit)>,
) {
    let mut storage = ViewStorage::default();
    let start = shape.posed(path.from, &mut storage);
    store.all_cast_hits(start, straight_part(&path), filter, out);
    if !path.turns() || !start.is_finite() {
        return;
    }
    // These are all at time 0, and so in the order of their ids.
    let started_inside = out.len();
    let swing = Swing::new(start, &path);
    swing.visit_bodies(store, filter, &mut |body| {
        if out[..started_inside].binary_search_by_key(&body.id(), |&(id, _)| id).is_err() {
            swing.try_body(body, &filter);
            out.extend(swing.first.take().map(|(_, body, hit)| (body, hit)));
        }
    });
    sort_by_time(out);
}

/// Without a turn the exact cast does it all, and with one it finds a start that overlaps.
fn straight_part(path: &Displacement) -> Vec2 {
    if path.turns() { Vec2::ZERO } else { path.travel().round() }
}

/// True if a body gets more than `depth` into a leaf whose role `counts` on its way between two poses, and false if it keeps to
/// under half of that.
pub fn cuts_into_a_solid(
    surroundings: &Surroundings,
    path: &Displacement,
    depth: f64,
    counts: fn(Role) -> bool,
) -> bool {
    Posed { shape: surroundings.body().local_shape(), pose: path.from }.with_view(|start| {
        let swing = Swing::new(start, path);
        let swing = Swing { depth: swing.depth + depth, ..swing };
        surroundings.visit_bodies(swing.reach.bounds(), swing.travel, &mut |body| {
            surroundings.with_shape_of(body, |shape| {
                swing.visit_leaves(shape, &|leaf| {
                    if swing.first.get().is_none() && counts(body.role_of(leaf.role)) {
                        swing.try_leaf(body.id(), leaf, None);
                    }
                });
            });
        });
        swing.first.get().is_some()
    })
}

/// How far the furthest vertex of a shape is from a pivot, and its furthest point. They differ by a radius.
pub fn longest_arms(shape: View, pivot: DVec2) -> [f64; 2] {
    let mut longest = [0.0; 2];
    shape.for_each_leaf(|leaf| {
        let mut storage = FormStorage::default();
        let form = Form::of(leaf.shape, &mut storage);
        let radius = if let Form::Convex(convex) = form { convex.radius.into() } else { 0.0 };
        let arm = (0..form.len()).map(|index| (form.vertex(index).to_f64() - pivot).length()).fold(0.0, greater);
        longest = [greater(longest[0], arm), greater(longest[1], arm + radius)];
    });
    longest
}

/// A shape on its way, and the first hit so far.
struct Swing<'a> {
    /// Placed at the start.
    shape: View<'a>,
    /// The shape there, and the disc that it turns in, each with the margin.
    start: Gauge,
    reach: Gauge,
    pivot: DVec2,
    travel: DVec2,
    radians: f64,
    /// No point of the shape goes further in the whole time.
    top_speed: f64,
    ulp: f64,
    /// Pieces that get this deep into each other have met.
    depth: f64,
    /// With the time at which the two meet, which is a little after that of the hit.
    first: Cell<Option<(f64, BodyId, Hit)>>,
}

/// A direction out of the solid, and how far the mover is beyond the solid along it.
#[derive(Clone, Copy)]
struct SeparatingAxis {
    normal: DVec2,
    gap: f64,
}

/// A piece of the shape and a piece of a solid.
struct PiecePair<'a> {
    swing: &'a Swing<'a>,
    mover: Convex<'a>,
    solid: Convex<'a>,
}

/// A pair of pieces at one moment of the swing.
struct Moment<'a> {
    pieces: &'a PiecePair<'a>,
    pivot: DVec2,
    turn: DVec2,
}

impl<'a> Swing<'a> {
    fn new(shape: View<'a>, path: &Displacement) -> Self {
        let pivot = path.from.position().to_f64();
        let [_, longest_arm] = longest_arms(shape, pivot);
        let magnitude = greater(pivot.magnitude(), path.to.position().magnitude().into()) + longest_arm;
        let ulp = ulp(magnitude);
        Self {
            shape,
            start: Gauge::new(shape, DRect::at(DVec2::ZERO), MARGIN * ulp),
            reach: Gauge::of_box(DRect::at(pivot), longest_arm + MARGIN * ulp),
            pivot,
            travel: path.travel(),
            radians: path.radians(),
            top_speed: path.travel().length() + path.radians().abs() * longest_arm,
            ulp,
            depth: DEPTH * ulp,
            first: Cell::new(None),
        }
    }

    fn latest(&self) -> f64 {
        self.first.get().map_or(1.0, |(time, ..)| time)
    }

    /// At most the time at which the shape meets anything in a rect.
    fn time_to(&self, rect: &Rect) -> f64 {
        self.reach.time_to(rect, self.travel).max(self.start.gap_to(rect) / self.top_speed)
    }

    fn visit_bodies(&self, store: &BodyStore, filter: Filter, visit: &mut dyn FnMut(BodyRef)) {
        store.visit_sweep(self.reach.bounds().covering_rect(), [self.travel.x, self.travel.y], filter, visit);
    }

    fn try_body(&self, body: BodyRef, filter: &Filter) {
        let try_leaf = |leaf: &Leaf| match body.role_of(leaf.role) {
            // A one-way solid that the shape starts in does not count.
            Role::OneWay(_) if filter.heeds_one_way && self.shape.overlaps(&leaf.shape) => {}
            Role::OneWay(open) if filter.heeds_one_way => self.try_leaf(body.id(), leaf, Some(open)),
            _ => self.try_leaf(body.id(), leaf, None),
        };
        body.with_shape_for(filter, |shape| self.visit_leaves(shape, &try_leaf));
    }

    /// Visits the leaves of a solid that may be met before the first hit so far.
    fn visit_leaves(&self, solid: View, visit: &dyn Fn(&Leaf)) {
        let reach = self.reach.bounds();
        let visit = &mut |leaf: &Leaf| {
            visit(leaf);
            self.latest()
        };
        match solid.composite() {
            // The shape starts outside, so it meets the surface first.
            Some(grid) if grid.is_finer_than(reach) => grid.exposed_first(self.latest(), &|it| self.time_to(it), visit),
            Some(composite) => composite.along(reach, self.travel, self.latest(), visit),
            None => _ = visit(&Leaf::whole(solid)),
        }
    }

    /// With an `open` side, only a hit from there counts.
    fn try_leaf(&self, body: BodyId, solid: &Leaf, open: Option<Vec2>) {
        let is_near = |bounds: &Rect| self.time_to(bounds) <= self.latest();
        let may_meet = |own: &Rect, other: &Rect| {
            DRect::from(*own).gap_to(other) <= self.top_speed * self.latest() + MARGIN * self.ulp
        };
        let solid_bounds = solid.shape.loose_bounds();
        if !is_near(&solid_bounds) {
            return;
        }
        self.shape.for_each_leaf(|own| {
            if !may_meet(&own.shape.loose_bounds(), &solid_bounds) {
                return;
            }
            let [own_split, solid_split] = Split::both(own.shape, solid.shape);
            solid_split.any_piece(is_near, |other| {
                let other_bounds = other.convex.core_bounds().grown(other.convex.radius);
                let try_piece = |piece: Piece| {
                    self.try_pieces(piece.convex, other.convex, (body, solid.id.part), open);
                    false
                };
                own_split.any_piece(|own| may_meet(own, &other_bounds), try_piece)
            });
        });
    }

    fn try_pieces(&self, mover: Convex, solid: Convex, (body, part): (BodyId, u32), open: Option<Vec2>) {
        let pieces = PiecePair { swing: self, mover, solid };
        let Some((time, axis)) = pieces.meeting(self.latest()) else { return };
        let counts = open.is_none_or(|open| arrives_from(open, axis.normal, -axis.normal));
        if counts && self.first.get().is_none_or(|(first, other, hit)| (time, body, part) < (first, other, hit.part)) {
            self.first.set(Some((time, body, Hit { part, ..pieces.hit_before(time, axis) })));
        }
    }
}

impl PiecePair<'_> {
    fn at(&self, time: f64) -> Moment<'_> {
        let Swing { pivot, travel, radians, .. } = *self.swing;
        Moment { pieces: self, pivot: pivot + travel * time, turn: DVec2::from_radians(radians * time) }
    }

    /// When the two first meet, up to `latest`, and along which axis.
    fn meeting(&self, latest: f64) -> Option<(f64, SeparatingAxis)> {
        let depth = self.swing.depth;
        // A point cannot get deep into a segment, so for those touching counts.
        let is_flat =
            self.mover.is_thin() && self.solid.is_thin() && self.mover.core.len().min(self.solid.core.len()) == 1;
        let least_gap = if is_flat { 0.0 } else { -depth };
        let mut time = 0.0;
        let mut last = None::<SeparatingAxis>;
        for _ in 0..MAX_LEAPS {
            let moment = self.at(time);
            // A thin piece that has just gone through another is clear of it too, on the wrong side.
            let has_flipped = |axis: &SeparatingAxis| {
                last.is_some_and(|it| it.normal.dot(axis.normal) < FLIPPED_COS) && axis.gap < FLIPPED_DEPTHS * depth
            };
            let axis = moment.best_axis(|axis| !has_flipped(axis)).or_else(|| Some(moment.axis_along(last?.normal)))?;
            if axis.gap <= least_gap + ARRIVAL_SHARE * depth {
                return Some((time, axis));
            }
            time += moment.leap(axis.normal, least_gap);
            last = Some(axis);
            if time > latest {
                return None;
            }
        }
        Some((time, last?))
    }

    /// Goes back from a meeting, by doubling steps and then by halving ones, to where the gap is just over the margin.
    fn hit_before(&self, meeting: f64, axis: SeparatingAxis) -> Hit {
        let Swing { top_speed, ulp, .. } = *self.swing;
        let is_clear = |time: f64| {
            let clear = self.at(time).best_axis(|other| other.normal.dot(axis.normal) > 0.0);
            clear.is_some_and(|axis| axis.gap >= MARGIN * ulp)
        };
        // No point moves by more than an ulp in this time.
        let least_step = ulp / (top_speed + ulp);
        let [mut clear, mut near] = [meeting - least_step, meeting];
        while clear > 0.0 && !is_clear(clear) {
            [clear, near] = [greater(clear - 2.0 * (near - clear), 0.0), clear];
        }
        while near - clear > least_step && 0.5 * (clear + near) < near && 0.5 * (clear + near) > clear {
            let middle = 0.5 * (clear + near);
            *if is_clear(middle) { &mut clear } else { &mut near } = middle;
        }
        let moment = self.at(greater(clear, 0.0));
        let core: Vec<_> = moment.vertices().map(DVec2::round).collect();
        let [first, last] = touch_points(Convex { core: &core, ..self.mover }, DVec2::ZERO, self.solid, axis.normal);
        Hit::new(
            round_down(greater(clear, 0.0)),
            ((first + last) * 0.5).round(),
            axis.normal.round(),
            first.magnitude(),
        )
    }
}

impl Moment<'_> {
    /// The vertices of the mover's core at this moment.
    fn vertices(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.pieces.mover.core.iter().map(|vertex| self.placed(vertex.to_f64()))
    }

    /// Where a point of the shape at its start is now.
    fn placed(&self, point: DVec2) -> DVec2 {
        self.pivot + (point - self.pieces.swing.pivot).turned(self.turn)
    }

    fn solid_vertices(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.pieces.solid.core.iter().map(|vertex| vertex.to_f64())
    }

    fn radius(&self) -> f64 {
        f64::from(self.pieces.mover.radius) + f64::from(self.pieces.solid.radius)
    }

    /// The least height of the mover along a normal, and the greatest of the solid, each with the other's radius too.
    fn heights(&self, normal: DVec2) -> [f64; 2] {
        let radius = self.radius();
        let lowest = self.vertices().map(|vertex| vertex.dot(normal)).fold(f64::MAX, lesser);
        let highest = self.solid_vertices().map(|vertex| vertex.dot(normal)).fold(f64::MIN, greater);
        [lowest - radius, highest + radius]
    }

    fn axis_along(&self, normal: DVec2) -> SeparatingAxis {
        let [lowest, highest] = self.heights(normal);
        SeparatingAxis { normal, gap: lowest - highest + self.radius() }
    }

    /// The widest of those that are `allowed`. It is the normal of a face, or joins the two nearest vertices.
    fn best_axis(&self, allowed: impl Fn(&SeparatingAxis) -> bool) -> Option<SeparatingAxis> {
        let PiecePair { mover, solid, .. } = *self.pieces;
        let radius = self.radius();
        let offsets = self.vertices().flat_map(|own| self.solid_vertices().map(move |other| own - other));
        let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        // Where two vertices coincide, any direction will do to show that the two touch.
        let nearest = nearest.map(|offset| if offset == DVec2::ZERO { DVec2::new(0.0, 1.0) } else { offset });
        let across_nearest = nearest.map(|offset| self.axis_along(offset.unit()));
        // No vertex of a piece lies beyond its own face, so only those of the other need be looked at.
        let of_solid = faces(solid).map(|(corner, outwards)| {
            let normal = outwards.unit();
            let gap = self.vertices().map(|vertex| (vertex - corner).dot(normal)).fold(f64::MAX, lesser) - radius;
            SeparatingAxis { normal, gap }
        });
        let of_mover = faces(mover).map(|(corner, outwards)| {
            let corner = self.placed(corner);
            let normal = -outwards.turned(self.turn).unit();
            let gap = self.solid_vertices().map(|vertex| (corner - vertex).dot(normal)).fold(f64::MAX, lesser) - radius;
            SeparatingAxis { normal, gap }
        });
        of_solid.chain(of_mover).chain(across_nearest).filter(allowed).max_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// For how long the gap along a normal is sure to stay above a `least_gap`.
    fn leap(&self, normal: DVec2, least_gap: f64) -> f64 {
        let Swing { travel, radians, .. } = *self.pieces.swing;
        let [lowest, highest] = self.heights(normal);
        let speed_at = |point: DVec2| (travel + (point - self.pivot).left() * radians).dot(normal);
        let with_a_fixed_axis = self.vertices().map(|vertex| {
            let braking = radians * radians * (vertex - self.pivot).length();
            time_to_close(vertex.dot(normal) - highest - least_gap, speed_at(vertex), braking)
        });
        // Seen from the shape, the solid circles round a pivot that drifts, which adds a Coriolis term.
        let with_a_turning_axis = self.solid_vertices().map(|vertex| {
            let longest_arm = (vertex - self.pivot).length() + travel.length();
            let braking = radians * radians * longest_arm + 2.0 * radians.abs() * travel.length();
            time_to_close(lowest - vertex.dot(normal) - least_gap, speed_at(vertex), braking)
        });
        greater(with_a_fixed_axis.fold(f64::INFINITY, lesser), with_a_turning_axis.fold(f64::INFINITY, lesser))
    }
}

/// The faces of a piece: the first corner of each, and a normal that is not of unit length. A segment has one for each side, and a
/// point none.
fn faces(piece: Convex<'_>) -> impl Iterator<Item = (DVec2, DVec2)> {
    let edges = piece.core.iter().zip(piece.core.iter().cycle().skip(1));
    edges
        .filter(|(start, end)| start != end)
        .map(|(start, end)| (start.to_f64(), (end.to_f64() - start.to_f64()).right()))
}

/// The first root of `gap + speed * time - braking * time² / 2`, in the forms that do not cancel. The gap is positive.
fn time_to_close(gap: f64, speed: f64, braking: f64) -> f64 {
    let root = sqrt(speed * speed + 2.0 * braking * gap);
    if speed > 0.0 { (speed + root) / braking } else { 2.0 * gap / (root - speed) }
}
