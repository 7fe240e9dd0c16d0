//! The index of cells: the small fixed bodies, filed by the cells of one lattice that they cover.
//!
//! A ray or a moving body reads a bit for each cell, and looks at bodies only where one is set. The level's largest grid
//! lends its lattice, and the bits of its tiles are kept with those of the bodies, so one walk serves both.
//! Whatever cannot be filed, being large, far away or in a heap, is kept in a tree, as the *rest*.
//!
//! | File | Job |
//! | --- | --- |
//! | `lattice` | Choosing the size and the place of the cells, from a sample of the bodies |
//! | `table`, `chunk`, `sparse` | The bits and the bodies of each cell |
//! | `disc` | What a cell knows of a body's shape |
//!
//! The choice is reviewed as the level grows. When another lattice is clearly better, the index is built anew, a few
//! bodies with each change, each search for pairs and every so many moves, and meanwhile searches use the tree of all fixed bodies. So it only
//! saves time: no answer and no order depends on it, and it is not saved.

mod chunk;
mod disc;
mod lattice;
mod sparse;
mod table;

pub use chunk::{Chunk, Filed};
pub use disc::{Disc, Line};
pub use table::Table;

use crate::broad::pages::{Sharing, clone_by_fields};
use crate::broad::tree::{Entry, Tree, index_of};
use crate::math::Vec2;
use crate::query::composite::PlainGrid;
use crate::shape::{self, Block, Rect};
use crate::world::storage::key::flag_if;
use alloc::sync::Arc;
use lattice::{Choice, Sample};
use table::Filing;

/// The fixed bodies, as the index needs to see them.
pub trait Scenery {
    /// Holds all that are on some layer.
    fn tree(&self) -> &Tree;

    /// What the tree holds for an index.
    fn entry(&self, index: usize) -> Option<Entry>;

    /// The shape of the body with this index, if it is a plain grid and on some layer.
    fn plain_grid(&self, index: usize) -> Option<PlainGrid<'_>>;

    /// Whether the body with this index meets a rect.
    fn meets(&self, index: usize, rect: &Rect) -> bool;

    /// A disc that holds the body with this index.
    fn disc(&self, index: usize) -> Disc;
}

/// A level of up to so many bodies is filed as soon as a lattice is chosen. It takes about 0.1 ms.
const SMALL_LEVEL: usize = 2048;

/// While the index is being built, each change files this many more bodies. So it catches up before the level grows by about a
/// 32nd.
const STEP: usize = 32;

/// The lattice is reviewed whenever the number of edits has doubled, or after this many edits if that is sooner. But reviews are at
/// least half as many edits apart as the level has bodies.
const REVIEW_INTERVAL: usize = 4096;

/// The grid whose cells are those of the index.
#[derive(Clone, Copy)]
pub struct SharedGrid {
    pub key: u32,
    pub layers: u32,
    pub position: Vec2,
    pub whole: Block,
}

pub struct CellIndex {
    /// `None` while there is no lattice that suits the level.
    table: Option<Arc<Table>>,
    grid: Option<SharedGrid>,
    rest: Tree,
    /// Whether a ray is likely to find a body sooner here than in the tree.
    suits_rays: bool,
    /// The layers for which rays use the cells. `find_ray_layers` works them out from the other fields.
    ray_layers: u32,
    /// The bodies below this index are in the table, the grid or the rest. It is `usize::MAX` when all are.
    built_to: usize,
    /// One more than the highest index there has been.
    index_count: usize,
    /// The index of the largest plain grid that has been added.
    largest_grid: Option<usize>,
    /// How many times a body has come, gone, or moved into or out of the rest.
    edits: usize,
    next_review: usize,
}

clone_by_fields!(CellIndex {
    table,
    grid,
    rest,
    suits_rays,
    ray_layers,
    built_to,
    index_count,
    largest_grid,
    edits,
    next_review
});

impl Default for CellIndex {
    fn default() -> Self {
        let rest = Tree::new(Sharing::Shared);
        Self {
            table: None,
            grid: None,
            rest,
            suits_rays: false,
            ray_layers: 0,
            built_to: 0,
            index_count: 0,
            largest_grid: None,
            edits: 0,
            next_review: 0,
        }
    }
}

/// An index that is fully built. Each fixed body on a layer is in just one of `table`, `grid` and `rest`.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub table: &'a Table,
    pub grid: Option<&'a SharedGrid>,
    pub rest: &'a Tree,
}

impl CellIndex {
    #[inline(always)]
    pub fn cells(&self) -> Option<Cells<'_>> {
        let table = self.table.as_deref()?;
        (self.built_to == usize::MAX).then_some(Cells { table, grid: self.grid(), rest: &self.rest })
    }

    #[inline(always)]
    pub fn grid(&self) -> Option<&SharedGrid> {
        self.grid.as_ref()
    }

    /// The cells, if a ray should walk through them for bodies on these layers. A walk stops at every body, so it does not
    /// suit a filter that takes few of them.
    #[inline(always)]
    pub fn cells_for_rays(&self, layers: u32) -> Option<Cells<'_>> {
        let table = self.table.as_deref().filter(|_| self.ray_layers & layers != 0)?;
        Some(Cells { table, grid: self.grid.as_ref(), rest: &self.rest })
    }

    fn find_ray_layers(&mut self) {
        let of_bodies = |table: &Table| flag_if(self.suits_rays, table.common_layers);
        self.ray_layers = self.cells().map_or(0, |cells| cells.grid.map_or(of_bodies(cells.table), |grid| grid.layers));
    }

    /// The bodies that are not filed, once the index is whole.
    #[inline(always)]
    pub fn rest(&self) -> &Tree {
        &self.rest
    }

    /// Follows a change to one body, which the scenery already shows.
    pub fn update(&mut self, scenery: &impl Scenery, before: Option<Entry>, after: Option<Entry>) {
        let rest_before = self.rest.len();
        if let Some(index) = before.or(after).map(|entry| index_of(entry.key)) {
            let size = |entry: Entry| entry.rect().size();
            self.note_body(scenery, index, after.is_some() && after.map(size) != before.map(size));
            if index < self.built_to {
                self.refile(scenery, before, after);
            }
        }
        self.edits += usize::from(before.is_none() || after.is_none() || self.rest.len() != rest_before);
        self.review_if_due(scenery);
        self.catch_up(scenery, STEP);
    }

    /// The same for many new bodies.
    pub fn insert_all(&mut self, scenery: &impl Scenery, entries: &[Entry]) {
        entries.iter().for_each(|entry| self.note_body(scenery, index_of(entry.key), true));
        for &entry in entries {
            if index_of(entry.key) < self.built_to {
                self.refile(scenery, None, Some(entry));
            }
        }
        self.edits += entries.len();
        self.review_if_due(scenery);
        self.catch_up(scenery, STEP * entries.len());
    }

    /// A new grid that is the largest by far calls for a review.
    fn note_body(&mut self, scenery: &impl Scenery, index: usize, is_new: bool) {
        self.index_count = self.index_count.max(index + 1);
        let size = |index: usize| scenery.plain_grid(index).map_or(0, |grid| grid.cell_count());
        if is_new && size(index) > 2 * self.largest_grid.filter(|&largest| largest != index).map_or(0, size) {
            self.largest_grid = Some(index);
            self.next_review = 0;
        }
    }

    fn refile(&mut self, scenery: &impl Scenery, before: Option<Entry>, after: Option<Entry>) {
        let (Some(table), Some(body)) = (&mut self.table, before.or(after)) else { return };
        let index = index_of(body.key);
        if before.zip(after).is_some_and(|(before, after)| table.files_alike(before, after)) {
            return;
        }
        let old_grid = self.grid.take_if(|grid| index_of(grid.key) == index);
        let grid = self.grid.and_then(|grid| scenery.plain_grid(index_of(grid.key)));
        let filed = before.filter(|&entry| table.holds(entry));
        if let Some(entry) = filed {
            Arc::make_mut(table).remove(entry, grid.as_ref());
        }

        let new_grid = scenery.plain_grid(index).filter(|own| grid.is_none() && table.has_cells_of(own));
        let unfiled = after.filter(|&entry| match new_grid {
            Some(PlainGrid { cells, position }) => {
                self.grid = Some(SharedGrid { key: entry.key, layers: entry.layers, position, whole: cells.whole() });
                false
            }
            None => {
                // Only a new body is filed by its shape. One that moves is filed by its bounds, or every step would have to test
                // its shape against the cells and rewrite its disc.
                let shapes = before.is_none().then_some(scenery as &dyn Scenery);
                !Table::insert(table, entry, Filing { level_size: scenery.tree().len(), grid: grid.as_ref(), shapes })
            }
        });
        for whole in [old_grid.map(|old| old.whole), new_grid.map(|new| new.cells.whole())].into_iter().flatten() {
            Table::show_grid(table, whole, new_grid.as_ref());
        }
        self.rest.update(index, before.is_some() && filed.is_none() && old_grid.is_none(), unfiled);
    }

    /// Starts building the index anew, for a level that has moved as a whole.
    pub fn start_anew(&mut self, scenery: &impl Scenery) {
        *self = Self {
            index_count: self.index_count,
            largest_grid: self.largest_grid,
            edits: self.edits,
            ..Self::default()
        };
        self.review(scenery);
        self.find_ray_layers();
    }

    /// Follows an edit to some cells of the grid with this index.
    #[inline]
    pub fn update_tiles(&mut self, index: usize, grid: &shape::Cells, block: Block) {
        if let (Some(table), Some(shared)) = (&mut self.table, self.grid.filter(|shared| index_of(shared.key) == index))
        {
            Table::show_grid(table, block, Some(&PlainGrid { cells: grid, position: shared.position }));
        }
    }

    #[inline]
    fn review_if_due(&mut self, scenery: &impl Scenery) {
        if self.edits >= self.next_review {
            self.review(scenery);
        }
    }

    /// Starts on a new table if that would be clearly better.
    #[cold]
    fn review(&mut self, scenery: &impl Scenery) {
        let count = scenery.tree().len();
        self.next_review = self.edits + self.edits.clamp(1, REVIEW_INTERVAL).max(count / 2);
        let grid = self.largest_grid.and_then(|index| scenery.plain_grid(index));
        let table = match grid.filter(|grid| grid.cell_count() >= count) {
            Some(grid) if self.table.as_ref().is_some_and(|table| table.has_cells_of(&grid)) => return,
            Some(grid) => Table::for_grid(&grid),
            None => {
                let sample = Sample::of(scenery.tree());
                let is_filed = |table: &Table, entry: Entry| index_of(entry.key) >= self.built_to || table.holds(entry);
                let present = self.table.as_deref().map(|table| sample.cost(table.lattice(), |it| is_filed(table, it)));
                let choice = sample.choose(present);
                let lattice = match &choice {
                    Choice::Keep => self.table.as_deref().map(Table::lattice),
                    Choice::NoCells => None,
                    Choice::Switch(lattice) => Some(lattice),
                };
                self.suits_rays = lattice.is_some_and(|lattice| sample.suits_rays(lattice));
                if matches!(choice, Choice::Keep) {
                    return;
                }
                lattice.copied().and_then(Table::new)
            }
        };
        self.table = table.map(Arc::new);
        self.grid = None;
        self.rest = Tree::new(Sharing::Shared);
        self.built_to = 0;
        self.catch_up(scenery, if self.index_count <= SMALL_LEVEL { SMALL_LEVEL } else { STEP });
    }

    /// Files about so many more bodies, if the index is being built. Every change ends with this.
    #[inline]
    pub fn catch_up(&mut self, scenery: &impl Scenery, bodies: usize) {
        if self.built_to != usize::MAX && self.table.is_some() {
            self.build(scenery, bodies);
        }
        self.find_ray_layers();
    }

    #[inline(never)]
    fn build(&mut self, scenery: &impl Scenery, bodies: usize) {
        let end = self.index_count.min(self.built_to.saturating_add(bodies));
        for index in self.built_to..end {
            self.refile(scenery, None, scenery.entry(index));
        }
        self.built_to = if end == self.index_count { usize::MAX } else { end };
    }
}
