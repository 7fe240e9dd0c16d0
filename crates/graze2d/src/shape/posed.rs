//! Shapes that carry a pose, and are placed only when a query needs them and without allocating.
//!
//! A query on a [`Posed`] shape sees the very coordinates that `placed` gives. What it is spared is validation: rounding
//! cannot spoil a polygon whose [`clearance`](super::clearance) is large beside it.

use super::edge_tree::RUN;
use super::packed::{self, BLOCK, HEADER, MOST_SMALL_VERTICES, Packed};
use super::place::map_and_validate;
use super::ring::Placement;
use super::{AsView, Outline, Parts, Rect, Ring, Shape, View};
use crate::math::scalar::lesser;
use crate::math::simd::dispatch;
use crate::math::{Pose, Quad, Vec2, Wide, duo, interleaved};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, f64x8};

/// A shape, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
}

/// Holds a placed shape while a query looks at it. It can be used again and again.
#[derive(Default)]
pub struct Room<'a> {
    shape: Option<Shape>,
    small: Option<SmallPolygon>,
    large: Option<LargePolygon<'a>>,
    parts: Option<Parts<'a>>,
    /// Whether grids are to be seen without their sensor tiles.
    hides_sensors: bool,
}

/// A placed polygon on the stack. It has no edge tree.
#[derive(Clone, Debug)]
pub struct SmallPolygon {
    data: [Vec2; HEADER + MOST_SMALL_VERTICES],
    len: usize,
    convex: bool,
}

/// A polygon whose vertices are placed as they are read.
#[derive(Clone, Copy, Debug)]
pub struct LargePolygon<'a> {
    local: Packed<'a>,
    pub(super) placement: Placement,
    /// What `local` is the vertices of, if that is no polygon.
    pub(super) outline: Option<&'a Outline>,
}

impl<'a> Posed<'a> {
    /// The placed shape. It allocates only for a polygon beyond its [`sturdy_reach`].
    #[inline(always)]
    pub fn view<'r>(self, room: &'r mut Room<'a>) -> View<'r> {
        self.shape.view().posed(self.pose, room)
    }

    /// Hands the placed shape to `query`.
    #[inline]
    pub fn with_view<R>(self, query: impl FnOnce(View) -> R) -> R {
        query(self.view(&mut Room::default()))
    }
}

/// How much of its clearance a polygon may lose, as a share of its largest placed coordinate.
///
/// Rounding a coordinate twice moves a vertex by up to √2 ulps, so a gap between two parts of the polygon shrinks by less
/// than 3 ulps. The fourth covers the rounding in the two functions below.
const EROSION: f32 = 4.0 * f32::EPSILON;

/// At positions with coordinates below this, a polygon keeps some clearance however it is turned. Further out it is
/// *fragile*: rounding may dent or cross it, so it is validated wherever it is placed.
#[inline(always)]
pub fn sturdy_reach(polygon: Packed) -> f32 {
    // A rotation is not quite of unit length, and ulps stop shrinking at the subnormal numbers.
    let clearance = polygon.clearance() * (1.0 - 8.0 * f32::EPSILON) - f32::MIN_POSITIVE;
    lesser(clearance / EROSION, f32::MAX / 2.0) - 1.5 * polygon.magnitude()
}

/// The clearance that is sure to be left once a polygon is turned, and moved by up to `reach` on each axis.
#[inline(always)]
pub(super) fn spare_clearance(polygon: Packed, reach: f32) -> f32 {
    (sturdy_reach(polygon) - reach) * EROSION
}

impl<'a> View<'a> {
    /// Like `placed`, with the result in a room.
    #[inline(always)]
    pub(crate) fn posed<'r>(self, pose: Pose, room: &'r mut Room<'a>) -> View<'r> {
        match self.placed_if_simple(pose) {
            Some(simple) => Shape::view(room.shape.insert(simple)),
            None if matches!(self, Self::Grid(_)) && pose == Pose::IDENTITY && !room.hides_sensors => self,
            None => self.posed_polygon(pose, room),
        }
    }

    #[inline(never)]
    fn posed_polygon<'r>(self, pose: Pose, room: &'r mut Room<'a>) -> View<'r> {
        let reach = pose.position().magnitude();
        match self {
            Self::Rect(rect) => {
                let clearance = spare_clearance(BoxPolygon::new(rect).packed(), reach);
                if clearance > 0.0 {
                    return View::Small(room.small().place_rect(rect, pose, clearance));
                }
            }
            Self::Large(&LargePolygon { local, placement, outline }) => {
                let pushed = Placement { push: pose.position(), ..placement };
                let is_first_push = pose.rotation().is_identity() && placement.push == Vec2::ZERO;
                if is_first_push && spare_clearance(local, reach + placement.pose.position().magnitude()) > 0.0 {
                    return View::Large(room.large.insert(LargePolygon { local, placement: pushed, outline }));
                }
            }
            Self::Grid(grid) => {
                let parts = Parts { pose: pose.after(grid.pose()), hides_sensors: room.hides_sensors, ..grid.parts() };
                return View::Parts(room.parts.insert(parts));
            }
            Self::Parts(&parts) if parts.is_grid() => {
                return View::Parts(room.parts.insert(Parts { pose: pose.after(parts.pose), ..parts }));
            }
            _ if pose == Pose::IDENTITY => return self,
            Self::Compound(compound) => return View::Parts(room.parts.insert(Parts { pose, ..compound.parts() })),
            Self::Outline(outline) if spare_clearance(outline.packed(), reach) > 0.0 => {
                let placement = Placement { pose, push: Vec2::ZERO };
                return View::Large(room.large.insert(LargePolygon {
                    local: outline.packed(),
                    placement,
                    outline: Some(outline),
                }));
            }
            _ => {
                if let Some(local) = self.packed()
                    && let clearance = spare_clearance(local, reach)
                    && clearance > 0.0
                {
                    // A concave polygon is searched edge by edge, so it keeps its tree if it has one.
                    if local.len() <= if local.convex { MOST_SMALL_VERTICES } else { RUN } {
                        return View::Small(room.small().place(local, pose, clearance));
                    }
                    let placement = Placement { pose, push: Vec2::ZERO };
                    return View::Large(room.large.insert(LargePolygon { local, placement, outline: None }));
                }
            }
        }
        Shape::view(room.shape.insert(self.placed(pose)))
    }

    /// The leaf of a tile, moved into its cell. Each coordinate is rounded once from the exact corner.
    pub(super) fn shifted<'r>(self, corner: Wide, room: &'r mut Room<'a>) -> View<'r> {
        let shift = |point: Vec2| (point.wide() + corner).round();
        let shape = match self {
            Self::Outline(outline) => outline.mapped(&shift),
            Self::Polygon(polygon) => {
                let local = polygon.packed();
                let clearance = spare_clearance(local, corner.magnitude() as f32);
                if clearance > 0.0 && local.len() <= MOST_SMALL_VERTICES {
                    return View::Small(room.small().map(local, shift, clearance));
                }
                map_and_validate(&local.ring(), local.convex, &shift)
            }
            _ => self.mapped_if_simple(shift).unwrap_or_else(|| self.placed(Pose::at(corner.round()))),
        };
        Shape::view(room.shape.insert(shape))
    }
}

impl Room<'_> {
    #[inline(always)]
    pub fn hiding_sensors(hides_sensors: bool) -> Self {
        Self { shape: None, small: None, large: None, parts: None, hides_sensors }
    }

    #[inline(always)]
    fn small(&mut self) -> &mut SmallPolygon {
        self.small.get_or_insert_with(SmallPolygon::blank)
    }
}

impl SmallPolygon {
    #[inline(always)]
    fn blank() -> Self {
        Self { data: [Vec2::ZERO; _], len: 0, convex: true }
    }

    /// Becomes a small polygon that is not fragile, placed.
    #[inline(always)]
    fn place(&mut self, local: Packed, pose: Pose, clearance: f32) -> &Self {
        self.len = local.len();
        self.convex = local.convex;
        place_blocks(local, pose, clearance, &mut self.data);
        self
    }

    /// The same, by any map that keeps the clearance.
    #[inline]
    fn map(&mut self, local: Packed, map: impl Fn(Vec2) -> Vec2, clearance: f32) -> &Self {
        self.len = local.len();
        self.convex = local.convex;
        let (header, vertices) = self.data.split_at_mut(HEADER);
        vertices.iter_mut().zip(local.blocks().as_flattened()).for_each(|(mapped, &vertex)| *mapped = map(vertex));
        header.copy_from_slice(&packed::header(Rect::around(vertices[0], &vertices[..self.len]), clearance));
        self
    }

    #[inline(always)]
    fn place_rect(&mut self, rect: &Rect, pose: Pose, clearance: f32) -> &Self {
        self.len = 4;
        self.convex = true;
        self.data[..HEADER + BLOCK].copy_from_slice(&placed_rect(rect, pose, clearance));
        self
    }

    #[inline(always)]
    pub fn packed(&self) -> Packed<'_> {
        Packed::new(&self.data[..packed::tree_start(self.len)], self.len, self.convex)
    }
}

/// The header and the block of a rect that is not fragile, placed. Its corners share the products of `Pose::apply`.
#[inline(always)]
pub(super) fn placed_rect(rect: &Rect, pose: Pose, clearance: f32) -> [Vec2; HEADER + BLOCK] {
    let x_axis = duo(Vec2::new(pose.rotation().cos(), pose.rotation().sin()));
    let y_axis = duo(Vec2::new(-pose.rotation().sin(), pose.rotation().cos()));
    let [left, right] = [x_axis * f64::from(rect.min().x), x_axis * f64::from(rect.max().x)];
    let [low, high] = [y_axis * f64::from(rect.min().y), y_axis * f64::from(rect.max().y)];
    let position = duo(pose.position());
    let first: Quad = (left + low + position).narrow(right + low + position) + 0.0;
    let last: Quad = (right + high + position).narrow(left + high + position) + 0.0;

    let [lows, highs] = [first.min(last), first.max(last)];
    let lows = lows.min(lows.rotate_elements_left::<2>());
    let highs = highs.max(highs.rotate_elements_left::<2>());
    let [min, max, sizes] = packed::header(Rect::from_lanes(lows.slide::<2>(highs).to_array()), clearance);
    let [a, b] = [Vec2::new(first[0], first[1]), Vec2::new(first[2], first[3])];
    let [c, d] = [Vec2::new(last[0], last[1]), Vec2::new(last[2], last[3])];
    [min, max, sizes, a, b, c, d, a, a, a, a]
}

/// Writes the header and the blocks of a polygon that is not fragile, placed.
#[inline(always)]
pub(super) fn place_blocks<const LEN: usize>(local: Packed, pose: Pose, clearance: f32, data: &mut [Vec2; LEN]) {
    let blocks = local.blocks();
    dispatch!(simd => {
        let (header, vertices) = data.split_at_mut(HEADER);
        let mut low = f32x16::splat(simd, f32::MAX);
        let mut high = f32x16::splat(simd, f32::MIN);
        for (block, placed) in blocks.iter().zip(vertices.as_chunks_mut::<BLOCK>().0) {
            let lanes = place_block(simd, block, pose);
            *placed = core::array::from_fn(|vertex| Vec2::new(lanes[2 * vertex], lanes[2 * vertex + 1]));
            low = low.min(lanes);
            high = high.max(lanes);
        }
        let bounds = Rect::from_lanes(corner_lanes(low, high).to_array());
        header.copy_from_slice(&packed::header(bounds, clearance));
    });
}

/// `Pose::apply` for eight vertices, whose x and y take turns in the lanes. Nothing may overflow.
#[inline(always)]
fn place_block<S: Simd>(simd: S, block: &[Vec2; BLOCK], pose: Pose) -> f32x16<S> {
    let straight = interleaved(simd, block);
    let swapped = f32x16::from_fn(simd, |lane| straight[lane ^ 1]);
    let (cos, sin) = (f64::from(pose.rotation().cos()), f64::from(pose.rotation().sin()));
    let sines = f64x8::from_fn(simd, |lane| [-sin, sin][lane % 2]);
    let position = f64x8::from_fn(simd, |lane| pose.position().to_array()[lane % 2].into());
    let (straight, swapped) = (straight.widen(), swapped.widen());
    let first = straight.0 * cos + swapped.0 * sines + position;
    let second = straight.1 * cos + swapped.1 * sines + position;
    first.narrow(second) + 0.0
}

/// The least x and y of eight vertices, and the greatest of eight others.
#[inline(always)]
fn corner_lanes<S: Simd>(low: f32x16<S>, high: f32x16<S>) -> f32x4<S> {
    let (first, second) = low.split();
    let (first, second) = first.min(second).split();
    let lows = first.min(second);
    let (first, second) = high.split();
    let (first, second) = first.max(second).split();
    let highs = first.max(second);
    let lows = lows.min(lows.rotate_elements_left::<2>());
    let highs = highs.max(highs.rotate_elements_left::<2>());
    lows.slide::<2>(highs)
}

impl<'a> LargePolygon<'a> {
    #[inline(always)]
    pub fn ring(&self) -> Ring<'a> {
        Ring { placement: Some(self.placement), ..self.outline.map_or_else(|| self.local.ring(), Outline::ring) }
    }

    #[inline(always)]
    pub fn is_convex(&self) -> bool {
        self.local.convex
    }
}

/// A rect, or a point or a segment, laid out as a polygon.
pub struct BoxPolygon {
    data: [Vec2; HEADER + BLOCK],
    len: usize,
}

impl BoxPolygon {
    /// A flat rect has no clearance.
    #[inline(always)]
    pub fn new(rect: &Rect) -> Self {
        // A corner is at least this share of the shorter side from the diagonal: just under 1 / √2.
        let clearance = 0.7 * lesser(rect.width(), rect.height());
        Self::of_corners(rect.corners(), 4, *rect, clearance)
    }

    /// A polygon of two vertices, or of one.
    #[inline(always)]
    pub fn of_segment(a: Vec2, b: Vec2) -> Self {
        Self::of_corners([a, b, a, a], 1 + usize::from(a != b), Rect::spanning(a, b), 0.0)
    }

    #[inline(always)]
    fn of_corners([a, b, c, d]: [Vec2; 4], len: usize, bounds: Rect, clearance: f32) -> Self {
        let [min, max, sizes] = packed::header(bounds, clearance);
        Self { data: [min, max, sizes, a, b, c, d, a, a, a, a], len }
    }

    #[inline(always)]
    pub fn packed(&self) -> Packed<'_> {
        Packed::new(&self.data, self.len, true)
    }
}
