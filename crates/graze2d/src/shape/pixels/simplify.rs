//! Dropping vertices from an outline, without making its rings meet (after Douglas and Peucker, 1973).
//!
//! A chain of edges is replaced by its chord if all of it is near that, and otherwise split at its furthest vertex. Any
//! other edge or chord that crossed the chord would have an end between the two. So the chain is also split if another
//! vertex lies in the box around it.

use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Vec2};
use crate::shape::{Outline, Rect, Ring};
use alloc::vec::Vec;
use core::ops::Range;

/// After this many splits a chain is split in the middle, so that no outline takes quadratic time.
const MAX_UNEVEN_SPLITS: u32 = 32;

pub fn simplified(outline: &Outline, tolerance: f64) -> Vec<Vec<Vec2>> {
    let all = outline.ring();
    let simplify = |range: &Range<usize>| {
        let ring = Loop { all: &all, range: range.clone(), tolerance };
        let mut kept = Vec::new();
        ring.anchors().windows(2).for_each(|ends| ring.keep(ends[0], ends[1], 0, &mut kept));
        kept
    };
    outline.ranges().iter().map(simplify).collect()
}

/// One ring among all. Its vertices count from 0, and the one after the last is the first again.
struct Loop<'a> {
    all: &'a Ring<'a>,
    range: Range<usize>,
    tolerance: f64,
}

impl Loop<'_> {
    fn vertex(&self, index: usize) -> Vec2 {
        self.all.vertex(self.range.start + index % self.range.len())
    }

    /// Three vertices that span a triangle, and the first again. They keep the ring from collapsing.
    fn anchors(&self) -> [usize; 4] {
        let offset = |index: usize| self.vertex(index).to_f64() - self.vertex(0).to_f64();
        let (far, _) = furthest(1..self.range.len(), |index| offset(index).length_squared());
        let (aside, _) = furthest(1..self.range.len(), |index| offset(index).cross(offset(far)).abs());
        [0, far.min(aside), far.max(aside), self.range.len()]
    }

    /// Adds the vertices of a chain that are kept, but for its last.
    fn keep(&self, first: usize, last: usize, splits: u32, kept: &mut Vec<Vec2>) {
        let start = self.vertex(first).to_f64();
        let chord = self.vertex(last).to_f64() - start;
        let distance = |index: usize| {
            let offset = self.vertex(index).to_f64() - start;
            (offset - chord * lesser(greater(offset.dot(chord) / chord.length_squared(), 0.0), 1.0)).length()
        };
        let (worst, distance) = furthest(first + 1..last, distance);
        if first + 1 == last || (distance <= self.tolerance && !self.is_crowded(first, last, chord)) {
            return kept.push(self.vertex(first));
        }
        let middle = if splits < MAX_UNEVEN_SPLITS { worst } else { first.midpoint(last) };
        self.keep(first, middle, splits + 1, kept);
        self.keep(middle, last, splits + 1, kept);
    }

    /// Whether a vertex that is not of the chain lies in its box along the chord. Pixel coordinates make this exact.
    fn is_crowded(&self, first: usize, last: usize, chord: DVec2) -> bool {
        let turned = |vertex: Vec2| DVec2::new(vertex.to_f64().dot(chord), vertex.to_f64().cross(chord));
        let start = self.vertex(first);
        let mut bounds = Rect::ordered(start, start);
        let mut low = turned(start);
        let mut high = turned(start);
        for vertex in (first..=last).map(|index| self.vertex(index)) {
            bounds = bounds.union(&Rect::ordered(vertex, vertex));
            low = low.min(turned(vertex));
            high = high.max(turned(vertex));
        }
        let is_own = |index: usize| {
            let own = index.wrapping_sub(self.range.start);
            self.range.contains(&index) && ((first..=last).contains(&own) || own + self.range.len() == last)
        };
        let is_in_box = |point: DVec2| point.max(low).min(high) == point;
        self.all
            .any_edge(|near| near.meets(&bounds), |index| !is_own(index) && is_in_box(turned(self.all.vertex(index))))
    }
}

/// The index with the greatest distance, and that distance. Of equals, as on a staircase, the one nearest the middle.
fn furthest(indices: Range<usize>, distance: impl Fn(usize) -> f64) -> (usize, f64) {
    let middle = indices.start.midpoint(indices.end);
    let rank = |&(index, distance): &(usize, f64)| (distance, usize::MAX - index.abs_diff(middle));
    indices
        .map(|index| (index, distance(index)))
        .fold((middle, -1.0), |best, other| if rank(&other) > rank(&best) { other } else { best })
}
