//! A file's shapes in a world, and the pairs among them.

use std::fmt::{self, Display};

use graze2d::{Body, BodyId, BodyRef, Pair, Relation, World};
use graze2d_level::Source;

use crate::crowding::count_meeting_boxes;

/// Pairs whose bounding boxes meet. Enough for a map of 2,000 × 2,000 tiles, each touching eight others.
const MAX_PAIRS: u64 = 20_000_000;

/// Where a shape is from. Prints as its name, which may be empty.
pub enum Origin {
    Scene(Box<str>),
    Map(Source),
}

impl Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scene(name) => name.fmt(out),
            Self::Map(source) => source.fmt(out),
        }
    }
}

/// What a report calls a body: its name, or else `#` and its index.
pub fn name(body: BodyRef<'_, Origin>) -> impl Display {
    fmt::from_fn(move |out| match body.data() {
        Origin::Scene(name) if name.is_empty() => write!(out, "#{}", body.id().index()),
        origin => origin.fmt(out),
    })
}

pub struct Level {
    /// Nothing is ever removed, so a body's index is that of its shape in the file.
    pub world: World<Origin>,
}

impl Level {
    pub fn new(bodies: impl Iterator<Item = Body<Origin>>) -> Result<Self, String> {
        let mut world = World::new();
        world.insert_all(bodies).map_err(|error| error.to_string())?;
        Ok(Self { world })
    }

    pub fn body(&self, id: BodyId) -> BodyRef<'_, Origin> {
        self.world.body(id).expect("ids come from this world, which loses no body")
    }

    /// All pairs, sorted.
    pub fn pairs(&mut self) -> Result<Vec<Pair>, String> {
        let count = self.world.len() as u64;
        if count * count / 2 > MAX_PAIRS {
            let near = count_meeting_boxes(&self.world.iter().map(|body| body.bounds()).collect::<Vec<_>>());
            if near > MAX_PAIRS {
                return Err(format!(
                    "the bounding boxes of {near} pairs of shapes meet, which is over the limit of {MAX_PAIRS}"
                ));
            }
        }
        let mut pairs = Vec::new();
        self.world.pairs(&mut pairs);
        pairs.sort_unstable_by_key(|pair| (pair.a.index(), pair.b.index()));
        Ok(pairs)
    }

    /// Whether a pair is no news to a designer: two tiles, or two parts of one object, that merely touch.
    pub fn is_seam(&self, pair: &Pair) -> bool {
        pair.relation == Relation::Touching
            && match (self.body(pair.a).data(), self.body(pair.b).data()) {
                // In maps from before objects had ids, all have the id 0.
                (Origin::Map(a), Origin::Map(b)) => a.id() == b.id() && a.id() != Some(0),
                _ => false,
            }
    }
}
