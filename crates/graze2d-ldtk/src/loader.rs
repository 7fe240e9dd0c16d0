//! The calls that load a project.

use std::io;
use std::path::Path;

use graze2d_level::reading::read_from_disk;

use crate::build::build_map;
use crate::files::{Files, open};
use crate::{Error, Map, Rules};

/// Loads the first world of a project from disk. [`Loader`] has the options.
pub fn load(path: impl AsRef<Path>) -> Result<Map, Error> {
    Loader::new().load(path)
}

/// Loads projects: from disk or from your own asset store, whole or by level.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    rules: Rules,
    levels: Vec<String>,
}

impl Loader {
    /// A loader that gives every entity and every cell of an IntGrid, in all levels of the first world that lie at depth 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// A loader that follows these rules.
    pub fn with_rules(rules: Rules) -> Self {
        Self { rules, levels: Vec::new() }
    }

    /// Reads only the levels named by this call and others like it.
    ///
    /// The name is a level's identifier or `iid`, a world's identifier, `World/Level`, or `depth=N` for a floor of the first
    /// world. A name that picks nothing makes loading fail.
    #[must_use]
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.levels.push(name.into());
        self
    }

    /// Loads a project from disk, with the files of the chosen levels if they have their own. Images are never opened.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        let mut is_the_project = true;
        self.load_with(path, |path| read_from_disk(path, std::mem::take(&mut is_the_project)))
    }

    /// Loads a project whose contents are at hand, as if they had been read from `path`. The files of its levels come from disk.
    pub fn load_bytes(&self, path: impl AsRef<Path>, contents: Vec<u8>) -> Result<Map, Error> {
        let mut contents = Some(contents);
        self.load_with(path, |path| contents.take().map_or_else(|| read_from_disk(path, false), Ok))
    }

    /// Loads a project through `read`, which is called with `path` and then for each chosen level that has a file of its own.
    ///
    /// Those paths are joined to the project's folder, with `.` and `..` resolved. A project can name any path, so for one
    /// that you do not trust, let `read` refuse those outside your assets.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Map, Error> {
        let path = path.as_ref();
        self.rules.check().map_err(|error| error.in_file(path, ""))?;
        let mut files = Files::new(&mut read);
        let bytes = files.read(path, "project")?;
        open(path, "project", bytes, |project| build_map(path, &project, &self.rules, &self.levels, &mut files))
    }
}
