//! Standard output, standard error and files, with their failures handled.

use std::fmt::{self, Display, Write as _};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Text that stays text on a terminal: control characters, and those that reorder a line, are spelled out.
pub fn printable(text: impl Display) -> impl Display {
    struct Escaper<'a, 'b>(&'a mut fmt::Formatter<'b>);
    impl fmt::Write for Escaper<'_, '_> {
        fn write_str(&mut self, mut text: &str) -> fmt::Result {
            let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            while let Some((at, found)) = text.match_indices(acts).next() {
                write!(self.0, "{}{}", &text[..at], found.escape_default())?;
                text = &text[at + found.len()..];
            }
            self.0.write_str(text)
        }
    }
    fmt::from_fn(move |out| write!(Escaper(out), "{text}"))
}

pub fn complain(kind: &str, message: &str) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = io::stderr().write_all(format!("graze: {kind}: {}\n", printable(message)).as_bytes());
}

fn write_buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    write(&mut out)?;
    out.flush()
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn write_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    match write_buffered(io::stdout().lock(), write) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

/// Replaces a file only once all of the new one is written.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    let existing = path.metadata().ok();
    let written = if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        File::create(path).and_then(|pipe| write_buffered(pipe, write))
    } else {
        replace(path, existing.map(|existing| existing.permissions()), write)
    };
    written.map_err(|error| format!("{}: cannot write the file: {error}", path.display()))
}

fn replace(
    path: &Path,
    permissions: Option<fs::Permissions>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = target.with_file_name(format!(".graze-{}.tmp", std::process::id()));
    let file = File::create_new(&draft)?;
    let result = write_buffered(file, write)
        .and_then(|()| permissions.map_or(Ok(()), |permissions| fs::set_permissions(&draft, permissions)))
        .and_then(|()| fs::rename(&draft, &target));
    if result.is_err() {
        let _ = fs::remove_file(&draft); // The first failure is the one to report.
    }
    result
}

pub fn refuse_to_overwrite(output: &Path, input: &Path) -> Result<(), String> {
    if output == Path::new("-") {
        return Err("--svg needs the name of a file, since the report goes to standard output".into());
    }
    if output.is_file()
        && output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output))
    {
        return Err(format!("{}: the picture would overwrite the input", output.display()));
    }
    Ok(())
}
