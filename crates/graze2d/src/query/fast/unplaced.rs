//! Small convex polygons and rects in any pose, tested without placing them.
//!
//! One shape's faces, which are stored with it, are taken into the other's frame. That describes the *ideal* shapes, which
//! nothing has rounded. The placed ones, for which answers must be exact, differ from them by a known amount, so a gap or
//! a depth beyond that is sure.
//!
//! A contact or a hit then places the two or three vertices that make it, and finishes as `polygons` does. Its margins
//! here also cover that filter's own, so that it would have picked the same vertices, and the result has the same bits.

use super::capsules::overlap_with_moved_polygon;
use super::polygons::{VertexInFace, vertex_hit};
use super::{FILTER_RANGE, Filtered, Unsure, only_lane, pads_alike, stadium_of, sure};
use crate::exact::{Delta, delta};
use crate::math::scalar::{greater, lesser};
use crate::math::simd::dispatch;
use crate::math::{Few, Pose, Rotation, Vec2};
use crate::query::convex::Goal;
use crate::query::{Contact, Hit};
use crate::shape::{AsView, BLOCK, FaceBlock, MAX_MEASURED_FACES, Posed, Row, Shape, faces_of_rect};
use core::hint::select_unpredictable;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// How far placing moves two vertices in all, as a share of their largest coordinate: √2 / 2 ulps each.
const PLACING_ERROR: f32 = 1.5 * f32::EPSILON;

/// The error of an ideal height, as a share of the sum of the lengths that it is made from. A stored face errs by 2
/// roundings, each of two turns by 3, rotations that are not quite of unit length by 6, and the sums by 5. This is 32.
const HEIGHT_ERROR: f32 = 16.0 * f32::EPSILON;

/// `polygons` errs by at most `HEIGHT_ERROR` too, and wants twice that between rivals.
const RIVALS_ERROR: f32 = 3.0 * HEIGHT_ERROR;

/// A vertex is no further from its origin than this many times the largest coordinate.
const DIAGONAL: f32 = 1.5;

/// A shape with measured faces, and its pose.
#[derive(Clone, Copy)]
pub struct Hull<'a> {
    blocks: &'a [FaceBlock],
    len: usize,
    /// No vertex is further from the origin.
    radius: f32,
    sharpness: f32,
    /// No placed coordinate is larger. It is infinite if `polygons` would not take the placed shape, so that nothing is sure.
    magnitude: f32,
    pose: Pose,
}

/// Holds a rect in the form of a polygon.
pub type HullStorage = Option<FaceBlock>;

impl<'a> Hull<'a> {
    /// Fills a place that is never read.
    pub const NONE: Self =
        Self { blocks: &[], len: 0, radius: 0.0, sharpness: 0.0, magnitude: 0.0, pose: Pose::IDENTITY };

    /// `None` for other shapes. The shape must not be fragile in its pose.
    #[inline]
    pub fn of(Posed { shape, pose }: Posed<'a>, storage: &'a mut HullStorage) -> Option<Self> {
        let (blocks, len, radius, sharpness) = match shape {
            Shape::Polygon(polygon) => polygon.normals().map(|it| (it.blocks, it.len, it.radius, it.sharpness))?,
            Shape::Rect(rect) => {
                let size = rect.max() - rect.min();
                let block = core::slice::from_ref(storage.insert(faces_of_rect(rect)));
                (block, 4, DIAGONAL * rect.magnitude(), 1.0 / lesser(size.x, size.y))
            }
            _ => return None,
        };
        // A rotation is not quite of unit length.
        let magnitude = pose.position().magnitude() + radius * (1.0 + 4.0 * f32::EPSILON);
        let magnitude = if greater(magnitude, sharpness) < 0.5 * FILTER_RANGE { magnitude } else { beyond_range() };
        Some(Self { blocks, len, radius, sharpness, magnitude, pose })
    }

    /// Of a face: two of its rows, as a vector.
    fn vector(&self, face: usize, first_row: usize) -> Vec2 {
        let block = &self.blocks[face / BLOCK];
        let lane = |row: &Row| {
            let Vec2 { x, y } = row[face % BLOCK / 2];
            f32::from_bits(((u64::from(y.to_bits()) << 32 | u64::from(x.to_bits())) >> (face % 2 * 32)) as u32)
        };
        Vec2::new(lane(&block[first_row]), lane(&block[first_row + 1]))
    }

    #[inline]
    fn normal(&self, face: usize) -> Vec2 {
        self.vector(face, 0)
    }

    /// `Pose::apply`, where nothing overflows.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn placed_vertex(&self, index: usize) -> Vec2 {
        (self.pose.rotation().turn(self.vector(index, 3)) + self.pose.position().to_f64()).narrow()
    }

    #[inline]
    fn placed_edge(&self, face: usize) -> Delta {
        delta(self.placed_vertex(face), self.placed_vertex(select_unpredictable(face + 1 < self.len, face + 1, 0)))
    }

    /// `placed_magnitude`, but for a few roundings of `magnitude`.
    #[inline(always)]
    fn rough_magnitude<S: Simd>(&self, simd: S) -> f32 {
        let (position, cos, sin) = (self.pose.position(), self.pose.rotation().cos(), self.pose.rotation().sin());
        let mut largest = f32x8::splat(simd, 0.0);
        for [.., xs, ys] in [&self.blocks[0], &self.blocks[self.blocks.len() - 1]] {
            let [x, y] = [lanes(simd, xs), lanes(simd, ys)];
            let placed = [x * cos - y * sin + position.x, x * sin + y * cos + position.y];
            largest = largest.max(placed[0].abs().max(placed[1].abs()));
        }
        largest.reduce_max()
    }

    #[inline(never)]
    fn placed_magnitude(&self) -> f32 {
        (0..self.len).fold(0.0, |largest, index| greater(largest, self.placed_vertex(index).magnitude()))
    }

    /// Another's pose, in this one's frame.
    fn sees(&self, other: &Self) -> Pose {
        let rotation = other.pose.rotation();
        let axis = turned_back(Vec2::new(rotation.cos(), rotation.sin()), self.pose.rotation());
        let offset = turned_back(other.pose.position() - self.pose.position(), self.pose.rotation());
        Pose::from_parts(offset, Rotation::from_parts(axis.x, axis.y))
    }
}

#[cold]
fn beyond_range() -> f32 {
    f32::INFINITY
}

#[inline]
fn turned_back(Vec2 { x, y }: Vec2, rotation: Rotation) -> Vec2 {
    Vec2::new(x * rotation.cos() + y * rotation.sin(), y * rotation.cos() - x * rotation.sin())
}

#[inline]
fn rough_length(vector: Vec2) -> f32 {
    vector.x.abs() + vector.y.abs()
}

/// Eight faces.
#[derive(Clone, Copy)]
struct Faces<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    heights: f32x8<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    fn load(simd: S, [x, y, heights, ..]: &FaceBlock) -> Self {
        Self { x: lanes(simd, x), y: lanes(simd, y), heights: lanes(simd, heights) }
    }

    /// How far a vector goes along each normal.
    #[inline(always)]
    fn along(self, vector: Vec2) -> f32x8<S> {
        self.x * vector.x + self.y * vector.y
    }

    /// How far a point is outside each face.
    #[inline(always)]
    fn height_of(self, point: Vec2) -> f32x8<S> {
        self.along(point) - self.heights
    }

    /// With their normals in the frame of a hull that has this pose in theirs.
    #[inline(always)]
    fn seen_from(self, pose: Pose) -> Self {
        let (cos, sin) = (pose.rotation().cos(), pose.rotation().sin());
        Self { x: self.x * cos + self.y * sin, y: self.y * cos - self.x * sin, ..self }
    }

    /// How far another hull, which has this pose in their frame, is outside each face.
    #[inline(always)]
    fn gaps(self, other: &Hull, pose: Pose) -> f32x8<S> {
        let turned = self.seen_from(pose);
        let mut lowest = turned.lowest(&other.blocks[0]);
        if let Some(second) = other.blocks.get(1) {
            lowest = lowest.min(turned.lowest(second));
        }
        lowest + self.height_of(pose.position())
    }

    /// How far the lowest vertex of a block goes along each normal.
    #[inline(always)]
    fn lowest(self, [.., xs, ys]: &FaceBlock) -> f32x8<S> {
        let first_four = self.lower(xs[0], ys[0]).min(self.lower(xs[1], ys[1]));
        first_four.min(self.lower(xs[2], ys[2]).min(self.lower(xs[3], ys[3])))
    }

    /// The same for two vertices, given both x and both y.
    #[inline(always)]
    fn lower(self, xs: Vec2, ys: Vec2) -> f32x8<S> {
        self.along(Vec2::new(xs.x, ys.x)).min(self.along(Vec2::new(xs.y, ys.y)))
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, [a, b, c, d]: &Row) -> f32x8<S> {
    f32x8::load_array(simd, [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y])
}

/// A number for each face or vertex of a hull. Lanes of a block that it lacks hold the least f32.
#[derive(Clone, Copy)]
struct Sixteen<S: Simd>([f32x8<S>; 2]);

impl<S: Simd> Sixteen<S> {
    /// `values` must be `inline(always)`.
    #[inline(always)]
    fn of(simd: S, blocks: &[FaceBlock], values: impl Fn(&FaceBlock) -> f32x8<S>) -> Self {
        let first = values(&blocks[0]);
        match blocks.get(1) {
            Some(second) => Self([first, values(second)]),
            None => Self([first, f32x8::splat(simd, f32::MIN)]),
        }
    }

    #[inline(always)]
    fn maxima(self) -> f32x8<S> {
        self.0[0].max(self.0[1])
    }

    /// A bit for each number that is at least `least`.
    #[inline(always)]
    fn lanes_from(self, least: f32) -> u64 {
        self.0[0].simd_ge(least).to_bitmask() | self.0[1].simd_ge(least).to_bitmask() << BLOCK
    }
}

/// How far each of two hulls is outside each face of the other.
///
/// Two hulls are tested in four steps: `Gaps`, `Separation`, its `deepest` vertex, and the `contact`. Each ends in a long wait
/// for its result, so a caller with many pairs takes them all through one step before the next, and the waits overlap.
#[derive(Clone, Copy)]
pub struct Gaps<S: Simd> {
    of_faces: [Sixteen<S>; 2],
    /// The most by which the widest gap of the placed shapes may differ.
    error: f32,
    /// The most by which `polygons` may see any height otherwise.
    doubt: f32,
}

impl<S: Simd> Gaps<S> {
    #[inline(always)]
    pub fn between(simd: S, [a, b]: &[Hull; 2]) -> Self {
        let size = rough_length(b.pose.position() - a.pose.position()) + a.radius + b.radius;
        let rounding = PLACING_ERROR * greater(a.magnitude, b.magnitude);
        Self {
            error: rounding + HEIGHT_ERROR * size,
            // Placing tilts a face, which tells most on a vertex that is far along it.
            doubt: rounding * (1.0 + 2.0 * size * greater(a.sharpness, b.sharpness)) + RIVALS_ERROR * size,
            of_faces: [gaps(simd, a, b), gaps(simd, b, a)],
        }
    }

    /// It has no branch on the outcome.
    #[inline(always)]
    pub fn separation(&self) -> Separation {
        let &Self { of_faces: [first, second], error, doubt } = self;
        let gap = first.maxima().max(second.maxima()).reduce_max();
        let rivals = gap - 2.0 * doubt;
        let faces = first.lanes_from(rivals) | second.lanes_from(rivals) << MAX_MEASURED_FACES;
        Separation {
            is_surely_apart: gap > error,
            is_surely_overlapping: gap < -error,
            faces: select_unpredictable(gap < -doubt, faces as u32, 0),
            doubt,
        }
    }
}

/// What the search for a separating axis has found out. By default, nothing.
#[derive(Clone, Copy, Default)]
pub struct Separation {
    pub is_surely_apart: bool,
    pub is_surely_overlapping: bool,
    /// A bit for each face that may be the way out, those of the second hull in the upper half.
    faces: u32,
    doubt: f32,
}

impl Separation {
    /// The vertex and the face that make the contact of the hulls, perhaps swapped. `None` if they must be placed to tell.
    #[inline(always)]
    pub fn deepest<S: Simd>(self, simd: S, hulls: &[Hull; 2], is_swapped: bool) -> Option<Deepest> {
        let lane = only_lane(self.faces.into()).ok()?;
        let (side, face) = (lane / MAX_MEASURED_FACES % 2, lane % MAX_MEASURED_FACES);
        let [own, other] = [&hulls[side], &hulls[1 - side]];
        let inwards = -turned_back(own.normal(face), own.sees(other).rotation());
        let depths = Sixteen::of(
            simd,
            other.blocks,
            #[inline(always)]
            |[.., xs, ys]| lanes(simd, xs) * inwards.x + lanes(simd, ys) * inwards.y,
        );
        let deepest = depths.lanes_from(depths.maxima().reduce_max() - 2.0 * self.doubt);
        let vertex = only_lane(deepest & ((1 << other.len) - 1)).ok()?;
        Some(Deepest {
            vertex: other.placed_vertex(vertex),
            edge: own.placed_edge(face),
            owner: side ^ usize::from(is_swapped),
        })
    }
}

/// A placed vertex, and the placed face of the other hull that it is behind.
#[derive(Clone, Copy)]
pub struct Deepest {
    vertex: Vec2,
    edge: Delta,
    owner: usize,
}

impl Deepest {
    /// `first` is the hull that is pushed. `None` if they must be placed to tell.
    #[inline(always)]
    pub fn contact<S: Simd>(&self, simd: S, first: &Hull) -> Option<Contact> {
        let found = VertexInFace::new(self.vertex, self.edge, self.owner);
        let moved = first.rough_magnitude(simd);
        let moved = if pads_alike(found.depth, moved, first.magnitude) { moved } else { first.placed_magnitude() };
        found.contact(moved).ok()?
    }
}

#[inline(always)]
fn gaps<S: Simd>(simd: S, own: &Hull, other: &Hull) -> Sixteen<S> {
    let pose = own.sees(other);
    let first = Faces::load(simd, &own.blocks[0]).gaps(other, pose);
    match own.blocks.get(1) {
        // The hint stops the compiler from keeping every vertex on the stack for this second use.
        Some(second) => Sixteen([first, Faces::load(simd, second).gaps(core::hint::black_box(other), pose)]),
        None => Sixteen([first, f32x8::splat(simd, f32::MIN)]),
    }
}

/// Whether a shape with a radius overlaps a convex polygon or a rect. `None` for other shapes, and if they must be placed
/// to tell. The round shape is placed, which takes a point or two, and those are taken into the polygon's frame.
#[inline(always)]
pub fn round_overlaps<S: Simd>(simd: S, round: Posed, polygon: Posed) -> Option<bool> {
    let mut storage = None;
    let local = super::polygon_of(polygon.shape.view(), &mut storage).ok()?;
    let mut stadium = stadium_of(round.shape.view().placed_if_simple(round.pose)?.view())?;
    let position = polygon.pose.position();
    let offsets = stadium.ends.each(|end| end - position);
    stadium.ends = offsets.each(|offset| turned_back(offset, polygon.pose.rotation()));
    let radius = DIAGONAL * local.magnitude();
    let size = greater(rough_length(offsets[0]), rough_length(offsets[1])) + radius + stadium.radius;
    let error = PLACING_ERROR * (position.magnitude() + radius) + HEIGHT_ERROR * size;
    overlap_with_moved_polygon(simd, stadium, local, error).ok()
}

/// The hit of a finite ray, if any. `None` for a shape that is no hull, and if it must be placed to tell.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn raycast(target: &Posed, from: Vec2, to: Vec2) -> Option<Option<Hit>> {
    // A rect that stays a rect has a filter of its own.
    if matches!(target.shape, Shape::Rect(_)) && target.pose.rotation().keeps_axes() {
        return None;
    }
    dispatch!(simd => {
        let mut storage = None;
        clip_ray(simd, &Hull::of(*target, &mut storage)?, from, to).ok()
    })
}

/// Clips the ray to each face, moved outwards by the error. It enters by the face that it passes last.
#[inline(always)]
fn clip_ray<S: Simd>(simd: S, hull: &Hull, from: Vec2, to: Vec2) -> Filtered<Option<Hit>> {
    let start = turned_back(from - hull.pose.position(), hull.pose.rotation());
    let way = turned_back(to - from, hull.pose.rotation());
    let size = rough_length(start) + rough_length(way) + hull.radius;
    sure(size + hull.magnitude < 0.25 * FILTER_RANGE)?;
    // Heights matter only near the hull, where the tilt of a face has a lever of at most its width.
    let error = PLACING_ERROR * hull.magnitude * (1.0 + 2.0 * hull.radius * hull.sharpness) + RIVALS_ERROR * size;

    let mut entries = f32x8::splat(simd, 0.0);
    let mut exits = f32x8::splat(simd, 1.0);
    for block in hull.blocks {
        let faces = Faces::load(simd, block);
        let speeds = -faces.along(way);
        // A least speed, far too slow to cover the error, keeps every time a number.
        let times = (faces.height_of(start) - error) / speeds.abs().max(error * (1.0 / 16.0));
        let is_closing = speeds.simd_ge(0.0);
        entries = is_closing.select(entries.max(times), entries);
        exits = is_closing.select(exits, exits.min(-times));
    }
    let entry = entries.reduce_max();
    if exits.simd_lt(entry).any_true() {
        return Ok(None);
    }
    sure(entry > 0.0)?;

    // Just short of that face, the ray must be well inside all the others.
    let point = start + way * entry;
    let heights = Sixteen::of(
        simd,
        hull.blocks,
        #[inline(always)]
        |block| Faces::load(simd, block).height_of(point),
    );
    let face = only_lane(heights.lanes_from(-error))?;
    if face >= hull.len {
        return Err(Unsure);
    }
    vertex_hit(from, hull.placed_edge(face), 1, delta(from, to), Goal::Touch).map(Some)
}
