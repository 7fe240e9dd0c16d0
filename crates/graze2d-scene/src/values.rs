//! Numbers, points, lists and objects, from text that is already known to be well-formed JSON.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

pub type Result<T, E = String> = std::result::Result<T, E>;

/// As much of a user's text as a message needs.
pub fn shortened(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 80;
    text.char_indices().nth(LONGEST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// A key, borrowed from the file unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub fn required<'a>(json: Option<&'a str>, key: &str) -> Result<&'a str> {
    json.ok_or_else(|| format!("\"{key}\" is missing"))
}

pub fn field(json: Option<&str>, key: &str) -> Result<f32> {
    number(required(json, key)?, key)
}

pub fn corner(json: Option<&str>, key: &str) -> Result<[f32; 2]> {
    point(required(json, key)?, key)
}

pub fn mismatch(what: impl Display, expected: &str, json: &str) -> String {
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

pub fn point(json: &str, what: impl Display) -> Result<[f32; 2]> {
    let [x, y]: [&RawValue; 2] = serde_json::from_str(json).map_err(|_| mismatch(&what, "[x, y]", json))?;
    Ok([number(x.get(), format_args!("x of {what}"))?, number(y.get(), format_args!("y of {what}"))?])
}

pub fn points(json: &str) -> Result<Vec<[f32; 2]>> {
    let mut points = Vec::new();
    let add = |_: &str, json: &str| point(json, format_args!("point {}", points.len())).map(|point| points.push(point));
    walk(json, '[', "a list of points", add).map(|()| points)
}

/// A name. Spreadsheets and scripts write names such as `12` without quotes.
pub fn text(json: &str) -> Result<String> {
    if json.parse::<f64>().is_ok() {
        return Ok(json.into());
    }
    serde_json::from_str(json).map_err(|_| mismatch("name", "valid text", json))
}

pub fn set_once<'a>(slot: &mut Option<&'a str>, key: &str, value: &'a str) -> Result<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("\"{key}\" is given twice")))
}

/// The values of some keys of an object. Other keys are ignored.
pub fn members<'a, const N: usize>(json: &'a str, expected: &str, keys: [&str; N]) -> Result<[Option<&'a str>; N]> {
    let mut values = [None; N];
    for_each_member(json, expected, |key, value| match keys.iter().position(|&wanted| wanted == key) {
        Some(index) => set_once(&mut values[index], key, value),
        None => Ok(()),
    })?;
    Ok(values)
}

pub fn for_each_member<'a>(
    json: &'a str,
    expected: &str,
    visit: impl FnMut(&str, &'a str) -> Result<()>,
) -> Result<()> {
    walk(json, '{', expected, visit)
}

/// Hands `visit` each key and value of an object, or each value of a list, according to `opener`.
pub fn walk<'a>(
    json: &'a str,
    opener: char,
    expected: &str,
    visit: impl FnMut(&str, &'a str) -> Result<()>,
) -> Result<()> {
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
