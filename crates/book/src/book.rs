//! Reading a book.

use std::{cmp::Reverse, fs::File, io, path::Path};

use memmap2::Mmap;
use schlagwerk_position::{Move, Position};

use crate::{
    entry::{ENTRY_BYTES, Entry},
    error::Error,
    key::Key,
};

/// How many entries are looked at to tell a book from another file, without reading all of a large one.
const SAMPLES: usize = 256;

/// An open book, which threads can share.
///
/// The file is mapped into memory. As with any mapped file, no program may shorten or rewrite it until the book
/// is dropped; deleting or replacing it is harmless.
#[derive(Debug)]
pub struct Book(Mmap);

/// A legal move from a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// How often it is to be played, relative to the position's other moves; 0 is never.
    pub weight: u16,
}

impl Book {
    /// Opens a book.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a series of sorted entries.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let book = Self(map(path).map_err(|cause| Error::Unreadable(path.into(), cause))?);
        if !book.0.len().is_multiple_of(ENTRY_BYTES) {
            return Err(Error::Size(path.into()));
        }
        let samples = book.records().iter().step_by(book.len() / SAMPLES + 1);
        if !samples.is_sorted_by_key(|bytes| Entry::from_bytes(bytes).key) {
            return Err(Error::Order(path.into()));
        }
        Ok(book)
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.records().len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.records().is_empty()
    }

    /// The entry at a place in the file, counted from 0.
    pub fn get(&self, index: usize) -> Option<Entry> {
        self.records().get(index).map(Entry::from_bytes)
    }

    /// Every entry, in the file's order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Entry> + ExactSizeIterator {
        self.records().iter().map(Entry::from_bytes)
    }

    /// The entries with a key, in the file's order.
    pub fn entries(&self, key: Key) -> impl Iterator<Item = Entry> {
        let first = self.records().partition_point(|bytes| Entry::from_bytes(bytes).key < key);
        self.records()[first..].iter().map(Entry::from_bytes).take_while(move |entry| entry.key == key)
    }

    /// The legal moves for a position and its key, the heaviest first.
    pub fn moves(&self, key: Key, position: &Position) -> Vec<BookMove> {
        let legal = |entry: Entry| Some(BookMove { mv: entry.legal_move(position)?, weight: entry.weight });
        let mut moves: Vec<_> = self.entries(key).filter_map(legal).collect();
        moves.sort_by_key(|found| Reverse(found.weight));
        moves
    }

    /// One of the [`Self::moves`]. If `random` is uniform, each has a chance in proportion to its weight; 0 gives
    /// the heaviest.
    pub fn choose(&self, key: Key, position: &Position, random: u64) -> Option<Move> {
        let moves = self.moves(key, position);
        let total: u64 = moves.iter().map(|found| u64::from(found.weight)).sum();
        let (ticket, mut sum) = (random.checked_rem(total)?, 0);
        let holds_ticket = |found: &BookMove| {
            sum += u64::from(found.weight);
            ticket < sum
        };
        moves.into_iter().find(holds_ticket).map(|found| found.mv)
    }

    fn records(&self) -> &[[u8; ENTRY_BYTES]] {
        self.0.as_chunks().0
    }
}

fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    #[expect(unsafe_code, reason = "books run to gigabytes, of which a look-up reads some twenty entries")]
    // SAFETY: the mapping is only read, with checked indices and no trust in its contents. That nobody rewrites
    // the file meanwhile is the condition that `Book` states.
    unsafe {
        Mmap::map(&File::open(path)?)
    }
}
