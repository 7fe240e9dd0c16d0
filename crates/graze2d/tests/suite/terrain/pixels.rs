//! Pixel masks, held to loops over their pixels.

use super::for_each_seed;
use crate::random::Rng;
use graze2d::{Collide, Error, Grid, PixelMask, Rotation, Vec2};

/// Discs and noise.
fn random_mask(rng: &mut Rng, most: usize) -> PixelMask {
    let [width, height] = [(); 2].map(|()| {
        let any = rng.below(most);
        rng.pick(&[any, any, any, 64, 1]) as u32
    });
    let discs: Vec<_> = (0..rng.below(5))
        .map(|_| (Vec2::from(rng.pair(0.0, most as f32)), rng.range(0.0, most as f32 / 3.0)))
        .collect();
    let noise = rng.pick(&[0.0, 0.0, 0.002, 0.4]);
    let is_set =
        |x, y| discs.iter().any(|&(center, radius)| (middle([x, y]) - center).length() < radius) != rng.chance(noise);
    PixelMask::from_fn(width, height, is_set).unwrap()
}

fn pixels(mask: &PixelMask) -> impl Iterator<Item = [u32; 2]> {
    (0..mask.height()).flat_map(|y| (0..mask.width()).map(move |x| [x, y]))
}

fn middle([x, y]: [u32; 2]) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

#[test]
fn two_masks_share_the_pixels_that_a_loop_finds() {
    for_each_seed(150, |rng| {
        let [a, b] = [(); 2].map(|()| random_mask(rng, 150));
        for _ in 0..6 {
            let offset = [(); 2].map(|()| {
                let any = rng.below(200) as i32 - 100;
                rng.pick(&[any, any, any, any, 0, 64, -64, i32::MIN, i32::MAX])
            });
            let theirs = |at: u32, by: i32| u32::try_from(i64::from(at) - i64::from(by)).unwrap_or(u32::MAX);
            let shared: Vec<_> = pixels(&a)
                .filter(|&[x, y]| a.get([x, y]) && b.get([theirs(x, offset[0]), theirs(y, offset[1])]))
                .collect();
            assert_eq!(a.overlaps(&b, offset), !shared.is_empty());
            assert_eq!(a.overlap_area(&b, offset), shared.len() as u64);
            assert_eq!(a.first_overlap(&b, offset), shared.first().copied());
        }
    });
}

#[test]
fn flips_and_quarter_turns_are_exact() {
    for_each_seed(20, |rng| {
        let mask = random_mask(rng, 90);
        let flipped = mask.flipped(true, false);
        let turned = mask.rotated(Rotation::from_degrees(90.0)).unwrap();
        assert_eq!((turned.width(), turned.height()), (mask.height(), mask.width()));
        for [x, y] in pixels(&mask) {
            assert_eq!(flipped.get([mask.width() - 1 - x, y]), mask.get([x, y]));
            assert_eq!(turned.get([mask.height() - 1 - y, x]), mask.get([x, y]));
        }
        assert_eq!(mask.rotated(Rotation::from_radians(std::f32::consts::PI)).unwrap(), mask.flipped(true, true));
    });
}

#[test]
fn a_turned_square_keeps_its_area() {
    let turned = PixelMask::from_fn(40, 40, |_, _| true).unwrap().rotated(Rotation::from_degrees(45.0)).unwrap();
    assert_eq!((turned.width(), turned.height(), turned.get([0, 0]), turned.get([28, 1])), (57, 57, false, true));
    assert!(turned.overlap_area(&turned, [0, 0]).abs_diff(1600) < 40);
}

#[test]
fn an_outline_and_a_grid_hold_the_middles_of_the_set_pixels() {
    for_each_seed(60, |rng| {
        let mask = random_mask(rng, 40);
        if !mask.overlaps(&mask, [0, 0]) {
            return assert_eq!(mask.outline(0.0), Err(Error::EmptyMask));
        }
        let tolerance = rng.range(0.1, 4.0);
        let exact = mask.outline(0.0).unwrap();
        let rough = mask.outline(tolerance).unwrap();
        let grid = Grid::from_pixels(&mask, [1.0, 1.0]).unwrap();
        for pixel in pixels(&mask) {
            let point = middle(pixel);
            assert_eq!([exact.contains_point(point), grid.contains_point(point)], [mask.get(pixel); 2], "{pixel:?}");
            if rough.contains_point(point) != mask.get(pixel) {
                let edges = exact.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
                let distance =
                    edges.map(|(&a, &b)| point.distance(&graze2d::Segment::new(a, b))).fold(f32::MAX, f32::min);
                assert!(distance <= tolerance + 0.1, "{pixel:?} is {distance} from the edge");
            }
        }
        assert_eq!(rough.rings().len(), exact.rings().len());
    });
}

#[test]
fn a_tolerance_turns_a_staircase_into_a_slope() {
    let outline = PixelMask::from_fn(50, 50, |x, y| y <= x).unwrap().outline(1.5).unwrap();
    assert!(outline.rings().map(<[Vec2]>::len).sum::<usize>() <= 4, "{outline:?}");
}

#[test]
fn pixels_that_share_a_corner_are_parted() {
    let outline = PixelMask::from_fn(2, 2, |x, y| x == y).unwrap().outline(0.0).unwrap();
    assert_eq!(outline.rings().len(), 2);
}

#[test]
fn an_image_is_set_where_its_alpha_is_above_the_threshold() {
    let mask = PixelMask::from_rgba(3, 1, &[9, 9, 9, 127, 0, 0, 0, 128, 255, 255, 255, 0], 127).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| mask.get([x, 0])), [false, true, false, false]);
    assert!(matches!(PixelMask::from_rgba(3, 1, &[0; 11], 0), Err(Error::OutOfRange("bytes", _))));
    assert_eq!(PixelMask::from_fn(70_000, 1, |_, _| true), Err(Error::TooManyCells(70_000, 1)));
    assert!(matches!(mask.outline(-1.0), Err(Error::OutOfRange("tolerance", _))));
}
