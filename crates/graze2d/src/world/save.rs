//! Worlds and ids under `serde`. Users store this form, so any change to it needs a new version.
//!
//! Version 1 ends in `trees`, which are read and dropped. Version 2 has `stances` and `attachments` in their place, and then `index`, a list
//! of numbers that decides only the order of results. Its first number names its form, so a later index needs no later version.
//! Version 3 has more fields in a stance, and ends in `swept`.

use super::body::BodyDef;
use super::pairs::sort_key;
use super::storage::key::FIXED;
use super::storage::{Home, Ids, Seat};
use super::{BodyId, BodyRef, BodyStore, ForTheMover, MoverState, Stance, World};
use crate::broad::lanes::Corners;
use crate::broad::tree::{Entry, Tree, index_of};
use crate::math::{Rotation, Vec2};
use crate::shape::{Rect, SavedShape, Shape, ShapeLoader};
use crate::sort::sort_by_key;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::marker::PhantomData;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 3;

/// This form of index holds the slot of each moving body, in the order of `bodies`, and then the layout of the tree of
/// the fixed ones.
const INDEX_FORM: u32 = 1;

const UNFIT_INDEX: &str = "the world's `index` does not fit its bodies; if they were edited, delete it";

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct SavedWorld<T> {
    /// First, so that a later format is refused before any of it is misread.
    version: Version,
    bodies: Bodies<T>,
    /// The last id of each index that has no body. The last of them is reused first.
    removed: Vec<BodyId>,
    /// The pairs that overlapped at the last call of `events`, sorted.
    overlaps: Vec<[BodyId; 2]>,
    /// Only for the bodies that remember anything.
    #[serde(default)]
    stances: Vec<(BodyId, Stance)>,
    /// Each child, with its place on its parent.
    #[serde(default)]
    attachments: Vec<(BodyId, Seat)>,
    /// Without it the trees are built anew.
    index: Option<Vec<u32>>,
    /// Each swept body, with where its way starts.
    #[serde(default)]
    swept: Vec<(BodyId, Vec2)>,
}

/// Each shape is loaded as soon as it has been read, so that the copies of one never take memory together.
#[derive(Serialize)]
#[serde(transparent)]
struct Bodies<T>(Vec<SavedBody<Shape, T>>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Body")]
struct SavedBody<S, T> {
    id: BodyId,
    shape: S,
    position: Vec2,
    rotation: Rotation,
    layers: u32,
    mask: u32,
    fixed: bool,
    sensor: bool,
    one_way: Option<Vec2>,
    data: T,
}

/// A format version that this release reads.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1..=VERSION => Ok(Self(version)),
            _ => Err(format!("the world has format version {version}; this graze2d reads 1 to {VERSION}")),
        }
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

/// The `trees` of version 1, as a format without names holds them.
type Version1Trees = (Version1Tree, Version1Tree, Vec<(u32, Rect)>);
type Version1Tree = (u8, Vec<(u8, Option<Corners>, u32, f32)>, Vec<u32>, u32, u32, u32);

type Version2Stances = Vec<(BodyId, <ForTheMover as MoverState>::Version2Stance)>;

impl Serialize for BodyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BodyId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}

impl<T: Serialize> Serialize for World<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut overlaps = self.overlaps.clone();
        sort_by_key(&mut overlaps, |&pair| sort_key(pair));
        let stances = self.store.ids.living().map(|id| (id, *self.store.stance(id)));
        let start_of = |id: BodyId| Some((id, self.store.sweeps.start(id, self.store.ids.home(id).ok()?)?));
        SavedWorld {
            version: Version(VERSION),
            bodies: Bodies(self.iter().map(save_body).collect()),
            removed: self.store.ids.removed(),
            overlaps,
            stances: stances.filter(|(_, stance)| *stance != Stance::default()).collect(),
            attachments: self
                .store
                .ids
                .living()
                .filter_map(|id| Some((id, *self.store.attachments.seat(id)?)))
                .collect(),
            index: Some(save_index(&self.store)),
            swept: self.store.ids.living().filter_map(start_of).collect(),
        }
        .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for World<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] =
            &["version", "bodies", "removed", "overlaps", "stances", "attachments", "index", "swept"];
        load_world(deserializer.deserialize_struct("World", FIELDS, AnyVersion(PhantomData))?).map_err(D::Error::custom)
    }
}

struct AnyVersion<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnyVersion<T> {
    type Value = SavedWorld<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a saved world")
    }

    /// With names, the fields of other versions are simply missing or unknown.
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        SavedWorld::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version: Version = next_field(&mut fields, "version")?;
        let bodies = next_field(&mut fields, "bodies")?;
        let removed = next_field(&mut fields, "removed")?;
        let overlaps = next_field(&mut fields, "overlaps")?;
        let (stances, attachments, swept) = Default::default();
        let mut world = SavedWorld { version, bodies, removed, overlaps, stances, attachments, index: None, swept };
        if version.0 == 1 {
            next_field::<Option<Version1Trees>, _>(&mut fields, "trees")?;
        } else {
            world.stances = match version.0 {
                2 => Vec::from_iter(
                    next_field::<Version2Stances, _>(&mut fields, "stances")?
                        .into_iter()
                        .map(|(id, old)| (id, old.into())),
                ),
                _ => next_field(&mut fields, "stances")?,
            };
            world.attachments = next_field(&mut fields, "attachments")?;
            world.index = next_field(&mut fields, "index")?;
        }
        if version.0 >= 3 {
            world.swept = next_field(&mut fields, "swept")?;
        }
        Ok(world)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Bodies<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bodies<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a sequence of bodies")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut bodies: A) -> Result<Self, A::Error> {
        let mut loader = ShapeLoader::default();
        while let Some(body) = bodies.next_element::<SavedBody<SavedShape, T>>()? {
            let SavedBody { id, shape, position, rotation, layers, mask, fixed, sensor, one_way, data } = body;
            let shape = loader.load(shape).map_err(A::Error::custom)?;
            self.0.push(SavedBody { id, shape, position, rotation, layers, mask, fixed, sensor, one_way, data });
        }
        Ok(self)
    }
}

fn next_field<'de, F: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A, name: &'static str) -> Result<F, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::missing_field(name))
}

fn save_body<T>(body: BodyRef<'_, T>) -> SavedBody<Shape, &T> {
    SavedBody {
        id: body.id(),
        shape: body.local_shape().clone(),
        position: body.position(),
        rotation: body.rotation(),
        layers: body.layers(),
        mask: body.mask(),
        fixed: body.is_fixed(),
        sensor: body.is_sensor(),
        one_way: body.attributes.one_way(),
        data: body.data(),
    }
}

fn save_index(store: &BodyStore) -> Vec<u32> {
    let mut words = vec![INDEX_FORM];
    for id in store.ids.living() {
        if let Ok(Home::Moving(slot)) = store.ids.home(id) {
            words.push(slot as u32);
        }
    }
    store.fixed.tree.write_layout(&mut words);
    words
}

fn load_world<T>(saved: SavedWorld<T>) -> Result<World<T>, String> {
    let count = check_ids(saved.bodies.0.iter().map(|body| body.id).chain(saved.removed.iter().copied()))?;
    let mut index =
        saved.index.map(Vec::into_iter).and_then(|mut words| (words.next()? == INDEX_FORM).then_some(words));
    let mut world = World::new();
    let store = &mut world.store;
    let mut entries = Vec::new();
    let mut starts = BTreeMap::new();
    starts.extend(saved.swept);
    if let Some((id, _)) = starts.iter().find(|(_, start)| !start.is_finite()) {
        return Err(format!("the start of the swept body {} is not finite", id.to_bits()));
    }
    let mut taken_slots = vec![false; count];
    for SavedBody { id, shape, position, rotation, layers, mask, fixed, sensor, one_way, data } in saved.bodies.0 {
        let start = starts.remove(&id);
        let def = BodyDef { shape, position, rotation, layers, mask, fixed, sensor, swept: start.is_some(), one_way };
        let pose = def.validate().map_err(|error| format!("body {}: {error}", id.to_bits()))?;
        let home = match &mut index {
            _ if fixed => Home::Fixed,
            Some(words) => Home::Moving(read_slot(words, &mut taken_slots).ok_or(UNFIT_INDEX)?),
            None => Home::Moving(store.moving.free_slot()),
        };
        store.ids.enter(id, home);
        entries.extend(store.add_at(id, home, def, pose));
        store.sweeps.set_start(id, home, start);
        world.data.insert(id.index(), data);
    }
    if let Some(id) = starts.keys().next() {
        return Err(format!("the world's `swept` name {}, which is no body", id.to_bits()));
    }
    for id in saved.removed {
        store.ids.enter(id, Home::Fixed);
        store.ids.revoke(id);
    }
    if let Some(words) = index {
        let fixed: Vec<_> = entries.extract_if(.., |entry| entry.key & FIXED != 0).collect();
        read_tree(&mut store.fixed.tree, words, fixed.iter().copied(), count).ok_or(UNFIT_INDEX)?;
        store.fixed.enter_in_cells(&fixed);
    }
    store.enter_all(entries.into_iter());
    for (id, stance) in saved.stances {
        store.ids.home(id).map_err(|_| format!("the world's `stances` name {}, which is no body", id.to_bits()))?;
        if !ForTheMover::is_sound(&stance) {
            return Err(format!("the stance of body {} holds a bad number", id.to_bits()));
        }
        store.set_stance(id, stance);
    }
    load_attachments(store, &saved.attachments)?;
    check_overlaps(&store.ids, &saved.overlaps)?;
    world.overlaps = saved.overlaps;
    Ok(world)
}

fn load_attachments(store: &mut BodyStore, attachments: &[(BodyId, Seat)]) -> Result<(), String> {
    for &(child, seat) in attachments {
        let are_bodies = store.body(child).is_ok() && store.body(seat.parent).is_ok();
        if !are_bodies || store.parent(child).is_some() || !seat.position.is_finite() {
            return Err(format!("the attachment of {} is repeated, names no body or is not finite", child.to_bits()));
        }
        store.attachments.link_up(child, seat);
    }
    // The bodies of a cycle descend from no root.
    let roots = store.ids.living().filter(|&id| store.parent(id).is_none());
    match roots.flat_map(|root| store.descendants(root)).count() == attachments.len() {
        true => Ok(()),
        false => Err("the world's `attachments` hold a cycle".to_string()),
    }
}

/// Checks that the ids use each index below their count exactly once, and returns that count.
fn check_ids(ids: impl Iterator<Item = BodyId> + Clone) -> Result<usize, String> {
    let count = ids.clone().count();
    Ids::default().check_room(count).map_err(|error| error.to_string())?;
    let mut is_seen = vec![false; count];
    for id in ids {
        match is_seen.get_mut(id.index()) {
            Some(is_seen @ false) if id.generation() % 2 == 1 => *is_seen = true,
            _ => return Err(format!("the id {} is repeated, or is not one of this world", id.to_bits())),
        }
    }
    Ok(count)
}

fn read_slot(words: &mut impl Iterator<Item = u32>, taken_slots: &mut [bool]) -> Option<usize> {
    let slot = words.next()? as usize;
    let was_taken = core::mem::replace(taken_slots.get_mut(slot)?, true);
    (!was_taken).then_some(slot)
}

/// `count` is above the index of every entry.
fn read_tree(
    tree: &mut Tree,
    mut words: impl Iterator<Item = u32>,
    entries: impl Iterator<Item = Entry>,
    count: usize,
) -> Option<()> {
    let mut unclaimed = vec![None; count];
    entries.for_each(|entry| unclaimed[index_of(entry.key)] = Some(entry));
    tree.read_layout(&mut words, &mut |index| unclaimed.get_mut(index)?.take())?;
    (unclaimed.iter().all(Option::is_none) && words.next().is_none()).then_some(())
}

fn check_overlaps(ids: &Ids, overlaps: &[[BodyId; 2]]) -> Result<(), &'static str> {
    let is_sorted = overlaps.is_sorted_by(|&first, &second| sort_key(first) < sort_key(second));
    let is_sound = |&[a, b]: &[BodyId; 2]| a.index() < b.index() && ids.has_issued(a) && ids.has_issued(b);
    match is_sorted && overlaps.iter().all(is_sound) {
        true => Ok(()),
        false => Err("the world's `overlaps` must be sorted pairs of its ids"),
    }
}
