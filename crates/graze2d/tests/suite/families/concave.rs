//! Notches, inner diagonals and reflex vertices.

use super::build::{Pair, between, grid_shape, shuffled, whole, with_collinear_vertex};
use crate::random::Rng;
use crate::reference::{Figure, Kind, Point, exact};

/// Concave outlines, each with the polygon that exactly fills one of its notches.
const NOTCHED: [(&str, &str); 9] = [
    ("0,0 4,0 4,2 2,2 2,4 0,4", "2,2 4,2 4,4 2,4"),         // L
    ("0,0 6,0 6,4 4,4 4,2 2,2 2,4 0,4", "2,2 4,2 4,4 2,4"), // U
    ("0,0 3,4 6,0 3,6", "0,0 6,0 3,4"),                     // dart
    ("0,0 6,0 6,6 3,2 0,6", "3,2 6,6 0,6"),                 // crown
    ("0,0 8,0 8,4 6,2 4,4 2,2 0,4", "2,2 4,4 0,4"),         // saw
    ("0,0 8,0 8,4 5,4 6,2 2,2 3,4 0,4", "2,2 6,2 5,4 3,4"), // dovetail
    ("2,0 4,0 4,2 6,2 6,4 4,4 4,6 2,6 2,4 0,4 0,2 2,2", "4,4 6,4 6,6 4,6"), // plus
    ("0,0 6,0 6,6 4,6 4,5 5,5 5,1 1,1 1,5 2,5 2,6 0,6", "1,1 5,1 5,5 1,5"), // bottle
    ("0,0 5,0 5,5 2,5 2,4 4,4 4,1 1,1 1,5 0,5", "1,1 4,1 4,4 2,4 2,5 1,5"), // hook
];

/// A polygon written as `x,y x,y ...`.
pub fn outline(text: &str) -> Figure {
    let vertex = |text: &str| -> Point { <[&str; 2]>::from(text.split_once(',').unwrap()).map(|v| v.parse().unwrap()) };
    Figure::polygon(&text.split(' ').map(vertex).collect::<Vec<_>>())
}

pub fn concave(rng: &mut Rng, kinds: [Kind; 2]) -> Option<Pair> {
    let kind = rng.pick(&kinds);
    let [mut polygon, notch] = <[&str; 2]>::from(rng.pick(&NOTCHED)).map(outline);
    let recipe = rng.below(8);
    if recipe > 1 && rng.chance(0.5) {
        polygon = std::iter::repeat_with(|| grid_shape(rng, Kind::Polygon, 1.0)).find(|p| !exact::is_convex(p))?;
    }
    let ring = &polygon.points;
    let p = rng.pick(ring);
    let q = rng.pick(ring);
    let other = match recipe {
        0 => {
            let spacing = rng.pick(&[0.125, 0.25]);
            grid_shape(rng, kind, spacing).moved(notch.center())
        }
        1 => notch_filler(rng, &notch, kind),
        2 => {
            let ends = [(); 2].map(|()| between(p, q, rng.pick(&[0.0, 0.0, 0.25, 0.5, 0.75, 1.0, 1.0])));
            let thin = rng.pick(&[Kind::Point, Kind::Segment, Kind::Segment, Kind::Circle, Kind::Capsule]);
            Figure::new(thin, &ends, rng.pick(&[0.0, 0.0, 0.25]))
        }
        3 => {
            let towards = if rng.chance(0.7) { q } else { p.map(|value| value + whole(rng, -2, 2)) };
            let ends = [rng.pick(&[0.0, -0.25, -0.5, -1.0]), rng.pick(&[0.25, 0.5, 1.0])];
            Figure::new(Kind::Segment, &ends.map(|fraction| between(p, towards, fraction)), 0.0)
        }
        4 if rng.chance(0.5) => polygon.clone(),
        4 => with_collinear_vertex(rng, &polygon),
        5 => {
            let run = ring.iter().cycle().skip(rng.below(ring.len())).take(3 + rng.below(ring.len() - 3));
            Figure::polygon(&run.copied().collect::<Vec<_>>())
        }
        _ => {
            let pair = [polygon.clone(), grid_shape(rng, kind, 0.25).moved(p)];
            shuffled(rng, pair, 0.25)[1].clone()
        }
    };
    let turn = other.kind != Kind::Rect && rng.chance(0.4);
    Some([polygon, other].map(|figure| if turn { turned(&figure) } else { figure }))
}

/// The notch itself, or a shape fitted to its bounding box.
fn notch_filler(rng: &mut Rng, notch: &Figure, kind: Kind) -> Figure {
    let corner = |pick: fn(f64, f64) -> f64| [0, 1].map(|k| notch.points.iter().map(|p| p[k]).reduce(pick).unwrap());
    let (low, high) = (corner(f64::min), corner(f64::max));
    let radius = (high[0] - low[0]).min(high[1] - low[1]) / 2.0;
    let start = low.map(|value| value + radius);
    match kind {
        Kind::Circle | Kind::Capsule => Figure::new(kind, &[start, [start[0], start[1] + whole(rng, 1, 4)]], radius),
        Kind::Rect => Figure::new(kind, &[low, high], 0.0),
        Kind::Segment => Figure::segment(rng.pick(&notch.points), rng.pick(&notch.points)),
        Kind::Point | Kind::Polygon => notch.clone(),
    }
}

/// Turns by the 3-4-5 angle and scales by 5, which is exact on a grid.
fn turned(figure: &Figure) -> Figure {
    Figure { radius: 5.0 * figure.radius, ..figure.mapped(|[x, y]| [3.0 * x - 4.0 * y, 4.0 * x + 3.0 * y]) }
}
