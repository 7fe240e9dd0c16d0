//! Reads the input file, and tells a scene from a map.

use std::fs::File;
use std::io::{self, Read};

use graze2d_tiled::{Loader, Map, decode_text};

use crate::arguments::Input;
use crate::level::{Level, Origin};
use crate::scene;

/// Room for a million polygons, printed a number to a line.
const MOST_BYTES: u64 = 512 << 20;

/// The level, and warnings about it.
pub fn read(input: &Input) -> Result<(Level, Vec<String>), String> {
    let in_file = |message: &dyn std::fmt::Display| format!("{}: {message}", input.name());
    let loader = input.layer.iter().fold(Loader::new(), Loader::layer);
    let loader = input.solid.iter().fold(loader, Loader::solid);
    let extension = input.file.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "tmx" || extension == "tmj" {
        return from_map(loader.load(&input.file));
    }

    let bytes = read_bytes(input).map_err(|error| in_file(&format_args!("cannot read the file: {error}")))?;
    let (text, encoding_warning) = decode_text(&bytes).map_err(|cause| in_file(&cause))?;
    if scene::is_a_map(&text) {
        drop(text);
        return from_map(loader.load_bytes(input.path(), bytes));
    }
    let scene = scene::read(&text).map_err(|cause| in_file(&cause))?;
    if !input.layer.is_empty() || !input.solid.is_empty() {
        return Err(in_file(&"--layer and --solid are for Tiled maps, but this is a scene file, which has no layers"));
    }
    let warnings = encoding_warning.into_iter().chain(scene.warnings.iter().map(String::as_str));
    let warnings = warnings.map(|warning| in_file(&warning)).collect();
    Ok((Level::new(scene.shapes.into_iter().map(|(shape, name)| (shape, Origin::Scene(name))))?, warnings))
}

fn from_map(map: Result<Map, graze2d_tiled::Error>) -> Result<(Level, Vec<String>), String> {
    let map = map.map_err(|error| error.to_string())?;
    Ok((Level::new(map.bodies.into_iter().map(|body| (body.shape, Origin::Map(body.source))))?, map.warnings))
}

fn read_bytes(input: &Input) -> io::Result<Vec<u8>> {
    let (source, size): (Box<dyn Read>, u64) = if input.is_stdin() {
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = File::open(&input.file)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::new();
    if size <= MOST_BYTES {
        bytes.reserve(size as usize);
        source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > MOST_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20)));
    }
    Ok(bytes)
}
