//! The crate's tests, on maps written here. Expected shapes are worked out by hand from the format's reference.

mod damage;
mod formats;
mod labels;
mod objects;
mod peer;
mod rules;
mod tiles;

use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use graze2d::{Collide, Polygon, Rect, Shape};
use graze2d_tiled::{Error, Loader, Map};

const ORTHOGONAL: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

/// Tile 0 (gid 1) has no shape; tile 1 (gid 2) has a small rect that every flip moves somewhere else.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">
  <tile id="1"><objectgroup><object id="1" x="1" y="2" width="4" height="3"/></objectgroup></tile></tileset>"#;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map {attributes} width="4" height="4">{body}</map>"#)
}

fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// A tile layer called `L`.
fn layer(width: usize, gids: &[u32]) -> String {
    let height = gids.len() / width;
    format!(r#"<layer name="L" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>"#, csv(gids))
}

fn object_map(objects: &str) -> String {
    tmx(ORTHOGONAL, &format!(r#"{TILESET}<objectgroup name="O">{objects}</objectgroup>"#))
}

fn compressed(gids: &[u32], compression: &str) -> Vec<u8> {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let level = flate2::Compression::fast();
    match compression {
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    packed
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// Loads the first of some files, which are given by path and contents.
fn load_files(loader: &Loader, files: &[(&str, &str)]) -> Result<Map, Error> {
    loader.load_with(files[0].0, |path| {
        let file = files.iter().find(|file| Path::new(file.0) == path);
        file.map(|file| file.1.into()).ok_or(io::ErrorKind::NotFound.into())
    })
}

fn load(text: &str) -> Map {
    load_files(&Loader::new(), &[("map", text)]).unwrap()
}

fn load_solid(text: &str) -> Map {
    load_files(&Loader::new().solid("L"), &[("map", text)]).unwrap()
}

fn shapes(map: Map) -> Vec<Shape> {
    map.bodies.into_iter().map(|body| body.shape).collect()
}

fn rect(x: f32, y: f32, w: f32, h: f32) -> Shape {
    Rect::new(x, y, w, h).into()
}

fn polygon<const N: usize>(points: [[i32; 2]; N]) -> Shape {
    Polygon::new(points.map(|point| point.map(|coordinate| coordinate as f32))).unwrap().into()
}

fn covers(map: &Map, point: [f32; 2]) -> bool {
    map.bodies.iter().any(|body| body.shape.contains_point(point))
}
