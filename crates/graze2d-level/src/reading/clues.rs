//! Why a level gives no body, or a rule picks nothing, and what to try.

use std::collections::BTreeSet;

use super::{Judge, Labels, quoted};
use crate::Layer;
use crate::rules::Effect;

/// Of each kind of suggestion.
const MAX_CLUES: usize = 12;
/// Names in an error.
const MAX_LISTED: usize = 30;

/// What a level has that a rule could pick.
pub struct Clues<'a> {
    judge: &'a Judge<'a>,
    selectors: BTreeSet<String>,
    tile_layers: BTreeSet<String>,
    /// For each rule with a selector, the one most like it, after the number of slips between them.
    near_misses: Vec<Option<(usize, String)>>,
}

impl<'a> Clues<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        let near_misses = vec![None; judge.selecting.len()];
        Self { judge, selectors: BTreeSet::new(), tile_layers: BTreeSet::new(), near_misses }
    }

    /// An object or a tile.
    pub fn note(&mut self, labels: &Labels) {
        self.note_as(labels, "name");
    }

    pub fn note_tileset(&mut self, labels: &Labels) {
        self.note_as(labels, "tileset");
    }

    /// Without its groups.
    pub fn note_layer(&mut self, layer: &Layer) {
        self.note_as(layer.labels(), "layer");
    }

    fn note_as(&mut self, labels: &Labels, name_key: &str) {
        let rules = self.judge.selecting.iter().zip(&self.judge.has_picked);
        for (((selector, _), has_picked), nearest) in rules.zip(&mut self.near_misses) {
            if !has_picked.get() {
                *nearest = nearest.take().into_iter().chain(selector.nearest_for(labels, name_key)).min();
            }
        }
        let class = (!labels.class.is_empty()).then(|| format!("class={}", labels.class));
        for selector in class.into_iter().chain(labels.properties.keys().cloned()) {
            self.selectors.insert(selector);
            if self.selectors.len() > MAX_CLUES {
                self.selectors.pop_last();
            }
        }
    }

    pub fn note_tile_layer(&mut self, name: &str) {
        if self.tile_layers.len() < MAX_CLUES {
            self.tile_layers.insert(name.into());
        }
    }

    /// The warnings of a load that has judged everything.
    pub fn warnings(&self, has_bodies: bool) -> Vec<String> {
        let mut warnings = Vec::from_iter((!has_bodies).then(|| self.why_no_body()));
        let rules = self.judge.selecting.iter().zip(&self.judge.has_picked);
        for (((selector, effect), has_picked), nearest) in rules.zip(&self.near_misses) {
            if has_picked.get() {
                continue;
            }
            let selector = selector.to_string();
            let mut text = format!("the rule `{}` picks nothing with {}", effect.name(), quoted(&selector));
            match nearest {
                Some((_, same)) if *same == selector => {
                    text += ": the map has that, but on nothing that the rule applies to"
                }
                Some((_, other)) => text += &format!("; did you mean {}?", quoted(other)),
                None => {}
            }
            warnings.push(text);
        }
        warnings
    }

    fn why_no_body(&self) -> String {
        let selectors_that = |has: fn(&Effect) -> bool| -> Vec<String> {
            self.judge
                .selecting
                .iter()
                .filter(|(_, effect)| has(effect))
                .map(|(selector, _)| selector.to_string())
                .collect()
        };
        let keep = selectors_that(|effect| matches!(effect, Effect::Keep));
        let skip = selectors_that(|effect| matches!(effect, Effect::Skip));
        let cause = match () {
            _ if !keep.is_empty() => format!("nothing in the chosen layers is kept by {}", listed(&keep)),
            _ if !skip.is_empty() => format!("nothing with a shape is left after skipping {}", listed(&skip)),
            _ if self.tile_layers.is_empty() => "the chosen layers are empty".into(),
            _ => "the chosen layers have no objects, and their tiles no collision shapes".into(),
        };
        let mut text = format!("the map gives no body: {cause}");
        if !self.selectors.is_empty() {
            text += &format!("; try `keep` with one of {}", listed(&self.selectors));
        }
        if !self.tile_layers.is_empty() {
            text += &format!("; try `solid` with one of {}", listed(&self.tile_layers));
        }
        text
    }
}

/// Names for a message, cut short if they are many.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names: Vec<String> = names.into_iter().take(MAX_LISTED + 1).map(|name| quoted(name.as_ref())).collect();
    if let Some(excess) = names.get_mut(MAX_LISTED) {
        *excess = "…".into();
    }
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
