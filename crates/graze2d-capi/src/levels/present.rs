//! The readers, in a library that has them.

use super::source::{graze_property, graze_source_info};
use super::*;
use crate::status::GRAZE_ERROR_BAD_DATA;
use graze2d::Rect;
use graze2d_binding::levels::{self, Map, Properties, Property, Read, Rules, Source};
use std::ffi::CString;
use std::io;
use std::path::Path;
use std::sync::Arc;

pub struct LoadedMap {
    map: Map,
    /// The map's own, which each source shares.
    properties: Arc<Properties>,
}

pub struct FoundSource {
    source: Source,
    map_properties: Arc<Properties>,
}

fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items
        .get(index)
        .ok_or_else(|| Failure::invalid(format!("there is no index {index}: the map has {} {what}", items.len())))
}

unsafe fn add_rule(rules: Rules, rule: &graze_rule, levels: &mut Vec<String>) -> Result<Rules> {
    let text = || unsafe { text(rule.text, "text") };
    Ok(match rule.kind {
        GRAZE_RULE_LAYER => rules.layer(text()?),
        GRAZE_RULE_SOLID => rules.solid(text()?),
        GRAZE_RULE_KEEP => rules.keep(&text()?),
        GRAZE_RULE_SKIP => rules.skip(&text()?),
        GRAZE_RULE_SENSOR => rules.sensor(&text()?),
        GRAZE_RULE_ONE_WAY => rules.one_way(&text()?, rule.normal.checked("normal")?),
        GRAZE_RULE_SHAPE => rules.shape(&text()?, unsafe { rule.shape.checked("shape")? }),
        GRAZE_RULE_FILL_CLOSED_POLYLINES => rules.fill_closed_polylines(),
        GRAZE_RULE_GRIDS => rules.grids(),
        GRAZE_RULE_PIXELS_PER_UNIT => rules.pixels_per_unit(rule.number),
        GRAZE_RULE_Y_UP => rules.y_up(),
        GRAZE_RULE_LEVEL => {
            levels.push(text()?);
            rules
        }
        kind => return Err(Failure::invalid(format!("`kind` is {kind}, which is no GRAZE_RULE_ constant"))),
    })
}

impl LoadedMap {
    pub unsafe fn load(path: &str, given: &[graze_rule], read: graze_read_fn, context: *mut c_void) -> Result<Self> {
        let mut rules = Rules::new();
        let mut names = Vec::new();
        for (index, rule) in given.iter().enumerate() {
            rules =
                unsafe { add_rule(rules, rule, &mut names) }.map_err(|it| it.within(format_args!("rules[{index}]")))?;
        }
        let mut from_callback = read.map(|read| {
            move |path: &Path| {
                // Asset stores know only this separator.
                let path = CString::new(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))?;
                let mut bytes = std::ptr::null();
                let mut count = 0;
                let is_found = unsafe { read(context, path.as_ptr(), &mut bytes, &mut count) };
                let bytes = is_found.then(|| unsafe { array(bytes, count, "bytes") }.ok()).flatten();
                bytes.map(<[u8]>::to_vec).ok_or_else(|| io::Error::other("`read` gave no bytes"))
            }
        });
        let map = levels::load(Path::new(path), rules, &names, from_callback.as_mut().map(|read| read as Read));
        let map = map.map_err(|error| Failure::new(GRAZE_ERROR_BAD_DATA, error))?;
        // Those of an LDtk project are its first level's, which is not every body's.
        let properties = if map.levels.is_empty() { map.properties.clone() } else { Properties::new() };
        Ok(Self { map, properties: properties.into() })
    }

    pub fn info(&self) -> graze_map_info {
        let Map { bodies, warnings, levels, size, tile_size, .. } = &self.map;
        graze_map_info {
            body_count: bodies.len(),
            warning_count: warnings.len(),
            level_count: levels.len(),
            size: (*size).into(),
            tile_size: (*tile_size).into(),
        }
    }

    pub fn warning(&self, index: usize) -> Result<&str> {
        item(&self.map.warnings, index, "warnings").map(String::as_str)
    }

    pub fn level(&self, index: usize) -> Result<(&str, Rect)> {
        item(&self.map.levels, index, "levels").map(|level| (&*level.name, level.bounds))
    }

    pub fn body(&self, index: usize) -> Result<(Shape, graze_body_options)> {
        let body = item(&self.map.bodies, index, "bodies")?;
        let options = graze_body_options {
            fixed: 1,
            sensor: body.is_sensor.into(),
            one_way: body.one_way.unwrap_or_default().into(),
            user_data: std::ptr::without_provenance_mut(index),
            ..graze_body_options::default()
        };
        Ok((body.shape.clone(), options))
    }

    /// `part` is with the shape that the body now has.
    pub fn source(&self, index: usize, part: Option<(&Shape, u32)>) -> Result<FoundSource> {
        let whole = &item(&self.map.bodies, index, "bodies")?.source;
        let source = part.map_or_else(|| whole.clone(), |(shape, part)| whole.at_part(shape, part));
        Ok(FoundSource { source, map_properties: self.properties.clone() })
    }
}

impl FoundSource {
    pub fn texts(&self) -> [String; 3] {
        [self.source.name().into(), self.source.class().into(), levels::layer_path(&self.source)]
    }

    pub fn info(&self, [name, kind, layer]: [*const c_char; 3]) -> graze_source_info {
        let [id, tile] = [self.source.id(), self.source.tile()].map(|id| id.map_or(-1, i64::from));
        let [column, row] = self.source.cell().unwrap_or_default();
        graze_source_info { name, kind, layer, id, tile, column, row, visible: self.source.layer().is_visible() }
    }

    /// With its text.
    pub fn property(&self, path: &str) -> (graze_property, &str) {
        let mut steps = path.split('/');
        let nested = || {
            let first = self.inherited(steps.next()?)?;
            steps.try_fold(first, |outer, step| match outer {
                Property::Class(members) => members.get(step),
                Property::List(items) => items.get(step.parse::<usize>().ok()?),
                _ => None,
            })
        };
        let Some(property) = self.inherited(path).or_else(nested) else { return Default::default() };
        let number = match *property {
            Property::Bool(value) => value.into(),
            Property::Object(id) => id.into(),
            _ => property.as_f64().unwrap_or_default(),
        };
        let count = if let Property::List(items) = property { items.len() } else { 0 };
        (graze_property { found: true, number, count }, property.as_str().unwrap_or_default())
    }

    fn inherited(&self, name: &str) -> Option<&Property> {
        let mut outer = levels::layers(&self.source).map(|layer| layer.properties()).chain([&*self.map_properties]);
        self.source.property(name).or_else(|| outer.find_map(|properties| properties.get(name)))
    }
}
