//! JSON maps, tilesets and templates to the common tree.
//!
//! A key with a plain value becomes an attribute; the lists and objects that the format defines become the children
//! that TMX has for them. The forms from before Tiled 1.2, with objects in place of lists, are read too.

use std::borrow::Cow;
use std::fmt;

use graze2d_level::reading::{Error, Result, explain_json_error};
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Allowance, Content, Element, Scalar};

pub fn parse<'a>(text: &'a str, allowance: &mut Allowance) -> Result<Element<'a>> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let root = Node { tag: "", depth: 0, allowance }.deserialize(&mut reader);
    root.and_then(|root| reader.end().map(|()| root)).map_err(|error| Error::new(explain_json_error(text, &error)))
}

/// The tag of the items of a list, by the list's key.
fn item_tag(key: &str) -> Option<&'static str> {
    Some(match key {
        "layers" => "layer",
        "tilesets" => "tileset",
        "tiles" | "tileproperties" => "tile",
        "objects" => "object",
        "chunks" => "chunk",
        "properties" => "property",
        "value" => "item",
        "polygon" => "polygon",
        "polyline" => "polyline",
        _ => return None,
    })
}

/// The tag of a layer, by its `type`.
const LAYER_TAGS: [(&str, &str); 4] =
    [("tilelayer", "layer"), ("objectgroup", "objectgroup"), ("group", "group"), ("imagelayer", "imagelayer")];

/// Keys whose object is a child of the same name.
const CHILDREN: [&str; 6] = ["tileoffset", "grid", "objectgroup", "object", "tileset", "text"];

/// A string, borrowed from the file unless it has escapes.
struct Key<'a>(Cow<'a, str>);

impl<'a> Deserialize<'a> for Key<'a> {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        struct KeyVisitor;
        impl<'a> Visitor<'a> for KeyVisitor {
            type Value = Key<'a>;
            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a key")
            }
            fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Key<'a>, E> {
                Ok(Key(text.into()))
            }
            fn visit_str<E>(self, text: &str) -> Result<Key<'a>, E> {
                Ok(Key(text.to_owned().into()))
            }
        }
        reader.deserialize_str(KeyVisitor)
    }
}

/// Reads a JSON object as an element.
struct Node<'b> {
    tag: &'static str,
    depth: usize,
    allowance: &'b mut Allowance,
}

impl<'a> DeserializeSeed<'a> for Node<'_> {
    type Value = Element<'a>;

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<Element<'a>, D::Error> {
        reader.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Node<'_> {
    type Value = Element<'a>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "an object for each {}", self.tag)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Element<'a>, A::Error> {
        let mut element = self.allowance.element(self.tag, self.depth).map_err(de::Error::custom)?;
        while let Some(Key(key)) = map.next_key()? {
            let parent = &mut element;
            let depth = self.depth + 1;
            map.next_value_seed(Field { parent, key, depth, allowance: self.allowance, is_item: false })?;
        }
        if self.tag == "layer" {
            let tag = element.choice("type", &LAYER_TAGS).map_err(de::Error::custom)?;
            element.tag = tag.ok_or_else(|| de::Error::custom("a layer has no type"))?;
        }
        Ok(element)
    }
}

/// Reads the value of one key into the element that has the key.
struct Field<'a, 'b> {
    parent: &'b mut Element<'a>,
    key: Cow<'a, str>,
    depth: usize,
    allowance: &'b mut Allowance,
    /// An item of a list is a bare value, or an object with a type and a value.
    is_item: bool,
}

impl<'a> Field<'a, '_> {
    fn element<E: de::Error>(&mut self, tag: &'static str) -> Result<Element<'a>, E> {
        self.allowance.element(tag, self.depth).map_err(E::custom)
    }

    fn node(&mut self, tag: &'static str) -> Node<'_> {
        Node { tag, depth: self.depth, allowance: self.allowance }
    }

    fn scalar<E: de::Error>(self, value: Scalar<'a>) -> Result<(), E> {
        match (&*self.key, value) {
            (key, _) if key != "value" && item_tag(key).is_some() => {
                return Err(E::custom(format!("{key} must be a list")));
            }
            (_, value) => self.allowance.attribute(self.parent, self.key, value).map_err(E::custom)?,
        }
        Ok(())
    }

    /// Reads an object with keys of the user's choosing. Each entry becomes an element that holds its key under
    /// `key_name`, and its value as if under the key `value_name` or, without that, as the element's own contents.
    fn entries<A: MapAccess<'a>>(
        &mut self,
        mut map: A,
        tag: &'static str,
        key_name: &'static str,
        value_name: Option<&'static str>,
    ) -> Result<Vec<Element<'a>>, A::Error> {
        let mut entries = Vec::new();
        while let Some(Key(key)) = map.next_key()? {
            let mut entry = match value_name {
                Some(name) => {
                    let mut entry = self.element(tag)?;
                    let key = name.into();
                    let depth = self.depth + 1;
                    map.next_value_seed(Field {
                        parent: &mut entry,
                        key,
                        depth,
                        allowance: self.allowance,
                        is_item: false,
                    })?;
                    entry
                }
                None => map.next_value_seed(self.node(tag))?,
            };
            self.allowance.attribute(&mut entry, key_name.into(), Scalar::Text(key)).map_err(de::Error::custom)?;
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Hands children to the parent, wrapping properties as TMX does.
    fn adopt_all<E: de::Error>(mut self, tag: &str, children: Vec<Element<'a>>) -> Result<(), E> {
        let mut wrapper = if tag == "property" { Some(self.element("properties")?) } else { None };
        for child in children {
            wrapper.as_mut().unwrap_or(self.parent).adopt(child);
        }
        self.parent.children.extend(wrapper);
        Ok(())
    }

    fn items<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        loop {
            let mut item = self.element("item")?;
            let key = "value".into();
            let depth = self.depth + 1;
            let field = Field { parent: &mut item, key, depth, allowance: self.allowance, is_item: true };
            if list.next_element_seed(field)?.is_none() {
                return Ok(());
            }
            self.parent.adopt(item);
        }
    }

    fn outline<A: SeqAccess<'a>>(mut self, mut list: A, tag: &'static str) -> Result<(), A::Error> {
        let mut outline = self.element(tag)?;
        let mut points = Vec::new();
        let spent = self.allowance.0;
        while let Some(point) = list.next_element_seed(self.node("point"))? {
            points.push(point.point("x", "y").map_err(de::Error::custom)?);
            self.allowance.0 = spent + points.len(); // Only the two numbers are kept.
        }
        outline.content = Content::Points(points);
        self.parent.adopt(outline);
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Field<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        if self.key != "data" {
            return reader.deserialize_any(self);
        }
        // A list of cells stays text, to be read like CSV a row at a time: as numbers it could take twice the memory.
        let json = <&RawValue>::deserialize(reader)?.get();
        self.parent.content = match json.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(list) => Content::Csv(list),
            None => serde_json::from_str(json).map_or(Content::None, |Key(text)| Content::Text(text)),
        };
        Ok(())
    }
}

impl<'a> Visitor<'a> for Field<'a, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        // Serialisers write null for what is absent, but also for NaN.
        let could_be_nan =
            matches!(&*self.key, "x" | "y" | "width" | "height" | "rotation" | "offsetx" | "offsety" | "value");
        if could_be_nan { self.scalar(Scalar::Other) } else { Ok(()) }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(Scalar::Integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value.try_into().map_or(Scalar::Float(value as f64), Scalar::Integer))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(Scalar::Float(value))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'a str) -> Result<(), E> {
        self.scalar(Scalar::Text(text.into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.scalar(Scalar::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        match item_tag(&self.key) {
            Some(tag @ ("polygon" | "polyline")) => self.outline(list, tag),
            Some("item") => self.items(list),
            Some(tag) => {
                let mut items = Vec::new();
                while let Some(item) = list.next_element_seed(self.node(tag))? {
                    items.push(item);
                }
                self.adopt_all(tag, items)
            }
            None => IgnoredAny.visit_seq(list).and_then(|_| self.scalar(Scalar::Other)),
        }
    }

    fn visit_map<A: MapAccess<'a>>(mut self, map: A) -> Result<(), A::Error> {
        if self.is_item {
            return self.node("item").visit_map(map).map(|item| *self.parent = item);
        }
        let (tag, children) = match &*self.key {
            "properties" | "value" => ("property", self.entries(map, "property", "name", Some("value"))?),
            "tiles" => ("tile", self.entries(map, "tile", "id", None)?),
            "tileproperties" => ("tile", self.entries(map, "tile", "id", Some("properties"))?),
            key => match CHILDREN.into_iter().find(|&tag| tag == key) {
                Some(tag) => (tag, vec![self.node(tag).visit_map(map)?]),
                None => return IgnoredAny.visit_map(map).and_then(|_| self.scalar(Scalar::Other)),
            },
        };
        self.adopt_all(tag, children)
    }
}
