//! One tree for both file formats, in the vocabulary of TMX, so that each rule of the format is written once.

mod json;
mod xml;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use graze2d_level::reading::{Error, Result, quoted};

use crate::geometry::Point;
use crate::limits;

/// Parses XML or JSON, whichever the text is. File names are not trusted to tell.
pub fn parse<'a>(text: &'a str, allowance: &mut Allowance) -> Result<Element<'a>> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, allowance),
        Some('{') => json::parse(text, allowance),
        Some(_) => Err(Error::new("the file is neither XML nor a JSON object")),
        None => Err(Error::new("the file is empty")),
    }
}

/// How much of [`limits::VALUES`] has been spent.
#[derive(Default)]
pub struct Allowance(usize);

impl Allowance {
    fn spend(&mut self, values: usize) -> Result<()> {
        self.0 += values;
        if self.0 > limits::VALUES {
            return Err(Error::new(format!("the map holds more than the limit of {} values", limits::VALUES)));
        }
        Ok(())
    }

    fn element<'a>(&mut self, tag: &'a str, depth: usize) -> Result<Element<'a>> {
        if depth >= limits::NESTING {
            return Err(Error::new(format!("elements are nested deeper than the limit of {}", limits::NESTING)));
        }
        self.spend(3)?;
        Ok(Element { tag, ..Element::default() })
    }

    fn attribute<'a>(&mut self, element: &mut Element<'a>, name: Cow<'a, str>, value: Scalar<'a>) -> Result<()> {
        if element.attributes.len() == limits::ATTRIBUTES {
            return Err(element.error(format!("more than the limit of {} attributes", limits::ATTRIBUTES)));
        }
        if element.scalar(&name).is_some() {
            return Err(element.error(format!("{} is given twice", quoted(&name))));
        }
        element.attributes.push((name, value));
        self.spend(1)
    }
}

/// The value of an attribute. XML has only text.
pub enum Scalar<'a> {
    Text(Cow<'a, str>),
    Integer(i64),
    Float(f64),
    Bool(bool),
    /// A JSON null, list or object where nothing of the kind is expected.
    Other,
}

impl Scalar<'_> {
    pub fn to_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Integer(value) => Some(value.to_string().into()),
            Self::Float(value) => Some(value.to_string().into()),
            Self::Bool(value) => Some(value.to_string().into()),
            Self::Other => None,
        }
    }

    pub fn to_float(&self) -> Option<f64> {
        match self {
            Self::Text(text) => text.trim().parse().ok(),
            Self::Integer(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::Bool(_) | Self::Other => None,
        }
    }

    pub fn to_integer(&self) -> Option<i64> {
        let exact = match self {
            Self::Text(text) => text.trim().parse().ok(),
            Self::Integer(value) => Some(*value),
            _ => None,
        };
        exact.or_else(|| self.to_float().filter(|value| value.fract() == 0.0).map(|value| value as i64))
    }

    pub fn to_bool(&self) -> Option<bool> {
        match self.to_text()?.trim().to_ascii_lowercase().as_str() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        }
    }
}

/// What an element holds besides attributes and children. Long lists are packed, not kept as elements.
#[derive(Default)]
pub enum Content<'a> {
    #[default]
    None,
    Text(Cow<'a, str>),
    /// The inside of a JSON list of cells.
    Csv(&'a str),
    /// XML's `tile` elements in a layer.
    Cells(Vec<u32>),
    Points(Vec<Point>),
}

#[derive(Default)]
pub struct Element<'a> {
    /// Empty for the root of a JSON file.
    pub tag: &'a str,
    pub content: Content<'a>,
    pub children: Vec<Element<'a>>,
    attributes: Vec<(Cow<'a, str>, Scalar<'a>)>,
    /// Where an XML element starts in its file.
    offset: Option<usize>,
}

impl<'a> Element<'a> {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).at(self.offset)
    }

    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// How a message refers to this element, if it is an object.
    pub fn name(&self) -> String {
        object_name(self.id("id").ok().flatten().unwrap_or(0), &self.text("name").unwrap_or_default())
    }

    /// Makes an error say that it lies in this element.
    pub fn locate(&self, error: Error, place: impl Display) -> Error {
        error.at(self.offset).within(place)
    }

    pub fn children_tagged<'s>(&'s self, tag: &'s str) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn scalar(&self, name: &str) -> Option<&Scalar<'a>> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute through `convert`. One that is present but does not convert is an error, never a default.
    pub fn read<'s, T>(
        &'s self,
        name: &str,
        expected: impl Display,
        convert: impl FnOnce(&'s Scalar<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(scalar) = self.scalar(name) else { return Ok(None) };
        let found = || scalar.to_text().map_or("null, a list or an object".into(), |text| quoted(&text));
        convert(scalar).map(Some).ok_or_else(|| self.error(format!("{name} must be {expected}, but is {}", found())))
    }

    /// A text attribute, empty if absent.
    pub fn text(&self, name: &str) -> Result<Cow<'_, str>> {
        Ok(self.read(name, "text", Scalar::to_text)?.unwrap_or_default())
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.read(name, COORDINATE, |scalar| scalar.to_float().filter(|&value| is_coordinate(value)))
    }

    /// Two numbers, each 0 if absent.
    pub fn point(&self, x: &str, y: &str) -> Result<Point> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    pub fn integer(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>> {
        let expected = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, expected, |scalar| scalar.to_integer().filter(|value| range.contains(value)))
    }

    pub fn required_integer(&self, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.integer(name, range)?.ok_or_else(|| self.error(format!("{name} is missing")))
    }

    /// An id, or a tile's global id with its flags.
    pub fn id(&self, name: &str) -> Result<Option<u32>> {
        Ok(self.integer(name, 0..=u32::MAX.into())?.map(|id| id as u32))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.read(name, "true or false", Scalar::to_bool)
    }

    /// The meaning of an attribute that is one of a few words; `None` if absent or empty.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let word = self.text(name)?;
        match choices.iter().find(|(choice, _)| *choice == word) {
            Some(&(_, meaning)) => Ok(Some(meaning)),
            None if word.is_empty() => Ok(None),
            None => {
                let known = choices.iter().map(|&(choice, _)| choice).collect::<Vec<_>>().join(", ");
                Err(self.error(format!("{name} {} is not supported; it must be one of: {known}", quoted(&word))))
            }
        }
    }

    /// Checks that this root element is a map, tileset or template, as `kind` says.
    pub fn expect_root(&self, kind: &str) -> Result<()> {
        let found = if self.tag.is_empty() { self.text("type")? } else { self.tag.into() };
        if found.is_empty() || found == kind {
            return Ok(());
        }
        Err(self.error(format!("expected a Tiled {kind}, but the file holds a {}", quoted(&found))))
    }

    fn adopt(&mut self, mut child: Self) {
        child.attributes.shrink_to_fit();
        child.children.shrink_to_fit();
        self.children.push(child);
    }
}

const COORDINATE: &str = "a finite number no larger than 1e9";

fn is_coordinate(value: f64) -> bool {
    value.abs() <= limits::MAGNITUDE
}

/// How a message refers to an object. Those in templates and old maps have the id 0.
pub fn object_name(id: u32, name: &str) -> String {
    let id = if id == 0 { String::new() } else { format!(" {id}") };
    if name.is_empty() { format!("object{id}") } else { format!("object{id} {}", quoted(name)) }
}
