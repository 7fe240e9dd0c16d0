//! Reads scene files: the lists of named shapes that `graze export` and [`World::as_scene`] write.
//!
//! ```
//! let text = r#"{"shapes": [{"name": "floor", "rect": {"x": 0, "y": 100, "w": 320, "h": 16}}]}"#;
//! let world = graze2d_scene::load_bytes("yard.json", text.as_bytes())?.into_world();
//! assert_eq!(world.iter().next().unwrap().data(), "floor");
//! # Ok::<(), graze2d_scene::Error>(())
//! ```
//!
//! `docs/command.md` has the format and its limits.
#![forbid(unsafe_code)]

mod entry;
mod outline;
mod terrain;
mod values;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use graze2d::{Body, Shape, Vec2, World};
use graze2d_level::reading::decode_text;

pub use graze2d_level::Error;
#[doc(hidden)]
pub use outline::{Format, format_of};

/// Room for a million polygons, printed a number to a line.
const MAX_BYTES: u64 = 512 << 20;

/// What a scene file holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// In the order of the file.
    pub bodies: Vec<SceneBody>,
    /// What was odd but could be read. Each names the file and the place.
    pub warnings: Vec<String>,
}

/// One entry of a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneBody {
    /// The shape, where it lies.
    pub shape: Shape,
    /// It may be empty.
    pub name: String,
    /// The normal of its solid side, if it is one-way.
    pub one_way: Option<Vec2>,
    /// Whether it is a sensor.
    pub is_sensor: bool,
}

/// Loads a scene from disk.
pub fn load(path: impl AsRef<Path>) -> Result<Scene, Error> {
    let path = path.as_ref();
    let bytes =
        read_file(path).map_err(|error| Error::new(format!("cannot read the file: {error}")).in_file(path, ""))?;
    load_bytes(path, &bytes)
}

/// Reads a scene whose contents are at hand. Messages call it by `path`.
pub fn load_bytes(path: impl AsRef<Path>, contents: &[u8]) -> Result<Scene, Error> {
    let path = path.as_ref();
    let in_file = |cause: String| Error::new(cause).in_file(path, "");
    check_size(contents.len() as u64).map_err(|error| in_file(error.to_string()))?;
    let text = decode_text(contents).map_err(|cause| in_file(cause.into()))?;
    let scene = outline::read(&text).map_err(in_file)?;
    let warnings = scene.warnings.iter();
    Ok(Scene { warnings: warnings.map(|warning| format!("{}: {warning}", path.display())).collect(), ..scene })
}

impl Scene {
    /// A world of all the [bodies](SceneBody::into_body). One that a world would refuse, as only an edited one can be, is left out.
    pub fn into_world(self) -> World<String> {
        let mut world = World::new();
        if world.insert_all(self.bodies.iter().cloned().map(SceneBody::into_body)).is_err() {
            self.bodies.into_iter().for_each(|body| _ = world.insert(body.into_body()));
        }
        world
    }
}

impl SceneBody {
    /// A fixed body at position zero, with its name as its data.
    pub fn into_body(self) -> Body<String> {
        let role = graze2d_level::reading::Role { one_way: self.one_way, is_sensor: self.is_sensor };
        role.given_to(Body::fixed(self.shape).data(self.name))
    }
}

fn check_size(bytes: u64) -> io::Result<()> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20));
    if bytes > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

#[doc(hidden)]
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    read_stream(file)
}

/// Reads no more than it takes to see that there is too much.
#[doc(hidden)]
pub fn read_stream(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}
