//! Snapshots, bytes and pictures of a world.

use super::{Attached, State, graze_body_id, graze_world};
use crate::handle::Handle;
use crate::memory::{answer, array, list};
use crate::status::{Failure, GRAZE_ERROR_BAD_DATA, GRAZE_ERROR_INTERNAL, graze_status, guard, text_or_empty};
use graze2d::BodyRef;
use std::ffi::{c_char, c_void};
use std::sync::RwLock;

/// Gives the name of a body in UTF-8, or NULL for none. The text is copied at once.
pub type graze_name_fn = Option<unsafe extern "C" fn(context: *mut c_void, body: graze_body_id) -> *const c_char>;

/// Makes a world what `snapshot` is, which came from graze_world_clone. It reuses the world's memory, and takes time
/// only for the moving bodies, so a rollback can do it every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_restore(world: *mut graze_world, snapshot: *const graze_world) -> graze_status {
    guard("graze_world_restore", || unsafe {
        let mut state = graze_world::write(world)?;
        if world.cast_const() != snapshot {
            let snapshot = graze_world::read(snapshot).map_err(|failure| failure.within("snapshot"))?;
            state.bodies.clone_from(&snapshot.bodies);
            state.waiting_events.clone_from(&snapshot.waiting_events);
            state.waiting_crossings.clone_from(&snapshot.waiting_crossings);
            state.platform_moves.clone_from(&snapshot.platform_moves);
        }
        Ok(())
    })
}

/// Lists the bytes of a world, which this and every later version loads on any machine. User data is saved as a
/// number, so keep an index in it and not a pointer. Events and crossings that wait for a longer buffer are not saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_save(
    world: *const graze_world,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_save", (out, capacity, count), |buffer| {
            let bytes = graze2d_binding::to_bytes(&graze_world::read(world)?.bodies);
            buffer.fill(bytes.map_err(|cause| Failure::new(GRAZE_ERROR_INTERNAL, cause))?.into_iter())
        })
    }
}

/// Makes the world that was saved, with the same ids. Damaged bytes give GRAZE_ERROR_BAD_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_load(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut graze_world,
) -> graze_status {
    unsafe {
        answer("graze_world_load", out, || {
            let bodies = graze2d_binding::from_bytes(array(bytes, byte_count, "bytes")?);
            let bodies = bodies.map_err(|cause| Failure::new(GRAZE_ERROR_BAD_DATA, cause))?;
            Ok(graze_world(RwLock::new(State { bodies, ..State::default() })).into_pointer())
        })
    }
}

unsafe fn namer(name: graze_name_fn, context: *mut c_void) -> impl Fn(BodyRef<Attached>) -> String {
    move |body| name.map_or_else(String::new, |name| unsafe { text_or_empty(name(context, body.id().to_bits())) })
}

/// The text of an SVG picture of the world and its contacts, with y pointing down. `name` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_svg(
    world: *const graze_world,
    name: graze_name_fn,
    context: *mut c_void,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_svg", (out, capacity, count), |buffer| {
            buffer.fill_text(&graze2d_binding::to_svg(&graze_world::read(world)?.bodies, namer(name, context)))
        })
    }
}

/// The text of a scene file with the world's shapes, for the `graze` command or a bug report. `name` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_world_scene(
    world: *const graze_world,
    name: graze_name_fn,
    context: *mut c_void,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_world_scene", (out, capacity, count), |buffer| {
            buffer.fill_text(&graze_world::read(world)?.bodies.as_scene(namer(name, context)).to_string())
        })
    }
}
