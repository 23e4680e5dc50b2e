//! Typed handles into vectors.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The position of a `T` in its [`Arena`].
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

// Written out because deriving would demand the same traits of `T`.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> std::hash::Hash for Id<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.0);
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Consecutive items of an [`Arena`].
pub(crate) struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub(crate) const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The handle of the item at `position`. It borrows nothing, so the arena may grow meanwhile.
    #[inline(always)]
    pub(crate) const fn at(self, position: usize) -> Id<T> {
        Id::new(self.start as usize + position)
    }
}

impl<T> Copy for List<T> {}
impl<T> Clone for List<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}..#{}", self.start, self.start + self.len)
    }
}

/// A vector whose items stay where they are, indexed by [`Id`] and [`List`].
#[derive(Clone, Debug)]
pub(crate) struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Id<T> {
        let id = Id::new(self.0.len());
        self.0.push(item);
        id
    }

    #[inline]
    pub(crate) fn push_list(&mut self, items: &[T]) -> List<T>
    where
        T: Copy,
    {
        let list = List { start: self.0.len() as u32, len: items.len() as u32, item: PhantomData };
        self.0.extend_from_slice(items);
        list
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The handles given out so far. It borrows nothing, so the arena may grow meanwhile.
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    #[inline(always)]
    pub(crate) fn items(&self) -> &[T] {
        self.0.as_slice()
    }

    /// Voids every handle, and keeps the room.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn items_mut(&mut self) -> &mut [T] {
        self.0.as_mut_slice()
    }
}

// Indexing the slice is built in, where indexing the `Vec` is three calls in an unoptimised build.
impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.0.as_slice()[id.0 as usize]
    }
}
impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0.as_mut_slice()[id.0 as usize]
    }
}
impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];
    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0.as_slice()[list.start as usize..(list.start + list.len) as usize]
    }
}

/// An arena of lists that are built item by item, while other lists begin and end in between.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    done: Arena<T>,
    pending: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { done: Arena::default(), pending: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { done: Arena::with_capacity(capacity), pending: Vec::with_capacity(16) }
    }

    /// Starts a list. The mark is for [`Self::end`].
    #[inline(always)]
    pub(crate) fn begin(&self) -> usize {
        self.pending.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.pending.push(item);
    }

    #[inline]
    pub(crate) fn end(&mut self, mark: usize) -> List<T> {
        if mark == self.pending.len() {
            return List::EMPTY;
        }
        let list = self.done.push_list(&self.pending[mark..]);
        self.pending.truncate(mark);
        list
    }
}

impl<T> Index<List<T>> for Lists<T> {
    type Output = [T];
    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.done[list]
    }
}
