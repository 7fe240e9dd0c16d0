//! What a project says of IntGrid values and of tiles, as classes and properties.

use std::collections::HashMap;
use std::sync::Arc;

use graze2d_level::geometry::Point;
use graze2d_level::reading::{Clues, Error, Labels, Result, quoted};

use crate::schema::{self, LayerDefinition, TilesetDefinition};
use crate::{Properties, Property};

/// Tags of one tile or entity. The rules look through them one by one.
const MAX_TAGS: usize = 256;
/// Tagged tiles in all tilesets.
const MAX_TAGGED: usize = 1 << 20;

/// By the id of a tile, or by a value. Only those that have any are listed.
pub type LabelsById = HashMap<u32, Vec<Arc<Labels>>>;

#[derive(Default)]
pub struct Tileset {
    pub labels: Labels,
    pub tiles: LabelsById,
    /// The side of a tile, which need not be that of a layer's cells.
    pub tile_size: Option<u16>,
}

/// Each by its uid.
#[derive(Default)]
pub struct Definitions {
    pub values: HashMap<i64, LabelsById>,
    pub tilesets: HashMap<i64, Tileset>,
    /// For each layer, the point that a tile and its cell have in common, as a share of their sizes.
    pub tile_pivots: HashMap<i64, Point>,
}

impl Definitions {
    pub fn read(definitions: &schema::Definitions, clues: &mut Clues) -> Result<Self> {
        let tags = definitions.tilesets.iter().flat_map(|tileset| &tileset.enum_tags);
        if tags.map(|tag| tag.tile_ids.len()).sum::<usize>() > MAX_TAGGED {
            return Err(Error::new(format!("the tilesets hold more than the limit of {MAX_TAGGED} tagged tiles")));
        }
        let mut read = Self::default();
        for layer in &definitions.layers {
            read.values.insert(layer.uid, read_values(layer, clues));
            let pivot = [layer.tile_pivot_x, layer.tile_pivot_y];
            if !pivot.iter().all(|share| (0.0..=1.0).contains(share)) {
                let error = Error::new("tilePivotX and tilePivotY must be from 0 to 1");
                return Err(error.within(format!("layer {}", quoted(&layer.identifier))));
            }
            read.tile_pivots.insert(layer.uid, pivot);
        }
        for tileset in &definitions.tilesets {
            let locate = |error: Error| error.within(format!("tileset {}", quoted(&tileset.identifier)));
            read.tilesets.insert(tileset.uid, read_tileset(tileset, clues).map_err(locate)?);
        }
        Ok(read)
    }
}

fn read_values(layer: &LayerDefinition, clues: &mut Clues) -> LabelsById {
    let groups = layer.int_grid_values_groups.iter().filter_map(|group| Some((group.uid, group.identifier.as_ref()?)));
    let of_group = |name: &String| Labels {
        properties: [("group".into(), Property::String(name.clone()))].into(),
        ..Labels::default()
    };
    let groups: HashMap<_, _> = groups.map(|(uid, name)| (uid, Arc::new(of_group(name)))).collect();
    let mut values = LabelsById::new();
    for value in &layer.int_grid_values {
        let own = Labels { class: value.identifier.clone().unwrap_or_default(), ..Labels::default() };
        clues.note(&own);
        let group = value.group_uid.and_then(|uid| groups.get(&uid)).cloned();
        group.iter().for_each(|labels| clues.note(labels));
        values.insert(value.value, [Arc::new(own)].into_iter().chain(group).collect());
    }
    values
}

fn read_tileset(tileset: &TilesetDefinition, clues: &mut Clues) -> Result<Tileset> {
    check_tag_count(tileset.enum_tags.len())?;
    if tileset.tile_grid_size == Some(0) {
        return Err(Error::new("tileGridSize must not be 0"));
    }
    let mut tiles = LabelsById::new();
    for tag in &tileset.enum_tags {
        let labels = tag_labels(&tag.enum_value_id);
        clues.note(&labels);
        for &id in &tag.tile_ids {
            let of_tile = tiles.entry(id).or_default();
            if of_tile.last().is_none_or(|last| !Arc::ptr_eq(last, &labels)) {
                of_tile.push(labels.clone());
            }
        }
    }
    let data: HashMap<_, _> = tileset.custom_data.iter().map(|data| (data.tile_id, &data.data)).collect();
    for (id, text) in data {
        let properties = [("data".into(), Property::String(text.clone()))].into();
        tiles.entry(id).or_default().push(Labels { properties, ..Labels::default() }.into());
    }
    let labels = Labels { name: tileset.identifier.clone(), ..Labels::default() };
    clues.note_tileset(&labels);
    Ok(Tileset { labels, tiles, tile_size: tileset.tile_grid_size })
}

pub fn check_tag_count(count: usize) -> Result<()> {
    if count > MAX_TAGS { Err(Error::new(format!("it has more than the limit of {MAX_TAGS} tags"))) } else { Ok(()) }
}

/// A tag is a class, and a property that is true.
pub fn tag_labels(tag: &str) -> Arc<Labels> {
    let properties = Properties::from([(tag.into(), Property::Bool(true))]);
    Labels { class: tag.into(), properties, ..Labels::default() }.into()
}
