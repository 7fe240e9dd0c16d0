//! Pixel masks.

use crate::Result;
use crate::exchange::Answer;
use crate::numbers::all;
use crate::shapes::written;
use graze2d::{PixelMask, Rotation};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Mask(pub(crate) PixelMask);

#[wasm_bindgen]
impl Mask {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgba: &[u8], threshold: u8) -> Result<Self> {
        Ok(Self(PixelMask::from_rgba(width, height, rgba, threshold)?))
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn get(&self, x: u32, y: u32) -> bool {
        self.0.get([x, y])
    }

    pub fn overlaps(&self, other: &Self, x: i32, y: i32) -> bool {
        self.0.overlaps(&other.0, [x, y])
    }

    pub fn area(&self, other: &Self, x: i32, y: i32) -> f64 {
        self.0.overlap_area(&other.0, [x, y]) as f64
    }

    pub fn first(&self, other: &Self, x: i32, y: i32) -> Answer {
        all(self.0.first_overlap(&other.0, [x, y]))
    }

    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self(self.0.flipped(x, y))
    }

    pub fn rotated(&self, degrees: f32) -> Result<Self> {
        Ok(Self(self.0.rotated(Rotation::try_from_degrees(degrees)?)?))
    }

    pub fn scaled(&self, width: u32, height: u32) -> Result<Self> {
        Ok(Self(self.0.scaled(width, height)?))
    }

    pub fn outline(&self, tolerance: f32) -> Result<Answer> {
        Ok(written(self.0.outline(tolerance)?))
    }
}
