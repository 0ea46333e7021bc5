//! What belongs to the whole position: the phase, drawish material, and driving a bare king to mate.

use schlagwerk_position::{Bitboard, Board, Color, File, Position, Rank, Role, Square};

use crate::term::Score;

/// The phase with all pieces on the board; bare kings and pawns have 0.
pub(crate) const FULL_PHASE: i32 = 24;

/// The scale of an ending that is as winnable as its score says.
pub(crate) const FULL_SCALE: i32 = 64;

/// The scale of a lead of a minor piece at most, with no pawn.
const DRAWISH_SCALE: i32 = 10;

/// What having the move is worth in the middlegame and in the ending.
pub(crate) const TEMPO: [i32; 2] = [22, 14];

/// The whole-position terms, which turn the pieces' sum into a score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub(crate) phase: i32,
    /// For the side that is ahead.
    pub(crate) scale: i32,
    pub(crate) tempo: i32,
    pub(crate) mating: i32,
}

impl Outlook {
    /// `pieces` is White's sum less Black's; all scores here are from White's view.
    #[inline(always)]
    pub(crate) fn new(position: &Position, pieces: Score) -> Self {
        let board = position.board();
        let phase = phase(board);
        let tempo = (TEMPO[0] * phase + TEMPO[1] * (FULL_PHASE - phase)) / FULL_PHASE * sign(position.turn());
        let mut outlook = Self { phase, scale: FULL_SCALE, tempo, mating: 0 };
        let lead = outlook.taper(pieces);
        if lead != 0 {
            let leader = if lead > 0 { Color::White } else { Color::Black };
            outlook.scale = scale(position, leader, phase);
            if mates_bare_king(board, leader) {
                outlook.mating = mating_progress(position, leader) * sign(leader);
            }
        }
        outlook
    }

    #[inline(always)]
    pub(crate) fn taper(&self, score: Score) -> i32 {
        (score.middlegame() * self.phase + score.endgame() * (FULL_PHASE - self.phase)) / FULL_PHASE
    }

    #[inline(always)]
    pub(crate) fn scaled(&self, score: i32) -> i32 {
        score * self.scale / FULL_SCALE
    }

    #[inline(always)]
    pub(crate) fn total(&self, pieces: Score) -> i32 {
        self.scaled(self.taper(pieces) + self.tempo) + self.mating
    }
}

#[inline(always)]
pub(crate) fn sign(color: Color) -> i32 {
    1 - 2 * color as i32
}

#[inline(always)]
fn phase(board: &Board) -> i32 {
    let count = |role| board.by_role(role).len() as i32;
    (count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen))
        .min(FULL_PHASE)
}

#[inline(always)]
pub(crate) fn mates_bare_king(board: &Board, color: Color) -> bool {
    !board.by_color(!color).several() && can_force_mate(board, color)
}

/// The mover's score, scaled down only if the side that is ahead can hardly win.
#[inline(always)]
pub(crate) fn scale_if_drawn(position: &Position, score: i32) -> i32 {
    let leader = if score > 0 { position.turn() } else { !position.turn() };
    match scale(position, leader, phase(position.board())) {
        scale @ ..=DRAWISH_SCALE => score * scale / FULL_SCALE,
        _ => score,
    }
}

/// A side's knights, bishops, rooks and queens, in pawns.
#[inline(always)]
fn piece_material(board: &Board, color: Color) -> usize {
    let count = |role| board.pieces(color, role).len();
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// Whether a side's pieces mate a bare king without help from a pawn.
fn can_force_mate(board: &Board, color: Color) -> bool {
    let (bishops, knights) = (board.pieces(color, Role::Bishop), board.pieces(color, Role::Knight));
    let has_both_shades =
        (bishops & Bitboard::DARK_SQUARES).any() && (bishops - Bitboard::DARK_SQUARES).any();
    (board.straight_sliders() & board.by_color(color)).any()
        || has_both_shades
        || bishops.any() && knights.any()
        || knights.len() > 2
}

#[inline(always)]
fn scale(position: &Position, leader: Color, phase: i32) -> i32 {
    let board = position.board();
    let pawns = board.pieces(leader, Role::Pawn);
    if phase > 10 {
        return FULL_SCALE;
    }
    let (ours, theirs) = (piece_material(board, leader), piece_material(board, !leader));
    let bishops = board.by_role(Role::Bishop);
    let has_opposite_bishops = bishops.len() == 2
        && (bishops & Bitboard::DARK_SQUARES).len() == 1
        && (bishops & board.by_color(leader)).len() == 1;
    if pawns.is_empty() {
        match ours.saturating_sub(theirs) {
            _ if !can_force_mate(board, leader) => 2,
            0..=3 => DRAWISH_SCALE,
            _ => FULL_SCALE,
        }
    } else if phase <= 1 && is_corner_fortress(position, leader) {
        2
    } else if has_opposite_bishops {
        (if phase == 2 { 18 } else { 38 } + 4 * pawns.len() as i32).min(FULL_SCALE)
    } else if ours <= theirs {
        (38 + 7 * pawns.len() as i32).min(FULL_SCALE)
    } else {
        FULL_SCALE
    }
}

/// Rook's pawns, with at most a bishop that cannot drive the defending king from their corner.
fn is_corner_fortress(position: &Position, leader: Color) -> bool {
    let board = position.board();
    let (pawns, bishops) = (board.pieces(leader, Role::Pawn), board.pieces(leader, Role::Bishop));
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(leader));
        let is_wrong_shade =
            |bishop| Bitboard::DARK_SQUARES.contains(bishop) != Bitboard::DARK_SQUARES.contains(corner);
        board.by_color(leader) == pawns & file | bishops | position.king(leader)
            && bishops.into_iter().all(is_wrong_shade)
            && position.king(!leader).distance(corner) <= 1
    })
}

/// Grows as the bare king is driven to where it can be mated, and as the other king comes to help.
fn mating_progress(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    let (helper, bare) = (position.king(leader), position.king(!leader));
    let ((row, column), (helper_row, helper_column)) = (bare.row_column(), helper.row_column());
    let closeness = 14 - (row - helper_row).abs() - (column - helper_column).abs();
    let from_centre = ((2 * row - 7).abs() + (2 * column - 7).abs()) / 2;
    let (bishops, could_mate_anywhere) =
        (board.by_role(Role::Bishop), board.straight_sliders() | board.by_role(Role::Pawn));
    // Bishop and knight mate only in a corner of the bishop's shade. Other forces count as being there, or
    // they would give up a piece to earn this term.
    let to_right_corner = match bishops.first() {
        Some(bishop) if !bishops.several() && could_mate_anywhere.is_empty() => {
            if Bitboard::DARK_SQUARES.contains(bishop) {
                (row + column - 7).abs()
            } else {
                (row - column).abs()
            }
        }
        _ => 7,
    };
    25 * closeness + 30 * from_centre + 300 * to_right_corner
}
