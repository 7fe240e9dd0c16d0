//! Follows the references between maps, tilesets and templates, reading each file once.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use graze2d_level::reading::{Error, Result, decode_text, quoted, resolve, too_large};

use crate::document::{self, Allowance, Element};
use crate::limits;
use crate::object::Object;
use crate::tiles::{LabelPool, Tileset, Tilesets};

pub struct Files<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    /// The files being read, from the map to the current one.
    chain: Vec<PathBuf>,
    bytes: usize,
    allowance: Allowance,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    pub tile_labels: LabelPool,
    pub warnings: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn new(read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self {
            read,
            chain: Vec::new(),
            bytes: 0,
            allowance: Allowance::default(),
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            tile_labels: LabelPool::default(),
            warnings: Vec::new(),
        }
    }

    /// Notes something odd in the current file.
    pub fn warn(&mut self, warning: impl std::fmt::Display) {
        match self.warnings.len() {
            ..limits::WARNINGS => self.warn_always(warning),
            limits::WARNINGS => self.warn_always("further warnings are left out"),
            _ => {}
        }
    }

    /// The same, however many warnings there are already.
    pub fn warn_always(&mut self, warning: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {warning}", self.current().display()));
    }

    /// Reads and parses a file whose root is of the given kind, and hands the root to `interpret`.
    pub fn open<T>(
        &mut self,
        path: &Path,
        kind: &str,
        interpret: impl FnOnce(&mut Self, &Element) -> Result<T>,
    ) -> Result<T> {
        let unread = |error: Error| error.in_file(path, "");
        let bytes =
            (self.read)(path).map_err(|error| unread(Error::new(format!("cannot read the {kind}: {error}"))))?;
        self.bytes += bytes.len();
        if self.bytes > limits::BYTES {
            return Err(unread(Error::new(too_large())));
        }
        let text = decode_text(&bytes).map_err(|cause| unread(Error::new(cause)))?;
        self.chain.push(path.to_owned());
        let result = document::parse(&text, &mut self.allowance).and_then(|root| {
            root.expect_root(kind)?;
            interpret(self, &root)
        });
        self.chain.pop();
        result.map_err(|error| error.in_file(path, &text))
    }

    pub fn tileset(&mut self, reference: &str) -> Result<Rc<Tileset>> {
        self.follow(reference, "tileset", |files| &mut files.tilesets, |files, root| Tileset::read(root, files))
    }

    pub fn template(&mut self, reference: &str) -> Result<Rc<Object>> {
        let interpret = |files: &mut Self, root: &Element| {
            let tilesets = Tilesets::read(root, files)?;
            let object = root.child("object").ok_or_else(|| root.error("the template holds no object"))?;
            Object::read(object, &tilesets, files)
        };
        self.follow(reference, "template", |files| &mut files.templates, interpret)
    }

    fn follow<T>(
        &mut self,
        reference: &str,
        kind: &str,
        cache: fn(&mut Self) -> &mut HashMap<PathBuf, Rc<T>>,
        interpret: impl FnOnce(&mut Self, &Element) -> Result<T>,
    ) -> Result<Rc<T>> {
        let path = resolve(self.current(), reference);
        if let Some(known) = cache(self).get(&path) {
            return Ok(known.clone());
        }
        if self.chain.contains(&path) {
            return Err(Error::new(format!("the {kind} {} refers to itself", quoted(reference))));
        }
        if self.chain.len() == limits::REFERENCE_DEPTH {
            return Err(Error::new(format!("files refer to each other more than {} deep", limits::REFERENCE_DEPTH)));
        }
        if self.tilesets.len() + self.templates.len() >= limits::FILES {
            return Err(Error::new(format!("the map uses more than the limit of {} files", limits::FILES)));
        }
        let value = Rc::new(self.open(&path, kind, interpret)?);
        cache(self).insert(path, value.clone());
        Ok(value)
    }

    fn current(&self) -> &Path {
        self.chain.last().map_or(Path::new(""), PathBuf::as_path)
    }
}
