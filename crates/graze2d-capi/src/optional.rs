//! The options whose default is not zero. C cannot tell a field that was left out from one that was set to 0, so these say which.

use crate::memory::c_bool;
use crate::status::{Failure, Result};

/// A number that may be left out. Set it by its macro, such as GRAZE_RESTITUTION(0), or as `{0, true}`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_optional_float {
    pub value: f32,
    pub is_set: c_bool,
}

/// The same for the bits of some layers.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct graze_optional_bits {
    pub value: u32,
    pub is_set: c_bool,
}

impl graze_optional_float {
    #[inline]
    pub(crate) fn checked(self, name: &str) -> Result<Option<f32>> {
        if_set(self.value, self.is_set, name)
    }
}

impl graze_optional_bits {
    #[inline]
    pub(crate) fn checked(self, name: &str) -> Result<Option<u32>> {
        if_set(self.value, self.is_set, name)
    }
}

/// C lets a bare number initialise a struct, which sets only `value`. That must not pass for the default.
#[inline]
fn if_set<T: Default + PartialEq>(value: T, is_set: c_bool, name: &str) -> Result<Option<T>> {
    if is_set == 0 && value != T::default() {
        let cause =
            format!("`optional_{name}` has a value but not `is_set`: write GRAZE_{}(value)", name.to_uppercase());
        return Err(Failure::invalid(cause));
    }
    Ok((is_set != 0).then_some(value))
}
