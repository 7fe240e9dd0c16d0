//! Errors that name the file, the place in it and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

#[doc(hidden)]
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level could not be loaded. It prints as `file:line: place: cause`, such as
/// `cave.tmx:14: layer "Walls": the data is too short`.
pub struct Error(Box<Details>);

#[derive(Default)]
struct Details {
    cause: String,
    /// From the innermost thing to the outermost.
    places: Vec<String>,
    offset: Option<usize>,
    line: Option<usize>,
    /// The file at fault, then each file that led to it.
    files: Vec<PathBuf>,
}

#[doc(hidden)]
impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    /// Notes the byte of the text at which the fault lies, unless a nearer one is known.
    pub fn at(mut self, offset: Option<usize>) -> Self {
        self.0.offset = self.0.offset.or(offset);
        self
    }

    /// Notes a layer, tile or object that holds the fault.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.files.is_empty() {
            self.0.places.push(place.to_string());
        }
        self
    }

    /// Notes the file that holds the fault or, from the second call on, one that refers to it.
    pub fn in_file(mut self, path: &Path, text: &str) -> Self {
        if self.0.files.is_empty() {
            let line_of = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            self.0.line = self.0.offset.map(line_of);
        }
        self.0.files.push(path.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, places, line, files, .. } = &*self.0;
        if let Some(file) = files.first() {
            write!(out, "{}", file.display())?;
            if let Some(line) = line {
                write!(out, ":{line}")?;
            }
            out.write_str(": ")?;
        }
        for place in places.iter().rev() {
            write!(out, "{place}: ")?;
        }
        out.write_str(cause)?;
        match files.get(1) {
            Some(referrer) => write!(out, " (used by {})", referrer.display()),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

/// A user's text, fit for a message: in quotes, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut out = String::from('"');
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST {
            out.push('…');
            break;
        } else if character.is_control() {
            out.extend(character.escape_default());
        } else {
            out.push(character);
        }
    }
    out + "\""
}
