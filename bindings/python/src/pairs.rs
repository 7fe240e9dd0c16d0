//! The pair finder.

use crate::arguments::{Any, each, items, shape};
use crate::errors::{in_item, wrong_type};
use crate::{arrays, detach_if_many};
use graze2d::{Collide, PairFinder, Rect};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use std::cell::RefCell;

thread_local! {
    /// Kept for its buffers, as a game would keep one.
    static FINDER: RefCell<PairFinder> = RefCell::default();
}

/// Hands `take` the pairs within `boxes`, or between them and `others`. It must run no Python code.
pub fn find<R: Send>(
    py: Python,
    boxes: &[Rect],
    others: Option<&[Rect]>,
    take: impl Send + FnOnce(&[(u32, u32)]) -> R,
) -> R {
    detach_if_many(py, boxes.len() + others.map_or(0, <[Rect]>::len), || {
        FINDER.with_borrow_mut(|finder| match others {
            Some(others) => take(finder.between(boxes, others)),
            None => take(finder.within(boxes)),
        })
    })
}

#[inline]
fn from_corners(corners: [f32; 4]) -> PyResult<Rect> {
    graze2d_binding::box_of(corners).map_err(PyValueError::new_err)
}

fn read_box(value: &Any) -> PyResult<Rect> {
    if value.is_instance_of::<crate::shape::Shape>() || value.hasattr(intern!(value.py(), "colliderect"))? {
        return Ok(shape(value, "box")?.bounds());
    }
    from_corners(items(value).ok_or_else(|| wrong_type("box", "four numbers, a shape or a pygame rect", value))?)
}

fn read_boxes(value: &Any, name: &str) -> PyResult<Vec<Rect>> {
    if !arrays::is_array(value)? {
        return each(value, name, read_box);
    }
    let numbers = arrays::rows(value, name, 4)?;
    let mut boxes = Vec::with_capacity(numbers.len() / 4);
    for (index, &corners) in numbers.as_chunks().0.iter().enumerate() {
        boxes.push(from_corners(corners).map_err(|error| in_item(value.py(), error, name, index))?);
    }
    Ok(boxes)
}

/// The indices of each two boxes that overlap or touch: within `boxes`, or one of them and one of `others`.
///
/// A box is min x, min y, max x, max y, or a shape or a pygame rect, whose bounds are taken. An array of shape (n, 4)
/// gives one of shape (m, 2), and any other iterable gives a list of tuples. Within one set the lower index comes first.
#[pyfunction]
#[pyo3(signature = (boxes, others = None))]
pub fn pairs<'py>(boxes: &Any<'py>, others: Option<&Any<'py>>) -> PyResult<Any<'py>> {
    let py = boxes.py();
    let left = read_boxes(boxes, "boxes")?;
    let right = others.map(|others| read_boxes(others, "others")).transpose()?;
    if arrays::is_array(boxes)? {
        let found: Vec<_> = find(py, &left, right.as_deref(), |found| found.iter().map(|&(a, b)| [a, b]).collect());
        arrays::write(py, found.as_flattened(), Some(2))
    } else {
        find(py, &left, right.as_deref(), <[_]>::to_vec).into_bound_py_any(py)
    }
}
