//! One call for Tiled maps and LDtk projects.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use graze2d_level::reading::{decode_text, read_from_disk};
pub use graze2d_level::{Error, Layer, Level, Map, MapBody, Properties, Property, Rules, Source};
use graze2d_scene::{Format, format_of};

/// Gets the contents of a file.
pub type Read<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Tells the two apart by their contents. Without `read`, files come from disk. Each is read once.
pub fn load(path: &Path, rules: Rules, levels: &[String], read: Option<Read>) -> Result<Map, Error> {
    let mut from_disk = |file: &Path| read_from_disk(file, file == path);
    let read: Read = match read {
        Some(read) => read,
        None => &mut from_disk,
    };
    let first = read(path);
    let is_ldtk = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtk"))
        || first.as_ref().is_ok_and(|bytes| decode_text(bytes).is_ok_and(|text| format_of(&text) == Format::Ldtk));
    let mut first = Some(first);
    let read = |file: &Path| first.take().unwrap_or_else(|| read(file));
    if is_ldtk {
        levels.iter().fold(graze2d_ldtk::Loader::with_rules(rules), graze2d_ldtk::Loader::level).load_with(path, read)
    } else if levels.is_empty() {
        graze2d_tiled::Loader::with_rules(rules).load_with(path, read)
    } else {
        Err(Error::new("a level can be chosen only in an LDtk project").in_file(path, ""))
    }
}

/// The names of a body's layer and its groups, the outermost first, between slashes.
pub fn layer_path(source: &Source) -> String {
    let mut names: Vec<_> = layers(source).map(Layer::name).collect();
    names.reverse();
    names.join("/")
}

/// A body's layer, and then each group around that.
pub fn layers(source: &Source) -> impl Iterator<Item = &Layer> {
    std::iter::successors(Some(source.layer()), |layer| layer.group())
}

/// The properties of a body's layer, and those of its groups that the layer does not have itself.
pub fn layer_properties(source: &Source) -> BTreeMap<&str, &Property> {
    let mut all = BTreeMap::new();
    for (name, property) in layers(source).flat_map(Layer::properties) {
        all.entry(name.as_str()).or_insert(property);
    }
    all
}

/// For a layer that became a grid, the source of each tile number in it.
pub fn tile_sources(body: &MapBody) -> BTreeMap<u16, Source> {
    let mut sources = BTreeMap::new();
    let graze2d::Shape::Grid(grid) = &body.shape else { return sources };
    for part in 0..grid.columns() * grid.rows() {
        if let Some(tile @ 1..) = grid.cell_of(part).and_then(|cell| grid.get(cell)) {
            sources.entry(tile).or_insert_with(|| body.source.at_part(&body.shape, part));
        }
    }
    sources
}
