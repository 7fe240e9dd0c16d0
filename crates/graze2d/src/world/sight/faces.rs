//! The faces that a shape turns to the eye, from the right to the left.

use super::horizon::Horizon;
use crate::math::scalar::sqrt;
use crate::math::{DIRECTION_NOISE, DVec2, Few, Vec2};
use crate::shape::{Convex, DRect, Form, FormStorage, Rect, View};

/// The cosine and the sine of a chord's angle.
const CHORD: DVec2 = DVec2::new(0.980_785_280_403_230_4, 0.195_090_322_016_128_25);

/// Adds at least the faces of a shape that lie in an area. Of a shape with an `open` side, only those that face that way count.
pub fn add(shape: View, open: Option<Vec2>, area: DRect, horizon: &mut Horizon) {
    let eye = horizon.eye();
    let mut add_face = |right: DVec2, left: DVec2| {
        let outwards = (left - right).left();
        if open.is_none_or(|open| outwards.dot(open.to_f64()) > DIRECTION_NOISE * outwards.length()) {
            horizon.add(right, left);
        }
    };
    // An edge has the inside on its left, so the eye sees it run the other way.
    match Form::of(shape, &mut FormStorage::default()) {
        Form::Concave(ring) => {
            let add_edge = |index: usize| {
                add_face(ring.edge(index).b().to_f64(), ring.edge(index).a().to_f64());
                false
            };
            ring.any_edge(|bounds: &Rect| area.may_meet(bounds), add_edge);
        }
        Form::Convex(Convex { core, radius }) => {
            let radius = f64::from(radius);
            let mut right = core[0].to_f64();
            for left in core.iter().rev().map(|corner| corner.to_f64()) {
                let outwards =
                    if radius > 0.0 && left != right { (left - right).left().unit() * radius } else { DVec2::ZERO };
                add_face(right + outwards, left + outwards);
                if radius > 0.0 {
                    add_disc(left, radius, eye, &mut add_face);
                }
                right = left;
            }
        }
    }
    horizon.show_chain();
}

/// The same for a rect that is solid from all sides, and does not hold the eye.
pub fn add_rect(rect: &Rect, horizon: &mut Horizon) {
    let (eye, DRect { min, max }) = (horizon.eye(), DRect::from(*rect));
    let corners = [min, DVec2::new(min.x, max.y), max, DVec2::new(max.x, min.y)];
    let is_seen = [eye.x < min.x, eye.y > max.y, eye.x > max.x, eye.y < min.y];
    let first = (0..4).find(|&side| is_seen[side] & !is_seen[(side + 3) % 4]).unwrap_or(0);
    for side in first..first + 1 + usize::from(is_seen[(first + 1) % 4]) {
        horizon.add(corners[side % 4], corners[(side + 1) % 4]);
    }
    horizon.show_chain();
}

/// Chords along the near side of a disc. They end at the two tangents from the eye, so the shadow has its true width.
fn add_disc(center: DVec2, radius: f64, eye: DVec2, add_face: &mut impl FnMut(DVec2, DVec2)) {
    let to_eye = eye - center;
    let cos = radius / to_eye.length();
    if cos >= 1.0 {
        return;
    }
    let [mut right, last] =
        [1.0, -1.0].each(|side| to_eye.unit().turned(DVec2::new(cos, side * sqrt(1.0 - cos * cos))));
    while right != last {
        let next = right.turned(DVec2::new(CHORD.x, -CHORD.y));
        let left = if next.cross(last) < 0.0 { next } else { last };
        add_face(center + right * radius, center + left * radius);
        right = left;
    }
}

#[test]
fn chords_are_those_of_other_curves() {
    assert!((CHORD - DVec2::from_degrees(crate::shape::CHORD_DEGREES)).length() < f64::EPSILON);
}
