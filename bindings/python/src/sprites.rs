//! The loops of `graze2d.pygame` that are too slow in Python.

use crate::arguments::Any;
use graze2d::{Collide, Rect, Vec2};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

/// Below this, f32 has halves, so whole numbers and their sums are exact, and pygame's integers cannot overflow.
const LARGEST: f32 = (1 << 22) as f32;

/// Each sprite's rect. A class whose `rect` is `plain_property`, as it is on pygame-ce's Sprite, keeps the value in a private
/// attribute, which is several times as quick to read.
#[pyfunction]
#[pyo3(name = "_sprite_rects")]
pub fn sprite_rects<'py>(sprites: &Bound<'py, PyList>, plain_property: Option<&Any<'py>>) -> PyResult<Vec<Any<'py>>> {
    let py = sprites.py();
    let (public, private) = (intern!(py, "rect"), intern!(py, "_Sprite__rect"));
    let mut classes = Vec::new();
    let mut rects = Vec::with_capacity(sprites.len());
    for sprite in sprites {
        let known = classes.iter().find(|(class, _): &&(Bound<_>, _)| class.as_ptr().cast() == sprite.get_type_ptr());
        let name = match known {
            Some(&(_, name)) => name,
            // A game has few classes of sprite. With more, searching them would cost more than it saves.
            None if classes.len() >= 16 => public,
            None => {
                let class = sprite.get_type();
                let is_plain = plain_property.zip(class.getattr_opt(public)?).is_some_and(|(plain, own)| plain.is(own));
                let name = if is_plain { private } else { public };
                classes.push((class, name));
                name
            }
        };
        rects.push(sprite.getattr(name).or_else(|_| sprite.getattr(public))?);
    }
    Ok(rects)
}

/// The x, y, width and height of each rect, if they are all of one class and not too large.
fn read_rects(rects: &Bound<PyList>) -> Option<Vec<[f32; 4]>> {
    let first = rects.get_item(0).ok()?;
    let class = first.get_type();
    // Reading an int as a float would make an object of it first.
    let is_whole = class.name().ok()? == "Rect";
    let indices = [0, 1, 2, 3].map(|index| PyInt::new(rects.py(), index));
    let mut all = Vec::with_capacity(rects.len());
    for rect in rects {
        (rect.get_type_ptr() == class.as_type_ptr()).then_some(())?;
        let mut numbers = [0.0; 4];
        for (index, number) in indices.iter().zip(&mut numbers) {
            let item = rect.get_item(index).ok()?;
            *number = if is_whole { item.extract::<i64>().ok()? as f32 } else { item.extract().ok()? };
        }
        numbers.iter().all(|number| number.abs() <= LARGEST).then(|| all.push(numbers))?;
    }
    Some(all)
}

fn grown(rects: &[[f32; 4]], margin: f32) -> Vec<Rect> {
    let grow = |&[x, y, width, height]: &[f32; 4]| {
        let rect = Rect::new(x, y, width, height);
        Rect::from_corners(rect.min() - Vec2::new(margin, margin), rect.max() + Vec2::new(margin, margin))
    };
    rects.iter().map(grow).collect()
}

type Near<'py> = Vec<(Any<'py>, Bound<'py, PyList>)>;

/// For each left sprite in turn, the right ones in order whose rects come within `margin` of its own, unless there are none.
/// Without a margin, those that collide by pygame's rule for two rects of one class: they overlap, and no size is zero.
///
/// None if a list holds more than one class of rect, or a number that is too large to be sure of.
#[pyfunction]
#[pyo3(name = "_near_sprites")]
pub fn near_sprites<'py>(
    lefts: &Bound<'py, PyList>,
    left_rects: &Bound<PyList>,
    rights: &Bound<'py, PyList>,
    right_rects: &Bound<PyList>,
    margin: Option<f32>,
) -> PyResult<Option<Near<'py>>> {
    let py = lefts.py();
    let Some((left, right)) = read_rects(left_rects).zip(read_rects(right_rects)) else { return Ok(None) };
    let left_boxes = grown(&left, 0.0);
    let right_boxes = grown(&right, margin.unwrap_or(0.0));
    let mut pairs = crate::pairs::find(py, &left_boxes, Some(&right_boxes));
    if margin.is_none() {
        let has_size = |[_, _, width, height]: [f32; 4]| width != 0.0 && height != 0.0;
        pairs.retain(|&[a, b]| {
            let (a, b) = (a as usize, b as usize);
            has_size(left[a]) && has_size(right[b]) && left_boxes[a].overlaps(&right_boxes[b])
        });
    }
    pairs.sort_unstable();
    let mut near = Vec::new();
    for run in pairs.chunk_by(|first, second| first[0] == second[0]) {
        let others = PyList::empty(py);
        run.iter().try_for_each(|&[_, other]| others.append(rights.get_item(other as usize)?))?;
        near.push((lefts.get_item(run[0][0] as usize)?, others));
    }
    Ok(Some(near))
}
