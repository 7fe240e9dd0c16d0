//! The checks that need only Rust and a C compiler. `.ci/steps/30-c-and-cpp` runs the rest.

#[cfg(unix)]
mod c_program;
mod header;

use std::path::{Path, PathBuf};

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether to bring the generated files up to date, in place of failing.
fn is_updating() -> bool {
    std::env::var_os("GRAZE_UPDATE").is_some()
}
