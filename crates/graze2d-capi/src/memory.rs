//! Reading and writing the caller's memory.

use crate::status::{Failure, GRAZE_ERROR_SHORT_BUFFER, GRAZE_ERROR_TOO_LARGE, Result, graze_status, guard};
use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

/// A C `bool` in a struct that the caller fills. Unlike Rust's, it may hold any byte.
pub type c_bool = u8;

/// The most items in an array: the pair finder's limit. A negative `int` that became a `size_t` is beyond it.
pub(crate) const MAX_ITEMS: usize = 1 << 30;

pub(crate) fn non_null<T>(pointer: *const T, name: &str) -> Result<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Failure::null(name))
}

/// An input array, which may be null if it is empty. It must be let go before any output is written.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > MAX_ITEMS.min(isize::MAX as usize / size_of::<T>()) {
        return Err(Failure::new(GRAZE_ERROR_TOO_LARGE, format!("`{name}` has too many items: {count}")));
    }
    Ok(unsafe { std::slice::from_raw_parts(non_null(items, name)?.as_ptr(), count) })
}

/// A copy of a text. Bytes that are no UTF-8 become U+FFFD.
pub(crate) unsafe fn text(text: *const c_char, name: &str) -> Result<String> {
    Ok(unsafe { CStr::from_ptr(non_null(text, name)?.as_ptr()) }.to_string_lossy().into_owned())
}

/// A copy of a struct of options, so that a callback cannot change it during the call. Null gives the defaults.
pub(crate) unsafe fn options_or_default<T: Copy + Default>(options: *const T) -> T {
    unsafe { options.as_ref() }.copied().unwrap_or_default()
}

/// Writes an output that the caller need not want.
pub(crate) unsafe fn write_if_wanted<T>(out: *mut T, value: T) {
    if let Some(out) = NonNull::new(out) {
        unsafe { out.write(value) };
    }
}

/// The same for an array, whose length the caller knows.
pub(crate) unsafe fn write_all_if_wanted<T>(out: *mut T, values: impl Iterator<Item = T>) {
    if let Some(out) = NonNull::new(out) {
        values.enumerate().for_each(|(index, value)| unsafe { out.add(index).write(value) });
    }
}

/// The body of an exported function whose answer is something or nothing. For nothing, `out` is zeroed.
pub(crate) unsafe fn maybe<T: Default>(
    function: &str,
    (found, out): (*mut bool, *mut T),
    find: impl FnOnce() -> Result<Option<T>>,
) -> graze_status {
    guard(function, || {
        let found = non_null(found, "found")?;
        let out = non_null(out, "out")?;
        let answer = find()?;
        unsafe {
            found.write(answer.is_some());
            out.write(answer.unwrap_or_default());
        }
        Ok(())
    })
}

/// The body of an exported function with one output.
#[inline]
pub(crate) unsafe fn answer<T>(function: &str, out: *mut T, find: impl FnOnce() -> Result<T>) -> graze_status {
    guard(function, || {
        let out = non_null(out, "out")?;
        unsafe { out.write(find()?) };
        Ok(())
    })
}

/// The body of an exported function whose output is a list.
#[inline]
pub(crate) unsafe fn list<T>(
    function: &str,
    (out, capacity, count): (*mut T, usize, *mut usize),
    fill: impl FnOnce(Buffer<T>) -> Result,
) -> graze_status {
    guard(function, || {
        let items = if capacity == 0 { NonNull::dangling() } else { non_null(out, "out")? };
        fill(Buffer { items, capacity, count: non_null(count, "count")? })
    })
}

/// The caller's buffer for a list.
pub(crate) struct Buffer<T> {
    items: NonNull<T>,
    capacity: usize,
    count: NonNull<usize>,
}

impl<T> Buffer<T> {
    /// Writes what fits, and counts everything.
    #[inline]
    pub(crate) fn fill(self, items: impl Iterator<Item = T>) -> Result {
        let mut needed = 0;
        let capacity = self.capacity;
        items.for_each(|item| {
            if needed < capacity {
                unsafe { self.items.add(needed).write(item) };
            }
            needed += 1;
        });
        self.require_room(needed)
    }

    /// Reports the length of the answer, and fails unless that fits.
    pub(crate) fn require_room(&self, needed: usize) -> Result {
        let capacity = self.capacity;
        unsafe { self.count.write(needed) };
        if needed > capacity {
            let cause = format!("`out` has room for {capacity}, and the answer needs {needed}");
            return Err(Failure::new(GRAZE_ERROR_SHORT_BUFFER, cause));
        }
        Ok(())
    }
}

impl Buffer<c_char> {
    /// What is written ends in a 0 and between characters, even if it is cut.
    pub(crate) fn fill_text(self, text: &str) -> Result {
        if let Some(room) = self.capacity.checked_sub(1) {
            let bytes = text[..text.floor_char_boundary(room)].bytes().chain([0]);
            unsafe { write_all_if_wanted(self.items.as_ptr(), bytes.map(|byte| byte as c_char)) };
        }
        self.require_room(text.len() + 1)
    }
}
