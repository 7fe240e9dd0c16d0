//! The WebAssembly under the npm package. It converts values, and leaves all geometry to the library.
//!
//! Only the TypeScript in `../src` calls it. That checks the types of arguments, and sends shapes, movers and results as lists
//! of numbers, which are plain values to JavaScript: see `numbers` and `exchange`.

mod exchange;
mod grid;
mod mask;
mod numbers;
mod queries;
mod shapes;
mod world;

use graze2d_binding::bulk::Refusal;
use wasm_bindgen::{JsError, JsValue};

/// Thrown as an `Error`, once the call has returned.
pub struct Failure(String);

impl From<graze2d::Error> for Failure {
    fn from(error: graze2d::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Failure {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal { error, item }: Refusal) -> Self {
        match item {
            // Where the other languages take ids, this one takes bodies.
            Some(("ids", index)) => Self(format!("item {index} of `bodies`: {error}")),
            Some((name, index)) => Self(format!("item {index} of `{name}`: {error}")),
            None => error.into(),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        JsError::new(&failure.0).into()
    }
}

type Result<T> = std::result::Result<T, Failure>;
