//! Why a level gives no body, and what to try.

use std::collections::BTreeSet;

use super::{Labels, quoted};
use crate::Rules;

/// Of each kind of suggestion.
const MOST_CLUES: usize = 12;
/// Names in an error.
const MOST_LISTED: usize = 30;

#[derive(Default)]
pub struct Clues {
    selectors: BTreeSet<String>,
    tile_layers: BTreeSet<String>,
}

impl Clues {
    pub fn note(&mut self, labels: &Labels) {
        let class = (!labels.class.is_empty()).then(|| format!("class={}", labels.class));
        for selector in class.into_iter().chain(labels.properties.keys().cloned()) {
            self.selectors.insert(selector);
            if self.selectors.len() > MOST_CLUES {
                self.selectors.pop_last();
            }
        }
    }

    pub fn note_tile_layer(&mut self, name: &str) {
        if self.tile_layers.len() < MOST_CLUES {
            self.tile_layers.insert(name.into());
        }
    }

    pub fn explain(&self, rules: &Rules) -> String {
        let cause = match rules.filters() {
            [keep, _] if !keep.is_empty() => format!("nothing in the chosen layers is kept by {}", listed(&keep)),
            [_, skip] if !skip.is_empty() => format!("nothing with a shape is left after skipping {}", listed(&skip)),
            _ if self.tile_layers.is_empty() => "the chosen layers are empty".into(),
            _ => "the chosen layers have no objects, and their tiles no collision shapes".into(),
        };
        let mut text = format!("the map gives no body: {cause}");
        if !self.selectors.is_empty() {
            text += &format!("; try `keep` (--where) with one of {}", listed(&self.selectors));
        }
        if !self.tile_layers.is_empty() {
            text += &format!("; try `solid` (--solid) with one of {}", listed(&self.tile_layers));
        }
        text
    }
}

/// Names for a message, cut short if they are many.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names: Vec<String> = names.into_iter().take(MOST_LISTED + 1).map(|name| quoted(name.as_ref())).collect();
    if let Some(excess) = names.get_mut(MOST_LISTED) {
        *excess = "…".into();
    }
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
