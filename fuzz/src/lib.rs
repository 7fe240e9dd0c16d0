//! Checks that several fuzz targets share.

mod numbers;

pub use numbers::Numbers;

use std::io;

use graze2d::{Collide, Polygon, Shape};
use graze2d_tiled::Loader;

/// Panics unless a shape is finite and, if it is a polygon, simple.
pub fn assert_valid(shape: &Shape) {
    match shape {
        Shape::Point(point) => assert!(point.is_finite()),
        Shape::Polygon(polygon) => assert!(Polygon::new(polygon.vertices().iter().copied()).is_ok(), "{polygon:?}"),
        _ => assert!(shape.bounds().min().is_finite() && shape.bounds().max().is_finite()),
    }
}

/// Loads a map, with and without its layer `L` solid. It must give valid shapes, or an error that names a file.
///
/// `data` holds files between `~` signs. The first is the map, and a path that starts with the digit n is the nth after.
pub fn load_map(data: &[u8]) {
    let files: Vec<&[u8]> = data.split(|&byte| byte == b'~').collect();
    for loader in [Loader::new(), Loader::new().solid("L")] {
        let mut paths = Vec::new();
        let loaded = loader.load_with("0", |path| {
            let path = path.display().to_string();
            let index = path.chars().next().and_then(|first| first.to_digit(10));
            paths.push(path);
            index
                .and_then(|index| files.get(index as usize))
                .map(|file| file.to_vec())
                .ok_or(io::ErrorKind::NotFound.into())
        });
        match loaded {
            Ok(map) => map.bodies.iter().take(10_000).for_each(|body| assert_valid(&body.shape)),
            Err(error) => {
                assert!(paths.iter().any(|path| error.to_string().starts_with(&format!("{path}:"))), "{error}")
            }
        }
    }
}
