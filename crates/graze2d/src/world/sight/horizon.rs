//! The nearest face in each direction from the eye, as a list of *spans* by rising bearing.
//!
//! A *bearing* stands in for an angle: how far round a square about the eye a direction leaves it, from 0 to 8. It is one
//! division of two differences, so corners that lie on one ray have the very same bearing, and no light gets between them.

use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Vec2};
use crate::shape::{DRect, Rect};
use alloc::vec::Vec;

/// The bearing of a whole turn.
const TURN: f64 = 8.0;

/// Room for the spans and the faces of a room with some furniture.
const LIKELY_LEN: usize = 128;

/// A straight piece of a surface, from the right to the left as the eye sees it.
#[derive(Clone, Copy)]
pub struct Face {
    pub ends: [DVec2; 2],
    pub bearings: [f64; 2],
    /// Its product with an offset from the eye is 1 on the face's line, and more beyond it.
    pub nearness: DVec2,
}

/// The directions from its own up to that of the next span.
#[derive(Clone, Copy)]
pub struct Span {
    pub bearing: f64,
    pub face: usize,
}

pub struct Horizon {
    eye: DVec2,
    pub faces: Vec<Face>,
    /// The first starts at bearing 0. The last has no face, and only marks the end of the turn.
    pub spans: Vec<Span>,
    /// Those that are about to replace some.
    new_spans: Vec<Span>,
}

/// Bearing 0 is towards positive x and negative y.
#[inline]
fn bearing_of(DVec2 { x, y }: DVec2) -> f64 {
    let is_level = x.abs() > y.abs() || x == -y;
    match is_level {
        true => (if x > 0.0 { 1.0 } else { 5.0 }) + y / x,
        false => (if y > 0.0 { 3.0 } else { 7.0 }) - x / y,
    }
}

/// The inverse of that.
#[inline]
pub fn direction_of(bearing: f64) -> DVec2 {
    match bearing {
        ..2.0 => DVec2::new(1.0, bearing - 1.0),
        ..4.0 => DVec2::new(3.0 - bearing, 1.0),
        ..6.0 => DVec2::new(-1.0, 5.0 - bearing),
        _ => DVec2::new(bearing - 7.0, -1.0),
    }
}

impl Horizon {
    /// That of an empty region, which has the eye strictly inside.
    pub fn new(eye: Vec2, region: &Rect) -> Self {
        let mut faces = Vec::with_capacity(LIKELY_LEN);
        let mut spans = Vec::with_capacity(LIKELY_LEN);
        // Any face is nearer than this one.
        faces.push(Face { ends: [DVec2::ZERO; 2], bearings: [0.0, TURN], nearness: DVec2::ZERO });
        spans.extend([0.0, TURN].map(|bearing| Span { bearing, face: 0 }));
        let mut horizon = Self { eye: eye.to_f64(), faces, spans, new_spans: Vec::with_capacity(LIKELY_LEN) };
        let corners = region.corners().map(Vec2::to_f64);
        (0..4).for_each(|side| horizon.add(corners[side], corners[(side + 1) % 4]));
        horizon
    }

    #[inline]
    pub fn eye(&self) -> DVec2 {
        self.eye
    }

    /// Adds a face, unless the eye is behind it or in line with it.
    #[inline]
    pub fn add(&mut self, right: DVec2, left: DVec2) {
        let (to_right, along) = (right - self.eye, left - right);
        let area = to_right.cross(along);
        if area > 0.0 {
            let bearings = [bearing_of(to_right), bearing_of(left - self.eye)];
            self.add_face(Face { ends: [right, left], bearings, nearness: along.right() / area });
        }
    }

    fn add_face(&mut self, face: Face) {
        self.faces.push(face);
        let mut is_seen = false;
        for [first, last] in ranges(face.bearings) {
            is_seen |= first < last && self.cover(first, last);
        }
        if !is_seen {
            self.faces.pop();
        }
    }

    /// Shows the last face between two bearings, wherever it is the nearest. Returns whether it is so anywhere.
    fn cover(&mut self, first: f64, last: f64) -> bool {
        let face = self.faces.len() - 1;
        let nearness = self.faces[face].nearness;
        let start = self.span_at(first);
        let mut end = start;
        let mut is_seen = false;
        let Self { faces, spans, new_spans, .. } = self;
        new_spans.clear();
        let mut show = |bearing: f64, face: usize| {
            if new_spans.last().is_none_or(|span: &Span| span.face != face) {
                new_spans.push(Span { bearing, face });
            }
        };
        if spans[start].bearing < first {
            show(spans[start].bearing, spans[start].face);
        }
        while spans[end].bearing < last {
            let old = spans[end].face;
            let [from, to] = [greater(spans[end].bearing, first), lesser(spans[end + 1].bearing, last)];
            // Two lines change places only once in half a turn.
            let lead = nearness - faces[old].nearness;
            let [leads_first, leads_last] = [from, to].map(|bearing| lead.dot(direction_of(bearing)) > 0.0);
            let nearer = |leads: bool| if leads { face } else { old };
            let crossing = match (leads_first, leads_last) {
                (true, false) => bearing_between(lead.left(), from, to),
                (false, true) => bearing_between(lead.right(), from, to),
                _ => to,
            };
            if crossing > from {
                show(from, nearer(leads_first));
            }
            if crossing < to {
                show(crossing, nearer(leads_last));
            }
            is_seen |= leads_first || leads_last;
            end += 1;
        }
        if spans[end].bearing > last {
            show(last, spans[end - 1].face);
        }
        if is_seen {
            replace(spans, start..end, new_spans);
        }
        is_seen
    }

    /// The place of the span that holds a bearing below a whole turn.
    #[inline]
    fn span_at(&self, bearing: f64) -> usize {
        self.spans.partition_point(|span| span.bearing <= bearing).clamp(1, self.spans.len() - 1) - 1
    }

    /// True only if all of a box lies behind the faces so far.
    #[inline]
    pub fn hides(&self, bounds: &Rect) -> bool {
        let offsets @ DRect { min, max } = DRect::from(*bounds).shifted(-self.eye);
        if bounds.is_saturated() || offsets.holds(DRect::at(DVec2::ZERO)) {
            return false;
        }
        // The two corners at the sides of the box, as the eye sees it.
        let pick = |is_high: bool, low: f64, high: f64| if is_high { high } else { low };
        let [is_east, is_west, is_north, is_south] = [min.x > 0.0, max.x < 0.0, min.y > 0.0, max.y < 0.0];
        let right = DVec2::new(
            pick(is_north || (is_west && !is_south), min.x, max.x),
            pick(is_west || (is_south && !is_east), min.y, max.y),
        );
        let left = DVec2::new(
            pick(is_south || (is_west && !is_north), min.x, max.x),
            pick(is_east || (is_south && !is_west), min.y, max.y),
        );
        let is_before_the_box = |span: &Span| {
            let nearness = self.faces[span.face].nearness;
            nearness.dot(offsets.corner_towards(-nearness)) > 1.0
        };
        ranges([bearing_of(right), bearing_of(left)]).into_iter().filter(|[first, last]| first < last).all(
            |[first, last]| {
                self.spans[self.span_at(first)..].iter().take_while(|span| span.bearing < last).all(is_before_the_box)
            },
        )
    }

    /// Each span's face, with the bearings at which it starts and ends.
    pub fn stretches(&self) -> impl Iterator<Item = (&Face, [f64; 2])> {
        self.spans.windows(2).map(|pair| (&self.faces[pair[0].face], [pair[0].bearing, pair[1].bearing]))
    }

    /// Where a face is met at a bearing. On a face along an axis, the other coordinate is exact.
    #[inline]
    pub fn point_on(&self, face: &Face, bearing: f64) -> DVec2 {
        let [right, left] = face.ends;
        let bearing = if bearing == TURN { 0.0 } else { bearing };
        if bearing == face.bearings[0] {
            return right;
        } else if bearing == face.bearings[1] {
            return left;
        }
        let direction = direction_of(bearing);
        let point = self.eye + direction / face.nearness.dot(direction);
        // Where the eye looks along the face, the division may be far out.
        right.min(left).max(point).min(right.max(left))
    }

    /// Holds what is seen so far, but for the noise of f64.
    pub fn bounds(&self) -> DRect {
        let points = self.stretches().flat_map(|(face, bearings)| bearings.map(|bearing| self.point_on(face, bearing)));
        points.fold(DRect::at(self.eye), |bounds, point| bounds.union(DRect::at(point)))
    }
}

/// The one or two ranges of bearings from the right end of something to its left. It takes up less than half a turn, so ends that are
/// the wrong way round by little are noise.
#[inline]
fn ranges([right, left]: [f64; 2]) -> [[f64; 2]; 2] {
    if right - left > 0.25 * TURN { [[right, TURN], [0.0, left]] } else { [[right, left], [0.0; 2]] }
}

/// The bearing of a direction that lies between two others, but for noise.
fn bearing_between(direction: DVec2, from: f64, to: f64) -> f64 {
    let bearing = bearing_of(direction);
    let turns = libm::round((0.5 * (from + to) - bearing) / TURN);
    lesser(greater(bearing + turns * TURN, from), to)
}

/// `splice` without the cost of its iterators.
#[inline]
fn replace(spans: &mut Vec<Span>, old: core::ops::Range<usize>, new: &[Span]) {
    let len = spans.len();
    let new_len = len - old.len() + new.len();
    spans.resize(len.max(new_len), spans[0]);
    spans.copy_within(old.end..len, old.start + new.len());
    spans[old.start..][..new.len()].copy_from_slice(new);
    spans.truncate(new_len);
}
