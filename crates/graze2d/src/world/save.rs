//! Worlds and ids under `serde`. Users store this form, so any change to it needs a new version.

use super::body::Plan;
use super::geometry::Geometry;
use super::id::Ids;
use super::record::{FIXED, Traits};
use super::{BodyId, BodyRef, Scratch, Space, World};
use crate::broad::tree::{Entry, Layout, Tree};
use crate::math::{Rotation, Vec2};
use crate::shape::{Rect, Shape};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct SavedWorld<T> {
    /// First, so that a later format is refused before any of it is misread.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    bodies: Vec<SavedBody<T>>,
    /// The last id of each index that has no body. The last of them is reused first.
    removed: Vec<BodyId>,
    /// The pairs that overlapped at the last call of `events`.
    overlaps: Vec<[BodyId; 2]>,
    /// Decides only the order of results. Without it the trees are built anew.
    trees: Option<SavedTrees>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Body")]
struct SavedBody<T> {
    id: BodyId,
    shape: Shape,
    position: Vec2,
    rotation: Rotation,
    layers: u32,
    mask: u32,
    fixed: bool,
    sensor: bool,
    one_way: Option<Vec2>,
    data: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Trees")]
struct SavedTrees {
    fixed: Layout,
    moving: Layout,
    /// The index of each moving body that has leeway, and that leeway.
    leeways: Vec<(u32, Rect)>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => {
            Err(D::Error::custom(format_args!("the world has format version {other}; this graze2d reads {VERSION}")))
        }
    }
}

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
        SavedWorld {
            version: VERSION,
            bodies: self.iter().map(save_body).collect(),
            removed: self.space.ids.removed().collect(),
            overlaps: self.overlaps.clone(),
            trees: Some(save_trees(&self.space)),
        }
        .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for World<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_world(SavedWorld::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn save_body<T>(body: BodyRef<'_, T>) -> SavedBody<&T> {
    SavedBody {
        id: body.id(),
        shape: body.local_shape().clone(),
        position: body.position(),
        rotation: body.rotation(),
        layers: body.layers(),
        mask: body.mask(),
        fixed: body.is_fixed(),
        sensor: body.is_sensor(),
        one_way: body.geometry.one_way(),
        data: body.data(),
    }
}

fn save_trees(space: &Space) -> SavedTrees {
    let leeways = space.geometry.iter().zip(0..).filter_map(|(geometry, index)| Some((index, geometry.leeway()?)));
    SavedTrees { fixed: space.fixed.layout(), moving: space.moving.layout(), leeways: leeways.collect() }
}

fn load_world<T>(saved: SavedWorld<T>) -> Result<World<T>, String> {
    let living: Vec<BodyId> = saved.bodies.iter().map(|body| body.id).collect();
    let ids = Ids::restore(&living, &saved.removed)?;
    check_overlaps(&ids, &saved.overlaps)?;

    let count = ids.generations.len();
    let (geometry, traits) = (vec![Geometry::VACANT; count], vec![Traits::default(); count]);
    let mut space = Space { ids, geometry, traits, ..Space::default() };
    let mut all_data: Vec<Option<T>> = (0..count).map(|_| None).collect();
    let mut entries = vec![None; count];
    for SavedBody { id, shape, position, rotation, layers, mask, fixed, sensor, one_way, data } in saved.bodies {
        let plan = Plan { shape, position, rotation, layers, mask, fixed, sensor, one_way };
        let (geometry, traits) = plan.check().map_err(|error| format!("body {}: {error}", id.to_bits()))?;
        entries[id.index()] = Some(space.record(id.index(), geometry, traits));
        all_data[id.index()] = Some(data);
    }
    load_trees(&mut space, saved.trees, entries).ok_or("the world's `trees` do not fit its bodies")?;
    Ok(World { space, data: all_data, overlaps: saved.overlaps, scratch: Scratch::default() })
}

fn load_trees(space: &mut Space, saved: Option<SavedTrees>, mut entries: Vec<Option<Entry>>) -> Option<()> {
    let Some(SavedTrees { fixed, moving, leeways }) = saved else {
        let (moving, fixed): (Vec<_>, Vec<_>) = entries.into_iter().flatten().partition(|entry| entry.key & FIXED == 0);
        space.fixed.insert_all(&fixed);
        space.moving.insert_all(&moving);
        return Some(());
    };
    for (index, leeway) in leeways {
        let index = index as usize;
        let entry = entries.get_mut(index)?.as_mut().filter(|entry| entry.key & FIXED == 0)?;
        space.geometry[index].set_leeway(leeway);
        *entry = space.traits[index].entry(&space.geometry[index]);
    }
    let mut load = |layout, flag| {
        Tree::from_layout(layout, &mut |index| entries.get_mut(index)?.take().filter(|entry| entry.key & FIXED == flag))
    };
    (space.fixed, space.moving) = (load(&fixed, FIXED)?, load(&moving, 0)?);
    entries.iter().all(Option::is_none).then_some(())
}

fn check_overlaps(ids: &Ids, overlaps: &[[BodyId; 2]]) -> Result<(), &'static str> {
    let indices = |[a, b]: &[BodyId; 2]| (a.index(), b.index());
    let sorted = overlaps.is_sorted_by(|first, second| indices(first) < indices(second) && first < second);
    let sound = |&[a, b]: &[BodyId; 2]| a.index() < b.index() && ids.has_issued(a) && ids.has_issued(b);
    match sorted && overlaps.iter().all(sound) {
        true => Ok(()),
        false => Err("the world's `overlaps` must be sorted pairs of its ids"),
    }
}

impl Ids {
    /// The last id of each index without a body: the retired ones, and then the free ones in their order.
    fn removed(&self) -> impl Iterator<Item = BodyId> {
        let retired = (0..self.generations.len()).filter(|&index| self.generations[index] == 0);
        let vacant = retired.chain(self.free.iter().map(|&index| index as usize));
        vacant.map(|index| BodyId::new(index, self.generations[index].wrapping_sub(1)))
    }

    fn restore(living: &[BodyId], removed: &[BodyId]) -> Result<Self, String> {
        let count = living.len() + removed.len();
        if count > Self::MAX_COUNT {
            return Err(format!("{}", crate::Error::TooManyBodies));
        }
        let mut ids = Self { generations: vec![0; count], free: Vec::new() };
        for id in living.iter().chain(removed) {
            match ids.generations.get_mut(id.index()) {
                Some(generation @ 0) if id.generation() % 2 == 1 => *generation = id.generation(),
                _ => return Err(format!("the id {} is repeated, or is not one of this world", id.to_bits())),
            }
        }
        removed.iter().for_each(|id| ids.revoke(id.index()));
        Ok(ids)
    }

    fn has_issued(&self, id: BodyId) -> bool {
        let now = self.generations.get(id.index());
        id.generation() % 2 == 1 && now.is_some_and(|&now| now == 0 || id.generation() <= now)
    }
}
