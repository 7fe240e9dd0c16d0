//! Obstacles: the positions at which a piece of the collider would overlap a piece of a solid. Each is their Minkowski
//! difference, a convex polygon with a radius.

use super::boxes::Boxes;
use super::collider::{CONTACT_ULPS, Collider};
use super::impact::Impact;
use super::surroundings::PlacedLeaf;
use super::window::Window;
use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Vec2, middle};
use crate::mover::stance::BodyLeaf;
use crate::query::regions::{
    Face, Piece, Region, Split, box_faces, clip_to_horizon, push_faces, relation, tolerance, touch_points,
};
use crate::query::{Relation, RoundedBox};
use crate::shape::{Convex, DRect, Role, View};
use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// When to stop adding to a list: once it has more than so many `faces`.
#[derive(Clone, Copy)]
pub struct Enough {
    pub faces: usize,
    /// If set, adding goes on until an obstacle covers all these positions. A body that is so deep in a solid goes nowhere until it
    /// has been pushed out, which needs no obstacles.
    pub burying: Option<DRect>,
}

impl Enough {
    pub const NEVER: Self = Self { faces: usize::MAX, burying: None };

    #[cold]
    fn is_met_by(self, obstacle: Obstacle, window: &Window) -> bool {
        let depth = CONTACT_ULPS * ulp(greater(window.magnitude, obstacle.magnitudes.magnitude()));
        let covers = |positions: DRect| obstacle.region().covers(positions.min, depth + positions.size().length());
        self.burying.is_none_or(|positions| obstacle.role == Role::Solid && covers(positions))
    }
}

/// A list of obstacles.
#[derive(Default)]
pub struct Obstacles {
    entries: Vec<Stored>,
    faces: Vec<Face>,
    vertices: Vec<Vec2>,
}

/// What every obstacle has, whatever its shape.
#[derive(Clone, Copy)]
pub struct Summary {
    /// Holds every position at which the obstacle can matter.
    pub bounds: DRect,
    pub radius: f64,
    /// The largest coordinates of the solid's piece, or of its position.
    pub magnitudes: DVec2,
    pub leaf: BodyLeaf,
    pub role: Role,
}

impl Summary {
    /// The summary of the obstacle of two pieces, given the boxes around them. The solid is a leaf of a body at `position`.
    pub fn new(boxes: &Boxes, leaf: BodyLeaf, role: Role, position: Vec2) -> Self {
        let solid_radius = f64::from(boxes.solid.radius());
        let radius = f64::from(boxes.mover.radius()) + solid_radius;
        let magnitudes = boxes.solid.core().magnitudes() + DVec2::new(solid_radius, solid_radius);
        Self {
            bounds: boxes.core().grown(radius),
            radius,
            magnitudes: magnitudes.max(position.to_f64().abs()),
            leaf,
            role,
        }
    }
}

/// All of an obstacle that has a fixed size.
struct Stored {
    summary: Summary,
    boxes: Option<Boxes>,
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
    stored: &'a Stored,
    list: &'a Obstacles,
}

impl Obstacles {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.faces.clear();
        self.vertices.clear();
    }

    /// Keeps only the first so many.
    pub fn truncate(&mut self, len: usize) {
        if let Some(first) = self.entries.get(len) {
            self.faces.truncate(first.faces.start);
            self.vertices.truncate(first.mover.core.start);
        }
        self.entries.truncate(len);
    }

    /// The number of faces of all obstacles, which measures the work of making them.
    #[inline]
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Obstacle<'_> {
        Obstacle { stored: &self.entries[index], list: self }
    }

    /// Adds those that a leaf makes within a window, until there are `enough`. Returns whether there are.
    pub fn add(&mut self, collider: &Collider, solid: &PlacedLeaf, window: &Window, enough: Enough) -> bool {
        let clipped = clip_to_horizon(solid.shape, window.magnitude);
        let solid_shape = clipped.as_ref().map_or(solid.shape, View::Rect);
        let (mut own_storage, mut storage) = Default::default();
        let mut add_pair = |mover: Piece, solid_piece: Piece| {
            self.push(mover, solid_piece, solid, window);
            self.faces.len() > enough.faces && enough.is_met_by(self.get(self.len() - 1), window)
        };
        if let Some(mover) = Piece::whole(collider.shape, &mut own_storage)
            && let Some(solid) = Piece::whole(solid_shape, &mut storage)
        {
            return add_pair(mover, solid);
        }
        collider.shape.any_leaf(
            || window.scope_near(&solid.bounds),
            |leaf| {
                let [mover_split, solid_split] = Split::both(leaf.shape, solid_shape);
                let add_for_piece = |solid_piece: Piece| {
                    let solid_bounds = solid_piece.convex.core_bounds();
                    let radius = f64::from(solid_piece.convex.radius);
                    mover_split.any_piece(
                        |bounds| window.brings(DRect::from(*bounds).grown(radius), &solid_bounds),
                        |mover_piece| add_pair(mover_piece, solid_piece),
                    )
                };
                solid_split.any_piece(
                    |bounds| window.brings(collider.extent, bounds) && window.admits_edges(bounds),
                    add_for_piece,
                )
            },
        )
    }

    #[inline]
    fn push(&mut self, mover: Piece, solid: Piece, owner: &PlacedLeaf, window: &Window) {
        let around = |Piece { convex, .. }: Piece| RoundedBox::new(convex.core_bounds(), convex.radius);
        let boxes = Boxes { mover: around(mover), solid: around(solid) };
        let mut summary = Summary::new(&boxes, owner.leaf, owner.role, owner.position);
        // An edge of the collider also stops what rounding has left just behind it or beside it.
        if mover.neighbours.is_some() {
            summary.bounds = summary.bounds.grown(CONTACT_ULPS * ulp(window.magnitude));
        }
        let is_whole_box = |piece: Piece| piece.neighbours.is_none() && piece.convex.is_box();
        let boxes = (is_whole_box(mover) && is_whole_box(solid) && !mover.convex.is_thin()).then_some(boxes);
        let first_face = self.faces.len();
        match boxes.map(|boxes| boxes.core()).filter(|core| core.min.x < core.max.x && core.min.y < core.max.y) {
            Some(core) => self.faces.extend(box_faces(core)),
            None => _ = push_faces(&mut self.faces, mover.convex, solid.convex),
        }
        let faces = first_face..self.faces.len();
        let stored = Stored { summary, boxes, faces, mover: self.store(mover), solid: self.store(solid) };
        self.entries.push(stored);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn store(&mut self, piece: Piece) -> StoredPiece {
        let start = self.vertices.len();
        // Copying a length that is known at compile time avoids a call of `memcpy`.
        match piece.convex.core.as_array::<4>() {
            Some(corners) => self.vertices.extend_from_slice(corners),
            None => self.vertices.extend_from_slice(piece.convex.core),
        }
        let core = start..self.vertices.len();
        if let Some(neighbours) = &piece.neighbours {
            self.vertices.extend_from_slice(neighbours);
        }
        StoredPiece { core, radius: piece.convex.radius, is_edge: piece.neighbours.is_some() }
    }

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
        &self.list.faces[self.stored.faces.clone()]
    }

    /// The two pieces, if they are whole rounded boxes and the collider's has area.
    #[inline]
    pub fn boxes(&self) -> Option<&'a Boxes> {
        self.stored.boxes.as_ref()
    }

    #[inline]
    pub fn region(&self) -> Region<'a> {
        Region { faces: self.faces(), radius: self.radius }
    }

    #[inline]
    pub fn mover(&self) -> Piece<'a> {
        self.list.piece(&self.stored.mover)
    }

    #[inline]
    pub fn solid(&self) -> Piece<'a> {
        self.list.piece(&self.stored.solid)
    }

    /// How far a position is outside. Negative inside.
    #[inline]
    pub fn clearance(&self, position: DVec2) -> f64 {
        self.boxes().map_or_else(|| self.region().clearance(position), |boxes| boxes.clearance(position))
    }

    /// The normal of the boundary, if a position is within `gap` of it.
    pub fn resting_normal(&self, position: DVec2, gap: f64) -> Option<DVec2> {
        let is_near = self.bounds.grown(gap).overlaps(DRect::at(position)) && self.clearance(position).abs() <= gap;
        is_near.then(|| self.region().nearest_boundary(position)).flatten().map(|(normal, _)| normal)
    }

    /// Whether this is a one-way solid, and a position is on its open side, or no deeper than `gap` in that.
    pub fn is_open_to(&self, position: DVec2, gap: f64) -> bool {
        let Role::OneWay(open) = self.role else { return false };
        let faces_open_side = |normal: DVec2| normal.dot(open.to_f64()) > 0.0;
        let is_before = |face: &Face| faces_open_side(face.normal) && face.height(position) >= self.radius - gap;
        self.faces().iter().any(is_before) || self.resting_normal(position, gap).is_some_and(faces_open_side)
    }

    /// Whether a convex body at a position overlaps the solid's piece. It is the exact test, after a quick one.
    pub fn is_overlapped_by(&self, placed: Convex, position: DVec2) -> bool {
        let solid = self.solid().convex;
        let heights = self.faces().iter().map(|face| (face.height(position), face.normal));
        let (_, normal) = heights.fold((f64::MIN, DVec2::ZERO), |most, next| if next.0 > most.0 { next } else { most });
        let along = |vertex: &Vec2| vertex.to_f64().dot(normal);
        let [lowest, highest] = [
            placed.core.iter().map(along).fold(f64::MAX, lesser),
            solid.core.iter().map(along).fold(f64::MIN, greater),
        ];
        let noise =
            tolerance(greater(placed.core_bounds().magnitude().into(), self.magnitudes.magnitude()) + self.radius);
        lowest - highest - f64::from(placed.radius) - f64::from(solid.radius) <= noise
            && relation(placed, solid) == Relation::Overlapping
    }

    /// Where the two touch at an impact: for a face on a face, the middle of the stretch that they share.
    #[inline]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        self.boxes().map_or_else(|| middle(self.touch_points(impact.at, impact.normal)), |it| it.contact_point(impact))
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
        &self.stored.summary
    }
}
