//! The solids around a body, and where it is free of them.

use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Duo, OUTWARDS, Quad, Vec2, middle, quad};
use crate::mover::character::{Character, PIXEL_SHARE};
use crate::mover::settings::Settings;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{
    Boxes, Collider, Enough, Impact, Obstacle, Obstacles, PlacedLeaf, RESTING_ULPS, Summary, Surroundings,
    TIE_TOLERANCES, Window, role_of,
};
use crate::query::composite::words_of_small;
use crate::query::regions::{HORIZON, relation, tolerance};
use crate::query::{Grain, Relation, RoundedBox, Scope};
use crate::shape::{Block, CHUNK, Composite, Convex, DRect, Leaf, LeafId, Rect, Role, View};
use crate::world::{BodyId, BodyRef, Near, NearTiles};
use alloc::vec::Vec;
use fearless_simd::prelude::*;

/// With more solids around it, a body is left to the full stages.
const MAX_SOLIDS: usize = 24;

/// The same for a polygon with more vertices.
const MAX_VERTICES: usize = 8;

/// The solids are fetched with this share of the largest coordinate to spare, which is 256 to 512 ulps. A floor counts as
/// touched within 128, and rounding the body, its way and their sum takes a few more.
const SPARE: f32 = 256.0 * f32::EPSILON;

/// A path may stray by so many resting gaps from the positions that the solids were fetched for, as noise makes it do.
const STRAYING_GAPS: f64 = 4.0;

/// Beyond this a coordinate may be cut off at the end of the number range.
const LARGEST: f32 = f32::MAX / 8.0;

/// A sliver is three lips wide, and a lip is a resting gap at up to twice the largest coordinate. That makes 24 ulps of it.
const MARGIN_ULPS: f64 = 32.0;

#[derive(Default)]
pub struct VicinityBuffers {
    /// An impact's `obstacle` counts these first, and then the polygons.
    boxes: Vec<NearBox>,
    polygons: Obstacles,
    /// Those of the last path that have not been handed out.
    pub(super) impacts: Vec<Impact>,
    /// The one-way solids that have blocked the body.
    holders: Vec<BodyLeaf>,
}

/// A solid that is a rounded box.
pub struct NearBox {
    /// The low and the high corner of its obstacle's bounds, and its obstacle's radius.
    pub bounds: [Duo; 2],
    pub radius: f64,
    shape: RoundedBox,
    pub leaf: BodyLeaf,
    pub role: Role,
    /// That of its body.
    position: Vec2,
}

impl NearBox {
    #[inline(always)]
    pub fn bounds(&self) -> DRect {
        DRect { min: self.bounds[0].into(), max: self.bounds[1].into() }
    }
}

pub struct Vicinity<'a> {
    pub surroundings: &'a Surroundings<'a>,
    pub settings: &'a Settings,
    pub collider: Collider<'a>,
    /// The collider once more.
    pub body: RoundedBox,
    /// The positions for which it has all the solids that matter.
    area: DRect,
    /// Its largest lane is the largest coordinate of those that are boxes.
    magnitudes: Quad,
    /// Anywhere in the area: more than any gap, lip or sliver; more than the noise within which impacts are tied; and less than a
    /// resting gap.
    pub margin: f64,
    pub noise: f64,
    pub least_gap: f64,
    pub buffers: &'a mut VicinityBuffers,
}

/// Holds a body at these offsets from its position, with some to spare. `None` near the end of the number range.
#[inline(always)]
pub fn region_of(body: BodyRef, offsets: &Rect) -> Option<Rect> {
    let Vec2 { x, y } = body.position();
    let [bounds, offsets] = [body.rough_bounds(), *offsets].map(|rect| quad(*rect.lanes()));
    let magnitude = (bounds.abs().max(quad([x, y, x, y]).abs()) + offsets.abs()).reduce_max();
    let spare = quad(OUTWARDS) * (SPARE * magnitude + f32::MIN_POSITIVE);
    (magnitude < LARGEST).then(|| Rect::from_lanes((bounds + offsets + spare).to_array()))
}

/// Fetching the solids.
impl<'a> Vicinity<'a> {
    /// It is yet to be `fill`ed.
    #[inline(always)]
    pub fn new(
        character: &'a Character<'a>,
        shape: View<'a>,
        body: RoundedBox,
        buffers: &'a mut VicinityBuffers,
    ) -> Self {
        buffers.holders.clear();
        Self {
            surroundings: character.surroundings(),
            settings: character.settings(),
            collider: Collider { shape, extent: DRect::from(body.core()).grown(body.radius().into()) },
            body,
            area: DRect::EMPTY,
            magnitudes: quad([0.0; 4]),
            margin: 0.0,
            noise: 0.0,
            least_gap: 0.0,
            buffers,
        }
    }

    /// Takes in the bodies that are `near` the region of these offsets. It gives up unless the body starts free of them.
    #[inline(always)]
    pub fn fill(&mut self, near: &Near, offsets: &Rect) -> Option<()> {
        let store = self.surroundings.store();
        let start = self.surroundings.body().position().to_f64();
        self.area = DRect::from(*offsets).shifted(start).grown(STRAYING_GAPS * self.collider.resting_gap(start));
        self.buffers.boxes.clear();
        self.buffers.polygons.clear();
        if let Some(tiles) = near.tiles(store).filter(|tiles| self.surroundings.meets(tiles.body)) {
            self.add_tiles(&tiles)?;
        }
        for (body, rounded) in near.bodies(store) {
            match rounded {
                _ if !self.surroundings.meets(body) => {}
                Some(solid) => {
                    let leaf = BodyLeaf { body: body.id(), id: LeafId::default() };
                    self.add_box(solid, leaf, role_of(body, Role::Solid), body.position())?;
                }
                None => self.add_body(body.id(), offsets)?,
            }
        }
        self.measure(self.collider.magnitude(start), offsets.magnitude().into())
    }

    /// Finds the margins, for a body that strays by up to `travel` from where it has this `magnitude`. It gives up beside a
    /// solid so vast that the full stages cut it off, and on a body so small that rounding might flatten it.
    #[inline(always)]
    fn measure(&mut self, magnitude: f64, travel: f64) -> Option<()> {
        let size = self.collider.extent.size();
        let of_solids = f64::from(self.magnitudes.reduce_max());
        let least = greater(magnitude - 2.0 * travel, 0.5 * size.magnitude());
        let most = greater(magnitude + 2.0 * travel, of_solids);
        self.margin = MARGIN_ULPS * ulp(most);
        self.noise = 4.0 * TIE_TOLERANCES * tolerance(most);
        self.least_gap = 0.5 * RESTING_ULPS * ulp(least);
        (of_solids <= 0.5 * HORIZON * least && lesser(size.x, size.y) > 2.0 * self.margin).then_some(())
    }

    /// Makes sure that it has all that matters on a way.
    #[inline(always)]
    pub fn load(&mut self, start: DVec2, motion: DVec2) -> Option<()> {
        let positions = DRect::at(start).swept(motion);
        if self.area.holds(positions) { Some(()) } else { self.refill(positions) }
    }

    #[inline(never)]
    fn refill(&mut self, positions: DRect) -> Option<()> {
        let body = self.surroundings.body();
        let offsets = self.area.union(positions).shifted(-body.position().to_f64()).covering_rect();
        let mut near = Near::default();
        self.surroundings.find_near(&region_of(body, &offsets)?, &mut near)?;
        self.fill(&near, &offsets)
    }

    #[inline(always)]
    fn add_tiles(&mut self, &NearTiles { body, grid, block }: &NearTiles) -> Option<()> {
        let role = role_of(body, Role::Solid);
        let is_of_pixels = self.are_pixels(grid.cells.cell_size);
        for (word, columns) in words_of_small(block).filter(|_| !is_of_pixels)? {
            for row in block.first[1]..block.last[1] + 1 {
                let bits = grid.cells.bits(word, row);
                let mut present = bits.present & columns;
                while present != 0 {
                    let cell = [word * CHUNK + present.trailing_zeros(), row];
                    if bits.full >> present.trailing_zeros() & 1 != 0 {
                        let leaf = BodyLeaf { body: body.id(), id: LeafId::of_block(grid.cells, Block::at(cell)) };
                        self.add_box((&grid.rect(cell)).into(), leaf, role, grid.position)?;
                    } else {
                        self.add_cell(body.id(), cell)?;
                    }
                    present &= present - 1;
                }
            }
        }
        Some(())
    }

    /// The full stages merge such cells into blocks.
    #[inline(always)]
    fn are_pixels(&self, cell_size: Vec2) -> bool {
        f64::from(cell_size.magnitude()) < PIXEL_SHARE * self.collider.size()
    }

    /// For a cell of a grid whose tile has a shape or a role of its own.
    #[inline(never)]
    fn add_cell(&mut self, id: BodyId, cell: [u32; 2]) -> Option<()> {
        let body = self.surroundings.store().body(id).ok()?;
        body.posed().with_view(|shape| {
            let composite = shape.composite()?;
            let mut is_added = Some(());
            composite.visit_cell(composite.cells()?, cell, &mut |leaf| {
                is_added =
                    is_added.and_then(|()| self.add_leaf(&PlacedLeaf::of(body, composite.pose.position(), leaf)));
            });
            is_added
        })
    }

    /// For any body.
    #[inline(never)]
    fn add_body(&mut self, id: BodyId, offsets: &Rect) -> Option<()> {
        let body = self.surroundings.store().body(id).ok()?;
        let region = region_of(self.surroundings.body(), offsets)?;
        body.posed().with_view(|shape| {
            let composite = shape.composite();
            let position = composite.map_or(body.position(), |composite| composite.pose.position());
            let is_of_pixels =
                composite.as_ref().and_then(Composite::cells).is_some_and(|it| self.are_pixels(it.cell_size));
            let is_refused = |leaf: &Leaf| {
                let solid = PlacedLeaf::of(body, position, leaf);
                solid.bounds.meets(&region) && (is_of_pixels || self.add_leaf(&solid).is_none())
            };
            (!shape.any_leaf(|| Scope::within(region.into(), Grain::Cells), is_refused)).then_some(())
        })
    }

    fn add_leaf(&mut self, solid: &PlacedLeaf) -> Option<()> {
        if let Some(rounded) = RoundedBox::of(solid.shape) {
            return self.add_box(rounded, solid.leaf, solid.role, solid.position);
        }
        let is_small = solid.shape.is_convex() && solid.shape.ring().is_none_or(|ring| ring.len() <= MAX_VERTICES);
        let index = Some(self.buffers.polygons.len()).filter(|_| is_small)?;
        let window = Window::new(&self.collider, self.area, DVec2::ZERO);
        self.buffers.polygons.add(&self.collider, solid, &window, Enough::NEVER);
        let obstacle = self.buffers.polygons.get(index);
        if let Some(boxes) = obstacle.boxes().copied() {
            self.buffers.polygons.truncate(index);
            return self.add_box(boxes.solid, solid.leaf, solid.role, solid.position);
        }
        if !self.counts(solid.role, || Some(self.overlaps_polygon(self.surroundings.body().position(), obstacle)))? {
            self.buffers.polygons.truncate(index);
        }
        Some(())
    }

    #[inline(always)]
    fn add_box(&mut self, solid: RoundedBox, leaf: BodyLeaf, role: Role, position: Vec2) -> Option<()> {
        if self.counts(role, || self.body.at(self.surroundings.body().position()).overlaps_closely(solid))? {
            let radius = f64::from(self.body.radius()) + f64::from(solid.radius());
            let DRect { min, max } = Boxes { mover: self.body, solid }.core();
            let bounds = [min.to_duo() - radius, max.to_duo() + radius];
            let sides = quad(*solid.core().lanes()).abs() + solid.radius();
            self.magnitudes =
                self.magnitudes.max(sides).max(quad([position.x, position.y, position.x, position.y]).abs());
            self.buffers.boxes.push(NearBox { bounds, radius, shape: solid, leaf, role, position });
        }
        Some(())
    }

    /// Whether one more solid is to be kept. A sensor that the body starts in is not, since it cannot be entered.
    #[inline(always)]
    fn counts(&self, role: Role, overlaps_start: impl FnOnce() -> Option<bool>) -> Option<bool> {
        let has_room = self.buffers.boxes.len() + self.buffers.polygons.len() < MAX_SOLIDS;
        match role {
            _ if !has_room => None,
            Role::OneWay(_) => (!self.settings.drop_through).then_some(true),
            _ => match overlaps_start()? {
                false => Some(true),
                true => (role == Role::Sensor).then_some(false),
            },
        }
    }
}

/// Its solids, and that of an impact.
impl Vicinity<'_> {
    #[inline(always)]
    pub fn boxes(&self) -> &[NearBox] {
        &self.buffers.boxes
    }

    #[inline(always)]
    pub fn polygons(&self) -> impl Iterator<Item = Obstacle<'_>> {
        (0..self.buffers.polygons.len()).map(|index| self.buffers.polygons.get(index))
    }

    #[inline(always)]
    pub fn pair_with(&self, solid: &NearBox) -> Boxes {
        Boxes { mover: self.body, solid: solid.shape }
    }

    #[inline(always)]
    pub fn summary_of(&self, solid: &NearBox) -> Summary {
        Summary::new(&self.pair_with(solid), solid.leaf, solid.role, solid.position)
    }

    #[inline(always)]
    pub fn summary(&self, impact: &Impact) -> Summary {
        self.box_of(impact).map_or_else(|| *self.polygon_of(impact), |solid| self.summary_of(solid))
    }

    #[inline(always)]
    pub fn role(&self, impact: &Impact) -> Role {
        self.box_of(impact).map_or_else(|| self.polygon_of(impact).role, |solid| solid.role)
    }

    #[inline(always)]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        match self.box_of(impact) {
            Some(solid) => self.pair_with(solid).contact_point(impact),
            None => middle(self.polygon_of(impact).touch_points(impact.at, impact.normal)),
        }
    }

    #[inline(always)]
    fn box_of(&self, impact: &Impact) -> Option<&NearBox> {
        self.buffers.boxes.get(impact.obstacle as usize)
    }

    #[inline(always)]
    fn polygon_of(&self, impact: &Impact) -> Obstacle<'_> {
        self.buffers.polygons.get(impact.obstacle as usize - self.buffers.boxes.len())
    }
}

/// Positions.
impl Vicinity<'_> {
    /// Whether it has all that matters at a position.
    #[inline(always)]
    pub fn covers(&self, position: DVec2) -> bool {
        self.area.holds(DRect::at(position))
    }

    /// Notes a solid that has blocked the body. If that is one-way, the body is to end free of it too.
    #[inline(always)]
    pub fn note_block(&mut self, impact: &Impact) {
        if self.role(impact) != Role::Solid {
            self.buffers.holders.push(impact.leaf);
        }
    }

    /// True only if the body is within `gap` of the surface of a leaf.
    pub fn is_at(&self, leaf: BodyLeaf, position: DVec2, gap: f64) -> bool {
        let boxes = self.boxes().iter().filter(|solid| solid.leaf == leaf);
        let of_boxes = boxes.map(|solid| self.pair_with(solid).clearance(position));
        let of_polygons = self.polygons().filter(|it| it.leaf == leaf).map(|it| it.clearance(position));
        of_boxes.chain(of_polygons).any(|clearance| clearance.abs() <= gap)
    }

    /// Whether the body may end at a position, by the exact test.
    #[inline(always)]
    pub fn is_free_at(&self, position: Vec2) -> Option<bool> {
        let counts = |role: Role, leaf: &BodyLeaf| role == Role::Solid || self.buffers.holders.contains(leaf);
        let body = self.body.at(position);
        for solid in self.boxes() {
            if body.overlaps_closely(solid.shape)? && counts(solid.role, &solid.leaf) {
                return Some(false);
            }
        }
        for obstacle in self.polygons() {
            if counts(obstacle.role, &obstacle.leaf) && self.overlaps_polygon(position, obstacle) {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    fn overlaps_polygon(&self, position: Vec2, obstacle: Obstacle) -> bool {
        let at = position.to_f64();
        let clear = obstacle.radius + self.collider.resting_gap(at) + tolerance(obstacle.magnitudes.magnitude());
        if obstacle.faces().iter().any(|face| face.height(at) > clear) {
            return false;
        }
        let body = self.body.at(position);
        let corners @ [low, _, high, _] = body.core().corners();
        let core: &[Vec2] = match body.radius() {
            0.0 => &corners,
            _ if low == high => &[low],
            _ => &[low, high],
        };
        relation(Convex { core, radius: body.radius() }, obstacle.solid().convex) == Relation::Overlapping
    }
}
