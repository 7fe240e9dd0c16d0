//! What a body was in the editor.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::document::Element;
use crate::error::Result;
use crate::property::{Properties, Property, read_properties};

/// What a designer can write on a layer, object, template or tile.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

impl Labels {
    pub fn read(element: &Element) -> Result<Self> {
        let mut class = element.text("class")?;
        // Objects and tiles call their class `type`, except in Tiled 1.9.
        if class.is_empty() && matches!(element.tag, "object" | "tile") {
            class = element.text("type")?;
        }
        Ok(Self { name: element.text("name")?.into(), class: class.into(), properties: read_properties(element)? })
    }
}

/// A layer or group of the map. See [`Source`] for an example.
#[derive(Debug)]
pub struct Layer {
    pub(crate) labels: Labels,
    pub(crate) visible: bool,
    pub(crate) group: Option<Arc<Layer>>,
}

impl Layer {
    /// The layer's own name, without those of its groups.
    pub fn name(&self) -> &str {
        &self.labels.name
    }

    /// The layer's class, or `""`.
    pub fn class(&self) -> &str {
        &self.labels.class
    }

    /// The layer's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.labels.properties
    }

    /// Whether the layer and all its groups are shown in the editor. Hidden layers give bodies like any other.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// The group that holds this layer.
    pub fn group(&self) -> Option<&Layer> {
        self.group.as_deref()
    }

    /// Whether `name` is this layer's name, alone or after the names of its nearest groups and slashes.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        name.strip_suffix(self.name()).is_some_and(|before| match (before.strip_suffix('/'), self.group()) {
            (Some(group_name), Some(group)) => group.is_called(group_name),
            _ => before.is_empty(),
        })
    }
}

/// The part of a [`Source`] that many bodies can share.
#[derive(Debug)]
pub(crate) struct Description {
    pub layer: Arc<Layer>,
    pub id: Option<u32>,
    pub tile: Option<u32>,
    /// The first that has a name, class or property decides it.
    pub labels: Vec<Arc<Labels>>,
}

/// What a body was in the editor: its layer, name, class, id and custom properties. Cheap to clone.
///
/// A name, class or property is taken from the first of these that has it: the object, its template, the collision
/// shape within the tile, the tile.
///
/// ```
/// let text = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
///   <objectgroup name="Things">
///     <object id="7" name="gate" type="door" x="16" y="0" width="16" height="32">
///       <properties><property name="locked" type="bool" value="true"/></properties>
///     </object>
///   </objectgroup>
/// </map>"#;
/// let map = graze2d_tiled::Loader::new().load_with("level.tmx", |_| Ok(text.into()))?;
/// let source = &map.bodies[0].source;
/// assert_eq!((source.layer().name(), source.name(), source.class()), ("Things", "gate", "door"));
/// assert_eq!(source.id(), Some(7));
/// assert_eq!(source.property("locked").and_then(|value| value.as_bool()), Some(true));
/// assert_eq!(source.to_string(), "gate 7");
/// # Ok::<(), graze2d_tiled::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) description: Arc<Description>,
    /// Meaningful only if the description has no object id.
    pub(crate) cell: [i32; 2],
}

impl Source {
    /// The layer that the body is from.
    pub fn layer(&self) -> &Layer {
        &self.description.layer
    }

    /// The name, or `""`.
    pub fn name(&self) -> &str {
        self.labels().map(|labels| &*labels.name).find(|name| !name.is_empty()).unwrap_or_default()
    }

    /// The class, which some versions of the editor call type, or `""`.
    pub fn class(&self) -> &str {
        self.labels().map(|labels| &*labels.class).find(|class| !class.is_empty()).unwrap_or_default()
    }

    /// The object's id, or `None` for a body from a tile layer. All bodies of one object have its id.
    /// It is 0 in maps from before objects had ids.
    pub fn id(&self) -> Option<u32> {
        self.description.id
    }

    /// The column and row of a body from a tile layer; for merged cells, the lowest of each.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.id().is_none().then_some(self.cell)
    }

    /// The id, within its tileset, of the tile that gave the body. `None` for plain objects and full cells.
    pub fn tile(&self) -> Option<u32> {
        self.description.tile
    }

    /// One custom property. Those of the layer are in [`Layer::properties`].
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.labels().find_map(|labels| labels.properties.get(name))
    }

    /// All custom properties, in the order of their names.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Property)> {
        let weakest_first = self.labels().rev().flat_map(|labels| &labels.properties);
        let mut all = BTreeMap::new();
        all.extend(weakest_first.map(|(name, value)| (name.as_str(), value)));
        all.into_iter()
    }

    fn labels(&self) -> impl DoubleEndedIterator<Item = &Labels> {
        self.description.labels.iter().map(|labels| &**labels)
    }
}

/// A name by which a designer can find the body: `gate 7` for an object (its name, or else its class, or else
/// `object`, and its id), `Walls (3, 4)` for a cell.
impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first_or =
            |fallback, names: &[_]| names.iter().copied().find(|name: &&str| !name.is_empty()).unwrap_or(fallback);
        match self.id() {
            Some(id) => write!(out, "{} {id}", first_or("object", &[self.name(), self.class()])),
            None => write!(out, "{} ({}, {})", first_or("tile", &[self.layer().name()]), self.cell[0], self.cell[1]),
        }
    }
}
