//! Applies the rules to the things of one level.

use std::cell::Cell;
use std::ops::Deref;

use graze2d::Shape;

use super::{Role, Subject};
use crate::Rules;
use crate::rules::Effect;

/// The rules during one load. It notes which of them have picked anything, so that a mistyped one is reported.
pub struct Judge<'a> {
    rules: &'a Rules,
    /// For each rule with a selector.
    pub(super) has_picked: Vec<Cell<bool>>,
}

/// What the rules make of one thing.
#[derive(Clone, Copy)]
pub struct Verdict<'a> {
    /// Whether it is kept, if it has a shape of its own.
    pub is_kept: bool,
    /// Whether a rule picks it, so that it is kept even without.
    pub is_chosen: bool,
    pub role: Role,
    pub shape: Option<&'a Shape>,
}

impl Deref for Judge<'_> {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        self.rules
    }
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, has_picked: vec![Cell::new(false); rules.selecting.len()] }
    }

    pub fn judge(&self, subject: &Subject, is_in_solid_layer: bool) -> Verdict<'a> {
        let is_tile = subject.tile.is_some() || subject.tileset.is_some();
        let mut is_picked = is_in_solid_layer;
        let mut is_skipped = false;
        let mut keeps_only_picked = false;
        let mut role = Role::default();
        let mut shape = None;
        for ((selector, effect), has_picked) in self.rules.selecting.iter().zip(&self.has_picked) {
            keeps_only_picked |= matches!(effect, Effect::Keep);
            let applies = is_tile || !matches!(effect, Effect::Shape(_));
            if !(applies && selector.matches(subject)) {
                continue;
            }
            has_picked.set(true);
            is_picked = true;
            match effect {
                Effect::Keep => {}
                Effect::Skip => is_skipped = true,
                Effect::Sensor => role.is_sensor = true,
                Effect::OneWay(normal) => role.one_way = Some(*normal),
                Effect::Shape(given) => shape = Some(given),
            }
        }
        Verdict {
            is_kept: !is_skipped && (is_picked || !keeps_only_picked),
            is_chosen: !is_skipped && is_picked,
            role,
            shape: shape.filter(|_| !is_skipped),
        }
    }

    /// Whether a rule has picked nothing so far.
    pub fn has_idle_rule(&self) -> bool {
        self.has_picked.iter().any(|has_picked| !has_picked.get())
    }
}
