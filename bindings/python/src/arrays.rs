//! NumPy arrays, through the buffer protocol. NumPy is imported only when a call needs it.

use crate::arguments::Any;
use graze2d::Vec2;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

/// A type of element, with NumPy's name for it and the kinds of array that may be read as one.
pub trait Number: Element + Copy {
    const DTYPE: &'static str;
    const KINDS: &'static str;
    const WANTED: &'static str;
}

macro_rules! numbers {
    ($($type:ty: $dtype:literal, $kinds:literal, $wanted:literal;)*) => {$(
        impl Number for $type {
            const DTYPE: &'static str = $dtype;
            const KINDS: &'static str = $kinds;
            const WANTED: &'static str = $wanted;
        }
    )*};
}

numbers! {
    f32: "float32", "fiu", "real numbers";
    u8: "uint8", "b", "booleans";
    u32: "uint32", "iu", "integers";
    i64: "int64", "iub", "integers";
}

fn numpy(py: Python) -> PyResult<Bound<PyModule>> {
    py.import(intern!(py, "numpy"))
}

pub fn is_array(value: &Any) -> PyResult<bool> {
    value.hasattr(intern!(value.py(), "__array__"))
}

/// The elements of an array, or of nested lists, in reading order, and its shape. It may have any type, stride and order.
pub fn read<T: Number>(value: &Any, name: &str) -> PyResult<(Vec<T>, Vec<usize>)> {
    let py = value.py();
    let numpy = numpy(py)?;
    let array = numpy.call_method1(intern!(py, "asarray"), (value,));
    let array = array.map_err(|error| PyValueError::new_err(format!("`{name}` is no array: {}", error.value(py))))?;
    let shape: Vec<usize> = array.getattr(intern!(py, "shape"))?.extract()?;
    if shape.is_empty() || shape.contains(&0) {
        return Ok((Vec::new(), shape));
    }
    let dtype = array.getattr(intern!(py, "dtype"))?;
    if !T::KINDS.contains(dtype.getattr(intern!(py, "kind"))?.extract::<char>()?) {
        return Err(PyTypeError::new_err(format!("`{name}` must hold {}, not {dtype}", T::WANTED)));
    }
    // In C's order, and aligned. An array that is so already is not copied.
    let array = numpy.call_method1(intern!(py, "require"), (array, T::DTYPE, "CA"))?;
    Ok((PyBuffer::get(&array)?.to_vec(py)?, shape))
}

#[cold]
pub fn wrong_shape(name: &str, wanted: &str, shape: &[usize]) -> PyErr {
    let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
    let comma = if shape.len() == 1 { "," } else { "" };
    PyValueError::new_err(format!("`{name}` must have the shape {wanted}, not ({}{comma})", sides.join(", ")))
}

/// The elements of an array with `width` columns.
pub fn rows(value: &Any, name: &str, width: usize) -> PyResult<Vec<f32>> {
    let (numbers, shape) = read(value, name)?;
    match shape[..] {
        [_, columns] if columns == width => Ok(numbers),
        [0] => Ok(numbers),
        _ => Err(wrong_shape(name, &format!("(n, {width})"), &shape)),
    }
}

/// The call that takes them checks that they are finite.
pub fn vectors(value: &Any, name: &str) -> PyResult<Vec<Vec2>> {
    let numbers = rows(value, name, 2)?;
    Ok(numbers.as_chunks().0.iter().map(|&pair: &[f32; 2]| pair.into()).collect())
}

/// A new array with `columns`, or with one dimension.
pub fn write<'py, T: Number>(py: Python<'py>, elements: &[T], columns: Option<usize>) -> PyResult<Any<'py>> {
    let shape = columns.map_or_else(|| vec![elements.len()], |columns| vec![elements.len() / columns, columns]);
    let array = numpy(py)?.call_method1(intern!(py, "empty"), (shape, T::DTYPE))?;
    if !elements.is_empty() {
        PyBuffer::get(&array)?.copy_from_slice(py, elements)?;
    }
    Ok(array)
}

pub fn write_vectors<'py>(py: Python<'py>, vectors: impl Iterator<Item = Vec2>) -> PyResult<Any<'py>> {
    write(py, vectors.map(Vec2::to_array).collect::<Vec<_>>().as_flattened(), Some(2))
}

pub fn write_flags<'py>(py: Python<'py>, flags: impl Iterator<Item = bool>) -> PyResult<Any<'py>> {
    write(py, &flags.map(u8::from).collect::<Vec<_>>(), None)?.call_method1("view", ("bool",))
}
