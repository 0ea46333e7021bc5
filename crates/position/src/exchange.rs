//! Static exchange evaluation.

use core::hint::select_unpredictable;

use crate::{Bitboard, Board, Color, Move, Piece, Position, Role, Square, attacks};

/// What each [`Role`] is worth in an exchange, in centipawns.
pub const EXCHANGE_VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];

#[inline(always)]
fn promotion_gain(values: &[i32; Role::NUM]) -> i32 {
    values[Role::Queen] - values[Role::Pawn]
}

/// The captures on one square, played on a set of occupied squares and not on the board.
struct Exchange<'a> {
    position: &'a Position,
    values: &'a [i32; Role::NUM],
    square: Square,
    /// The pieces that have taken no part yet.
    bystanders: Bitboard,
    /// The value of the piece that now stands on the square.
    stake: i32,
}

impl Exchange<'_> {
    /// Plays the legal capture by `color`'s cheapest piece, and returns what it gains.
    #[inline(always)]
    fn capture(&mut self, color: Color) -> Option<i32> {
        let board = self.position.board();
        let mut ours = board.attackers_of(color, self.square, self.bystanders) & self.bystanders;
        while ours.any() {
            let (role, from) = cheapest(board, ours);
            if !self.exposes_king(color, from) {
                let promotes = (role == Role::Pawn) & Bitboard::BACK_RANKS.contains(self.square);
                let bonus = promotion_gain(self.values) * i32::from(promotes);
                self.bystanders -= from;
                return Some(core::mem::replace(&mut self.stake, self.values[role] + bonus) + bonus);
            }
            ours -= from;
        }
        None
    }

    #[inline(always)]
    fn exposes_king(&self, color: Color, from: Square) -> bool {
        let (board, king) = (self.position.board(), self.position.king(color));
        let (occupied, enemies) =
            ((self.bystanders - from) | self.square, self.bystanders - board.by_color(color));
        if from == king {
            return (board.attackers(self.square, occupied) & enemies).any();
        }
        let mut is_exposed = false;
        for slider in board.sliders_in_line(king) & enemies {
            is_exposed |= (attacks::between(king, slider) & occupied).is_empty();
        }
        is_exposed
    }
}

/// The first of the cheapest among some pieces, found without a branch.
#[inline(always)]
fn cheapest(board: &Board, pieces: Bitboard) -> (Role, Square) {
    let mut chosen = pieces;
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let of_role = pieces & board.by_role(role);
        chosen = select_unpredictable(of_role.any(), of_role, chosen);
    }
    let square = chosen.first_or_a1();
    (board.piece_at(square).map_or(Role::King, Piece::role), square)
}

impl Position {
    /// The material that a legal move wins, in [`EXCHANGE_VALUES`], if each side in turn may recapture on
    /// its target square with its cheapest piece, or stop. Only legal recaptures count, so pins and
    /// discovered checks are respected. Pawns that recapture on the last rank become queens.
    ///
    /// ```
    /// use schlagwerk_position::Position;
    ///
    /// let position: Position = "4k3/8/2p5/3p4/8/8/8/3RK3 w".parse()?;
    /// let capture = position.parse_move("Rxd5")?;
    /// assert_eq!(position.exchange_value(capture), 100 - 500);
    /// assert!(!position.exchange_at_least(capture, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("SEE", "static_exchange_evaluation"))]
    #[inline]
    pub fn exchange_value(&self, mv: Move) -> i32 {
        self.exchange_value_with(mv, &EXCHANGE_VALUES)
    }

    /// [`Self::exchange_value`] in values of your own, by [`Role`]. None may be negative, above a million, or
    /// for a queen below a pawn's. Pieces still recapture in the order of their roles.
    #[inline]
    pub fn exchange_value_with(&self, mv: Move, values: &[i32; Role::NUM]) -> i32 {
        self.exchange_within(mv, values, i32::MIN, i32::MAX)
    }

    /// Whether [`Self::exchange_value`] reaches `threshold`. It stops as soon as that is decided.
    #[doc(alias("SEE", "see_ge"))]
    #[inline(always)]
    pub fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        self.exchange_at_least_with(mv, threshold, &EXCHANGE_VALUES)
    }

    /// [`Self::exchange_at_least`] in [values of your own](Self::exchange_value_with).
    #[inline(always)]
    pub fn exchange_at_least_with(&self, mv: Move, threshold: i32, values: &[i32; Role::NUM]) -> bool {
        self.exchange_within(mv, values, threshold.saturating_sub(1), threshold) >= threshold
    }

    /// The exchange value clamped to `low..=high`. A side's right to stop narrows the range from its end.
    #[inline(always)]
    fn exchange_within(&self, mv: Move, values: &[i32; Role::NUM], mut low: i32, mut high: i32) -> i32 {
        let (Some(mover), false) = (self.piece_at(mv.from()), mv.is_castling() | (mv == Move::NULL)) else {
            return 0.clamp(low, high);
        };
        let stake = values[mv.promoted_role().unwrap_or(mover.role())];
        let victim = self.captured_role(mv).map_or(0, |role| values[role]);
        let mut balance = victim + stake - values[mover.role()];
        let bystanders = self.board.occupied() - mv.from() - mv.to() - mv.victim_square();
        let mut exchange = Exchange { position: self, values, square: mv.to(), bystanders, stake };
        let greatest_bonus = promotion_gain(values) * i32::from(Bitboard::BACK_RANKS.contains(mv.to()));
        loop {
            high = high.min(balance).max(low);
            if low == high || balance - exchange.stake - greatest_bonus >= high {
                return high;
            }
            let Some(loss) = exchange.capture(!mover.color()) else { return high };
            balance -= loss;
            low = low.max(balance).min(high);
            if low == high || balance + exchange.stake + greatest_bonus <= low {
                return low;
            }
            let Some(gain) = exchange.capture(mover.color()) else { return low };
            balance += gain;
        }
    }
}
