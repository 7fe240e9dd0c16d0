//! An ordered set whose clones share all but the pages that one of them changes.

use alloc::sync::Arc;
use alloc::vec::Vec;

/// A fuller page is cut in two. The first change after a clone copies one page, and counts an owner for each of the others.
const MAX_PAGE_LEN: usize = 512;

#[derive(Clone)]
pub struct SortedPages<T> {
    /// Each is sorted, and comes wholly before the next. Only a lone page may be empty.
    pages: Vec<Arc<Vec<T>>>,
}

impl<T> Default for SortedPages<T> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T: Ord + Copy> SortedPages<T> {
    /// For an item that is not in the set.
    pub fn insert(&mut self, item: T) {
        let index = self.page_of(item);
        let Some(page) = self.pages.get_mut(index).map(Arc::make_mut) else {
            return self.pages.push(Arc::new(alloc::vec![item]));
        };
        page.insert(page.partition_point(|&other| other < item), item);
        if page.len() > MAX_PAGE_LEN {
            let later = page.split_off(MAX_PAGE_LEN / 2);
            page.shrink_to_fit();
            self.pages.insert(index + 1, Arc::new(later));
        }
    }

    pub fn remove(&mut self, item: T) {
        let index = self.page_of(item);
        let Some(Ok(place)) = self.pages.get(index).map(|page| page.binary_search(&item)) else { return };
        let page = Arc::make_mut(&mut self.pages[index]);
        page.remove(place);
        // The last page is kept, so that a set which is emptied and filled again allocates nothing.
        if page.is_empty() && self.pages.len() > 1 {
            self.pages.remove(index);
        }
    }

    /// The least item that is greater than this one.
    pub fn first_after(&self, item: T) -> Option<T> {
        let mut pages = self.pages.get(self.page_of(item)..)?.iter();
        pages.find_map(|page| page.get(page.partition_point(|&other| other <= item)).copied())
    }

    /// The index of the page in which an item belongs.
    fn page_of(&self, item: T) -> usize {
        self.pages.partition_point(|page| page.first().is_some_and(|&first| first <= item)).saturating_sub(1)
    }
}

#[test]
fn acts_as_a_b_tree_does() {
    use core::ops::Bound::{Excluded, Unbounded};
    let mut rng = crate::random::Rng(1);
    let mut set = SortedPages::default();
    let mut model = alloc::collections::BTreeSet::new();
    for step in 0..60_000 {
        let item = rng.below(3000);
        if step % 30_000 >= 6000 {
            model.remove(&item);
            set.remove(item);
        } else if model.insert(item) {
            set.insert(item);
        }
        let probe = rng.below(3000);
        assert_eq!(set.first_after(probe), model.range((Excluded(probe), Unbounded)).next().copied());
    }
}
