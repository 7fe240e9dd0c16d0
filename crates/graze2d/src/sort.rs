//! A small sort.
//!
//! The standard library's takes about 5 kB of code for each kind of item and order. This crate has two dozen of those, most of
//! them for a few items. Ties also come out of this one alike with every version of Rust, as the same bits everywhere need.
//! Only the pair finder uses the standard sort, for long lists of unique keys in every frame.

/// Up to this length, inserting is quicker than partitioning.
const MAX_INSERTED: usize = 16;

#[inline]
pub fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by(items, T::lt);
}

#[inline]
pub fn sort_by_key<T: Copy, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a) < key(b));
}

/// Takes time n log n at worst, and n on a list in order or with few distinct items. It allocates nothing. Ties may change places.
#[inline]
pub fn sort_by<T: Copy>(items: &mut [T], precedes: impl Fn(&T, &T) -> bool) {
    if items.len() > 1 {
        quicksort(items, 2 * items.len().ilog2(), &precedes);
    }
}

/// Hands over to heapsort after `depth` partitions in a row, which only bad pivots need (Musser, "Introspective Sorting and
/// Selection Algorithms").
fn quicksort<T: Copy>(mut items: &mut [T], mut depth: u32, precedes: &impl Fn(&T, &T) -> bool) {
    while items.len() > MAX_INSERTED {
        if depth == 0 {
            return heapsort(&mut Places { items, precedes });
        }
        depth -= 1;
        let Some(pivot) = choose_pivot(&Places { items, precedes }) else { return };
        let pivot = partition(items, pivot, precedes);
        if pivot == 0 {
            // The pivot is the least item, most likely because many tie with it. Those are in order once they follow it.
            let ties = gather_ties_with_first(&mut Places { items, precedes });
            items = &mut items[ties..];
            continue;
        }
        let (before, rest) = items.split_at_mut(pivot);
        quicksort(before, depth, precedes);
        items = &mut rest[1..];
    }
    insertion_sort(items, precedes);
}

/// The place of the median of three items, or `None` if the list is in order already.
#[inline(never)]
fn choose_pivot(list: &dyn List) -> Option<usize> {
    let quarter = list.len() / 4;
    let (a, b, c) = (quarter, 2 * quarter, 3 * quarter);
    let (b_precedes_a, c_precedes_b) = (list.precedes(b, a), list.precedes(c, b));
    if b_precedes_a != c_precedes_b {
        return Some(if b_precedes_a == list.precedes(c, a) { c } else { a });
    }
    let is_in_order = !b_precedes_a && (1..list.len()).all(|place| !list.precedes(place, place - 1));
    (!is_in_order).then_some(b)
}

/// Moves the items that tie with the first, which is the least, to just after it. Returns how many there are, with the first.
#[inline(never)]
fn gather_ties_with_first(list: &mut dyn List) -> usize {
    let mut ties = 1;
    for place in 1..list.len() {
        if !list.precedes(0, place) {
            list.swap(ties, place);
            ties += 1;
        }
    }
    ties
}

/// Puts what precedes the pivot before it, and returns its new place. Every item is swapped, so no branch can be mispredicted.
fn partition<T: Copy>(items: &mut [T], pivot: usize, precedes: &impl Fn(&T, &T) -> bool) -> usize {
    let last = items.len() - 1;
    items.swap(pivot, last);
    let pivot = items[last];
    let mut before = 0;
    for index in 0..last {
        let goes_before = precedes(&items[index], &pivot);
        items.swap(index, before);
        before += usize::from(goes_before);
    }
    items.swap(before, last);
    before
}

fn insertion_sort<T: Copy>(items: &mut [T], precedes: &impl Fn(&T, &T) -> bool) {
    for mut place in 1..items.len() {
        let item = items[place];
        while place > 0 && precedes(&item, &items[place - 1]) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

/// A list of any type, so that what is not hot is compiled once.
trait List {
    fn len(&self) -> usize;
    fn precedes(&self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);
}

struct Places<'a, T, F> {
    items: &'a mut [T],
    precedes: &'a F,
}

impl<T, F: Fn(&T, &T) -> bool> List for Places<'_, T, F> {
    fn len(&self) -> usize {
        self.items.len()
    }

    fn precedes(&self, a: usize, b: usize) -> bool {
        (self.precedes)(&self.items[a], &self.items[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }
}

#[cold]
#[inline(never)]
fn heapsort(list: &mut dyn List) {
    let len = list.len();
    // The first steps build the heap, from its last parent up. Each of the others moves the heap's top to its end.
    for step in (0..len + len / 2).rev() {
        let mut parent = step.saturating_sub(len);
        let end = step.min(len);
        if step < len {
            list.swap(0, end);
        }
        while 2 * parent + 1 < end {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && list.precedes(left, left + 1));
            if !list.precedes(parent, child) {
                break;
            }
            list.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;
    use alloc::vec::Vec;
    use core::cell::Cell;

    #[test]
    fn agrees_with_the_standard_sort() {
        let mut rng = Rng(1);
        for len in (0..70).chain([500, 3000]) {
            for kinds in [1, 3, 1000] {
                let mut items: Vec<usize> = (0..len).map(|_| rng.below(kinds)).collect();
                let (mut expected, mut heaped) = (items.clone(), items.clone());
                expected.sort_unstable();
                sort(&mut items);
                heapsort(&mut Places { items: &mut heaped, precedes: &usize::lt });
                assert_eq!(items, expected);
                assert_eq!(heaped, expected);
            }
        }
    }

    #[test]
    fn order_and_ties_take_linear_time_and_no_pattern_takes_quadratic() {
        const LEN: usize = 1 << 12;
        // 2 log n partitions of n comparisons, and 2 n log n for a heapsort.
        const ANY: usize = 4 * 12;
        type Pattern = fn(usize) -> usize;
        let patterns: [(Pattern, usize); 5] =
            [(|_| 0, 2), (|at| at, 2), (|at| at % 2, 4), (|at| LEN - at, ANY), (|at| at.min(LEN - at), ANY)];
        for (pattern, comparisons_per_item) in patterns {
            let mut items: Vec<usize> = (0..LEN).map(pattern).collect();
            let comparisons = Cell::new(0);
            sort_by(&mut items, |a, b| {
                comparisons.update(|count| count + 1);
                a < b
            });
            assert!(items.is_sorted());
            assert!(comparisons.get() <= comparisons_per_item * LEN, "{}", comparisons.get());
        }
    }
}
