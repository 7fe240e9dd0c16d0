//! The solids around a body, and a path among them.

use crate::math::scalar::greater;
use crate::math::{DVec2, OUTWARDS, Vec2, quad};
use crate::mover::character::{Character, PIXEL_SHARE, is_from_open_side};
use crate::mover::settings::Settings;
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{
    Boxes, Collider, Enough, Impact, MAX_TIES, Obstacle, Obstacles, Path, PlacedLeaf, STRIDE, Summary, Surroundings,
    Window, role_of,
};
use crate::query::composite::words_of_small;
use crate::query::regions::{HORIZON, relation};
use crate::query::{Grain, Relation, RoundedBox, Scope};
use crate::shape::{Block, CHUNK, Composite, Convex, DRect, Leaf, LeafId, Rect, Role, View};
use crate::world::{BodyRef, Near, NearTiles};
use alloc::vec::Vec;
use fearless_simd::prelude::*;

/// With more solids around it, a body is left to the full stages.
const MAX_SOLIDS: usize = 24;

/// The same for a polygon with more vertices.
const MAX_VERTICES: usize = 8;

/// The solids are fetched with a margin of this share of the largest coordinate, which is 256 to 512 ulps. A floor counts as
/// touched within 128, and rounding the body, its way and the margin takes a few more.
const MARGIN: f32 = 256.0 * f32::EPSILON;

/// A path may stray by so many resting gaps from the positions that the solids were fetched for, as noise makes it do.
const STRAYING_GAPS: f64 = 4.0;

/// Beyond this a coordinate may be cut off at the end of the number range.
const LARGEST: f32 = f32::MAX / 8.0;

#[derive(Default)]
pub struct VicinityBuffers {
    /// The solids that are rounded boxes. An impact's `obstacle` counts these first.
    boxes: Vec<(Summary, RoundedBox)>,
    polygons: Obstacles,
    /// Those of the last cast that have not been handed out.
    impacts: Vec<Impact>,
    /// The one-way solids that have blocked the body.
    holders: Vec<BodyLeaf>,
}

pub struct Vicinity<'a> {
    surroundings: &'a Surroundings<'a>,
    settings: &'a Settings,
    pub collider: Collider<'a>,
    /// The collider once more.
    body: RoundedBox,
    /// The positions for which it has all the solids that matter.
    area: DRect,
    /// The largest coordinate of any of those.
    magnitude: f64,
    buffers: &'a mut VicinityBuffers,
}

/// Holds the body at these offsets from its position, with the margin. `None` near the end of the number range.
#[inline(always)]
pub fn region_of(surroundings: &Surroundings, offsets: DRect) -> Option<Rect> {
    let bounds = surroundings.store().loose_bounds(surroundings.body().id())?;
    let offsets = Rect::ordered(offsets.min.narrow(), offsets.max.narrow());
    let magnitude = greater(bounds.magnitude(), surroundings.body().position().magnitude()) + offsets.magnitude();
    let margins = quad(OUTWARDS) * (MARGIN * magnitude + f32::MIN_POSITIVE);
    (magnitude < LARGEST)
        .then(|| Rect::from_lanes((quad(*bounds.lanes()) + quad(*offsets.lanes()) + margins).to_array()))
}

/// Fetching the solids.
impl<'a> Vicinity<'a> {
    #[inline(always)]
    pub fn new(
        character: &'a Character<'a>,
        collider: Collider<'a>,
        body: RoundedBox,
        buffers: &'a mut VicinityBuffers,
    ) -> Self {
        buffers.holders.clear();
        let (surroundings, settings) = (character.surroundings(), character.settings());
        Self { surroundings, settings, collider, body, area: DRect::EMPTY, magnitude: 0.0, buffers }
    }

    /// Takes in the bodies that are `near` the region of these offsets. It gives up unless the body starts free of them.
    #[inline(always)]
    pub fn fill(&mut self, near: &Near, offsets: DRect) -> Option<()> {
        let start = self.surroundings.body().position().to_f64();
        self.area = offsets.shifted(start).grown(STRAYING_GAPS * self.collider.resting_gap(start));
        self.buffers.boxes.clear();
        self.buffers.polygons.clear();
        if let Some(tiles) = near.tiles().filter(|tiles| self.surroundings.meets(tiles.body)) {
            self.add_tiles(&tiles)?;
        }
        for (body, rounded) in near.bodies() {
            match rounded {
                _ if !self.surroundings.meets(body) => {}
                Some(solid) => {
                    let leaf = BodyLeaf { body: body.id(), id: LeafId::default() };
                    self.add_box(solid, leaf, role_of(body, Role::Solid), body.position())?;
                }
                None => self.add_body(body, offsets)?,
            }
        }
        Some(())
    }

    /// Makes sure that it has all that matters on a way.
    #[inline(always)]
    pub fn load(&mut self, start: DVec2, motion: DVec2) -> Option<()> {
        let positions = DRect::at(start).swept(motion);
        if self.area.holds(positions) { Some(()) } else { self.refill(positions) }
    }

    #[inline(never)]
    fn refill(&mut self, positions: DRect) -> Option<()> {
        let offsets = self.area.union(positions).shifted(-self.surroundings.body().position().to_f64());
        let mut near = Near::nothing(self.surroundings.store());
        self.surroundings.find_near(&region_of(self.surroundings, offsets)?, &mut near)?;
        self.fill(&near, offsets)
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
                        self.add_cell(body, cell)?;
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
    fn add_cell(&mut self, body: BodyRef, cell: [u32; 2]) -> Option<()> {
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
    fn add_body(&mut self, body: BodyRef, offsets: DRect) -> Option<()> {
        let region = region_of(self.surroundings, offsets)?;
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
        let index = Some(self.buffers.polygons.len()).filter(|_| is_small && !matches!(solid.shape, View::Rect(_)))?;
        let window = Window::new(&self.collider, self.area, DVec2::ZERO);
        self.buffers.polygons.add(&self.collider, solid, &window, Enough::NEVER);
        let obstacle = self.buffers.polygons.get(index);
        if !self.counts(solid.role, || Some(self.overlaps_polygon(self.surroundings.body().position(), obstacle)?))? {
            self.buffers.polygons.truncate(index);
        }
        Some(())
    }

    #[inline(always)]
    fn add_box(&mut self, solid: RoundedBox, leaf: BodyLeaf, role: Role, position: Vec2) -> Option<()> {
        if self.counts(role, || self.body.at(self.surroundings.body().position()).overlaps_closely(solid))? {
            let summary = Summary::new(&Boxes { mover: self.body, solid }, leaf, role, position);
            self.magnitude = greater(self.magnitude, summary.magnitudes.magnitude());
            self.buffers.boxes.push((summary, solid));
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

/// Paths.
impl Vicinity<'_> {
    /// Finds the impacts of a path on the solids that it has. Returns the path if there are any.
    #[inline(always)]
    pub fn cast(&mut self, start: DVec2, motion: DVec2) -> Option<Option<Path>> {
        let VicinityBuffers { boxes, polygons, impacts, .. } = &mut *self.buffers;
        let swept = DRect::at(start).swept(motion);
        let first = boxes.iter().position(|(summary, _)| summary.bounds.overlaps(swept)).unwrap_or(boxes.len());
        if (first == boxes.len() && polygons.len() == 0) || motion == DVec2::ZERO {
            return Some(None);
        }
        let path = Path::new(&self.collider, start, motion);
        impacts.clear();
        for (index, (summary, solid)) in boxes.iter().enumerate().skip(first) {
            if summary.bounds.overlaps(swept)
                && let Some(impact) = path.impact_on_boxes(summary, &Boxes { mover: self.body, solid: *solid }, index)
            {
                impacts.push(impact);
            }
        }
        for index in 0..polygons.len() {
            impacts.extend(path.impact_within(swept, polygons.get(index), boxes.len() + index));
        }
        // The full stages cut off a rect that is vast, and compare only so many impacts.
        let is_plain = self.magnitude <= HORIZON * path.magnitude && impacts.len() <= MAX_TIES;
        is_plain.then(|| (!impacts.is_empty()).then_some(path))
    }

    /// Takes the impact of the last cast that stops it.
    #[inline(always)]
    pub fn first_solid(&mut self, path: &Path) -> Option<Option<Impact>> {
        loop {
            let impacts = &self.buffers.impacts;
            let index = match impacts.len() {
                0 => return Some(None),
                1 => 0,
                _ => self.first_of_several(path)?,
            };
            let impact = self.buffers.impacts.swap_remove(index);
            // The full stages fetch a long way in stretches, and find no tie across the end of one.
            if impact.distance > 0.5 * STRIDE * self.collider.size() {
                return None;
            } else if self.is_stopped_by(&impact)? {
                return Some(Some(impact));
            }
        }
    }

    #[inline(always)]
    fn first_of_several(&self, path: &Path) -> Option<usize> {
        let distances = self.buffers.impacts.iter().map(|impact| impact.distance);
        let (tied_until, rank) = path.ties_at(distances.fold(f64::INFINITY, crate::math::scalar::lesser));
        Some(self.least(tied_until, rank)?.0)
    }

    /// Of the `first` solid and the others that the last cast meets within `slack` after it, the one of least `rank`.
    #[inline(always)]
    pub fn best_tie<K: PartialOrd>(
        &mut self,
        first: Impact,
        slack: f64,
        rank: impl Fn(&Impact) -> K,
    ) -> Option<Impact> {
        while let Some((index, least)) = self.least(first.distance + slack, &rank)
            && least < rank(&first)
        {
            let other = self.buffers.impacts.swap_remove(index);
            if self.is_stopped_by(&other)? {
                return Some(other);
            }
        }
        Some(first)
    }

    /// The index and the rank of the least of the impacts up to a distance.
    #[inline(always)]
    fn least<K: PartialOrd>(&self, furthest: f64, rank: impl Fn(&Impact) -> K) -> Option<(usize, K)> {
        let mut least = None::<(usize, K)>;
        for (index, impact) in self.buffers.impacts.iter().enumerate() {
            if impact.distance <= furthest
                && let rank = rank(impact)
                && least.as_ref().is_none_or(|(_, least)| rank < *least)
            {
                least = Some((index, rank));
            }
        }
        least
    }

    /// False for a one-way solid that lets the body through.
    #[inline(always)]
    fn is_stopped_by(&self, impact: &Impact) -> Option<bool> {
        let obstacle = self.summary(impact);
        match obstacle.role {
            _ if obstacle.may_be_lip(&self.collider, impact) => None,
            Role::Solid => Some(true),
            Role::OneWay(open) => self.one_way_holds(impact, open.to_f64()),
            Role::Sensor => None,
        }
    }

    /// It gives up on a body that may be part of the way through another one-way solid.
    #[inline(never)]
    fn one_way_holds(&self, impact: &Impact, open: DVec2) -> Option<bool> {
        if !is_from_open_side(&self.collider, self.settings.footing.as_ref(), impact, open) {
            return Some(false);
        }
        let depth = DRect::at(impact.at).grown(0.5 * self.collider.resting_gap(impact.at));
        let may_be_inside = |other: &Summary| {
            matches!(other.role, Role::OneWay(_)) && other.leaf != impact.leaf && other.bounds.holds(depth)
        };
        let boxes = self.buffers.boxes.iter().map(|(summary, _)| summary);
        (!boxes.chain(self.polygons().map(|it| it.summary())).any(may_be_inside)).then_some(true)
    }

    #[inline(always)]
    pub fn summary(&self, impact: &Impact) -> &Summary {
        self.buffers.boxes.get(impact.obstacle as usize).map_or_else(|| self.polygon(impact).summary(), |it| &it.0)
    }

    #[inline(always)]
    pub fn contact_point(&self, impact: &Impact) -> DVec2 {
        match self.buffers.boxes.get(impact.obstacle as usize) {
            Some(&(_, solid)) => Boxes { mover: self.body, solid }.contact_point(impact),
            None => self.polygon(impact).contact_point(impact),
        }
    }

    #[inline(always)]
    fn polygon(&self, impact: &Impact) -> Obstacle<'_> {
        self.buffers.polygons.get(impact.obstacle as usize - self.buffers.boxes.len())
    }

    #[inline(always)]
    fn polygons(&self) -> impl Iterator<Item = Obstacle<'_>> {
        (0..self.buffers.polygons.len()).map(|index| self.buffers.polygons.get(index))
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
        if self.summary(impact).role != Role::Solid {
            self.buffers.holders.push(impact.leaf);
        }
    }

    /// True only if the body is within `gap` of the surface of a leaf.
    pub fn is_at(&self, leaf: BodyLeaf, position: DVec2, gap: f64) -> bool {
        let boxes = self.buffers.boxes.iter().filter(|(summary, _)| summary.leaf == leaf);
        let of_boxes = boxes.map(|&(_, solid)| Boxes { mover: self.body, solid }.clearance(position));
        let of_polygons = self.polygons().filter(|it| it.leaf == leaf).map(|it| it.clearance(position));
        of_boxes.chain(of_polygons).any(|clearance| clearance.abs() <= gap)
    }

    /// Whether the body may end at a position, by the exact test.
    #[inline(always)]
    pub fn is_free_at(&self, position: Vec2) -> Option<bool> {
        let counts = |solid: &Summary| solid.role == Role::Solid || self.buffers.holders.contains(&solid.leaf);
        let body = self.body.at(position);
        for (summary, solid) in &self.buffers.boxes {
            if counts(summary) && body.overlaps_closely(*solid)? {
                return Some(false);
            }
        }
        for obstacle in self.polygons() {
            if counts(&obstacle) && self.overlaps_polygon(position, obstacle)? {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    fn overlaps_polygon(&self, position: Vec2, obstacle: Obstacle) -> Option<bool> {
        let at = position.to_f64();
        let clear = obstacle.radius + self.collider.resting_gap(at);
        if obstacle.faces().iter().any(|face| face.height(at) > clear) {
            return Some(false);
        }
        let body = self.body.at(position);
        let [low, _, high, _] = body.core().corners();
        let core: &[Vec2] = match body.radius() {
            0.0 => &Some(body.core()).filter(Rect::has_area)?.corners(),
            _ if low == high => &[low],
            _ => &[low, high],
        };
        Some(relation(Convex { core, radius: body.radius() }, obstacle.solid().convex) == Relation::Overlapping)
    }
}
