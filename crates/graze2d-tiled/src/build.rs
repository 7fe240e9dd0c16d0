//! A parsed map to bodies, in two passes. The first checks everything and counts, and keeps little; the second makes
//! the bodies. So damage at the end of a large map is found before memory is spent on its beginning.

use std::collections::HashSet;
use std::sync::Arc;

use graze2d_level::reading::{Bodies, Clues, Judge, Result, Tally, quoted};

use crate::document::Element;
use crate::files::Files;
use crate::layers::{ChosenLayer, choose_layers};
use crate::layout::{Layout, Orientation};
use crate::object::Object;
use crate::parts::PartBuilder;
use crate::property::read_properties;
use crate::tile_layer::TileLayer;
use crate::tiles::{Chooser, TileUse, Tilesets};
use crate::{Map, Rules};

enum Contents<'a> {
    Tiles(TileLayer<'a>),
    Objects(Vec<Object>),
}

pub fn build_map(root: &Element, rules: &Rules, files: &mut Files) -> Result<Map> {
    let rules = &Judge::new(rules);
    let layout = Layout::read(root)?;
    let properties = read_properties(root)?;
    let tilesets = Tilesets::read(root, files)?;
    let layers = choose_layers(root, rules)?;
    if rules.makes_grids() && layout.orientation != Orientation::Orthogonal {
        files.warn("only the layers of an orthogonal map can be grids, so these are bodies");
    }

    let mut forecast = Tally::default();
    let mut contents = Vec::new();
    for chosen in &layers {
        let chooser = Chooser { rules, chosen };
        let read = if chosen.has_tiles() {
            TileLayer::read(chooser, &layout, &tilesets, &mut forecast, files).map(Contents::Tiles)
        } else {
            read_objects(chooser, &tilesets, &mut forecast, files).map(Contents::Objects)
        };
        contents.push(read.map_err(|error| chosen.locate(error))?);
    }

    let mut bodies = Bodies::new(rules.units());
    let mut builder = PartBuilder::new(&layout, files);
    for (chosen, contents) in layers.iter().zip(&contents) {
        let chooser = Chooser { rules, chosen };
        let built = match contents {
            Contents::Tiles(layer) => layer.build(chooser, &tilesets, &mut builder, &mut bodies),
            Contents::Objects(objects) => objects.iter().try_for_each(|object| {
                let parts = builder.object_parts(object, chooser).map_err(|error| error.within(object.name()))?;
                bodies.add(&parts, layout.projection().point(object.position), chosen.offset, [0; 2])
            }),
        };
        built.map_err(|error| chosen.locate(error))?;
    }
    if bodies.list.is_empty() || rules.has_idle_rule() {
        let clues = gather_clues(rules, &layers, &contents, &tilesets);
        clues.warnings(!bodies.list.is_empty()).into_iter().for_each(|warning| files.warn_always(warning));
    }
    let sizes = [layout.pixel_size(), layout.tile_size].map(|size| rules.units().size(size).into());
    Ok(Map::new(bodies.list, std::mem::take(&mut files.warnings), properties, sizes))
}

fn read_objects(chooser: Chooser, tilesets: &Tilesets, tally: &mut Tally, files: &mut Files) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    let mut warned = false;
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

fn gather_clues<'a>(rules: &'a Judge, layers: &[ChosenLayer], contents: &[Contents], tilesets: &Tilesets) -> Clues<'a> {
    let mut clues = Clues::new(rules);
    tilesets.leave_clues(&mut clues);
    // Many objects may share one template, and many layers one group.
    let mut seen = HashSet::new();
    for (chosen, contents) in layers.iter().zip(contents) {
        let with_groups = std::iter::successors(Some(&*chosen.layer), |layer| layer.group());
        with_groups
            .take_while(|layer| seen.insert(std::ptr::from_ref(layer.labels())))
            .for_each(|layer| clues.note_layer(layer));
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
