//! What the pair finder promises about memory, and its answers at a size beyond a double loop.

use crate::allocations;
use crate::random::Rng;
use graze2d::{PairFinder, Rect};

/// Each rect meets about two others.
fn uniform(count: usize, rng: &mut Rng) -> Vec<Rect> {
    let side = (2.0 * count as f32).sqrt();
    (0..count).map(|_| Rect::from_center(rng.pair(0.0, side), rng.pair(0.5, 1.5))).collect()
}

#[test]
fn a_warm_finder_does_not_allocate_while_the_rects_move() {
    for count in [100, 3000, 20_000] {
        let mut rng = Rng(1);
        let mut finder = PairFinder::new();
        let mut rects = uniform(count, &mut rng);
        let mut frame = || {
            rects.iter_mut().for_each(|rect| *rect = rect.translated(rng.pair(-0.1, 0.1)));
            allocations::count(|| {
                finder.within(&rects);
                finder.between(&rects[..count / 2], &rects[count / 2..]);
                finder.between(&rects[..count / 50], &rects);
            })
        };
        assert!((0..10).map(|_| frame()).sum::<u64>() > 0);
        assert_eq!((0..40).map(|_| frame()).sum::<u64>(), 0, "{count} rects");
    }
}

#[test]
fn a_scene_that_defeats_the_sweep_does_not_allocate_twice() {
    let nested_corners = (1..3000).map(|reach| reach as f32);
    let rects: Vec<_> =
        nested_corners.flat_map(|at| [Rect::new(0.0, at, at, 0.5), Rect::new(at, 0.0, 0.5, at)]).collect();
    let mut finder = PairFinder::new();
    assert_eq!(finder.within(&rects).len(), rects.len() / 2);
    assert_eq!(allocations::count(|| _ = finder.within(&rects)), 0);
}

#[test]
fn a_million_rects_take_at_most_64_bytes_each() {
    let rects = uniform(1_000_000, &mut Rng(2));
    let ((_finder, pairs), bytes) = allocations::bytes_held(|| {
        let mut finder = PairFinder::new();
        let pairs = finder.within(&rects).len();
        (finder, pairs)
    });
    let scratch = (bytes as usize - pairs * size_of::<(u32, u32)>()) / rects.len();
    println!("{scratch} bytes a rect");
    assert!(scratch <= 64, "{scratch} bytes a rect");
}

#[test]
fn each_tile_of_a_large_map_touches_its_eight_neighbours() {
    const SIDE: u32 = 500;
    let tiles: Vec<_> =
        (0..SIDE * SIDE).map(|at| Rect::new((at % SIDE) as f32, (at / SIDE) as f32, 1.0, 1.0)).collect();
    let mut pairs = PairFinder::new().within(&tiles).to_vec();
    assert!(pairs.iter().all(|&(a, b)| a < b && (a % SIDE).abs_diff(b % SIDE) <= 1 && b / SIDE - a / SIDE <= 1));
    let found = pairs.len();
    pairs.sort_unstable();
    pairs.dedup();
    // Two directions along the edges, and two along the diagonals.
    let expected = (2 * SIDE * (SIDE - 1) + 2 * (SIDE - 1) * (SIDE - 1)) as usize;
    assert_eq!((found, pairs.len()), (expected, expected));
}
