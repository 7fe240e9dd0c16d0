//! Questions about two shapes, and the pair finder. Each `given` holds the call's arguments in order.

use crate::Result;
use crate::numbers::{Numbers, Reader, all, one};
use crate::shapes::{read_shape, written};
use graze2d::{Collide, PairFinder, Rect, Relation, Shape, binding};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

fn two_shapes(given: &[f64]) -> Result<(Shape, Shape)> {
    let mut given = Reader::new(given);
    Ok((given.shape()?, given.shape()?))
}

#[wasm_bindgen]
pub fn relation(given: &[f64]) -> Result<u32> {
    let (first, second) = two_shapes(given)?;
    Ok(match first.relation(&second) {
        Relation::Apart => 0,
        Relation::Touching => 1,
        Relation::Overlapping => 2,
    })
}

#[wasm_bindgen]
pub fn contact(given: &[f64]) -> Result<Numbers> {
    two_shapes(given).map(|(first, second)| all(first.contact(&second)))
}

#[wasm_bindgen]
pub fn distance(given: &[f64]) -> Result<f32> {
    two_shapes(given).map(|(first, second)| first.distance(&second))
}

#[wasm_bindgen(js_name = nearestPoints)]
pub fn nearest_points(given: &[f64]) -> Result<Numbers> {
    two_shapes(given).map(|(first, second)| all(first.nearest_points(&second)))
}

#[wasm_bindgen]
pub fn raycast(given: &[f64]) -> Result<Numbers> {
    let mut given = Reader::new(given);
    Ok(all(given.shape()?.raycast(given.vector(), given.vector())))
}

#[wasm_bindgen]
pub fn cast(given: &[f64]) -> Result<Numbers> {
    let mut given = Reader::new(given);
    let shape = given.shape()?;
    let motion = given.vector();
    let other = given.shape()?;
    Ok(all(match given.optional_vector() {
        Some(other_motion) => shape.cast_moving(motion, &other, other_motion),
        None => shape.cast(motion, &other),
    }))
}

#[wasm_bindgen]
pub fn bounds(shape: &[f64]) -> Result<Numbers> {
    Ok(written(read_shape(shape)?.bounds()))
}

#[wasm_bindgen]
pub fn placed(given: &[f64]) -> Result<Numbers> {
    let mut given = Reader::new(given);
    Ok(written(given.shape()?.placed(given.pose()?.0)))
}

#[wasm_bindgen]
pub fn velocity(given: &[f64]) -> Numbers {
    let mut given = Reader::new(given);
    let correction = [(); 4].map(|()| given.number());
    one(binding::velocity(correction, given.vector()))
}

thread_local! {
    /// Kept for its buffers, as a game would keep one.
    static FINDER: RefCell<PairFinder> = RefCell::default();
}

fn read_boxes(numbers: &[f32], name: &str) -> Result<Vec<Rect>> {
    let mut boxes = Vec::with_capacity(numbers.len() / 4);
    for (index, &corners) in numbers.as_chunks().0.iter().enumerate() {
        boxes.push(graze2d_binding::box_of(corners).map_err(|cause| format!("box {index} of `{name}`: {cause}"))?);
    }
    Ok(boxes)
}

#[wasm_bindgen]
pub fn pairs(boxes: &[f32], others: Option<Vec<f32>>) -> Result<Vec<u32>> {
    let boxes = read_boxes(boxes, "boxes")?;
    let others = others.map(|others| read_boxes(&others, "others")).transpose()?;
    FINDER.with_borrow_mut(|finder| {
        let found = match &others {
            Some(others) => finder.between(&boxes, others),
            None => finder.within(&boxes),
        };
        Ok(found.iter().map(|&(a, b)| [a, b]).collect::<Vec<_>>().into_flattened())
    })
}
