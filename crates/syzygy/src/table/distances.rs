//! What the values of a DTZ table's part stand for.

use schlagwerk_position::Color;

use super::cursor::Cursor;
use crate::{error::Damage, wdl::Wdl};

/// The bits of a part's flags.
const BLACK_TO_MOVE: u8 = 1;
const HAS_LISTS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_LISTS: u8 = 16;

pub(super) struct Distances {
    flags: u8,
    /// If the part has lists, a value is a place in the one for wins, losses, cursed wins or blessed losses.
    lists: [Box<[u16]>; 4],
}

impl Distances {
    pub(super) fn new(flags: u8) -> Self {
        Self { flags, lists: Default::default() }
    }

    pub(super) fn read_lists(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Damage> {
        if !self.has(HAS_LISTS) {
            return Ok(());
        }
        let wide = self.has(WIDE_LISTS);
        cursor.align(if wide { 2 } else { 1 });
        let mut number = || if wide { cursor.word() } else { cursor.byte().map(u16::from) };
        for list in &mut self.lists {
            *list = (0..number()?).map(|_| number()).collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    /// The side to move in the part's positions.
    #[inline]
    pub(super) fn turn(&self) -> Color {
        if self.has(BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    /// The plies that a value stands for, in a position that is not drawn.
    #[inline]
    pub(super) fn plies(&self, value: u16, wdl: Wdl) -> Option<i32> {
        let (list, in_plies) = match wdl {
            Wdl::Win => (0, self.has(WINS_IN_PLIES)),
            Wdl::Loss => (1, self.has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss => (3, false),
            Wdl::Draw => return None,
        };
        let distance = if self.has(HAS_LISTS) { *self.lists[list].get(usize::from(value))? } else { value };
        Some(i32::from(distance) * if in_plies { 1 } else { 2 })
    }

    #[inline]
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}
