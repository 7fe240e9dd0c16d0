//! Status codes, the last error, and the barrier that no panic crosses.

use graze2d::Error;
use graze2d_binding::bulk::Refusal;
use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// GRAZE_OK or a GRAZE_ERROR_ code. More codes may be added.
pub type graze_status = i32;

/// The call succeeded.
pub const GRAZE_OK: graze_status = 0;
/// A pointer that is needed is NULL.
pub const GRAZE_ERROR_NULL: graze_status = 1;
/// A number is NaN or infinite.
pub const GRAZE_ERROR_NOT_FINITE: graze_status = 2;
/// An argument is out of its range: a negative radius or an unknown kind, say.
pub const GRAZE_ERROR_INVALID_ARGUMENT: graze_status = 3;
/// An outline has no area, or crosses itself.
pub const GRAZE_ERROR_BAD_POLYGON: graze_status = 4;
/// The id names no body of this world.
pub const GRAZE_ERROR_STALE_BODY: graze_status = 5;
/// The answer does not fit the buffer. The count holds the length needed.
pub const GRAZE_ERROR_SHORT_BUFFER: graze_status = 6;
/// The handle is in use, by the call that runs this callback or by another thread.
pub const GRAZE_ERROR_BUSY: graze_status = 7;
/// A count or a result exceeds what the library can hold.
pub const GRAZE_ERROR_TOO_LARGE: graze_status = 8;
/// A bug in the library. A handle that was being changed can only be freed.
pub const GRAZE_ERROR_INTERNAL: graze_status = 9;
/// A file or saved bytes cannot be read, or are damaged.
pub const GRAZE_ERROR_BAD_DATA: graze_status = 10;
/// The library was built without this part.
#[cfg_attr(feature = "levels", allow(dead_code))]
pub const GRAZE_ERROR_UNSUPPORTED: graze_status = 11;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    status: graze_status,
    cause: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: graze_status, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub(crate) fn null(argument: &str) -> Self {
        Self::new(GRAZE_ERROR_NULL, format!("`{argument}` must not be NULL"))
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::new(GRAZE_ERROR_INVALID_ARGUMENT, cause)
    }

    /// Names the argument that the fault is in.
    pub(crate) fn within(self, argument: impl Display) -> Self {
        Self::new(self.status, format_args!("in `{argument}`, {}", self.cause))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NotFinite(_) | Error::VertexNotFinite(_) | Error::RingNotFinite(..) => GRAZE_ERROR_NOT_FINITE,
            Error::NoArea
            | Error::SelfCrossing(..)
            | Error::RingWithoutArea(_)
            | Error::RingCrossing(..)
            | Error::RingsMeet(..) => GRAZE_ERROR_BAD_POLYGON,
            Error::StaleBody => GRAZE_ERROR_STALE_BODY,
            Error::TooManyBodies | Error::TooManyCells(..) => GRAZE_ERROR_TOO_LARGE,
            _ => GRAZE_ERROR_INVALID_ARGUMENT,
        };
        Self::new(status, error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let failure = Self::from(refusal.error);
        match refusal.item {
            Some((array, index)) => failure.within(format_args!("{array}[{index}]")),
            None => failure,
        }
    }
}

/// Only a panic's text, or one with the caller's own names and paths in it, can be cut.
const MESSAGE_BYTES: usize = 1022;

thread_local! {
    /// An array needs no destructor, so it works while a thread exits and lets the library be unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(function: &str, body: impl FnOnce() -> Result) -> graze_status {
    // A handle that a panic leaves half changed is poisoned by its lock.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => GRAZE_OK,
        Ok(Err(failure)) => report(function, &failure),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let cause = format!("a bug in graze2d: {}", text.unwrap_or("a panic"));
            report(function, &Failure::new(GRAZE_ERROR_INTERNAL, cause))
        }
    }
}

#[cold]
fn report(function: &str, failure: &Failure) -> graze_status {
    set_last_error(&format!("{function}: {}", failure.cause));
    failure.status
}

fn set_last_error(text: &str) {
    let length = text.floor_char_boundary(MESSAGE_BYTES - 1);
    let mut message = [0; MESSAGE_BYTES];
    message[..length].copy_from_slice(&text.as_bytes()[..length]);
    LAST_ERROR.set(message);
}

/// Why this thread's last failed call failed, in UTF-8, or "" if none has. A call that succeeds leaves it alone.
/// The text belongs to the thread, and its next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn graze_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast())
}

/// Sets this thread's last error back to "".
#[unsafe(no_mangle)]
pub extern "C" fn graze_clear_error() {
    set_last_error("");
}

/// Sets this thread's last error to a copy of `message`, for layers over this API. NULL counts as "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_set_error(message: *const c_char) {
    // Copied first, since it may be the last error itself.
    set_last_error(&unsafe { text_or_empty(message) });
}

pub(crate) unsafe fn text_or_empty(maybe_null: *const c_char) -> String {
    if maybe_null.is_null() {
        String::new()
    } else {
        unsafe { CStr::from_ptr(maybe_null) }.to_string_lossy().into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CStr;

    fn last_error() -> String {
        unsafe { CStr::from_ptr(graze_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard("graze_test", || panic!("oops")), GRAZE_ERROR_INTERNAL);
        assert_eq!(last_error(), "graze_test: a bug in graze2d: oops");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard("f", || panic!("{}", "€".repeat(MESSAGE_BYTES)));
        assert_eq!(last_error(), format!("f: a bug in graze2d: {}", "€".repeat(333)));
    }

    #[test]
    fn each_thread_has_its_own_last_error() {
        guard("here", || Err(Failure::invalid("bad")));
        assert_eq!(std::thread::spawn(last_error).join().unwrap(), "");
        assert_eq!(last_error(), "here: bad");
    }
}
