//! Putting any number of slots in order without allocating: a bit for each, one window of slots at a time.

use core::ops::Range;

/// A kilobyte, which the iterator of a query carries.
const WORDS: usize = 128;

pub struct Marks {
    /// The first slot of the window.
    start: usize,
    bits: [u64; WORDS],
    /// The words before this one have been taken.
    word: usize,
    /// The lowest slot after the window that has been marked.
    next_start: usize,
}

impl Marks {
    /// An empty window that starts at this slot.
    pub fn at(start: usize) -> Self {
        Self { start, bits: [0; WORDS], word: 0, next_start: usize::MAX }
    }

    pub fn window(&self) -> Range<usize> {
        self.start..self.start + 64 * WORDS
    }

    /// A slot before the window is ignored.
    pub fn mark(&mut self, slot: usize) {
        let offset = slot.wrapping_sub(self.start);
        self.bits[offset / 64 % WORDS] |= u64::from(offset < 64 * WORDS) << (offset % 64);
        self.next_start = self.next_start.min(if slot >= self.window().end { slot } else { usize::MAX });
    }

    /// Takes the lowest marked slot of the window.
    pub fn pop(&mut self) -> Option<usize> {
        while *self.bits.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = self.bits[self.word];
        self.bits[self.word] = bits & (bits - 1);
        Some(self.start + 64 * self.word + bits.trailing_zeros() as usize)
    }

    pub fn is_used_up(&self) -> bool {
        self.word == WORDS
    }

    /// Where the next window must start, if one is needed.
    pub fn next_start(&self) -> Option<usize> {
        (self.next_start != usize::MAX).then_some(self.next_start)
    }
}
