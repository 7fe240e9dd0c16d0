//! How many random cases a test runs, and which.

/// `count` times `GRAZE_TEST_SCALE`, which asks for a longer run.
pub fn scaled_count(count: usize) -> usize {
    count
        * std::env::var("GRAZE_TEST_SCALE").map_or(1, |text| text.parse().expect("GRAZE_TEST_SCALE is a whole number"))
}

/// `GRAZE_TEST_SEED`, which asks for other cases.
pub fn test_seed() -> Option<u64> {
    std::env::var("GRAZE_TEST_SEED").ok().map(|text| text.parse().expect("GRAZE_TEST_SEED is a whole number"))
}

/// A scaled count of seeds, or the one that `GRAZE_SEED` picks out.
pub fn seeds(count: usize) -> std::ops::Range<u64> {
    match std::env::var("GRAZE_SEED") {
        Ok(seed) => seed.parse().map(|seed: u64| seed..seed + 1).expect("GRAZE_SEED is a whole number"),
        Err(_) => 0..scaled_count(count) as u64,
    }
}
