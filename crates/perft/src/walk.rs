//! Counting leaves on one thread, with nothing merged.

use std::cell::RefCell;

use schlagwerk_position::Position;

use crate::{
    Error, Method, Options, children::Children, leaves::LeafCounter, measure::Measure, snapshot::Snapshot,
};

/// The leaves, and nothing else.
pub(crate) const LEAVES: Measure<1> = Measure { base_depth: BASE_DEPTH, count_base, count_alone };

const BASE_DEPTH: u32 = 3;

/// The trees of that depth that are counted between two looks at the stop.
const BASE_BATCH: usize = 4096;

#[derive(Default)]
struct Buffers {
    counter: LeafCounter,
    fields: Vec<[u64; 9]>,
}

thread_local! {
    static BUFFERS: RefCell<Box<Buffers>> = RefCell::default();
}

fn count_base(
    options: &Options,
    _: &mut Children,
    positions: &[Snapshot],
    counts: &mut [[u32; 1]],
) -> Result<(), Error> {
    if options.method == Method::Make {
        for (position, [count]) in positions.iter().zip(counts) {
            options.check_stop()?;
            *count = count_alone(&position.to_position(), BASE_DEPTH, options)?[0] as u32;
        }
        return Ok(());
    }
    BUFFERS.with_borrow_mut(|buffers| {
        let Buffers { counter, fields } = &mut **buffers;
        for (positions, counts) in positions.chunks(BASE_BATCH).zip(counts.chunks_mut(BASE_BATCH)) {
            options.check_stop()?;
            fields.clear();
            fields.extend(positions.iter().map(|position| position.fields()));
            counter.count_each(fields, counts.as_flattened_mut(), options.simd);
        }
        Ok(())
    })
}

fn count_alone(position: &Position, depth: u32, options: &Options) -> Result<[u128; 1], Error> {
    // This spares a tiny job the counter's buffers.
    if depth == 0 {
        return Ok([1]);
    }
    BUFFERS
        .with_borrow_mut(|buffers| Ok([walk(&mut buffers.counter, &mut position.clone(), depth, options)?]))
}

fn walk(
    counter: &mut LeafCounter,
    position: &mut Position,
    depth: u32,
    options: &Options,
) -> Result<u128, Error> {
    if depth <= LeafCounter::MAX_DEPTH {
        return counter.count(position, depth, options);
    }
    options.check_stop()?;
    let mut sum = 0u128;
    for &mv in &position.legal_moves() {
        let undo = position.make(mv);
        sum = sum.checked_add(walk(counter, position, depth - 1, options)?).ok_or(Error::Overflow)?;
        position.unmake(undo);
    }
    Ok(sum)
}
