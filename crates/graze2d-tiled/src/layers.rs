//! Walks a map's tree of groups and layers, and picks those that the caller asked for.

use std::sync::Arc;

use graze2d_level::reading::{Error, Result, listed, quoted};

use crate::document::Element;
use crate::geometry::{Point, add};
use crate::property::read_labels;
use crate::{Layer, Rules};

/// A layer or group, with what it inherits from its groups.
pub struct ChosenLayer<'a> {
    pub element: &'a Element<'a>,
    pub layer: Arc<Layer>,
    pub offset: Point,
    pub solid: bool,
    wanted: bool,
}

impl ChosenLayer<'_> {
    pub fn has_tiles(&self) -> bool {
        self.element.tag == "layer"
    }

    pub fn locate(&self, error: Error) -> Error {
        self.element.locate(error, format_args!("layer {}", quoted(self.layer.name())))
    }
}

/// The tile and object layers to load, in the order of the file.
pub fn choose_layers<'a>(map: &'a Element<'a>, rules: &Rules) -> Result<Vec<ChosenLayer<'a>>> {
    let mut all = Vec::new();
    walk(map, None, rules, &mut all)?;
    for name in rules.layer_names().iter().chain(rules.solid_names()) {
        if !all.iter().any(|found| found.layer.is_called(name)) {
            return Err(no_such_layer(name, &all));
        }
    }
    for name in rules.solid_names() {
        if !all.iter().any(|found| found.layer.is_called(name) && matches!(found.element.tag, "layer" | "group")) {
            return Err(Error::new(format!("layer {} cannot be solid, as it is not a tile layer", quoted(name))));
        }
    }
    all.retain(|found| {
        if found.has_tiles() { found.wanted || found.solid } else { found.wanted && found.element.tag == "objectgroup" }
    });
    Ok(all)
}

/// `group` is the index in `all` of the group whose element is `parent`.
fn walk<'a>(
    parent: &'a Element<'a>,
    group: Option<usize>,
    rules: &Rules,
    all: &mut Vec<ChosenLayer<'a>>,
) -> Result<()> {
    for element in &parent.children {
        if matches!(element.tag, "layer" | "objectgroup" | "imagelayer" | "group") {
            let locate =
                |error| element.locate(error, format!("layer {}", quoted(&element.text("name").unwrap_or_default())));
            all.push(read(element, group.map(|index| &all[index]), rules).map_err(locate)?);
        }
        if element.tag == "group" {
            walk(element, Some(all.len() - 1), rules, all)?;
        }
    }
    Ok(())
}

fn read<'a>(element: &'a Element<'a>, group: Option<&ChosenLayer>, rules: &Rules) -> Result<ChosenLayer<'a>> {
    let is_visible = element.flag("visible")?.unwrap_or(true);
    let layer = Layer::new(read_labels(element)?, is_visible, group.map(|group| &group.layer), false);
    Ok(ChosenLayer {
        element,
        offset: add(element.point("offsetx", "offsety")?, group.map_or([0.0; 2], |group| group.offset)),
        solid: layer.is_among(rules.solid_names()),
        wanted: rules.layer_names().is_empty() || layer.is_among(rules.layer_names()),
        layer,
    })
}

fn no_such_layer(name: &str, all: &[ChosenLayer]) -> Error {
    let known = listed(all.iter().map(|found| found.layer.name()));
    Error::new(format!("no layer is called {}; the map has {known}", quoted(name)))
}
