//! What a body was in the editor.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use graze2d::Shape;

use crate::{Properties, Property};

/// What a designer can write on a layer, object, template or tile.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Labels {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

/// A layer or group of the map. In LDtk, the group of a layer is its level, and that of a level its world.
#[derive(Debug)]
pub struct Layer {
    pub(crate) labels: Labels,
    visible: bool,
    group: Option<Arc<Layer>>,
    /// Whether its cells are called after its group too.
    shows_group: bool,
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
}

#[doc(hidden)]
impl Layer {
    pub fn new(labels: Labels, visible: bool, group: Option<&Arc<Layer>>, shows_group: bool) -> Arc<Self> {
        let visible = visible && group.is_none_or(|group| group.visible);
        Arc::new(Self { labels, visible, group: group.cloned(), shows_group })
    }

    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// Whether any of these names is that of this layer or of one of its groups.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.is_called(name)) || self.group().is_some_and(|group| group.is_among(names))
    }

    /// Whether `name` is this layer's name, alone or after the names of its nearest groups and slashes.
    pub fn is_called(&self, name: &str) -> bool {
        name.strip_suffix(self.name()).is_some_and(|before| match (before.strip_suffix('/'), self.group()) {
            (Some(group_name), Some(group)) => group.is_called(group_name),
            _ => before.is_empty(),
        })
    }
}

/// The part of a [`Source`] that many bodies can share.
#[derive(Debug)]
#[doc(hidden)]
pub struct Description {
    pub layer: Arc<Layer>,
    pub id: Option<u32>,
    pub tile: Option<u32>,
    /// The first that has a name, class or property decides it.
    pub labels: Vec<Arc<Labels>>,
    /// For a grid, what each tile number stands for.
    pub(crate) grid_tiles: BTreeMap<u16, Arc<Description>>,
    /// Whether a grid's rows are the editor's in reverse.
    pub(crate) grid_rows_run_upwards: bool,
}

#[doc(hidden)]
impl Description {
    pub fn new(layer: &Arc<Layer>, id: Option<u32>, tile: Option<u32>, labels: Vec<Arc<Labels>>) -> Self {
        Self { layer: layer.clone(), id, tile, labels, grid_tiles: BTreeMap::new(), grid_rows_run_upwards: false }
    }
}

/// What a body was in the editor: its layer, name, class, id and custom properties. Cheap to clone.
///
/// A name, class or property is taken from the first of these that has it: the object, its template, the collision
/// shape within the tile, the tile.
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
    /// It is 0 in maps from before objects had ids. LDtk's entities are numbered from 1 as they are loaded.
    pub fn id(&self) -> Option<u32> {
        self.description.id
    }

    /// The column and row of a body from a tile layer; for merged cells, the lowest of each, and for a grid, those of its
    /// cell `[0, 0]`. They count as in the editor.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.id().is_none().then_some(self.cell)
    }

    /// The id, within its tileset, of the tile that gave the body, or the value of an IntGrid's cell. `None` for plain
    /// objects, and for full tiles that may have been merged.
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

    /// The source of the [part](graze2d::Hit::part) of a body that was hit, given the body's shape.
    ///
    /// For a layer that became a [grid](crate::Rules::grids), that is the tile which the cell now holds. If that has several
    /// collision shapes, the first speaks for all. For any other body, or a cell with no tile of the map, it is this source.
    pub fn at_part(&self, shape: &Shape, part: u32) -> Self {
        let of_tile = || {
            let Shape::Grid(grid) = shape else { return None };
            let cell = grid.cell_of(part)?;
            let description = self.description.grid_tiles.get(&grid.get(cell)?)?.clone();
            let [column, row] = cell.map(|index| index as i32);
            let rows_down = if self.description.grid_rows_run_upwards { -row } else { row };
            Some(Self { description, cell: [self.cell[0] + column, self.cell[1] + rows_down] })
        };
        of_tile().unwrap_or_else(|| self.clone())
    }

    fn labels(&self) -> impl DoubleEndedIterator<Item = &Labels> {
        self.description.labels.iter().map(|labels| &**labels)
    }
}

/// A name by which a designer can find the body: `gate 7` for an object (its name, or else its class, or else
/// `object`, and its id), `Walls (3, 4)` for a cell, and `Walls` for a grid.
impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first_or =
            |fallback, names: &[_]| names.iter().copied().find(|name: &&str| !name.is_empty()).unwrap_or(fallback);
        match self.id() {
            Some(id) => write!(out, "{} {id}", first_or("object", &[self.name(), self.class()])),
            None => {
                if let Some(level) = self.layer().group().filter(|_| self.layer().shows_group) {
                    write!(out, "{}/", level.name())?;
                }
                out.write_str(first_or("tile", &[self.layer().name()]))?;
                let is_grid = !self.description.grid_tiles.is_empty();
                if is_grid { Ok(()) } else { write!(out, " ({}, {})", self.cell[0], self.cell[1]) }
            }
        }
    }
}
