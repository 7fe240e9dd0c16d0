//! Obstacles: the positions at which a piece of the collider would overlap a piece of a solid. Each is their Minkowski
//! difference, a convex polygon with a radius.

use super::collider::{CONTACT_ULPS, Collider};
use super::piece::{Piece, Split};
use super::surroundings::PartView;
use crate::math::scalar::{greater, ulp};
use crate::math::{DVec2, Vec2};
use crate::mover::stance::Part;
use crate::query::convex::touch_points;
use crate::query::form::{Convex, DRect};
use crate::query::parts::{Grain, Scope};
use crate::query::region::{Face, MinkowskiRegion, clearance};
use crate::shape::{Rect, Role, View};
use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// Rects are cut off at this multiple of the coordinates in play, so that an endless floor adds no noise.
const HORIZON: f64 = 1024.0;

/// The positions for which obstacles are wanted: a box, as it moves by `motion`.
pub struct Window {
    positions: DRect,
    motion: DVec2,
    /// The largest coordinate that the body has there.
    magnitude: f64,
}

impl Window {
    #[inline]
    pub fn new(collider: &Collider, positions: DRect, motion: DVec2) -> Self {
        let swept = positions.swept(motion);
        let magnitude = greater(collider.extent.spread(swept).magnitude(), swept.magnitude());
        // The placed body is not quite where the collider is.
        Self { positions: positions.grown(CONTACT_ULPS * ulp(magnitude)), motion, magnitude }
    }

    /// Holds the collider at all the positions where the window starts.
    #[inline]
    pub fn bounds(&self, collider: &Collider) -> DRect {
        collider.extent.spread(self.positions)
    }

    /// False only if a piece of the collider never meets the rect.
    #[inline]
    fn brings(&self, piece: DRect, rect: &Rect) -> bool {
        piece.spread(self.positions).time_to(rect, self.motion) <= 1.0
    }
}

/// A list of obstacles.
#[derive(Default)]
pub struct Obstacles {
    summaries: Vec<Summary>,
    faces: Vec<Face>,
    vertices: Vec<Vec2>,
}

/// All of an obstacle that has a fixed size.
pub struct Summary {
    /// Holds every position at which the obstacle can matter.
    pub bounds: DRect,
    pub radius: f64,
    /// The largest coordinates of the solid's piece, or of its position.
    pub magnitudes: DVec2,
    pub part: Part,
    pub role: Role,
    faces: Range<usize>,
    mover: StoredPiece,
    solid: StoredPiece,
}

struct StoredPiece {
    /// An edge's neighbours follow its two ends.
    core: Range<usize>,
    radius: f32,
    is_edge: bool,
}

#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    summary: &'a Summary,
    list: &'a Obstacles,
}

impl Obstacles {
    pub fn clear(&mut self) {
        self.summaries.clear();
        self.faces.clear();
        self.vertices.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    /// Drops those from this index on.
    pub fn truncate(&mut self, len: usize) {
        self.summaries.truncate(len);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Obstacle<'_> {
        Obstacle { summary: &self.summaries[index], list: self }
    }

    /// Adds those that a part makes within a window.
    pub fn add(&mut self, collider: &Collider, solid: &PartView, window: &Window) {
        let near = || {
            let positions = window.positions.swept(window.motion);
            Scope::within(DRect::from(solid.bounds).spread(positions.reversed()), Grain::Cells)
        };
        collider.shape.any_leaf(near, |leaf| {
            self.add_for_leaf(leaf.shape, collider.extent, solid, window);
            false
        });
    }

    /// `extent` holds the leaf of the collider.
    fn add_for_leaf(&mut self, leaf: View, extent: DRect, solid: &PartView, window: &Window) {
        let clipped = clip_to_horizon(solid.shape, window.magnitude);
        let [mover_split, solid_split] = Split::both(leaf, clipped.as_ref().map_or(solid.shape, View::Rect));
        solid_split.for_each_piece(
            |bounds| window.brings(extent, bounds),
            |solid_piece| {
                let solid_bounds = solid_piece.convex.core_bounds();
                let radius = f64::from(solid_piece.convex.radius);
                mover_split.for_each_piece(
                    |bounds| window.brings(DRect::from(*bounds).grown(radius), &solid_bounds),
                    |mover_piece| self.push(mover_piece, solid_piece, solid, window),
                );
            },
        );
    }

    #[inline]
    fn push(&mut self, mover: Piece, solid: Piece, owner: &PartView, window: &Window) {
        let region = MinkowskiRegion { mover: mover.convex, solid: solid.convex, origin: DVec2::ZERO, margin: 0.0 };
        let mover_box = DRect::from(mover.convex.core_bounds());
        let solid_box = solid.convex.core_bounds();
        let core =
            DRect { min: solid_box.min().to_f64() - mover_box.max, max: solid_box.max().to_f64() - mover_box.min };
        let first_face = self.faces.len();
        if is_box(mover.convex) && is_box(solid.convex) && core.min.x < core.max.x && core.min.y < core.max.y {
            self.faces.extend(box_faces(core));
        } else {
            self.faces.extend(region.faces());
        }
        // An edge of the collider also stops what rounding has left just behind it or beside it.
        let fringe = if mover.neighbours.is_some() { CONTACT_ULPS * ulp(window.magnitude) } else { 0.0 };
        let magnitudes = solid_box.magnitudes() + DVec2::new(1.0, 1.0) * f64::from(solid.convex.radius);
        let summary = Summary {
            bounds: core.grown(region.radius() + fringe),
            radius: region.radius(),
            magnitudes: magnitudes.max(owner.position.to_f64().abs()),
            part: owner.part,
            role: owner.role,
            faces: first_face..self.faces.len(),
            mover: self.store(mover),
            solid: self.store(solid),
        };
        self.summaries.push(summary);
    }

    #[inline]
    fn store(&mut self, piece: Piece) -> StoredPiece {
        let start = self.vertices.len();
        self.vertices.extend_from_slice(piece.convex.core);
        let core = start..self.vertices.len();
        self.vertices.extend(piece.neighbours.into_iter().flatten());
        StoredPiece { core, radius: piece.convex.radius, is_edge: piece.neighbours.is_some() }
    }

    #[inline]
    fn piece(&self, stored: &StoredPiece) -> Piece<'_> {
        let convex = Convex { core: &self.vertices[stored.core.clone()], radius: stored.radius };
        let neighbours = stored.is_edge.then(|| [self.vertices[stored.core.end], self.vertices[stored.core.end + 1]]);
        Piece { convex, neighbours }
    }
}

impl<'a> Obstacle<'a> {
    /// The faces of the polygon, before the radius is added.
    #[inline]
    pub fn faces(&self) -> &'a [Face] {
        &self.list.faces[self.summary.faces.clone()]
    }

    #[inline]
    pub fn mover(&self) -> Piece<'a> {
        self.list.piece(&self.summary.mover)
    }

    #[inline]
    pub fn solid(&self) -> Piece<'a> {
        self.list.piece(&self.summary.solid)
    }

    /// How far a position is outside. Negative inside.
    pub fn clearance(&self, position: DVec2) -> f64 {
        clearance(self.faces().iter().copied(), position) - self.radius
    }

    /// The normal of the boundary, if a position is within `gap` of it.
    pub fn resting_normal(&self, position: DVec2, gap: f64) -> Option<DVec2> {
        let is_near = self.bounds.grown(gap).overlaps(DRect::at(position)) && self.clearance(position).abs() <= gap;
        is_near.then(|| self.nearest_boundary(position)).flatten().map(|(normal, _)| normal)
    }

    /// Whether this is a one-way solid, and a position is on its open side, or no deeper than `gap` in that.
    pub fn is_open_to(&self, position: DVec2, gap: f64) -> bool {
        let Role::OneWay(open) = self.role else { return false };
        let faces_open_side = |normal: DVec2| normal.dot(open.to_f64()) > 0.0;
        let is_before = |face: &Face| faces_open_side(face.normal) && face.height(position) >= self.radius - gap;
        self.faces().iter().any(is_before) || self.resting_normal(position, gap).is_some_and(faces_open_side)
    }

    /// How far it reaches along a unit vector.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.faces().iter().map(|face| face.start.dot(direction)).fold(f64::MIN, greater) + self.radius
    }

    /// The normal of the boundary nearest to a position, and the face that this is on unless it is on a round corner.
    pub fn nearest_boundary(&self, position: DVec2) -> Option<(DVec2, Option<&'a Face>)> {
        let offset = |face: &Face| position - face.nearest(position);
        // Both faces of a segment are equally near, so those that the position is in front of go first.
        let rank = |face: &Face| (face.height(position) < 0.0, offset(face).length_squared());
        let face = self.faces().iter().reduce(|best, face| if rank(face) < rank(best) { face } else { best })?;
        let is_past_its_end = face.overhang(position) > 0.0 || face.start == face.end;
        let is_on_arc = self.radius > 0.0 && is_past_its_end && offset(face) != DVec2::ZERO;
        Some(if is_on_arc { (offset(face).unit(), None) } else { (face.normal, Some(face)) })
    }

    /// The ends of the stretch where the solid touches the body, at a position on the boundary with this normal.
    #[inline]
    pub fn touch_points(&self, position: DVec2, normal: DVec2) -> [DVec2; 2] {
        touch_points(self.mover().convex, position, self.solid().convex, normal)
    }
}

impl Deref for Obstacle<'_> {
    type Target = Summary;

    #[inline]
    fn deref(&self) -> &Summary {
        self.summary
    }
}

/// `None` for any shape that needs no cutting.
#[inline]
fn clip_to_horizon(shape: View, magnitude: f64) -> Option<Rect> {
    let View::Rect(rect) = shape else { return None };
    let horizon = DRect::at(DVec2::ZERO).grown(HORIZON * magnitude);
    (!horizon.holds((*rect).into())).then(|| rect.intersection(&horizon.covering_rect())).flatten()
}

/// Whether a core is its own bounds, as that of a rect, a circle or an upright capsule is.
#[inline]
fn is_box(piece: Convex) -> bool {
    match *piece.core {
        [_] => true,
        [a, b] => a.x == b.x || a.y == b.y,
        [a, b, c, d] => a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x,
        _ => false,
    }
}

#[inline]
fn box_faces(DRect { min, max }: DRect) -> [Face; 4] {
    let [a, b, c, d] = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
    let face = |start, end, x, y| Face { start, end, normal: DVec2::new(x, y) };
    [face(a, b, 0.0, -1.0), face(b, c, 1.0, 0.0), face(c, d, 0.0, 1.0), face(d, a, -1.0, 0.0)]
}
