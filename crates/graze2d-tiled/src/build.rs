//! A parsed map to bodies, in two passes. The first checks everything and counts, and keeps little; the second makes
//! the bodies. So damage at the end of a large map is found before memory is spent on its beginning.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use graze2d_level::reading::{Bodies, Clues, Description, Error, Part, Result, Role, Tally, quoted};

use crate::document::Element;
use crate::files::Files;
use crate::geometry::{Affine, Figure, Mender, Piece, Point};
use crate::grid::{Grid, Orientation};
use crate::object::Object;
use crate::outline::{ChosenLayer, choose_layers};
use crate::property::read_properties;
use crate::tiles::{Chooser, TileChoice, TileLayer, TileUse, Tileset, Tilesets};
use crate::{Map, Rules};

enum Contents<'a> {
    Tiles(TileLayer<'a>),
    Objects(Vec<Object>),
}

pub fn build_map(root: &Element, rules: &Rules, files: &mut Files) -> Result<Map> {
    let grid = Grid::read(root)?;
    let properties = read_properties(root)?;
    let tilesets = Tilesets::read(root, files)?;
    let layers = choose_layers(root, rules)?;
    if rules.makes_grids() && grid.orientation != Orientation::Orthogonal {
        files.warn("only the layers of an orthogonal map can be grids, so these are bodies");
    }

    let mut forecast = Tally::default();
    let mut contents = Vec::new();
    for chosen in &layers {
        let chooser = Chooser { rules, chosen };
        let read = if chosen.has_tiles() {
            TileLayer::read(chooser, &grid, &tilesets, &mut forecast, files).map(Contents::Tiles)
        } else {
            read_objects(chooser, &tilesets, &mut forecast, files).map(Contents::Objects)
        };
        contents.push(read.map_err(|error| chosen.locate(error))?);
    }

    let mut bodies = Bodies::new(rules.units());
    let mut maker =
        Maker { grid: &grid, files, tally: Tally::default(), mender: Mender::default(), mended_tiles: HashSet::new() };
    for (chosen, contents) in layers.iter().zip(&contents) {
        let chooser = Chooser { rules, chosen };
        let built = match contents {
            Contents::Tiles(layer) => layer.build(chooser, &tilesets, &mut maker, &mut bodies),
            Contents::Objects(objects) => objects.iter().try_for_each(|object| {
                let parts = maker.object_parts(object, chooser).map_err(|error| error.within(object.name()))?;
                bodies.add(&parts, grid.projection().point(object.position), chosen.offset, [0; 2])
            }),
        };
        built.map_err(|error| chosen.locate(error))?;
    }
    if bodies.list.is_empty() {
        files.warn(gather_clues(&layers, &contents, &tilesets).explain(rules));
    }
    let sizes = [grid.pixel_size(), grid.tile_size].map(|size| rules.units().size(size).into());
    Ok(Map::new(bodies.list, std::mem::take(&mut files.warnings), properties, sizes))
}

fn read_objects(chooser: Chooser, tilesets: &Tilesets, tally: &mut Tally, files: &mut Files) -> Result<Vec<Object>> {
    let (mut objects, mut warned) = (Vec::new(), false);
    for element in chooser.chosen.element.children_tagged("object") {
        let object = Object::read(element, tilesets, files)?;
        let cost = match &object.tile {
            Some(tile) => Chooser::cost(&chooser.choose(tile, Some(&object)), tile, tally)?,
            None => object.cost(),
        };
        tally.add(cost, 1)?;
        if !warned && let Some(missing) = object.tile.as_ref().and_then(TileUse::missing) {
            warned = true;
            files.warn(format_args!("layer {}: {}: {missing}", quoted(chooser.chosen.layer.name()), object.name()));
        }
        objects.push(object);
    }
    Ok(objects)
}

fn gather_clues(layers: &[ChosenLayer], contents: &[Contents], tilesets: &Tilesets) -> Clues {
    let mut clues = Clues::default();
    tilesets.leave_clues(&mut clues);
    // Many objects may share one template.
    let mut seen = HashSet::new();
    for (chosen, contents) in layers.iter().zip(contents) {
        clues.note(chosen.layer.labels());
        match contents {
            Contents::Tiles(_) => clues.note_tile_layer(chosen.layer.name()),
            Contents::Objects(objects) => {
                let labels = objects.iter().flat_map(|object| &object.labels);
                labels.filter(|labels| seen.insert(Arc::as_ptr(labels))).for_each(|labels| clues.note(labels));
            }
        }
    }
    clues
}

/// Makes the parts of objects and tiles.
pub struct Maker<'a, 'b> {
    pub grid: &'a Grid,
    files: &'a mut Files<'b>,
    /// The forecast cannot know what mending and stretching will add, so the pieces are counted again.
    tally: Tally,
    mender: Mender,
    /// Tiles that have had their warning.
    mended_tiles: HashSet<(*const Tileset, u32)>,
}

impl Maker<'_, '_> {
    fn object_parts(&mut self, object: &Object, chooser: Chooser) -> Result<Vec<Part>> {
        let rectangle = if object.degrees % 360.0 == 0.0 { Figure::Rectangle } else { Figure::TurnedRectangle };
        let (figure, size, transform, role) = match &object.tile {
            Some(tile) => {
                let choice = chooser.choose(tile, Some(object));
                let TileChoice::Full(role) = choice else {
                    return self.tile_parts(tile, &choice, Some(object), chooser);
                };
                let placement = tile.as_object(object, self.grid);
                (&rectangle, placement.natural, placement.transform(false), role)
            }
            None => {
                let verdict = chooser.judge([Some(object), None], None);
                if !verdict.is_kept {
                    return Ok(Vec::new());
                }
                let figure = if matches!(object.figure, Figure::Rectangle) { &rectangle } else { &object.figure };
                (figure, object.size, object.transform(self.grid.projection()), verdict.role)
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
        let placement = object.map_or_else(|| tile.in_cell(self.grid), |object| tile.as_object(object, self.grid));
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
