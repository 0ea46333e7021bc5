//! Seeded random positions: from games, rich in rare rules, or with pieces placed anyhow.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_position::{
    Bitboard, Color, Move, Piece, Position, Rank, Role, Setup, Square, Variant, attacks,
};

use crate::Root;

/// A source of positions that gives the same ones for the same seed, on every machine.
///
/// ```
/// use schlagwerk_position::Variant;
/// use schlagwerk_workbench::random::Sampler;
///
/// let game = Sampler::new(7, Variant::Chess960).game();
/// assert_eq!(game.position(), Sampler::new(7, Variant::Chess960).game().position());
/// ```
#[derive(Clone, Debug)]
pub struct Sampler {
    rng: Xoshiro256PlusPlus,
    variant: Variant,
    rare_positions_drawn: usize,
}

/// A rare rule, and the test for a position in which it applies.
type Theme = (&'static str, fn(&Root) -> bool);

const THEMES: [Theme; 9] = [
    ("en passant", |root| root.position.en_passant().is_some()),
    ("castling", |root| root.position.legal_moves().iter().any(|mv| mv.is_castling())),
    ("promotion by capture", |Root { position, .. }| {
        position.legal_moves().iter().any(|&mv| mv.promoted_role().and(position.captured_role(mv)).is_some())
    }),
    ("illegal en passant", |Root { position, skipped }| {
        let pawns = position.board().pieces(position.turn(), Role::Pawn);
        let has_capturer = |square| (attacks::pawn(!position.turn(), square) & pawns).any();
        position.en_passant().is_none() && skipped.is_some_and(has_capturer)
    }),
    ("castling barred by an attack", |Root { position, .. }| {
        let king =
            position.view(position.king(position.turn())).map(|king| king.with_variant(Variant::Chess960));
        king.is_some_and(|king| ((king.reachable() - king.valid()) & position.us()).any())
    }),
    ("double check", |root| root.position.checkers().several()),
    ("a pinned piece moves", |Root { position, .. }| {
        position.legal_moves().iter().any(|mv| position.pinned().contains(mv.from()))
    }),
    ("a castling rook can be taken", |Root { position, .. }| {
        position
            .legal_moves()
            .iter()
            .any(|mv| (position.castling_rooks() & position.them()).contains(mv.to()))
    }),
    ("en passant in check", |root| root.position.en_passant().is_some() && root.position.is_check()),
];

impl Sampler {
    /// A sampler for standard chess, or for Chess960 with each side's back rank drawn separately.
    pub fn new(seed: u64, variant: Variant) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), variant, rare_positions_drawn: 0 }
    }

    /// A random game of up to 200 plies. It favours pawn moves, captures and keeping the right to castle.
    pub fn game(&mut self) -> schlagwerk_position::Game {
        let mut game = schlagwerk_position::Game::from(self.start());
        for _ in 0..self.below(201) {
            let position = game.position();
            let moves = position.legal_moves();
            let Ok(&mv) = moves.choose_weighted(&mut self.rng, |&mv| appeal(position, mv)) else { break };
            game.make(mv);
        }
        game
    }

    /// A position from a game, in which a rare rule applies, and that rule's name. The rules take turns.
    pub fn rare_position(&mut self) -> (Root, &'static str) {
        let (name, applies) = THEMES[self.rare_positions_drawn % THEMES.len()];
        self.rare_positions_drawn += 1;
        loop {
            let game = self.game();
            let mut root = Root::from(game.start());
            let mut candidates = Vec::new();
            for mv in game.moves() {
                root = root.after(mv);
                candidates.extend(applies(&root).then(|| root.clone()));
            }
            if let Some(root) = candidates.choose(&mut self.rng) {
                return (root.clone(), name);
            }
        }
    }

    /// A valid position that need not be reachable: any material from bare kings to a full board, any
    /// checks, and often castling rights and an en passant square.
    pub fn placement(&mut self) -> Root {
        loop {
            if let Ok(root) = Root::new(self.setup()) {
                return root;
            }
        }
    }

    /// Draws 32 bits, whose stream does not depend on the width of `usize`.
    fn below(&mut self, limit: u32) -> usize {
        self.rng.random_range(0..limit) as usize
    }

    fn start(&mut self) -> Position {
        match self.variant {
            Variant::Standard => Position::default(),
            Variant::Chess960 => {
                Position::double_chess960(self.below(960), self.below(960)).unwrap_or_default()
            }
        }
    }

    fn setup(&mut self) -> Setup {
        let mut setup = Setup { turn: Color::wrapping(self.below(2)), ..Setup::default() };
        let most_men = [6, 12, 24, 70][self.below(4)];
        let favourite = [Role::Pawn, Role::wrapping(self.below(5))][self.below(2)];
        for _ in 0..self.below(most_men) {
            let role = if self.below(3) == 0 { favourite } else { Role::wrapping(self.below(5)) };
            let (piece, square) =
                (Piece::new(Color::wrapping(self.below(2)), role), Square::wrapping(self.below(64)));
            if role != Role::Pawn || !Bitboard::BACK_RANKS.contains(square) {
                setup.board.place(piece, square);
            }
        }
        if self.below(3) == 0 {
            self.add_en_passant(&mut setup);
        }
        for color in Color::ALL {
            self.add_king(&mut setup, color);
        }
        setup
    }

    fn add_en_passant(&mut self, setup: &mut Setup) {
        let victim = Square::wrapping(32 + self.below(8)).relative_to(setup.turn);
        let skipped = victim.wrapping_offset(setup.turn.forward());
        setup.board.place(Piece::new(!setup.turn, Role::Pawn), victim);
        setup.board.remove(skipped);
        for square in attacks::pawn(!setup.turn, skipped) {
            if self.below(3) > 0 {
                setup.board.place(Piece::new(setup.turn, Role::Pawn), square);
            }
        }
        setup.en_passant = Some(skipped);
    }

    fn add_king(&mut self, setup: &mut Setup, color: Color) {
        let mut king = Square::wrapping(self.below(64));
        if self.below(2) == 0 {
            let files = match self.variant {
                Variant::Standard => [4, 0, 7],
                Variant::Chess960 => [(); 3].map(|()| self.below(8)),
            };
            let [home, rooks @ ..] = files.map(|file| Square::wrapping(file).relative_to(color));
            king = home;
            for rook in rooks {
                setup.board.place(Piece::new(color, Role::Rook), rook);
                setup.castling_rooks |= rook;
            }
        }
        setup.board.place(Piece::new(color, Role::King), king);
    }
}

fn appeal(position: &Position, mv: Move) -> u32 {
    let (board, rooks) = (position.board(), position.castling_rooks() & position.us());
    let enemy_pawns = board.pieces(!position.turn(), Role::Pawn);
    if rooks.contains(mv.from()) || rooks.any() && mv.from() == position.king(position.turn()) {
        1
    } else if !board.by_role(Role::Pawn).contains(mv.from()) {
        if position.is_noisy(mv) || position.gives_check(mv) { 24 } else { 8 }
    } else if mv.from().distance(mv.to()) == 2 {
        if (enemy_pawns.east() | enemy_pawns.west()).contains(mv.to()) { 200 } else { 6 }
    } else if mv.from().rank().relative_to(position.turn()) == Rank::Second {
        4
    } else {
        24
    }
}
