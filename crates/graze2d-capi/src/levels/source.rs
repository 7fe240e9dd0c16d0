//! What a body of a map was in the editor.

use super::readers::FoundSource;
use super::{graze_map, map_of};
use crate::handle::Handle;
use crate::memory::{answer, list, non_null, text};
use crate::query::graze_hit;
use crate::status::{Result, graze_status};
use crate::world::graze_world;
use std::ffi::{CString, c_char};

/// What a body was in the editor. It does not need its map to stay alive.
pub struct graze_source {
    found: FoundSource,
    /// The name, the class and the layer.
    texts: [CString; 3],
}

/// The texts belong to the source, and are "" if there are none.
#[repr(C)]
pub struct graze_source_info {
    pub name: *const c_char,
    /// Its class.
    pub kind: *const c_char,
    /// Its layer after that one's groups, as in "Cave/Walls".
    pub layer: *const c_char,
    /// The id of its object, or -1 for a cell.
    pub id: i64,
    /// The id of its tile or the value of its IntGrid, or -1.
    pub tile: i64,
    /// Of a cell.
    pub column: i32,
    pub row: i32,
    /// Whether the editor shows its layer.
    pub visible: bool,
}

/// A custom property, or a field of LDtk. All zero if there is none.
#[derive(Default)]
#[repr(C)]
pub struct graze_property {
    pub found: bool,
    /// A number, an object's id, or a bool as 0 or 1.
    pub number: f64,
    /// The items of a list.
    pub count: usize,
}

fn handle(found: FoundSource) -> *mut graze_source {
    let texts = found.texts().map(|text| CString::new(text.replace('\0', " ")).unwrap_or_default());
    Box::into_raw(Box::new(graze_source { found, texts }))
}

unsafe fn source_of<'a>(source: *const graze_source) -> Result<&'a graze_source> {
    Ok(unsafe { non_null(source, "source")?.as_ref() })
}

/// Makes the source of one of a map's bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_source(
    map: *const graze_map,
    index: usize,
    out: *mut *mut graze_source,
) -> graze_status {
    unsafe { answer("graze_map_source", out, || map_of(map)?.source(index, None).map(handle)) }
}

/// Makes the source of what was hit, which must be a body that graze_map_insert added. In a grid, that is the tile
/// which the cell now holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_map_source_of_hit(
    map: *const graze_map,
    world: *const graze_world,
    hit: *const graze_hit,
    out: *mut *mut graze_source,
) -> graze_status {
    unsafe {
        answer("graze_map_source_of_hit", out, || {
            let state = graze_world::read(world)?;
            let hit = non_null(hit, "hit")?.as_ptr();
            let body = state.body((*hit).body)?;
            map_of(map)?.source(body.data().user_data().addr(), Some((body.local_shape(), (*hit).part))).map(handle)
        })
    }
}

/// Frees a source. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_source_free(source: *mut graze_source) {
    if !source.is_null() {
        drop(unsafe { Box::from_raw(source) });
    }
}

/// The name, the class, the layer and the ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_source_get_info(
    source: *const graze_source,
    out: *mut graze_source_info,
) -> graze_status {
    let info = |source: &graze_source| source.found.info(source.texts.each_ref().map(|text| text.as_ptr()));
    unsafe { answer("graze_source_get_info", out, || source_of(source).map(info)) }
}

/// A property of the body, or else of its layer, its groups, its level or its map. Members and items follow after
/// slashes, as in "path/0/x".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_source_property(
    source: *const graze_source,
    name: *const c_char,
    out: *mut graze_property,
) -> graze_status {
    unsafe { answer("graze_source_property", out, || Ok(source_of(source)?.found.property(&text(name, "name")?).0)) }
}

/// The text of such a property, which is empty unless that is a string, a colour or a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_source_text(
    source: *const graze_source,
    name: *const c_char,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> graze_status {
    unsafe {
        list("graze_source_text", (out, capacity, count), |buffer| {
            buffer.fill_text(source_of(source)?.found.property(&text(name, "name")?).1)
        })
    }
}
