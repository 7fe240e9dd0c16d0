//! Work on whole arrays of bodies, which are named by their ids. Each call is checked in full before it changes anything.

use super::{Body, World};
use crate::arguments::{Any, each, rotation};
use crate::arrays;
use crate::errors::{OrRaise, exception, in_item};
use crate::values::Value;
use graze2d::{BodyId, BodyRef, Error, Mover, Pose, Vec2};
use graze2d_binding::note_degrees;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn check_count(name: &str, count: usize, wanted: usize) -> PyResult<()> {
    match count == wanted {
        true => Ok(()),
        false => Err(PyValueError::new_err(format!("`{name}` has {count} items, for {wanted} bodies"))),
    }
}

/// An array of ids, or any iterable of bodies or ids.
pub fn read_ids(world: &Bound<World>, value: &Any) -> PyResult<Vec<BodyId>> {
    if !arrays::is_array(value)? {
        let read = |item: &Any| item.extract().map(id_from_number).or_else(|_| Body::id_in(item, world, "body"));
        return each(value, "ids", read);
    }
    let (numbers, shape) = arrays::read::<i64>(value, "ids")?;
    match shape.len() {
        1 => Ok(numbers.into_iter().map(id_from_number).collect()),
        _ => Err(arrays::wrong_shape("ids", "(n,)", &shape)),
    }
}

/// Ids are signed, since NumPy turns a mix of signed and unsigned 64-bit numbers into floats.
pub fn id_from_number(number: i64) -> BodyId {
    BodyId::from_bits(number.cast_unsigned())
}

pub fn number_of(id: BodyId) -> i64 {
    id.to_bits().cast_signed()
}

pub fn write_ids<'py>(py: Python<'py>, ids: &[BodyId], columns: Option<usize>) -> PyResult<Any<'py>> {
    arrays::write(py, &ids.iter().copied().map(number_of).collect::<Vec<_>>(), columns)
}

pub fn read_vectors(value: &Any, name: &str, count: usize) -> PyResult<Vec<Vec2>> {
    let vectors = arrays::vectors(value, name)?;
    check_count(name, vectors.len(), count).map(|()| vectors)
}

/// Something of each body. The error names the first that is removed, or that `look` refuses.
pub fn look_at_each<R>(
    world: &Bound<World>,
    ids: &[BodyId],
    look: impl Fn(BodyRef<f32>) -> Result<R, Error>,
) -> PyResult<Vec<R>> {
    let all = world.get().read(world.py(), |bodies| {
        let mut all = Vec::with_capacity(ids.len());
        for (index, &id) in ids.iter().enumerate() {
            all.push(bodies.body(id).ok_or(Error::StaleBody).and_then(&look).map_err(|error| (index, error))?);
        }
        Ok(all)
    })?;
    all.map_err(|(index, error)| in_item(world.py(), exception(error), "ids", index))
}

pub fn place(world: &Bound<World>, ids: &[BodyId], positions: &[Vec2], degrees: Option<&Any>) -> PyResult<()> {
    let py = world.py();
    let mut poses = Vec::new();
    if let Some(degrees) = degrees {
        let (angles, shape) = arrays::read::<f32>(degrees, "degrees")?;
        if shape != [ids.len()] {
            return Err(arrays::wrong_shape("degrees", &format!("({},)", ids.len()), &shape));
        }
        for (&position, angle) in positions.iter().zip(angles) {
            poses.push((Pose::try_new(position, rotation(angle)?).or_raise()?, angle));
        }
    }
    let _turn = world.get().lock(py);
    look_at_each(world, ids, |_| Ok(()))?;
    world.get().write_at_length(py, Some(ids.len()), |bodies| match poses.is_empty() {
        true => ids.iter().zip(positions).try_for_each(|(&id, &position)| bodies.set_position(id, position)),
        false => ids
            .iter()
            .zip(poses)
            .try_for_each(|(&id, (pose, angle))| bodies.set_pose(id, pose).map(|()| note_degrees(bodies, id, angle))),
    })
}

pub fn move_each<'py>(world: &Bound<'py, World>, ids: &[BodyId], motions: &[Vec2], mover: Mover) -> PyResult<Any<'py>> {
    static MOVES: Value = Value::named("Moves");
    let py = world.py();
    let _turn = world.get().lock(py);
    look_at_each(world, ids, graze2d::binding::check_movable)?;
    // A move takes ten times as long as other work on a body.
    let outcomes = world.get().write_at_length(py, Some(10 * ids.len()), |bodies| {
        let mut outcomes = Vec::with_capacity(ids.len());
        for (&id, &motion) in ids.iter().zip(motions) {
            let moved = bodies.move_body(id, motion, &mover)?;
            let flags = [moved.on_floor, moved.on_wall, moved.on_ceiling, moved.crushed];
            outcomes.push((moved.position, moved.velocity(motion), flags));
        }
        Ok(outcomes)
    })?;
    let flag = |which: usize| arrays::write_flags(py, outcomes.iter().map(|(_, _, flags)| flags[which]));
    let positions = arrays::write_vectors(py, outcomes.iter().map(|&(position, ..)| position))?;
    let motions = arrays::write_vectors(py, outcomes.iter().map(|&(_, motion, _)| motion))?;
    MOVES.get(py)?.call1((positions, motions, flag(0)?, flag(1)?, flag(2)?, flag(3)?))
}

/// An id may be repeated, as in a list of the bodies that were hit.
pub fn remove(world: &Bound<World>, ids: &[BodyId]) -> PyResult<()> {
    let py = world.py();
    let mut old_data = Vec::with_capacity(ids.len());
    let _turn = world.get().lock(py);
    look_at_each(world, ids, |_| Ok(()))?;
    world.get().write(py, |bodies| {
        ids.iter().try_for_each(|&id| if bodies.contains(id) { bodies.remove(id).map(drop) } else { Ok(()) })
    })?;
    for &id in ids {
        old_data.push(world.get().put_data(id, py.None().bind(py))?);
    }
    Ok(())
}

pub fn contacts<'py>(world: &Bound<'py, World>) -> PyResult<Any<'py>> {
    static CONTACTS: Value = Value::named("Contacts");
    let py = world.py();
    let found = find_contacts(world)?;
    let ids: Vec<_> = found.iter().map(|(pair, _)| [pair.a, pair.b]).collect();
    let normals = arrays::write_vectors(py, found.iter().map(|(_, contact)| contact.normal))?;
    let depths: Vec<_> = found.iter().map(|(_, contact)| contact.depth).collect();
    CONTACTS.get(py)?.call1((write_ids(py, ids.as_flattened(), Some(2))?, normals, arrays::write(py, &depths, None)?))
}

pub fn find_contacts(world: &Bound<World>) -> PyResult<Vec<(graze2d::Pair, graze2d::Contact)>> {
    world.get().write_at_length(world.py(), None, |bodies| {
        let mut found = Vec::new();
        bodies.contacts(&mut found);
        Ok(found)
    })
}
