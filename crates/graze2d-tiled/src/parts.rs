//! The shapes of one object or tile, as the rules want them, with their labels.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use graze2d_level::reading::{Description, Error, Part, Result, Role, Tally, quoted};

use crate::Rules;
use crate::files::Files;
use crate::geometry::{Affine, Figure, Mender, Piece, Point};
use crate::layers::ChosenLayer;
use crate::layout::Layout;
use crate::object::Object;
use crate::tiles::{Chooser, TileChoice, TileUse, Tileset};

/// Makes the parts of objects and tiles.
pub struct PartBuilder<'a, 'b> {
    pub layout: &'a Layout,
    files: &'a mut Files<'b>,
    /// The forecast cannot know what mending and stretching will add, so the pieces are counted again.
    tally: Tally,
    mender: Mender,
    /// Tiles that have had their warning.
    mended_tiles: HashSet<(*const Tileset, u32)>,
}

impl<'a, 'b> PartBuilder<'a, 'b> {
    pub fn new(layout: &'a Layout, files: &'a mut Files<'b>) -> Self {
        Self { layout, files, tally: Tally::default(), mender: Mender::default(), mended_tiles: HashSet::new() }
    }

    pub fn object_parts(&mut self, object: &Object, chooser: Chooser) -> Result<Vec<Part>> {
        let rectangle = if object.degrees % 360.0 == 0.0 { Figure::Rectangle } else { Figure::TurnedRectangle };
        let (figure, size, transform, role) = match &object.tile {
            Some(tile) => {
                let choice = chooser.choose(tile, Some(object));
                let TileChoice::Full(role) = choice else {
                    return self.tile_parts(tile, &choice, Some(object), chooser);
                };
                let placement = tile.as_object(object, self.layout);
                (&rectangle, placement.natural, placement.transform(false), role)
            }
            None => {
                let verdict = chooser.judge([Some(object), None], None);
                if !verdict.is_kept {
                    return Ok(Vec::new());
                }
                let figure = if matches!(object.figure, Figure::Rectangle) { &rectangle } else { &object.figure };
                (figure, object.size, object.transform(self.layout.projection()), verdict.role)
            }
        };
        let pieces = self.pieces(figure, size, transform, chooser.rules)?;
        if let Some(complaint) = self.mender.complaint.take() {
            let layer = quoted(chooser.chosen.layer.name());
            self.files.warn(format_args!("layer {layer}: {}: {complaint}", object.name()));
        }
        Ok(describe(pieces, role, [Some(object), None], object.tile.as_ref(), chooser.chosen).collect())
    }

    /// The shapes of a tile, in a tile object or else in a cell.
    pub fn tile_parts(
        &mut self,
        tile: &TileUse,
        choice: &TileChoice,
        object: Option<&Object>,
        chooser: Chooser,
    ) -> Result<Vec<Part>> {
        let placement = object.map_or_else(|| tile.in_cell(self.layout), |object| tile.as_object(object, self.layout));
        let mut parts = Vec::new();
        match *choice {
            TileChoice::Nothing | TileChoice::Full(_) => {}
            TileChoice::Given(shape, role) => {
                let pieces = Piece::of_shape(shape, placement.transform(true))?;
                pieces.iter().try_for_each(|piece| self.tally.add(piece.cost(), 1))?;
                parts.extend(describe(pieces, role, [object, None], Some(tile), chooser.chosen));
            }
            TileChoice::Own(ref shapes) => {
                for &(shape, role) in shapes {
                    let locate = |error: Error| error.within(shape.name()).within(tile.name());
                    let pieces = self.pieces(&shape.figure, shape.size, placement.transform_of(shape), chooser.rules);
                    parts.extend(describe(
                        pieces.map_err(locate)?,
                        role,
                        [object, Some(shape)],
                        Some(tile),
                        chooser.chosen,
                    ));
                    if let Some(complaint) = self.mender.complaint.take()
                        && self.mended_tiles.insert((Rc::as_ptr(&tile.tileset), tile.id))
                    {
                        self.files.warn(format_args!("{}: {}: {complaint}", tile.name(), shape.name()));
                    }
                }
            }
        }
        Ok(parts)
    }

    fn pieces(&mut self, figure: &Figure, size: Point, transform: Affine, rules: &Rules) -> Result<Vec<Piece>> {
        let figure = if rules.fills_polylines() { &figure.filled() } else { figure };
        let pieces = figure.pieces(size, transform, &mut self.mender)?;
        pieces.iter().try_for_each(|piece| self.tally.add(piece.cost(), 1)).map(|()| pieces)
    }
}

/// Labels pieces. `objects` are as for [`Chooser::labels`].
fn describe(
    pieces: Vec<Piece>,
    role: Role,
    objects: [Option<&Object>; 2],
    tile: Option<&TileUse>,
    chosen: &ChosenLayer,
) -> impl Iterator<Item = Part> + use<> {
    let id = objects[0].map(|object| object.id);
    let description =
        Arc::new(Description::new(&chosen.layer, id, tile.map(|tile| tile.id), Chooser::labels(objects, tile)));
    pieces.into_iter().map(move |piece| Part { piece, description: description.clone(), role })
}
