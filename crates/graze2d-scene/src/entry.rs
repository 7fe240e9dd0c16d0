//! One entry of a scene's list of shapes. Its text is already known to be well-formed JSON.

use graze2d::{Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2};
use graze2d_level::reading::{Role, slips_between};

use super::SceneBody;
use super::terrain::{self, Allowance};
use super::values::{
    Result, corner, field, for_each_member, members, mismatch, point, points, set_once, shortened, text,
};

type ReadShape = fn(&str, &mut Allowance) -> Result<Shape>;

/// The first six are those of version 1.
const KINDS: [(&str, ReadShape); 9] = [
    ("rect", |json, _| rect(json)),
    ("circle", |json, _| circle(json)),
    ("point", |json, _| Ok(Vec2::from(point(json, "the point")?).into())),
    ("segment", |json, _| segment(json)),
    ("capsule", |json, _| capsule(json)),
    ("polygon", |json, _| built(Polygon::new(points(json)?))),
    ("grid", terrain::grid),
    ("compound", terrain::compound),
    ("outline", |json, _| terrain::outline(json)),
];

fn kinds_in(version: u8) -> &'static [(&'static str, ReadShape)] {
    if version == 1 { &KINDS[..6] } else { &KINDS }
}

pub struct Entry {
    pub body: SceneBody,
    /// Set if an extra key looks like a second, mistyped shape, or a mistyped role.
    pub doubt: Option<String>,
}

/// In a scene of version 1, a key such as `"outline"` is the user's own, and is ignored.
pub fn read(json: &str, allowance: &mut Allowance) -> Result<Entry> {
    let kinds = kinds_in(allowance.version);
    let mut name = None;
    let mut found = None;
    let mut stranger = None;
    let mut lookalike = None;
    let mut mistyped = None;
    let mut one_way = None;
    let mut sensor = None;
    for_each_member(json, r#"an object such as {"point": [1, 2]}"#, |key, value| {
        match kinds.iter().find(|(kind, _)| *kind == key) {
            _ if value == "null" => {}
            Some((kind, read)) => {
                if let Some((earlier, ..)) = found.replace((kind, read, value)) {
                    return Err(format!("it has both a {earlier} and a {kind}; give each shape an entry of its own"));
                }
            }
            None if key == "name" => set_once(&mut name, key, value)?,
            None if key == "one_way" => set_once(&mut one_way, key, value)?,
            None if key == "sensor" => set_once(&mut sensor, key, value)?,
            None if mistyped_role(key).is_some() => mistyped = mistyped_role(key),
            None if value.starts_with(['{', '[']) && resembled_kind(key, kinds).is_some() => {
                lookalike = Some(unknown_key(key, kinds))
            }
            None if stranger.is_none() || value.starts_with(['{', '[']) => stranger = Some(key.to_owned()),
            None => {}
        }
        Ok(())
    })?;
    let Some((kind, read, value)) = found else {
        if let Some((newer, _)) = KINDS.iter().find(|&&(kind, _)| stranger.as_deref() == Some(kind)) {
            return Err(format!(r#""{newer}" needs a scene that says "version": 2"#));
        }
        let cause = lookalike.or(stranger.map(|key| unknown_key(&key, kinds))).unwrap_or("there is no shape".into());
        let kinds = kinds.iter().map(|&(kind, _)| kind).collect::<Vec<_>>().join(", ");
        return Err(format!("{cause}; an entry needs one of: {kinds}"));
    };
    let shape = read(value, allowance).map_err(|cause| format!("{kind}: {cause}"))?;
    let name = name.map(text).transpose()?.unwrap_or_default();
    let Role { one_way, is_sensor } = role(one_way, sensor)?;
    Ok(Entry {
        body: SceneBody { shape, name, one_way, is_sensor },
        doubt: lookalike.or(mistyped).map(|cause| format!("{cause}; it is ignored")),
    })
}

/// From the values of the keys `one_way` and `sensor`, of an entry or of a grid's tile.
pub fn role(one_way: Option<&str>, sensor: Option<&str>) -> Result<Role> {
    let one_way = match one_way {
        Some("null" | "false") | None => None,
        Some(json) => match Vec2::from(point(json, "one_way")?) {
            Vec2::ZERO => return Err(mismatch("one_way", "a normal that is not zero", json)),
            normal => Some(normal),
        },
    };
    match sensor {
        Some("true") => Ok(Role { one_way, is_sensor: true }),
        Some("false" | "null") | None => Ok(Role { one_way, is_sensor: false }),
        Some(other) => Err(mismatch("sensor", "true or false", other)),
    }
}

/// Says so if a key is nearly `sensor` or `one_way`, since the shape would be solid without a word.
fn mistyped_role(key: &str) -> Option<String> {
    let role = ["sensor", "one_way"].into_iter().find(|role| slips_between(key.trim(), role).is_some())?;
    Some(format!(r#""{key}" is no key of an entry (did you mean "{role}"?)"#))
}

/// The entry's name for a message, after a space, however damaged the rest is.
pub fn name_of(json: &str) -> Option<String> {
    let [name] = members(json, "", ["name"]).ok()?;
    Some(format!(" \"{}\"", shortened(&text(name?).ok()?)))
}

fn unknown_key(key: &str, kinds: &[(&'static str, ReadShape)]) -> String {
    let guess = resembled_kind(key, kinds).map(|kind| format!(" (did you mean \"{kind}\"?)"));
    format!("\"{}\" is not a kind of shape{}", shortened(key), guess.unwrap_or_default())
}

/// The kind that a key would be but for its case, its ending, or a slip or two of the fingers.
fn resembled_kind(key: &str, kinds: &[(&'static str, ReadShape)]) -> Option<&'static str> {
    const LONGEST: usize = "rectangles".len();
    let key = Some(key.trim()).filter(|key| key.len() <= LONGEST)?.to_lowercase();
    let resembles = |kind: &&str| key.starts_with(kind) || slips_between(&key, kind).is_some();
    kinds.iter().map(|&(kind, _)| kind).find(resembles)
}

fn rect(json: &str) -> Result<Shape> {
    let expected = "an object with x, y, w and h, or with min and max";
    match members(json, expected, ["x", "y", "w", "h", "min", "max"])? {
        [x, y, w, h, None, None] => {
            built(Rect::try_new(field(x, "x")?, field(y, "y")?, field(w, "w")?, field(h, "h")?))
        }
        [None, None, None, None, min, max] => built(Rect::try_from_corners(corner(min, "min")?, corner(max, "max")?)),
        _ => Err(format!("it must be {expected}, but mixes the two")),
    }
}

fn circle(json: &str) -> Result<Shape> {
    let [x, y, r] = members(json, "an object with x, y and r", ["x", "y", "r"])?;
    built(Circle::try_new([field(x, "x")?, field(y, "y")?], field(r, "r")?))
}

fn capsule(json: &str) -> Result<Shape> {
    let [a, b, r] = members(json, "an object with a, b and r", ["a", "b", "r"])?;
    built(Capsule::try_new(corner(a, "a")?, corner(b, "b")?, field(r, "r")?))
}

fn segment(json: &str) -> Result<Shape> {
    match points(json)?[..] {
        [a, b] => built(Segment::try_new(a, b)),
        ref others => Err(format!("it must have 2 points, but has {}", others.len())),
    }
}

pub fn built(shape: Result<impl Into<Shape>, graze2d::Error>) -> Result<Shape> {
    shape.map(Into::into).map_err(|error| error.to_string())
}
