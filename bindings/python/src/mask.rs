//! Pixel masks.

use crate::arguments::{Any, each, items, rotation, whole_pair};
use crate::arrays;
use crate::errors::{OrRaise, wrong_type};
use crate::grid::side;
use crate::shape::AnyShape;
use crate::values::Reduced;
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict};

/// The solid pixels of a sprite, for pixel-perfect tests. It never changes, and is no shape: for that, take its outline.
///
/// `rows` is an array of shape (height, width), or lists of equal length. A pixel is set where its value is true.
#[pyclass(module = "graze2d", frozen, eq, mapping)]
pub struct PixelMask {
    pub pixels: graze2d::PixelMask,
    /// The same pixels as a pygame Mask, and its method `overlap`. They are made when this is first tested against such a mask.
    twin: PyOnceLock<[Py<PyAny>; 2]>,
}

impl PartialEq for PixelMask {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl PixelMask {
    fn of(pixels: graze2d::PixelMask) -> Self {
        Self { pixels, twin: PyOnceLock::new() }
    }

    /// pygame's masks can change and ours cannot, so it is ours that is converted, once.
    #[inline]
    fn twin(&self, py: Python) -> PyResult<&[Py<PyAny>; 2]> {
        self.twin.get_or_try_init(py, || {
            let mask = self.to_pygame(py)?;
            let overlap = mask.getattr("overlap")?;
            Ok([mask.unbind(), overlap.unbind()])
        })
    }

    fn to_pygame<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let pygame = py.import("pygame")?;
        let (width, height) = (self.width(), self.height());
        if width == 0 || height == 0 {
            return pygame.call_method1("Mask", ((width, height),));
        }
        let rows = (0..height).flat_map(|y| (0..width).map(move |x| u8::from(self.pixels.get([x, y]))));
        let bytes = PyBytes::new(py, &rows.collect::<Vec<_>>());
        let picture = pygame.getattr("image")?.call_method1("frombuffer", (bytes, (width, height), "P"))?;
        picture.call_method1("set_colorkey", (0,))?;
        pygame.getattr("mask")?.call_method1("from_surface", (picture,))
    }
}

/// A fraction is cut towards zero, as by pygame's masks. An offset beyond i32 misses, as the furthest within it does.
#[inline]
fn offset(value: &Any) -> PyResult<[i32; 2]> {
    if let Some(whole) = items(value) {
        return Ok(whole);
    }
    let pair: [f64; 2] = items(value).ok_or_else(|| wrong_type("offset", "a pair of numbers", value))?;
    match pair.iter().all(|along| along.is_finite()) {
        true => Ok(pair.map(|along| along as i32)),
        false => Err(graze2d::Error::NotFinite("offset")).or_raise(),
    }
}

/// A byte for each pixel, and the height and width.
fn read_rows(rows: &Any) -> PyResult<(Vec<u8>, Vec<usize>)> {
    if arrays::is_array(rows)? {
        return arrays::read(&rows.py().import("numpy")?.call_method1("asarray", (rows, "bool"))?, "rows");
    }
    let rows = each(rows, "rows", |row| each(row, "row", |pixel| pixel.is_truthy().map(u8::from)))?;
    let width = rows.first().map_or(0, Vec::len);
    match rows.iter().position(|row| row.len() != width) {
        Some(index) => Err(PyValueError::new_err(format!("row {index} of `rows` is not as long as the first"))),
        None => Ok((rows.concat(), vec![rows.len(), width])),
    }
}

#[pymethods]
impl PixelMask {
    #[new]
    fn new(rows: &Any) -> PyResult<Self> {
        let (pixels, shape) = read_rows(rows)?;
        let [height, width] = shape[..] else { return Err(arrays::wrong_shape("rows", "(height, width)", &shape)) };
        let size = (side(width as i64, "width")?, side(height as i64, "height")?);
        let is_set = |x, y| pixels[y as usize * width + x as usize] != 0;
        graze2d::PixelMask::from_fn(size.0, size.1, is_set).map(Self::of).or_raise()
    }

    /// A mask of an image with four bytes to a pixel, row by row: set where the fourth is above `threshold`.
    #[staticmethod]
    #[pyo3(signature = (width, height, data, threshold = 127))]
    fn from_rgba(width: i64, height: i64, data: &Any, threshold: u8) -> PyResult<Self> {
        let bytes = PyBuffer::get(data).map_err(|_| wrong_type("data", "bytes", data))?.to_vec(data.py())?;
        graze2d::PixelMask::from_rgba(side(width, "width")?, side(height, "height")?, &bytes, threshold)
            .map(Self::of)
            .or_raise()
    }

    /// A mask of a pygame Surface, as pygame makes one: set off its colour key, or else where alpha is above `threshold`.
    #[staticmethod]
    #[pyo3(signature = (surface, threshold = 127))]
    fn from_surface(surface: &Any, threshold: u8) -> PyResult<Self> {
        let pygame = surface.py().import("pygame")?;
        if !surface.is_instance(&pygame.getattr("Surface")?)? {
            return Err(wrong_type("surface", "a pygame Surface", surface));
        }
        Self::from_mask(&pygame.getattr("mask")?.call_method1("from_surface", (surface, threshold))?)
    }

    /// The same pixels as a pygame Mask.
    #[staticmethod]
    fn from_mask(mask: &Any) -> PyResult<Self> {
        let pygame = mask.py().import("pygame")?;
        if !mask.is_instance(&pygame.getattr("Mask")?)? {
            return Err(wrong_type("mask", "a pygame Mask", mask));
        }
        let (width, height) = mask.call_method0("get_size")?.extract()?;
        let colors = PyDict::new(mask.py());
        colors.set_item("unsetcolor", (0, 0, 0, 0))?;
        let picture = mask.call_method("to_surface", (), Some(&colors))?;
        Self::from_rgba(width, height, &pygame.getattr("image")?.call_method1("tobytes", (picture, "RGBA"))?, 0)
    }

    /// pygame's `Mask.overlap(other, offset)`, for an `other` that is a pygame Mask. It reads only where the two overlap.
    #[getter]
    fn overlap(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.twin(py).map(|[_, overlap]| overlap.clone_ref(py))
    }

    /// For `graze2d.pygame`, which hands this to a pygame Mask.
    #[getter]
    fn _twin(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.twin(py).map(|[mask, _]| mask.clone_ref(py))
    }

    /// In pixels.
    #[getter]
    fn width(&self) -> u32 {
        self.pixels.width()
    }

    /// In pixels.
    #[getter]
    fn height(&self) -> u32 {
        self.pixels.height()
    }

    fn __getitem__(&self, pixel: &Any) -> PyResult<bool> {
        let [x, y] = whole_pair(pixel, "pixel")?;
        if (0..self.width().into()).contains(&x) && (0..self.height().into()).contains(&y) {
            Ok(self.pixels.get([x as u32, y as u32]))
        } else {
            Err(PyIndexError::new_err(format!("pixel [{x}, {y}] is outside the mask")))
        }
    }

    /// Whether the two share a pixel. `offset` is the other's corner less ours.
    fn overlaps(&self, other: &Bound<Self>, offset: &Any) -> PyResult<bool> {
        Ok(self.pixels.overlaps(&other.get().pixels, self::offset(offset)?))
    }

    /// The number of pixels that the two share.
    fn overlap_area(&self, other: &Bound<Self>, offset: &Any) -> PyResult<u64> {
        Ok(self.pixels.overlap_area(&other.get().pixels, self::offset(offset)?))
    }

    /// The first of our pixels that the two share, in reading order, or None.
    fn first_overlap(&self, other: &Bound<Self>, offset: &Any) -> PyResult<Option<(u32, u32)>> {
        Ok(self.pixels.first_overlap(&other.get().pixels, self::offset(offset)?).map(Into::into))
    }

    /// A copy with left and right swapped if `x`, and top and bottom if `y`.
    #[pyo3(signature = (x = false, y = false))]
    fn flipped(&self, x: bool, y: bool) -> Self {
        Self::of(self.pixels.flipped(x, y))
    }

    /// A copy that is turned about its centre. With y down that is clockwise, so negate an angle of pygame.transform.rotate.
    fn rotated(&self, degrees: f32) -> PyResult<Self> {
        self.pixels.rotated(rotation(degrees)?).map(Self::of).or_raise()
    }

    /// A copy of another size. Each pixel is the one that its centre came from.
    fn scaled(&self, width: i64, height: i64) -> PyResult<Self> {
        self.pixels.scaled(side(width, "width")?, side(height, "height")?).map(Self::of).or_raise()
    }

    /// The set pixels as a shape, whose edges stray from theirs by at most `tolerance`.
    #[pyo3(signature = (tolerance = 0.0))]
    fn outline(&self, py: Python, tolerance: f32) -> PyResult<AnyShape> {
        Ok(AnyShape(py.detach(|| self.pixels.outline(tolerance)).or_raise()?.into()))
    }

    /// For pickles, which hold eight pixels to a byte, in reading order from the lowest bit.
    #[staticmethod]
    fn _from_bits(width: u32, height: u32, bits: &[u8]) -> PyResult<Self> {
        if bits.len() as u64 != (u64::from(width) * u64::from(height)).div_ceil(8) {
            return Err(PyValueError::new_err("the pickle of a PixelMask is damaged"));
        }
        let is_set = |index: u32| bits[index as usize / 8] >> (index % 8) & 1 == 1;
        graze2d::PixelMask::from_fn(width, height, |x, y| is_set(y * width + x)).map(Self::of).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (u32, u32, Bound<'py, PyBytes>)> {
        let (width, height) = (self.width(), self.height());
        let mut bits = vec![0; (width * height).div_ceil(8) as usize];
        for index in 0..width * height {
            bits[index as usize / 8] |= u8::from(self.pixels.get([index % width, index / width])) << (index % 8);
        }
        Ok((py.get_type::<Self>().getattr("_from_bits")?, (width, height, PyBytes::new(py, &bits))))
    }

    fn __repr__(&self) -> String {
        format!("<PixelMask(width={}, height={})>", self.width(), self.height())
    }
}
