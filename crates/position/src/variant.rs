//! Standard chess or Chess960.

/// The castling mode: how a FEN's `KQkq` is read, and how castling is written. The rules are the same either
/// way. It is declared once, when a position is [read](crate::Setup::from_fen), and a [`Game`](crate::Game)
/// keeps it.
#[doc(alias = "CastlingMode")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variant {
    /// The king starts on the e-file and the rooks in the corners, and the king moves two squares (`e1g1`).
    #[default]
    Standard,
    /// `KQkq` name the outermost rooks, and the king takes its own rook (`e1h1`).
    Chess960,
}

impl Variant {
    /// The mode that a flag such as `UCI_Chess960` declares.
    pub const fn chess960_if(is_chess960: bool) -> Self {
        if is_chess960 { Self::Chess960 } else { Self::Standard }
    }
}
