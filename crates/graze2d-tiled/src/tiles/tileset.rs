//! Tilesets, and the global ids by which a map refers to their tiles.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use graze2d_level::reading::{Clues, Error, Labels, Result, quoted};

use crate::document::Element;
use crate::files::Files;
use crate::geometry::{Affine, Point};
use crate::limits;
use crate::object::Object;
use crate::property::{read_labels, read_properties};

/// The bits of a global id that are not flags.
const ID_BITS: u32 = 0x0FFF_FFFF;

/// Where a tile object's anchor lies in its box, as a fraction of the size.
const ALIGNMENTS: [(&str, Option<Point>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

pub struct Tileset {
    pub labels: Labels,
    /// Absent in old files, and 0 if the editor could not find the image.
    count: Option<u32>,
    pub tile_size: Option<Point>,
    pub offset: Point,
    pub alignment: Option<Point>,
    pub drawn_at_grid_size: bool,
    pub keeps_aspect: bool,
    /// The cell of the isometric grid on which collision shapes were drawn, if they were.
    pub isometric_cell: Option<Point>,
    /// Only the tiles that the file lists.
    tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    /// Absent if it has no class and no properties. Tiles with equal labels share them.
    pub labels: Option<Arc<Labels>>,
    pub size: Option<Point>,
    pub shapes: Vec<Object>,
    entries: u8,
}

/// Hands out one copy of each distinct set of labels, so that cells can be compared by pointer.
#[derive(Default)]
pub struct LabelPool(HashMap<String, Arc<Labels>>);

impl LabelPool {
    fn share(&mut self, labels: Labels) -> Option<Arc<Labels>> {
        let is_blank = labels.class.is_empty() && labels.properties.is_empty();
        (!is_blank).then(|| self.0.entry(format!("{labels:?}")).or_insert_with(|| labels.into()).clone())
    }
}

/// A size in pixels, if both parts are given and not 0.
fn read_size(element: &Element, width: &str, height: &str) -> Result<Option<Point>> {
    let pixels = |name| element.integer(name, -1..=limits::SIDE).map(|pixels| pixels.unwrap_or(0) as f64);
    Ok(Some([pixels(width)?, pixels(height)?]).filter(|size| size[0] > 0.0 && size[1] > 0.0))
}

impl Tileset {
    pub fn read(element: &Element, files: &mut Files) -> Result<Self> {
        let name = element.text("name")?;
        let locate = |error| element.locate(error, format_args!("tileset {}", quoted(&name)));
        Self::read_unlocated(element, files).map_err(locate)
    }

    fn read_unlocated(element: &Element, files: &mut Files) -> Result<Self> {
        // Any JSON object would otherwise pass for a tileset without shapes.
        if element.scalar("tilewidth").is_none() && element.child("tile").is_none() {
            return Err(element.error("tilewidth is missing"));
        }
        let mut tileset = Self {
            labels: read_labels(element)?,
            count: element
                .integer("tilecount", 0..=limits::TILE_COUNT)?
                .filter(|&count| count > 0)
                .map(|count| count as u32),
            tile_size: read_size(element, "tilewidth", "tileheight")?,
            offset: element.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.point("x", "y"))?,
            alignment: element.choice("objectalignment", &ALIGNMENTS)?.flatten(),
            drawn_at_grid_size: element.choice("tilerendersize", &[("tile", false), ("grid", true)])? == Some(true),
            keeps_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?
                == Some(true),
            isometric_cell: None,
            tiles: BTreeMap::new(),
        };
        if let Some(grid) = element.child("grid")
            && grid.choice("orientation", &[("orthogonal", false), ("isometric", true)])? == Some(true)
        {
            tileset.isometric_cell = read_size(grid, "width", "height")?.or(tileset.tile_size);
        }
        for entry in element.children_tagged("tile") {
            let id = entry.required_integer("id", 0..=ID_BITS.into())? as u32;
            let tile = tileset.tiles.entry(id).or_default();
            tile.read(entry, files).map_err(|error| entry.locate(error, format_args!("tile {id}")))?;
        }
        Ok(tileset)
    }

    /// From the coordinates in which a tile's collision shapes are saved to the pixels of its image.
    pub fn projection(&self, tile_size: Point) -> Affine {
        self.isometric_cell.map_or(Affine::IDENTITY, |cell| {
            Affine::isometric(cell, (cell[0] / 2.0).floor()).then(Affine::translate([0.0, tile_size[1] - cell[1]]))
        })
    }
}

impl Tile {
    /// Adds what an entry says. Old JSON files describe one tile in two entries.
    fn read(&mut self, entry: &Element, files: &mut Files) -> Result<()> {
        self.entries += 1;
        if self.entries > 2 {
            return Err(Error::new("the tile is listed more than twice"));
        }
        let mut labels = read_labels(entry)?;
        if let Some(earlier) = &self.labels {
            if labels.class.is_empty() {
                labels.class.clone_from(&earlier.class);
            }
            for (name, value) in &earlier.properties {
                labels.properties.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
        // Before version 1.1 the editor let the collision shapes' layer have properties. It now reads them as the tile's.
        for group in entry.children_tagged("objectgroup") {
            for (name, value) in read_properties(group)? {
                labels.properties.entry(name).or_insert(value);
            }
        }
        self.labels = files.tile_labels.share(labels);
        let image = match entry.child("image") {
            Some(image) => read_size(image, "width", "height")?,
            None => read_size(entry, "imagewidth", "imageheight")?,
        };
        self.size = read_size(entry, "width", "height")?.or(image).or(self.size);
        for element in entry.children_tagged("objectgroup").flat_map(|group| group.children_tagged("object")) {
            let shape = Object::read(element, &Tilesets::default(), files)?;
            if shape.tile.is_some() {
                return Err(element.locate(Error::new("a tile cannot be a collision shape"), shape.name()));
            }
            if shape.cost().bodies > 0 {
                self.shapes.push(shape);
            }
        }
        Ok(())
    }
}

/// A tile as a cell or an object uses it.
#[derive(Clone)]
pub struct TileUse {
    pub tileset: Rc<Tileset>,
    /// Within the tileset.
    pub id: u32,
    /// The global id, for its flags.
    pub gid: u32,
}

impl TileUse {
    /// The tile's entry, if the tileset lists it.
    pub fn entry(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    pub fn labels(&self) -> Option<&Arc<Labels>> {
        self.entry()?.labels.as_ref()
    }

    /// How a message refers to the tile.
    pub fn name(&self) -> String {
        format!("tile {} of tileset {}", self.id, quoted(&self.tileset.labels.name))
    }

    /// Says so if the tile lies past the end of its tileset, as it does after an image has been cropped.
    pub fn missing(&self) -> Option<String> {
        let count = self.tileset.count.filter(|&count| self.id >= count && self.entry().is_none())?;
        Some(format!("there is no {}, which has {count} tiles", self.name()))
    }
}

/// The tilesets of a map or template, sorted by their first global ids.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub fn read(owner: &Element, files: &mut Files) -> Result<Self> {
        let mut tilesets = Vec::new();
        for element in owner.children_tagged("tileset") {
            let first = element.required_integer("firstgid", 1..=ID_BITS.into())? as u32;
            let source = element.text("source")?;
            let tileset =
                if source.is_empty() { Tileset::read(element, files)?.into() } else { files.tileset(&source)? };
            tilesets.push((first, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Self(tilesets))
    }

    pub fn leave_clues(&self, clues: &mut Clues) {
        // Many entries may share one file, and many shapes one template.
        let mut seen = HashSet::new();
        let mut seen_labels = HashSet::new();
        for (_, tileset) in self.0.iter().filter(|(_, tileset)| seen.insert(Rc::as_ptr(tileset))) {
            clues.note_tileset(&tileset.labels);
            for tile in tileset.tiles.values() {
                let of_shapes = tile.shapes.iter().flat_map(|shape| &shape.labels);
                let labels = tile.labels.iter().chain(of_shapes);
                labels.filter(|labels| seen_labels.insert(Arc::as_ptr(labels))).for_each(|labels| clues.note(labels));
            }
        }
    }

    /// The tile with a global id, or `None` for an empty cell.
    pub fn find(&self, gid: u32) -> Result<Option<TileUse>> {
        let id = gid & ID_BITS;
        match self.0[..self.0.partition_point(|&(first, _)| first <= id)].last() {
            Some((first, tileset)) => Ok(Some(TileUse { tileset: tileset.clone(), id: id - first, gid })),
            None if id == 0 => Ok(None),
            None => Err(Error::new(format!("gid {id} belongs to no tileset"))),
        }
    }
}
