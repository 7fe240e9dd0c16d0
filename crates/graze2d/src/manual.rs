//! Runs the code samples of the README and the manual as doctests.

#[doc = include_str!("../../../README.md")]
struct Readme;
