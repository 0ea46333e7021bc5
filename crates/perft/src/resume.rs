//! Counting the pieces that a checkpoint lacks.

use std::time::{Duration, Instant};

use schlagwerk_position::Move;

use crate::{
    Checkpoint, Error, Perft, checkpoint::Content, measure::Measure, merge::Share, snapshot::Snapshot,
    stats::KINDS, walk::LEAVES,
};

impl Perft {
    /// Counts the pieces that a checkpoint lacks, recording them as they are done, and divides its job.
    ///
    /// # Errors
    /// As [`count`](crate::count), and if the checkpoint cannot be written.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<Vec<(Move, u128)>, Error> {
        match checkpoint.content() {
            Content::Leaves => self.count_pending(&LEAVES, checkpoint)?,
            Content::Stats => self.count_pending(&KINDS, checkpoint)?,
        }
        checkpoint.divide()
    }

    fn count_pending<const N: usize>(
        &self,
        measure: &Measure<N>,
        checkpoint: &Checkpoint,
    ) -> Result<(), Error> {
        let (pending, pieces, depth) =
            (checkpoint.pending(), checkpoint.plan().pieces(), checkpoint.plan().piece_depth());
        let Some(job) = self.job(measure, depth) else {
            let count = |&piece: &usize| {
                checkpoint.record_all(&[piece], &[self.count_alone(measure, &pieces[piece], depth)?])
            };
            return self.map_pieces(&pending, count).map(drop);
        };
        let (job, mut pending, mut size) = (job.remembering(), &pending[..], 1);
        let share_each = 1.0 / pending.len() as Share;
        while let Some(batch @ [_, ..]) = pending.split_off(..size.min(pending.len())) {
            // WebAssembly has no clock, and no files either.
            let start = (!cfg!(target_family = "wasm")).then(Instant::now);
            let roots: Vec<_> = batch.iter().map(|&piece| Snapshot::new(&pieces[piece])).collect();
            checkpoint.record_all(batch, &job.count(&roots, depth, share_each * batch.len() as Share)?)?;
            size = next_size(batch.len(), start.map_or(Duration::ZERO, |start| start.elapsed()));
        }
        Ok(())
    }
}

/// The more pieces are counted together, the more is merged, and the more a kill loses.
fn next_size(size: usize, time: Duration) -> usize {
    match time.as_millis() {
        0..50 => 8 * size,
        50..30_000 => 2 * size,
        30_000..120_000 => size,
        _ => size.div_ceil(2),
    }
}
