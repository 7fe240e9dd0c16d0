//! Writes scene files: one shape to a line. A scene has the lowest version that knows all its shapes.

use super::text::{exact, json};
use crate::math::{Few, Pose, Vec2};
use crate::shape::{Filling, Grid, Rect, Shape, Tile};
use crate::world::BodyRef;
use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

/// The lowest version of the format that has this shape.
pub fn version_of(shape: &Shape) -> u32 {
    let has_layers = |grid: &Grid| grid.cells.definitions().iter().any(|(_, it)| it.tile.layers != u32::MAX);
    match shape {
        Shape::Grid(grid) if grid.cells.is_mirrored() || has_layers(grid) => 3,
        Shape::Grid(_) | Shape::Compound(_) | Shape::Outline(_) => 2,
        _ => 1,
    }
}

pub fn write<'a, T: 'a, N: Display>(
    out: &mut Formatter,
    version: u32,
    bodies: impl Iterator<Item = BodyRef<'a, T>>,
    name: impl Fn(BodyRef<'a, T>) -> N,
) -> fmt::Result {
    write!(out, r#"{{"version": {version}, "shapes": ["#)?;
    let mut text = String::new();
    for (index, body) in bodies.enumerate() {
        out.write_str(if index == 0 { "\n  {" } else { ",\n  {" })?;
        text.clear();
        write!(text, "{}", name(body))?;
        if !text.is_empty() {
            write!(out, r#""name": "{}", "#, json(&text))?;
        }
        // Placing adds the position, and adding even 0 turns -0 into 0.
        write_shape(
            out,
            &if body.pose() == Pose::IDENTITY { body.local_shape().clone() } else { body.placed_shape() },
        )?;
        finish_with_role(out, body.one_way(), body.is_sensor())?;
    }
    out.write_str("\n]}\n")
}

fn write_shape(out: &mut Formatter, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Point(at) => write!(out, r#""point": {}"#, point(*at)),
        Shape::Segment(segment) => write!(out, r#""segment": [{}, {}]"#, point(segment.a()), point(segment.b())),
        Shape::Rect(rect) if size_reads_back(rect) => {
            let [x, y, w, h] = [rect.min().x, rect.min().y, rect.width(), rect.height()].each(exact);
            write!(out, r#""rect": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#)
        }
        Shape::Rect(rect) => write!(out, r#""rect": {{"min": {}, "max": {}}}"#, point(rect.min()), point(rect.max())),
        Shape::Circle(circle) => {
            let [x, y, r] = [circle.center().x, circle.center().y, circle.radius()].each(exact);
            write!(out, r#""circle": {{"x": {x}, "y": {y}, "r": {r}}}"#)
        }
        Shape::Capsule(capsule) => {
            let a = point(capsule.a());
            let b = point(capsule.b());
            let r = exact(capsule.radius());
            write!(out, r#""capsule": {{"a": {a}, "b": {b}, "r": {r}}}"#)
        }
        Shape::Polygon(polygon) => write!(out, r#""polygon": {}"#, points(polygon.vertices())),
        Shape::Outline(outline) => write!(out, r#""outline": {}"#, list(|| outline.rings().map(points))),
        Shape::Compound(compound) => write!(out, r#""compound": {}"#, list(|| compound.shapes().map(entry))),
        Shape::Grid(grid) => write_grid(out, grid),
    }
}

fn entry(shape: Shape) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('{')?;
        write_shape(out, &shape)?;
        out.write_char('}')
    })
}

/// One row to a line, without the empty cells at its end.
fn write_grid(out: &mut Formatter, grid: &Grid) -> fmt::Result {
    write!(
        out,
        r#""grid": {{"columns": {}, "rows": {}, "cell": {}"#,
        grid.columns(),
        grid.rows(),
        point(grid.cell_size())
    )?;
    if grid.cells.is_mirrored() {
        out.write_str(r#", "mirrored": true"#)?;
    }
    let pose = grid.pose();
    if pose != Pose::IDENTITY {
        let direction = Vec2::new(pose.rotation().cos(), pose.rotation().sin());
        write!(out, r#", "position": {}, "direction": {}"#, point(pose.position()), point(direction))?;
    }
    let tiles = || grid.cells.definitions().iter().map(|(number, definition)| tile(*number, &definition.tile));
    write!(out, r#", "tiles": {}, "cells": ["#, list(tiles))?;
    for row in 0..grid.rows() {
        let len = grid.cells.row(row).zip(1..).filter(|&(tile, _)| tile != 0).last().map_or(0, |(_, len)| len);
        write!(out, "{}\n    {}", if row == 0 { "" } else { "," }, list(|| grid.cells.row(row).take(len)))?;
    }
    out.write_str("]}")
}

fn tile(number: u16, tile: &Tile) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, r#"{{"tile": {number}, "shape": "#)?;
        match &tile.filling {
            Filling::Empty => out.write_str(r#""empty""#)?,
            Filling::Full => out.write_str(r#""full""#)?,
            Filling::Shape(shape) => write!(out, "{}", entry(shape.clone()))?,
        }
        if tile.layers != u32::MAX {
            write!(out, r#", "layers": {}"#, tile.layers)?;
        }
        finish_with_role(out, tile.one_way, tile.sensor)
    })
}

/// The last keys of a body or a tile, and the closing brace.
fn finish_with_role(out: &mut Formatter, one_way: Option<Vec2>, is_sensor: bool) -> fmt::Result {
    if let Some(normal) = one_way {
        write!(out, r#", "one_way": {}"#, point(normal))?;
    }
    out.write_str(if is_sensor { r#", "sensor": true}"# } else { "}" })
}

fn list<I: Iterator<Item: Display>>(items: impl Fn() -> I) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('[')?;
        for (index, item) in items().enumerate() {
            write!(out, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        out.write_char(']')
    })
}

fn points(points: &[Vec2]) -> impl Display {
    list(move || points.iter().copied().map(point))
}

fn point(Vec2 { x, y }: Vec2) -> impl Display {
    fmt::from_fn(move |out| write!(out, "[{}, {}]", exact(x), exact(y)))
}

fn size_reads_back(rect: &Rect) -> bool {
    let bits = |rect: &Rect| rect.lanes().each(f32::to_bits);
    Rect::try_new(rect.min().x, rect.min().y, rect.width(), rect.height()).is_ok_and(|read| bits(&read) == bits(rect))
}
