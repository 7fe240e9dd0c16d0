//! The last few of something, without allocating.

pub struct Recent<T, const N: usize> {
    items: [Option<T>; N],
    /// How many have been pushed.
    count: usize,
}

impl<T: Copy, const N: usize> Recent<T, N> {
    #[inline]
    pub fn new() -> Self {
        Self { items: [None; N], count: 0 }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items[self.count % N] = Some(item);
        self.count += 1;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn newest_first(&self) -> impl Iterator<Item = T> {
        (self.count.saturating_sub(N)..self.count).rev().filter_map(|index| self.items[index % N])
    }
}
