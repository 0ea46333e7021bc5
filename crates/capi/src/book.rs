//! Polyglot opening books.

use std::{ffi::c_char, mem::MaybeUninit};

use schlagwerk_book::{Book, Builder, BuilderOptions, Error, Key, Weighting};
use schlagwerk_position::{Color, Move};

use crate::{
    bitboards::SchlagwerkBitboards,
    moves::{SchlagwerkMove, read_game},
    position::{SCHLAGWERK_NONE, SchlagwerkPosition},
    status::{SchlagwerkStatus, answer, guard, in_range, read_text, required, write_all},
};

/// An open Polyglot book, which any number of threads may read at once.
pub struct SchlagwerkBook(Book);

/// Collects games for a new book.
pub struct SchlagwerkBookBuilder(Builder);

/// A legal move from a book.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SchlagwerkBookMove {
    /// The move.
    pub mv: SchlagwerkMove,
    /// How often it is to be played, relative to the position's other moves; 0 is never.
    pub weight: u16,
}

fn status(error: Error) -> SchlagwerkStatus {
    match error {
        Error::OutOfMemory => SchlagwerkStatus::NoResources.because(error),
        _ => SchlagwerkStatus::BadFile.because(error),
    }
}

/// Opens a book, which `schlagwerk_book_free` frees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_book_open(
    path: *const c_char,
    book: Option<&mut MaybeUninit<*mut SchlagwerkBook>>,
) -> SchlagwerkStatus {
    answer(book, || {
        // SAFETY: the header's contract.
        let book = Book::open(&*unsafe { read_text(path) }?).map_err(status)?;
        Ok(Box::into_raw(Box::new(SchlagwerkBook(book))))
    })
}

/// Frees a book that no call is using. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_book_free(book: Option<Box<SchlagwerkBook>>) {
    drop(book);
}

/// The Polyglot key of the position that `count` moves lead to from `start`; `moves` may be null if there are
/// none. Give the last move at least: the key counts an en passant square on which a capture is not legal, and a
/// position has forgotten that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_book_key(
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
    key: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    answer(key, || Ok(Key::from(&unsafe { read_game(start, moves, count) }?).0))
}

/// The Polyglot key of another program's board.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_book_key_of_bitboards(
    bitboards: Option<&SchlagwerkBitboards>,
    key: Option<&mut MaybeUninit<u64>>,
) -> SchlagwerkStatus {
    answer(key, || Ok(Key::from(&required(bitboards)?.setup()?).0))
}

/// Writes the book's legal moves for a position and its key, the heaviest first, and their number, which is
/// written even if the buffer is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_book_moves(
    book: Option<&SchlagwerkBook>,
    key: u64,
    position: Option<&SchlagwerkPosition>,
    moves: *mut SchlagwerkBookMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SchlagwerkStatus {
    guard(|| {
        let list = required(book)?.0.moves(Key(key), &required(position)?.0).into_iter();
        let list: Vec<_> =
            list.map(|it| SchlagwerkBookMove { mv: it.mv.bits(), weight: it.weight }).collect();
        required(count)?.write(list.len());
        // SAFETY: the header's contract.
        unsafe { write_all(&list, moves, capacity) }
    })
}

/// Chooses one of those moves, or zero if there is none. If `random` is uniform, each has a chance in proportion
/// to its weight; 0 gives the heaviest.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_book_choose(
    book: Option<&SchlagwerkBook>,
    key: u64,
    position: Option<&SchlagwerkPosition>,
    random: u64,
    mv: Option<&mut MaybeUninit<SchlagwerkMove>>,
) -> SchlagwerkStatus {
    answer(mv, || {
        Ok(required(book)?.0.choose(Key(key), &required(position)?.0, random).map_or(0, Move::bits))
    })
}

/// Creates a builder, which `schlagwerk_book_builder_free` frees. It counts the first `plies` of each game, and
/// keeps the moves of at least `min_games` games. A win weighs 2 and a draw 1, or with `ignore_results` each game 1.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_book_builder_new(
    plies: usize,
    min_games: u32,
    ignore_results: bool,
) -> *mut SchlagwerkBookBuilder {
    let weighting = if ignore_results { Weighting::Games } else { Weighting::Results };
    Box::into_raw(Box::new(SchlagwerkBookBuilder(Builder::new(BuilderOptions {
        plies,
        min_games,
        weighting,
    }))))
}

/// Frees a builder. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_book_builder_free(builder: Option<Box<SchlagwerkBookBuilder>>) {
    drop(builder);
}

/// Adds the game of `count` moves from `start`. Its `winner` is a colour, or `SCHLAGWERK_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_book_builder_add(
    builder: Option<&mut SchlagwerkBookBuilder>,
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
    winner: u8,
) -> SchlagwerkStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let game = unsafe { read_game(start, moves, count) }?;
        let winner =
            (winner != SCHLAGWERK_NONE).then(|| in_range(Color::from_index(winner.into()), "winner"));
        required(builder)?.0.add_game(&game.start(), game.moves(), winner.transpose()?).map_err(status)
    })
}

/// Writes the book to a new file. It never replaces one that is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_book_builder_save(
    builder: Option<&SchlagwerkBookBuilder>,
    path: *const c_char,
) -> SchlagwerkStatus {
    // SAFETY: the header's contract.
    guard(|| required(builder)?.0.save(&*unsafe { read_text(path) }?).map(drop).map_err(status))
}
