//! Writes scene files: version 1, one shape to a line.

use super::text::{exact, json};
use crate::{Rect, Shape, Vec2};
use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

pub fn write(out: &mut Formatter, shapes: impl Iterator<Item = (Shape, impl Display)>) -> fmt::Result {
    out.write_str(r#"{"version": 1, "shapes": ["#)?;
    let mut text = String::new();
    for (index, (shape, name)) in shapes.enumerate() {
        out.write_str(if index == 0 { "\n  {" } else { ",\n  {" })?;
        text.clear();
        write!(text, "{name}")?;
        if !text.is_empty() {
            write!(out, r#""name": "{}", "#, json(&text))?;
        }
        write_shape(out, &shape)?;
        out.write_char('}')?;
    }
    out.write_str("\n]}\n")
}

fn write_shape(out: &mut Formatter, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Point(at) => write!(out, r#""point": {}"#, point(*at)),
        Shape::Segment(segment) => write!(out, r#""segment": [{}, {}]"#, point(segment.a()), point(segment.b())),
        Shape::Rect(rect) if size_reads_back(rect) => {
            let [x, y, w, h] = [rect.min().x, rect.min().y, rect.width(), rect.height()].map(exact);
            write!(out, r#""rect": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#)
        }
        Shape::Rect(rect) => write!(out, r#""rect": {{"min": {}, "max": {}}}"#, point(rect.min()), point(rect.max())),
        Shape::Circle(circle) => {
            let [x, y, r] = [circle.center().x, circle.center().y, circle.radius()].map(exact);
            write!(out, r#""circle": {{"x": {x}, "y": {y}, "r": {r}}}"#)
        }
        Shape::Capsule(capsule) => {
            let (a, b, r) = (point(capsule.a()), point(capsule.b()), exact(capsule.radius()));
            write!(out, r#""capsule": {{"a": {a}, "b": {b}, "r": {r}}}"#)
        }
        Shape::Polygon(polygon) => {
            out.write_str(r#""polygon": ["#)?;
            for (index, &vertex) in polygon.vertices().iter().enumerate() {
                write!(out, "{}{}", if index == 0 { "" } else { ", " }, point(vertex))?;
            }
            out.write_char(']')
        }
    }
}

fn point(Vec2 { x, y }: Vec2) -> impl Display {
    fmt::from_fn(move |out| write!(out, "[{}, {}]", exact(x), exact(y)))
}

fn size_reads_back(rect: &Rect) -> bool {
    let bits = |rect: &Rect| rect.lanes().map(f32::to_bits);
    Rect::try_new(rect.min().x, rect.min().y, rect.width(), rect.height()).is_ok_and(|read| bits(&read) == bits(rect))
}
