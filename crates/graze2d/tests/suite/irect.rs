//! `IRect` against sets of pixels.

use crate::random::Rng;
use graze2d::IRect;
use std::collections::BTreeSet;

fn pixels(rect: IRect) -> BTreeSet<[i64; 2]> {
    let span = |start: i32, size: i32| i64::from(start)..i64::from(start) + i64::from(size);
    span(rect.x, rect.w).flat_map(|x| span(rect.y, rect.h).map(move |y| [x, y])).collect()
}

/// `None` for no pixels.
fn bounding(pixels: &BTreeSet<[i64; 2]>) -> Option<IRect> {
    let ends = |axis: usize| Some([pixels.iter().map(|p| p[axis]).min()?, pixels.iter().map(|p| p[axis]).max()?]);
    let ([left, right], [low, high]) = (ends(0)?, ends(1)?);
    Some(IRect::new(left as i32, low as i32, (right - left + 1) as i32, (high - low + 1) as i32))
}

#[test]
fn answers_are_those_of_the_pixels_even_at_the_ends_of_i32() {
    let mut rng = Rng(1);
    for _ in 0..4000 {
        let origin = [(); 2].map(|()| rng.pick(&[-3, i32::MIN, i32::MAX - 5]));
        let mut point = || origin.map(|start| start + rng.below(6) as i32);
        let points = [point(), point()];
        let probe = point();
        let [a, b] = points.map(|[x, y]| IRect::new(x, y, rng.below(8) as i32 - 1, rng.below(8) as i32 - 1));
        let (in_a, in_b) = (pixels(a), pixels(b));
        assert_eq!(a.is_empty(), in_a.is_empty(), "{a:?}");
        assert_eq!(a.contains_point(probe), in_a.contains(&probe.map(i64::from)), "{a:?} {probe:?}");
        assert_eq!(a.overlaps(&b), !in_a.is_disjoint(&in_b), "{a:?} {b:?}");
        assert_eq!(a.intersection(&b), bounding(&(&in_a & &in_b)), "{a:?} {b:?}");
        assert_eq!(a.union(&b), Some(bounding(&(&in_a | &in_b)).unwrap_or_default()), "{a:?} {b:?}");
    }
}

#[test]
fn shared_edge_is_no_overlap() {
    let (left, right) = (IRect::new(0, 0, 4, 4), IRect::new(4, 0, 4, 4));
    assert!(!left.overlaps(&right) && !right.overlaps(&left));
}

#[test]
fn point_on_a_high_edge_is_outside() {
    assert!(!IRect::new(0, 0, 4, 4).contains_point([4, 2]));
    assert!(IRect::new(0, 0, 4, 4).contains_point([0, 2]));
}

#[test]
fn overlap_survives_an_overflowing_edge() {
    let wide = IRect::new(2147483600, 0, 100, 9);
    let narrow = IRect::new(2147483640, 0, 5, 9);
    assert!(wide.overlaps(&narrow) && narrow.overlaps(&wide));
}

#[test]
fn union_that_does_not_fit_is_none() {
    let first = IRect::new(-1, 0, 1, 1);
    assert_eq!(first.union(&IRect::new(i32::MAX - 2, 0, 1, 1)), Some(IRect::new(-1, 0, i32::MAX, 1)));
    assert_eq!(first.union(&IRect::new(i32::MAX - 1, 0, 1, 1)), None);
}

#[test]
fn most_negative_size_is_empty() {
    let empty = IRect::new(i32::MIN, i32::MIN, i32::MIN, i32::MIN);
    assert!(!empty.overlaps(&empty) && !empty.overlaps(&IRect::new(i32::MIN, i32::MIN, i32::MAX, i32::MAX)));
}
