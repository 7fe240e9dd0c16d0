//! The candidates of moving bodies among the fixed ones.
//!
//! Eight bodies at a time find their cells in the index and read the bits there. Only those that see one set go on: to the
//! tiles of the grid, and to their `neighbours` if they see a body. Each body's candidates are listed by
//! rising index, so their order is the same however they were found.

use super::extents::{Extents, SWEEP_PADDING, bounds_of_way};
use super::lists::{KeyPairs, OVERLAPPING, eight_keys};
use super::neighbours::{Neighbour, Neighbours};
use crate::broad::lanes::Boxes8;
use crate::broad::tree::index_of;
use crate::math::Vec2;
use crate::math::simd::dispatch;
use crate::query::composite::{PlainGrid, Rows, mask, words_of_small};
use crate::query::{Collide, RoundedBoxes};
use crate::shape::{Block, CHUNK, Rect};
use crate::world::cells::Cells;
use crate::world::storage::key::{ROUNDED, SENSOR, flag_if};
use crate::world::storage::{Attributes, BodyStore, Footprint};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// A way is long if it is more than so many times the body's size along both axes.
const LONG_WAY: f32 = 4.0;

pub fn search(store: &BodyStore, extents: Extents, keys: &[u32], neighbours: &mut Neighbours, out: &mut KeyPairs) {
    let Some(cells) = store.fixed.cells.cells() else {
        return keys.iter().for_each(|&key| list_neighbours(store, extents, key, neighbours, Tiles::NONE, out));
    };
    let grid = cells.grid.and_then(|shared| {
        let attributes = &store.fixed.record(index_of(shared.key)).attributes;
        Some(GridBody { key: shared.key & !SENSOR, attributes, tiles: store.fixed.shared_grid(shared)? })
    });
    dispatch!(simd => CellSearch { store, extents, cells, grid }.run(simd, keys, neighbours, out));
}

#[inline(always)]
fn list_neighbours(
    store: &BodyStore,
    extents: Extents,
    key: u32,
    neighbours: &mut Neighbours,
    tiles: Tiles,
    out: &mut KeyPairs,
) {
    let slot = index_of(key);
    let footprint = store.moving.footprint(slot);
    if let Some(motions) = extents.motions {
        list_along(store, key, motions[slot], neighbours, tiles, out);
    } else if footprint.is_box() {
        let bounds = footprint.placed_core();
        list_candidates((key, bounds), neighbours.around(store, slot, &bounds), tiles, out, |rect| {
            bounds.overlaps(rect)
        });
    } else {
        let (bounds, shape) = (store.moving.bounds(slot), footprint.rounded_box());
        list_candidates((key, bounds), neighbours.around(store, slot, &bounds), tiles, out, |rect| {
            shape.surely_overlaps(rect)
        });
    }
}

/// Lists the candidates of a body that has come by a motion. Most of the box around a long diagonal way is far from the body, so
/// such a way is swept instead.
#[inline(never)]
fn list_along(
    store: &BodyStore,
    key: u32,
    motion: Vec2,
    neighbours: &mut Neighbours,
    tiles: Tiles,
    out: &mut KeyPairs,
) {
    let slot = index_of(key);
    let (bounds, attributes) = (store.moving.bounds(slot), store.moving.attributes(slot));
    let way = bounds_of_way(bounds, motion);
    if !attributes.swept {
        return;
    } else if motion.x.abs().min(motion.y.abs()) <= LONG_WAY * bounds.size().magnitude() {
        return list_candidates((key, way), neighbours.around(store, slot, &way), tiles, out, |_| false);
    }
    let padded = bounds.grown(SWEEP_PADDING * way.magnitude() + SWEEP_PADDING * motion.magnitude());
    store.visit_fixed_sweep(padded, -motion.to_f64(), attributes.mask, &mut |other| out.push(key, other));
}

/// Those of a body's neighbours that meet its bounds. It has no branch on what it finds.
#[inline(always)]
fn list_candidates(
    (key, bounds): (u32, Rect),
    neighbours: &[Neighbour],
    tiles: Tiles,
    out: &mut KeyPairs,
    surely_overlaps: impl Fn(&Rect) -> bool,
) {
    let mut len = out.len;
    let [firsts, seconds] = out.with_room(neighbours.len());
    for other in neighbours {
        let is_grid = other.key == tiles.key;
        firsts[len] = key;
        // The flag `BOXED` stays as `OVERLAPPING` if the rect surely overlaps a rounded body.
        let flagged_key = other.key & !flag_if(!surely_overlaps(&other.bounds) | (key & ROUNDED == 0), OVERLAPPING);
        seconds[len] = if is_grid { tiles.flagged_key() } else { flagged_key };
        len += usize::from(if is_grid { tiles.may_meet() } else { bounds.intersects(&other.bounds) });
    }
    out.len = len;
}

/// What is known of one moving body and the tiles of a grid.
#[derive(Clone, Copy)]
struct Tiles {
    /// The grid's key.
    key: u32,
    overlap: Option<bool>,
}

impl Tiles {
    /// Stands for no grid: no fixed body has the key 0.
    const NONE: Self = Self { key: 0, overlap: None };

    #[inline(always)]
    fn may_meet(self) -> bool {
        self.overlap != Some(false)
    }

    #[inline(always)]
    fn flagged_key(self) -> u32 {
        self.key | flag_if(self.overlap.is_some(), OVERLAPPING)
    }
}

/// The grid that shares its cells with the index.
struct GridBody<'a> {
    key: u32,
    attributes: &'a Attributes,
    tiles: PlainGrid<'a>,
}

struct CellSearch<'a> {
    store: &'a BodyStore,
    extents: Extents<'a>,
    cells: Cells<'a>,
    grid: Option<GridBody<'a>>,
}

impl CellSearch<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, keys: &[u32], neighbours: &mut Neighbours, out: &mut KeyPairs) {
        let (rest, rest_len) = self.cells.rest.top_boxes();
        for start in (0..keys.len()).step_by(8) {
            let (eight, lanes) = eight_keys(keys, start);
            let bounds = self.bounds(simd, &eight);
            let [left, right] = self.cells.table.map.spans(0, bounds.min_x, bounds.max_x);
            let [low, high] = self.cells.table.map.spans(1, bounds.min_y, bounds.max_y);
            let is_inside = (left.simd_le(right) & low.simd_le(high)).to_bitmask() as u8;
            let is_in_one_chunk = ((left ^ right) | (low ^ high)).simd_lt(CHUNK as i32);
            let is_small = (is_in_one_chunk & (high - low).simd_le(1)).to_bitmask() as u8;
            let sides = [left.to_array(), low.to_array(), right.to_array(), high.to_array()];
            let block = |lane: usize| Block {
                first: [sides[0][lane % 8] as u32, sides[1][lane % 8] as u32],
                last: [sides[2][lane % 8] as u32, sides[3][lane % 8] as u32],
            };

            let mut sees_anything = !is_small;
            if is_small != 0 {
                for lane in 0..8 {
                    sees_anything |= u8::from(self.sees_anything(block(lane))) << lane;
                }
            }
            let mut is_near_rest = 0;
            for &corners in &rest[..rest_len] {
                is_near_rest |= bounds.intersects(corners).to_bitmask() as u8;
            }

            let mut busy = (sees_anything & is_inside | is_near_rest) & lanes;
            while busy != 0 {
                let lane = busy.trailing_zeros() as usize % 8;
                busy &= busy - 1;
                let (key, is_near_rest) = (eight[lane], is_near_rest >> lane & 1 != 0);
                match &self.grid {
                    Some(grid) if is_inside >> lane & 1 != 0 => {
                        let tiles = Tiles { key: grid.key, overlap: self.overlaps_tiles(grid, block(lane), key) };
                        if is_near_rest || self.may_have_bodies(block(lane)) {
                            list_neighbours(self.store, self.extents, key, neighbours, tiles, out);
                        } else if tiles.may_meet() && self.store.moving.attributes(index_of(key)).meets(grid.attributes)
                        {
                            out.push(key, tiles.flagged_key());
                        }
                    }
                    _ => list_neighbours(self.store, self.extents, key, neighbours, Tiles::NONE, out),
                }
            }
        }
    }

    /// Boxes that hold the placed shapes of eight bodies, all along their ways in a search for crossings.
    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S, keys: &[u32; 8]) -> Boxes8<S> {
        let envelopes = Footprint::envelopes(simd, self.store.moving.footprints(keys));
        let mut radius: f32x8<S> = envelopes.padded_radius();
        let [[mut min_x, mut min_y], [mut max_x, mut max_y]] = [envelopes.low, envelopes.high];
        if let Some([across, along]) = self.extents.motions(simd, keys) {
            [min_x, min_y] = [min_x - across.max(0.0), min_y - along.max(0.0)];
            [max_x, max_y] = [max_x - across.min(0.0), max_y - along.min(0.0)];
            radius = RoundedBoxes { low: [min_x, min_y], high: [max_x, max_y], radius }.padded_radius();
        }
        Boxes8 { min_x: min_x - radius, min_y: min_y - radius, max_x: max_x + radius, max_y: max_y + radius }
    }

    /// Whether any cell of a block is taken. The answer means nothing unless the block has at most two rows, in one chunk.
    #[inline(always)]
    fn sees_anything(&self, Block { first, last }: Block) -> bool {
        let chunk = self.cells.table.chunk(first);
        (chunk.taken(first[1]) | chunk.taken(last[1])) & mask(first[0], last[0]) != 0
    }

    /// Whether a block may hold a filed body. For a large block it says yes without looking.
    #[inline(always)]
    fn may_have_bodies(&self, block: Block) -> bool {
        let Some(words) = words_of_small(block) else { return true };
        let mut bodies = 0;
        for (word, columns) in words {
            for row in block.first[1]..block.last[1] + 1 {
                bodies |= self.cells.table.chunk([word * CHUNK, row]).bodies(row) & columns;
            }
        }
        bodies != 0
    }

    /// A rounded body is tested against the full cells here and now. `None` if that leaves doubt.
    #[inline(always)]
    fn overlaps_tiles(&self, grid: &GridBody, block: Block, key: u32) -> Option<bool> {
        let Some(block) = self.cells.table.block_of_grid(block, &grid.tiles) else { return Some(false) };
        let shape = self.store.moving.footprint(index_of(key)).rounded_box();
        let is_its_shape = key & ROUNDED != 0 && self.extents.motions.is_none();
        grid.tiles.overlaps(block, |cell| shape.overlaps(cell.into()).filter(|_| is_its_shape))
    }
}
