//! Telling cheaply that an `Arc` is not shared.

use alloc::sync::Arc;
use core::sync::atomic::{Ordering, fence};

/// The value, if this is its only owner. That stays so for as long as the caller has the `Arc` to itself, since the library
/// makes no weak references.
#[inline]
pub fn if_sole_owner<T>(value: &Arc<T>) -> Option<&T> {
    let is_sole = Arc::strong_count(value) == 1;
    // Whatever an owner on another thread read before it let go is done by now.
    fence(Ordering::Acquire);
    is_sole.then_some(value)
}
