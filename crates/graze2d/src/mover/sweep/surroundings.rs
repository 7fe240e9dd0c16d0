//! The world as one moving body sees it: the leaves that it meets, and what each is to it.

use crate::math::{DVec2, Pose, Vec2};
use crate::mover::call::Call;
use crate::mover::stance::BodyLeaf;
use crate::query::gauge::Gauge;
use crate::query::regions::tolerance;
use crate::query::{Collide, Grain, Hit, Scope, Sieve};
use crate::shape::{Composite, DRect, Leaf, Posed, Rect, Role, Shape, TileFilter, View, ViewStorage};
use crate::world::{BodyId, BodyRef, BodyStore, Filter, Near};

/// A leaf, placed in the world.
#[derive(Clone, Copy)]
pub struct PlacedLeaf<'a> {
    pub leaf: BodyLeaf,
    pub role: Role,
    pub is_fixed: bool,
    pub shape: View<'a>,
    /// Holds the shape.
    pub bounds: Rect,
    /// The position that was added to its coordinates. They are as coarse as that is, even where they come out near zero.
    pub position: Vec2,
}

/// The bodies that are looked at.
#[derive(Clone, Copy)]
pub enum Among<'a> {
    All,
    /// The fixed bodies, and these.
    FixedAnd(&'a [BodyId]),
    One(BodyId),
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    store: &'a BodyStore,
    body: BodyRef<'a>,
    /// The layers that both the body and its mover meet.
    mask: u32,
    among: Among<'a>,
    is_there: Option<&'a dyn Fn(BodyRef) -> bool>,
    /// Whether the body has a parent or a child. It never meets its kin.
    has_kin: bool,
    /// If set, this body's whole family is left out.
    without_family: Option<&'a BodyId>,
    merged_below: f64,
    has_one_ways: bool,
}

impl<'a> Surroundings<'a> {
    /// All that a body meets on these layers.
    pub fn new(store: &'a BodyStore, body: BodyRef<'a>, layers: u32) -> Self {
        let mask = body.mask() & layers;
        let has_kin = store.has_kin(body.id());
        Self {
            store,
            body,
            mask,
            among: Among::All,
            is_there: None,
            has_kin,
            without_family: None,
            merged_below: 0.0,
            has_one_ways: true,
        }
    }

    #[inline]
    pub fn without_family(self, member: Option<&'a BodyId>) -> Self {
        Self { without_family: member, ..self }
    }

    /// The same, with only some bodies there.
    pub fn narrowed(self, among: Among<'a>, is_there: &'a dyn Fn(BodyRef) -> bool) -> Self {
        Self { among, is_there: Some(is_there), ..self }
    }

    #[inline]
    pub fn among_fixed_and(self, ids: &'a [BodyId]) -> Self {
        Self { among: Among::FixedAnd(ids), ..self }
    }

    pub fn without_one_ways(self) -> Self {
        Self { has_one_ways: false, ..self }
    }

    /// False only if no one-way solid is in an area. It reads no cells.
    pub fn may_have_one_way_in(&self, area: DRect) -> bool {
        let mut is_found = false;
        self.visit_bodies(area, DVec2::ZERO, &mut |body| {
            let has_one_way_tiles = matches!(body.local_shape(), Shape::Grid(grid) if grid.cells.has_one_way_tiles);
            is_found |= body.one_way().is_some() || has_one_way_tiles;
        });
        is_found
    }

    /// Whether all solids get the same response, so that one may stand for another.
    pub fn is_merging(&self) -> bool {
        self.merged_below > 0.0
    }

    pub fn has_one_ways(&self) -> bool {
        self.has_one_ways
    }

    /// Full cells with shorter sides than this are merged into blocks. That makes terrain of pixels cheap, but is only for a
    /// move in which all cells get the same response.
    #[inline]
    pub fn merging_below(self, merged_below: f64) -> Self {
        Self { merged_below, ..self }
    }

    #[inline]
    pub fn store(&self) -> &'a BodyStore {
        self.store
    }

    /// The one that moves.
    #[inline]
    pub fn body(&self) -> BodyRef<'a> {
        self.body
    }

    /// Visits at least the leaves that a box meets as it moves by `motion`. No result may depend on their order.
    #[inline]
    pub fn visit_leaves(&self, start: DRect, motion: DVec2, mut visit: impl FnMut(&PlacedLeaf)) {
        self.visit_leaves_until(start, motion, None, &mut |solid| {
            visit(solid);
            false
        });
    }

    /// Like `visit_leaves`, but once a visit returns true, the other leaves of that body may be skipped. So may those that
    /// a `sieve` rules out. Not generic, so that all searches share one copy.
    pub fn visit_leaves_until(
        &self,
        start: DRect,
        motion: DVec2,
        sieve: Option<Sieve>,
        visit: &mut dyn FnMut(&PlacedLeaf) -> bool,
    ) {
        let visit =
            &mut |solid: &PlacedLeaf| (self.has_one_ways || !matches!(solid.role, Role::OneWay(_))) && visit(solid);
        self.visit_bodies(start, motion, &mut |other| {
            let mut storage = ViewStorage::default();
            let shape = other.posed().view_of(|| self.tiles_of(other), &mut storage);
            match shape.composite() {
                Some(composite) => self.visit_composite(other, &composite, start, motion, sieve, visit),
                None => _ = visit(&PlacedLeaf::of(other, other.position(), &Leaf::whole(shape))),
            }
        });
    }

    /// The same for whole bodies.
    pub fn visit_bodies(&self, start: DRect, motion: DVec2, visit: &mut dyn FnMut(BodyRef<'a>)) {
        let mut offer = |other: BodyRef<'a>| {
            if self.meets(other) {
                visit(other);
            }
        };
        let filter = Filter::layers(self.mask).without(self.body.id());
        match self.among {
            // Along an axis, the box sweeps all of its region.
            Among::All if motion.x == 0.0 || motion.y == 0.0 => {
                let region = start.swept(motion).covering_rect();
                self.store.visit_fixed_region(region, self.mask, &mut offer);
                self.store.visit_moving_region(region, self.mask, &mut offer);
            }
            Among::All => self.store.visit_sweep(start.covering_rect(), [motion.x, motion.y], filter, &mut offer),
            Among::FixedAnd(ids) => self.visit_fixed_and(ids, start.swept(motion), &mut offer),
            Among::One(id) => self.store.body(id).into_iter().for_each(offer),
        }
    }

    /// Adds at least the bodies that meet a region, unless they are many. Which of them the body `meets` is yet to be asked.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find_near(&self, region: &Rect, near: &mut Near) -> Option<()> {
        match self.among {
            Among::All => near.add_moving(self.store, region, self.mask, self.body.id())?,
            Among::FixedAnd([]) => {}
            Among::FixedAnd(ids) => near.add_listed(self.store, region, ids)?,
            Among::One(_) => return None,
        }
        near.add_fixed(self.store, region, self.mask)
    }

    #[inline(never)]
    fn visit_fixed_and(&self, ids: &[BodyId], area: DRect, visit: &mut dyn FnMut(BodyRef<'a>)) {
        let is_near = |id: &&BodyId| self.store.moving_bounds(**id).is_some_and(|bounds| area.may_meet(&bounds));
        self.store.visit_fixed_region(area.covering_rect(), self.mask, visit);
        ids.iter().filter(is_near).filter_map(|&id| self.store.body(id).ok()).for_each(visit);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn meets(&self, other: BodyRef) -> bool {
        other.mask() & self.body.layers() != 0
            && other.layers() & self.mask != 0
            && other.id() != self.body.id()
            && self.is_there.is_none_or(|is_there| is_there(other))
            && !(self.has_kin && self.store.are_kin(self.body.id(), other.id()))
            && self.without_family.is_none_or(|&member| !self.store.is_in_family_of(member, other.id()))
    }

    /// Hands `work` another body's placed shape, with the tiles that this one meets.
    #[inline]
    pub fn with_shape_of<R>(&self, other: BodyRef, work: impl FnOnce(View) -> R) -> R {
        other.posed().with_view_of(|| self.tiles_of(other), work)
    }

    #[inline]
    fn tiles_of(&self, other: BodyRef) -> TileFilter {
        TileFilter::layers(other.layers() & self.mask)
    }

    /// Of the solids that a shape overlaps, the first by number, or in pixels the first found. One-way solids do not count.
    pub fn first_overlapped(&self, shape: View) -> Option<BodyLeaf> {
        let mut first = None::<BodyLeaf>;
        // A compound's box may hold thousands of pixels that it does not meet.
        let is_grid = shape.composite().is_some_and(|composite| composite.is_grid());
        let scope = Scope { sieve: (!is_grid).then_some(Sieve::Shape(shape)), ..Scope::of(shape) };
        self.visit_bodies(shape.loose_bounds().into(), DVec2::ZERO, &mut |body| {
            let mut storage = ViewStorage::default();
            let solid = body.posed().view_of(|| self.tiles_of(body), &mut storage);
            let is_any_enough = solid.composite().is_some_and(|grid| grid.is_finer_than(scope.area));
            let try_leaf = |leaf: &Leaf| {
                let PlacedLeaf { leaf, role, shape: solid, .. } = PlacedLeaf::of(body, body.position(), leaf);
                let is_first = role == Role::Solid && first.is_none_or(|first| leaf < first) && shape.overlaps(&solid);
                first = if is_first { Some(leaf) } else { first };
                is_first && is_any_enough
            };
            solid.any_leaf(|| scope, try_leaf);
        });
        first
    }

    /// The same for the moving body at a position.
    pub fn first_overlapped_at(&self, position: Vec2) -> Option<BodyLeaf> {
        self.with_body_at(position, |shape| self.first_overlapped(shape))
    }

    #[inline(never)]
    fn visit_composite(
        &self,
        body: BodyRef,
        composite: &Composite,
        start: DRect,
        motion: DVec2,
        sieve: Option<Sieve>,
        visit: &mut dyn FnMut(&PlacedLeaf) -> bool,
    ) {
        // In a grid that is turned, a block is not exactly its cells.
        let is_merged =
            composite.cells().is_some_and(|cells| f64::from(cells.cell_size.magnitude()) < self.merged_below)
                && composite.pose.rotation().keeps_axes()
                && body.role_of(Role::Solid) == Role::Solid;
        if motion != DVec2::ZERO && !is_merged && sieve.is_none() {
            return composite.along(start, motion, 1.0, |leaf| {
                let is_done = visit(&PlacedLeaf::of(body, composite.pose.position(), leaf));
                if is_done { -1.0 } else { 1.0 }
            });
        }
        let area = start.swept(motion);
        let of_box = (motion != DVec2::ZERO).then(|| Gauge::of_box(start, tolerance(area.magnitude())));
        let sieve = sieve.or(of_box.as_ref().map(|gauge| Sieve::Path(gauge, motion)));
        let scope = Scope { area, sieve, grain: if is_merged { Grain::Blocks } else { Grain::Cells } };
        let area = scope.area.covering_rect();
        composite.any_leaf(&scope, &mut |leaf| {
            let view = PlacedLeaf::of(body, composite.pose.position(), leaf);
            view.bounds.meets(&area) && visit(&view)
        });
    }

    /// Hands a leaf to `work`, unless it is gone.
    #[inline]
    pub fn with_leaf<R>(&self, leaf: BodyLeaf, work: impl FnOnce(&PlacedLeaf) -> R) -> Option<R> {
        let mut call = Call::of(work);
        self.visit_leaf(leaf, &mut |leaf| call.make(|work| work(leaf)));
        call.result()
    }

    fn visit_leaf(&self, leaf: BodyLeaf, visit: &mut dyn FnMut(&PlacedLeaf)) {
        let Ok(body) = self.store.body(leaf.body) else { return };
        self.with_shape_of(body, |shape| match shape.composite() {
            Some(composite) => composite.with_leaf(leaf.id, &mut |leaf| {
                visit(&PlacedLeaf::of(body, composite.pose.position(), leaf));
            }),
            None => visit(&PlacedLeaf::of(body, body.position(), &Leaf::whole(shape))),
        });
    }

    /// A hit with the number of the part that it is on. Of a block, that is the cell nearest to its point.
    #[inline]
    pub fn naming(&self, leaf: BodyLeaf, hit: Hit) -> Hit {
        Hit { part: if leaf.id.is_block() { self.cell_in_block(leaf, hit.point) } else { leaf.id.part }, ..hit }
    }

    #[inline(never)]
    fn cell_in_block(&self, leaf: BodyLeaf, point: Vec2) -> u32 {
        let nearest = |body: BodyRef| body.posed().with_view(|shape| shape.composite()?.nearest_cell(leaf.id, point));
        self.store.body(leaf.body).ok().and_then(nearest).unwrap_or(leaf.id.part)
    }

    /// Hands `work` the moving body's shape, placed at a position.
    #[inline]
    pub fn with_body_at<R>(&self, position: Vec2, work: impl FnOnce(View) -> R) -> R {
        Posed { shape: self.body.local_shape(), pose: Pose::from_parts(position, self.body.rotation()) }.with_view(work)
    }
}

impl<'a> PlacedLeaf<'a> {
    #[inline]
    pub fn of(body: BodyRef, position: Vec2, &Leaf { id, role, shape }: &Leaf<'a>) -> Self {
        let leaf = BodyLeaf { body: body.id(), id };
        Self {
            leaf,
            role: body.role_of(role),
            is_fixed: body.is_fixed(),
            shape,
            bounds: shape.loose_bounds(),
            position,
        }
    }
}
