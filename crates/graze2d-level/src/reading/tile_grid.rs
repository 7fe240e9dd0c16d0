//! A layer of upright cells to one `Grid`.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use graze2d::{Compound, Grid, Tile};

use super::cells::add_along;
use super::{Bodies, CellLayer, Description, Meaning, Part, Result, Role};
use crate::geometry::{Point, Units, add, rounded};
use crate::{Error, MapBody, Source};

/// What the cells with one key become.
struct Kind {
    number: u16,
    /// A tile has one role, so its shapes that have another are bodies of their own.
    others: Vec<Part>,
}

impl CellLayer<'_> {
    /// The grid spans these columns and rows. Tiles are numbered as they appear, unless the `keys_are_numbers`.
    pub fn add_as_grid(self, extent: [Range<i32>; 2], keys_are_numbers: bool, bodies: &mut Bodies) -> Result<()> {
        let Self { layer, lattice, offset, runs, meaning } = self;
        let units = bodies.units;
        let cell_size = lattice.cell_origin([1, 1]);
        // A grid's rows follow the game's y. Where that points up, its row 0 is the editor's last.
        let [columns, rows] = &extent;
        let first_cell = [columns.start, if units.is_y_up { rows.end - 1 } else { rows.start }];
        // From the top left corner of a cell to the one at which the game's coordinates are least.
        let to_low_corner = [0.0, if units.is_y_up { cell_size[1] } else { 0.0 }];
        let size = extent.map(|range| range.len() as u32);

        // All tiles are defined before any is set, since a later definition would search all cells.
        let mut kinds: HashMap<u32, Kind> = HashMap::new();
        let mut tiles: BTreeMap<u16, (Tile, Arc<Description>)> = BTreeMap::new();
        runs(&mut |_, _, key| {
            let split = if kinds.contains_key(&key) { None } else { split(meaning(key)?, to_low_corner, units)? };
            let Some((tile, description, others)) = split else {
                // Only so many that hold nothing are worth remembering.
                if kinds.len() < 1 << 17 {
                    kinds.entry(key).or_insert(Kind { number: 0, others: Vec::new() });
                }
                return Ok(());
            };
            let number = u16::try_from(if keys_are_numbers { key as usize } else { tiles.len() + 1 });
            let number =
                number.map_err(|_| Error::new("a grid has tiles up to the number 65,535, and this needs more"))?;
            tiles.insert(number, (tile, description));
            kinds.insert(key, Kind { number, others });
            Ok(())
        })?;
        if tiles.is_empty() {
            return Ok(());
        }
        let mut grid = Grid::new(size[0], size[1], units.size(cell_size)).map_err(Error::new)?;
        bodies.tally.add_grid(size)?;
        let mut descriptions = BTreeMap::new();
        for (number, (tile, description)) in tiles {
            grid.define(number, tile).map_err(Error::new)?;
            descriptions.insert(number, description);
        }

        let place = bodies.list.len();
        runs(&mut |first, length, key| {
            let Some(Kind { number, others }) = kinds.get(&key).filter(|kind| kind.number != 0) else { return Ok(()) };
            let [column, row] = [0, 1].map(|axis| first[axis].abs_diff(first_cell[axis]));
            (column..column + length as u32)
                .try_for_each(|column| grid.set([column, row], *number))
                .map_err(Error::new)?;
            if others.is_empty() { Ok(()) } else { add_along(others, first, length, lattice, offset, bodies) }
        })?;
        let origin = add(add(lattice.cell_origin(first_cell), to_low_corner), offset);
        let shape = grid.translated(rounded(units.point(origin))).into();
        let description = Description {
            grid_tiles: descriptions,
            grid_rows_run_upwards: units.is_y_up,
            ..Description::new(layer, None, None, Vec::new())
        };
        let source = Source { description: description.into(), cell: first_cell };
        bodies.list.insert(place, MapBody { shape, source, one_way: None, is_sensor: false });
        Ok(())
    }
}

/// The tile, what it was in the editor, and the parts that it cannot hold.
type Split = (Tile, Arc<Description>, Vec<Part>);

fn split(meaning: Meaning, to_low_corner: Point, units: Units) -> Result<Option<Split>> {
    let parts = match meaning {
        Meaning::Nothing => return Ok(None),
        Meaning::Full(description, role) => {
            return Ok(Some((role.given_to_tile(Tile::full()), description, Vec::new())));
        }
        Meaning::Parts(parts) => parts,
    };
    let main = parts.iter().find(|part| part.role == Role::default()).or(parts.first());
    let Some((description, role)) = main.map(|part| (part.description.clone(), part.role)) else { return Ok(None) };
    let (own, others): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| part.role == role);
    let shape = |part: &Part| part.piece.at(to_low_corner.map(|pixels| -pixels), [0.0; 2], units);
    let tile = match &own[..] {
        [only] => Tile::shape(shape(only)),
        several => Tile::shape(Compound::new(several.iter().map(shape)).map_err(Error::new)?),
    };
    Ok(Some((role.given_to_tile(tile), description, others)))
}
