//! Walks a map's tree of groups and layers, and picks those that the caller asked for.

use std::sync::Arc;

use crate::Loader;
use crate::document::Element;
use crate::error::{Error, Result, quoted};
use crate::geometry::{Point, add};
use crate::source::{Labels, Layer};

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
pub fn choose_layers<'a>(map: &'a Element<'a>, loader: &Loader) -> Result<Vec<ChosenLayer<'a>>> {
    let mut all = Vec::new();
    walk(map, None, loader, &mut all)?;
    for name in loader.layers.iter().chain(&loader.solid) {
        if !all.iter().any(|found| found.layer.is_called(name)) {
            return Err(no_such_layer(name, &all));
        }
    }
    for name in &loader.solid {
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
    loader: &Loader,
    all: &mut Vec<ChosenLayer<'a>>,
) -> Result<()> {
    for element in &parent.children {
        if matches!(element.tag, "layer" | "objectgroup" | "imagelayer" | "group") {
            let locate =
                |error| element.locate(error, format!("layer {}", quoted(&element.text("name").unwrap_or_default())));
            all.push(read(element, group.map(|index| &all[index]), loader).map_err(locate)?);
        }
        if element.tag == "group" {
            walk(element, Some(all.len() - 1), loader, all)?;
        }
    }
    Ok(())
}

fn read<'a>(element: &'a Element<'a>, group: Option<&ChosenLayer>, loader: &Loader) -> Result<ChosenLayer<'a>> {
    let layer = Layer {
        labels: Labels::read(element)?,
        visible: element.flag("visible")?.unwrap_or(true) && group.is_none_or(|group| group.layer.visible),
        group: group.map(|group| group.layer.clone()),
    };
    let is_among = |names: &[String]| names.iter().any(|name| layer.is_called(name));
    Ok(ChosenLayer {
        element,
        offset: add(element.point("offsetx", "offsety")?, group.map_or([0.0; 2], |group| group.offset)),
        solid: is_among(&loader.solid) || group.is_some_and(|group| group.solid),
        wanted: loader.layers.is_empty() || is_among(&loader.layers) || group.is_some_and(|group| group.wanted),
        layer: layer.into(),
    })
}

fn no_such_layer(name: &str, all: &[ChosenLayer]) -> Error {
    const MOST_LISTED: usize = 30;
    let mut names: Vec<String> = all.iter().take(MOST_LISTED).map(|found| quoted(found.layer.name())).collect();
    if all.len() > MOST_LISTED {
        names.push("…".into());
    }
    let known = if names.is_empty() { "none".into() } else { names.join(", ") };
    Error::new(format!("no layer is called {}; the map has {known}", quoted(name)))
}
