//! A set in one `Vec`, so that it allocates nothing once warm, yet `n` inserts take no more than `n log² n`.

use crate::sort::sort;
use alloc::vec::Vec;

/// The items lie in sorted runs, one for each bit of their number, the longest first. An insert merges the runs that
/// adding one to that number carries over.
pub struct SortedRuns<T> {
    items: Vec<T>,
}

impl<T> Default for SortedRuns<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<T: Ord + Copy> SortedRuns<T> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn insert(&mut self, item: T) {
        self.items.push(item);
        let start = last_run_start(self.items.len());
        sort(&mut self.items[start..]);
    }

    #[inline]
    pub fn contains(&self, item: T) -> bool {
        self.find(item, |&other| other).is_some()
    }

    /// An item with this key. Keys must sort as their items do.
    pub fn find<K: Ord>(&self, key: K, key_of: impl Fn(&T) -> K) -> Option<T> {
        let mut rest = &self.items[..];
        while !rest.is_empty() {
            let run;
            (rest, run) = rest.split_at(last_run_start(rest.len()));
            if let Ok(index) = run.binary_search_by_key(&key, &key_of) {
                return Some(run[index]);
            }
        }
        None
    }
}

/// The number less its lowest bit.
fn last_run_start(len: usize) -> usize {
    len & (len - 1)
}

#[test]
fn holds_what_was_inserted_and_nothing_else() {
    let mut set = SortedRuns::default();
    let item = |index: u32| index * 37 % 101;
    for count in 0..101 {
        assert!((0..101).all(|index| set.contains(item(index)) == (index < count)));
        set.insert(item(count));
    }
}
