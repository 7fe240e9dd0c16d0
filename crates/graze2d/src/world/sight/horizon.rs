//! The nearest face in each direction from the eye, as a list of *spans* by rising bearing.
//!
//! A *bearing* stands in for an angle: how far round a square about the eye a direction leaves it, from 0 to 8. It is one
//! division of two differences, so corners that lie on one ray have the very same bearing, and no light gets between them.

use crate::math::scalar::{greater, lesser};
use crate::math::{DVec2, Few, Vec2};
use crate::shape::{DRect, Rect};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

/// The bearing of a whole turn.
const TURN: f64 = 8.0;

/// The place of a face that any other hides. It fills the horizon until the region's sides are shown.
const NO_FACE: usize = 0;

/// Room for the spans and the faces of a room with some furniture.
const LIKELY_LEN: usize = 256;

/// A straight piece of a surface, from the right to the left as the eye sees it.
#[derive(Clone, Copy)]
pub struct Face {
    pub ends: [DVec2; 2],
    bearings: [f64; 2],
    /// The same as `bearings`, unless the face lies across bearing 0. It is then kept twice, with a range for each side.
    range: [f64; 2],
    /// Its product with an offset from the eye is 1 on the face's line, and more beyond it.
    nearness: DVec2,
}

/// The directions from its own up to that of the next span.
#[derive(Clone, Copy)]
struct Span {
    bearing: f64,
    face: usize,
}

pub struct Horizon {
    eye: DVec2,
    faces: Vec<Face>,
    /// The first starts at bearing 0. The last has no face, and only marks the end of the turn.
    spans: Vec<Span>,
    /// The faces from this one on are yet to be shown. Each starts at the bearing at which the one before it ends.
    first_of_chain: usize,
    /// Scratch space for the spans that `show_chain` is about to put in place of old ones.
    new_spans: Vec<Span>,
}

/// Bearing 0 is towards positive x and negative y.
fn bearing_of(DVec2 { x, y }: DVec2) -> f64 {
    let is_level = (x.abs() > y.abs()) | (x == -y);
    let [outwards, sideways, middle] = select_unpredictable(is_level, [x, y, 1.0], [y, -x, 3.0]);
    middle + select_unpredictable(outwards > 0.0, 0.0, 0.5 * TURN) + sideways / outwards
}

/// The inverse of `bearing_of`. The direction is not of unit length.
pub fn direction_of(bearing: f64) -> DVec2 {
    const SIDES: [(f64, DVec2); 4] = [
        (1.0, DVec2::new(1.0, 0.0)),
        (3.0, DVec2::new(0.0, 1.0)),
        (5.0, DVec2::new(-1.0, 0.0)),
        (7.0, DVec2::new(0.0, -1.0)),
    ];
    let (middle, outwards) = SIDES[((0.5 * bearing) as i32).clamp(0, 3) as usize];
    outwards + outwards.left() * (bearing - middle)
}

impl Horizon {
    /// The horizon of an empty region, which must have the eye strictly inside.
    pub fn new(eye: Vec2, region: &Rect) -> Self {
        let mut faces = Vec::with_capacity(LIKELY_LEN);
        let mut spans = Vec::with_capacity(LIKELY_LEN);
        faces.push(Face { ends: [DVec2::ZERO; 2], bearings: [0.0, TURN], range: [0.0, TURN], nearness: DVec2::ZERO });
        spans.extend([0.0, TURN].each(|bearing| Span { bearing, face: NO_FACE }));
        let mut horizon =
            Self { eye: eye.to_f64(), faces, spans, first_of_chain: 1, new_spans: Vec::with_capacity(LIKELY_LEN) };
        let corners = region.corners().each(Vec2::to_f64);
        (0..4).for_each(|side| horizon.add(corners[side], corners[(side + 1) % 4]));
        horizon.show_chain();
        horizon
    }

    #[inline]
    pub fn eye(&self) -> DVec2 {
        self.eye
    }

    /// Adds a face, unless the eye is behind it or in line with it. Faces that follow each other to the left are shown together,
    /// so the last call must be one of `show_chain`.
    pub fn add(&mut self, right: DVec2, left: DVec2) {
        let (to_right, along) = (right - self.eye, left - right);
        let area = to_right.cross(along);
        if area > 0.0 {
            let bearings = [bearing_of(to_right), bearing_of(left - self.eye)];
            self.add_face(Face {
                ends: [right, left],
                bearings,
                range: bearings,
                nearness: along.right() * (1.0 / area),
            });
        }
    }

    fn add_face(&mut self, face: Face) {
        for bearings @ [first, last] in ranges(face.bearings) {
            if first < last {
                if self.faces[self.first_of_chain..].last().is_some_and(|before| before.range[1] != first) {
                    self.show_chain();
                }
                self.faces.push(Face { range: bearings, ..face });
            }
        }
    }

    /// Shows the faces that have been added, wherever they are the nearest.
    pub fn show_chain(&mut self) {
        let Some(first) = self.faces.get(self.first_of_chain).map(|face| face.range[0]) else { return };
        let start = self.span_at(first);
        let Self { faces, spans, first_of_chain, new_spans, .. } = self;
        new_spans.clear();
        let mut show = |bearing: f64, face: usize| {
            if new_spans.last().is_none_or(|span: &Span| span.face != face) {
                new_spans.push(Span { bearing, face });
            }
        };
        if spans[start].bearing < first {
            show(spans[start].bearing, spans[start].face);
        }
        // The old spans and the new faces are passed side by side.
        let (mut span, mut new, mut is_seen) = (start, *first_of_chain, false);
        let (mut from, mut first_direction) = (first, direction_of(first));
        while new < faces.len() {
            let (old, [end_of_old, end_of_new]) = (spans[span].face, [spans[span + 1].bearing, faces[new].range[1]]);
            let to = lesser(end_of_old, end_of_new);
            let last_direction = direction_of(to);
            // Within half a turn, two lines swap which is nearer at most once. So comparing them at both ends is enough.
            let lead = faces[new].nearness - faces[old].nearness;
            let [leads_first, leads_last] =
                [first_direction, last_direction].each(|it| (lead.dot(it) > 0.0) | (old == NO_FACE));
            let nearer = |leads: bool| select_unpredictable(leads, new, old);
            if leads_first == leads_last {
                show(from, nearer(leads_first));
            } else {
                let crossing = bearing_between(if leads_first { lead.left() } else { lead.right() }, from, to);
                if crossing > from {
                    show(from, nearer(leads_first));
                }
                if crossing < to {
                    show(crossing, nearer(leads_last));
                }
            }
            is_seen |= leads_first | leads_last;
            span += usize::from(end_of_old == to);
            new += usize::from(end_of_new == to);
            (from, first_direction) = (to, last_direction);
        }
        if is_seen {
            if spans[span].bearing < from {
                show(from, spans[span].face);
                span += 1;
            }
            replace(spans, start..span, new_spans);
            *first_of_chain = faces.len();
        }
        faces.truncate(*first_of_chain);
    }

    /// The place of the span that holds a bearing below a whole turn.
    #[inline]
    fn span_at(&self, bearing: f64) -> usize {
        self.spans.partition_point(|span| span.bearing <= bearing).clamp(1, self.spans.len() - 1) - 1
    }

    /// True only if all of a box lies behind the faces so far.
    pub fn hides(&self, bounds: &Rect) -> bool {
        let offsets @ DRect { min, max } = DRect::from(*bounds).shifted(-self.eye);
        if bounds.is_saturated() || offsets.holds(DRect::at(DVec2::ZERO)) {
            return false;
        }
        // The two corners at the sides of the box, as the eye sees it.
        let pick = |is_high: bool, low: f64, high: f64| select_unpredictable(is_high, high, low);
        let [is_east, is_west, is_north, is_south] = [min.x > 0.0, max.x < 0.0, min.y > 0.0, max.y < 0.0];
        let right = DVec2::new(
            pick(is_north | (is_west & !is_south), min.x, max.x),
            pick(is_west | (is_south & !is_east), min.y, max.y),
        );
        let left = DVec2::new(
            pick(is_south | (is_west & !is_north), min.x, max.x),
            pick(is_east | (is_south & !is_west), min.y, max.y),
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

    /// Refills `areas` with boxes that hold all that is seen so far between two squares about the eye, which reach so far from it.
    pub fn list_lit_areas(&self, [inner, outer]: [f64; 2], areas: &mut Vec<DRect>) {
        areas.clear();
        for (face, [mut from, last]) in self.stretches() {
            while from < last {
                // Up to a corner of the squares, a face is furthest at one of its ends.
                let to = lesser(2.0 * f64::from((0.5 * from) as i32 + 1), last);
                let [right, left] = [from, to].each(direction_of);
                let nearness = lesser(face.nearness.dot(right), face.nearness.dot(left));
                if nearness * inner < 1.0 {
                    let depth = if nearness * outer > 1.0 { 1.0 / nearness } else { outer };
                    let [low, high] = [right.min(left), right.max(left)];
                    let wedge = DRect { min: (low * inner).min(low * depth), max: (high * inner).max(high * depth) };
                    merge_into(areas, wedge.shifted(self.eye));
                }
                from = to;
            }
        }
    }
}

/// Joins a box with the last one, unless that would take in much that is in neither. Each box costs a search.
fn merge_into(areas: &mut Vec<DRect>, new: DRect) {
    /// The joint box may be so many times as large as the two together.
    const SLACK: f64 = 1.5;
    let area = |rect: DRect| rect.size().x * rect.size().y;
    match areas.last_mut() {
        Some(last) if area(last.union(new)) <= SLACK * (area(*last) + area(new)) => *last = last.union(new),
        _ => areas.push(new),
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
fn replace(spans: &mut Vec<Span>, old: Range<usize>, new: &[Span]) {
    let len = spans.len();
    let new_len = len - old.len() + new.len();
    spans.resize(len.max(new_len), spans[0]);
    spans.copy_within(old.end..len, old.start + new.len());
    spans[old.start..][..new.len()].copy_from_slice(new);
    spans.truncate(new_len);
}
