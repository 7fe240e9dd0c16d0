//! The global ids in a tile layer, decoded a row at a time so that no declared size is ever allocated.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::io::{self, Read};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use graze2d_level::reading::{Error, Result, quoted};
use ruzstd::decoding::StreamingDecoder;

use crate::document::{Content, Element};
use crate::limits;

#[derive(Clone, Copy)]
enum Compression {
    /// Either of gzip and zlib. The editor tells them apart by their headers, whatever the file says.
    Deflate,
    Zstd,
}

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
pub struct Block<'a> {
    element: &'a Element<'a>,
    first: [i32; 2],
    size: [i32; 2],
    is_base64: bool,
    compression: Option<Compression>,
}

impl<'a> Block<'a> {
    /// All blocks of a layer, top to bottom and left to right.
    pub fn read_all(layer: &'a Element<'a>, map_size: [i64; 2], infinite: bool) -> Result<Vec<Self>> {
        const FARTHEST: i64 = 1 << 29; // Two such and a size add up within `i32`.
        let data = layer.child("data").unwrap_or(layer);
        let is_base64 = data.choice("encoding", &[("csv", false), ("base64", true)])?;
        let known = [("gzip", Compression::Deflate), ("zlib", Compression::Deflate), ("zstd", Compression::Zstd)];
        let compression = data.choice("compression", &known)?;
        let position =
            |element: &Element, name| element.integer(name, -FARTHEST..=FARTHEST).map(|at| at.unwrap_or(0) as i32);
        let shift = [position(layer, "x")?, position(layer, "y")?];
        let block =
            |element, first, size| Self { element, first, size, is_base64: is_base64 == Some(true), compression };

        let mut blocks = Vec::new();
        for chunk in data.children_tagged("chunk") {
            let length = |name| chunk.required_integer(name, 1..=limits::SIDE).map(|length| length as i32);
            let first = [shift[0] + position(chunk, "x")?, shift[1] + position(chunk, "y")?];
            blocks.push(block(chunk, first, [length("width")?, length("height")?]));
        }
        let has_cells = match &data.content {
            Content::Text(text) => !text.trim().is_empty(),
            Content::Csv(text) => !text.trim().is_empty(),
            content => matches!(content, Content::Cells(_)),
        };
        if has_cells || (blocks.is_empty() && !infinite) {
            let length =
                |name, axis: usize| Ok(layer.integer(name, 0..=limits::SIDE)?.unwrap_or(map_size[axis]) as i32);
            // Before there were chunks, JSON said where the cells of an infinite layer start.
            let first = [shift[0] + position(layer, "startx")?, shift[1] + position(layer, "starty")?];
            blocks.push(block(data, first, [length("width", 0)?, length("height", 1)?]));
        }
        blocks.sort_by_key(|block| [block.first[1], block.first[0]]);
        refuse_overlaps(&blocks)?;
        Ok(blocks)
    }

    /// Its columns and its rows.
    pub fn extent(&self) -> [Range<i32>; 2] {
        [0, 1].map(|axis| self.first[axis]..self.first[axis] + self.size[axis])
    }

    pub fn cell_count(&self) -> u64 {
        self.size[0] as u64 * self.size[1] as u64
    }

    /// Calls `visit` with the first cell, the length and the global id of each run of equal cells in a row.
    pub fn for_each_run(&self, mut visit: impl FnMut([i32; 2], i32, u32) -> Result<()>) -> Result<()> {
        let mut cell = self.first;
        let rows = self.for_each_row(|row| {
            for run in row.chunk_by(|a, b| a == b) {
                let locate = |error: Error| error.within(format_args!("cell ({}, {})", cell[0], cell[1]));
                visit(cell, run.len() as i32, run[0]).map_err(locate)?;
                cell[0] += run.len() as i32;
            }
            cell = [self.first[0], cell[1] + 1];
            Ok(())
        });
        rows.map_err(|error| match self.element.tag {
            "chunk" => self.element.locate(error, format_args!("chunk at ({}, {})", self.first[0], self.first[1])),
            _ => error.at(self.element.offset()),
        })
    }

    fn for_each_row(&self, visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
        match &self.element.content {
            Content::Cells(cells) => self.rows_from(cells.iter().copied().map(Ok), visit),
            Content::Text(text) if self.is_base64 => self.rows_from_base64(text, visit),
            Content::Text(text) => self.rows_from(csv_cells(text), visit),
            Content::Csv(text) => self.rows_from(csv_cells(text), visit),
            _ => self.rows_from(std::iter::empty(), visit),
        }
    }

    fn rows_from(
        &self,
        mut cells: impl Iterator<Item = Result<u32>>,
        visit: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        let fill =
            |row: &mut Vec<u32>, count| cells.by_ref().take(count).try_for_each(|gid| gid.map(|gid| row.push(gid)));
        self.rows(fill, visit)
    }

    fn rows_from_base64(&self, text: &str, visit: impl FnMut(&[u32]) -> Result<()>) -> Result<()> {
        let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let bytes = STANDARD_PAD_INDIFFERENT.decode(letters);
        let bytes = bytes.map_err(|error| Error::new(format!("the data is not valid base64: {error}")))?;
        let damaged = |error: io::Error| Error::new(format!("the compressed data is damaged: {error}"));
        let mut stream: Box<dyn Read> = match (self.compression, &bytes[..]) {
            (None, bytes) => Box::new(bytes),
            (Some(Compression::Deflate), bytes @ [0x1F, 0x8B, ..]) => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            (Some(Compression::Deflate), bytes) => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            (Some(Compression::Zstd), bytes) => Box::new(Zstd::new(bytes).map_err(damaged)?),
        };
        let mut buffer = Vec::new();
        let fill = |row: &mut Vec<u32>, count: usize| {
            buffer.clear();
            stream.by_ref().take(4 * count as u64).read_to_end(&mut buffer).map_err(damaged)?;
            let (cells, rest) = buffer.as_chunks();
            row.extend(cells.iter().map(|&cell| u32::from_le_bytes(cell)));
            if rest.is_empty() { Ok(()) } else { Err(Error::new("the data ends in the middle of a cell")) }
        };
        self.rows(fill, visit)
    }

    /// `fill` appends as many cells as it is asked for, or all that are left.
    fn rows(
        &self,
        mut fill: impl FnMut(&mut Vec<u32>, usize) -> Result<()>,
        mut visit: impl FnMut(&[u32]) -> Result<()>,
    ) -> Result<()> {
        let [width, height] = self.size.map(|length| length as usize);
        let needed = format_args!("the {} of {width} × {height}", self.cell_count());
        let mut row = Vec::new();
        for rows_done in 0..if width == 0 { 0 } else { height } {
            fill(&mut row, width)?;
            if row.len() < width {
                let found = rows_done * width + row.len();
                return Err(Error::new(format!("the data is too short: it has {found} cells, not {needed}")));
            }
            visit(&row)?;
            row.clear();
        }
        fill(&mut row, 1)?;
        if row.is_empty() {
            Ok(())
        } else {
            Err(Error::new(format!("the data is too long: it has more cells than {needed}")))
        }
    }
}

/// Numbers between commas. A line break also separates them, and a comma may follow the last.
fn csv_cells(text: &str) -> impl Iterator<Item = Result<u32>> {
    let mut rest = text.trim_ascii_start();
    std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| byte == b',' || byte.is_ascii_whitespace()).unwrap_or(rest.len());
        let (word, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        let after = after.trim_ascii_start();
        rest = after.strip_prefix(',').unwrap_or(after).trim_ascii_start();
        Some(word.parse().map_err(|_| Error::new(format!("{} in the data is not a tile's number", quoted(word)))))
    })
}

/// A zstd frame whose checksum, if it has one, is checked at its end.
struct Zstd<'a>(StreamingDecoder<&'a [u8], ruzstd::decoding::FrameDecoder>);

impl<'a> Zstd<'a> {
    fn new(bytes: &'a [u8]) -> io::Result<Self> {
        StreamingDecoder::new_with_max_window_size(bytes, limits::ZSTD_WINDOW).map(Self).map_err(io::Error::other)
    }
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let stored = self.0.decoder.get_checksum_from_data();
        if count == 0 && !buffer.is_empty() && stored.is_some() && stored != self.0.decoder.get_calculated_checksum() {
            return Err(io::Error::other("its checksum is wrong"));
        }
        Ok(count)
    }
}

/// Sweeps down through sorted blocks, keeping the columns of those that reach the current row.
fn refuse_overlaps(blocks: &[Block]) -> Result<()> {
    let mut right_by_left = BTreeMap::new();
    let mut by_bottom = BinaryHeap::new();
    for &Block { element, first: [left, top], size: [width, height], .. } in blocks {
        while let Some(&Reverse((bottom, passed))) = by_bottom.peek()
            && bottom <= top
        {
            by_bottom.pop();
            right_by_left.remove(&passed);
        }
        if right_by_left.range(..left + width).next_back().is_some_and(|(_, &right)| right > left) {
            return Err(element.error(format!("the chunk at ({left}, {top}) overlaps another")));
        }
        right_by_left.insert(left, left + width);
        by_bottom.push(Reverse((top + height, left)));
    }
    Ok(())
}
