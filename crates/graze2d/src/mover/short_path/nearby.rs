//! The solids around a body, all of them rounded boxes, and where it is free of them.

use crate::math::scalar::{greater, lesser, ulp};
use crate::math::{DVec2, Duo, Few, OUTWARDS, Quad, Vec2, quad};
use crate::mover::character::{Character, PIXEL_SHARE};
use crate::mover::stance::BodyLeaf;
use crate::mover::sweep::{Boxes, Collider, PlacedLeaf, RESTING_ULPS, Summary, TIE_TOLERANCES};
use crate::query::composite::PlainGrid;
use crate::query::regions::{HORIZON, tolerance};
use crate::query::{Grain, RoundedBox, Scope};
use crate::shape::{AsView, Block, Composite, DRect, Leaf, LeafId, Rect, Role, Shape, View};
use crate::world::{BodyId, BodyRef, Near};
use alloc::vec::Vec;
use fearless_simd::prelude::*;

/// With more solids around it, a body is left to the full stages.
const MAX_SOLIDS: usize = 32;

/// The solids are fetched with this share of the largest coordinate to spare, which is 32 to 64 ulps. A floor counts as touched
/// within 8 ulps, rounding moves a body by up to 6, and working out the region loses 4.
const SPARE: f32 = 32.0 * f32::EPSILON;

/// Beyond this a coordinate may be cut off at the end of the number range.
const LARGEST: f32 = f32::MAX / 8.0;

/// The wide margin must exceed a sliver, which is three lip heights. Each is 4 ulps of up to twice the largest coordinate, so a
/// sliver is at most 24 ulps of that coordinate.
const MARGIN_ULPS: f64 = 32.0;

pub struct Solid {
    /// The low and the high corner of its obstacle's bounds, and its obstacle's radius.
    pub bounds: [Duo; 2],
    pub radius: f64,
    pub shape: RoundedBox,
    pub leaf: BodyLeaf,
    pub role: Role,
    /// The position of the solid's body.
    position: Vec2,
}

impl Solid {
    #[inline(always)]
    pub fn bounds(&self) -> DRect {
        DRect { min: self.bounds[0].into(), max: self.bounds[1].into() }
    }
}

/// Lengths that hold wherever the body gets to among these solids.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    /// More than any gap, lip or sliver.
    pub wide: f64,
    /// Less than a resting gap.
    pub narrow: f64,
    /// More than twice the noise within which impacts are tied.
    pub noise: f64,
}

pub struct Nearby<'a> {
    pub character: &'a Character<'a>,
    pub collider: Collider<'a>,
    /// The collider as a rounded box.
    pub body: RoundedBox,
    pub solids: &'a mut Vec<Solid>,
    pub margins: Margins,
    /// Its largest lane is the largest coordinate of the solids.
    magnitudes: Quad,
}

/// A rect that holds a body at all these offsets from its position, with some to spare. `None` near the end of the number range.
#[inline(always)]
pub fn region_of(body: BodyRef, offsets: &Rect) -> Option<Rect> {
    let Vec2 { x, y } = body.position();
    let [bounds, offsets] = [body.rough_bounds(), *offsets].each(|rect| quad(*rect.lanes()));
    let magnitude = (bounds.abs().max(quad([x, y, x, y]).abs()) + offsets.abs()).reduce_max();
    let spare = quad(OUTWARDS) * (SPARE * magnitude + f32::MIN_POSITIVE);
    (magnitude < LARGEST).then(|| Rect::from_lanes((bounds + offsets + spare).to_array()))
}

/// Fetching the solids.
impl<'a> Nearby<'a> {
    /// The solids are not fetched until `fill` is called. `shape` is the character's shape, and `body` is the same as a rounded
    /// box.
    #[inline(always)]
    pub fn new(character: &'a Character<'a>, shape: View<'a>, body: RoundedBox, solids: &'a mut Vec<Solid>) -> Self {
        let collider = Collider { shape, extent: DRect::from(body.core()).grown(body.radius().into()) };
        Self { character, collider, body, solids, margins: Margins::default(), magnitudes: quad([0.0; 4]) }
    }

    /// Lists the solids that are `near` the region of these offsets. It gives up unless the body starts free of them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fill(&mut self, near: &Near, offsets: &Rect) -> Option<()> {
        let surroundings = self.character.surroundings();
        let start = surroundings.body().position();
        let placed = self.body.at(start);
        self.solids.clear();
        if let Some((body, grid)) = near.grid(surroundings.store())
            && surroundings.meets(body)
        {
            (!self.are_pixels(grid.cells.cell_size)).then_some(())?;
            for cell in near.shaped_cells() {
                self.add_shaped_cell(body.id(), &grid, cell)?;
            }
            let role = body.role_of(Role::Solid);
            for cell in near.full_cells() {
                let leaf = BodyLeaf { body: body.id(), id: LeafId::of_block(grid.cells, Block::at(cell)) };
                self.add(placed, (&grid.rect(cell)).into(), (leaf, role), grid.position)?;
            }
        }
        for (body, rounded) in near.bodies(surroundings.store()) {
            let leaf = BodyLeaf { body: body.id(), id: LeafId::default() };
            match rounded {
                _ if !surroundings.meets(body) => {}
                Some(shape) => self.add(placed, shape, (leaf, body.role_of(Role::Solid)), body.position())?,
                None if matches!(body.local_shape(), Shape::Polygon(_)) => return None,
                None => self.add_any_body(body.id(), offsets)?,
            }
        }
        self.find_margins(self.collider.magnitude(start.to_f64()), offsets.magnitude().into())
    }

    /// Fetches the solids anew, for a body that may be anywhere at these positions.
    #[inline(never)]
    pub fn refill(&mut self, positions: DRect) -> Option<()> {
        let surroundings = self.character.surroundings();
        let offsets = positions.shifted(-surroundings.body().position().to_f64()).covering_rect();
        let mut near = Near::default();
        surroundings.find_near(&region_of(surroundings.body(), &offsets)?, &mut near)?;
        self.fill(&near, &offsets)
    }

    /// Sets the margins for a body that strays by up to `travel` from where its largest coordinate is `magnitude`. It gives up
    /// beside a solid so vast that the full stages cut it off, and on a body so small that rounding might flatten it.
    #[inline(always)]
    fn find_margins(&mut self, magnitude: f64, travel: f64) -> Option<()> {
        let size = self.collider.extent.size();
        let of_solids = f64::from(self.magnitudes.reduce_max());
        let least = greater(magnitude - 2.0 * travel, 0.25 * size.x);
        let most = greater(magnitude + 2.0 * travel, of_solids);
        self.margins = Margins {
            wide: MARGIN_ULPS * ulp(most),
            narrow: 0.5 * RESTING_ULPS * ulp(least),
            noise: 8.0 * TIE_TOLERANCES * tolerance(most),
        };
        let is_plain = of_solids <= 0.5 * HORIZON * least && lesser(size.x, size.y) > 2.0 * self.margins.wide;
        (is_plain && self.solids.len() <= MAX_SOLIDS).then_some(())
    }

    /// Whether cells are so small beside the body that the full stages merge them into blocks.
    #[inline(always)]
    fn are_pixels(&self, cell_size: Vec2) -> bool {
        f64::from(cell_size.magnitude()) < PIXEL_SHARE * self.collider.size()
    }

    /// For a cell whose tile may have a shape or a role of its own. A slope is refused before it is placed.
    #[inline(never)]
    fn add_shaped_cell(&mut self, id: BodyId, grid: &PlainGrid, cell: [u32; 2]) -> Option<()> {
        if !grid.cells.holds(cell) {
            return Some(());
        }
        let leaves = grid.cells.definition(grid.cells.tile(cell)).map_or(&[][..], |tile| &tile.leaves);
        leaves.iter().all(|leaf| RoundedBox::of(leaf.view()).is_some()).then_some(())?;
        let surroundings = self.character.surroundings();
        let body = surroundings.store().body(id).ok()?;
        surroundings.with_shape_of(body, |shape| {
            let mut is_added = Some(());
            shape.composite()?.visit_cell(grid.cells, cell, &mut |leaf| {
                is_added = is_added.and_then(|()| self.add_leaf(&PlacedLeaf::of(body, grid.position, leaf)));
            });
            is_added
        })
    }

    #[inline(never)]
    fn add_any_body(&mut self, id: BodyId, offsets: &Rect) -> Option<()> {
        let surroundings = self.character.surroundings();
        let (body, region) = (surroundings.store().body(id).ok()?, region_of(surroundings.body(), offsets)?);
        surroundings.with_shape_of(body, |shape| {
            let composite = shape.composite();
            let position = composite.map_or(body.position(), |composite| composite.pose.position());
            let cells = composite.as_ref().and_then(Composite::cells);
            let is_of_pixels = cells.is_some_and(|cells| self.are_pixels(cells.cell_size));
            let is_refused = |leaf: &Leaf| {
                let solid = PlacedLeaf::of(body, position, leaf);
                solid.bounds.meets(&region) && (is_of_pixels || self.add_leaf(&solid).is_none())
            };
            (!shape.any_leaf(|| Scope::within(region.into(), Grain::Cells), is_refused)).then_some(())
        })
    }

    fn add_leaf(&mut self, solid: &PlacedLeaf) -> Option<()> {
        let shape = RoundedBox::of(solid.shape).filter(|_| self.solids.len() < MAX_SOLIDS)?;
        let placed = self.body.at(self.character.surroundings().body().position());
        self.add(placed, shape, (solid.leaf, solid.role), solid.position)
    }

    /// Adds a solid, or gives up if the body, `placed` at its start, overlaps it or is to drop through it. A one-way solid may be
    /// overlapped. A sensor that the body starts in is left out, since it cannot be entered.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(
        &mut self,
        placed: RoundedBox,
        shape: RoundedBox,
        (leaf, role): (BodyLeaf, Role),
        position: Vec2,
    ) -> Option<()> {
        if matches!(role, Role::OneWay(_)) {
            (!self.character.settings().drop_through).then_some(())?;
        } else if placed.overlaps_closely(shape)? {
            return (role == Role::Sensor).then_some(());
        }
        let radius = f64::from(self.body.radius()) + f64::from(shape.radius());
        let DRect { min, max } = Boxes { mover: self.body, solid: shape }.core();
        let Vec2 { x, y } = position;
        self.magnitudes =
            self.magnitudes.max(quad(*shape.core().lanes()).abs() + shape.radius()).max(quad([x, y, x, y]).abs());
        self.solids.push(Solid {
            bounds: [min.to_duo() - radius, max.to_duo() + radius],
            radius,
            shape,
            leaf,
            role,
            position,
        });
        Some(())
    }
}

impl Nearby<'_> {
    #[inline(always)]
    pub fn pair_with(&self, solid: &Solid) -> Boxes {
        Boxes { mover: self.body, solid: solid.shape }
    }

    #[inline(always)]
    pub fn summary_of(&self, solid: &Solid) -> Summary {
        Summary::new(&self.pair_with(solid), solid.leaf, solid.role, solid.position)
    }

    /// True only if a position is within a resting gap of the surface of a leaf.
    pub fn rests_on(&self, leaf: BodyLeaf, position: DVec2) -> bool {
        let is_near =
            |solid: &Solid| self.pair_with(solid).clearance(position).abs() <= self.collider.resting_gap(position);
        self.solids.iter().any(|solid| solid.leaf == leaf && is_near(solid))
    }

    /// Whether the body may end at a position, by the exact test. It must also be free of the one-way solids that have `held` it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_free_at(&self, position: Vec2, held: &[Option<BodyLeaf>]) -> Option<bool> {
        let body = self.body.at(position);
        for solid in self.solids.iter() {
            if body.overlaps_closely(solid.shape)? && (solid.role == Role::Solid || held.contains(&Some(solid.leaf))) {
                return Some(false);
            }
        }
        Some(true)
    }
}
