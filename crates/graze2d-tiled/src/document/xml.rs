//! TMX, TSX and TX files to the common tree.

use std::borrow::Cow;

use graze2d_level::reading::{Error, Result, quoted};
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Allowance, COORDINATE, Content, Element, Scalar, is_coordinate};

pub fn parse<'a>(text: &'a str, allowance: &mut Allowance) -> Result<Element<'a>> {
    // The reader would skip a further byte-order mark without counting it, and so shift every position.
    let text = text.trim_start_matches('\u{FEFF}');
    let mut reader = Reader::from_str(text);
    let mut tree = Tree { open: Vec::new(), root: None, allowance };
    loop {
        let offset = reader.buffer_position() as usize;
        let here = |error: Error| error.at(Some(offset));
        match reader.read_event().map_err(|error| here(unreadable(error)))? {
            Event::Eof => return tree.finish().map_err(here),
            event => tree.add(event, text, offset).map_err(here)?,
        }
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("malformed XML: {cause}"))
}

/// The parser's errors keep their details in their source.
fn unreadable(error: quick_xml::Error) -> Error {
    let hint = if matches!(error, quick_xml::Error::Syntax(_)) { "; the file may be cut off" } else { "" };
    malformed(format_args!("{}{hint}", std::error::Error::source(&error).unwrap_or(&error)))
}

struct Tree<'a, 'b> {
    open: Vec<Element<'a>>,
    root: Option<Element<'a>>,
    allowance: &'b mut Allowance,
}

impl<'a> Tree<'a, '_> {
    fn add(&mut self, event: Event<'a>, text: &'a str, offset: usize) -> Result<()> {
        match event {
            Event::Start(ref tag) | Event::Empty(ref tag) => {
                // The same characters as `tag`, but borrowed from the file, so that the tree need not copy them.
                let inside = text.get(offset + 1..offset + 1 + tag.len()).ok_or_else(|| malformed("a broken tag"))?;
                self.start(inside, tag.name().0.len(), offset)?;
                if matches!(event, Event::Empty(_)) {
                    self.end()?;
                }
            }
            Event::End(_) => self.end()?,
            Event::Text(text) => self.append(|| text.xml10_content()),
            Event::CData(text) => self.append(|| text.xml10_content()),
            Event::GeneralRef(reference) => {
                let text = resolve(&reference)?;
                self.append(|| text);
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, inside: &'a str, name_length: usize, offset: usize) -> Result<()> {
        if self.root.is_some() {
            return Err(malformed("a second root element"));
        }
        let tag = inside.get(..name_length).unwrap_or_default();
        let spent = self.allowance.0;
        let mut element = self.allowance.element(tag, self.open.len())?;
        element.offset = Some(offset);
        for attribute in Attributes::new(inside, name_length).with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(unreadable)?;
            self.allowance.attribute(&mut element, attribute.key.0.into(), Scalar::Text(value))?;
        }
        if self.is_cell(&element) {
            self.allowance.0 = spent; // Only its number will be kept.
        } else if matches!(tag, "polygon" | "polyline") {
            let locate = |error: Error, parent: &Element| error.within(parent.name());
            let points = self.points(&element);
            element.content = points.map_err(|error| self.open.last().into_iter().fold(error, locate))?;
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let element = self.open.pop().ok_or_else(|| malformed("an end tag without a start"))?;
        let is_cell = self.is_cell(&element);
        match self.open.last_mut() {
            Some(parent) if is_cell => {
                let gid = element.id("gid")?.unwrap_or(0);
                match &mut parent.content {
                    Content::Cells(cells) => cells.push(gid),
                    content => *content = Content::Cells(vec![gid]),
                }
            }
            Some(parent) => parent.adopt(element),
            None => self.root = Some(element),
        }
        Ok(())
    }

    fn is_cell(&self, element: &Element) -> bool {
        element.tag == "tile" && self.open.last().is_some_and(|parent| matches!(parent.tag, "data" | "chunk"))
    }

    fn points(&mut self, element: &Element) -> Result<Content<'a>> {
        let coordinate = |text: &str| text.parse().ok().filter(|&value| is_coordinate(value));
        let mut points = Vec::new();
        for pair in element.text("points")?.split_whitespace() {
            let point = pair.split_once(',').and_then(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
            let cause = || format!("the {} point {} must be x,y, each {COORDINATE}", element.tag, quoted(pair));
            points.push(point.ok_or_else(|| element.error(cause()))?);
            self.allowance.spend(1)?;
        }
        Ok(Content::Points(points))
    }

    /// Adds text to the open element, if it is of a kind whose text means something.
    fn append(&mut self, text: impl FnOnce() -> Cow<'a, str>) {
        let Some(element) = self.open.last_mut() else { return };
        match (element.tag, &mut element.content) {
            ("data" | "chunk" | "property" | "item", content @ Content::None) => *content = Content::Text(text()),
            (_, Content::Text(earlier)) => earlier.to_mut().push_str(&text()),
            _ => {}
        }
    }

    fn finish(self) -> Result<Element<'a>> {
        match self.open.last() {
            Some(open) => Err(Error::new(format!("the file is cut off inside the element {}", quoted(open.tag)))),
            None => self.root.ok_or_else(|| malformed("no root element")),
        }
    }
}

/// Resolves character references and XML's five entities. Entities that a file defines are never expanded.
fn resolve(reference: &BytesRef) -> Result<Cow<'static, str>> {
    match reference.resolve_char_ref().map_err(unreadable)? {
        Some(character) => Ok(character.to_string().into()),
        None => resolve_xml_entity(reference)
            .map(Cow::Borrowed)
            .ok_or_else(|| malformed(format!("unknown entity {}", quoted(reference)))),
    }
}
