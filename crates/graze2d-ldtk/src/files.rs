//! Reads and parses a project and its levels, within limits that hold for them all.

use std::io;
use std::path::Path;

use graze2d_level::reading::{Error, Result, decode_text, explain_json_error, limits, too_large};
use serde::de::DeserializeOwned;

pub struct Files<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    count: usize,
    bytes: usize,
    pub warnings: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn new(read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { read, count: 0, bytes: 0, warnings: Vec::new() }
    }

    pub fn warn(&mut self, path: &Path, warning: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {warning}", path.display()));
    }

    /// Hands the contents of a file to `interpret`. Its errors name the file too.
    pub fn open<T: DeserializeOwned, R>(
        &mut self,
        path: &Path,
        kind: &str,
        interpret: impl FnOnce(&mut Self, T) -> Result<R>,
    ) -> Result<R> {
        self.parse(path, kind).and_then(|contents| interpret(self, contents)).map_err(|error| error.in_file(path, ""))
    }

    fn parse<T: DeserializeOwned>(&mut self, path: &Path, kind: &str) -> Result<T> {
        if self.count > limits::FILES {
            return Err(Error::new(format!("the project uses more than the limit of {} files", limits::FILES)));
        }
        let bytes = (self.read)(path).map_err(|error| Error::new(format!("cannot read the {kind}: {error}")))?;
        self.count += 1;
        self.bytes += bytes.len();
        if self.bytes > limits::BYTES {
            return Err(Error::new(too_large()));
        }
        let text = decode_text(&bytes).map_err(Error::new)?;
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        serde_json::from_str(&text).map_err(|error| {
            let cause = explain_json_error(&text, &error);
            Error::new(if error.is_data() { format!("this is no {kind} of LDtk 1.0 or later: {cause}") } else { cause })
        })
    }
}
