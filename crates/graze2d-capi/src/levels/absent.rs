//! In a library without the readers, loading fails. So no map or source can exist, and the types say so.

use super::source::{graze_property, graze_source_info};
use super::*;
use crate::status::GRAZE_ERROR_UNSUPPORTED;

pub enum LoadedMap {}

pub enum FoundSource {}

impl LoadedMap {
    pub unsafe fn load(_: &str, _: &[graze_rule], _: graze_read_fn, _: *mut c_void) -> Result<Self> {
        Err(Failure::new(GRAZE_ERROR_UNSUPPORTED, "this library reads no levels; build it with -DGRAZE_LEVELS=ON"))
    }

    pub fn info(&self) -> graze_map_info {
        match *self {}
    }

    pub fn warning(&self, _: usize) -> Result<&str> {
        match *self {}
    }

    pub fn level(&self, _: usize) -> Result<(&str, graze2d::Rect)> {
        match *self {}
    }

    pub fn body(&self, _: usize) -> Result<(Shape, graze_body_options)> {
        match *self {}
    }

    pub fn source(&self, _: usize, _: Option<(&Shape, u32)>) -> Result<FoundSource> {
        match *self {}
    }
}

impl FoundSource {
    pub fn texts(&self) -> [String; 3] {
        match *self {}
    }

    pub fn info(&self, _: [*const c_char; 3]) -> graze_source_info {
        match *self {}
    }

    pub fn property(&self, _: &str) -> (graze_property, &str) {
        match *self {}
    }
}
