//! The legal moves of one vector of positions, listed lane by lane.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use schlagwerk_lanes::{Bits, Boards, Legality, Mask, MoveVisitor, PieceMoves};
use schlagwerk_position::{
    Bitboard,
    Color::{Black, White},
    MAX_MOVES, Move, Rank, Role, Square,
};

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 8;

/// What one set of moves may write: a queen has 27 moves, and pawns that take one way have 28.
const SET_MOVES: usize = 32;

/// What a square's index is multiplied by as a move's origin.
const ORIGIN: u16 = 1 << 6;

/// A list of [`Move::bits`] for each lane.
pub(crate) struct Lists {
    moves: [[u16; MAX_MOVES + SET_MOVES]; MAX_LANES],
    lens: [usize; MAX_LANES],
}

impl Default for Lists {
    fn default() -> Self {
        Self { moves: [[0; _]; _], lens: [0; _] }
    }
}

/// The bits that tell a move's kind.
#[inline(always)]
fn kind(of: fn(Square, Square) -> Move) -> u16 {
    of(Square::A1, Square::B1).bits() ^ Move::new(Square::A1, Square::B1).bits()
}

impl Lists {
    /// Empties a lane's list. Returns a slice that goes on past its moves, and their number.
    #[inline(always)]
    pub(crate) fn take(&mut self, lane: usize) -> (&[u16], usize) {
        (&self.moves[lane], std::mem::take(&mut self.lens[lane]))
    }

    #[inline(always)]
    pub(crate) fn add_selection<S: Simd>(&mut self, boards: &Boards<S>, selection: Selection) {
        let (legality, black) = (boards.legality(White), boards.by_color[Black]);
        let wanted = match selection {
            Selection::All => !black.zero(),
            Selection::Captures => black,
            Selection::Quiet => !black,
        };
        boards.visit_moves(&legality, &mut Lister { lists: self, wanted });
        self.add_special(boards, &legality, wanted);
    }

    /// Adds the moves from one square in each lane.
    #[inline(always)]
    pub(crate) fn add_piece<S: Simd>(&mut self, kind: u16, from: Bits<S>, targets: Bits<S>) {
        self.add(targets, from.below().len().shifted(6) + from.constant(kind.into()), 1);
    }

    /// Adds the moves that come from `step` squares before their targets.
    #[inline(always)]
    pub(crate) fn add_pawns<S: Simd>(&mut self, kind: u16, step: i32, targets: Bits<S>) {
        self.add(targets, targets.constant(kind.wrapping_sub(step as u16 * ORIGIN).into()), ORIGIN + 1);
    }

    /// Adds the promotions, castlings and captures en passant whose target or victim is on a wanted square.
    #[inline(always)]
    pub(crate) fn add_special<S: Simd>(
        &mut self,
        boards: &Boards<S>,
        legality: &Legality<S>,
        wanted: Bits<S>,
    ) {
        if (boards.pawns & boards.by_color[White] & Rank::Seventh).any_lane() {
            for (step, targets) in boards.pawn_targets(legality) {
                for role in Role::PROMOTIONS {
                    let kind = Move::promotion(Square::A1, Square::A1, role).bits();
                    self.add_pawns(kind, step, targets & wanted & Bitboard::BACK_RANKS);
                }
            }
        }
        let rooks = boards.castling_candidates(legality, boards.occupied());
        if rooks.any_lane() {
            let [long, short] = boards.castlings(White, rooks);
            let (occupied, danger) = (boards.occupied(), legality.danger);
            let rooks = long.legal_rook(occupied, danger) | short.legal_rook(occupied, danger);
            self.add_piece(kind(Move::castling), boards.king(White), rooks & wanted);
        }
        let victim = boards.en_passant.shifted(-White.forward());
        let mut pawns = boards.en_passant_candidates(White).only_if(victim.meets(wanted));
        while let Some(from) = pawns.pop_first() {
            let target = boards.en_passant.only_if(boards.en_passant_is_legal(White, from));
            self.add_piece(kind(Move::en_passant), from, target);
        }
    }

    /// Adds the move `base + target * stride` for each of a lane's targets.
    #[inline(always)]
    fn add<S: Simd>(&mut self, targets: Bits<S>, bases: Bits<S>, stride: u16) {
        let simd = targets.token();
        let (mut lane_targets, mut lane_bases) = ([0; MAX_LANES], [0; MAX_LANES]);
        targets.store(&mut lane_targets);
        bases.store(&mut lane_bases);
        for lane in Bitboard((!targets.is_empty()).to_bitmask()) {
            let lane = lane.index() % MAX_LANES;
            let (mut rest, base) = (Bitboard(lane_targets[lane]), lane_bases[lane] as u16);
            let room = &mut self.moves[lane][self.lens[lane]..][..SET_MOVES];
            self.lens[lane] += rest.len();
            if S::u8s::LEN == 64 {
                let all_squares = u8x64::from_fn(simd, |square| square as u8);
                let squares = all_squares.compress(mask8x64::from_bitmask(simd, rest.0));
                (squares.widen().0 * stride + base).store_slice(room);
                continue;
            }
            // Four at a time, needed or not, makes the loop's length easy to predict.
            for four in room.as_chunks_mut::<4>().0 {
                for mv in four {
                    *mv = base.wrapping_add(rest.0.trailing_zeros() as u16 * stride);
                    rest = rest.without_first();
                }
                if rest.is_empty() {
                    break;
                }
            }
        }
    }
}

/// Which of the legal moves are listed.
#[derive(Clone, Copy)]
pub(crate) enum Selection {
    All,
    Captures,
    /// All but the captures.
    Quiet,
}

/// Lists the plain moves to some squares.
struct Lister<'a, S: Simd> {
    lists: &'a mut Lists,
    wanted: Bits<S>,
}

impl<S: Simd> MoveVisitor<S> for Lister<'_, S> {
    #[inline(always)]
    fn piece(&mut self, moves: PieceMoves<S>) {
        self.lists.add_piece(0, moves.from, moves.targets & self.wanted);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bits<S>) {
        self.lists.add_pawns(0, step, targets & self.wanted);
    }

    #[inline(always)]
    fn special(&mut self, _: &Boards<S>, _: Mask<S>) {}
}
