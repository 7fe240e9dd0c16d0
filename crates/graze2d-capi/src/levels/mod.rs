//! Tiled maps and LDtk projects. Without the feature `levels` the calls are there all the same, and loading fails.
#![cfg_attr(not(feature = "levels"), allow(unused, unreachable_code))]

mod source;

#[cfg_attr(feature = "levels", path = "present.rs")]
#[cfg_attr(not(feature = "levels"), path = "absent.rs")]
/// cbindgen:ignore
mod readers;

use crate::handle::Handle;
use crate::memory::{answer, array, list, non_null, text, write_all_if_wanted, write_if_wanted};
use crate::polygon::graze_polygon;
use crate::shape::{graze_rect, graze_shape};
use crate::status::{Failure, Result, graze_status, guard};
use crate::vector::graze_vec2;
use crate::world::{graze_body_id, graze_body_options, graze_world};
use graze2d::Shape;
use readers::LoadedMap;
use std::ffi::{c_char, c_void};

/// The bodies of a Tiled map or an LDtk project, in the editor's pixels with y pointing down, unless
/// rules say otherwise. It never changes.
pub struct graze_map(LoadedMap);

/// One of the GRAZE_RULE_ constants. docs/levels.md explains them, and their selectors.
pub type graze_rule_kind = u32;

/// Reads only the layers that rules name, and the solid ones.
pub const GRAZE_RULE_LAYER: graze_rule_kind = 1;
/// Keeps every tile of the layer that is named.
pub const GRAZE_RULE_SOLID: graze_rule_kind = 2;
/// Keeps what the selector picks, such as "collides" or "class=wall", and leaves out all that no rule picks.
pub const GRAZE_RULE_KEEP: graze_rule_kind = 3;
/// Leaves out what the selector picks.
pub const GRAZE_RULE_SKIP: graze_rule_kind = 4;
/// Keeps it as a sensor.
pub const GRAZE_RULE_SENSOR: graze_rule_kind = 5;
/// Keeps it as one-way, with the rule's `normal`.
pub const GRAZE_RULE_ONE_WAY: graze_rule_kind = 6;
/// Keeps these tiles, with the rule's `shape`.
pub const GRAZE_RULE_SHAPE: graze_rule_kind = 7;
/// Reads a polyline that ends where it starts as a solid polygon. It needs no text.
pub const GRAZE_RULE_FILL_CLOSED_POLYLINES: graze_rule_kind = 8;
/// Makes each layer of cells one grid. It needs no text.
pub const GRAZE_RULE_GRIDS: graze_rule_kind = 9;
/// Reads only the levels or worlds of an LDtk project that rules name.
pub const GRAZE_RULE_LEVEL: graze_rule_kind = 10;
/// Gives the map in units of the rule's `number` of pixels. It needs no text.
pub const GRAZE_RULE_PIXELS_PER_UNIT: graze_rule_kind = 11;
/// Negates every y. It needs no text.
pub const GRAZE_RULE_Y_UP: graze_rule_kind = 12;

/// Says what collides.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct graze_rule {
    pub kind: graze_rule_kind,
    /// A name or a selector.
    pub text: *const c_char,
    pub normal: graze_vec2,
    pub number: f32,
    pub shape: graze_shape,
}

/// Sets `*bytes` and `*count` to the contents of a file, or returns false. They are copied at once.
pub type graze_read_fn = Option<
    unsafe extern "C" fn(context: *mut c_void, path: *const c_char, bytes: *mut *const u8, count: *mut usize) -> bool,
>;

/// What a map holds.
#[repr(C)]
pub struct graze_map_info {
    pub body_count: usize,
    pub warning_count: usize,
    /// The levels of an LDtk project that were loaded.
    pub level_count: usize,
    pub size: graze_vec2,
    pub tile_size: graze_vec2,
}

unsafe fn map_of<'a>(map: *const graze_map) -> Result<&'a LoadedMap> {
    Ok(&unsafe { non_null(map, "map")?.as_ref() }.0)
}

/// Loads a map or a project, whichever the file is. `rules` may be NULL if there are none. Files come through `read`,
/// or from disk if that is NULL. Paths are UTF-8. A library built without GRAZE_LEVELS gives GRAZE_ERROR_UNSUPPORTED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_load(
    path: *const c_char,
    rules: *const graze_rule,
    rule_count: usize,
    read: graze_read_fn,
    context: *mut c_void,
    out: *mut *mut graze_map,
) -> graze_status {
    unsafe {
        answer("graze_map_load", out, || {
            let rules = array(rules, rule_count, "rules")?.to_vec();
            Ok(Box::into_raw(Box::new(graze_map(LoadedMap::load(&text(path, "path")?, &rules, read, context)?))))
        })
    }
}

/// Frees a map. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_free(map: *mut graze_map) {
    if !map.is_null() {
        drop(unsafe { Box::from_raw(map) });
    }
}

/// The counts and the sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_get_info(map: *const graze_map, out: *mut graze_map_info) -> graze_status {
    unsafe { answer("graze_map_get_info", out, || Ok(map_of(map)?.info())) }
}

/// The text of a warning, such as why the map gives no body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_warning(
    map: *const graze_map,
    index: usize,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_map_warning", (out, capacity, count), |buffer| buffer.fill_text(map_of(map)?.warning(index)?))
    }
}

/// The text of a level's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_level_name(
    map: *const graze_map,
    index: usize,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_map_level_name", (out, capacity, count), |buffer| buffer.fill_text(map_of(map)?.level(index)?.0))
    }
}

/// Where a level lies among the bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_level_bounds(
    map: *const graze_map,
    index: usize,
    out: *mut graze_rect,
) -> graze_status {
    unsafe { answer("graze_map_level_bounds", out, || Ok(map_of(map)?.level(index)?.1.into())) }
}

/// A body's shape, and the options that graze_map_insert would give it. `storage` is as for graze_placed, and
/// `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_body(
    map: *const graze_map,
    index: usize,
    storage: *mut *mut graze_polygon,
    out: *mut graze_shape,
    options: *mut graze_body_options,
) -> graze_status {
    unsafe {
        answer("graze_map_body", out, || {
            let (shape, found) = map_of(map)?.body(index)?;
            let shape = graze_shape::from_shape(shape, storage)?;
            write_if_wanted(options, found);
            Ok(shape)
        })
    }
}

/// Adds all of a map's bodies to a world, as fixed ones. The user data of each is its index in the map, as a
/// `uintptr_t`. `ids` may be NULL, or else has room for them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_insert(
    map: *const graze_map,
    world: *mut graze_world,
    ids: *mut graze_body_id,
) -> graze_status {
    guard("graze_map_insert", || unsafe {
        let map = map_of(map)?;
        let body = |index| map.body(index).and_then(|(shape, options): (Shape, _)| options.body(shape));
        let bodies: Result<Vec<_>> = (0..map.info().body_count).map(body).collect();
        let inserted = graze_world::write(world)?.bodies.insert_all(bodies?)?;
        write_all_if_wanted(ids, inserted.iter().map(|id| id.to_bits()));
        Ok(())
    })
}
