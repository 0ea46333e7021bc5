//! Holding move numbers against the moves, which shows when moves are lost or games have run together.

use schlagwerk_position::{Color, Position};

use crate::{
    Problem, Remark,
    lexer::{Lexer, Token},
    log::Log,
    text::excerpt,
};

/// With this lead no number fits, so the first one settles it.
const UNSETTLED: i64 = i64::MIN;

/// The move whose turn it is: twice its number, plus one if it is Black's.
#[derive(Clone, Copy)]
pub(crate) struct Due(i64);

impl Due {
    #[inline(always)]
    pub(crate) fn at(position: &Position) -> Self {
        Self(2 * i64::from(position.fullmove_number()) + position.turn() as i64)
    }

    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Debug)]
pub(crate) struct Numbering {
    /// How far the text's numbers are ahead of the position's.
    lead: i64,
    is_noted: bool,
}

impl Numbering {
    /// A game from a `FEN` tag may begin at any number, since few writers make the two agree.
    pub(crate) fn new(has_fen: bool) -> Self {
        Self { lead: if has_fen { UNSETTLED } else { 0 }, is_noted: false }
    }

    #[inline(always)]
    pub(crate) fn fits(&self, Due(ply): Due, number: u32, is_blacks: bool) -> bool {
        (i64::from(number) - (ply >> 1) == self.lead) & !(is_blacks & (ply & 1 == 0))
    }

    /// Decides what the number that `lexer` has just read, and that does not fit, means.
    #[cold]
    pub(crate) fn explain(
        &mut self,
        position: &Position,
        number: u32,
        is_blacks: bool,
        lexer: Lexer<'_>,
        log: &mut Log,
    ) -> Result<(), Problem> {
        let is_wrong_side = is_blacks && position.turn() == Color::White;
        let spelt = || excerpt(lexer.spelt());
        if self.lead == UNSETTLED && !is_wrong_side {
            if lexer.depth == 0 {
                self.lead = lead(position, number);
            }
            return Ok(());
        }
        if lexer.depth > 0 {
            // Engines number their lines from 1, so in a side line only the side counts.
            if is_wrong_side {
                return Err(Problem::MissingMoves(spelt()));
            }
        } else {
            let (moves, next) = up_to_next_number(lexer);
            let full_moves = (moves + position.turn().index() as i64) / 2;
            let is_slip = next.is_some_and(|next| lead(position, next) - full_moves == self.lead);
            match () {
                _ if moves == 0 => return Ok(()),
                _ if is_slip => {}
                _ if is_wrong_side || lead(position, number) > self.lead => {
                    return Err(Problem::MissingMoves(spelt()));
                }
                _ if number == 1 => return Err(Problem::MergedGames),
                _ => self.lead = lead(position, number),
            }
        }
        if !std::mem::replace(&mut self.is_noted, true) {
            log.note(lexer.text, lexer.start, Remark::MoveNumber(spelt()));
        }
        Ok(())
    }
}

#[inline(always)]
fn lead(position: &Position, number: u32) -> i64 {
    i64::from(number) - i64::from(position.fullmove_number())
}

/// The main line's next number, and how many moves come before it.
fn up_to_next_number(mut lexer: Lexer<'_>) -> (i64, Option<u32>) {
    let mut moves = 0;
    loop {
        match lexer.next_token() {
            Token::End => return (moves, None),
            Token::Number { number, .. } if lexer.depth == 0 => return (moves, Some(number)),
            Token::Word(_) if lexer.depth == 0 => moves += 1,
            _ => {}
        }
    }
}
