//! Names, classes and custom properties.

use graze2d_level::reading::{Labels, Result, quoted};
use graze2d_level::{Properties, Property};

use crate::document::{Content, Element, Scalar};

pub fn read_labels(element: &Element) -> Result<Labels> {
    let mut class = element.text("class")?;
    // Objects and tiles call their class `type`, except in Tiled 1.9.
    if class.is_empty() && matches!(element.tag, "object" | "tile") {
        class = element.text("type")?;
    }
    Ok(Labels { name: element.text("name")?.into(), class: class.into(), properties: read_properties(element)? })
}

/// Reads the properties of any element.
pub fn read_properties(owner: &Element) -> Result<Properties> {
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
    Ok(match &*type_of(property)? {
        "bool" => Property::Bool(property.flag("value")?.unwrap_or(false)),
        "int" => Property::Int(property.read("value", "a whole number", Scalar::to_integer)?.unwrap_or(0)),
        "float" => Property::Float(property.read("value", "a number", Scalar::to_float)?.unwrap_or(0.0)),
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
