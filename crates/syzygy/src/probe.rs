//! From what the tables store to the truth.
//!
//! To compress well, a table leaves out whatever a short search can find. Where a capture is best, a WDL
//! table may store any worse result; where a zeroing move wins, a DTZ table may store anything; a DTZ table
//! holds only one side to move; and no table knows of en passant.

use schlagwerk_position::{Move, Position, Role, Setup, Stage, with_cpu_features};

use crate::{
    error::{Damage, Error},
    material::{MAX_MEN, Material, Metric, TableName},
    tablebase::Tablebase,
    wdl::Wdl,
};

impl Tablebase {
    /// The result of best play if the halfmove clock were zero, as it is after a capture or a pawn move. It
    /// needs only WDL files, and is the probe for a search; [`Self::verdict`] heeds the clock.
    ///
    /// # Errors
    /// If the position has a castling right or too many men, or a table is missing or damaged.
    #[inline]
    pub fn wdl(&self, position: &Position) -> Result<Wdl, Error> {
        let men = position.board().occupied().len();
        if men > MAX_MEN {
            return Err(Error::TooManyMen(men));
        }
        if position.castling_rooks().any() {
            return Err(Error::Castling);
        }
        self.wdl_between(position, Wdl::Loss, Wdl::Win)
    }

    /// The plies until the winner zeroes the halfmove clock or mates, with best play: positive if the side to
    /// move wins, negative if it loses, and 0 in a draw. The mated side has -1.
    ///
    /// Beyond 100 either way it is a cursed win or a blessed loss, and 100 has been added if the long phase
    /// comes after the next zeroing. Most tables round, so the true distance may be one ply longer, but never
    /// so that the result from a clock of zero changes.
    ///
    /// # Errors
    /// As [`Self::wdl`], for both kinds of file.
    pub fn dtz(&self, position: &Position) -> Result<i32, Error> {
        let wdl = self.wdl(position)?;
        match self.dtz_for_stored_turn(position, wdl)? {
            Some(dtz) => Ok(dtz),
            None => self.dtz_from_replies(position, wdl),
        }
    }

    /// An alpha-beta search of the captures, in which the table's entry stands for all other moves.
    fn wdl_between(&self, position: &Position, mut alpha: Wdl, beta: Wdl) -> Result<Wdl, Error> {
        with_cpu_features(
            #[inline(always)]
            || {
                let board = position.board();
                let victims = board.occupied() - board.by_role(Role::King);
                if victims.is_empty() {
                    return Ok(Wdl::Draw);
                }
                let material = Material::of(board);
                let table = self.table(TableName { material, metric: Metric::Wdl })?;
                let is_attacked = |square| position.attackers(position.turn(), square).any();
                if (victims & position.them()).into_iter().any(is_attacked) || position.en_passant().is_some()
                {
                    alpha = self.best_capture(position, alpha, beta)?;
                    if alpha >= beta || must_take_en_passant(position) {
                        return Ok(alpha);
                    }
                }
                Ok(table.wdl(position, material)?.max(alpha))
            },
        )
    }

    #[inline(never)]
    fn best_capture(&self, position: &Position, mut alpha: Wdl, beta: Wdl) -> Result<Wdl, Error> {
        for &mv in &position.moves(Stage::Noisy) {
            if alpha < beta && position.captured_role(mv).is_some() {
                alpha = alpha.max(-self.wdl_between(&position.after(mv), -beta, -alpha)?);
            }
        }
        Ok(alpha)
    }

    /// The DTZ, unless it has to come from the table and that holds the other side to move.
    fn dtz_for_stored_turn(&self, position: &Position, wdl: Wdl) -> Result<Option<i32>, Error> {
        if wdl == Wdl::Draw || self.best_move_zeroes(position, wdl)? {
            return Ok(Some(wdl.dtz_of_zeroing_move()));
        }
        let material = Material::of(position.board());
        let table = self.table(TableName { material, metric: Metric::Dtz })?;
        let plies = with_cpu_features(
            #[inline(always)]
            || table.plies_before_zeroing(position, material, wdl),
        )?;
        Ok(plies.map(|plies| lengthen(wdl.dtz_of_zeroing_move(), plies)))
    }

    fn best_move_zeroes(&self, position: &Position, wdl: Wdl) -> Result<bool, Error> {
        if wdl < Wdl::Draw {
            // The loser holds out as long as it can, which the table knows, unless en passant alters the result.
            let without_right =
                position.en_passant().map(|_| Setup { en_passant: None, ..position.to_setup() });
            let Some(Ok(without_right)) = without_right.map(Setup::validate) else { return Ok(false) };
            return Ok(self.wdl(&without_right)? != wdl);
        }
        for &mv in &position.legal_moves() {
            if zeroes_clock(position, mv) && -self.wdl(&position.after(mv))? == wdl {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn dtz_from_replies(&self, position: &Position, wdl: Wdl) -> Result<i32, Error> {
        let inconsistent = || {
            let name = TableName { material: Material::of(position.board()), metric: Metric::Dtz };
            self.table(name).map_or_else(|error| error, |table| table.damaged(Damage::Data))
        };
        // The least DTZ is the quickest win or the slowest loss. No zeroing move wins, but the loser may have
        // no other.
        let mut best = (wdl < Wdl::Draw).then(|| wdl.dtz_of_zeroing_move());
        for &mv in position.legal_moves().iter().filter(|&&mv| !zeroes_clock(position, mv)) {
            let after = position.after(mv);
            if after.is_checkmate() {
                return Ok(1);
            }
            let reply = self.wdl(&after)?;
            if (-reply).cmp(&Wdl::Draw) == wdl.cmp(&Wdl::Draw) {
                let dtz = lengthen(-self.dtz_for_stored_turn(&after, reply)?.ok_or_else(inconsistent)?, 1);
                best = Some(best.map_or(dtz, |best| best.min(dtz)));
            }
        }
        best.ok_or_else(inconsistent)
    }
}

/// Whether the position would be stalemate or mate, as the table has it, but for en passant.
#[inline]
fn must_take_en_passant(position: &Position) -> bool {
    position.en_passant().is_some() && position.legal_moves().iter().all(|mv| mv.is_en_passant())
}

pub(crate) fn zeroes_clock(position: &Position, mv: Move) -> bool {
    position.board().by_role(Role::Pawn).contains(mv.from()) || position.them().contains(mv.to())
}

/// The DTZ of the same result, some plies further off.
pub(crate) fn lengthen(dtz: i32, plies: i32) -> i32 {
    dtz + dtz.signum() * plies
}
