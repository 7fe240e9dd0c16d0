//! Choosing the cells. A few lattices are tried on a sample of the bodies, and the cheapest is taken.
//!
//! Those tried are squares in proportion to the distance between the bodies, and the lattices that sampled rects would be
//! tiles of. Nothing depends on the units, and a bad choice costs only time.

use crate::broad::tree::{Entry, Tree};
use crate::math::scalar::{greater, lesser, round_down, round_up};
use crate::math::{DVec2, Few, Vec2};
use crate::query::composite::PlainGrid;
use crate::shape::Rect;
use crate::sort::sort_by_key;
use crate::world::storage::key::BOXED;

/// The share of a cell by which a body may stick out of those that it is filed in. With it a tile takes one cell, though
/// it touches eight more and its edges are rounded.
const OVERHANG: f64 = 1.0 / 256.0;

/// A body that covers more cells is left to the tree.
const MAX_CELLS: f64 = 256.0;

/// So is one that is more cells than this from the world's origin or from the lattice's, where rounding blurs them.
const MAX_DISTANCE: f64 = (1 << 16) as f64;

const SAMPLE_LEN: usize = 24;

/// The sides of the squares that are tried, as shares of the distance between bodies.
const SIDES: [f64; 4] = [0.25, 0.4, 0.6, 1.0];

/// How many sampled rects are tried as tiles.
const TILES_TRIED: usize = 3;

/// Costs are in tests of a body, for a ray that goes as far as from one body to the next. A step to another cell costs this.
const STEP_COST: f64 = 1.0 / 8.0;

/// The cost of the memory and of the upkeep of each cell that a body covers.
const CELL_COST: f64 = 1.0 / 16.0;

/// The cost of a body that is left to the tree. No body's cost is taken to be higher.
const TREE_COST: f64 = 8.0;

/// A new table must cost no more than this share of the present one, or of the tree.
const WORTHWHILE: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub struct Lattice {
    /// The low corner of cell (0, 0).
    pub origin: Vec2,
    pub cell_size: Vec2,
}

/// The cells that a body is filed in. Lengths are in cells.
#[derive(Clone, Copy)]
pub struct Cover {
    /// The first cell and the last.
    pub corners: [[i32; 2]; 2],
    /// How far it sticks out of them.
    pub overhang: f32,
    /// How far it falls short of filling them.
    pub shortfall: f32,
}

impl Cover {
    fn fills_cells(&self) -> bool {
        f64::from(self.shortfall) <= OVERHANG
    }

    pub fn fills_one_cell(&self) -> bool {
        self.fills_cells() && self.corners[0] == self.corners[1]
    }
}

impl Lattice {
    pub fn of_grid(grid: &PlainGrid) -> Self {
        Self { origin: grid.position, cell_size: grid.cells.cell_size }
    }

    /// `None` for a body that is too large or too far away.
    #[inline]
    pub fn cover(&self, body: Entry) -> Option<Cover> {
        let (across, along) = (self.sides(body, 0)?, self.sides(body, 1)?);
        // Conversion rounds towards zero, which is down once the number is positive.
        let floor = |cells: f64| (cells + 2.0 * MAX_DISTANCE) as i32 - 2 * MAX_DISTANCE as i32;
        let span = |[low, high]: [f64; 2]| [floor(low + OVERHANG), floor(greater(low + OVERHANG, high - OVERHANG))];
        let ([left, right], [low, high]) = (span(across), span(along));
        let excesses = [
            f64::from(left) - across[0],
            f64::from(low) - along[0],
            across[1] - f64::from(right + 1),
            along[1] - f64::from(high + 1),
        ];
        let overhang = excesses.into_iter().fold(0.0, greater);
        let shortfall = -excesses.into_iter().fold(0.0, lesser);
        let count = f64::from(right - left + 1) * f64::from(high - low + 1);
        (count <= MAX_CELLS).then_some(Cover {
            corners: [[left, low], [right, high]],
            overhang: overhang as f32,
            shortfall: shortfall as f32,
        })
    }

    /// A cell, with all that may stick out of it.
    pub fn surroundings(&self, [column, row]: [i32; 2]) -> Rect {
        let side = |axis: usize, line: f64| {
            f64::from(self.origin.to_array()[axis]) + line * f64::from(self.cell_size.to_array()[axis])
        };
        let low = |axis: usize, line: i32| round_down(side(axis, f64::from(line) - 2.0 * OVERHANG));
        let high = |axis: usize, line: i32| round_up(side(axis, f64::from(line + 1) + 2.0 * OVERHANG));
        Rect::from_lanes([low(0, column), low(1, row), high(0, column), high(1, row)])
    }

    /// The two sides of a body on an axis, in cells.
    #[inline(always)]
    fn sides(&self, body: Entry, axis: usize) -> Option<[f64; 2]> {
        let origin = f64::from(self.origin.to_array()[axis]);
        let scale = 1.0 / f64::from(self.cell_size.to_array()[axis]);
        let [low, high] = [axis, axis + 2].each(|side| (f64::from(body.bounds[side]) - origin) * scale);
        (origin.abs() * scale + greater(low.abs(), high.abs()) < MAX_DISTANCE).then_some([low, high])
    }
}

pub enum Choice {
    Keep,
    NoCells,
    Switch(Lattice),
}

/// Some of the bodies, each with the distance between those around it.
pub struct Sample {
    bodies: [(Entry, f64); SAMPLE_LEN],
    len: usize,
}

impl Sample {
    pub fn of(tree: &Tree) -> Self {
        let mut sample = Self { bodies: [(Entry::VACANT, 0.0); _], len: SAMPLE_LEN.min(tree.len()) };
        for (seed, body) in sample.bodies[..sample.len].iter_mut().enumerate() {
            let (entry, spacing) = tree.pick(seed as u32);
            // Bodies in a heap are as far apart as they are large.
            let size = entry.rect().max().to_f64() - entry.rect().min().to_f64();
            *body = (entry, greater(spacing.into(), lesser(size.x, size.y)));
        }
        sample
    }

    fn bodies(&self) -> &[(Entry, f64)] {
        &self.bodies[..self.len]
    }

    /// The mean cost of a body in a lattice.
    pub fn cost(&self, lattice: &Lattice, is_filed: impl Fn(Entry) -> bool) -> f64 {
        let size = lattice.cell_size.to_f64();
        let cost = |&(body, spacing): &(Entry, f64)| {
            let Some(Cover { corners: [first, last], .. }) = lattice.cover(body).filter(|_| is_filed(body)) else {
                return TREE_COST;
            };
            let cells = DVec2::new((last[0] - first[0] + 1).into(), (last[1] - first[1] + 1).into());
            let steps = spacing / size.x + spacing / size.y;
            // A ray tests every body whose cells it crosses.
            let tests = cells.dot(size) / spacing;
            lesser(tests + STEP_COST * steps + CELL_COST * cells.x * cells.y, TREE_COST)
        };
        self.bodies().iter().map(cost).sum::<f64>() / self.len as f64
    }

    /// False if most bodies are rects that do not fill their cells. A ray finds those sooner in the tree, whose boxes are
    /// their very shapes.
    pub fn suits_rays(&self, lattice: &Lattice) -> bool {
        let is_loose = |&body: &Entry| !lattice.cover(body).is_some_and(|cover| cover.fills_cells());
        2 * self.rects().filter(is_loose).count() <= self.len
    }

    /// Decides whether to keep the lattice, switch to a better one or do without. `present` is the current table's cost, if there
    /// is one.
    pub fn choose(&self, present: Option<f64>) -> Choice {
        let costs = self.squares().chain(self.tilings()).map(|lattice| (self.cost(&lattice, |_| true), lattice));
        match costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((cost, lattice)) if cost < WORTHWHILE * present.unwrap_or(TREE_COST) => Choice::Switch(lattice),
            _ if present.is_some_and(|cost| cost < WORTHWHILE * TREE_COST) => Choice::Keep,
            _ => Choice::NoCells,
        }
    }

    /// The square lattices to try. Their origin and scale come from the body whose spacing is the median.
    fn squares(&self) -> impl Iterator<Item = Lattice> {
        let mut bodies = self.bodies;
        sort_by_key(&mut bodies[..self.len], |&(_, spacing)| spacing);
        let (body, spacing) = bodies[self.len / 2];
        let square = move |share: f64| Lattice {
            origin: body.rect().min(),
            cell_size: DVec2::new(share * spacing, share * spacing).round(),
        };
        SIDES.into_iter().take(if self.len > 0 { usize::MAX } else { 0 }).map(square)
    }

    /// The lattices that sampled rects would be tiles of. A tile is the rect itself, or a square on its shorter side, since the
    /// rect may be several tiles merged.
    fn tilings(&self) -> impl Iterator<Item = Lattice> {
        self.rects().take(TILES_TRIED).flat_map(move |body| {
            let (origin, size) = (body.rect().min(), body.rect().size());
            let side = lesser(size.x, size.y);
            let sizes = [Some(Vec2::new(side, side)), (size.x != size.y).then_some(size)];
            sizes.into_iter().flatten().map(move |size| Lattice {
                origin,
                cell_size: Vec2::new(self.pitch(0, origin.x, size.x), self.pitch(1, origin.y, size.y)),
            })
        })
    }

    fn rects(&self) -> impl Iterator<Item = Entry> {
        self.bodies().iter().map(|&(body, _)| body).filter(|body| body.key & BOXED != 0)
    }

    /// The size of one tile is rounded, and the error would add up across a level. So it is measured again, by ever
    /// further rects that lie about a whole number of tiles away.
    fn pitch(&self, axis: usize, origin: f32, size: f32) -> f32 {
        /// In tiles. Rects on no lattice are seldom this near to one.
        const NEAR: f64 = 1.0 / 8.0;
        let mut pitch = f64::from(size);
        let mut furthest = 1.0;
        for body in self.rects() {
            let distance = (f64::from(body.bounds[axis]) - f64::from(origin)).abs();
            let tiles = f64::from((distance / pitch + 0.5) as u32);
            if tiles > furthest && (distance / pitch - tiles).abs() < NEAR {
                (pitch, furthest) = (distance / tiles, tiles);
            }
        }
        pitch as f32
    }
}
