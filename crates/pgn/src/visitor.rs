//! What a caller is told of a game while it is read.

use schlagwerk_position::{Move, Position, Variant};

use crate::{Comment, Tags};

/// A visitor's answer to whether it wants more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Read on.
    Continue,
    /// Pass over the rest of the variation or game, whose moves are then neither checked nor played.
    Skip,
}

/// Takes a game piece by piece, with every move checked. The calls that it does not implement cost nothing.
///
/// If the game has an error, the calls stop there, and [`end`](Self::end) is not among them.
///
/// ```
/// use schlagwerk_pgn::{Flow, Parser, Visitor};
/// use schlagwerk_position::{Move, Position};
///
/// struct Checks(usize);
///
/// impl Visitor for Checks {
///     fn play(&mut self, before: &Position, mv: Move) -> Flow {
///         self.0 += usize::from(before.gives_check(mv));
///         Flow::Continue
///     }
/// }
///
/// let (mut games, mut checks) = (Parser::new(b"1. e4 f5 2. Qh5+ (2. Bb5) g6 *"), Checks(0));
/// while let Some(game) = games.next_game() {
///     game.visit(&mut checks)?;
/// }
/// assert_eq!(checks.0, 1);
/// # Ok::<(), schlagwerk_pgn::Error>(())
/// ```
#[expect(unused_variables, reason = "the names are for the documentation")]
pub trait Visitor {
    /// The game's tags, and the position and castling mode that they give.
    fn begin(&mut self, tags: Tags<'_>, start: &Position, variant: Variant) -> Flow {
        Flow::Continue
    }

    /// A legal move or a pass, which is then played.
    fn play(&mut self, before: &Position, mv: Move) -> Flow {
        Flow::Continue
    }

    /// A numeric annotation glyph, or the one that a sign such as `!?` stands for.
    fn annotation(&mut self, glyph: u8) {}

    /// A comment.
    fn comment(&mut self, comment: Comment<'_>) {}

    /// An alternative to the last move. By default it is skipped, so that only the main line is seen.
    fn begin_variation(&mut self) -> Flow {
        Flow::Skip
    }

    /// The end of a variation that was not skipped at its beginning.
    fn end_variation(&mut self) {}

    /// The last position that was reached in the main line, and `1-0`, `0-1`, `1/2-1/2` or `*`.
    fn end(&mut self, position: &Position, result: &'static str) {}
}
