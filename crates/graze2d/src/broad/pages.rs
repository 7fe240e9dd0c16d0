//! Tables that grow a page at a time, so that growing never stalls a frame, and that clones can share.

use crate::math::if_sole_owner;
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::{Index, IndexMut};

/// Pages in a book. With two levels, a clone of a million items counts only a few hundred owners.
const BOOK: usize = 32;

type Book<T, const PAGE: usize> = [Arc<[T; PAGE]>; BOOK];

/// A table whose clones share every page that neither has written to since.
///
/// It has no length. Writing to any index makes room for it, and pages that were never written to take no memory.
/// A write costs two atomic operations, so this is for what seldom changes.
pub struct SharedPages<T, const PAGE: usize> {
    books: Vec<Arc<Book<T, PAGE>>>,
}

impl<T, const PAGE: usize> SharedPages<T, PAGE> {
    /// `None` well beyond all that was written, and a default item short of that.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.books.get(index / (BOOK * PAGE))?[index / PAGE % BOOK][index % PAGE])
    }

    /// `get` gives an item for each index below this.
    pub fn room(&self) -> usize {
        self.books.len() * BOOK * PAGE
    }

    /// An item that no clone shares, nor can while it is borrowed.
    #[inline]
    pub fn get_if_unshared(&mut self, index: usize) -> Option<&T> {
        let book = if_sole_owner(self.books.get(index / (BOOK * PAGE))?)?;
        Some(&if_sole_owner(&book[index / PAGE % BOOK])?[index % PAGE])
    }
}

impl<T, const PAGE: usize> Index<usize> for SharedPages<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.books[index / (BOOK * PAGE)][index / PAGE % BOOK][index % PAGE]
    }
}

impl<T: Clone + Default, const PAGE: usize> SharedPages<T, PAGE> {
    /// Hands `edit` each page that has an item which is `wanted`, with the index of its first item.
    pub fn edit_pages(&mut self, is_wanted: impl Fn(&T) -> bool, mut edit: impl FnMut(usize, &mut [T; PAGE])) {
        for first in (0..self.room()).step_by(PAGE) {
            let (book, page) = (&mut self.books[first / (BOOK * PAGE)], first / PAGE % BOOK);
            if book[page].iter().any(&is_wanted) {
                edit(first, Arc::make_mut(&mut Arc::make_mut(book)[page]));
            }
        }
    }

    /// All new pages share one blank page.
    #[cold]
    fn add_books(&mut self, len: usize) {
        let blank = Arc::new(filled(T::default));
        self.books.resize(len, Arc::new(filled(|| Arc::clone(&blank))));
    }
}

/// Out of line and cold, or the loop is unrolled into kilobytes.
#[cold]
#[inline(never)]
fn filled<T, const LEN: usize>(make: impl Fn() -> T) -> [T; LEN] {
    from_fn(|_| make())
}

impl<T: Clone + Default, const PAGE: usize> IndexMut<usize> for SharedPages<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let book = index / (BOOK * PAGE);
        if book >= self.books.len() {
            self.add_books(book + 1);
        }
        let page = &mut Arc::make_mut(&mut self.books[book])[index / PAGE % BOOK];
        &mut Arc::make_mut(page)[index % PAGE]
    }
}

impl<T, const PAGE: usize> Default for SharedPages<T, PAGE> {
    fn default() -> Self {
        Self { books: Vec::new() }
    }
}

impl<T, const PAGE: usize> Clone for SharedPages<T, PAGE> {
    fn clone(&self) -> Self {
        Self { books: self.books.clone() }
    }

    /// Touches only the books that differ.
    fn clone_from(&mut self, source: &Self) {
        self.books.truncate(source.books.len());
        for (book, wanted) in self.books.iter_mut().zip(&source.books) {
            if !Arc::ptr_eq(book, wanted) {
                *book = Arc::clone(wanted);
            }
        }
        self.books.extend_from_slice(&source.books[self.books.len()..]);
    }
}

/// A table that is either shared between clones, or copied by them and quick to write to.
pub enum Pages<T, const PAGE: usize> {
    Owned(Vec<Box<[T; PAGE]>>),
    Shared(SharedPages<T, PAGE>),
}

/// How a table takes to being cloned.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Owned,
    Shared,
}

impl<T: Clone + Default, const PAGE: usize> Pages<T, PAGE> {
    pub fn new(sharing: Sharing) -> Self {
        if sharing == Sharing::Owned { Self::Owned(Vec::new()) } else { Self::Shared(SharedPages::default()) }
    }

    /// Makes room for so many items. A shared table does that when it is written to.
    #[inline]
    pub fn cover(&mut self, len: usize) {
        if let Self::Owned(pages) = self
            && pages.len() * PAGE < len
        {
            pages.resize_with(len.div_ceil(PAGE), || Box::new(filled(T::default)));
        }
    }
}

impl<T, const PAGE: usize> Index<usize> for Pages<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        match self {
            Self::Owned(pages) => &pages[index / PAGE][index % PAGE],
            Self::Shared(pages) => &pages[index],
        }
    }
}

impl<T: Clone + Default, const PAGE: usize> IndexMut<usize> for Pages<T, PAGE> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn index_mut(&mut self, index: usize) -> &mut T {
        match self {
            Self::Owned(pages) => &mut pages[index / PAGE][index % PAGE],
            Self::Shared(pages) => &mut pages[index],
        }
    }
}

impl<T: Clone, const PAGE: usize> Clone for Pages<T, PAGE> {
    fn clone(&self) -> Self {
        match self {
            Self::Owned(pages) => Self::Owned(pages.clone()),
            Self::Shared(pages) => Self::Shared(pages.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Owned(pages), Self::Owned(source)) => pages.clone_from(source),
            (Self::Shared(pages), Self::Shared(source)) => pages.clone_from(source),
            (this, _) => *this = source.clone(),
        }
    }
}

/// Implements `Clone` field by field. The derived `clone_from` would make a whole new value, and reuse no memory.
macro_rules! clone_by_fields {
    ($name:ident $(<$parameter:ident>)? { $($field:ident),* $(,)? }) => {
        impl$(<$parameter: Clone>)? Clone for $name$(<$parameter>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_fields;

/// Makes room for `len` items with a 32nd to spare, where `Vec` would double. That keeps a world under 200 bytes a body.
#[inline]
pub fn reserve_lean<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(len + len / 32 + 64 - items.len());
    }
}
