//! Baseline: a scalar uniform grid filled by counting sort. Cells are twice the mean box side,
//! and wrap around a table of at most 2N buckets so that empty space costs nothing.

use super::{FindPairs, Index};
use crate::scenes::Aabb;

#[derive(Clone, Copy, Default)]
struct Entry {
    aabb: Aabb,
    id: u32,
    cell: u32,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    origin: [f32; 2],
    scale: f32,
    last: [u32; 2],
    mask: u32,
}

impl Layout {
    fn new(boxes: &[Aabb]) -> Self {
        let (mut min, mut max, mut sides) = ([f32::MAX; 2], [f32::MIN; 2], 0.0f64);
        for b in boxes {
            min = [0, 1].map(|k| min[k].min(b.min[k]));
            max = [0, 1].map(|k| max[k].max(b.max[k]));
            sides += (b.max[0] - b.min[0] + b.max[1] - b.min[1]) as f64;
        }
        let scale = (boxes.len() as f64 / sides) as f32;
        let last = [0, 1].map(|k| ((max[k] - min[k]) * scale) as u32);
        let cells = (last[0] as usize + 1) * (last[1] as usize + 1);
        Self { origin: min, scale, last, mask: cells.min(boxes.len()).next_power_of_two() as u32 - 1 }
    }

    #[inline]
    fn coords(&self, p: [f32; 2]) -> [u32; 2] {
        [0, 1].map(|k| (((p[k] - self.origin[k]) * self.scale) as u32).min(self.last[k]))
    }

    #[inline]
    fn for_cells(&self, b: &Aabb, mut visit: impl FnMut(u32)) {
        let (lo, hi) = (self.coords(b.min), self.coords(b.max));
        for y in lo[1]..hi[1] + 1 {
            for x in lo[0]..hi[0] + 1 {
                visit(y * (self.last[0] + 1) + x);
            }
        }
    }

    /// The one cell that reports an overlapping pair: the one holding the overlap's lowest corner.
    #[inline]
    fn owner(&self, a: &Aabb, b: &Aabb) -> u32 {
        let [x, y] = self.coords([0, 1].map(|k| a.min[k].max(b.min[k])));
        y * (self.last[0] + 1) + x
    }
}

#[derive(Default)]
pub struct Grid {
    layout: Layout,
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Grid {
    fn fill(&mut self, boxes: &[Aabb]) {
        let layout = Layout::new(boxes);
        self.layout = layout;
        self.starts.clear();
        self.starts.resize(layout.mask as usize + 2, 0);
        for b in boxes {
            layout.for_cells(b, |cell| self.starts[(cell & layout.mask) as usize] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, Entry::default());
        for (&aabb, id) in boxes.iter().zip(0..) {
            layout.for_cells(&aabb, |cell| {
                let start = &mut self.starts[(cell & layout.mask) as usize];
                *start -= 1;
                self.entries[*start as usize] = Entry { aabb, id, cell };
            });
        }
    }

    fn bucket(&self, at: usize) -> &[Entry] {
        &self.entries[self.starts[at] as usize..self.starts[at + 1] as usize]
    }
}

impl Index for Grid {
    fn build(boxes: &[Aabb]) -> Self {
        let mut grid = Self::default();
        grid.fill(boxes);
        grid
    }

    fn query(&mut self, region: &Aabb, mut found: impl FnMut(u32)) {
        self.layout.for_cells(region, |cell| {
            for e in self.bucket((cell & self.layout.mask) as usize) {
                if e.aabb.overlaps(region) && e.cell == cell && self.layout.owner(&e.aabb, region) == cell {
                    found(e.id);
                }
            }
        });
    }
}

pub fn pairs() -> FindPairs<'static> {
    let mut grid = Grid::default();
    Box::new(move |boxes, out| {
        grid.fill(boxes);
        for bucket in (0..=grid.layout.mask as usize).map(|at| grid.bucket(at)) {
            for (i, a) in bucket.iter().enumerate() {
                for b in &bucket[..i] {
                    if a.aabb.overlaps(&b.aabb) && a.cell == b.cell && grid.layout.owner(&a.aabb, &b.aabb) == a.cell {
                        out.push((a.id, b.id));
                    }
                }
            }
        }
    })
}
