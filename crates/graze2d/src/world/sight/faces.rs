//! The faces that a shape turns to the eye.

use super::horizon::Horizon;
use crate::math::scalar::sqrt;
use crate::math::{DIRECTION_NOISE, DVec2, Vec2};
use crate::shape::{Convex, DRect, Form, FormStorage, Rect, View};

/// Adds at least those in an area. Of a shape with an `open` side, only those that face that way count.
pub fn add(shape: View, open: Option<Vec2>, area: DRect, horizon: &mut Horizon) {
    let eye = horizon.eye();
    // An edge has the inside on its left, and a face has the eye there.
    let mut add_edge = |a: DVec2, b: DVec2| {
        if open.is_none_or(|open| (b - a).right().dot(open.to_f64()) > DIRECTION_NOISE * (b - a).length()) {
            horizon.add(b, a);
        }
    };
    match Form::of(shape, &mut FormStorage::default()) {
        Form::Concave(ring) => {
            let add = |index: usize| {
                add_edge(ring.edge(index).a().to_f64(), ring.edge(index).b().to_f64());
                false
            };
            ring.any_edge(|bounds: &Rect| area.may_meet(bounds), add);
        }
        Form::Convex(Convex { core, radius }) => {
            let radius = f64::from(radius);
            let corner = |index: usize| core[index % core.len()].to_f64();
            for (a, b) in (0..core.len()).map(|index| (corner(index), corner(index + 1))) {
                let outwards = if radius > 0.0 && a != b { (b - a).right().unit() * radius } else { DVec2::ZERO };
                add_edge(a + outwards, b + outwards);
                if radius > 0.0 {
                    add_disc(a, radius, eye, &mut add_edge);
                }
            }
        }
    }
}

/// Chords along the near side of a disc. They end at the two tangents from the eye, so the shadow has its true width.
fn add_disc(center: DVec2, radius: f64, eye: DVec2, add_edge: &mut impl FnMut(DVec2, DVec2)) {
    let to_eye = eye - center;
    let cos = radius / to_eye.length();
    if cos >= 1.0 {
        return;
    }
    let last = to_eye.unit().turned(DVec2::new(cos, sqrt(1.0 - cos * cos)));
    let mut from = to_eye.unit().turned(DVec2::new(cos, -sqrt(1.0 - cos * cos)));
    while from != last {
        let next = from.turned(CHORD);
        let to = if next.cross(last) > 0.0 { next } else { last };
        add_edge(center + from * radius, center + to * radius);
        from = to;
    }
}

/// The cosine and the sine of a chord's angle.
const CHORD: DVec2 = DVec2::new(0.980_785_280_403_230_4, 0.195_090_322_016_128_25);

#[test]
fn chords_are_those_of_other_curves() {
    assert!((CHORD - DVec2::from_degrees(crate::shape::CHORD_DEGREES)).length() < f64::EPSILON);
}
