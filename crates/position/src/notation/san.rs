//! Moves in standard algebraic notation.

use arrayvec::ArrayString;

use crate::{Bitboard, Board, File, Move, MoveError, Piece, PlainSan, Position, Rank, Role, Square, attacks};

/// A move in standard algebraic notation, held on the stack.
pub type San = ArrayString<8>;

/// How a pass is spelt: by most PGN writers, by ChessBase, by UCI and by WinBoard.
const PASSES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

/// What a SAN move says about the move that it means.
#[derive(Clone, Copy)]
struct Description {
    role: Role,
    origins: Bitboard,
    to: Square,
    promotion: Option<Role>,
}

impl Description {
    /// Reads all that follows the piece's letter.
    #[inline(always)]
    fn parse(role: Role, text: &[u8]) -> Option<Self> {
        let (text, promotion) = match text {
            [text @ .., b'=', letter] | [text @ .., letter @ b'A'..=b'z'] => {
                (text, Some(Role::from_char(char::from(*letter))?))
            }
            _ => (text, None),
        };
        let [hints @ .., file, rank] = text else { return None };
        let to = Square::new(File::from_char(char::from(*file))?, Rank::from_char(char::from(*rank))?);
        let (hints, origins) = match hints {
            [] => (hints, Bitboard::FULL.only_if(role != Role::Pawn) | to.file()),
            [hints @ .., b'x' | b'X' | b':' | b'-'] => (hints, Bitboard::FULL),
            _ => (hints, Bitboard::FULL),
        };
        let on_file = |letter: u8| File::from_char(letter.into()).map(Bitboard::file);
        let on_rank = |digit: u8| Rank::from_char(digit.into()).map(Bitboard::rank);
        let origins = match *hints {
            [] => origins,
            [hint] => on_file(hint).or(on_rank(hint))?,
            [file, rank] => on_file(file)? & on_rank(rank)?,
            _ => return None,
        };
        Some(Self { role, origins, to, promotion })
    }
}

impl Board {
    /// A move in SAN without `+` or `#`, on any board. `is_legal` says whether another piece may go to its target.
    #[inline(always)]
    pub fn unmarked_san(&self, mv: Move, is_legal: impl Fn(Move) -> bool) -> San {
        let mut text = San::new();
        if mv == Move::NULL {
            text.push_str(PASSES[0]);
        } else if mv.is_castling() {
            text.push_str(if mv.to() > mv.from() { "O-O" } else { "O-O-O" });
        } else {
            self.describe(mv, is_legal, &mut text);
        }
        text
    }

    #[inline(always)]
    fn describe(&self, mv: Move, is_legal: impl Fn(Move) -> bool, text: &mut San) {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.piece_at(from).unwrap_or(Piece::WhitePawn);
        let (role, captures) = (piece.role(), self.piece_at(mv.victim_square()).is_some());
        if role != Role::Pawn {
            text.push(role.char().to_ascii_uppercase());
            let is_rival = |&other: &Square| is_legal(Move::new(other, to));
            let others = attacks::unblocked(piece, to) & (self.pieces(piece.color(), role) - from);
            let rivals: Bitboard = others.into_iter().filter(is_rival).collect();
            let (file_shared, rank_shared) = ((rivals & from.file()).any(), (rivals & from.rank()).any());
            if rivals.any() && (!file_shared || rank_shared) {
                text.push(from.file().char());
            }
            if file_shared {
                text.push(from.rank().char());
            }
        } else if captures {
            text.push(from.file().char());
        }
        if captures {
            text.push('x');
        }
        text.push(to.file().char());
        text.push(to.rank().char());
        if let Some(promoted) = mv.promoted_role().filter(|_| role == Role::Pawn) {
            text.push('=');
            text.push(promoted.char().to_ascii_uppercase());
        }
    }
}

impl Position {
    /// A legal move in SAN, with `+` or `#`. A pass is `--`.
    ///
    /// ```
    /// use schlagwerk_position::Position;
    ///
    /// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?;
    /// assert_eq!(&position.san(position.parse_uci("a1a8")?), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> San {
        let mut text = self.board.unmarked_san(
            mv,
            #[inline(always)]
            |rival| self.is_legal(rival),
        );
        if self.gives_check(mv) {
            text.push(if self.after(mv).has_moves() { '+' } else { '#' });
        }
        text
    }

    /// Reads a legal move in SAN. It also takes needless or long origins (`Ng1-f3`), zeros in castling, a
    /// missing `x` or `=`, check and annotation marks, and either letter case. `Bxc3` is never a pawn's move.
    /// A pass is `--`, `Z0`, `0000` or `@@@@`, and is illegal in check.
    ///
    /// # Errors
    /// If the text is no move, or fits no legal move or several.
    #[inline]
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let plain = PlainSan::read(padded(text.as_bytes()));
        match plain.map(|(san, len)| (san.find(self), &text.as_bytes()[len..])) {
            Some((Some(mv), [] | [b'+' | b'#'])) => Ok(mv),
            _ => self.parse_any_san(text),
        }
    }

    #[inline(never)]
    fn parse_any_san(&self, text: &str) -> Result<Move, MoveError> {
        let mut core = text.as_bytes();
        while let [rest @ .., b'+' | b'#' | b'!' | b'?'] | [rest @ .., b'e', b'.', b'p', b'.'] = core {
            core = rest;
        }
        let Some(&first) = core.first() else { return Err(MoveError::Malformed(text.into())) };
        let found = if matches!(first, b'O' | b'o' | b'0') {
            self.resolve_castling(core)
        } else {
            // A `b` is a file before it is a bishop, and a `B` the other way round.
            let letter = Role::from_char(first.into()).filter(|_| first != b'b');
            self.resolve(letter, core).or_else(|fault| self.resolve_other_b(core).ok_or(fault))
        };
        found.or_else(|fault| self.resolve_pass(core, fault)).map_err(|fault| fault(text.into()))
    }

    /// The pass, if that is what `text` spells, and otherwise the `fault` that was found in it.
    #[cold]
    fn resolve_pass(&self, text: &[u8], fault: Fault) -> Result<Move, Fault> {
        match PASSES.iter().any(|pass| pass.as_bytes().eq_ignore_ascii_case(text)) {
            true if self.can_play(Move::NULL) => Ok(Move::NULL),
            true => Err(MoveError::Illegal),
            false => Err(fault),
        }
    }

    /// The second reading of a `b`, where the text's letter case leaves room for one.
    #[cold]
    fn resolve_other_b(&self, text: &[u8]) -> Option<Move> {
        match text {
            // This is a move from the b-file, in UCI notation or with a mark between its squares.
            [b'b', b'1'..=b'8', _, _] | [b'b', b'1'..=b'8', _, _, _] => None,
            [b'b', ..] => self.resolve(Some(Role::Bishop), text).ok(),
            [b'B', ..] if !text.iter().any(u8::is_ascii_lowercase) => {
                let is_ambiguous = |fault: Fault| matches!(fault("".into()), MoveError::Ambiguous(_));
                let has_bishops = self.resolve(Some(Role::Bishop), text).is_err_and(is_ambiguous);
                self.resolve(None, text).ok().filter(|_| !has_bishops)
            }
            _ => None,
        }
    }

    /// The move that `text` describes, if its first byte is the `letter` of a role, or else is a pawn's.
    #[inline(always)]
    fn resolve(&self, letter: Option<Role>, text: &[u8]) -> Result<Move, Fault> {
        let description =
            Description::parse(letter.unwrap_or(Role::Pawn), &text[usize::from(letter.is_some())..]);
        let Description { role, origins, to, promotion } =
            description.ok_or(MoveError::Malformed as Fault)?;
        let mut found = Err(MoveError::Illegal as Fault);
        for from in origins & self.origins(role, to) {
            let mv = self.move_between(from, to, promotion);
            if !mv.is_castling() && self.is_legal(mv) {
                if found.is_ok() {
                    return Err(MoveError::Ambiguous);
                }
                found = Ok(mv);
            }
        }
        found
    }

    fn resolve_castling(&self, text: &[u8]) -> Result<Move, Fault> {
        let rings = text.iter().filter(|byte| matches!(byte, b'O' | b'o' | b'0')).count();
        let dashes = text.iter().filter(|&&byte| byte == b'-').count();
        if !matches!(rings, 2 | 3) || rings + dashes != text.len() {
            return Err(MoveError::Malformed);
        }
        self.castling_on(rings == 2).ok_or(MoveError::Illegal)
    }

    /// The legal castling on one wing.
    #[inline]
    pub(super) fn castling_on(&self, is_kingside: bool) -> Option<Move> {
        self.castlings(self.turn()).find(|&mv| (mv.to() > mv.from()) == is_kingside && self.is_legal(mv))
    }

    /// The mover's pieces of one role that might go to `to`.
    #[inline(always)]
    fn origins(&self, role: Role, to: Square) -> Bitboard {
        let opponent = !self.turn();
        let behind = Bitboard::from(to).forward(opponent);
        let pushes = (behind | behind.forward(opponent)).only_if(role == Role::Pawn);
        (attacks::unblocked(Piece::new(opponent, role), to) | pushes) & self.board.pieces(self.turn(), role)
    }
}

/// The first six bytes of a text of two or more, and then zeros, without a branch on its length.
#[inline(always)]
fn padded(text: &[u8]) -> [u8; 8] {
    let pair = |at: usize| {
        let at = at.min(text.len().saturating_sub(2));
        text[at..].first_chunk().map_or(0, |&pair| u64::from(u16::from_le_bytes(pair)) << (8 * at))
    };
    (pair(0) | pair(2) | pair(4)).to_le_bytes()
}

/// A kind of error, still to be given the text that it is about.
type Fault = fn(crate::Excerpt) -> MoveError;

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    #[test]
    fn the_quick_reading_takes_the_usual_spellings_and_agrees_with_the_full_one() {
        let fens = [
            "r3k2r/pP3ppp/2n2n2/3pP3/1b2P1q1/2N1PN2/PPQ2PPP/R3K2R w KQkq d6",
            "r3k2r/p1p2p2/2p3n1/8/1R1q2Np/2B4P/6p1/1R2K2q w kq",
            "r3k2r/p1p2p2/2p1q1n1/1B4P1/1R1q2Np/r6P/6pK/1R6 b kq",
        ];
        let firsts = ["", "a", "b", "e", "x", "4", "N", "B", "R", "Q", "K", "P", "n", "O"];
        let seconds = ["", "x", "a", "b", "e", "f", "1", "2", "8", "N", "ax", "1x", "xx", "a1", "a1x"];
        for position in fens.map(|fen| fen.parse::<Position>().unwrap()) {
            for (to, first) in Square::ALL.into_iter().flat_map(|to| firsts.map(|first| (to, first))) {
                for text in seconds.map(|second| format!("{first}{second}{to}")) {
                    assert_eq!(position.parse_san(&text), position.parse_any_san(&text), "{text}");
                }
            }
            for mv in position.legal_moves().into_iter().filter(|mv| mv.is_plain() || mv.is_castling()) {
                let plain = PlainSan::read(padded(position.san(mv).as_bytes()));
                assert_eq!(plain.and_then(|(san, _)| san.find(&position)), Some(mv), "{position}");
            }
        }
    }
}
