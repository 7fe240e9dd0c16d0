//! Work on whole arrays of bodies, which are named by their ids.

use super::state::Bodies;
use super::{Body, World};
use crate::arguments::{Any, each};
use crate::arrays;
use crate::errors::OrRaise;
use crate::values::Value;
use graze2d::{BodyId, Mover, Vec2};
use graze2d_binding::bulk;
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

pub fn positions<'py>(world: &Bound<'py, World>, ids: &[BodyId]) -> PyResult<Any<'py>> {
    let positions = world.get().read(world.py(), |bodies| bulk::positions(bodies, ids))?.or_raise()?;
    arrays::write_vectors(world.py(), positions.into_iter())
}

fn read_degrees(value: &Any, count: usize) -> PyResult<Vec<f32>> {
    let (angles, shape) = arrays::read(value, "degrees")?;
    if shape == [count] { Ok(angles) } else { Err(arrays::wrong_shape("degrees", &format!("({count},)"), &shape)) }
}

pub fn place(world: &Bound<World>, ids: &[BodyId], positions: &[Vec2], degrees: Option<&Any>) -> PyResult<()> {
    let degrees = degrees.map(|degrees| read_degrees(degrees, ids.len())).transpose()?;
    let place = |bodies: &mut Bodies| Ok(bulk::place(bodies, ids, positions, degrees.as_deref()));
    world.get().write_at_length(world.py(), Some(ids.len()), place)?.or_raise()
}

pub fn move_each<'py>(world: &Bound<'py, World>, ids: &[BodyId], motions: &[Vec2], mover: Mover) -> PyResult<Any<'py>> {
    static MOVES: Value = Value::named("Moves");
    let py = world.py();
    let move_each = |bodies: &mut Bodies| Ok(bulk::move_each(bodies, ids, motions, &mover));
    // A move takes ten times as long as other work on a body.
    let moves = world.get().write_at_length(py, Some(10 * ids.len()), move_each)?.or_raise()?;
    MOVES.get(py)?.call1((
        arrays::write_vectors(py, moves.iter().map(|moved| moved.position))?,
        arrays::write_vectors(py, moves.iter().map(|moved| moved.motion))?,
        arrays::write_flags(py, moves.iter().map(|moved| moved.on_floor))?,
        arrays::write_flags(py, moves.iter().map(|moved| moved.on_wall))?,
        arrays::write_flags(py, moves.iter().map(|moved| moved.on_ceiling))?,
        arrays::write_flags(py, moves.iter().map(|moved| moved.crushed))?,
    ))
}

pub fn remove(world: &Bound<World>, ids: &[BodyId]) -> PyResult<()> {
    let py = world.py();
    let mut old_data = Vec::with_capacity(ids.len());
    let _turn = world.get().lock(py);
    world.get().write(py, |bodies| Ok(bulk::remove(bodies, ids)))?.or_raise()?;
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
