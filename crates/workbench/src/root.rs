//! A position as it is shown to another program.

use std::fmt;

use schlagwerk_position::{FenStyle, Move, Position, Role, Setup, SetupError, Square, Variant};

/// A position that remembers the square a pawn has just skipped even if no capture there is legal: that is
/// where other generators go wrong. It displays as FEN, with Shredder castling letters for Chess960.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Root {
    /// The position.
    pub position: Position,
    /// The en passant field of its FEN.
    pub skipped: Option<Square>,
}

impl Root {
    /// The root that a setup describes, less the rights that its board rules out.
    ///
    /// # Errors
    /// If the setup is not a position.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let skipped = setup.en_passant.xor(setup.repairs().en_passant);
        Ok(Self { position: setup.validate()?, skipped })
    }

    /// The root after a legal move.
    ///
    /// # Panics
    /// In a debug build, if the move is not legal.
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        let is_pawn = self.position.board().by_role(Role::Pawn).contains(mv.from());
        let skipped = mv.from().wrapping_offset(self.position.turn().forward());
        let is_double_push = is_pawn && mv.from().distance(mv.to()) == 2;
        Self { position: self.position.after(mv), skipped: is_double_push.then_some(skipped) }
    }

    /// The root after legal moves.
    ///
    /// # Panics
    /// In a debug build, if a move is not legal.
    #[must_use]
    pub fn after_line(&self, line: &[Move]) -> Self {
        line.iter().fold(self.clone(), |root, &mv| root.after(mv))
    }

    /// A line of moves from here, in the notation that a program is sent.
    pub fn notate(&self, line: &[Move]) -> String {
        line.iter().map(|mv| mv.uci(self.position.variant()).to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The root in a form that can be edited.
    pub fn to_setup(&self) -> Setup {
        Setup { en_passant: self.skipped, ..self.position.to_setup() }
    }

    /// Whether the material, the checks, the last double push and the halfmove clock could have come about in a
    /// game that ends at the fifty-move rule. It does not prove that the position is reachable.
    pub fn is_plausible(&self) -> bool {
        let (position, board) = (&self.position, self.position.board());
        let has_possible_material = |color| {
            let count = |role| board.pieces(color, role).len();
            let at_start = [(Role::Knight, 2), (Role::Bishop, 2), (Role::Rook, 2), (Role::Queen, 1)];
            let promoted: usize =
                at_start.iter().map(|&(role, usual)| count(role).saturating_sub(usual)).sum();
            count(Role::Pawn) + promoted <= 8
        };
        let leapers = position.checkers() - board.diagonal_sliders() - board.straight_sliders();
        let push_can_be_undone = |skipped: Square| {
            let (mut setup, forward) = (position.to_setup(), position.turn().forward());
            let pawn = setup.board.remove(skipped.wrapping_offset(-forward));
            (setup.turn, setup.en_passant) = (!setup.turn, None);
            pawn.is_some_and(|pawn| setup.board.place(pawn, skipped.wrapping_offset(forward)).is_none())
                && setup.validate().is_ok()
        };
        has_possible_material(position.turn())
            && has_possible_material(!position.turn())
            && position.checkers().len() <= 2
            && !leapers.several()
            && position.halfmove_clock() <= 100
            && self.skipped.is_none_or(push_can_be_undone)
    }
}

impl From<Position> for Root {
    fn from(position: Position) -> Self {
        Self { skipped: position.en_passant(), position }
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_chess960 = self.position.variant() == Variant::Chess960;
        let fen = self.position.fen(if is_chess960 { FenStyle::Shredder } else { FenStyle::XFen });
        let mut fields: Vec<String> = fen.split(' ').map(String::from).collect();
        if let Some(square) = self.skipped {
            fields[3] = square.to_string();
        }
        f.write_str(&fields.join(" "))
    }
}
