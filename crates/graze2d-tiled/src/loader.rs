//! The calls that load a map.

use std::io;
use std::path::Path;

use graze2d_level::reading::read_from_disk;

use crate::build::build_map;
use crate::files::Files;
use crate::{Error, Map, Rules};

/// Loads every layer of a TMX or JSON map from disk. [`Loader`] has the options.
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    Loader::new().load(path)
}

/// Loads maps: from disk or from your own asset store, whole or by [`Rules`].
///
/// ```
/// use graze2d::Rect;
///
/// let text = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
///   <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16"/>
///   <layer name="Walls" width="3" height="2"><data encoding="csv">0,1,1, 0,1,1</data></layer>
/// </map>"#;
/// let map = graze2d_tiled::Loader::new().solid("Walls").load_with("level.tmx", |_path| Ok(text.into()))?;
/// assert_eq!(map.bodies.len(), 1);
/// assert_eq!(map.bodies[0].shape, Rect::new(16.0, 0.0, 32.0, 32.0).into());
/// # Ok::<(), graze2d_tiled::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    rules: Rules,
}

impl Loader {
    /// A loader that reads every layer, and takes none as solid.
    pub fn new() -> Self {
        Self::default()
    }

    /// A loader that follows these rules.
    pub fn with_rules(rules: Rules) -> Self {
        Self { rules }
    }

    /// Adds the rule [`Rules::layer`]: reads only the layers so named, and the solid ones.
    #[must_use]
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self::with_rules(self.rules.layer(name))
    }

    /// Adds the rule [`Rules::solid`]: the tiles of a layer that have no collision shapes fill their cells. Neighbouring cells
    /// are merged if their tiles have the same class and properties.
    #[must_use]
    pub fn solid(self, name: impl Into<String>) -> Self {
        Self::with_rules(self.rules.solid(name))
    }

    /// Loads a map from disk, with the tilesets and templates that it refers to. Images are never opened.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        let mut is_the_map = true;
        self.load_with(path, |path| read_from_disk(path, std::mem::take(&mut is_the_map)))
    }

    /// Loads a map whose contents are at hand, as if they had been read from `path`. The tilesets and templates that it
    /// refers to come from disk.
    pub fn load_bytes(&self, path: impl AsRef<Path>, contents: Vec<u8>) -> Result<Map, Error> {
        let mut contents = Some(contents);
        self.load_with(path, |path| contents.take().map_or_else(|| read_from_disk(path, false), Ok))
    }

    /// Loads a map through `read`, which is called with `path` and then once for each tileset and template.
    ///
    /// Their paths are joined to the folder of the file that names them, with `.` and `..` resolved: `../walls.tsx` in
    /// `assets/maps/cave.tmx` is `assets/walls.tsx`. A map can name any path, so for maps that you do not trust, let
    /// `read` refuse those outside your assets.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Map, Error> {
        self.rules.check().map_err(|error| error.in_file(path.as_ref(), ""))?;
        Files::new(&mut read).open(path.as_ref(), "map", |files, root| build_map(root, &self.rules, files))
    }
}
