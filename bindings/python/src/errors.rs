//! The library's errors as Python's.

use graze2d::Error;
use graze2d_binding::bulk::Refusal;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::StaleBody => PyValueError::new_err("the body has been removed from its world"),
        Error::NoSuchCell(_) => PyIndexError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

impl<T> OrRaise<T> for Result<T, Refusal> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|Refusal { error, item }| match item {
            Some((name, index)) => Python::attach(|py| in_item(py, exception(error), name, index)),
            None => exception(error),
        })
    }
}

#[cold]
pub fn wrong_type(name: &str, wanted: &str, value: &Bound<PyAny>) -> PyErr {
    let kind = value.get_type().name().map_or_else(|_| "that".to_string(), |kind| kind.to_string());
    let length = value.len().map_or_else(|_| String::new(), |length| format!(" of length {length}"));
    PyTypeError::new_err(format!("`{name}` must be {wanted}, not {kind}{length}"))
}

/// Says which item of a collection an error is about.
#[cold]
pub fn in_item(py: Python, error: PyErr, name: &str, index: usize) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(py) && !error.is_instance_of::<PyValueError>(py) {
        return error;
    }
    let message = format!("item {index} of `{name}`: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) { PyTypeError::new_err(message) } else { PyValueError::new_err(message) }
}

/// The error of a call that takes a callback: the library's, or what the callback raised.
pub struct Raised(pub PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self(exception(error))
    }
}
