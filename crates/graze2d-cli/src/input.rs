//! Reads the input file, whichever kind it is.

use std::io;

use graze2d::{Body, Shape, Vec2};
use graze2d_level::reading::{Role, decode_text};
use graze2d_level::{Error, Map};
use graze2d_scene::{Format, format_of};

use crate::arguments::Input;
use crate::level::{Level, Origin};

/// The level, and warnings about it.
pub fn read(input: &Input) -> Result<(Level, Vec<String>), String> {
    let in_file = |message: &dyn std::fmt::Display| format!("{}: {message}", input.name());
    let tiled = || match input.level.is_empty() {
        true => Ok(graze2d_tiled::Loader::with_rules(input.rules())),
        false => Err(in_file(&"--level is for LDtk projects, but this is a Tiled map")),
    };
    let ldtk = input.level.iter().fold(graze2d_ldtk::Loader::with_rules(input.rules()), graze2d_ldtk::Loader::level);
    match input.file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tmx" | "tmj") => return from_map(tiled()?.load(&input.file)),
        Some("ldtk") => return from_map(ldtk.load(&input.file)),
        Some("ldtkl") => {
            return Err(in_file(&"this is one level of a project; name the .ldtk file, and choose with --level"));
        }
        _ => {}
    }

    let bytes = if input.is_stdin() {
        graze2d_scene::read_stream(io::stdin().lock())
    } else {
        graze2d_scene::read_file(&input.file)
    };
    let bytes = bytes.map_err(|error| in_file(&format_args!("cannot read the file: {error}")))?;
    let format = format_of(&decode_text(&bytes).map_err(|cause| in_file(&cause))?);
    match format {
        Format::Tiled => return from_map(tiled()?.load_bytes(input.path(), bytes)),
        Format::Ldtk => return from_map(ldtk.load_bytes(input.path(), bytes)),
        Format::Scene => {}
    }
    let scene = graze2d_scene::load_bytes(input.path(), &bytes).map_err(|error| error.to_string())?;
    if input.chooses() {
        return Err(in_file(
            &"--layer and --solid and the other rules are for Tiled maps and LDtk projects, but this is a scene file",
        ));
    }
    let bodies =
        scene.bodies.into_iter().map(|it| body(it.shape, it.one_way, it.is_sensor, Origin::Scene(it.name.into())));
    Ok((Level::new(bodies)?, scene.warnings))
}

fn from_map(map: Result<Map, Error>) -> Result<(Level, Vec<String>), String> {
    let map = map.map_err(|error| error.to_string())?;
    let bodies = map.bodies.into_iter().map(|it| body(it.shape, it.one_way, it.is_sensor, Origin::Map(it.source)));
    Ok((Level::new(bodies)?, map.warnings.into_iter().map(with_flags).collect()))
}

/// A loader's warning names a rule as a program does, in backticks. This names its flag instead.
fn with_flags(warning: String) -> String {
    let flags = [
        ("keep", "where"),
        ("solid", "solid"),
        ("skip", "skip"),
        ("sensor", "sensor"),
        ("one_way", "one-way"),
        ("level", "level"),
    ];
    flags.iter().fold(warning, |text, (rule, flag)| text.replace(&format!("`{rule}`"), &format!("--{flag}")))
}

/// A moving one, since two fixed bodies would make no pair. It is on all layers, so that every tile of a grid counts.
fn body(shape: Shape, one_way: Option<Vec2>, is_sensor: bool, origin: Origin) -> Body<Origin> {
    Role { one_way, is_sensor }.given_to(Body::moving(shape).layers(u32::MAX).data(origin))
}
