//! The outline of a shape, as the data of an SVG path.

use super::frame::{Frame, Pixel, number, pair};
use crate::math::Few;
use crate::shape::{Role, View};
use core::fmt::{self, Display, Formatter};

/// The radius of a point's dot, in pixels.
pub const DOT: f64 = 3.5;

/// The outlines of the leaves that are `wanted`. All are wound one way, and holes the other, so they fill as a union.
pub fn path(shape: View, frame: &Frame, wanted: &dyn Fn(Role) -> bool) -> impl Display {
    fmt::from_fn(move |out| {
        let mut result = Ok(());
        shape.for_each_leaf(|leaf| {
            if wanted(leaf.role) && result.is_ok() {
                result = write_leaf(out, leaf.shape, frame);
            }
        });
        result
    })
}

fn write_leaf(out: &mut Formatter, leaf: View, frame: &Frame) -> fmt::Result {
    let round = |a, b, radius| stadium(frame.point(a), frame.point(b), radius);
    match leaf {
        View::Point(&point) => write!(out, "{}", round(point, point, DOT)),
        View::Segment(segment) => write!(out, "M{}L{}", pair(frame.point(segment.a())), pair(frame.point(segment.b()))),
        View::Circle(circle) => {
            write!(out, "{}", round(circle.center(), circle.center(), frame.length(circle.radius())))
        }
        View::Capsule(capsule) => write!(out, "{}", round(capsule.a(), capsule.b(), frame.length(capsule.radius()))),
        _ => {
            let Some(ring) = leaf.ring() else {
                let [low, high] = [leaf.bounds().min(), leaf.bounds().max()].each(|corner| frame.point(corner));
                return write!(out, "M{}H{}V{}H{}Z", pair(low), number(high[0]), number(high[1]), number(low[0]));
            };
            (0..ring.len()).try_for_each(|index| {
                let command = if ring.previous(index) > index { 'M' } else { 'L' };
                let close = if ring.next(index) < index { "Z" } else { "" };
                write!(out, "{command}{}{close}", pair(frame.point(ring.vertex(index))))
            })
        }
    }
}

/// The path round a capsule, or round a circle if the ends are one.
pub fn stadium(a: Pixel, b: Pixel, radius: f64) -> impl Display {
    let length = libm::hypot(b[0] - a[0], b[1] - a[1]);
    let along = if length > 0.0 { [(b[0] - a[0]) / length, (b[1] - a[1]) / length] } else { [1.0, 0.0] };
    // Quarter arcs: the centre of a half circle is ill defined by its rounded ends.
    fmt::from_fn(move |out| {
        for (command, end, reach) in [('M', a, -radius), ('L', b, radius)] {
            let [first, tip, last] = [[0.0, -reach], [reach, 0.0], [0.0, reach]].each(|by| pair(step(end, along, by)));
            write!(out, "{command}{first}A{0} {0} 0 0 1 {tip}A{0} {0} 0 0 1 {last}", number(radius))?;
        }
        out.write_str("Z")
    })
}

/// From a point, so far along a unit vector and so far across it.
pub fn step(from: Pixel, along: Pixel, [forward, across]: [f64; 2]) -> Pixel {
    [from[0] + forward * along[0] - across * along[1], from[1] + forward * along[1] + across * along[0]]
}
