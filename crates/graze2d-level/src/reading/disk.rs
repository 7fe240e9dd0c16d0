//! Reading the files of a level, and following one's reference to another.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::limits;

/// Reads a file from disk, but no more of it than it takes to see that it is too large.
pub fn read_from_disk(path: &Path, is_the_map: bool) -> io::Result<Vec<u8>> {
    // The caller may name a pipe. A map may not: opening one could wait for ever.
    let metadata = path.metadata()?;
    if !is_the_map && !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limits::BYTES as u64 {
        return Err(io::Error::other(too_large()));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn too_large() -> String {
    format!("the map and the files that it uses are larger than the limit of {} MiB", limits::BYTES >> 20)
}

/// The path that a file means by a reference. `.` and `..` are resolved by name, as the editors do, and as asset stores
/// without real folders need.
pub fn resolve(file: &Path, reference: &str) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/")).components() {
        match (component, clean.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(clean.pop()),
            _ => clean.push(component),
        }
    }
    clean
}
