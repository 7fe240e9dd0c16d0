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

    /// The bytes of a file. Its errors name it.
    pub fn read(&mut self, path: &Path, kind: &str) -> Result<Vec<u8>> {
        self.read_within_limits(path, kind).map_err(|error| error.in_file(path, ""))
    }

    fn read_within_limits(&mut self, path: &Path, kind: &str) -> Result<Vec<u8>> {
        if self.count > limits::FILES {
            return Err(Error::new(format!("the project uses more than the limit of {} files", limits::FILES)));
        }
        self.count += 1;
        self.check_size()?;
        let bytes = (self.read)(path).map_err(|error| Error::new(format!("cannot read the {kind}: {error}")))?;
        self.bytes += bytes.len();
        self.check_size().map(|()| bytes)
    }

    fn check_size(&self) -> Result<()> {
        if self.bytes > limits::BYTES { Err(Error::new(too_large())) } else { Ok(()) }
    }
}

/// Hands the contents of a file to `interpret`. Its errors name the file too.
pub fn open<T: DeserializeOwned, R>(
    path: &Path,
    kind: &str,
    bytes: Vec<u8>,
    interpret: impl FnOnce(T) -> Result<R>,
) -> Result<R> {
    parse(bytes, kind).and_then(interpret).map_err(|error| error.in_file(path, ""))
}

fn parse<T: DeserializeOwned>(bytes: Vec<u8>, kind: &str) -> Result<T> {
    let text = decode_text(&bytes).map_err(Error::new)?;
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    serde_json::from_str(&text).map_err(|error| {
        let cause = explain_json_error(&text, &error);
        Error::new(if error.is_data() { format!("this is no {kind} of LDtk 1.0 or later: {cause}") } else { cause })
    })
}
