//! The fields of entities and levels, as properties.

use graze2d_level::geometry::{Point, Units, add};
use graze2d_level::reading::{Error, Result, quoted};
use serde_json::Value;

use crate::schema::Field;
use crate::{Properties, Property};

/// The text of all values in the chosen levels. A list of digits takes 16 times its length once it is read.
const MAX_BYTES: usize = 16 << 20;

/// Where the cells lie that a point counts in.
#[derive(Clone, Copy)]
pub struct PointCells {
    pub corner: Point,
    pub size: f64,
    pub units: Units,
}

#[derive(Default)]
pub struct FieldReader {
    bytes: usize,
}

impl FieldReader {
    /// A field that is null gives no property.
    pub fn read(&mut self, fields: &[Field], cells: PointCells) -> Result<Properties> {
        let mut properties = Properties::new();
        for Field { identifier, kind, value } in fields {
            let locate = |cause: String| Error::new(cause).within(format!("field {}", quoted(identifier)));
            self.bytes += value.get().len();
            if self.bytes > MAX_BYTES {
                return Err(locate(format!("the fields hold more than the limit of {} MiB", MAX_BYTES >> 20)));
            }
            let value = serde_json::from_str(value.get())
                .map_err(|error| locate(format!("its value cannot be read: {error}")))?;
            let kind = kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')).unwrap_or(kind);
            properties.extend(property(value, kind, cells).map(|property| (identifier.clone(), property)));
        }
        Ok(properties)
    }
}

fn property(value: Value, kind: &str, cells: PointCells) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(value) => Property::Bool(value),
        Value::Number(number) => match number.as_i64() {
            Some(whole) if kind != "Float" => Property::Int(whole),
            _ => Property::Float(number.as_f64()?),
        },
        Value::String(text) if kind == "Color" => Property::Color(text),
        Value::String(text) if kind == "FilePath" => Property::File(text),
        Value::String(text) => Property::String(text),
        Value::Array(items) => {
            Property::List(items.into_iter().filter_map(|item| property(item, kind, cells)).collect())
        }
        Value::Object(members) => {
            let members = members.into_iter().filter_map(|(name, value)| Some((name, property(value, "", cells)?)));
            let members = members.collect();
            Property::Class(if kind == "Point" { with_position(members, cells) } else { members })
        }
    })
}

/// Adds the middle of a point's cell, where it lies among the bodies.
fn with_position(mut point: Properties, cells: PointCells) -> Properties {
    if let [Some(column), Some(row)] = ["cx", "cy"].map(|name| point.get(name).and_then(Property::as_f64)) {
        let from_corner = [column, row].map(|index| (index + 0.5) * cells.size);
        let [x, y] = cells.units.point(add(cells.corner, from_corner));
        point.extend([("x".into(), Property::Float(x)), ("y".into(), Property::Float(y))]);
    }
    point
}
