//! Algebraic notation on any board, with the spellings that python-chess takes and no others.

use schlagwerk_position::{Bitboard, File, MoveError, Piece, Rank, Role, Square, attacks};

use super::{Action, Kinds, Selection, State};

/// What a SAN move says.
struct Description {
    role: Option<Role>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Role>,
}

impl Description {
    /// The longest move at the start of `text`, and its length.
    #[inline]
    fn parse(text: &[u8]) -> Option<(Self, usize)> {
        let at = |index: usize| char::from(text.get(index).copied().unwrap_or(0));
        let file_at = |index| File::from_char(at(index)).filter(|_| at(index).is_ascii_lowercase());
        let role_at = |index| Role::from_char(at(index)).filter(|&role| role != Role::Pawn);
        let square_at = |index| Some(Square::new(file_at(index)?, Rank::from_char(at(index + 1))?));

        let role = role_at(0).filter(|_| at(0).is_ascii_uppercase());
        let start = usize::from(role.is_some());
        let file = file_at(start);
        let rank = Rank::from_char(at(start + usize::from(file.is_some())));
        let hints_end = start + usize::from(file.is_some()) + usize::from(rank.is_some());
        let target = hints_end + usize::from(matches!(at(hints_end), 'x' | '-'));
        let (file, rank, to, end) = match square_at(target) {
            Some(to) => (file, rank, to, target + 2),
            None => (None, None, square_at(start)?, start + 2),
        };
        let letter = end + usize::from(at(end) == '=');
        let promotion = role_at(letter);
        Some((Self { role, file, rank, to, promotion }, if promotion.is_some() { letter + 1 } else { end }))
    }
}

/// The length of the move at the start of `text`, if it names a target square.
pub(crate) fn san_length(text: &[u8]) -> Option<usize> {
    Description::parse(text).map(|(_, length)| length)
}

impl State {
    /// A legal move, or the null move.
    pub(crate) fn parse_san(&self, text: &str) -> Result<Action, MoveError> {
        let core = text.strip_suffix(['+', '#']).unwrap_or(text);
        let illegal = || MoveError::Illegal(text.into());
        let Some((description, _)) =
            Description::parse(core.as_bytes()).filter(|&(_, length)| length == core.len())
        else {
            return match (core, text) {
                ("O-O" | "0-0", _) => self.castling_on(true).ok_or_else(illegal),
                ("O-O-O" | "0-0-0", _) => self.castling_on(false).ok_or_else(illegal),
                (_, "--" | "Z0" | "0000" | "@@@@") => Ok(Action::NULL),
                _ => Err(MoveError::Malformed(text.into())),
            };
        };
        let Description { role, file, rank, to, promotion } = description;
        let origins = match (role, file, rank) {
            (None, Some(file), Some(rank)) => {
                let found = self.find_move(Square::new(file, rank), to, promotion);
                return found.filter(|action| action.promotion == promotion).ok_or_else(illegal);
            }
            (None, None, _) => self.ours(Role::Pawn) & to.file(),
            (None, ..) => self.ours(Role::Pawn),
            (Some(role), ..) => self.ours(role) & attacks::unblocked(Piece::new(self.turn(), role), to),
        };
        let hinted =
            file.map_or(Bitboard::FULL, Bitboard::file) & rank.map_or(Bitboard::FULL, Bitboard::rank);
        let actions = (origins & hinted).into_iter().map(|from| Action { from, to, promotion, drop: None });
        let mut legal = actions.filter(|&action| !self.us().contains(to) && self.is_legal(action));
        match (legal.next(), legal.next()) {
            (Some(action), None) => Ok(action),
            (Some(_), Some(_)) => Err(MoveError::Ambiguous(text.into())),
            (None, _) => Err(illegal()),
        }
    }

    fn castling_on(&self, kingside: bool) -> Option<Action> {
        let mut found = None;
        let to = self.castling_wings(self.turn())[usize::from(kingside)];
        self.generate(Selection { kinds: Kinds::Castling, to, ..Selection::LEGAL }, |action| {
            found = Some(action)
        });
        found
    }

    /// The legal move between two squares. A pawn becomes a queen unless told otherwise.
    pub(crate) fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Option<Action> {
        let promotes = self.role_at(from) == Some(Role::Pawn) && Bitboard::BACK_RANKS.contains(to);
        let action =
            Action { from, to, promotion: promotion.or(promotes.then_some(Role::Queen)), drop: None };
        Some(self.in_mode(action, self.fields.chess960)).filter(|&action| self.is_legal(action))
    }

    /// A move in short or long algebraic notation; `None` if there is no piece to move.
    pub(crate) fn algebraic(&self, action: Action, long: bool) -> Option<String> {
        if action == Action::NULL {
            return Some("--".into());
        }
        let mut text = match action.drop {
            Some(Role::Pawn) => format!("@{}", action.to),
            Some(_) => action.to_string(),
            None if !self.is_castling(action) => self.describe(action, long)?,
            None if action.to.file() < action.from.file() => "O-O-O".into(),
            None => "O-O".into(),
        };
        let next = self.after(action)?;
        if next.checkers().any() {
            text.push(if next.has_legal_moves() { '+' } else { '#' });
        }
        Some(text)
    }

    fn describe(&self, action: Action, long: bool) -> Option<String> {
        let (Action { from, to, promotion, .. }, captures) = (action, self.is_capture(action));
        let role = self.role_at(from)?;
        let (names_file, names_rank) = if long {
            (true, true)
        } else if role == Role::Pawn {
            (captures, false)
        } else {
            let mut rivals = Bitboard::EMPTY;
            let others = Selection { from: self.ours(role) - from, to: to.into(), ..Selection::LEGAL };
            self.generate(others, |other| rivals |= other.from);
            let shares_file = (rivals & from.file()).any();
            (rivals.any() && (!shares_file || (rivals & from.rank()).any()), shares_file)
        };
        let letter = |role: Role| role.char().to_ascii_uppercase();
        let parts = [
            (role != Role::Pawn).then(|| letter(role)),
            names_file.then(|| from.file().char()),
            names_rank.then(|| from.rank().char()),
            if captures { Some('x') } else { long.then_some('-') },
            Some(to.file().char()),
            Some(to.rank().char()),
            promotion.map(|_| '='),
            promotion.map(letter),
        ];
        Some(parts.into_iter().flatten().collect())
    }
}
