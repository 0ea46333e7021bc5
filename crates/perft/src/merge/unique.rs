//! Counting distinct positions, ply by ply.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use schlagwerk_memory::OutOfMemory;
use schlagwerk_position::{MAX_MOVES, Position};

use super::{
    budget::MIB,
    crew::{Crew, Share, Tracker},
    edges::{EDGE_BYTES, Sorter},
    frontier::{Edge, Frontier},
    halt::Halt,
    scratch::{Scratch, TYPICAL_GROWTH},
};
use crate::{
    Error,
    children::{Children, ENOUGH, Selection},
    options::DEFAULT_LIMIT_MIB,
    snapshot::{Key, Snapshot},
};

/// The edges that are worth a thread.
const RUN: usize = 256;

/// The distinct positions `depth` plies below a position.
pub(crate) fn unique(crew: &Crew, position: &Position, depth: u32) -> Result<u64, Error> {
    let mut parents = Frontier::of(&crew.budget, &[Snapshot::new(position)]).ok_or(OutOfMemory(1))?;
    let (mut len, mut growth) = (1, position.count_moves() as f64);
    for plies_left in (1..=depth).rev() {
        // Sorting by the mover's pieces is fastest, but if it has few placements their buckets outgrow a set.
        let mut key = Key::Mover;
        let (children, new_len) = loop {
            let limit = crew.budget.limit();
            match next_ply(crew, &parents, key, plies_left > 1) {
                Ok(next) => break next,
                // The system has refused some memory, and less may do.
                Err(Halt::Full) if crew.budget.limit() < limit => {}
                Err(Halt::Full) if key == Key::Mover => key = Key::Whole,
                Err(Halt::Full) => return Err(refusal(crew, len, growth, plies_left)),
                Err(Halt::Failed(error)) => return Err(error),
            }
        };
        (parents, len, growth) = (children, new_len, new_len as f64 / len.max(1) as f64);
    }
    Ok(len as u64)
}

/// The distinct children if they are to be kept, and their number.
fn next_ply(crew: &Crew, parents: &Frontier, key: Key, keeps: bool) -> Result<(Frontier, usize), Halt> {
    let mut sorter = Sorter::new(crew, parents, key)?;
    let free = crew.budget.free();
    let edge_bytes = (sorter.left() * EDGE_BYTES).min(free / 8);
    let most = if keeps { parents.len().saturating_mul(MAX_MOVES) } else { 0 };
    let capacity = most.min((free - edge_bytes) / size_of::<Snapshot>());
    let mut children = Frontier::with_capacity(&crew.budget, capacity).ok_or(Halt::Full)?;
    let (len, tracker, share_each) = (AtomicUsize::new(0), Tracker::default(), 1.0 / sorter.left() as Share);
    while sorter.left() > 0 {
        let part = sorter.next_part(crew.budget.free() / EDGE_BYTES)?;
        // No bucket is cut, so equal positions are in one run.
        crew.share(part.edges().len() / RUN / 4, sorter.runs(&part, RUN..usize::MAX), |scratch, run| {
            merge_exactly(crew, scratch, parents, run)?;
            len.fetch_add(scratch.targets.positions().len(), Relaxed);
            if keeps {
                children.append(scratch.targets.positions()).ok_or(Halt::Full)?;
            }
            tracker.advance(crew, share_each * run.len() as Share);
            Ok::<_, Halt>(())
        })?;
    }
    children.shrink();
    Ok((children, len.into_inner()))
}

/// Leaves the distinct positions that a run leads to in the thread's targets.
fn merge_exactly(
    crew: &Crew,
    scratch: &mut Scratch,
    parents: &Frontier,
    run: &[AtomicU64],
) -> Result<(), Halt> {
    let Scratch { children, targets, parents: whole_families, .. } = scratch;
    // Nothing else is in the thread's buffers, and a floor keeps small jobs possible in any memory.
    let (simd, capacity) = (crew.options.simd, (2 * crew.scratch_capacity()).max(1 << 14));
    targets.reset((TYPICAL_GROWTH / 2 * run.len()).min(capacity)).map_err(Error::from)?;
    let mut add = |children: &mut Children| {
        children.drop_idle_en_passant();
        targets.add(simd, children).map_err(Error::from)?;
        if targets.exceeds(capacity) { Err(Halt::Full) } else { Ok(()) }
    };
    for edges in run.chunks(ENOUGH) {
        let (edges, is_family) =
            (edges.iter().map(Edge::load), |edge: &Edge| edge.payload == Edge::QUIET_MOVES);
        children.of_pairs(simd, parents.with_moves(edges.clone().filter(|edge| !is_family(edge))));
        add(children)?;
        whole_families.clear();
        whole_families.extend(parents.get(edges.filter(is_family).map(|edge| edge.parent)));
        let mut rest = &whole_families[..];
        while !rest.is_empty() {
            rest = &rest[children.of_first(simd, rest, Selection::Quiet)..];
            add(children)?;
        }
    }
    Ok(())
}

/// Estimates the memory for the plies that are left, if they go on growing as the last one did.
fn refusal(crew: &Crew, len: usize, growth: f64, plies_left: u32) -> Error {
    let growth = growth.max(1.0);
    let positions = len as f64 * growth.powf((plies_left - 1).into()) * (1.0 + 1.0 / growth);
    let mib = (1.5 * positions * size_of::<Snapshot>() as f64 / MIB as f64).ceil() as u64;
    if crew.budget.was_cut_by_system() {
        return OutOfMemory(mib as usize).into();
    }
    let allowed_mib = crew.options.hash_mib.unwrap_or(DEFAULT_LIMIT_MIB);
    Error::NeedsMemory { needed_mib: mib.max(2 * allowed_mib as u64), allowed_mib }
}
