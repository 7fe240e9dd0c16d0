//! Finds room for text in a picture, so that no label covers another or seems to name the wrong shape.

use super::frame::{Frame, Pixel, WIDTH};
use crate::math::Few;
use crate::query::Collide;
use crate::shape::{Rect, Shape};
use crate::world::{Filter, World};
use alloc::string::String;
use alloc::vec::Vec;

pub const FONT_SIZE: f64 = 12.0;
/// Half the height of a line, with a little air.
const HALF_LINE: f64 = 0.6 * FONT_SIZE;
/// Between a label and what it names, in pixels.
const GAP: f64 = 4.0;
/// Bounds the work, which is quadratic. A picture has no room for more.
const MAX_ATTEMPTS: usize = 500;
/// Where to try inside a shape's bounds, from the middle outwards: -1 and 1 are the two sides.
const INSIDE: [f64; 7] = [0.0, -0.3, 0.3, -0.6, 0.6, -1.0, 1.0];
const AROUND: [Pixel; 8] =
    [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

pub struct Label {
    pub center: Pixel,
    pub text: String,
}

pub struct Labels<'a> {
    frame: &'a Frame,
    attempts: usize,
    /// Centres and half sizes.
    taken: Vec<(Pixel, Pixel)>,
    pub placed: Vec<Label>,
}

impl<'a> Labels<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        Self { frame, attempts: 0, taken: Vec::new(), placed: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.attempts >= MAX_ATTEMPTS
    }

    /// Keeps labels off a mark.
    pub fn avoid(&mut self, from: Pixel, to: Pixel) {
        self.taken.push(center_and_half([from, to]));
    }

    /// Puts a name inside its shape or else, if `may_go_outside`, beside it. There it may lie only on shapes that the
    /// named one lies on too, such as a background.
    pub fn name<T>(&mut self, text: String, shape: &Shape, world: &World<T>, may_go_outside: bool) {
        let frame = self.frame;
        let half = half_size(&text);
        let bounds = shape.bounds();
        let (center, reach) = center_and_half([frame.point(bounds.min()), frame.point(bounds.max())]);
        let corners = |spot: Pixel| {
            [[-1.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [0.0, 0.0]]
                .map(|way| frame.unproject(go(spot, way, half)))
        };
        let is_on = |shape: &Shape, spot| corners(spot).into_iter().all(|corner| shape.contains_point(corner));
        let is_clear = |&spot: &Pixel| {
            let [low, high, ..] = corners(spot);
            let area = Rect::from_corners(low, high);
            let mut beneath =
                world.overlapping(&area, Filter::ALL).filter_map(|id| Some(world.body(id)?.placed_shape()));
            beneath.all(|other| is_on(&other, spot) && other.contains_point(bounds.center()))
        };
        let play = [0, 1].each(|axis| reach[axis] - half[axis] - GAP);
        let inside = INSIDE.into_iter().flat_map(|x| INSIDE.map(|y| go(center, [x, y], play)));
        // A slanted segment is far from the sides of its bounds.
        let reach = if matches!(shape, Shape::Segment(_)) { [0.0; 2] } else { reach };
        let outside = around(center, reach, half).filter(|_| may_go_outside).filter(is_clear);
        self.place(text, half, inside.filter(|&spot| is_on(shape, spot)).chain(outside));
    }

    /// Puts a note next to a point.
    pub fn note(&mut self, text: String, at: Pixel) {
        let half = half_size(&text);
        self.place(text, half, around(at, [0.0; 2], half));
    }

    fn place(&mut self, text: String, half: Pixel, mut spots: impl Iterator<Item = Pixel>) {
        self.attempts += 1;
        if !text.is_empty()
            && let Some(center) = spots.find(|&center| self.is_free(center, half))
        {
            self.taken.push((center, half));
            self.placed.push(Label { center, text });
        }
    }

    fn is_free(&self, center: Pixel, half: Pixel) -> bool {
        let size = [WIDTH, self.frame.height];
        let clears = |(other, reach): &(Pixel, Pixel)| {
            (0..2).any(|axis| (center[axis] - other[axis]).abs() >= half[axis] + reach[axis])
        };
        (0..2).all(|axis| (half[axis]..=size[axis] - half[axis]).contains(&center[axis]))
            && self.taken.iter().all(clears)
    }
}

fn go(from: Pixel, way: Pixel, distance: Pixel) -> Pixel {
    [0, 1].each(|axis| from[axis] + way[axis] * distance[axis])
}

/// The centres of labels of a half size that lie next to a box.
fn around(center: Pixel, reach: Pixel, half: Pixel) -> impl Iterator<Item = Pixel> {
    AROUND.into_iter().map(move |way| go(center, way, [0, 1].each(|axis| reach[axis] + half[axis] + GAP)))
}

fn center_and_half([from, to]: [Pixel; 2]) -> (Pixel, Pixel) {
    ([0, 1].each(|axis| from[axis].midpoint(to[axis])), [0, 1].each(|axis| (to[axis] - from[axis]).abs() / 2.0))
}

/// A guess without font metrics: Latin, Greek and Cyrillic letters average 0.6 em, and most later scripts fill one.
fn half_size(text: &str) -> Pixel {
    let ems: f64 = text.chars().map(|character| if character < '\u{1100}' { 0.6 } else { 1.0 }).sum();
    [ems * FONT_SIZE / 2.0 + 2.0, HALF_LINE]
}
