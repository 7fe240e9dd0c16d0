//! A tile layer to bodies.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::cells::Block;
use super::merge::{Patch, merge};
use super::{TileUse, Tilesets};
use crate::build::{Builder, Part, Tally};
use crate::error::{Result, quoted};
use crate::files::Files;
use crate::geometry::Cost;
use crate::grid::Grid;
use crate::outline::ChosenLayer;
use crate::source::{Description, Labels};

pub struct TileLayer<'a> {
    blocks: Vec<Block<'a>>,
}

/// Equal for tiles with the same class and properties, whose cells may therefore be merged.
fn identity(labels: Option<&Arc<Labels>>) -> Option<*const Labels> {
    labels.map(Arc::as_ptr)
}

impl<'a> TileLayer<'a> {
    /// Checks every cell, and adds to the tally at least the bodies that the layer will give.
    pub fn read(
        chosen: &ChosenLayer<'a>,
        grid: &Grid,
        tilesets: &Tilesets,
        tally: &mut Tally,
        files: &mut Files,
    ) -> Result<Self> {
        let blocks = Block::read_all(chosen.element, grid.size, grid.infinite)?;
        tally.add_cells(blocks.iter().map(Block::cell_count).sum())?;
        let mut warned = false;
        for block in &blocks {
            let mut open_run = None;
            block.for_each_run(|[column, row], length, gid| {
                let Some(tile) = tilesets.find(gid)? else { return Ok(()) };
                if !warned && let Some(missing) = tile.missing() {
                    files
                        .warn(format_args!("layer {}: cell ({column}, {row}): {missing}", quoted(chosen.layer.name())));
                    warned = true;
                }
                match tile.shaped() {
                    Some(shaped) => tally.add(shaped.cost, length as u64),
                    None if !chosen.solid => Ok(()),
                    None if !grid.merges_cells() => tally.add(Cost { bodies: 1, vertices: 6 }, length as u64),
                    None => {
                        let kind = identity(tile.labels());
                        let carries_on = open_run.replace((column + length, row, kind)) == Some((column, row, kind));
                        tally.add(Cost { bodies: 1, vertices: 4 }, u64::from(!carries_on))
                    }
                }
            })?;
        }
        Ok(Self { blocks })
    }

    /// Gives the tiles' own shapes in the order of their cells, and then the full cells.
    pub fn build(&self, chosen: &ChosenLayer, tilesets: &Tilesets, builder: &mut Builder) -> Result<()> {
        let mut parts_by_gid: HashMap<u32, Vec<Part>> = HashMap::new();
        let mut full_cells = FullCells::default();
        for block in &self.blocks {
            block.for_each_run(|first, length, gid| {
                let Some(tile) = tilesets.find(gid)? else { return Ok(()) };
                if tile.shaped().is_none() {
                    if chosen.solid {
                        full_cells.add(first, length, &tile, chosen, builder.grid);
                    }
                    return Ok(());
                }
                let parts = match parts_by_gid.entry(gid) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(builder.tile_parts(&tile, None, chosen)?),
                };
                (first[0]..first[0] + length)
                    .try_for_each(|column| builder.add_at_cell(parts, [column, first[1]], chosen))
            })?;
        }
        full_cells.build(chosen, builder)
    }
}

/// The cells of a solid layer whose tiles have no shapes.
#[derive(Default)]
struct FullCells {
    patches: Vec<Patch>,
    /// One for each kind of patch.
    descriptions: Vec<Arc<Description>>,
    kinds: HashMap<Option<*const Labels>, usize>,
    last_kind: Option<(Option<*const Labels>, usize)>,
}

impl FullCells {
    fn add(&mut self, first: [i32; 2], length: i32, tile: &TileUse, chosen: &ChosenLayer, grid: &Grid) {
        let kind = self.kind_of(tile.labels(), chosen);
        let run = Patch { first, size: [length, 1], kind };
        if !grid.merges_cells() {
            self.patches.extend((0..length).map(|step| Patch {
                first: [first[0] + step, first[1]],
                size: [1, 1],
                kind,
            }));
        } else if !self.patches.last_mut().is_some_and(|last| last.absorb(&run, 0)) {
            self.patches.push(run);
        }
    }

    fn kind_of(&mut self, labels: Option<&Arc<Labels>>, chosen: &ChosenLayer) -> usize {
        let key = identity(labels);
        if let Some((_, kind)) = self.last_kind.filter(|&(last, _)| last == key) {
            return kind;
        }
        let kind = *self.kinds.entry(key).or_insert_with(|| {
            let labels = labels.into_iter().cloned().collect();
            self.descriptions.push(Description { layer: chosen.layer.clone(), id: None, tile: None, labels }.into());
            self.descriptions.len() - 1
        });
        self.last_kind = Some((key, kind));
        kind
    }

    fn build(mut self, chosen: &ChosenLayer, builder: &mut Builder) -> Result<()> {
        if builder.grid.merges_cells() {
            merge(&mut self.patches);
        }
        self.patches.iter().try_for_each(|patch| {
            let part =
                Part { piece: builder.grid.block(patch.size), description: self.descriptions[patch.kind].clone() };
            builder.add_at_cell(&[part], patch.first, chosen)
        })
    }
}
