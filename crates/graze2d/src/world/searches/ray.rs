//! The first hit of a ray: a walk through the index of cells, and then the trees for what that does not hold.

use super::nearest::{Accept, BodySet, QueryPath};
use crate::broad::tree::index_of;
use crate::math::{Vec2, rarely};
use crate::query::composite::{self, CellWalk, PlainGrid};
use crate::query::{Collide, Hit, ray_at_circle, ray_through_face, unplaced};
use crate::shape::{CHUNK, Circle, Shape, ViewStorage};
use crate::world::cells::{Cells, Chunk, Filed, Line, SharedGrid};
use crate::world::filter::NO_BODY;
use crate::world::storage::key::BOXED;
use crate::world::{BodyId, BodyStore, Filter};
use core::hint::select_unpredictable;

/// A walk does not skip empty space, as a tree does. So a ray across more cells than this is left to the tree.
const MAX_STEPS: i32 = 400;

/// A shorter walk is over too soon to be worth asking whether it is needed.
const FEW_STEPS: i32 = 32;

impl BodyStore {
    #[inline(never)]
    pub(super) fn first_ray_hit(&self, from: Vec2, to: Vec2, filter: &Filter) -> Option<(BodyId, Hit)> {
        let ray = Ray { store: self, from, to, filter };
        if filter.heeds_one_way {
            return self.first_hit_heeding_one_way(QueryPath::Ray { from, to }, filter, None);
        }
        if let Some(cells) = self.fixed.cells.cells_for_rays(filter.layers)
            && let Some(walk) = CellWalk::new(&cells.table.map, from, to)
        {
            if walk.is_longer_than(FEW_STEPS) {
                rarely();
                if cells.table.is_in_the_void(walk.cell(), from, to) {
                    return ray.finish(cells, None);
                }
                if walk.is_longer_than(MAX_STEPS) && cells.grid.is_none() {
                    return ray.in_trees(BodySet::Fixed, None, None);
                }
            }
            return ray.in_cells(walk, cells);
        }
        ray.in_trees(BodySet::Fixed, None, None)
    }

    /// The same among those that a closure accepts. It is asked in the order of the trees.
    pub(super) fn first_accepted_ray_hit(
        &self,
        from: Vec2,
        to: Vec2,
        filter: &Filter,
        accept: Accept,
    ) -> Option<(BodyId, Hit)> {
        match filter.heeds_one_way {
            true => self.first_hit_heeding_one_way(QueryPath::Ray { from, to }, filter, accept),
            false => Ray { store: self, from, to, filter }.in_trees(BodySet::Fixed, None, accept),
        }
    }

    /// Whether a filter names a fixed body. It is out of line, so that other rays keep their walk in registers.
    #[inline(never)]
    pub(super) fn leaves_out(&self, filter: &Filter, key: u32) -> bool {
        filter.left_out.iter().any(|&id| id.index() == index_of(key) && self.ids.home(id).is_ok())
            || (filter.families != 0 && self.is_in_a_refused_family(filter, key))
    }
}

/// The first hit so far, and the key of its body.
type Best = Option<(u32, Hit)>;

type Stop<'a> = composite::Stop<&'a Chunk>;

#[derive(Clone, Copy)]
struct Ray<'a> {
    store: &'a BodyStore,
    from: Vec2,
    to: Vec2,
    filter: &'a Filter,
}

/// What a walk has found.
#[derive(Default)]
struct Findings {
    best: Best,
    /// The last few bodies that were tested. One that covers several cells is mostly met in them one after another.
    tested: [u32; 4],
    has_asked_grid: bool,
}

impl<'a> Ray<'a> {
    /// Searches some of the fixed bodies, and the moving ones.
    #[inline(never)]
    fn in_trees(self, fixed: BodySet, best: Best, accept: Accept) -> Option<(BodyId, Hit)> {
        let sweep = QueryPath::Ray { from: self.from, to: self.to }.sweep()?;
        let search = self.store.search(&sweep, *self.filter, best.map_or(1.0, |(_, hit)| hit.time));
        search.least(
            (fixed, best),
            accept,
            #[inline(always)]
            |key, bounds| if key & BOXED != 0 { bounds.raycast(self.from, self.to) } else { self.hit_on_shape(key) },
            |hit| hit.time,
        )
    }

    /// Most rays stop nowhere, or first on the face of a tile. Until then the walk stays in registers.
    #[inline(always)]
    fn in_cells(self, mut walk: CellWalk, cells: Cells<'a>) -> Option<(BodyId, Hit)> {
        let Some(stop) = walk.next(|cell| cells.table.chunk(cell)) else { return self.finish(cells, None) };
        match self.hit_on_tile(cells, stop) {
            Some(hit) => self.finish(cells, Some(hit)),
            None => self.walk_on(&mut walk.clone(), stop.cell, stop.chunk, self.fetch_bodies(stop)),
        }
    }

    /// The bodies in a cell, other than a lone tile. The first is prefetched, since in a large level it is unlikely to be cached.
    #[inline(always)]
    fn fetch_bodies(&self, Stop { cell, chunk, .. }: Stop<'a>) -> &'a [Filed] {
        let bodies = chunk.others(cell);
        if let Some(body) = bodies.first() {
            self.store.fixed.prefetch(index_of(body.key));
        }
        bodies
    }

    /// Goes on with a walk whose first stop was no sure hit on a tile's face. Each hit shortens the walk to the cells that could
    /// hold an earlier one or a tie.
    #[inline(never)]
    fn walk_on(
        &self,
        walk: &mut CellWalk,
        mut cell: [u32; 2],
        mut chunk: &'a Chunk,
        mut bodies: &'a [Filed],
    ) -> Option<(BodyId, Hit)> {
        let cells = self.store.fixed.cells.cells()?;
        let mut findings = Findings::default();
        let line = Line::through(self.from, self.to);
        loop {
            if let Some(grid) = cells.grid.filter(|_| chunk.may_have_grid(cell) && !findings.has_asked_grid) {
                self.test_grid(grid, cells.table.cell_of_grid(cell), walk, &mut findings);
            }
            if bodies.is_empty()
                && let Some(key) = chunk.tile_body(cell)
            {
                self.test_body(key, walk, &mut findings);
            }
            for body in bodies {
                if !body.disc.is_clear_of(&line) {
                    self.test_body(body.key, walk, &mut findings);
                }
            }
            let next = if walk.is_longer_than(0) { walk.next(|cell| cells.table.chunk(cell)) } else { None };
            let Some(stop) = next else {
                return self.finish(cells, findings.best);
            };
            if findings.best.is_none()
                && let Some(hit) = self.hit_on_tile(cells, stop)
            {
                return self.finish(cells, Some(hit));
            }
            Stop { cell, chunk, .. } = stop;
            bodies = chunk.others(cell);
        }
    }

    /// The hit on a cell, if that is a tile which the filter takes, and the ray surely enters it between two corners.
    #[inline(always)]
    fn hit_on_tile(&self, cells: Cells, Stop { cell, chunk, entry_axis }: Stop) -> Best {
        let axis = entry_axis?;
        let (key, part) = self.key_and_part(cells, chunk, cell)?;
        let line = select_unpredictable(axis == 0, cell[0], cell[1]);
        let hit = ray_through_face(axis, cells.table.sides(axis, line), self.from, self.to)?;
        Some((key, Hit { part, ..hit }))
    }

    /// The key and the part number of a cell's tile, if the filter takes it. The body is not read if all tiles are on the filter's
    /// layers.
    #[inline(always)]
    fn key_and_part(&self, cells: Cells, chunk: &Chunk, cell: [u32; 2]) -> Option<(u32, u32)> {
        let (key, layers, part) = match chunk.tile_body(cell) {
            Some(key) if cells.table.tile_layers & !self.filter.layers == 0 => (key, u32::MAX, 0),
            Some(key) => (key, self.store.fixed.record(index_of(key)).attributes.layers, 0),
            None => {
                let (grid, [column, row]) = (cells.grid?, cells.table.cell_of_grid(cell));
                (grid.key, grid.layers, row * (grid.whole.last[0] + 1) + column)
            }
        };
        self.passes(key, layers).then_some((key, part))
    }

    /// Tests the grid's tile in one of its own cells, if there is one.
    #[inline(always)]
    fn test_grid(&self, shared: &SharedGrid, cell: [u32; 2], walk: &mut CellWalk, findings: &mut Findings) {
        if let Some(grid) = self.store.fixed.shared_grid(shared)
            && grid.cells.chunk_bits(cell).present(cell[1]) >> (cell[0] % CHUNK) & 1 != 0
            && self.passes(shared.key, shared.layers)
        {
            self.test_tile(shared.key, &grid, cell, walk, findings);
        }
    }

    #[inline(never)]
    fn test_tile(&self, key: u32, grid: &PlainGrid, cell: [u32; 2], walk: &mut CellWalk, findings: &mut Findings) {
        // After a hit, or a test of the whole grid, the grid need not be tested again. After a miss of this cell alone, it must be.
        let quick = grid.raycast_cell(cell, self.from, self.to);
        findings.has_asked_grid = quick.is_none_or(|hit| hit.is_some());
        findings.keep(key, quick.unwrap_or_else(|| self.hit_on_placed(key)), walk);
    }

    #[inline(never)]
    fn test_body(&self, key: u32, walk: &mut CellWalk, findings: &mut Findings) {
        let Self { from, to, .. } = *self;
        let [a, b, c, d] = findings.tested;
        if (a == key) | (b == key) | (c == key) | (d == key) {
            return;
        }
        findings.tested = [key, a, b, c];
        let record = self.store.fixed.record(index_of(key));
        if !self.passes(key, record.attributes.layers) {
            return;
        }
        match &record.shape {
            _ if key & BOXED != 0 => findings.keep(key, record.footprint.placed_core().raycast(from, to), walk),
            Shape::Circle(circle) if record.is_rounded => {
                let circle = Circle::around(record.footprint.placed_core().min(), circle.radius());
                findings.keep(key, ray_at_circle(&circle, from, to), walk);
            }
            _ => match record.sturdy().and_then(|body| unplaced::raycast(&body, from, to)) {
                Some(hit) => findings.keep(key, hit, walk),
                None => findings.keep(key, self.hit_on_placed(key), walk),
            },
        }
    }

    /// Searches what is not in the cells, if the filter takes any of it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn finish(&self, cells: Cells, best: Best) -> Option<(BodyId, Hit)> {
        if (cells.rest.layers() | self.store.moving.kinds.layers()) & self.filter.layers != 0 {
            return self.in_trees(BodySet::Rest, best.map(|(key, hit)| (key, hit.rebuilt())), None);
        }
        let (key, hit) = best?;
        Some((self.store.id_of(key), hit.rebuilt()))
    }

    /// Whether the filter takes a fixed body.
    #[inline(always)]
    fn passes(&self, key: u32, layers: u32) -> bool {
        let Filter { layers: wanted, refused_flags, left_out, .. } = self.filter;
        layers & wanted != 0
            && key & refused_flags == 0
            && (left_out[0] == NO_BODY || !self.store.leaves_out(self.filter, key))
    }

    #[inline(always)]
    fn hit_on_shape(&self, key: u32) -> Option<Hit> {
        unplaced::raycast(&self.store.posed(key), self.from, self.to).unwrap_or_else(|| self.hit_on_placed(key))
    }

    #[inline(never)]
    fn hit_on_placed(&self, key: u32) -> Option<Hit> {
        self.store.view(key, self.filter, &mut ViewStorage::default()).raycast(self.from, self.to)
    }
}

impl Findings {
    /// Of hits at the same time, that of the lowest index is kept.
    #[inline(always)]
    fn keep(&mut self, key: u32, hit: Option<Hit>, walk: &mut CellWalk) {
        if let Some(hit) = hit
            && self.best.is_none_or(|(other, first)| (hit.time, index_of(key)) < (first.time, index_of(other)))
        {
            walk.end_at(hit.point);
            self.best = Some((key, hit.rebuilt()));
        }
    }
}
