//! A position with its history.

use alloc::vec::Vec;

use crate::{
    Bitboard, Move, MoveError, Outcome, PieceView, Position, Setup, SetupError, Square, Undo, Variant,
};

/// A position and the moves that led to it, which is what undo, repetition and outcome need. It keeps its
/// castling mode, even once the rights are gone.
///
/// ```
/// use schlagwerk_position::{Game, Outcome};
///
/// let mut game = Game::default();
/// game.play_line("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")?;
/// assert_eq!(game.repetitions(), 3);
/// assert_eq!(game.outcome(), None);
/// assert_eq!(game.claimable_outcome(), Some(Outcome::ThreefoldRepetition));
/// # Ok::<(), schlagwerk_position::MoveError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Position,
    variant: Variant,
    undos: Vec<Undo>,
    /// The position before each move, as far as repetition needs it: compact, since search scans it.
    footprints: Vec<Footprint>,
}

#[derive(Clone, Copy, Debug)]
struct Footprint {
    key: u64,
    occupied: Bitboard,
    /// The plies that a search may look back from the next position: none across a pass.
    plies_since_pass: usize,
}

impl From<Position> for Game {
    /// A game in the mode that the position's [rights need](Position::variant).
    fn from(position: Position) -> Self {
        Self::new(position, Variant::Standard)
    }
}

impl TryFrom<Setup> for Game {
    type Error = SetupError;

    /// A game from the [validated](Setup::validate) position, in the setup's castling mode.
    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let declared = setup.variant;
        Ok(Self::new(setup.validate()?, declared.unwrap_or_default()))
    }
}

impl Game {
    /// A game from a position, in a castling mode, as [`Self::set_variant`] takes it.
    pub fn new(position: Position, variant: Variant) -> Self {
        Self { variant: variant.max(position.variant()), position, undos: Vec::new(), footprints: Vec::new() }
    }

    /// The castling mode, in which the game's moves are [written](Move::uci).
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Changes the castling mode. A game that began with rights unknown to standard chess stays Chess960.
    pub fn set_variant(&mut self, variant: Variant) {
        self.variant = variant.max(self.start().variant());
    }

    /// The [view](Position::view) of the piece on a square, in the game's castling mode.
    pub fn view(&self, square: Square) -> Option<PieceView<'_>> {
        Some(self.position.view(square)?.with_variant(self.variant))
    }

    /// The current position.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        let mut position = self.position.clone();
        self.undos.iter().rev().for_each(|undo| position.unmake(undo.clone()));
        position
    }

    /// The moves played, from the first.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.undos.iter().map(Undo::last_move)
    }

    /// Plays a legal move or a pass.
    ///
    /// # Errors
    /// If the move [cannot be played](Position::can_play).
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.position.can_play(mv) {
            return Err(MoveError::illegal(mv));
        }
        self.make(mv);
        Ok(())
    }

    /// Plays moves in UCI notation or SAN, separated by white space or commas; move numbers are passed
    /// over.
    ///
    /// # Errors
    /// At the first move that [cannot be read](Position::parse_move). Those before it stay played.
    pub fn play_line(&mut self, line: &str) -> Result<(), MoveError> {
        for word in line.split(|c: char| c.is_whitespace() || c == ',') {
            let text = match word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', '…'])
            {
                Some(after_number) => after_number.trim_start_matches('.'),
                None => word,
            };
            if !text.is_empty() {
                self.make(self.position.parse_move(text)?);
            }
        }
        Ok(())
    }

    /// Plays a move that is known to be legal, or a pass.
    ///
    /// # Panics
    /// As [`Position::make`] does.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) {
        self.footprints.push(Footprint {
            key: self.position.key(),
            occupied: self.position.board().occupied(),
            plies_since_pass: if mv == Move::NULL { 0 } else { self.plies_since_pass() + 1 },
        });
        self.undos.push(self.position.make(mv));
    }

    /// Passes the turn, unless in check, and says whether it did.
    #[inline(always)]
    pub fn make_null(&mut self) -> bool {
        self.play(Move::NULL).is_ok()
    }

    /// Takes back the last move or pass, and returns it.
    #[inline(always)]
    pub fn undo(&mut self) -> Option<Move> {
        let undo = self.undos.pop()?;
        let mv = undo.last_move();
        self.footprints.pop();
        self.position.unmake(undo);
        Some(mv)
    }

    /// How often the current position has occurred, this time included.
    pub fn repetitions(&self) -> usize {
        let reversible = self.footprints.iter().rev().take(self.position.halfmove_clock() as usize);
        1 + reversible.skip(1).step_by(2).filter(|past| past.key == self.position.key()).count()
    }

    /// Whether a search that began `ply` plies ago should score the position as a draw by repetition: it has
    /// occurred since the search's root, or twice before. It does not look back across a pass, since a
    /// null-move search would otherwise find draws that no game can have.
    #[inline]
    pub fn is_repetition(&self, ply: usize) -> bool {
        let mut distances = self.repetition_distances();
        distances.next().is_some_and(|distance| distance < ply || distances.next().is_some())
    }

    /// Whether some legal move leads to a position for which [`Self::is_repetition`] holds, in a search that
    /// began `ply` plies ago. No moves are generated.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, ply: usize) -> bool {
        let position = &self.position;
        let occupied = position.board().occupied();
        let candidates = || self.reversible_past(3);
        candidates().any(|(distance, past)| {
            // A quiet move changes the occupancy of exactly two squares.
            let changed = past.occupied ^ occupied;
            let (from, to) = (changed & position.us(), changed - occupied);
            if changed.without_first().several() {
                return false;
            }
            let mv = Move::new(from.first_or_a1(), to.first_or_a1());
            position.is_legal(mv)
                && position.key_after(mv) == past.key
                && (distance < ply || candidates().filter(|(_, other)| other.key == past.key).count() > 1)
        })
    }

    /// The rule that has ended the game with no claim needed.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if position.is_checkmate() {
            Some(Outcome::Checkmate { winner: !position.turn() })
        } else if position.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.is_stalemate() {
            Some(Outcome::Stalemate)
        } else if position.halfmove_clock() >= 150 {
            Some(Outcome::SeventyFiveMoves)
        } else {
            (self.repetitions() >= 5).then_some(Outcome::FivefoldRepetition)
        }
    }

    /// [`Self::outcome`], or else a draw that can be claimed for the current position.
    pub fn claimable_outcome(&self) -> Option<Outcome> {
        self.outcome()
            .or_else(|| self.position.is_fifty_moves().then_some(Outcome::FiftyMoves))
            .or_else(|| (self.repetitions() >= 3).then_some(Outcome::ThreefoldRepetition))
    }

    #[inline]
    fn plies_since_pass(&self) -> usize {
        self.footprints.last().map_or(0, |last| last.plies_since_pass)
    }

    /// Every second earlier position that could recur, from `nearest` plies back, each with its distance.
    #[inline]
    fn reversible_past(&self, nearest: usize) -> impl Iterator<Item = (usize, &Footprint)> {
        let plies = self.plies_since_pass().min(self.position.halfmove_clock() as usize);
        let distances = (0..(plies + 2).saturating_sub(nearest) / 2).map(move |step| nearest + 2 * step);
        distances.map(|distance| (distance, &self.footprints[self.footprints.len() - distance]))
    }

    #[inline]
    fn repetition_distances(&self) -> impl Iterator<Item = usize> {
        let same_side = self.reversible_past(4);
        same_side.filter(|(_, past)| past.key == self.position.key()).map(|(distance, _)| distance)
    }
}
