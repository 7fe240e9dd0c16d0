//! Shapes that carry a pose, and are placed only when a query needs them and without allocating.
//!
//! A query on a [`Posed`] shape sees the very coordinates that `placed` gives. What it is spared is validation: rounding
//! cannot spoil a polygon whose [`clearance`](super::clearance) is large beside it.

use super::box_polygon::BoxPolygon;
use super::edge_tree::RUN;
use super::packed::{self, BLOCK, HEADER, MAX_SMALL_VERTICES, Packed};
use super::place::map_and_validate;
use super::ring::Placement;
use super::sturdy::{place_blocks, placed_rect, spare_clearance};
use super::{AsView, Composite, Grid, Outline, Rect, Ring, Shape, TileFilter, View};
use crate::math::{DVec2, Pose, Vec2};

/// A shape, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
}

/// Holds a placed shape while a query looks at it. It can be used again and again.
#[derive(Default)]
pub struct ViewStorage<'a> {
    shape: Option<Shape>,
    small: Option<SmallPolygon>,
    large: Option<LargePolygon<'a>>,
    composite: Option<Composite<'a>>,
}

/// A placed polygon on the stack. It has no edge tree.
#[derive(Clone, Debug)]
pub struct SmallPolygon {
    data: [Vec2; HEADER + MAX_SMALL_VERTICES],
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
    /// The placed shape. It allocates only for a polygon beyond its [`sturdy_reach`](super::sturdy_reach).
    #[inline]
    pub fn view<'r>(self, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        self.shape.view().posed(self.pose, storage)
    }

    /// The same, with only some tiles there if it is a grid.
    #[inline]
    pub fn view_of<'r>(self, tiles: impl FnOnce() -> TileFilter, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        if let Shape::Grid(grid) = self.shape { storage.grid(grid, self.pose, tiles()) } else { self.view(storage) }
    }

    /// Like `with_view`, with only some tiles there if it is a grid.
    pub fn with_view_of<R>(self, tiles: impl FnOnce() -> TileFilter, query: impl FnOnce(View) -> R) -> R {
        query(self.view_of(tiles, &mut ViewStorage::default()))
    }

    /// Hands the placed shape to `query`.
    #[inline]
    pub fn with_view<R>(self, query: impl FnOnce(View) -> R) -> R {
        query(self.view(&mut ViewStorage::default()))
    }
}

impl<'a> View<'a> {
    /// Like `placed`, with the result in `storage`.
    #[inline(never)]
    pub(crate) fn posed<'r>(self, pose: Pose, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        match self.placed_if_simple(pose) {
            Some(simple) => Shape::view(storage.shape.insert(simple)),
            None if matches!(self, Self::Grid(_)) && pose == Pose::IDENTITY => self,
            None => self.posed_polygon(pose, storage),
        }
    }

    #[inline(never)]
    fn posed_polygon<'r>(self, pose: Pose, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        let reach = pose.position().magnitude();
        match self {
            Self::Rect(rect) => {
                let clearance = spare_clearance(BoxPolygon::new(rect).packed(), reach);
                if clearance > 0.0 {
                    return View::Small(storage.small().place_rect(rect, pose, clearance));
                }
            }
            Self::Large(&LargePolygon { local, placement, outline }) => {
                let pushed = Placement { push: pose.position(), ..placement };
                let is_first_push = pose.rotation().is_identity() && placement.push == Vec2::ZERO;
                if is_first_push && spare_clearance(local, reach + placement.pose.position().magnitude()) > 0.0 {
                    return View::Large(storage.large.insert(LargePolygon { local, placement: pushed, outline }));
                }
            }
            Self::Grid(grid) => return storage.grid(grid, pose, TileFilter::ALL),
            Self::Composite(&composite) if composite.is_grid() => {
                return View::Composite(
                    storage.composite.insert(Composite { pose: pose.after(composite.pose), ..composite }),
                );
            }
            _ if pose == Pose::IDENTITY => return self,
            Self::Compound(compound) => {
                return View::Composite(storage.composite.insert(Composite { pose, ..compound.composite() }));
            }
            Self::Outline(outline) if spare_clearance(outline.packed(), reach) > 0.0 => {
                let placement = Placement { pose, push: Vec2::ZERO };
                return View::Large(storage.large.insert(LargePolygon {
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
                    if local.len() <= if local.convex { MAX_SMALL_VERTICES } else { RUN } {
                        return View::Small(storage.small().place(local, pose, clearance));
                    }
                    let placement = Placement { pose, push: Vec2::ZERO };
                    return View::Large(storage.large.insert(LargePolygon { local, placement, outline: None }));
                }
            }
        }
        Shape::view(storage.shape.insert(self.placed(pose)))
    }

    /// The leaf of a tile, moved into its cell. Each coordinate is rounded once from the exact corner.
    pub(super) fn shifted<'r>(self, corner: DVec2, storage: &'r mut ViewStorage<'a>) -> View<'r> {
        let shift = |point: Vec2| (point.to_f64() + corner).round();
        let shape = match self {
            Self::Outline(outline) => outline.mapped(&shift),
            Self::Polygon(polygon) => {
                let local = polygon.packed();
                let clearance = spare_clearance(local, corner.magnitude() as f32);
                if clearance > 0.0 && local.len() <= MAX_SMALL_VERTICES {
                    return View::Small(storage.small().map(local, shift, clearance));
                }
                map_and_validate(&local.ring(), local.convex, &shift)
            }
            _ => self.mapped_if_simple(shift).unwrap_or_else(|| self.placed(Pose::at(corner.round()))),
        };
        Shape::view(storage.shape.insert(shape))
    }
}

impl<'a> ViewStorage<'a> {
    #[inline(never)]
    fn grid(&mut self, grid: &'a Grid, pose: Pose, tiles: TileFilter) -> View<'_> {
        View::Composite(self.composite.insert(Composite { pose: pose * grid.pose(), tiles, ..grid.composite() }))
    }

    #[inline]
    fn small(&mut self) -> &mut SmallPolygon {
        self.small.get_or_insert_with(SmallPolygon::blank)
    }
}

impl SmallPolygon {
    #[inline]
    fn blank() -> Self {
        Self { data: [Vec2::ZERO; _], len: 0, convex: true }
    }

    /// Becomes a small polygon that is not fragile, placed.
    #[inline]
    fn place(&mut self, local: Packed, pose: Pose, clearance: f32) -> &Self {
        self.len = local.len();
        self.convex = local.convex;
        place_blocks(local, pose, clearance, &mut self.data);
        self
    }

    /// The same, by any map that keeps the clearance.
    fn map(&mut self, local: Packed, map: impl Fn(Vec2) -> Vec2, clearance: f32) -> &Self {
        self.len = local.len();
        self.convex = local.convex;
        let (header, vertices) = self.data.split_at_mut(HEADER);
        vertices.iter_mut().zip(local.blocks().as_flattened()).for_each(|(mapped, &vertex)| *mapped = map(vertex));
        header.copy_from_slice(&packed::header(Rect::around(vertices[0], &vertices[..self.len]), clearance));
        self
    }

    #[inline]
    fn place_rect(&mut self, rect: &Rect, pose: Pose, clearance: f32) -> &Self {
        self.len = 4;
        self.convex = true;
        self.data[..HEADER + BLOCK].copy_from_slice(&placed_rect(rect, pose, clearance));
        self
    }

    #[inline]
    pub fn packed(&self) -> Packed<'_> {
        Packed::new(&self.data[..packed::tree_start(self.len)], self.len, self.convex)
    }
}

impl<'a> LargePolygon<'a> {
    #[inline]
    pub fn ring(&self) -> Ring<'a> {
        Ring { placement: Some(self.placement), ..self.outline.map_or_else(|| self.local.ring(), Outline::ring) }
    }

    /// Out of line, like `loose_bounds`, since every use of a view's bounds would hold a copy.
    #[inline(never)]
    pub(super) fn bounds(&self) -> Rect {
        self.ring().bounds()
    }

    #[inline(never)]
    pub(super) fn loose_bounds(&self) -> Rect {
        self.ring().loose_bounds()
    }

    #[inline]
    pub fn is_convex(&self) -> bool {
        self.local.convex
    }
}
