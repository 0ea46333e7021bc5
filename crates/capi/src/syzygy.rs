//! Syzygy tablebases.

use std::{ffi::c_char, mem::MaybeUninit, sync::Arc};

use schlagwerk_syzygy::{Error, Tablebase, Verdict};

use crate::{
    bitboards::SchlagwerkBitboards,
    engine::SchlagwerkSearcher,
    moves::{SchlagwerkMove, read_game},
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, guard, read_text, required, write_all},
};

/// A set of Syzygy tables, which any number of threads may probe at once. A probe fails with
/// `SCHLAGWERK_STATUS_NOT_FOUND` if the position has a castling right or no table, and with
/// `SCHLAGWERK_STATUS_BAD_FILE` if a table is damaged.
pub struct SchlagwerkTablebase(Arc<Tablebase>);

/// What best play gives the side to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SchlagwerkVerdict {
    /// 2 is a win, 0 a draw and -2 a loss. 1 and -1 are a win and a loss that the fifty-move rule makes draws.
    pub wdl: i32,
    /// The plies until the winner captures, moves a pawn or mates; negative for the loser, and 0 in a draw.
    pub dtz: i32,
}

/// A legal move, and what it is worth.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SchlagwerkRankedMove {
    /// What it gives the side that plays it. The move itself counts as one ply.
    pub verdict: SchlagwerkVerdict,
    /// Always playing some move of the highest rank wins every won position within the fifty-move rule.
    pub rank: i32,
    /// The move.
    pub mv: SchlagwerkMove,
}

fn to_c(Verdict { wdl, dtz }: Verdict) -> SchlagwerkVerdict {
    SchlagwerkVerdict { wdl: wdl as i32, dtz }
}

fn status(error: Error) -> SchlagwerkStatus {
    match error {
        Error::Unreadable { .. } | Error::Damaged { .. } => SchlagwerkStatus::BadFile.because(error),
        _ => SchlagwerkStatus::NotFound.because(error),
    }
}

/// Lists the tables of some folders, separated as in PATH or by semicolons. Each file is opened on first use.
/// `schlagwerk_tablebase_free` frees the set. A folder that cannot be listed is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_tablebase_open(
    folders: *const c_char,
    tablebase: Option<&mut MaybeUninit<*mut SchlagwerkTablebase>>,
) -> SchlagwerkStatus {
    answer(tablebase, || {
        // SAFETY: the header's contract.
        let (folders, mut tablebase) = (unsafe { read_text(folders) }?, Tablebase::new());
        tablebase.add_directories(&*folders).into_iter().try_for_each(Err).map_err(status)?;
        Ok(Box::into_raw(Box::new(SchlagwerkTablebase(tablebase.into()))))
    })
}

/// Frees a set that no call is using. A searcher that has it keeps its tables. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_tablebase_free(tablebase: Option<Box<SchlagwerkTablebase>>) {
    drop(tablebase);
}

/// The most men, kings included, in any of the WDL tables; 0 if there is none, or the set is null.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_tablebase_max_men(tablebase: Option<&SchlagwerkTablebase>) -> usize {
    tablebase.map_or(0, |tablebase| tablebase.0.max_men())
}

/// The `wdl` of a verdict if the halfmove clock were zero. It needs only WDL files, and is the probe for a search.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_tablebase_wdl(
    tablebase: Option<&SchlagwerkTablebase>,
    position: Option<&SchlagwerkPosition>,
    wdl: Option<&mut MaybeUninit<i32>>,
) -> SchlagwerkStatus {
    answer(wdl, || Ok(required(tablebase)?.0.wdl(&required(position)?.0).map_err(status)? as i32))
}

/// `schlagwerk_tablebase_wdl` for another program's board.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_tablebase_wdl_of_bitboards(
    tablebase: Option<&SchlagwerkTablebase>,
    bitboards: Option<&SchlagwerkBitboards>,
    wdl: Option<&mut MaybeUninit<i32>>,
) -> SchlagwerkStatus {
    answer(wdl, || Ok(required(tablebase)?.0.wdl(&required(bitboards)?.position()?).map_err(status)? as i32))
}

/// The result and the distance to zeroing, heeding the position's halfmove clock.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_tablebase_verdict(
    tablebase: Option<&SchlagwerkTablebase>,
    position: Option<&SchlagwerkPosition>,
    verdict: Option<&mut MaybeUninit<SchlagwerkVerdict>>,
) -> SchlagwerkStatus {
    answer(verdict, || required(tablebase)?.0.verdict(&required(position)?.0).map(to_c).map_err(status))
}

/// Ranks the legal moves, from the best, of the position that `count` moves lead to from `start`. Those count for
/// repetitions, and may be null if there are none. `length` is written even if the buffer is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_tablebase_rank_moves(
    tablebase: Option<&SchlagwerkTablebase>,
    start: Option<&SchlagwerkPosition>,
    moves: *const SchlagwerkMove,
    count: usize,
    ranked: *mut SchlagwerkRankedMove,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> SchlagwerkStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let game = unsafe { read_game(start, moves, count) }?;
        let list = required(tablebase)?.0.rank_moves(&game).map_err(status)?.into_iter();
        let list: Vec<_> = list
            .map(|it| SchlagwerkRankedMove { verdict: to_c(it.verdict), rank: it.rank, mv: it.mv.bits() })
            .collect();
        required(length)?.write(list.len());
        // SAFETY: the header's contract.
        unsafe { write_all(&list, ranked, capacity) }
    })
}

/// Has a searcher consult a tablebase, or with null none. A win that it knows scores 20000, less the plies until
/// the line enters the tablebase. It waits for a search that is in progress.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_searcher_set_tablebase(
    searcher: Option<&SchlagwerkSearcher>,
    tablebase: Option<&SchlagwerkTablebase>,
) -> SchlagwerkStatus {
    guard(|| {
        required(searcher)
            .map(|searcher| searcher.lock().set_tablebase(tablebase.map(|it| it.0.clone() as _)))
    })
}
