//! The top level of a scene file: its version, and where its entries are.

use std::fmt;

use graze2d_level::reading::explain_json_error;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::values::{Key, shortened};
use crate::{Scene, entry, terrain};

/// The newest version of the format.
const VERSION: f64 = 3.0;
const MAX_SHAPES: usize = 5_000_000;
const MAX_WARNINGS: usize = 20;

/// Reads a scene, or says which shape is at fault, on which line, and why.
pub fn read(text: &str) -> Result<Scene, String> {
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let (outline, outcome) = Outline::of(text);
    // A newer file is refused as such, whatever else in it this version cannot make out.
    let mut allowance = terrain::Allowance::new(read_version(outline.version)?);
    outcome.map_err(|error| match &outline.shapes {
        Some(read) if outline.is_in_list && !error.is_data() => {
            format!("shape {}: {}", read.len(), explain_json_error(text, &error))
        }
        _ => explain_json_error(text, &error),
    })?;

    let entries = outline
        .shapes
        .ok_or(r#"this is neither a scene, which has a list called "shapes", nor a Tiled map, nor an LDtk project"#)?;
    let mut scene = Scene { bodies: Vec::with_capacity(entries.len()), warnings: Vec::new() };
    for (index, json) in entries.into_iter().map(RawValue::get).enumerate() {
        let locate = |cause: String| {
            let line = 1 + text[..json.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
            format!("shape {index}{} at line {line}: {cause}", entry::name_of(json).unwrap_or_default())
        };
        let entry = entry::read(json, &mut allowance).map_err(locate)?;
        if let Some(doubt) = entry.doubt.filter(|_| scene.warnings.len() < MAX_WARNINGS) {
            scene.warnings.push(locate(doubt));
        }
        scene.bodies.push(entry.body);
    }
    Ok(scene)
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Scene,
    Tiled,
    Ldtk,
}

/// Which reader a file is for, even if only so that it can say what is wrong.
#[doc(hidden)]
pub fn format_of(text: &str) -> Format {
    if text.trim_start().starts_with('<') {
        return Format::Tiled;
    }
    let mut outline = Outline { stops_at_shapes: true, ..Outline::default() };
    // A damaged file is judged by the keys that come before the damage.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(&mut outline);
    outline.other_format.filter(|_| outline.shapes.is_none()).unwrap_or(Format::Scene)
}

/// A scene that does not say is of version 1.
fn read_version(version: Option<&RawValue>) -> Result<u8, String> {
    let Some(json) = version.map(RawValue::get) else { return Ok(1) };
    match json.parse::<f64>() {
        Ok(version @ (1.0 | 2.0 | VERSION)) => Ok(version as u8),
        Ok(version) if version > VERSION => {
            Err(format!("the scene has version {}, but this graze reads only up to version {VERSION}", shortened(json)))
        }
        _ => Err(format!("version must be the number 1, 2 or {VERSION}, but is {}", shortened(json))),
    }
}

/// The top level of a file, as far as it could be read. The shapes are only found, not yet understood.
#[derive(Default)]
struct Outline<'a> {
    version: Option<&'a RawValue>,
    shapes: Option<Vec<&'a RawValue>>,
    is_in_list: bool,
    other_format: Option<Format>,
    stops_at_shapes: bool,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> (Self, serde_json::Result<()>) {
        let mut outline = Self::default();
        let mut reader = serde_json::Deserializer::from_str(text);
        let outcome = reader.deserialize_map(&mut outline).and_then(|()| reader.end());
        (outline, outcome)
    }
}

impl<'a> Visitor<'a> for &mut Outline<'a> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(r#"a scene such as {"shapes": [{"point": [1, 2]}]}"#)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            match &*key {
                "version" if self.version.is_none() => self.version = Some(map.next_value()?),
                "shapes" if self.shapes.is_none() => {
                    let shapes = self.shapes.insert(Vec::new());
                    if self.stops_at_shapes {
                        break;
                    }
                    self.is_in_list = true;
                    map.next_value_seed(List(shapes))?;
                    self.is_in_list = false;
                }
                "version" | "shapes" => return Err(de::Error::custom(format_args!("\"{key}\" is given twice"))),
                _ => {
                    self.other_format = self.other_format.or(match &*key {
                        "layers" | "orientation" | "tilesets" | "tilewidth" | "infinite" => Some(Format::Tiled),
                        "jsonVersion" | "defs" | "worldLayout" => Some(Format::Ldtk),
                        _ => None,
                    });
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }
}

struct List<'a, 'b>(&'b mut Vec<&'a RawValue>);

impl<'a> de::DeserializeSeed<'a> for List<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for List<'a, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(r#""shapes" to be a list"#)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element()? {
            if self.0.len() == MAX_SHAPES {
                return Err(de::Error::custom(format_args!(
                    "the scene has more than the limit of {MAX_SHAPES} shapes"
                )));
            }
            self.0.push(entry);
        }
        Ok(())
    }
}
