//! Handles whose contents can change.

use crate::memory::non_null;
use crate::status::{Failure, GRAZE_ERROR_BUSY, GRAZE_ERROR_INTERNAL, Result};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

/// A boxed lock that is only ever tried: a callback that waited for its own caller would wait for ever.
pub(crate) trait Handle: Sized + 'static {
    type Contents;

    /// The name of the argument.
    const NAME: &str;

    fn lock(&self) -> &RwLock<Self::Contents>;

    unsafe fn read<'a>(handle: *const Self) -> Result<RwLockReadGuard<'a, Self::Contents>> {
        unsafe { non_null(handle, Self::NAME)?.as_ref() }.lock().try_read().map_err(|error| refusal(&error, Self::NAME))
    }

    unsafe fn write<'a>(handle: *mut Self) -> Result<RwLockWriteGuard<'a, Self::Contents>> {
        let handle = unsafe { non_null(handle, Self::NAME)?.as_ref() };
        handle.lock().try_write().map_err(|error| refusal(&error, Self::NAME))
    }

    fn into_pointer(self) -> *mut Self {
        Box::into_raw(Box::new(self))
    }

    unsafe fn free(handle: *mut Self) -> Result {
        if handle.is_null() {
            return Ok(());
        }
        if let Err(error @ TryLockError::WouldBlock) = unsafe { &*handle }.lock().try_write() {
            return Err(refusal(&error, Self::NAME));
        }
        drop(unsafe { Box::from_raw(handle) });
        Ok(())
    }
}

fn refusal<T>(error: &TryLockError<T>, name: &str) -> Failure {
    let (status, cause) = match error {
        TryLockError::WouldBlock => (GRAZE_ERROR_BUSY, "is in use, by the caller of this callback or another thread"),
        TryLockError::Poisoned(_) => (GRAZE_ERROR_INTERNAL, "was damaged by an earlier bug, and can only be freed"),
    };
    Failure::new(status, format_args!("`{name}` {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finder::graze_finder;
    use crate::finder::graze_finder_new;
    use crate::status::{GRAZE_OK, guard};

    #[test]
    fn a_handle_that_a_panic_left_half_changed_can_only_be_freed() {
        let finder = graze_finder_new();
        let change = |step: fn()| guard("change", || unsafe { graze_finder::write(finder) }.map(|_held| step()));
        assert_eq!(change(|| ()), GRAZE_OK);
        assert_eq!(change(|| panic!("half way")), GRAZE_ERROR_INTERNAL);
        assert_eq!(change(|| ()), GRAZE_ERROR_INTERNAL);
        unsafe { graze_finder::free(finder) }.unwrap();
    }
}
