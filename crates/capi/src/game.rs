//! A position with its history, for repetitions and outcomes.

use std::mem::MaybeUninit;

use schlagwerk_position::{Color, Game, Move, Outcome};

use crate::{
    moves::{SchlagwerkMove, legal, trusted},
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, guard, required, unchecked},
};

/// A position and the moves that led to it.
pub struct SchlagwerkGame(Game);

fn boxed(game: Game) -> *mut SchlagwerkGame {
    Box::into_raw(Box::new(SchlagwerkGame(game)))
}

/// Creates a game from a position, which `schlagwerk_game_free` frees.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_new(
    start: Option<&SchlagwerkPosition>,
    game: Option<&mut MaybeUninit<*mut SchlagwerkGame>>,
) -> SchlagwerkStatus {
    answer(game, || Ok(boxed(required(start)?.0.clone().into())))
}

/// Creates a copy of a game, with its history, which `schlagwerk_game_free` frees.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_clone(
    source: Option<&SchlagwerkGame>,
    game: Option<&mut MaybeUninit<*mut SchlagwerkGame>>,
) -> SchlagwerkStatus {
    answer(game, || Ok(boxed(required(source)?.0.clone())))
}

/// Frees a game. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_free(game: Option<Box<SchlagwerkGame>>) {
    drop(game);
}

/// The current position, which follows the game for as long as that lives; null for null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_position(game: Option<&SchlagwerkGame>) -> *const SchlagwerkPosition {
    game.map_or(std::ptr::null(), |game| std::ptr::from_ref(game.0.position()).cast())
}

/// Plays a move if it is legal.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_play(
    game: Option<&mut SchlagwerkGame>,
    mv: SchlagwerkMove,
) -> SchlagwerkStatus {
    guard(|| {
        let game = &mut required(game)?.0;
        legal(game.position(), mv).map(|mv| game.make(mv))
    })
}

/// Plays a move that is known to be legal, or a pass. It allocates only when the game is longer than before.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_make_unchecked(game: &mut SchlagwerkGame, mv: SchlagwerkMove) {
    unchecked(|| game.0.make(trusted(mv)));
}

/// Takes back the last move, and returns it; zero if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_undo_unchecked(game: &mut SchlagwerkGame) -> SchlagwerkMove {
    unchecked(|| game.0.undo().map_or(0, Move::bits))
}

/// How often the current position has occurred, this time included.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_repetitions_unchecked(game: &SchlagwerkGame) -> usize {
    game.0.repetitions()
}

/// Whether a search that began `ply` plies ago should score the position as a draw by repetition: it has
/// occurred since the search's root, or twice before, with no pass since.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_is_repetition_unchecked(game: &SchlagwerkGame, ply: usize) -> bool {
    game.0.is_repetition(ply)
}

/// Whether some legal move leads to such a repetition. No moves are generated.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_has_upcoming_repetition_unchecked(
    game: &SchlagwerkGame,
    ply: usize,
) -> bool {
    unchecked(|| game.0.has_upcoming_repetition(ply))
}

/// The rule by which a game is over.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchlagwerkOutcome {
    /// It goes on.
    None = 0,
    /// White has mated.
    WhiteWins,
    /// Black has mated.
    BlackWins,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// 75 moves by each side without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// 50 moves by each side without a capture or a pawn move; a draw if claimed.
    FiftyMoves,
    /// The position has occurred three times; a draw if claimed.
    ThreefoldRepetition,
}

/// The rule that has ended the game; with `claim_draw`, draws that can be claimed count.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_game_outcome(
    game: Option<&SchlagwerkGame>,
    claim_draw: bool,
    outcome: Option<&mut MaybeUninit<SchlagwerkOutcome>>,
) -> SchlagwerkStatus {
    answer(outcome, || {
        let game = &required(game)?.0;
        Ok(match if claim_draw { game.claimable_outcome() } else { game.outcome() } {
            None => SchlagwerkOutcome::None,
            Some(Outcome::Checkmate { winner: Color::White }) => SchlagwerkOutcome::WhiteWins,
            Some(Outcome::Checkmate { winner: Color::Black }) => SchlagwerkOutcome::BlackWins,
            Some(Outcome::Stalemate) => SchlagwerkOutcome::Stalemate,
            Some(Outcome::InsufficientMaterial) => SchlagwerkOutcome::InsufficientMaterial,
            Some(Outcome::SeventyFiveMoves) => SchlagwerkOutcome::SeventyFiveMoves,
            Some(Outcome::FivefoldRepetition) => SchlagwerkOutcome::FivefoldRepetition,
            Some(Outcome::FiftyMoves) => SchlagwerkOutcome::FiftyMoves,
            Some(Outcome::ThreefoldRepetition) => SchlagwerkOutcome::ThreefoldRepetition,
        })
    })
}
