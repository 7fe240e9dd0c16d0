//! One hash of queries, pair order and 10,000 frames of a world with movers. `.ci/same-bits` runs it everywhere.

mod digest;
mod game;
mod play;
mod queries;
#[path = "../../graze2d/tests/suite/random.rs"]
mod random;
mod terrain;
mod tiles;
mod top_down;

use digest::Digest;
use std::process::ExitCode;

/// It changes whenever a result or an order does. Rollback and lockstep games notice that, so say so when it happens.
const GOLDEN: u64 = 0x2783_b332_9a8c_5115;

fn hash() -> u64 {
    let mut digest = Digest::default();
    let mut rng = random::Rng(2);
    queries::shapes(&mut rng, &mut digest);
    queries::pairs(&mut rng, &mut digest);
    game::play(&mut rng, &mut digest);
    terrain::shapes(&mut rng, &mut digest).expect("valid shapes");
    terrain::play(&mut rng, &mut digest).expect("valid bodies");
    play::play(&mut rng, &mut digest).expect("valid bodies");
    tiles::play(&mut rng, &mut digest).expect("valid bodies");
    top_down::shapes(&mut rng, &mut digest).expect("valid shapes");
    top_down::play(&mut rng, &mut digest).expect("valid bodies");
    digest.finish()
}

/// The widest instructions that the library uses on this processor.
fn simd() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    return if !cfg!(feature = "std") {
        "sse2, no std"
    } else if is_x86_feature_detected!("avx2") {
        "avx2"
    } else {
        "sse2"
    };
    #[cfg(not(target_arch = "x86_64"))]
    return if cfg!(target_feature = "neon") {
        "neon"
    } else if cfg!(target_feature = "simd128") {
        "simd128"
    } else {
        "scalar"
    };
}

fn main() -> ExitCode {
    let hash = hash();
    let build = if cfg!(debug_assertions) { "debug" } else { "release" };
    let threads = if cfg!(feature = "rayon") { "threads" } else { "one thread" };
    // WebAssembly has no output, so its runner looks for the line in memory.
    let line: &str =
        format!("hash {hash:016x} on {} ({}), {build}, {threads}\n", std::env::consts::ARCH, simd()).leak();
    print!("{}", std::hint::black_box(line));
    if hash == GOLDEN { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn the_hash_is_the_golden_one() {
    assert_eq!(format!("{:016x}", hash()), format!("{GOLDEN:016x}"));
}
