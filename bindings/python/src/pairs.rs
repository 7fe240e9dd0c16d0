//! The pair finder.

use crate::arguments::{Any, each, shape};
use crate::errors::OrRaise;
use crate::{arrays, detach_if_many};
use graze2d::{Collide, Rect};
use graze2d_binding::bulk;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// The pairs within `boxes`, or between them and `others`.
pub fn find(py: Python, boxes: &[Rect], others: Option<&[Rect]>) -> Vec<[u32; 2]> {
    detach_if_many(py, boxes.len() + others.map_or(0, <[Rect]>::len), || bulk::pairs(boxes, others))
}

fn read_box(value: &Any) -> PyResult<Rect> {
    if !value.is_instance_of::<PyTuple>() && arrays::is_array(value)? {
        return Err(PyTypeError::new_err(
            "a row of an array may hold two corners or a size: give the whole array, or shapes",
        ));
    }
    Ok(shape(value, "box")?.bounds())
}

fn read_boxes(value: &Any, name: &'static str) -> PyResult<Vec<Rect>> {
    match arrays::is_array(value)? {
        true => bulk::boxes(&arrays::rows(value, name, 4)?, name).or_raise(),
        false => each(value, name, read_box),
    }
}

/// The indices of each two boxes that overlap or touch: within `boxes`, or one of them and one of `others`.
///
/// An array of shape (n, 4) holds min x, min y, max x, max y, and gives one of shape (m, 2). Any other iterable holds shapes,
/// whose bounds are taken, and gives a list of tuples. As everywhere, a shape may be a pygame rect or (x, y, width, height).
/// Within one set the lower index comes first.
#[pyfunction]
#[pyo3(signature = (boxes, others = None))]
pub fn pairs<'py>(boxes: &Any<'py>, others: Option<&Any<'py>>) -> PyResult<Any<'py>> {
    let py = boxes.py();
    let left = read_boxes(boxes, "boxes")?;
    let right = others.map(|others| read_boxes(others, "others")).transpose()?;
    let found = find(py, &left, right.as_deref());
    match arrays::is_array(boxes)? {
        true => arrays::write(py, found.as_flattened(), Some(2)),
        false => found.into_iter().map(<(u32, u32)>::from).collect::<Vec<_>>().into_bound_py_any(py),
    }
}
