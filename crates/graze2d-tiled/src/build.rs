//! A parsed map to bodies, in two passes. The first checks everything and counts, and keeps little; the second makes
//! the bodies. So damage at the end of a large map is found before memory is spent on its beginning.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use crate::document::Element;
use crate::error::{Error, Result, quoted};
use crate::files::Files;
use crate::geometry::{Cost, Figure, Mender, Piece, Point, rounded};
use crate::grid::Grid;
use crate::object::Object;
use crate::outline::{ChosenLayer, choose_layers};
use crate::property::read_properties;
use crate::source::{Description, Source};
use crate::tiles::{TileLayer, TileUse, Tileset, Tilesets};
use crate::{Loader, Map, MapBody, limits};

enum Contents<'a> {
    Tiles(TileLayer<'a>),
    Objects(Vec<Object>),
}

pub fn build_map(root: &Element, loader: &Loader, files: &mut Files) -> Result<Map> {
    let grid = Grid::read(root)?;
    let properties = read_properties(root)?;
    let tilesets = Tilesets::read(root, files)?;
    let layers = choose_layers(root, loader)?;

    let mut forecast = Tally::default();
    let mut contents = Vec::new();
    for chosen in &layers {
        let read = if chosen.has_tiles() {
            TileLayer::read(chosen, &grid, &tilesets, &mut forecast, files).map(Contents::Tiles)
        } else {
            read_objects(chosen, &tilesets, &mut forecast, files).map(Contents::Objects)
        };
        contents.push(read.map_err(|error| chosen.locate(error))?);
    }

    let mut builder = Builder {
        grid: &grid,
        files,
        bodies: Vec::new(),
        tally: Tally::default(),
        mender: Mender::default(),
        mended_tiles: HashSet::new(),
    };
    for (chosen, contents) in layers.iter().zip(contents) {
        let built = match contents {
            Contents::Tiles(layer) => layer.build(chosen, &tilesets, &mut builder),
            Contents::Objects(objects) => objects.into_iter().try_for_each(|object| builder.add_object(object, chosen)),
        };
        built.map_err(|error| chosen.locate(error))?;
    }
    Ok(Map {
        bodies: builder.bodies,
        warnings: std::mem::take(&mut files.warnings),
        properties,
        size: rounded(grid.pixel_size()).into(),
        tile_size: rounded(grid.tile_size).into(),
    })
}

fn read_objects(
    chosen: &ChosenLayer,
    tilesets: &Tilesets,
    tally: &mut Tally,
    files: &mut Files,
) -> Result<Vec<Object>> {
    let (mut objects, mut warned) = (Vec::new(), false);
    for element in chosen.element.children_tagged("object") {
        let object = Object::read(element, tilesets, files)?;
        tally.add(object.cost(), 1)?;
        if !warned && let Some(missing) = object.tile.as_ref().and_then(TileUse::missing) {
            warned = true;
            files.warn(format_args!("layer {}: {}: {missing}", quoted(chosen.layer.name()), object.name()));
        }
        objects.push(object);
    }
    Ok(objects)
}

/// Counts what a map makes, against the limits.
#[derive(Default)]
pub struct Tally {
    cells: u64,
    made: Cost,
}

impl Tally {
    pub fn add_cells(&mut self, cells: u64) -> Result<()> {
        self.cells += cells;
        within_limit(self.cells, limits::CELLS, "cells")
    }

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

/// A body that lacks only its position.
pub struct Part {
    pub piece: Piece,
    pub description: Arc<Description>,
}

pub struct Builder<'a, 'b> {
    pub grid: &'a Grid,
    files: &'a mut Files<'b>,
    bodies: Vec<MapBody>,
    /// The forecast cannot know what mending and stretching will add, so the bodies are counted again.
    tally: Tally,
    mender: Mender,
    /// Tiles that have had their warning.
    mended_tiles: HashSet<(*const Tileset, u32)>,
}

impl Builder<'_, '_> {
    pub fn add_at_cell(&mut self, parts: &[Part], cell: [i32; 2], chosen: &ChosenLayer) -> Result<()> {
        self.add(parts, self.grid.cell_origin(cell), cell, chosen)
    }

    fn add(&mut self, parts: &[Part], origin: Point, cell: [i32; 2], chosen: &ChosenLayer) -> Result<()> {
        for Part { piece, description } in parts {
            self.tally.add(piece.cost(), 1)?;
            let source = Source { description: description.clone(), cell };
            self.bodies.push(MapBody { shape: piece.at(origin, chosen.offset), source });
        }
        Ok(())
    }

    fn add_object(&mut self, object: Object, chosen: &ChosenLayer) -> Result<()> {
        let parts = match &object.tile {
            Some(tile) if tile.shaped().is_some() => self.tile_parts(tile, Some(&object), chosen),
            _ => self.object_parts(&object, chosen),
        };
        let parts = parts.map_err(|error| error.within(object.name()))?;
        self.add(&parts, self.grid.projection().point(object.position), [0; 2], chosen)
    }

    /// The parts of a plain object, or the box of a tile object whose tile has no shapes.
    fn object_parts(&mut self, object: &Object, chosen: &ChosenLayer) -> Result<Vec<Part>> {
        let rectangle = if object.degrees % 360.0 == 0.0 { Figure::Rectangle } else { Figure::TurnedRectangle };
        let (figure, size, transform) = match (&object.tile, &object.figure) {
            (Some(tile), _) => {
                let placement = tile.as_object(object, self.grid);
                (&rectangle, placement.natural, placement.transform(false))
            }
            (None, Figure::Rectangle) => (&rectangle, object.size, object.transform(self.grid.projection())),
            (None, figure) => (figure, object.size, object.transform(self.grid.projection())),
        };
        let pieces = figure.pieces(size, transform, &mut self.mender)?;
        if let Some(complaint) = self.mender.complaint.take() {
            self.files.warn(format_args!("layer {}: {}: {complaint}", quoted(chosen.layer.name()), object.name()));
        }
        Ok(describe(pieces, [Some(object), None], object.tile.as_ref(), chosen).collect())
    }

    /// The collision shapes of a tile, in a tile object or else in a cell.
    pub fn tile_parts(&mut self, tile: &TileUse, object: Option<&Object>, chosen: &ChosenLayer) -> Result<Vec<Part>> {
        let placement = object.map_or_else(|| tile.in_cell(self.grid), |object| tile.as_object(object, self.grid));
        let mut parts = Vec::new();
        let mut forecast = Tally { made: self.tally.made, cells: 0 };
        for (shape, transform) in placement.shapes() {
            let locate = |error: Error| error.within(shape.name()).within(tile.name());
            let pieces = shape.figure.pieces(shape.size, transform, &mut self.mender).map_err(locate)?;
            pieces.iter().try_for_each(|piece| forecast.add(piece.cost(), 1))?;
            if let Some(complaint) = self.mender.complaint.take()
                && self.mended_tiles.insert((Rc::as_ptr(&tile.tileset), tile.id))
            {
                self.files.warn(format_args!("{}: {}: {complaint}", tile.name(), shape.name()));
            }
            parts.extend(describe(pieces, [object, Some(shape)], Some(tile), chosen));
        }
        Ok(parts)
    }
}

/// Labels pieces. `objects` are the one in the layer, if any, and the collision shape within the tile, if any.
fn describe(
    pieces: Vec<Piece>,
    objects: [Option<&Object>; 2],
    tile: Option<&TileUse>,
    chosen: &ChosenLayer,
) -> impl Iterator<Item = Part> + use<> {
    let labels = objects.iter().flatten().flat_map(|object| &object.labels).chain(tile.and_then(TileUse::labels));
    let description = Arc::new(Description {
        layer: chosen.layer.clone(),
        id: objects[0].map(|object| object.id),
        tile: tile.map(|tile| tile.id),
        labels: labels.cloned().collect(),
    });
    pieces.into_iter().map(move |piece| Part { piece, description: description.clone() })
}
