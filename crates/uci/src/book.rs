//! The `OwnBook` and `BookFile` options.

use std::hash::{BuildHasher, RandomState};

use schlagwerk_book::{Book, Key};
use schlagwerk_position::{Game, Move, Square};

#[derive(Debug, Default)]
pub(crate) struct OwnBook {
    pub(crate) is_on: bool,
    book: Option<Book>,
}

impl OwnBook {
    pub(crate) const DECLARATION: &str =
        "option name OwnBook type check default false\noption name BookFile type string default <empty>\n";

    /// Replaces the book, and says why if that leaves none.
    pub(crate) fn open(&mut self, path: &str) -> Option<String> {
        self.book = None;
        let opened = (!path.is_empty()).then(|| Book::open(path))?;
        opened.map(|book| self.book = Some(book)).err().map(|error| format!("BookFile: {error}"))
    }

    /// A move at random, by weight. `skipped` is the en passant field of the game's first position.
    pub(crate) fn choose(&self, game: &Game, skipped: Option<Square>) -> Option<Move> {
        // A book may lead round in a circle, to a draw that nobody has judged.
        let book = self.book.as_ref().filter(|_| self.is_on && game.repetitions() == 1)?;
        let key = Key::of_game(game, skipped);
        book.choose(key, game.position(), RandomState::new().hash_one(key))
    }
}
