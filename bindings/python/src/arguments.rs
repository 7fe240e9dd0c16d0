//! Python's values as the library's. Each function takes the argument's name, for its errors.
//!
//! Reading an argument can run any Python code, so it is done before a world is borrowed.

use crate::errors::{OrRaise, exception, in_item, wrong_type};
use graze2d::{Error, Pose, Rect, Rotation, Vec2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

pub type Any<'py> = Bound<'py, PyAny>;

/// The items of anything that has this length and can be indexed.
#[inline]
pub fn items<T, const N: usize>(value: &Any) -> Option<[T; N]>
where
    T: Copy + Default + for<'a, 'py> FromPyObject<'a, 'py>,
{
    let mut items = [T::default(); N];
    if let Ok(tuple) = value.cast::<PyTuple>() {
        (tuple.len() == N).then_some(())?;
        for (index, item) in items.iter_mut().enumerate() {
            *item = tuple.get_borrowed_item(index).ok()?.extract().ok()?;
        }
    } else {
        (value.len().ok()? == N).then_some(())?;
        for (index, item) in items.iter_mut().enumerate() {
            *item = value.get_item(index).ok()?.extract().ok()?;
        }
    }
    Some(items)
}

#[inline]
pub fn vector(value: &Any, name: &'static str) -> PyResult<Vec2> {
    let pair: [f32; 2] = items(value).ok_or_else(|| wrong_type(name, "a pair of numbers", value))?;
    finite(pair.into(), name)
}

#[inline]
pub fn finite(vector: Vec2, name: &'static str) -> PyResult<Vec2> {
    if vector.is_finite() { Ok(vector) } else { Err(exception(Error::NotFinite(name))) }
}

pub fn optional_vector(value: Option<&Any>, name: &'static str) -> PyResult<Option<Vec2>> {
    value.map(|value| vector(value, name)).transpose()
}

/// A `pygame.Vector2` holds floats, so those pass if they are whole.
#[inline]
pub fn whole_pair(value: &Any, name: &str) -> PyResult<[i64; 2]> {
    let is_whole = |pair: &[f64; 2]| pair.iter().all(|number| number.fract() == 0.0);
    let of_floats = || items(value).filter(is_whole).map(|pair| pair.map(|number| number as i64));
    items(value).or_else(of_floats).ok_or_else(|| wrong_type(name, "a pair of integers", value))
}

/// A distance, which may be infinite.
pub fn distance(value: f32, name: &'static str) -> PyResult<f32> {
    if value >= 0.0 { Ok(value) } else { Err(exception(Error::OutOfRange(name, "at least 0"))) }
}

pub fn rotation(degrees: f32) -> PyResult<Rotation> {
    Rotation::try_from_degrees(degrees).or_raise()
}

pub fn pose(position: Vec2, degrees: f32) -> PyResult<Pose> {
    graze2d_binding::angles::pose(position, degrees).or_raise()
}

/// A `Shape`, a rect as pygame has it, or a point.
pub fn shape(value: &Any, name: &'static str) -> PyResult<graze2d::Shape> {
    if let Ok(shape) = value.cast::<crate::shape::Shape>() {
        Ok(shape.try_borrow()?.0.clone())
    } else if let Some(point) = items::<f32, 2>(value) {
        finite(point.into(), name).map(Into::into)
    } else if let Some([x, y, w, h]) = items(value) {
        Rect::try_new(x, y, w, h).map(Into::into).map_err(|_| exception(Error::NotFinite(name)))
    } else {
        Err(wrong_type(name, "a shape, a rect (x, y, width, height) or a point", value))
    }
}

/// A `Rect`, or one as pygame has it.
pub fn rect(value: &Any, name: &'static str) -> PyResult<Rect> {
    let [x, y, w, h] = match value.cast::<crate::shapes::Rect>() {
        Ok(own) => return Ok(graze2d::Collide::bounds(&own.as_super().try_borrow()?.0)),
        Err(_) => items(value).ok_or_else(|| wrong_type(name, "a rect (x, y, width, height)", value))?,
    };
    Rect::try_new(x, y, w, h).map_err(|_| exception(Error::NotFinite(name)))
}

/// Reads each item of an iterable. Text is refused, since nobody means its letters.
pub fn each<'py, T>(value: &Any<'py>, name: &str, mut read: impl FnMut(&Any<'py>) -> PyResult<T>) -> PyResult<Vec<T>> {
    let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>());
    let items = items.ok_or_else(|| wrong_type(name, "a list or another iterable", value))?;
    items
        .enumerate()
        .map(|(index, item)| read(&item?).map_err(|error| in_item(value.py(), error, name, index)))
        .collect()
}

pub fn points(value: &Any, name: &str) -> PyResult<Vec<Vec2>> {
    each(value, name, |point| vector(point, "point"))
}

/// The bits of some layers. A negative number is welcome, since `~ENEMIES` is one.
pub fn bits(value: i64, name: &str) -> PyResult<u32> {
    match value >> 32 {
        0 | -1 => Ok(value as u32),
        _ => Err(PyValueError::new_err(format!("`{name}` must fit in 32 bits: there are 32 layers"))),
    }
}

pub fn tile(value: &Any) -> PyResult<u16> {
    let number: i64 = value.extract().map_err(|_| wrong_type("tile", "an integer", value))?;
    number.try_into().map_err(|_| exception(Error::OutOfRange("tile", "from 0 to 65,535")))
}

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;
