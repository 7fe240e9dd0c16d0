//! The WebAssembly under the npm package. It converts values, and leaves all geometry to the library.
//!
//! Only the TypeScript in `../src` calls it. That checks the types of arguments, and sends shapes, movers and results as lists
//! of numbers, which are plain values to JavaScript: see `numbers`.

mod grid;
mod mask;
mod numbers;
mod queries;
mod shapes;
mod world;

use std::fmt::Display;
use wasm_bindgen::{JsError, JsValue};

/// Thrown as an `Error`, once the call has returned.
pub struct Failure(String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        JsError::new(&failure.0).into()
    }
}

type Result<T> = std::result::Result<T, Failure>;
