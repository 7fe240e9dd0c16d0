//! A tile layer to bodies, or to a grid.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use graze2d_level::reading::{
    Bodies, CellLayer, Description, Labels, Lattice, Meaning, Result, Role, Tally, VisitRun, quoted,
};

use crate::files::Files;
use crate::geometry::Cost;
use crate::layout::{Layout, Orientation};
use crate::parts::PartBuilder;
use crate::tiles::cells::Block;
use crate::tiles::{Chooser, TileChoice, Tilesets};

/// Global ids whose forecast is remembered.
const MAX_REMEMBERED: usize = 1 << 17;

pub struct TileLayer<'a> {
    blocks: Vec<Block<'a>>,
    is_grid: bool,
}

/// What the cells with one global id will make.
#[derive(Clone, Copy)]
struct Forecast {
    cost: Cost,
    /// Equal for full cells that are merged.
    kind: Option<(Option<*const Labels>, Role)>,
}

impl<'a> TileLayer<'a> {
    /// Checks every cell, and adds to the tally at least the bodies that the layer will give.
    pub fn read(
        chooser: Chooser<'a>,
        layout: &Layout,
        tilesets: &Tilesets,
        tally: &mut Tally,
        files: &mut Files,
    ) -> Result<Self> {
        let blocks = Block::read_all(chooser.chosen.element, layout.size, layout.infinite)?;
        tally.add_cells(blocks.iter().map(Block::cell_count).sum())?;
        let is_grid = chooser.rules.makes_grids() && layout.orientation == Orientation::Orthogonal;
        let mut known = HashMap::new();
        let mut has_warned = false;
        for block in &blocks {
            let mut open_run = None;
            block.for_each_run(|[column, row], length, gid| {
                if gid == 0 {
                    return Ok(());
                } else if known.len() == MAX_REMEMBERED {
                    known.clear();
                }
                let Forecast { cost, kind } = match known.get(&gid) {
                    Some(&forecast) => forecast,
                    None => {
                        let Some(tile) = tilesets.find(gid)? else { return Ok(()) };
                        if !has_warned && let Some(missing) = tile.missing() {
                            let layer = quoted(chooser.chosen.layer.name());
                            files.warn(format_args!("layer {layer}: cell ({column}, {row}): {missing}"));
                            has_warned = true;
                        }
                        let choice = chooser.choose(&tile, None);
                        let kind = match choice {
                            TileChoice::Full(role) if layout.merges_cells() => {
                                Some((tile.labels().map(Arc::as_ptr), role))
                            }
                            _ => None,
                        };
                        let cost = Chooser::cost(&choice, &tile, tally)?;
                        // In a grid, a tile's shapes are made once.
                        tally.add(cost, is_grid.into())?;
                        *known.entry(gid).or_insert(Forecast { cost, kind })
                    }
                };
                let carries_on = open_run.replace((column + length, row, kind)) == Some((column, row, kind));
                let times = if kind.is_some() { u64::from(!carries_on) } else { length as u64 };
                tally.add(cost, if is_grid { 0 } else { times })
            })?;
        }
        Ok(Self { blocks, is_grid })
    }

    pub fn build(
        &self,
        chooser: Chooser,
        tilesets: &Tilesets,
        builder: &mut PartBuilder,
        bodies: &mut Bodies,
    ) -> Result<()> {
        let layer = &chooser.chosen.layer;
        let lattice = builder.layout;
        let runs = |visit: VisitRun| {
            let mut unless_empty = |first, length, gid| if gid == 0 { Ok(()) } else { visit(first, length, gid) };
            self.blocks.iter().try_for_each(|block| block.for_each_run(&mut unless_empty))
        };
        let mut meaning = |gid: u32| {
            let Some(tile) = tilesets.find(gid)? else { return Ok(Meaning::Nothing) };
            Ok(match chooser.choose(&tile, None) {
                TileChoice::Nothing => Meaning::Nothing,
                TileChoice::Full(role) => {
                    // Outside a grid, tiles that differ only in their ids are merged.
                    let id = self.is_grid.then_some(tile.id);
                    Meaning::Full(
                        Description::new(layer, None, id, Chooser::labels([None; 2], Some(&tile))).into(),
                        role,
                    )
                }
                choice => Meaning::Parts(builder.tile_parts(&tile, &choice, None, chooser)?),
            })
        };
        let cells = CellLayer { layer, lattice, offset: chooser.chosen.offset, runs: &runs, meaning: &mut meaning };
        if self.is_grid { cells.add_as_grid(self.extent(), false, bodies) } else { cells.add_as_bodies(bodies) }
    }

    /// The columns and the rows that hold all blocks.
    fn extent(&self) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let ranges = self.blocks.iter().map(|block| block.extent()[axis].clone());
            ranges.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)).unwrap_or_default()
        })
    }
}
