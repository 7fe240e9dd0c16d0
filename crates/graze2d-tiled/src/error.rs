//! Errors that name the file, the place in it and the cause.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a map could not be loaded. It prints as `file:line: place: cause`.
///
/// ```
/// let map = r#"<map orientation="oblique" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
/// let error = graze2d_tiled::Loader::new().load_with("cave.tmx", |_| Ok(map.into())).unwrap_err();
/// assert!(error.to_string().starts_with(r#"cave.tmx:1: orientation "oblique" is not supported"#));
/// ```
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

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    /// Notes the byte of the text at which the fault lies, unless a nearer one is known.
    pub(crate) fn at(mut self, offset: Option<usize>) -> Self {
        self.0.offset = self.0.offset.or(offset);
        self
    }

    /// Notes a layer, tile or object that holds the fault.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.files.is_empty() {
            self.0.places.push(place.to_string());
        }
        self
    }

    /// Notes the file that holds the fault or, from the second call on, one that refers to it.
    pub(crate) fn in_file(mut self, path: &Path, text: &str) -> Self {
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
pub(crate) fn quoted(text: &str) -> String {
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

/// How a message refers to an object. Those in templates and old maps have the id 0.
pub(crate) fn object_name(id: u32, name: &str) -> String {
    let id = if id == 0 { String::new() } else { format!(" {id}") };
    if name.is_empty() { format!("object{id}") } else { format!("object{id} {}", quoted(name)) }
}
