//! What contenders return, and how two answers are compared.

use crate::scenes::mix;

pub type Pairs = Vec<(u32, u32)>;

#[derive(Clone, Copy)]
pub struct Contact {
    pub normal: [f32; 2],
    pub point: [f32; 2],
    pub depth: f32,
}

/// Count and order-independent checksum (exact), and a sum of depths or distances (within a tolerance).
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest {
    pub count: usize,
    checksum: u64,
    sum: f64,
}

impl Digest {
    pub fn of<T: Item>(items: &[T]) -> Self {
        let keys = items.iter().zip(0..).filter_map(|(item, position)| item.key(position));
        keys.fold(Self::default(), |digest, (key, value)| Self {
            count: digest.count + 1,
            checksum: digest.checksum.wrapping_add(mix(key + 1)),
            sum: digest.sum + value as f64,
        })
    }

    pub fn agrees(&self, other: &Self, tolerance: f64) -> bool {
        (self.count, self.checksum) == (other.count, other.checksum)
            && (self.sum - other.sum).abs() <= tolerance * self.sum.abs()
    }
}

/// One element of a contender's output.
pub trait Item {
    const TOLERANCE: f64 = 0.02;

    /// What must match exactly and what within the tolerance, or `None` for a miss.
    fn key(&self, position: u64) -> Option<(u64, f32)>;
}

impl Item for (u32, u32) {
    fn key(&self, _: u64) -> Option<(u64, f32)> {
        Some(((self.0.min(self.1) as u64) << 32 | self.0.max(self.1) as u64, 0.0))
    }
}

impl Item for u32 {
    fn key(&self, _: u64) -> Option<(u64, f32)> {
        Some((*self as u64, 0.0))
    }
}

impl Item for bool {
    fn key(&self, position: u64) -> Option<(u64, f32)> {
        self.then_some((position, 0.0))
    }
}

impl Item for Option<f32> {
    fn key(&self, position: u64) -> Option<(u64, f32)> {
        self.map(|distance| (position, distance))
    }
}

impl Item for Option<Contact> {
    /// parry and Box2D disagree on the depth of crossing capsules.
    const TOLERANCE: f64 = 0.1;

    fn key(&self, position: u64) -> Option<(u64, f32)> {
        self.map(|contact| (position, contact.depth))
    }
}
