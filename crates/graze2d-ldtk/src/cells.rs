//! The values of an IntGrid, and the tiles of any layer, to bodies or to a grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use graze2d::{Rect, Shape};
use graze2d_level::geometry::{Affine, Piece, Point};
use graze2d_level::reading::{
    Bodies, CellLayer, Description, Error, Judge, Labels, Meaning, Part, Result, Runs, Subject, Verdict, VisitRun,
    limits,
};

use crate::Layer;
use crate::definitions::{LabelsById, Tileset};
use crate::schema::{LayerInstance, LayerKind};

/// A tile's key is its id, above two bits for its flips.
const FLIP_BITS: u32 = 2;

/// A layer of a level that is being loaded.
pub struct OpenLayer<'a> {
    pub instance: &'a LayerInstance,
    pub layer: Arc<Layer>,
    /// Of its first cell.
    pub corner: Point,
    pub is_solid: bool,
    pub rules: &'a Judge<'a>,
}

/// Where a tile lies that is larger or smaller than its cell, seen from the cell's corner. It is flipped about the cell's middle.
#[derive(Clone, Copy)]
struct OddBox {
    corner: Point,
    side: f32,
}

fn labels_of(all: Option<&LabelsById>, id: u32) -> &[Arc<Labels>] {
    all.and_then(|all| all.get(&id)).map_or(&[], Vec::as_slice)
}

impl OpenLayer<'_> {
    pub fn check_size(&self) -> Result<()> {
        let LayerInstance { columns, rows, grid_size, .. } = *self.instance;
        for (name, value, least) in [("__cWid", columns, 0), ("__cHei", rows, 0), ("__gridSize", grid_size, 1)] {
            if !(least..=limits::SIDE).contains(&value.into()) {
                return Err(Error::new(format!("{name} must be from {least} to {}, but is {value}", limits::SIDE)));
            }
        }
        Ok(())
    }

    /// Every value counts as a shape of its own. In a grid it is the tile's number.
    pub fn add_values(&self, names: Option<&LabelsById>, bodies: &mut Bodies) -> Result<()> {
        let LayerInstance { columns, rows, ref int_grid_csv, .. } = *self.instance;
        let needed = u64::from(columns) * u64::from(rows);
        if int_grid_csv.len() as u64 != needed {
            let found = int_grid_csv.len();
            return Err(Error::new(format!("intGridCsv has {found} cells, not the {needed} of {columns} × {rows}")));
        }
        bodies.tally.add_cells(needed)?;
        let runs = |visit: VisitRun| {
            for (cells, row) in int_grid_csv.chunks(columns.max(1) as usize).zip(0..) {
                let mut column = 0;
                for run in cells.chunk_by(|a, b| a == b) {
                    if run[0] != 0 {
                        visit([column, row], run.len() as i32, run[0])?;
                    }
                    column += run.len() as i32;
                }
            }
            Ok(())
        };
        let mut meaning = |value: u32| {
            let labels = labels_of(names, value);
            let subject = Subject { labels, tile: Some(value), tileset: None, layer: Some(&self.layer) };
            let verdict = self.rules.judge(&subject, self.is_solid);
            if verdict.is_kept { self.meaning(verdict, Some(value), labels, None, 0) } else { Ok(Meaning::Nothing) }
        };
        self.add(&runs, &mut meaning, true, bodies)
    }

    /// Tiles have no shapes, so only those that a rule picks give any. Of several in a cell, the top one does.
    pub fn add_tiles(&self, tileset: &Tileset, pivot: Point, bodies: &mut Bodies) -> Result<()> {
        let instance = self.instance;
        // The tiles of an IntGrid are its looks. What is said of its layer or of a number is meant for its values.
        let is_looks = instance.kind == LayerKind::IntGrid;
        let judge = |id: u32| {
            let labels = labels_of(Some(&tileset.tiles), id);
            let (tile, layer) = if is_looks { (None, None) } else { (Some(id), Some(&*self.layer)) };
            let subject = Subject { labels, tile, tileset: Some(&tileset.labels), layer };
            (self.rules.judge(&subject, self.is_solid && !is_looks), labels)
        };
        let mut keys = BTreeMap::new();
        let size = i64::from(instance.grid_size);
        for tile in
            instance.auto_layer_tiles.iter().chain(&instance.grid_tiles).filter(|tile| judge(tile.id).0.is_chosen)
        {
            if tile.id >= 1 << (u32::BITS - FLIP_BITS) {
                return Err(Error::new(format!("the tile id {} is too large", tile.id)));
            }
            // A rule may shift a tile by a few pixels, and even out of the layer.
            let [column, row] = tile.px.map(|at| (i64::from(at) + size / 2).div_euclid(size));
            if (0..instance.columns.into()).contains(&column) && (0..instance.rows.into()).contains(&row) {
                keys.insert([row as i32, column as i32], tile.id << FLIP_BITS | u32::from(tile.flips & 3));
            }
        }
        let runs = |visit: VisitRun| keys.iter().try_for_each(|(&[row, column], &key)| visit([column, row], 1, key));
        // The editor hangs the tiles that were placed by hand on the layer's pivot.
        let pivot = if instance.kind == LayerKind::Tiles { pivot } else { [0.0; 2] };
        let odd_box = tileset.tile_size.filter(|&side| i64::from(side) != size).map(|side| OddBox {
            corner: pivot.map(|share| share * (size as f64 - f64::from(side))),
            side: side.into(),
        });
        let mut meaning = |key: u32| {
            let id = key >> FLIP_BITS;
            let (verdict, labels) = judge(id);
            // Outside a grid, full tiles that differ only in their ids are merged.
            let id = (self.rules.makes_grids() || verdict.shape.is_some() || odd_box.is_some()).then_some(id);
            self.meaning(verdict, id, labels, odd_box, key & 3)
        };
        self.add(&runs, &mut meaning, false, bodies)
    }

    fn meaning(
        &self,
        verdict: Verdict,
        id: Option<u32>,
        labels: &[Arc<Labels>],
        odd_box: Option<OddBox>,
        flips: u32,
    ) -> Result<Meaning> {
        let description = Arc::new(Description::new(&self.layer, None, id, labels.to_vec()));
        let whole = odd_box.map(|OddBox { side, .. }| Shape::from(Rect::new(0.0, 0.0, side, side)));
        let Some(shape) = verdict.shape.or(whole.as_ref()) else { return Ok(Meaning::Full(description, verdict.role)) };
        let into_cell = Affine::translate(odd_box.map_or([0.0; 2], |odd_box| odd_box.corner));
        let is_flipped = [flips & 1 != 0, flips & 2 != 0];
        let mirror = Affine::scale(is_flipped.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }));
        let back = Affine::translate(
            is_flipped.map(|is_flipped| if is_flipped { self.instance.grid_size.into() } else { 0.0 }),
        );
        let part = |piece| Part { piece, description: description.clone(), role: verdict.role };
        Ok(Meaning::Parts(Piece::of_shape(shape, into_cell.then(mirror).then(back))?.into_iter().map(part).collect()))
    }

    fn add(
        &self,
        runs: Runs,
        meaning: &mut dyn FnMut(u32) -> Result<Meaning>,
        keys_are_numbers: bool,
        bodies: &mut Bodies,
    ) -> Result<()> {
        let lattice = [f64::from(self.instance.grid_size); 2];
        let cells = CellLayer { layer: &self.layer, lattice: &lattice, offset: self.corner, runs, meaning };
        let extent = [self.instance.columns, self.instance.rows].map(|count| 0..count as i32);
        if self.rules.makes_grids() {
            cells.add_as_grid(extent, keys_are_numbers, bodies)
        } else {
            cells.add_as_bodies(bodies)
        }
    }
}
