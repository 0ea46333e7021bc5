//! Filling an array row by row, on as many threads as pay.

use std::{num::NonZeroUsize, sync::Arc};

use rayon::prelude::*;
use schlagwerk_position::{SimdLevel, fearless_simd::dispatch};
use schlagwerk_runtime::Pool;

use crate::{Error, error::expect_length};

/// Work is measured in bytes written. This much takes about as long as waking a thread.
const SHARE: usize = 1 << 20;
/// What a row costs beside its bytes: making a move, or listing some.
const ROW_COST: usize = 2048;

/// Serves all who want a thread for each core, so that making a batch starts none.
static ALL_CORES: Pool = Pool::new();

#[derive(Clone, Debug)]
pub(crate) struct Workers {
    own: Option<(NonZeroUsize, Arc<Pool>)>,
    level: SimdLevel,
}

impl Workers {
    pub(crate) fn new(threads: Option<NonZeroUsize>, level: SimdLevel) -> Self {
        Self { own: threads.map(|count| (count, Arc::default())), level }
    }

    /// Has `write` fill `width` values of `out` for each item. Mark it `#[inline(always)]`, so that it is compiled
    /// for the instruction set.
    pub(crate) fn fill<I: Sync, T: Send>(
        &self,
        items: &[I],
        out: &mut [T],
        width: usize,
        write: impl Fn(&I, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        expect_length(items.len().saturating_mul(width), out.len())?;
        if out.is_empty() {
            return Ok(());
        }
        let work = |(items, out): (&[I], &mut [T])| {
            dispatch!(self.level.token(), _ => for (item, row) in items.iter().zip(out.chunks_exact_mut(width)) {
                write(item, row);
            });
        };
        let rows = SHARE.div_ceil(ROW_COST + width * size_of::<T>());
        let (threads, pool) =
            self.own.as_ref().map_or((None, &ALL_CORES), |(count, pool)| (Some(count.get()), pool));
        let share_out = || items.par_chunks(rows).zip(out.par_chunks_mut(rows * width)).for_each(work);
        // This thread does the work of those that the system refuses.
        if threads == Some(1) || items.len() < 3 * rows || pool.install(threads, share_out).is_err() {
            work((items, out));
        }
        Ok(())
    }
}
