//! Finding the bodies that are near each other.

use super::vectors::{dot, greater, lesser, sub};
use crate::games::script::{Point, Spawn, Tiling};

pub const NONE: u32 = u32::MAX;

/// A circle around a body. Turning leaves it as it is.
#[derive(Clone, Copy, Default)]
pub struct Disc {
    pub at: Point,
    pub reach: f32,
    pub slot: u32,
}

impl Disc {
    fn meets(&self, other: &Self) -> bool {
        let offset = sub(self.at, other.at);
        dot(offset, offset) <= (self.reach + other.reach) * (self.reach + other.reach)
    }
}

/// A uniform grid that is filled anew for each search.
#[derive(Default)]
pub struct Grid {
    starts: Vec<u32>,
    cells: Vec<u32>,
    sorted: Vec<Disc>,
    /// A disc, and the next link of its cell.
    links: Vec<(Disc, u32)>,
}

impl Grid {
    /// Sorts the discs by the cells of their centres, with a counting sort. Each then looks at two runs: the rest of its
    /// cell with the next one, and the three cells above.
    pub fn find_within(&mut self, discs: &[Disc], near: &mut Vec<[u32; 2]>) {
        let (low, size, reach) = extent(discs);
        let scale = 1.0 / (2.0 * reach).max((size[0] * size[1] / discs.len() as f32).sqrt());
        // The border of empty cells spares all checks for the edge.
        let [columns, rows] = size.map(|size| (size * scale) as usize + 3);
        let cell_of = |disc: &Disc| {
            let [column, row] = sub(disc.at, low).map(|at| (at * scale) as u32);
            row * columns as u32 + column + 1
        };
        self.cells.clear();
        self.cells.extend(discs.iter().map(cell_of));
        self.starts.clear();
        self.starts.resize(columns * rows, 0);
        self.cells.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.resize(discs.len(), Disc::default());
        for (disc, &cell) in discs.iter().zip(&self.cells) {
            self.starts[cell as usize] -= 1;
            self.sorted[self.starts[cell as usize] as usize] = *disc;
        }
        // Each pair is written, and kept if it counts: a branch here would be guessed wrong half the time.
        let mut count = 0;
        for (index, disc) in self.sorted.iter().enumerate() {
            let (cell, start) = (cell_of(disc) as usize, |cell: usize| self.starts[cell] as usize);
            let beside = &self.sorted[index + 1..start(cell + 2)];
            let above = &self.sorted[start(cell + columns - 1)..start(cell + columns + 2)];
            if near.len() < count + beside.len() + above.len() {
                near.resize(count + beside.len() + above.len() + 256, [0; 2]);
            }
            for run in [beside, above] {
                for other in run {
                    near[count] = [disc.slot.min(other.slot), disc.slot.max(other.slot)];
                    count += usize::from(disc.meets(other));
                }
            }
        }
        near.truncate(count);
    }

    /// Each of the few is entered in all cells from which one of the many could reach it. Those then look at one cell.
    pub fn find_between(&mut self, few: &[Disc], many: &[Disc], near: &mut Vec<[u32; 2]>) {
        let (low, size, reach) = extent(few);
        let room = reach + many.iter().fold(0.0, |most, disc| greater(most, disc.reach));
        let scale = 1.0 / (2.0 * room);
        let [columns, rows] = size.map(|size| (size * scale) as usize + 3);
        let low = low.map(|low| low - room);
        // All that is outside lands in a cell of the border.
        let cell_of = |at: Point| {
            let [column, row] = sub(at, low).map(|at| (at * scale) as u32 as usize);
            [column.min(columns - 1), row.min(rows - 1)]
        };
        self.starts.clear();
        self.starts.resize(columns * rows, NONE);
        self.links.clear();
        for disc in few {
            let [first, last] = [-room, room].map(|by| cell_of(disc.at.map(|at| at + by)));
            for row in first[1]..last[1] + 1 {
                for head in &mut self.starts[row * columns..][first[0]..last[0] + 1] {
                    self.links.push((*disc, std::mem::replace(head, self.links.len() as u32)));
                }
            }
        }
        for disc in many {
            let [column, row] = cell_of(disc.at);
            let mut link = self.starts[row * columns + column];
            while let Some((other, next)) = self.links.get(link as usize) {
                if disc.meets(other) {
                    near.push([disc.slot, other.slot]);
                }
                link = *next;
            }
        }
    }
}

/// The low corner and the size of the box around the centres, and the largest reach.
fn extent(discs: &[Disc]) -> (Point, Point, f32) {
    let first = discs.first().copied().unwrap_or_default();
    let (mut low, mut high, mut reach) = (first.at, first.at, first.reach);
    for disc in discs {
        low = [lesser(low[0], disc.at[0]), lesser(low[1], disc.at[1])];
        high = [greater(high[0], disc.at[0]), greater(high[1], disc.at[1])];
        reach = greater(reach, disc.reach);
    }
    (low, sub(high, low), reach)
}

/// A square map, with the slot of the scenery on each tile.
pub struct Tiles {
    pub tiling: Tiling,
    /// Tiles to a unit of length.
    pub scale: f32,
    pub side: usize,
    pub slots: Vec<u32>,
}

impl Tiles {
    pub fn new(scenery: &[Spawn], tiling: Tiling) -> Self {
        let cell_of = |spawn: &Spawn| tiling.cell(spawn.place.position).map(|index| index as usize);
        let side = scenery.iter().flat_map(cell_of).max().map_or(1, |last| last + 1);
        let mut slots = vec![NONE; side * side];
        scenery.iter().for_each(|spawn| slots[cell_of(spawn)[1] * side + cell_of(spawn)[0]] = spawn.place.slot);
        Self { tiling, scale: 1.0 / tiling.size, side, slots }
    }

    pub fn find_near(&self, discs: &[Disc], near: &mut Vec<[u32; 2]>) {
        for disc in discs {
            let on_map = sub(disc.at, self.tiling.origin);
            let cell = |by: f32| on_map.map(|at| (((at + by) * self.scale) as u32 as usize).min(self.side - 1));
            let (first, last) = (cell(-disc.reach), cell(disc.reach));
            for row in first[1]..last[1] + 1 {
                for &slot in &self.slots[row * self.side..][first[0]..last[0] + 1] {
                    if slot != NONE {
                        near.push([disc.slot, slot]);
                    }
                }
            }
        }
    }
}
