//! What a body is to other bodies, and the table in which moving bodies share that.

use crate::math::{Few, Vec2};
use crate::world::body::BodyDef;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// All of a body but its shape, pose and data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attributes {
    pub layers: u32,
    pub mask: u32,
    /// The bits of the normal as it was given, or zeros.
    one_way: [u32; 2],
    pub fixed: bool,
    pub sensor: bool,
    pub swept: bool,
}

impl Attributes {
    pub(super) fn of(&BodyDef { layers, mask, fixed, sensor, swept, one_way, .. }: &BodyDef) -> Self {
        let mut attributes = Self { layers, mask, one_way: [0; 2], fixed, sensor, swept };
        attributes.set_one_way(one_way);
        attributes
    }

    pub fn set_one_way(&mut self, normal: Option<Vec2>) {
        self.one_way = normal.unwrap_or_default().to_array().each(f32::to_bits);
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }

    #[inline]
    pub fn one_way(&self) -> Option<Vec2> {
        (self.one_way != [0; 2]).then(|| self.one_way.each(f32::from_bits).into())
    }
}

/// The moving bodies that have the same attributes. A game has few kinds, so a search for pairs can plan by them.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub attributes: Attributes,
    pub count: u32,
}

/// Numbers the kinds. No result may depend on those numbers, which are not saved.
#[derive(Default)]
pub struct Kinds {
    kinds: Vec<Kind>,
    numbers: BTreeMap<Attributes, u32>,
    /// Numbers that no kind has, which can be reused.
    free: Vec<u32>,
    /// How many kinds have a body.
    living: usize,
    layers: u32,
}

impl Clone for Kinds {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        // Copying a map allocates, and this one seldom changes, so compare it first.
        if self.numbers != source.numbers {
            self.numbers.clone_from(&source.numbers);
        }
        self.kinds.clone_from(&source.kinds);
        self.free.clone_from(&source.free);
        self.living = source.living;
        self.layers = source.layers;
    }
}

impl Kinds {
    /// Kinds that have died out are kept up to this many, so that one which comes and goes allocates nothing.
    const MAX_EXTINCT: usize = 64;

    /// By number. Some have no body.
    #[inline]
    pub fn all(&self) -> &[Kind] {
        &self.kinds
    }

    /// The layers of every body there has been.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// Counts one more body, and returns the number of its kind.
    pub fn join(&mut self, attributes: Attributes) -> u32 {
        let number = *self.numbers.entry(attributes).or_insert_with(|| {
            let number = self.free.pop().unwrap_or(self.kinds.len() as u32);
            super::data::write_at(&mut self.kinds, number as usize, Kind { attributes, count: 0 }, Kind::default);
            number
        });
        let kind = &mut self.kinds[number as usize];
        self.living += usize::from(kind.count == 0);
        kind.count += 1;
        self.layers |= attributes.layers;
        number
    }

    pub fn leave(&mut self, number: usize) {
        let kind = &mut self.kinds[number];
        kind.count -= 1;
        self.living -= usize::from(kind.count == 0);
        if kind.count == 0 && self.numbers.len() > self.living + Self::MAX_EXTINCT {
            self.numbers.remove(&kind.attributes);
            self.free.push(number as u32);
        }
    }
}
