//! Questions about two shapes, and the pair finder. Each `given` holds the call's arguments in order.

use crate::Result;
use crate::exchange::{Answer, Given};
use crate::numbers::{Reader, all, one};
use crate::shapes::{read_shape, written};
use graze2d::{Collide, Relation, Shape, binding};
use graze2d_binding::{angles, bulk};
use wasm_bindgen::prelude::*;

fn two_shapes(given: Given) -> Result<(Shape, Shape)> {
    let mut given = Reader::new(given);
    Ok((given.shape()?, given.shape()?))
}

#[wasm_bindgen]
pub fn relation(given: Given) -> Result<u32> {
    let (first, second) = two_shapes(given)?;
    Ok(match first.relation(&second) {
        Relation::Apart => 0,
        Relation::Touching => 1,
        Relation::Overlapping => 2,
    })
}

#[wasm_bindgen]
pub fn contact(given: Given) -> Result<Answer> {
    two_shapes(given).map(|(first, second)| all(first.contact(&second)))
}

#[wasm_bindgen]
pub fn distance(given: Given) -> Result<f32> {
    two_shapes(given).map(|(first, second)| first.distance(&second))
}

#[wasm_bindgen(js_name = nearestPoints)]
pub fn nearest_points(given: Given) -> Result<Answer> {
    two_shapes(given).map(|(first, second)| all(first.nearest_points(&second)))
}

#[wasm_bindgen]
pub fn raycast(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(all(given.shape()?.raycast(given.vector(), given.vector())))
}

#[wasm_bindgen]
pub fn cast(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    let shape = given.shape()?;
    let motion = given.vector();
    let other = given.shape()?;
    Ok(all(match given.optional(Reader::vector) {
        Some(other_motion) => shape.cast_moving(motion, &other, other_motion),
        None => shape.cast(motion, &other),
    }))
}

#[wasm_bindgen]
pub fn bounds(shape: Given) -> Result<Answer> {
    Ok(written(read_shape(shape)?.bounds()))
}

#[wasm_bindgen]
pub fn placed(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(written(given.shape()?.placed(given.pose()?)))
}

#[wasm_bindgen]
pub fn scaled(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(written(given.shape()?.scaled(given.vector())?))
}

#[wasm_bindgen]
pub fn velocity(given: Given) -> Answer {
    let mut given = Reader::new(given);
    let correction = [(); 4].map(|()| given.number());
    one(binding::velocity(correction, given.vector()))
}

#[wasm_bindgen(js_name = lerpPose)]
pub fn lerp_pose(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(one(angles::lerp(given.placement(), given.placement(), given.float())?))
}

#[wasm_bindgen(js_name = multiplyPoses)]
pub fn multiply_poses(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(one(angles::multiply(given.placement(), given.placement())?))
}

#[wasm_bindgen(js_name = inversePose)]
pub fn inverse_pose(pose: Given) -> Result<Answer> {
    Ok(one(angles::inverse(Reader::new(pose).placement())?))
}

#[wasm_bindgen(js_name = transformPoint)]
pub fn transform_point(given: Given) -> Result<Answer> {
    let mut given = Reader::new(given);
    Ok(one(given.pose()?.transform(given.vector())))
}

#[wasm_bindgen]
pub fn pairs(boxes: &[f32], others: Option<Vec<f32>>) -> Result<Vec<u32>> {
    let boxes = bulk::boxes(boxes, "boxes")?;
    let others = others.map(|others| bulk::boxes(&others, "others")).transpose()?;
    Ok(bulk::pairs(&boxes, others.as_deref()).into_flattened())
}
