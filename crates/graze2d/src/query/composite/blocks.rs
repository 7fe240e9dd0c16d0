//! Growing a full cell into a large block of them. It is done in the grid's own frame, so a turn makes no difference.

use super::cells::mask;
use crate::math::Few;
use crate::shape::{Block, CHUNK, Cells, Composite, Leaf, LeafId, Role, View};

impl Composite<'_> {
    /// If a leaf is a full cell, hands `visit` a block around it that reaches up to `reach` further on each side, under the cell's
    /// id. Returns how many words of bits it has read.
    pub fn with_block_around(&self, id: LeafId, reach: f64, visit: &mut dyn FnMut(&Leaf)) -> usize {
        let mut words = 0;
        if let Some(cells) = self.cells()
            && let Some(cell) = id.block(cells).filter(|&cell| cells.is_full(cell, &mut words))
        {
            let size = cells.cell_size.to_f64();
            let block = cells.grown(cell, [size.x, size.y].each(|side| (reach / side + 1.0) as u32), &mut words);
            self.visit_placed(Leaf { id, role: Role::Solid, shape: View::Rect(&cells.rect(block)) }, visit);
        }
        words
    }
}

/// One side of a block that grows.
struct Side {
    axis: usize,
    is_last: bool,
    /// How many more rows or columns it may take, and how many it tries next.
    room: u32,
    step: u32,
}

impl Cells {
    /// The sides take turns, so that the block stays stout. Each doubles its step, and halves it where it meets a gap.
    fn grown(&self, mut block: Block, reach: [u32; 2], words: &mut usize) -> Block {
        let whole = self.whole();
        let mut sides = [(0, false), (0, true), (1, false), (1, true)].each(|(axis, is_last)| {
            let room = if is_last { whole.last[axis] - block.last[axis] } else { block.first[axis] };
            Side { axis, is_last, room: room.min(reach[axis]), step: 1 }
        });
        while sides.iter().any(|side| side.room > 0) {
            for side in sides.iter_mut().filter(|side| side.room > 0) {
                let Side { axis, is_last, .. } = *side;
                let step = side.step.min(side.room);
                let mut strip = block;
                strip.first[axis] = if is_last { block.last[axis] + 1 } else { block.first[axis] - step };
                strip.last[axis] = strip.first[axis] + (step - 1);
                if self.is_full(strip, words) {
                    block = block.union(strip);
                    (side.room, side.step) = (side.room - step, 2 * step);
                } else {
                    (side.room, side.step) = (step - 1, step / 2);
                }
            }
        }
        block
    }

    fn is_full(&self, Block { first, last }: Block, words: &mut usize) -> bool {
        let spans = |axis: usize| {
            let starts = (first[axis] / CHUNK..last[axis] / CHUNK + 1).map(|chunk| chunk * CHUNK);
            starts.map(move |start| [first[axis].max(start), last[axis].min(start + (CHUNK - 1))])
        };
        spans(1).all(|[top, bottom]| {
            spans(0).all(|[left, right]| {
                *words += (bottom - top + 1) as usize;
                let bits = self.chunk_bits([left, top]);
                let columns = mask(left, right);
                (top..bottom + 1).fold(columns, |full, row| full & bits.row(row).full) == columns
            })
        })
    }
}
