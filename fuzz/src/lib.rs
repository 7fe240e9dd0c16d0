//! Checks that several fuzz targets share.

mod numbers;

pub use numbers::Numbers;

use std::io;
use std::path::Path;

use graze2d::{Collide, Polygon, Shape};
use graze2d_tiled::{Error, Loader, Map, Rules};

/// Panics unless a shape is finite and, if it is a polygon, simple.
pub fn assert_valid(shape: &Shape) {
    match shape {
        Shape::Point(point) => assert!(point.is_finite()),
        Shape::Polygon(polygon) => assert!(Polygon::new(polygon.vertices().iter().copied()).is_ok(), "{polygon:?}"),
        _ => assert!(shape.bounds().min().is_finite() && shape.bounds().max().is_finite()),
    }
}

/// Gets the contents of a file.
pub type Read<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Loads a Tiled map whose tile layer is called `L`.
pub fn load_map(data: &[u8]) {
    load_by_many_rules(data, "L", |rules, read| Loader::with_rules(rules).load_with("0", read));
}

/// Loads a level with no rules, with a layer solid, and with rules of every kind. It must give valid shapes, or an error that
/// names a file.
///
/// `data` holds files between `~` signs. The first is the map, and a path that starts with the digit n is the nth after.
pub fn load_by_many_rules(data: &[u8], layer: &str, load: impl Fn(Rules, Read) -> Result<Map, Error>) {
    let files: Vec<&[u8]> = data.split(|&byte| byte == b'~').collect();
    let slope = Polygon::new([[0.0, 8.0], [8.0, 0.0], [8.0, 8.0]]).expect("a triangle");
    let mixed = Rules::new().shape("tile=2", slope).one_way("tile=1", [0.0, -1.0]).sensor("class=Solid").skip("tile=7");
    for rules in [Rules::new(), Rules::new().solid(layer), mixed.clone().fill_closed_polylines(), mixed.grids()] {
        let mut paths = Vec::new();
        let loaded = load(rules, &mut |path| {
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
