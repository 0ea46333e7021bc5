//! Classifying the leaves by their last move.

use schlagwerk_position::{Bitboard, Move, Piece, PieceMoves, Position, Role, attacks, with_cpu_features};

use crate::{Error, Options, Perft, Plan, total};

/// How many leaves there are of each kind. A leaf may be of several kinds.
///
/// ```
/// use schlagwerk_perft::{Options, Perft};
///
/// let stats = Perft::without_table(Options::default())?.stats(&Default::default(), 4)?;
/// assert_eq!((stats.nodes, stats.captures, stats.checkmates), (197_281, 1576, 8));
/// # Ok::<(), schlagwerk_perft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// All leaves.
    pub nodes: u128,
    /// The last move took a piece, en passant included.
    pub captures: u128,
    /// The last move was a capture en passant.
    pub en_passant: u128,
    /// The last move was castling.
    pub castles: u128,
    /// The last move was a promotion.
    pub promotions: u128,
    /// The side to move is in check, checkmate included.
    pub checks: u128,
    /// There is exactly one checker, and it did not just move. In castling both king and rook move.
    pub discovered_checks: u128,
    /// There are two or more checkers.
    pub double_checks: u128,
    /// The side to move is mated.
    pub checkmates: u128,
}

const COLUMNS: usize = 9;

impl Stats {
    /// Each field with its name.
    pub fn columns(&self) -> [(&'static str, u128); COLUMNS] {
        { *self }.columns_mut().map(|(name, count)| (name, *count))
    }

    fn columns_mut(&mut self) -> [(&'static str, &mut u128); COLUMNS] {
        [
            ("nodes", &mut self.nodes),
            ("captures", &mut self.captures),
            ("en_passant", &mut self.en_passant),
            ("castles", &mut self.castles),
            ("promotions", &mut self.promotions),
            ("checks", &mut self.checks),
            ("discovered_checks", &mut self.discovered_checks),
            ("double_checks", &mut self.double_checks),
            ("checkmates", &mut self.checkmates),
        ]
    }

    fn add_tree(&mut self, position: &mut Position, depth: u32, options: &Options) -> Result<(), Error> {
        if depth == 1 {
            with_cpu_features(
                #[inline(always)]
                || self.add_leaves(position),
            );
            return Ok(());
        }
        options.check_stop()?;
        for &mv in &position.legal_moves() {
            let undo = position.make(mv);
            self.add_tree(position, depth - 1, options)?;
            position.unmake(undo);
        }
        Ok(())
    }

    /// Moves that can be nothing but captures or quiet are counted in sets, and the others one by one.
    #[inline(always)]
    fn add_leaves(&mut self, position: &Position) {
        let (board, enemy) = (position.board(), !position.turn());
        let (king, occupied) = (position.king(enemy), board.occupied());
        let in_view = attacks::queen(king, occupied);
        let sliders = position.us()
            & (attacks::bishop_rays(king) & board.diagonal_sliders()
                | attacks::rook_rays(king) & board.straight_sliders());
        position.for_each_piece_moves(
            #[inline(always)]
            |PieceMoves { role, from, targets }| {
                let may_uncover_check = in_view.contains(from) & (attacks::line(king, from) & sliders).any();
                let special = match role {
                    Role::Pawn => Bitboard::BACK_RANKS | position.en_passant(),
                    _ => position.us(),
                };
                let checks = attacks::of(Piece::new(enemy, role), king, occupied);
                let notable = targets & (special | checks | Bitboard::FULL.only_if(may_uncover_check));
                self.nodes += (targets - notable).len() as u128;
                self.captures += ((targets - notable) & position.them()).len() as u128;
                for to in notable {
                    if role == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
                        for role in Role::PROMOTIONS {
                            self.add_leaf(position, Move::promotion(from, to, role));
                        }
                    } else {
                        self.add_leaf(position, position.move_between(from, to, None));
                    }
                }
            },
        );
    }

    fn add_leaf(&mut self, parent: &Position, mv: Move) {
        self.nodes += 1;
        self.captures += u128::from(parent.captured_role(mv).is_some());
        self.en_passant += u128::from(mv.is_en_passant());
        self.castles += u128::from(mv.is_castling());
        self.promotions += u128::from(mv.promoted_role().is_some());
        let leaf = parent.after(mv);
        if leaf.is_check() {
            self.add_check(&leaf, mv);
        }
    }

    fn add_check(&mut self, leaf: &Position, mv: Move) {
        let arrived = Bitboard::from(if mv.is_castling() { mv.castling_targets().1 } else { mv.to() });
        let is_double = leaf.checkers().several();
        self.checks += 1;
        self.discovered_checks += u128::from(!is_double && leaf.checkers() != arrived);
        self.double_checks += u128::from(is_double);
        self.checkmates += u128::from(!leaf.has_moves());
    }
}

impl Perft {
    /// Classifies the leaves `depth` plies below a position. It needs no hash table.
    pub fn stats(&self, position: &Position, depth: u32) -> Result<Stats, Error> {
        let of_tree = |position: &Position, depth| {
            let mut stats = Stats::default();
            stats.add_tree(&mut position.clone(), depth, &self.options).map(|()| stats)
        };
        match depth {
            0 => return Ok(Stats { nodes: 1, ..Stats::default() }),
            1..=3 => return of_tree(position, depth),
            _ => {}
        }
        let plan = Plan::finely_split(position, depth)?;
        let pieces = self.map_pieces(plan.pieces(), |piece| of_tree(piece, plan.piece_depth()))?;
        let mut sums = Stats::default();
        for (column, (_, sum)) in sums.columns_mut().into_iter().enumerate() {
            let counts: Vec<u128> = pieces.iter().map(|stats| stats.columns()[column].1).collect();
            *sum = total(&plan.divide(&counts)?)?;
        }
        Ok(sums)
    }
}
