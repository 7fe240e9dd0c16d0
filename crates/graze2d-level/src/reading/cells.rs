//! A layer of cells to bodies: each tile's own shapes, and then the full cells, merged.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::merge::{Patch, merge};
use super::{Bodies, Description, Labels, Part, Result, Role};
use crate::Layer;
use crate::geometry::{Piece, Point};

/// Meanings that are remembered. A layer with more kinds of cell asks for some again.
const MAX_REMEMBERED: usize = 1 << 17;

/// Where the cells of a layer lie.
pub trait Lattice {
    /// The top left corner of the box round a cell.
    fn cell_origin(&self, cell: [i32; 2]) -> Point;
    /// Whether a block of cells has a straight outline.
    fn merges_cells(&self) -> bool;
    /// A block of full cells, seen from the origin of its first. Only one cell, unless it merges them.
    fn block(&self, cells: [i32; 2]) -> Piece;
}

/// Upright cells of this size.
impl Lattice for Point {
    fn cell_origin(&self, cell: [i32; 2]) -> Point {
        [0, 1].map(|axis| f64::from(cell[axis]) * self[axis])
    }

    fn merges_cells(&self) -> bool {
        true
    }

    fn block(&self, cells: [i32; 2]) -> Piece {
        Piece::Rect([0.0; 2], self.cell_origin(cells))
    }
}

/// Takes the first cell, the length and the *key* of a run of equal cells in a row. What a key is, is the reader's affair.
pub type VisitRun<'a> = &'a mut dyn FnMut([i32; 2], i32, u32) -> Result<()>;

/// Visits all the runs of a layer. It may be called more than once.
pub type Runs<'a> = &'a dyn Fn(VisitRun) -> Result<()>;

/// What the cells with one key hold.
pub enum Meaning {
    Nothing,
    /// Neighbours are merged if their descriptions have the same tile and the very same labels.
    Full(Arc<Description>, Role),
    Parts(Vec<Part>),
}

pub struct CellLayer<'a> {
    pub layer: &'a Arc<Layer>,
    pub lattice: &'a dyn Lattice,
    pub offset: Point,
    pub runs: Runs<'a>,
    pub meaning: &'a mut dyn FnMut(u32) -> Result<Meaning>,
}

impl CellLayer<'_> {
    pub fn add_as_bodies(self, bodies: &mut Bodies) -> Result<()> {
        // Each with its kind, if it is full.
        let mut known: HashMap<u32, (Meaning, usize)> = HashMap::new();
        let mut full_cells = FullCells::default();
        let Self { lattice, offset, runs, meaning, .. } = self;
        runs(&mut |first, length, key| {
            if known.len() == MAX_REMEMBERED {
                known.clear();
            }
            let (meaning, kind) = match known.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let meaning = meaning(key)?;
                    let kind = full_cells.kind_of(&meaning);
                    new.insert((meaning, kind))
                }
            };
            match meaning {
                Meaning::Nothing => {}
                Meaning::Full(..) => full_cells.add(Patch { first, size: [length, 1], kind: *kind }, lattice),
                Meaning::Parts(parts) => add_along(parts, first, length, lattice, offset, bodies)?,
            }
            Ok(())
        })?;
        full_cells.finish(lattice, offset, bodies)
    }
}

/// Puts parts in each cell of a run.
pub(super) fn add_along(
    parts: &[Part],
    [first, row]: [i32; 2],
    length: i32,
    lattice: &dyn Lattice,
    offset: Point,
    bodies: &mut Bodies,
) -> Result<()> {
    let mut cells = (first..first + length).map(|column| [column, row]);
    cells.try_for_each(|cell| bodies.add(parts, lattice.cell_origin(cell), offset, cell))
}

/// The labels, the tile, the bits of a one-way normal, and whether it is a sensor.
type Identity = (Vec<*const Labels>, Option<u32>, Option<[u32; 2]>, bool);

#[derive(Default)]
struct FullCells {
    patches: Vec<Patch>,
    /// One for each kind of patch.
    meanings: Vec<(Arc<Description>, Role)>,
    kinds: HashMap<Identity, usize>,
}

impl FullCells {
    fn kind_of(&mut self, meaning: &Meaning) -> usize {
        let Meaning::Full(description, role) = meaning else { return 0 };
        let labels = description.labels.iter().map(Arc::as_ptr).collect();
        let normal = role.one_way.map(|normal| normal.to_array().map(f32::to_bits));
        *self.kinds.entry((labels, description.tile, normal, role.is_sensor)).or_insert_with(|| {
            self.meanings.push((description.clone(), *role));
            self.meanings.len() - 1
        })
    }

    fn add(&mut self, run: Patch, lattice: &dyn Lattice) {
        let Patch { first: [first, row], size: [length, _], kind } = run;
        // A one-way side that faces along the row is on each cell.
        let faces_along = self.meanings[kind].1.one_way.is_some_and(|normal| normal.x != 0.0);
        if faces_along || !lattice.merges_cells() {
            self.patches.extend((first..first + length).map(|column| Patch {
                first: [column, row],
                size: [1, 1],
                kind,
            }));
        } else if !self.patches.last_mut().is_some_and(|last| last.absorb(&run, 0)) {
            self.patches.push(run);
        }
    }

    fn finish(mut self, lattice: &dyn Lattice, offset: Point, bodies: &mut Bodies) -> Result<()> {
        if lattice.merges_cells() {
            // Ledges that are stacked stay apart, so that a body can land on each.
            let may_grow =
                |kind: usize, axis: usize| self.meanings[kind].1.one_way.is_none_or(|it| it.to_array()[axis] == 0.0);
            merge(&mut self.patches, may_grow);
        }
        self.patches.iter().try_for_each(|patch| {
            let (description, role) = self.meanings[patch.kind].clone();
            let part = Part { piece: lattice.block(patch.size), description, role };
            bodies.add(&[part], lattice.cell_origin(patch.first), offset, patch.first)
        })
    }
}
