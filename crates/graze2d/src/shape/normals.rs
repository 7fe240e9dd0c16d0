//! The faces of a small convex polygon, measured once, so that it can be tested in any pose without being placed.
//!
//! They follow the rest of a [`Polygon`](super::Polygon)'s list:
//!
//! ```text
//! | girth, sharpness | radius | x and y of 8 normals | 8 heights | x and y of 8 vertices | … a second block
//! ```

use super::Rect;
use super::packed::BLOCK;
use crate::math::scalar::{greater, lesser, round_up};
use crate::math::{DVec2, Few, OUTWARDS, Vec2, quad};
use fearless_simd::prelude::*;

/// A convex polygon with up to this many vertices has its faces measured.
pub const MAX_MEASURED_FACES: usize = 2 * BLOCK;

/// Eight numbers, two to a vector.
pub type Row = [Vec2; BLOCK / 2];

/// For eight faces: the x and the y of the outward normal, how far along that the face lies, and the x and the y of the vertex
/// that it starts at. A spare lane has a normal of zero, lies so far off that everything is inside it, and repeats the first vertex.
pub type FaceBlock = [Row; ROWS];

const ROWS: usize = 5;
const HEADER: usize = 2;
const SPARE_HEIGHT: f32 = f32::MAX;
const BLOCK_LEN: usize = size_of::<FaceBlock>() / size_of::<Vec2>();

/// The measured faces of a polygon.
#[derive(Clone, Copy)]
pub struct Normals<'a> {
    pub blocks: &'a [FaceBlock],
    /// No vertex is further than this from the polygon's [`spine`].
    pub girth: f32,
    /// The reciprocal of the shortest edge. The direction of that one suffers most from rounding.
    pub sharpness: f32,
    /// No vertex is further than this from the origin.
    pub radius: f32,
    pub len: usize,
}

/// How many vectors the faces of a polygon take up.
#[inline]
pub fn stored_len(vertices: usize) -> usize {
    HEADER + BLOCK_LEN * vertices.div_ceil(BLOCK)
}

impl<'a> Normals<'a> {
    /// From what `write` wrote.
    pub(super) fn read(stored: &'a [Vec2], len: usize) -> Option<Self> {
        let (&[Vec2 { x: girth, y: sharpness }, Vec2 { x: radius, .. }], rest) = stored.split_first_chunk()?;
        Some(Self { blocks: rest.as_chunks().0.as_chunks().0, girth, sharpness, radius, len })
    }

    /// Measures a convex ring into the `stored_len` vectors of `out`.
    pub(super) fn write(vertices: &[Vec2], out: &mut [Vec2]) {
        let [first, last] = spine(&Rect::around(vertices[0], vertices)).0.each(Vec2::to_f64);
        let [low, high] = [first.min(last), first.max(last)];
        let mut columns =
            [[0.0; MAX_MEASURED_FACES], [0.0; _], [SPARE_HEIGHT; _], [vertices[0].x; _], [vertices[0].y; _]];
        let mut radius = 0.0;
        let mut girth = 0.0;
        let mut shortest = f64::INFINITY;
        for (face, vertex) in vertices.iter().map(|vertex| vertex.to_f64()).enumerate() {
            let edge = vertices[(face + 1) % vertices.len()].to_f64() - vertex;
            let normal: DVec2 = edge.right().unit();
            columns[0][face] = normal.x as f32;
            columns[1][face] = normal.y as f32;
            columns[2][face] = normal.dot(vertex) as f32;
            columns[3][face] = vertices[face].x;
            columns[4][face] = vertices[face].y;
            radius = greater(radius, vertex.length());
            girth = greater(girth, (vertex - vertex.max(low).min(high)).length());
            shortest = lesser(shortest, edge.length());
        }
        out[0] = Vec2::new(round_up(girth), (1.0 / shortest) as f32);
        out[1] = Vec2::new(round_up(radius), 0.0);
        for (index, stored) in out[HEADER..].as_chunks_mut().0.iter_mut().enumerate() {
            *stored = row(columns[index % ROWS].as_chunks().0[index / ROWS]);
        }
    }
}

/// The faces of a rect, in the order of its corners.
pub fn faces_of_rect(rect: &Rect) -> FaceBlock {
    let [left, low, right, high] = *rect.lanes();
    [
        row([0.0, 1.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0]),
        row([-1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        row([-low, right, high, -left, SPARE_HEIGHT, SPARE_HEIGHT, SPARE_HEIGHT, SPARE_HEIGHT]),
        row([left, right, right, left, left, left, left, left]),
        row([low, low, high, high, low, low, low, low]),
    ]
}

#[inline]
fn row([a, b, c, d, e, f, g, h]: [f32; BLOCK]) -> Row {
    [Vec2::new(a, b), Vec2::new(c, d), Vec2::new(e, f), Vec2::new(g, h)]
}

/// What is left of a box when every side is moved inwards until two meet: a segment along an axis. The second value is
/// how far they have moved.
pub fn spine(bounds: &Rect) -> ([Vec2; 2], f32) {
    let sides = quad(*bounds.lanes());
    let halves = (sides.slide::<2>(sides) * 0.5 - sides * 0.5).abs();
    let insets = halves.min(halves.reverse());
    let [left, low, right, high] = (sides - insets * quad(OUTWARDS)).to_array();
    ([Vec2::new(left, low), Vec2::new(right, high)], insets[0])
}
