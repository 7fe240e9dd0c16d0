//! Values as lists of f64, which holds every f32 and u32 exactly. `../src/numbers.ts` is the other side.
//!
//! A list is its items one after another, and an option is a list of none or one.

use crate::Result;
use graze2d::{BodyId, Contact, Error, Hit, Move, Mover, Pose, Reply, Response, Rotation, Vec2, binding};

pub type Numbers = Vec<f64>;

pub trait Write {
    fn write(&self, out: &mut Numbers);
}

pub fn all(items: impl IntoIterator<Item = impl Write>) -> Numbers {
    let mut out = Numbers::new();
    items.into_iter().for_each(|item| item.write(&mut out));
    out
}

pub fn one(item: impl Write) -> Numbers {
    all([item])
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

impl Write for Move {
    fn write(&self, out: &mut Numbers) {
        [self.position, self.carried].write(out);
        [self.on_floor, self.on_wall, self.on_ceiling, self.crushed].write(out);
        [self.floor, self.wall, self.ceiling, self.hit, self.sensor, self.pushed].write(out);
        binding::correction(self).write(out);
    }
}

/// Past the end it gives NaN, which the library refuses, so no list can make it panic.
pub struct Reader<'a>(std::slice::Iter<'a, f64>);

impl<'a> Reader<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self(numbers.iter())
    }

    pub fn number(&mut self) -> f64 {
        self.0.next().copied().unwrap_or(f64::NAN)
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

    pub fn optional_vector(&mut self) -> Option<Vec2> {
        self.flag().then(|| self.vector())
    }

    pub fn vectors(&mut self) -> Vec<Vec2> {
        let count = self.0.len().min(self.whole() as usize);
        (0..count).map(|_| self.vector()).collect()
    }

    pub fn id(&mut self) -> BodyId {
        id_of(self.whole(), self.whole())
    }

    /// The pose, and its angle as given.
    pub fn pose(&mut self) -> Result<(Pose, f32)> {
        let position = self.vector();
        let degrees = self.float();
        Ok((Pose::try_new(position, Rotation::try_from_degrees(degrees)?)?, degrees))
    }

    /// `None` for the code of a redirection.
    fn response(&mut self) -> Option<Response> {
        const BY_CODE: [Response; 5] =
            [Response::Slide, Response::Stop, Response::Bounce, Response::PassThrough, Response::Ignore];
        BY_CODE.get(self.whole() as usize).copied()
    }

    pub fn reply(&mut self) -> Reply {
        self.response().map_or_else(|| Reply::Redirect(self.vector()), Reply::from)
    }

    pub fn mover(&mut self) -> Result<Mover> {
        let mut mover = graze2d_binding::mover(self.response().unwrap_or(Response::Ignore), self.optional_vector())?;
        if self.flag() {
            mover = mover.max_slope_degrees(self.float());
        }
        mover = mover.step_height(self.float()).drop_through(self.flag()).mask(self.whole()).pushes(self.whole());
        mover = mover.max_push_out(self.float()).corner_correction(self.float());
        Ok(mover.restitution(self.float()).friction(self.float()))
    }

    /// Reads items until nothing is left.
    pub fn rest<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.0.len() > 0 {
            items.push(read(self)?);
        }
        Ok(items)
    }
}

/// The pairs of a typed array, which must be finite.
pub fn vectors_of(numbers: &[f32], name: &'static str) -> Result<Vec<Vec2>> {
    match numbers.iter().position(|number| !number.is_finite()) {
        Some(index) => Err(format!("item {index} of {}", Error::NotFinite(name)).into()),
        None => Ok(numbers.as_chunks().0.iter().map(|&pair: &[f32; 2]| pair.into()).collect()),
    }
}

pub fn id_of(index: u32, generation: u32) -> BodyId {
    BodyId::from_bits(u64::from(generation) << 32 | u64::from(index))
}
