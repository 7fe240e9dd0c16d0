//! What the rules make of a tile, in a cell or as an object.

use std::sync::Arc;

use graze2d::Shape;
use graze2d_level::reading::{Judge, Labels, Result, Role, Subject, Tally, Verdict};

use super::TileUse;
use crate::geometry::Cost;
use crate::layers::ChosenLayer;
use crate::object::Object;

pub enum TileChoice<'a> {
    Nothing,
    /// Its cell, or the box of its object.
    Full(Role),
    /// Those of its collision shapes that are kept.
    Own(Vec<(&'a Object, Role)>),
    /// The shape of a rule.
    Given(&'a Shape, Role),
}

/// The rules, within one layer.
#[derive(Clone, Copy)]
pub struct Chooser<'a> {
    pub rules: &'a Judge<'a>,
    pub chosen: &'a ChosenLayer<'a>,
}

impl<'a> Chooser<'a> {
    /// `objects` are the one in the layer, if any, and the collision shape within the tile, if any.
    pub fn labels(objects: [Option<&Object>; 2], tile: Option<&TileUse>) -> Vec<Arc<Labels>> {
        let of_objects = objects.into_iter().flatten().flat_map(|object| &object.labels);
        of_objects.chain(tile.and_then(TileUse::labels)).cloned().collect()
    }

    pub fn judge(&self, objects: [Option<&Object>; 2], tile: Option<&TileUse>) -> Verdict<'a> {
        let labels = if self.rules.selects() { Self::labels(objects, tile) } else { Vec::new() };
        let tileset = tile.map(|tile| &tile.tileset.labels);
        let subject =
            Subject { labels: &labels, tile: tile.map(|tile| tile.id), tileset, layer: Some(&self.chosen.layer) };
        self.rules.judge(&subject, self.chosen.solid && self.chosen.has_tiles())
    }

    pub fn choose(&self, tile: &'a TileUse, object: Option<&Object>) -> TileChoice<'a> {
        let whole = self.judge([object, None], Some(tile));
        let shapes = tile.entry().map_or(&[][..], |entry| &entry.shapes);
        if let Some(shape) = whole.shape {
            TileChoice::Given(shape, whole.role)
        } else if !shapes.is_empty() {
            let verdicts = shapes.iter().map(|shape| (shape, self.judge([object, Some(shape)], Some(tile))));
            TileChoice::Own(verdicts.filter(|(_, it)| it.is_kept).map(|(shape, it)| (shape, it.role)).collect())
        } else if whole.is_chosen || (object.is_some() && whole.is_kept) {
            TileChoice::Full(whole.role)
        } else {
            TileChoice::Nothing
        }
    }

    /// At least what a choice makes. Shapes that are judged and left out take time too, so they count as cells.
    pub fn cost(choice: &TileChoice, tile: &TileUse, tally: &mut Tally) -> Result<Cost> {
        Ok(match choice {
            TileChoice::Nothing => Cost::default(),
            TileChoice::Full(_) | TileChoice::Given(..) => Cost { bodies: 1, vertices: 4 },
            TileChoice::Own(kept) => {
                tally.add_cells((tile.entry().map_or(0, |entry| entry.shapes.len()) - kept.len()) as u64)?;
                kept.iter().fold(Cost::default(), |sum, (shape, _)| sum + shape.cost())
            }
        })
    }
}
