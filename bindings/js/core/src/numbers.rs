//! Values as lists of f64, which holds every f32 and u32 exactly. `../src/numbers.ts` is the other side.
//!
//! A list is its items one after another, and an option is a list of none or one.

use crate::Result;
use crate::exchange::{Answer, Given, answer, given_at};
use graze2d::{BodyId, Contact, Hit, Move, Mover, Pose, Response, Vec2, binding};
use graze2d_binding::{MoverOptions, angles};
use std::ops::Range;

pub type Numbers = Vec<f64>;

pub trait Write {
    fn write(&self, out: &mut Numbers);
}

pub fn all(items: impl IntoIterator<Item = impl Write>) -> Answer {
    answer(|out| items.into_iter().for_each(|item| item.write(out)))
}

pub fn one(item: impl Write) -> Answer {
    all([item])
}

pub fn nothing() -> Answer {
    answer(|_| ())
}

macro_rules! write_numbers {
    ($($type:ty)*) => {$(
        impl Write for $type {
            fn write(&self, out: &mut Numbers) {
                out.push((*self).into());
            }
        }
    )*};
}
write_numbers!(bool u16 u32 f32 f64);

impl<A: Write, B: Write> Write for (A, B) {
    fn write(&self, out: &mut Numbers) {
        self.0.write(out);
        self.1.write(out);
    }
}

impl<T: Write, const N: usize> Write for [T; N] {
    fn write(&self, out: &mut Numbers) {
        self.iter().for_each(|item| item.write(out));
    }
}

/// Within a longer value, an option says first whether it is there.
impl<T: Write> Write for Option<T> {
    fn write(&self, out: &mut Numbers) {
        self.is_some().write(out);
        self.iter().for_each(|item| item.write(out));
    }
}

/// And a list says first how long it is.
impl<T: Write> Write for &[T] {
    fn write(&self, out: &mut Numbers) {
        out.push(self.len() as f64);
        self.iter().for_each(|item| item.write(out));
    }
}

impl Write for Vec2 {
    fn write(&self, out: &mut Numbers) {
        self.to_array().write(out);
    }
}

/// The index, and then the generation.
impl Write for BodyId {
    fn write(&self, out: &mut Numbers) {
        [self.to_bits() as u32, (self.to_bits() >> 32) as u32].write(out);
    }
}

impl Write for Contact {
    fn write(&self, out: &mut Numbers) {
        ((self.normal, self.depth), self.points()).write(out);
    }
}

impl Write for Hit {
    fn write(&self, out: &mut Numbers) {
        self.time.write(out);
        [self.point, self.normal, self.outside()].write(out);
        (self.started_inside, self.part).write(out);
    }
}

/// The bodies of its hits come first. What follows them is kept as numbers until the game asks for it.
impl Write for Move {
    fn write(&self, out: &mut Numbers) {
        let hits = [&self.floor, &self.wall, &self.ceiling, &self.hit, &self.sensor, &self.pushed];
        self.position.write(out);
        [self.on_floor, self.on_wall, self.on_ceiling, self.crushed].write(out);
        hits.iter().for_each(|hit| hit.map(|(body, _)| body).write(out));
        (binding::correction(self), self.carried).write(out);
        hits.into_iter().flatten().for_each(|(_, hit)| hit.write(out));
    }
}

/// Past the end it gives NaN, which the library refuses, so no list can make it panic.
pub struct Reader(Range<usize>);

impl Reader {
    pub fn new(given: Given) -> Self {
        Self(0..given)
    }

    pub fn number(&mut self) -> f64 {
        self.0.next().and_then(given_at).unwrap_or(f64::NAN)
    }

    pub fn float(&mut self) -> f32 {
        self.number() as f32
    }

    pub fn whole(&mut self) -> u32 {
        self.number() as u32
    }

    pub fn flag(&mut self) -> bool {
        self.whole() != 0
    }

    pub fn vector(&mut self) -> Vec2 {
        Vec2::new(self.float(), self.float())
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| read(self))
    }

    pub fn cell(&mut self) -> [u32; 2] {
        [self.whole(), self.whole()]
    }

    pub fn vectors(&mut self) -> Vec<Vec2> {
        let count = self.0.len().min(self.whole() as usize);
        (0..count).map(|_| self.vector()).collect()
    }

    pub fn id(&mut self) -> BodyId {
        id_of(self.whole(), self.whole())
    }

    pub fn ids(&mut self) -> Vec<BodyId> {
        (0..self.whole()).map(|_| self.id()).collect()
    }

    /// A position and its angle.
    pub fn placement(&mut self) -> (Vec2, f32) {
        (self.vector(), self.float())
    }

    pub fn pose(&mut self) -> Result<Pose> {
        Ok(angles::pose(self.vector(), self.float())?)
    }

    pub fn response(&mut self) -> Response {
        const BY_CODE: [Response; 5] =
            [Response::Slide, Response::Stop, Response::Bounce, Response::PassThrough, Response::Ignore];
        BY_CODE.get(self.whole() as usize).copied().unwrap_or_else(|| Response::Redirect(self.vector()))
    }

    pub fn mover(&mut self) -> Result<Mover> {
        let options = MoverOptions {
            response: self.response(),
            up: self.optional(Self::vector),
            max_slope_degrees: self.optional(Self::float),
            step_height: self.float(),
            drop_through: self.flag(),
            mask: self.optional(Self::whole),
            pushes: self.whole(),
            max_push_out: self.optional(Self::float),
            corner_correction: self.float(),
            restitution: self.optional(Self::float),
            friction: self.float(),
            crushes: self.flag(),
            without_family: self.optional(Self::id),
        };
        Ok(options.mover()?)
    }

    /// Reads items until nothing is left.
    pub fn rest<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.0.is_empty() {
            items.push(read(self)?);
        }
        Ok(items)
    }
}

/// The pairs of a typed array.
pub fn vectors_of(numbers: &[f32]) -> Vec<Vec2> {
    numbers.as_chunks().0.iter().map(|&pair: &[f32; 2]| pair.into()).collect()
}

pub fn id_of(index: u32, generation: u32) -> BodyId {
    BodyId::from_bits(u64::from(generation) << 32 | u64::from(index))
}
