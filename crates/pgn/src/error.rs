//! What can be wrong with a game, and what is only worth a note.

use std::{io, sync::Arc};

use schlagwerk_position::{Excerpt, FenError, MoveError, Repairs};

/// The longest game, in bytes.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The most tags in a game.
pub(crate) const MAX_TAGS: usize = 256;
/// The deepest nesting of variations.
pub(crate) const MAX_NESTING: usize = 1000;

/// A game that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Error {
    /// The line, counted from 1, of the game's first problem.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A move is malformed, illegal or ambiguous.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// A move begins with a letter such as the German `S`. Languages disagree about `R`, so none is guessed.
    #[error("{0} has the piece letters of another language; PGN needs the English K, Q, R, B and N")]
    LocalLetters(Excerpt),
    /// The `FEN` tag is bad.
    #[error("bad FEN tag: {0}")]
    Fen(#[from] FenError),
    /// The `Variant` tag names a game other than chess or Chess960.
    #[error("not standard chess: variant {0}")]
    OtherVariant(Excerpt),
    /// The text is no tag, move or annotation.
    #[error("unreadable text {0}")]
    Unreadable(Excerpt),
    /// The move numbers run ahead of the moves, or name the wrong side.
    #[error("moves are missing before the move number {0}")]
    MissingMoves(Excerpt),
    /// The move numbers go back to 1 in the middle of a line of text.
    #[error("the move numbers start again: two games have run together")]
    MergedGames,
    /// A variation is not closed, is closed twice, or has no move before it.
    #[error("a variation's parenthesis is out of place")]
    Variation,
    /// Variations are nested too deeply.
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// There are too many tags.
    #[error("a game has more than {MAX_TAGS} tags")]
    TooManyTags,
    /// A comment has no closing brace.
    #[error("a comment is never closed")]
    UnclosedComment,
    /// The game is longer than [`MAX_GAME_BYTES`]. Reading ends here.
    #[error("a game is longer than {} MiB", MAX_GAME_BYTES >> 20)]
    TooLong,
    /// The stream failed. Reading ends here.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Something that was passed over or put right, at no cost to a game's main line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {remark}")]
pub struct Note {
    /// The line, counted from 1.
    pub line: usize,
    /// What was found there.
    pub remark: Remark,
}

/// What a [`Note`] says.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Remark {
    /// This text, and any after it up to the next game, belongs to no game.
    #[error("passed over text that is no game: {0}")]
    Text(Excerpt),
    /// A variation is kept only as far as this problem.
    #[error("a side line is cut short: {0}")]
    SideLine(Arc<Problem>),
    /// A game that the caller did not read has a problem that may hide other games.
    #[error("in a game that was skipped: {0}")]
    Skipped(Arc<Problem>),
    /// A move number is wrong, but not so as to show that moves are missing.
    #[error("the move number {0} is out of step with the moves")]
    MoveNumber(Excerpt),
    /// A sign or glyph is unknown.
    #[error("passed over the unknown annotation {0}")]
    Annotation(Excerpt),
    /// A tag has two values.
    #[error("the tag {0} has two values, and the last is kept")]
    RepeatedTag(Excerpt),
    /// The moves end with a result other than the tag's.
    #[error("the moves end with {0}, but the Result tag is kept")]
    OtherResult(&'static str),
    /// The `FEN` tag claims rights that its board rules out.
    #[error("dropped from the FEN: {0}")]
    Repairs(Repairs),
    /// No castling mode was declared, and the `FEN` tag has rights that standard chess lacks.
    #[error("the castling rights make this Chess960, though no Variant tag says so")]
    Chess960,
}
