//! One entry of a scene's list of shapes. Its text is already known to be well-formed JSON.

use std::fmt::{self, Display};

use graze2d::{Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Key, shortened};

type Result<T, E = String> = std::result::Result<T, E>;
type ReadShape = fn(&str) -> Result<Shape>;

const KINDS: [(&str, ReadShape); 6] = [
    ("rect", rect),
    ("circle", circle),
    ("point", |json| Ok(Vec2::from(point(json, "the point")?).into())),
    ("segment", segment),
    ("capsule", capsule),
    ("polygon", |json| built(Polygon::new(points(json)?))),
];

pub struct Entry {
    pub shape: Shape,
    pub name: Box<str>,
    /// Set if an extra key looks like a second, mistyped shape.
    pub doubt: Option<String>,
}

pub fn read(json: &str) -> Result<Entry> {
    let (mut name, mut found, mut stranger, mut lookalike) = (None, None, None, None);
    for_each_member(json, r#"an object such as {"point": [1, 2]}"#, |key, value| {
        match KINDS.iter().find(|(kind, _)| *kind == key) {
            _ if value == "null" => {}
            Some((kind, read)) => {
                if let Some((earlier, ..)) = found.replace((kind, read, value)) {
                    return Err(format!("it has both a {earlier} and a {kind}; give each shape an entry of its own"));
                }
            }
            None if key == "name" => set_once(&mut name, key, value)?,
            None if value.starts_with(['{', '[']) && resembled_kind(key).is_some() => {
                lookalike = Some(unknown_key(key))
            }
            None if stranger.is_none() || value.starts_with(['{', '[']) => stranger = Some(key.to_owned()),
            None => {}
        }
        Ok(())
    })?;
    let Some((kind, read, value)) = found else {
        let kinds = KINDS.map(|(kind, _)| kind).join(", ");
        let cause = lookalike.or(stranger.as_deref().map(unknown_key)).unwrap_or("there is no shape".into());
        return Err(format!("{cause}; an entry needs one of: {kinds}"));
    };
    Ok(Entry {
        shape: read(value).map_err(|cause| format!("{kind}: {cause}"))?,
        name: name.map(text).transpose()?.unwrap_or_default(),
        doubt: lookalike.map(|cause| format!("{cause}; it is ignored")),
    })
}

/// The entry's name for a message, after a space, however damaged the rest is.
pub fn name_of(json: &str) -> Option<String> {
    let [name] = members(json, "", ["name"]).ok()?;
    Some(format!(" \"{}\"", shortened(&text(name?).ok()?)))
}

fn unknown_key(key: &str) -> String {
    let guess = resembled_kind(key).map(|kind| format!(" (did you mean \"{kind}\"?)"));
    format!("\"{}\" is not a kind of shape{}", shortened(key), guess.unwrap_or_default())
}

/// The kind that a key would be but for its case, its ending, or a slip or two of the fingers.
fn resembled_kind(key: &str) -> Option<&'static str> {
    const LONGEST: usize = "rectangles".len();
    let key = Some(key.trim()).filter(|key| key.len() <= LONGEST)?.to_lowercase();
    let resembles = |kind: &&str| key.starts_with(kind) || strsim::osa_distance(&key, kind) <= kind.len() / 3;
    KINDS.iter().map(|&(kind, _)| kind).find(resembles)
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

fn built(shape: Result<impl Into<Shape>, graze2d::Error>) -> Result<Shape> {
    shape.map(Into::into).map_err(|error| error.to_string())
}

fn required<'a>(json: Option<&'a str>, key: &str) -> Result<&'a str> {
    json.ok_or_else(|| format!("\"{key}\" is missing"))
}

fn field(json: Option<&str>, key: &str) -> Result<f32> {
    number(required(json, key)?, key)
}

fn corner(json: Option<&str>, key: &str) -> Result<[f32; 2]> {
    point(required(json, key)?, key)
}

fn mismatch(what: impl Display, expected: &str, json: &str) -> String {
    let on_one_line = shortened(json).split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{what} must be {expected}, but is {on_one_line}")
}

/// Rounds the digits straight to `f32`: going through `f64` would round twice.
fn number(json: &str, what: impl Display) -> Result<f32> {
    match json.parse::<f32>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => Err(mismatch(what, "within the range of f32, ±3.4e38", json)),
        Err(_) => Err(mismatch(what, "a number", json)),
    }
}

fn point(json: &str, what: impl Display) -> Result<[f32; 2]> {
    let [x, y]: [&RawValue; 2] = serde_json::from_str(json).map_err(|_| mismatch(&what, "[x, y]", json))?;
    Ok([number(x.get(), format_args!("x of {what}"))?, number(y.get(), format_args!("y of {what}"))?])
}

fn points(json: &str) -> Result<Vec<[f32; 2]>> {
    let mut points = Vec::new();
    let add = |_: &str, json: &str| point(json, format_args!("point {}", points.len())).map(|point| points.push(point));
    walk(json, '[', "a list of points", add).map(|()| points)
}

/// A name. Spreadsheets and scripts write names such as `12` without quotes.
fn text(json: &str) -> Result<Box<str>> {
    if json.parse::<f64>().is_ok() {
        return Ok(json.into());
    }
    serde_json::from_str(json).map_err(|_| mismatch("name", "valid text", json))
}

fn set_once<'a>(slot: &mut Option<&'a str>, key: &str, value: &'a str) -> Result<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("\"{key}\" is given twice")))
}

/// The values of some keys of an object. Other keys are ignored.
fn members<'a, const N: usize>(json: &'a str, expected: &str, keys: [&str; N]) -> Result<[Option<&'a str>; N]> {
    let mut values = [None; N];
    for_each_member(json, expected, |key, value| match keys.iter().position(|&wanted| wanted == key) {
        Some(index) => set_once(&mut values[index], key, value),
        None => Ok(()),
    })?;
    Ok(values)
}

fn for_each_member<'a>(json: &'a str, expected: &str, visit: impl FnMut(&str, &'a str) -> Result<()>) -> Result<()> {
    walk(json, '{', expected, visit)
}

/// Hands `visit` each key and value of an object, or each value of a list, according to `opener`.
fn walk<'a>(json: &'a str, opener: char, expected: &str, visit: impl FnMut(&str, &'a str) -> Result<()>) -> Result<()> {
    if !json.starts_with(opener) {
        return Err(mismatch("it", expected, json));
    }
    let mut walker = Walker { visit, outcome: Ok(()) };
    let read = serde_json::Deserializer::from_str(json).deserialize_any(&mut walker);
    walker.outcome?;
    read.map_err(|_| "a key is not valid text".into())
}

struct Walker<F> {
    visit: F,
    outcome: Result<()>,
}

impl<'a, F: FnMut(&str, &'a str) -> Result<()>> Visitor<'a> for &mut Walker<F> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some((Key(key), value)) = map.next_entry::<_, &RawValue>()?
        {
            self.outcome = (self.visit)(&key, value.get());
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some(value) = list.next_element::<&RawValue>()?
        {
            self.outcome = (self.visit)("", value.get());
        }
        Ok(())
    }
}
