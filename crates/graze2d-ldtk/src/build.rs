//! A parsed project to bodies: level by level, and in each layer by layer.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use graze2d::Rect;
use graze2d_level::geometry::{Piece, Point, add, rounded};
use graze2d_level::reading::{
    Bodies, Clues, Description, Error, Judge, Labels, Part, Result, Subject, listed, quoted, resolve,
};

use crate::cells::OpenLayer;
use crate::definitions::{Definitions, Tileset, check_tag_count, tag_labels};
use crate::fields::{FieldReader, PointCells};
use crate::files::{Files, open};
use crate::layout::{PlacedLevel, choose_levels};
use crate::schema::{Entity, LayerInstance, LayerKind, Level, Project};
use crate::{Layer, Map, Properties, Property, Rules};

/// The editor's own default.
const USUAL_GRID_SIZE: u16 = 16;

/// A pivot is a share of the size. The editor keeps it from 0 to 1.
const FARTHEST_PIVOT: f64 = 1000.0;

pub fn build_map(path: &Path, project: &Project, rules: &Rules, names: &[String], files: &mut Files) -> Result<Map> {
    let (levels, warning) = choose_levels(project, names)?;
    warning.into_iter().for_each(|warning| files.warn(path, warning));
    let units = rules.units();
    let rules = &Judge::new(rules);
    let mut clues = Clues::new(rules);
    let grid_size = project.default_grid_size.unwrap_or(USUAL_GRID_SIZE);
    let mut builder = Builder {
        rules,
        definitions: Definitions::read(&project.defs, &mut clues)?,
        grid_size: grid_size.into(),
        bodies: Bodies::new(units),
        fields: FieldReader::default(),
        clues,
        entity_count: 0,
        names_met: HashSet::new(),
    };
    // All are asked for before any is parsed. A caller that must wait for files then learns of them all in one try.
    let own_file = |placed: &PlacedLevel| {
        let name = placed.level.external_rel_path.as_ref().filter(|_| placed.level.layer_instances.is_none())?;
        let file = resolve(path, name);
        Some((files.read(&file, "level"), file))
    };
    let own_files: Vec<_> = levels.iter().map(own_file).collect();
    let mut loaded = Vec::new();
    for (placed, own_file) in levels.iter().zip(own_files) {
        let mut add_level = |level: &Level| {
            builder
                .add_level(placed, level)
                .map_err(|error| error.within(format!("level {}", quoted(&level.identifier))))
        };
        let properties = match own_file {
            Some((bytes, file)) => open(&file, "level", bytes?, |level| add_level(&level))?,
            None => add_level(placed.level)?,
        };
        let size = [placed.level.px_wid, placed.level.px_hei].map(f64::from);
        let [first, last] = [placed.corner, add(placed.corner, size)].map(|corner| rounded(units.point(corner)));
        let bounds = Rect::from_corners(first, last);
        loaded.push((placed.level.identifier.clone(), bounds, properties));
    }

    if let Some(name) =
        rules.layer_names().iter().chain(rules.solid_names()).find(|name| !builder.names_met.contains(name))
    {
        let known = listed(project.defs.layers.iter().map(|layer| &layer.identifier));
        return Err(Error::new(format!("no layer is called {}; the project has {known}", quoted(name))));
    }
    for warning in builder.clues.warnings(!builder.bodies.list.is_empty()) {
        files.warn(path, warning);
    }
    let size = loaded.iter().map(|level| level.1).reduce(|all, one| all.union(&one)).unwrap_or_default().size();
    let properties = loaded.first().map(|level| level.2.clone()).unwrap_or_default();
    let sizes = [size, units.size([grid_size.into(); 2]).into()];
    let mut map = Map::new(builder.bodies.list, std::mem::take(&mut files.warnings), properties, sizes);
    loaded.into_iter().for_each(|(name, bounds, properties)| map.add_level(name, bounds, properties));
    Ok(map)
}

struct Builder<'a> {
    rules: &'a Judge<'a>,
    definitions: Definitions,
    /// The project's default, which the points in a level's fields count in.
    grid_size: f64,
    bodies: Bodies,
    fields: FieldReader,
    clues: Clues<'a>,
    entity_count: u32,
    /// Those of the rules' names of layers that have picked one.
    names_met: HashSet<&'a String>,
}

fn named(name: &str, properties: Properties) -> Labels {
    Labels { name: name.into(), class: String::new(), properties }
}

impl Builder<'_> {
    /// `level` is the one of `placed`, or what its file holds. Returns its fields.
    fn add_level(&mut self, placed: &PlacedLevel, level: &Level) -> Result<Properties> {
        let instances =
            level.layer_instances.as_ref().ok_or_else(|| Error::new("layerInstances is null or missing"))?;
        let properties = self.fields.read(
            &level.field_instances,
            PointCells { corner: placed.corner, size: self.grid_size, units: self.rules.units() },
        )?;
        let world =
            (!placed.world.is_empty()).then(|| Layer::new(named(placed.world, Properties::new()), true, None, false));
        let group = Layer::new(named(&level.identifier, properties.clone()), true, world.as_ref(), false);
        self.clues.note_layer(&group);
        for instance in instances {
            let locate = |error: Error| error.within(format!("layer {}", quoted(&instance.identifier)));
            self.add_layer(instance, &group, placed.corner).map_err(locate)?;
        }
        Ok(properties)
    }

    fn add_layer(&mut self, instance: &LayerInstance, level: &Arc<Layer>, corner: Point) -> Result<()> {
        let rules = self.rules;
        let layer = Layer::new(
            named(&instance.identifier, Properties::new()),
            instance.visible != Some(false),
            Some(level),
            true,
        );
        let names = rules.layer_names().iter().chain(rules.solid_names());
        self.names_met.extend(names.filter(|name| layer.is_among(std::slice::from_ref(name))));
        let is_solid = layer.is_among(rules.solid_names()) && instance.kind != LayerKind::Entities;
        if instance.kind == LayerKind::Entities && rules.solid_names().iter().any(|name| layer.is_called(name)) {
            return Err(Error::new("it cannot be solid, as it is not a tile layer"));
        } else if !(is_solid || rules.layer_names().is_empty() || layer.is_among(rules.layer_names())) {
            return Ok(());
        }
        let corner = add(corner, [instance.offset_x, instance.offset_y].map(f64::from));
        self.clues.note_layer(&layer);
        let open = OpenLayer { instance, layer, corner, is_solid, rules };
        open.check_size()?;
        match instance.kind {
            LayerKind::Entities => {
                return instance.entity_instances.iter().try_for_each(|entity| {
                    self.add_entity(entity, &open)
                        .map_err(|error| error.within(format!("entity {}", quoted(&entity.identifier))))
                });
            }
            LayerKind::IntGrid => {
                open.add_values(self.definitions.values.get(&instance.layer_def_uid), &mut self.bodies)?
            }
            LayerKind::Tiles | LayerKind::AutoLayer => self.clues.note_tile_layer(&instance.identifier),
        }
        let tileset = instance.tileset_uid.and_then(|uid| self.definitions.tilesets.get(&uid));
        let pivot = self.definitions.tile_pivots.get(&instance.layer_def_uid).copied().unwrap_or_default();
        open.add_tiles(tileset.unwrap_or(&Tileset::default()), pivot, &mut self.bodies)
    }

    fn add_entity(&mut self, entity: &Entity, open: &OpenLayer) -> Result<()> {
        check_tag_count(entity.tags.len())?;
        if entity.pivot.iter().any(|share| share.abs() > FARTHEST_PIVOT) {
            return Err(Error::new(format!("__pivot must be from -{FARTHEST_PIVOT} to {FARTHEST_PIVOT}")));
        }
        let cells = PointCells { corner: open.corner, size: open.instance.grid_size.into(), units: self.rules.units() };
        let mut properties = self.fields.read(&entity.field_instances, cells)?;
        properties.entry("iid".into()).or_insert_with(|| Property::String(entity.iid.clone()));
        let own = Labels { name: String::new(), class: entity.identifier.clone(), properties };
        let labels: Vec<_> = [Arc::new(own)].into_iter().chain(entity.tags.iter().map(|tag| tag_labels(tag))).collect();
        self.entity_count += 1;
        let verdict =
            self.rules.judge(&Subject { labels: &labels, tile: None, tileset: None, layer: Some(&open.layer) }, false);
        if !verdict.is_kept || self.rules.has_idle_rule() {
            labels.iter().for_each(|labels| self.clues.note(labels));
        }
        if !verdict.is_kept {
            return Ok(());
        }
        let size = [entity.width, entity.height].map(f64::from);
        let corner = [0, 1].map(|axis| -entity.pivot[axis] * size[axis]);
        let description = Description::new(&open.layer, Some(self.entity_count), None, labels).into();
        let part = Part { piece: Piece::Rect(corner, add(corner, size)), description, role: verdict.role };
        self.bodies.add(&[part], entity.px.map(f64::from), open.corner, [0; 2])
    }
}
