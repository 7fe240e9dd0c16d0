//! `libgraze`: graze2d for C. `include/graze.h` is generated from this source, comments included.
//!
//! # Safety
//!
//! Every `unsafe` function here asks the same of its caller, as the top of the header says: a pointer, also one in a
//! shape or an option struct, is null or valid for its type and count, and a callback returns. Every `unsafe` block
//! rests on that alone, because of three rules:
//!
//! - No `&mut` is made to the caller's memory, and inputs are read before outputs are written, so they may alias.
//! - Every bit pattern of an input is a valid Rust value: kinds are integers, and a `bool` in a struct is a byte.
//! - A handle that can change is behind a lock that never waits, so re-entry from a callback is an error.
#![allow(unsafe_code, non_camel_case_types)]

// In the order of the header.
mod status;

mod vector;

mod optional;

mod pose;

mod shape;

mod polygon;

mod terrain;

mod mask;

mod query;

mod irect;

mod finder;

mod world;

mod levels;

mod handle;
mod memory;

use std::ffi::c_char;

/// The version of the library that is running, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn graze_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
