//! Custom properties.

use std::collections::BTreeMap;

use crate::document::{Content, Element, Scalar};
use crate::error::{Result, quoted};

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
///
/// ```
/// use graze2d_tiled::Property;
///
/// let speed = Property::Int(40);
/// assert_eq!(speed.as_f64(), Some(40.0));
/// assert_eq!(speed.as_str(), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`, always finite.
    Float(f64),
    /// A `string`, or the value of a type that is newer than this crate.
    String(String),
    /// A `color` as written: `#AARRGGBB`, or empty if unset.
    Color(String),
    /// A `file` as written: relative to the file that holds the property.
    File(String),
    /// An `object`: the [`id`](crate::Source::id) of another object, or 0 for none.
    Object(u32),
    /// A `class`: those members that differ from their defaults. The defaults are not in the map.
    Class(Properties),
    /// A `list`.
    List(Vec<Property>),
}

impl Property {
    /// The value of a `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of a `float` or an `int`.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Int(value) => Some(*value as f64),
            _ => None,
        }
    }

    /// The text of a `string`, `color` or `file`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::Color(text) | Self::File(text) = self { Some(text) } else { None }
    }
}

/// Reads the properties of any element.
pub(crate) fn read_properties(owner: &Element) -> Result<Properties> {
    let mut properties = Properties::new();
    for property in owner.children_tagged("properties").flat_map(|list| list.children_tagged("property")) {
        let name = property.text("name")?;
        let value = read_value(property).map_err(|error| error.within(format!("property {}", quoted(&name))))?;
        properties.insert(name.into_owned(), value);
    }
    Ok(properties)
}

fn read_value(property: &Element) -> Result<Property> {
    // XML keeps text of several lines inside the element.
    let text = || match (&property.content, property.scalar("value")) {
        (Content::Text(text), None) => Ok(text.to_string()),
        _ => property.text("value").map(String::from),
    };
    let finite = |scalar: &Scalar| scalar.to_float().filter(|value| value.is_finite());
    Ok(match &*type_of(property)? {
        "bool" => Property::Bool(property.flag("value")?.unwrap_or(false)),
        "int" => Property::Int(property.read("value", "a whole number", Scalar::to_integer)?.unwrap_or(0)),
        "float" => Property::Float(property.read("value", "a finite number", finite)?.unwrap_or(0.0)),
        "color" => Property::Color(text()?),
        "file" => Property::File(text()?),
        "object" => Property::Object(property.id("value")?.unwrap_or(0)),
        "class" => Property::Class(read_properties(property)?),
        "list" => Property::List(property.children_tagged("item").map(read_value).collect::<Result<_>>()?),
        _ => Property::String(text()?),
    })
}

/// The declared type or, for members of a class in JSON, which have none, the type that the value shows.
fn type_of<'a>(property: &'a Element) -> Result<std::borrow::Cow<'a, str>> {
    let shown = match property.scalar("value") {
        _ if property.scalar("type").is_some() => return property.text("type"),
        Some(Scalar::Bool(_)) => "bool",
        Some(Scalar::Integer(_)) => "int",
        Some(Scalar::Float(_)) => "float",
        None if property.child("properties").is_some() => "class",
        None if property.child("item").is_some() => "list",
        _ => "string",
    };
    Ok(shown.into())
}
