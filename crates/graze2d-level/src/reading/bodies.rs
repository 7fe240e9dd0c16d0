//! The bodies of a level as they are made, counted against the limits.

use std::sync::Arc;

use super::{Description, Result, Role, limits};
use crate::geometry::{Cost, Piece, Point, Units};
use crate::{Error, MapBody, Source};

/// A body that lacks only its position.
pub struct Part {
    pub piece: Piece,
    pub description: Arc<Description>,
    pub role: Role,
}

pub struct Bodies {
    pub list: Vec<MapBody>,
    pub tally: Tally,
    pub units: Units,
}

impl Bodies {
    pub fn new(units: Units) -> Self {
        Self { list: Vec::new(), tally: Tally::default(), units }
    }

    /// `origin` and `offset` are as for [`Piece::at`].
    pub fn add(&mut self, parts: &[Part], origin: Point, offset: Point, cell: [i32; 2]) -> Result<()> {
        for Part { piece, description, role } in parts {
            self.tally.add(piece.cost(), 1)?;
            let source = Source { description: description.clone(), cell };
            self.list.push(MapBody {
                shape: piece.at(origin, offset, self.units),
                source,
                one_way: role.one_way,
                is_sensor: role.is_sensor,
            });
        }
        Ok(())
    }
}

/// Counts what a level makes.
#[derive(Clone, Default)]
pub struct Tally {
    cells: u64,
    grid_cells: u64,
    made: Cost,
}

impl Tally {
    pub fn add_cells(&mut self, cells: u64) -> Result<()> {
        self.cells += cells;
        within_limit(self.cells, limits::CELLS, "cells")
    }

    pub(super) fn add_grid(&mut self, size: [u32; 2]) -> Result<()> {
        self.grid_cells += size.iter().map(|&side| u64::from(side).next_multiple_of(64)).product::<u64>();
        within_limit(self.grid_cells, limits::GRID_CELLS, "cells in grids")
    }

    #[inline]
    pub fn add(&mut self, cost: Cost, times: u64) -> Result<()> {
        self.made.bodies = self.made.bodies.saturating_add(cost.bodies.saturating_mul(times));
        self.made.vertices = self.made.vertices.saturating_add(cost.vertices.saturating_mul(times));
        within_limit(self.made.bodies, limits::BODIES, "bodies")?;
        within_limit(self.made.vertices, limits::VERTICES, "vertices")
    }
}

#[inline]
fn within_limit(count: u64, limit: u64, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(format!("the chosen layers hold more than the limit of {limit} {things}")));
    }
    Ok(())
}
