//! Every SIMD level against a double loop, and against the others in the order of the pairs too.

mod scenes;

use super::PairFinder;
use super::output::Pair;
use crate::math::simd::at_every_level;
use crate::random::Rng;
use crate::shape::Rect;
use alloc::vec::Vec;
use core::cell::Cell;
use scenes::{CROWDED, SPARSE, make, turned};

std::thread_local! {
    /// How many eight-wide tests this thread has made.
    pub static TESTS: Cell<usize> = const { Cell::new(0) };
}

fn intersect(a: &Rect, b: &Rect) -> bool {
    let (a, b) = (a.lanes(), b.lanes());
    (a[0] <= b[2]) & (b[0] <= a[2]) & (a[1] <= b[3]) & (b[1] <= a[3])
}

/// In rising order. `first_partner` gives the index in `right` to start from.
fn double_loop(left: &[Rect], right: &[Rect], first_partner: impl Fn(usize) -> usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (i, a) in left.iter().enumerate() {
        for (j, b) in right.iter().enumerate().skip(first_partner(i)) {
            if intersect(a, b) {
                pairs.push((i as u32, j as u32));
            }
        }
    }
    pairs
}

/// The pairs in rising order, once all levels have given them in the same order.
fn agreed(mut search: impl FnMut() -> Vec<Pair>) -> Vec<Pair> {
    let mut first = None;
    at_every_level(|level| {
        let pairs = search();
        assert!(*first.get_or_insert_with(|| pairs.clone()) == pairs, "{level:?} differs from the best level");
    });
    let mut pairs = first.unwrap();
    pairs.sort_unstable();
    pairs
}

fn check_within(finder: &mut PairFinder, rects: &[Rect], name: &str) {
    let found = agreed(|| finder.within(rects).to_vec());
    assert!(found == double_loop(rects, rects, |index| index + 1), "{name}, {} rects", rects.len());
}

fn check_between(finder: &mut PairFinder, left: &[Rect], right: &[Rect], name: &str) {
    let found = agreed(|| finder.between(left, right).to_vec());
    assert!(found == double_loop(left, right, |_| 0), "{name}, {} and {} rects", left.len(), right.len());
}

// One finder serves each whole test, so that its buffers are full of other scenes.

#[test]
fn pairs_within_a_set_are_those_of_a_double_loop() {
    let mut rng = Rng(1);
    let mut finder = PairFinder::new();
    for (name, maker) in SPARSE.into_iter().chain(CROWDED) {
        for count in (0..20).chain([63, 64, 65, 255, 256, 257, 513, 700]) {
            check_within(&mut finder, &make(maker, count, &mut rng), name);
        }
    }
}

#[test]
fn large_sets_and_their_mirror_images_match_a_double_loop() {
    let mut rng = Rng(2);
    let mut finder = PairFinder::new();
    for (name, maker) in SPARSE {
        let rects = make(maker, 4099, &mut rng);
        check_within(&mut finder, &rects, name);
        check_within(&mut finder, &rects.iter().map(|&rect| turned(rect, 1)).collect::<Vec<_>>(), name);
    }
}

#[test]
fn pairs_between_sets_are_those_of_a_double_loop() {
    let mut rng = Rng(3);
    let mut finder = PairFinder::new();
    let small = [(0, 0), (0, 600), (1, 1), (7, 9), (1, 600), (100, 157), (60, 1001), (350, 400)];
    let sparse = SPARSE.map(|scene| (scene, &[(2000, 2099), (300, 4000)][..]));
    for ((name, maker), large) in sparse.into_iter().chain(CROWDED.map(|scene| (scene, &[][..]))) {
        for &(few, many) in small.iter().chain(large) {
            let rects = make(maker, few + many, &mut rng);
            let (few, many) = rects.split_at(few);
            check_between(&mut finder, few, many, name);
            check_between(&mut finder, many, few, name);
        }
    }
}

#[test]
fn sets_from_different_scenes_match_a_double_loop() {
    let mut rng = Rng(4);
    let mut finder = PairFinder::new();
    let scenes: Vec<_> = SPARSE.into_iter().chain(CROWDED).collect();
    for _ in 0..150 {
        let [(left_name, left), (right_name, right)] = [0; 2].map(|_| {
            let (name, maker) = rng.pick(&scenes);
            let most = rng.pick(&[80, 1200]);
            (name, make(maker, rng.below(most), &mut rng))
        });
        check_between(&mut finder, &left, &right, &alloc::format!("{left_name} and {right_name}"));
    }
}

#[test]
fn no_scene_takes_a_quadratic_number_of_tests() {
    // A double loop would take COUNT / 16 = 1,875 eight-wide tests a box.
    const COUNT: usize = 30_000;
    const MAX_PER_BOX: usize = 64;
    let mut rng = Rng(5);
    let mut finder = PairFinder::new();
    let mut check = |name: &str, left: &[Rect], right: Option<&[Rect]>| {
        TESTS.set(0);
        let pairs = right.map(|right| finder.between(left, right).len()).unwrap_or_else(|| finder.within(left).len());
        assert!(TESTS.get() >= pairs / 8, "{name}: the tests are not counted");
        assert!(TESTS.get() <= MAX_PER_BOX * COUNT, "{name}: {} tests a box", TESTS.get() / COUNT);
    };
    for (name, maker) in SPARSE {
        let rects = make(maker, COUNT, &mut rng);
        check(name, &rects, None);
        for few in [COUNT / 2, COUNT / 10] {
            check(name, &rects[..few], Some(&rects[few..]));
        }
    }
    let [pile, next_pile] = [0.0, 1.5].map(|at| alloc::vec![Rect::new(at, 0.0, 1.0, 1.0); COUNT / 2]);
    check("two piles", &pile, Some(&next_pile));
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_pairs_in_the_same_order() {
    let mut rng = Rng(6);
    let mut finder = PairFinder::new();
    let pools = [1, 2, 3, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for (name, maker) in SPARSE {
        let rects = make(maker, 30_011, &mut rng);
        let expected = finder.within(&rects).to_vec();
        for pool in &pools {
            assert!(pool.install(|| finder.par_within(&rects) == expected), "{name}, {pool:?}");
        }
        for (left, right) in [1000, 14_000, 29_000].map(|at| rects.split_at(at)) {
            let expected = finder.between(left, right).to_vec();
            for pool in &pools {
                assert!(
                    pool.install(|| finder.par_between(left, right) == expected),
                    "{name}, {}, {pool:?}",
                    left.len()
                );
            }
        }
    }
}
