//! A position with as much of its past as planes and the rule of repetition need.

use std::sync::LazyLock;

use schlagwerk_position::{Color, Game, Move, Position, Role, Square, Variant};

/// The positions that planes show.
pub(crate) const FRAMES: usize = 8;
/// How far back repetitions are sought; more than the fifty-move rule allows.
const KEYS: usize = 128;

/// The [`piece_codes`] of a position.
pub(crate) type Frame = [u8; 64];
pub(crate) const EMPTY_FRAME: Frame = [0; 64];

/// A byte for each square from a1 to h8: 0 if it is empty, 1 to 6 for White's pawn, knight, bishop, rook, queen
/// and king, and 7 to 12 for Black's.
#[inline(always)]
pub fn piece_codes(position: &Position) -> [u8; 64] {
    let mut codes = EMPTY_FRAME;
    for (index, code) in codes.iter_mut().enumerate() {
        let piece = position.piece_at(Square::wrapping(index));
        *code = piece.map_or(0, |piece| 1 + 6 * piece.color() as u8 + piece.role() as u8);
    }
    codes
}

/// A position and its recent past. Unlike a [`Game`] it has a fixed size, so it is quick to copy, and it cannot
/// take a move back.
#[derive(Clone, Debug)]
pub struct History {
    position: Position,
    variant: Variant,
    plies: u32,
    /// How often the position has occurred before.
    pub(crate) repeats: u8,
    /// Bit `n` says that the position `n` plies ago had occurred before.
    pub(crate) repeated: u8,
    /// Bit `n` says that the position `n` plies ago has a twin, earlier or later. As in pgx, one that arose by
    /// a pawn's double step has none.
    pub(crate) twinned: u8,
    /// Whether the move that last reset the halfmove clock was a double step.
    follows_double_step: bool,
    /// Both are rings, indexed by the ply.
    frames: [Frame; FRAMES],
    keys: [u64; KEYS],
}

impl History {
    /// A position with no past, in a castling mode as [`Game::new`] takes it.
    pub fn new(position: Position, variant: Variant) -> Self {
        let mut frames = [invented_past(&position); FRAMES];
        frames[0] = piece_codes(&position);
        Self {
            variant: variant.max(position.variant()),
            keys: [position.key(); KEYS],
            position,
            frames,
            plies: 0,
            repeats: 0,
            repeated: 0,
            twinned: 0,
            follows_double_step: false,
        }
    }

    /// The current position.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The castling mode.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of moves that have been played.
    #[inline]
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// Plays a legal move or a pass.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        let is_pawn = self.position.board().by_role(Role::Pawn).contains(mv.from());
        self.position.make(mv);
        self.plies += 1;
        let (ply, key, clock) = (self.plies as usize, self.position.key(), self.position.halfmove_clock());
        if clock == 0 {
            self.follows_double_step = is_pawn && mv.from().distance(mv.to()) == 2;
        }
        self.frames[ply % FRAMES] = piece_codes(&self.position);
        self.keys[ply % KEYS] = key;

        (self.repeats, self.twinned) = (0, self.twinned << 1);
        let reach = (clock as usize).min(ply).min(KEYS - 1);
        for ago in (1..reach / 2 + 1).map(|moves| 2 * moves) {
            if self.keys[(ply - ago) % KEYS] == key {
                self.repeats += 1;
                if !(self.follows_double_step && ago == clock as usize) {
                    self.twinned |= 1 | 1u8.unbounded_shl(ago as u32);
                }
            }
        }
        self.repeated = self.repeated << 1 | u8::from(self.repeats > 0);
    }

    /// The pieces some plies ago. Before the first position they are its [`invented_past`].
    #[inline(always)]
    pub(crate) fn frame(&self, ago: usize) -> &Frame {
        &self.frames[(self.plies as usize + FRAMES - ago) % FRAMES]
    }
}

impl From<&Game> for History {
    fn from(game: &Game) -> Self {
        let mut history = Self::new(game.start(), game.variant());
        game.moves().for_each(|mv| history.make(mv));
        history
    }
}

/// What Lc0 shows before a game's first position: nothing before the standard start, and otherwise the same
/// pieces, with a double step taken back.
fn invented_past(position: &Position) -> Frame {
    static START_KEY: LazyLock<u64> = LazyLock::new(|| Position::default().key());
    if position.key() == *START_KEY {
        return EMPTY_FRAME;
    }
    let mut frame = piece_codes(position);
    if let Some(skipped) = position.en_passant() {
        let [north, south] = Color::ALL.map(|color| skipped.wrapping_offset(color.forward()).index());
        frame.swap(south, north);
    }
    frame
}
