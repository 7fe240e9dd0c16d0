//! Arithmetic on points.

use crate::games::script::Point;

pub fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn length(a: Point) -> f32 {
    dot(a, a).sqrt()
}

pub fn turned([x, y]: Point, [cos, sin]: Point) -> Point {
    [x * cos - y * sin, x * sin + y * cos]
}

pub fn turn_back(point: Point, [cos, sin]: Point) -> Point {
    turned(point, [cos, -sin])
}

/// One instruction, unlike `f32::min`, which minds NaN.
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
