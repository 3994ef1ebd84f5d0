use std::sync::Arc;

/// The items of a page, and the pages of a book. The largest level has 64 books.
const PAGE: usize = 256;
const BOOK: usize = 64;

/// A long array whose copies share all but what has changed, so that a change costs the same in a table of any size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ChunkTable<T>(Arc<[Book<T>]>);

type Book<T> = Arc<[Arc<[T]>]>;

impl<T: Clone> ChunkTable<T> {
    pub fn new(items: &[T]) -> Self {
        Self(items.chunks(PAGE * BOOK).map(|book| book.chunks(PAGE).map(Arc::from).collect()).collect())
    }

    #[inline]
    pub fn get(&self, index: usize) -> &T {
        &self.0[index / (PAGE * BOOK)][index / PAGE % BOOK][index % PAGE]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let book = Arc::make_mut(&mut Arc::make_mut(&mut self.0)[index / (PAGE * BOOK)]);
        &mut Arc::make_mut(&mut book[index / PAGE % BOOK])[index % PAGE]
    }
}
