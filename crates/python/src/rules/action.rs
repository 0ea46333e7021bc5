//! A move that need not be legal, or even possible.

use std::fmt;

use schlagwerk_position::{Role, Square, UciMove};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
    /// A piece that is put on `to` from outside the board.
    pub(crate) drop: Option<Role>,
}

impl Action {
    pub(crate) const NULL: Self = Self::new(Square::A1, Square::A1);

    pub(crate) const fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None, drop: None }
    }

    pub(crate) fn is_plain(self) -> bool {
        self.promotion.is_none() && self.drop.is_none()
    }

    pub(crate) fn uci(self) -> UciMove {
        UciMove { from: self.from, to: self.to, promotion: self.promotion }
    }

    /// Reads UCI notation, in lower case, or a drop such as `Q@e4`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let &[letter, b'@', _, _] = text.as_bytes() {
            let to = text.get(2..).filter(|name| !has_capitals(name))?.parse().ok()?;
            return Some(Self { drop: Some(Role::from_char(letter.into())?), ..Self::new(to, to) });
        }
        let action = Self::from(text.parse::<UciMove>().ok().filter(|_| !has_capitals(text))?);
        (action.from != action.to || action.from == Square::A1).then_some(action)
    }
}

fn has_capitals(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_uppercase())
}

impl From<UciMove> for Action {
    fn from(UciMove { from, to, promotion }: UciMove) -> Self {
        Self { from, to, promotion, drop: None }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.drop {
            Some(role) => write!(f, "{}@{}", role.char().to_ascii_uppercase(), self.to),
            None => self.uci().fmt(f),
        }
    }
}
