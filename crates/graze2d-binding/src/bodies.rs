//! Calls on one body that take more than one call of the library.

use graze2d::binding::PendingMove;
use graze2d::{BodyId, BodyRef, Error, Grid, Hit, Mover, Response, Shape, Vec2, World};

/// The body, unless its id is stale.
#[inline]
pub fn body<T>(world: &World<T>, id: BodyId) -> Result<BodyRef<'_, T>, Error> {
    world.body(id).ok_or(Error::StaleBody)
}

/// Works out a move whose responses come from a callback. Nothing changes yet, so the callback may ask the world questions. Its
/// first failure is the outcome, and it is not asked again.
pub fn plan_move<T, E: From<Error>>(
    world: &World<T>,
    id: BodyId,
    motion: Vec2,
    mover: Mover,
    mut respond: impl FnMut(BodyId, Hit) -> Result<Response, E>,
) -> Result<PendingMove, E> {
    let mut failure = None;
    let pending = PendingMove::new(world, id, motion, mover, |body, hit| {
        if failure.is_some() {
            return Response::Stop;
        }
        respond(body.id(), hit).map_err(|error| failure = Some(error)).unwrap_or(Response::Stop)
    })?;
    failure.map_or(Ok(pending), Err)
}

/// [`World::fits`]. What is left out is as the body has it now.
pub fn fits<T>(
    world: &World<T>,
    id: BodyId,
    shape: Option<&Shape>,
    position: Option<Vec2>,
    mover: &Mover,
) -> Result<bool, Error> {
    let body = body(world, id)?;
    world.fits(id, shape.unwrap_or(body.local_shape()), position.unwrap_or(body.position()), mover)
}

/// The body's shape, which must be a grid.
pub fn grid<T>(world: &World<T>, id: BodyId) -> Result<&Grid, Error> {
    match body(world, id)?.local_shape() {
        Shape::Grid(grid) => Ok(grid),
        _ => Err(Error::NotAGrid),
    }
}

/// The tile in a cell, which must be in the grid.
pub fn tile(grid: &Grid, cell: [u32; 2]) -> Result<u16, Error> {
    grid.get(cell).ok_or(Error::NoSuchCell(cell))
}

/// The cells of a body's grid that a shape overlaps, but for the empty ones.
pub fn cells<T>(world: &World<T>, id: BodyId, shape: &Shape) -> Result<Vec<[u32; 2]>, Error> {
    let grid = grid(world, id)?;
    Ok(world.parts(id, shape).filter_map(|part| grid.cell_of(part)).collect())
}

/// A closure for filling that changes nothing, and lists each cell with its tile. A callback that may fail is asked about
/// them all before any is changed.
pub fn list_cells(cells: &mut Vec<([u32; 2], u16)>) -> impl FnMut([u32; 2], u16) -> u16 {
    |cell, tile| {
        cells.push((cell, tile));
        tile
    }
}
