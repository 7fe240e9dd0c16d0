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

    /// The selector for a thing with these labels that is most like this one, and how many slips lie between the two.
    /// `name_key` is the key that picks the thing by its name.
    pub fn nearest_for(&self, labels: &Labels, name_key: &str) -> Option<(usize, String)> {
        let word = self.value.as_ref().unwrap_or(&self.key);
        let built_in = [("class", &labels.class), (name_key, &labels.name)].into_iter().filter_map(|(key, value)| {
            Some((slips_between(word, value)? + usize::from(key != self.key), format!("{key}={value}")))
        });
        let by_property = labels.properties.iter().filter_map(|(key, property)| {
            let with_value = self.value.as_ref().zip(slips_between(&self.key, key)).and_then(|(wanted, slips)| {
                let (more, value) = nearest_value(property, wanted)?;
                Some((slips + more, format!("{key}={value}")))
            });
            let alone = || Some((slips_between(word, key)? + usize::from(self.value.is_some()), key.clone()));
            with_value.or_else(|| alone().filter(|_| is_set(property)))
        });
        built_in.chain(by_property).min()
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

/// The number of typing slips that lie between two words, if they are few enough for one to be meant as the other: one in
/// three letters. Case is ignored, and any two words that differ are one slip further apart, so that an equal one is nearest.
pub fn slips_between(typed: &str, meant: &str) -> Option<usize> {
    /// Comparing takes the product of the lengths.
    const LONGEST: usize = 64;
    let allowed = meant.len() / 3;
    if meant.is_empty() || meant.len() > LONGEST || typed.len().abs_diff(meant.len()) > allowed {
        return None;
    }
    let slips = strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase());
    (slips <= allowed).then_some(slips + usize::from(typed != meant))
}

/// The value of a property, or of an item of a list, that is most like the wanted one.
fn nearest_value<'a>(property: &'a Property, wanted: &'a str) -> Option<(usize, &'a str)> {
    match property {
        _ if equals(property, wanted) => Some((0, wanted)),
        Property::List(items) => items.iter().filter_map(|item| nearest_value(item, wanted)).min(),
        other => other.as_str().and_then(|text| Some((slips_between(wanted, text)?, text))),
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
