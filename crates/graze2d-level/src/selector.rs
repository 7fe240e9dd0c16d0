//! What a rule applies to: `KEY` or `KEY=VALUE`.

use std::sync::Arc;

use crate::source::Labels;
use crate::{Layer, Property};

#[derive(Clone, Debug)]
pub struct Selector {
    key: String,
    value: Option<String>,
}

/// A thing in a level, with all that it inherits.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The most specific first.
    pub labels: &'a [Arc<Labels>],
    /// The id of its tile, or its value in an IntGrid.
    pub tile: Option<u32>,
    pub tileset: Option<&'a Labels>,
    pub layer: Option<&'a Layer>,
}

impl Subject<'_> {
    fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::successors(self.layer, |layer| layer.group())
    }

    fn all_labels(&self) -> impl Iterator<Item = &Labels> {
        let own = self.labels.iter().map(|labels| &**labels);
        own.chain(self.tileset).chain(self.layers().map(|layer| &layer.labels))
    }
}

impl Selector {
    pub fn new(text: &str) -> Self {
        let (key, value) = text.split_once('=').map_or((text, None), |(key, value)| (key, Some(value)));
        Self { key: key.trim().into(), value: value.map(|value| value.trim().into()) }
    }

    pub fn matches(&self, subject: &Subject) -> bool {
        // The most specific decides, so one tile can opt out of what its layer says.
        let property = subject.all_labels().find_map(|labels| labels.properties.get(&self.key));
        match &self.value {
            Some(value) => self.is_built_in(value, subject) || property.is_some_and(|found| equals(found, value)),
            None => property.is_some_and(is_set),
        }
    }

    fn is_built_in(&self, value: &str, subject: &Subject) -> bool {
        match &*self.key {
            "class" => !value.is_empty() && subject.all_labels().any(|labels| labels.class == value),
            "name" => subject.labels.iter().any(|labels| labels.name == value),
            "layer" => subject.layers().any(|layer| layer.is_called(value)),
            "tileset" => subject.tileset.is_some_and(|tileset| tileset.name == value),
            "tile" => {
                let (tileset, id) = value.rsplit_once(':').map_or((None, value), |(name, id)| (Some(name), id));
                let is_of_tileset = tileset.is_none_or(|name| subject.tileset.is_some_and(|it| it.name == name));
                is_of_tileset && subject.tile.is_some() && subject.tile == id.parse().ok()
            }
            _ => false,
        }
    }
}

impl std::fmt::Display for Selector {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.key)?;
        self.value.iter().try_for_each(|value| write!(out, "={value}"))
    }
}

/// Old maps hold only text, and often mark a tile by a property that is empty.
fn is_set(property: &Property) -> bool {
    match property {
        Property::String(text) => !["false", "0", "no"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)),
        Property::Bool(value) => *value,
        Property::Object(id) => *id != 0,
        other => other.as_f64() != Some(0.0),
    }
}

fn equals(property: &Property, text: &str) -> bool {
    match property {
        Property::Bool(value) => text.eq_ignore_ascii_case(if *value { "true" } else { "false" }),
        Property::Int(value) => text.parse() == Ok(*value),
        Property::Float(value) => text.parse() == Ok(*value),
        Property::Object(id) => text.parse() == Ok(*id),
        Property::List(items) => items.iter().any(|item| equals(item, text)),
        other => other.as_str() == Some(text),
    }
}
