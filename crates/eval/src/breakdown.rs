//! The evaluation, piece by piece.

use std::fmt;

use schlagwerk_position::{Color, Diagram, Piece, Position, Square};

use crate::{
    Category, Term,
    endgame::{Outlook, sign},
    ledger::Ledger,
    survey::Survey,
    term::Score,
};

const CATEGORIES: usize = Category::ALL.len();

/// What one piece is worth where it stands, in centipawns from its owner's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceValue {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
    parts: [i32; CATEGORIES],
}

impl PieceValue {
    /// One part of the value.
    pub fn part(&self, category: Category) -> i32 {
        self.parts[category as usize]
    }

    /// The sum of the parts.
    pub fn value(&self) -> i32 {
        self.parts.iter().sum()
    }
}

/// A score with its reasons. White's pieces, less Black's, plus the terms, are exactly the total. It displays
/// as a board of values and a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    /// Every piece, from a1 to h8.
    pub pieces: Vec<PieceValue>,
    /// The whole-position terms, from White's view: `tempo`, `scaling` of drawish endings, `mating` a bare
    /// king, and the `rounding` that comes of giving each part in whole centipawns.
    pub terms: [(&'static str, i32); 4],
    /// The score from White's view, as [`evaluate`](crate::evaluate) gives it.
    pub total: i32,
}

struct Accounts {
    by_square: [[Score; CATEGORIES]; 64],
    balance: Score,
}

impl Ledger for Accounts {
    fn credit_times(&mut self, color: Color, square: Square, term: &Term, index: usize, times: usize) {
        self.by_square[square][term.category as usize] += term.scores[index] * times;
        self.balance.credit_times(color, square, term, index, times);
    }
}

impl Breakdown {
    /// Evaluates a position.
    pub fn new(position: &Position) -> Self {
        let accounts =
            Accounts { by_square: [[Score::default(); CATEGORIES]; 64], balance: Score::default() };
        let Accounts { by_square, balance } = Survey::new(position, accounts).complete();
        let outlook = Outlook::new(position, balance);
        let value = |(piece, square)| PieceValue {
            piece,
            square,
            parts: by_square[square].map(|part| outlook.taper(part)),
        };
        let pieces: Vec<PieceValue> = position.board().iter().map(value).collect();

        let listed: i32 = pieces.iter().map(|piece| piece.value() * sign(piece.piece.color())).sum();
        let exact = outlook.taper(balance);
        let scaling = outlook.scaled(exact + outlook.tempo) - (exact + outlook.tempo);
        let terms = [
            ("tempo", outlook.tempo),
            ("scaling", scaling),
            ("mating", outlook.mating),
            ("rounding", exact - listed),
        ];
        Self { pieces, terms, total: outlook.total(balance) }
    }

    /// The piece on a square.
    pub fn piece(&self, square: Square) -> Option<&PieceValue> {
        self.pieces.iter().find(|piece| piece.square == square)
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |square| {
            self.piece(square).map_or(".".into(), |piece| format!("{} {}", piece.piece.char(), piece.value()))
        };
        write!(f, "{}\n\n{:16}{:>6}", Diagram { width: 7, cell }, "", "value")?;
        Category::ALL.iter().try_for_each(|category| write!(f, "{:>10}", category.name()))?;
        let mut pieces = self.pieces.clone();
        pieces.sort_by_key(|piece| (piece.piece.color(), std::cmp::Reverse(piece.piece.role())));
        for piece in pieces {
            write!(f, "\n{} {:13}{:>6}", piece.square, piece.piece.to_string(), piece.value())?;
            piece.parts.iter().try_for_each(|part| write!(f, "{part:>10}"))?;
        }
        let side = |color| {
            self.pieces
                .iter()
                .filter(|piece| piece.piece.color() == color)
                .map(PieceValue::value)
                .sum::<i32>()
        };
        writeln!(
            f,
            "\n\n{:16}{:>+6}\n{:16}{:>+6}",
            "white's pieces",
            side(Color::White),
            "black's pieces",
            -side(Color::Black)
        )?;
        self.terms.iter().try_for_each(|(name, value)| writeln!(f, "{name:16}{value:>+6}"))?;
        write!(f, "{:16}{:>+6} centipawns, from White's view", "total", self.total)
    }
}
