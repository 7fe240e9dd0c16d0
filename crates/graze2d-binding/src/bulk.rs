//! Calls on arrays of bodies or boxes. Each is checked in full before it changes anything. The layer has made sure that arrays
//! which belong together are equally long.

use crate::angles::{self, KeepsDegrees};
use crate::bodies::body;
use graze2d::binding::{check_movable, check_mover};
use graze2d::{Body, BodyId, Error, Mover, PairFinder, Rect, Vec2, World};
use std::cell::RefCell;

/// Why a call was refused.
pub struct Refusal {
    /// The cause.
    pub error: Error,
    /// The name of the array and the index in it, if one item is at fault.
    pub item: Option<(&'static str, usize)>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, item: None }
    }
}

/// What came of one body's move.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the other fields are those of `Move`")]
pub struct Moved {
    pub position: Vec2,
    /// The motion to go on with, as by `Move::velocity`.
    pub motion: Vec2,
    pub on_floor: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    pub crushed: bool,
}

/// Something of each item. The refusal names the first that fails.
#[inline]
fn each<Item: Copy, R>(
    items: &[Item],
    name: &'static str,
    read: impl Fn(Item) -> Result<R, Error>,
) -> Result<Vec<R>, Refusal> {
    let mut all = Vec::with_capacity(items.len());
    for (index, &item) in items.iter().enumerate() {
        all.push(read(item).map_err(|error| Refusal { error, item: Some((name, index)) })?);
    }
    Ok(all)
}

fn check_finite<Item: Copy>(
    items: &[Item],
    name: &'static str,
    is_finite: impl Fn(Item) -> bool,
) -> Result<(), Refusal> {
    match items.iter().position(|&item| !is_finite(item)) {
        Some(index) => Err(Refusal { error: Error::NotFinite(name), item: Some((name, index)) }),
        None => Ok(()),
    }
}

fn check_alive<T>(world: &World<T>, ids: &[BodyId]) -> Result<(), Refusal> {
    each(ids, "ids", |id| world.contains(id).then_some(()).ok_or(Error::StaleBody)).map(drop)
}

/// A copy of a body at each position, for [`World::insert_all`].
pub fn copies<T: Clone>(model: &Body<T>, positions: &[Vec2]) -> Result<Vec<Body<T>>, Refusal> {
    check_finite(positions, "positions", Vec2::is_finite)?;
    Ok(positions.iter().map(|&position| model.clone().at(position)).collect())
}

/// An id may be repeated, as in a list of the bodies that were hit.
pub fn remove<T>(world: &mut World<T>, ids: &[BodyId]) -> Result<(), Refusal> {
    check_alive(world, ids)?;
    for &id in ids {
        if world.contains(id) {
            world.remove(id)?;
        }
    }
    Ok(())
}

/// The position of each body.
pub fn positions<T>(world: &World<T>, ids: &[BodyId]) -> Result<Vec<Vec2>, Refusal> {
    each(ids, "ids", |id| world.position(id).ok_or(Error::StaleBody))
}

/// Puts each body at its position, and turns it if there are `degrees`.
pub fn place(
    world: &mut World<impl KeepsDegrees>,
    ids: &[BodyId],
    positions: &[Vec2],
    degrees: Option<&[f32]>,
) -> Result<(), Refusal> {
    check_alive(world, ids)?;
    check_finite(positions, "positions", Vec2::is_finite)?;
    let mut places = ids.iter().zip(positions);
    let Some(degrees) = degrees else {
        return Ok(places.try_for_each(|(&id, &position)| world.set_position(id, position))?);
    };
    check_finite(degrees, "degrees", f32::is_finite)?;
    Ok(places
        .zip(degrees)
        .try_for_each(|((&id, &position), &degrees)| angles::set_pose(world, id, position, degrees))?)
}

/// Moves each body in turn by its motion.
pub fn move_each<T>(
    world: &mut World<T>,
    ids: &[BodyId],
    motions: &[Vec2],
    mover: &Mover,
) -> Result<Vec<Moved>, Refusal> {
    check_mover(mover)?;
    check_finite(motions, "motions", Vec2::is_finite)?;
    each(ids, "ids", |id| check_movable(body(world, id)?))?;
    let mut all = Vec::with_capacity(ids.len());
    for (&id, &motion) in ids.iter().zip(motions) {
        let moved = world.move_body(id, motion, mover)?;
        all.push(Moved {
            position: moved.position,
            motion: moved.velocity(motion),
            on_floor: moved.on_floor,
            on_wall: moved.on_wall,
            on_ceiling: moved.on_ceiling,
            crushed: moved.crushed,
        });
    }
    Ok(all)
}

/// Four numbers to a box. Corners in the wrong order are refused, since they are most likely a position and a size.
pub fn boxes(numbers: &[f32], name: &'static str) -> Result<Vec<Rect>, Refusal> {
    const WANTED: &str = "finite, as min x, min y, max x, max y, with no min above its max";
    each(numbers.as_chunks().0, name, |[left, top, right, bottom]| {
        let rect = Rect::try_from_corners([left, top], [right, bottom]).ok();
        rect.filter(|_| left <= right && top <= bottom).ok_or(Error::OutOfRange("box", WANTED))
    })
}

/// The pairs within `boxes`, or between them and `others`.
pub fn pairs(boxes: &[Rect], others: Option<&[Rect]>) -> Vec<[u32; 2]> {
    thread_local! {
        /// Kept for its buffers, as a game would keep one.
        static FINDER: RefCell<PairFinder> = RefCell::default();
    }
    FINDER.with_borrow_mut(|finder| {
        let found = match others {
            Some(others) => finder.between(boxes, others),
            None => finder.within(boxes),
        };
        found.iter().map(|&(a, b)| [a, b]).collect()
    })
}
