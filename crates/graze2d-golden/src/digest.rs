//! A hash that depends on every bit and on the order, and not on the target's word size or byte order.

use graze2d::{BodyId, Contact, Hit, Move, Vec2};

#[derive(Default)]
pub struct Digest(u64);

impl Digest {
    pub fn word(&mut self, word: u64) {
        self.0 = crate::random::Rng(self.0 ^ word).bits();
    }

    pub fn number(&mut self, number: f32) {
        self.word(number.to_bits().into());
    }

    pub fn vectors(&mut self, vectors: &[Vec2]) {
        vectors.iter().flat_map(|vector| vector.to_array()).for_each(|number| self.number(number));
    }

    pub fn option<T>(&mut self, option: Option<T>, add: impl FnOnce(&mut Self, T)) {
        self.word(option.is_some().into());
        if let Some(value) = option {
            add(self, value);
        }
    }

    pub fn contact(&mut self, contact: Contact) {
        self.number(contact.depth);
        self.vectors(&[contact.normal]);
        self.vectors(contact.points());
    }

    pub fn hit(&mut self, hit: Hit) {
        self.number(hit.time);
        self.vectors(&[hit.point, hit.normal, hit.outside()]);
        self.word(u64::from(hit.part) << 1 | u64::from(hit.started_inside));
    }

    pub fn body_hit(&mut self, (body, hit): (BodyId, Hit)) {
        self.word(body.to_bits());
        self.hit(hit);
    }

    pub fn moved(&mut self, moved: &Move) {
        self.vectors(&[moved.position, moved.carried]);
        [moved.on_floor, moved.on_wall, moved.on_ceiling, moved.crushed]
            .into_iter()
            .for_each(|flag| self.word(flag.into()));
        [moved.floor, moved.wall, moved.ceiling, moved.hit, moved.sensor, moved.pushed]
            .into_iter()
            .for_each(|hit| self.option(hit, Self::body_hit));
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
