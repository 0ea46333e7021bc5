//! The upper plies of a tree, on one thread.

use std::cell::RefCell;

use schlagwerk_position::Position;

use crate::{Error, Options, leaves::LeafCounter, snapshot::Snapshot, table::Table};

/// Smaller trees are counted faster than they are looked up.
pub(crate) const MIN_HASHED_DEPTH: u32 = 3;

thread_local! {
    static COUNTER: RefCell<Box<LeafCounter>> = RefCell::default();
}

/// The leaves `depth` plies below a position.
pub(crate) fn count(
    position: &Position,
    depth: u32,
    options: &Options,
    table: Option<&Table>,
) -> Result<u128, Error> {
    // This spares a tiny job the counter's buffers.
    if depth == 0 {
        return Ok(1);
    }
    COUNTER.with_borrow_mut(|counter| {
        let mut walk = Walk { position: position.clone(), options, counter };
        match table {
            Some(table) if depth >= MIN_HASHED_DEPTH => {
                walk.hashed(table, Snapshot::new(position).key(depth), depth)
            }
            _ => walk.plain(depth),
        }
    })
}

struct Walk<'a> {
    position: Position,
    options: &'a Options,
    counter: &'a mut LeafCounter,
}

impl Walk<'_> {
    fn plain(&mut self, depth: u32) -> Result<u128, Error> {
        if depth <= LeafCounter::MAX_DEPTH {
            return Ok(self.counter.count(&self.position, depth, self.options)?.into());
        }
        self.sum_children(|walk, _| walk.plain(depth - 1))
    }

    fn hashed(&mut self, table: &Table, key: u128, depth: u32) -> Result<u128, Error> {
        if let Some(count) = table.get(key) {
            return Ok(count);
        }
        let count = if depth == MIN_HASHED_DEPTH {
            self.plain(depth)?
        } else {
            self.hashed_children(table, depth - 1)?
        };
        table.insert(key, count);
        Ok(count)
    }

    /// All the children's buckets are asked for first, so that their cache misses overlap.
    #[inline(never)]
    fn hashed_children(&mut self, table: &Table, depth: u32) -> Result<u128, Error> {
        let moves = self.position.legal_moves();
        let mut keys = Vec::with_capacity(moves.len());
        for &mv in &moves {
            let undo = self.position.make(mv);
            keys.push(Snapshot::new(&self.position).key(depth));
            self.position.unmake(undo);
        }
        keys.iter().for_each(|&key| table.prefetch(key));
        self.sum_children(|walk, child| walk.hashed(table, keys[child], depth))
    }

    /// Adds up `count` over the children, which it is given the number of.
    fn sum_children(
        &mut self,
        mut count: impl FnMut(&mut Self, usize) -> Result<u128, Error>,
    ) -> Result<u128, Error> {
        self.options.check_stop()?;
        let mut sum = 0u128;
        for (child, &mv) in self.position.legal_moves().iter().enumerate() {
            let undo = self.position.make(mv);
            sum = sum.checked_add(count(self, child)?).ok_or(Error::Overflow)?;
            self.position.unmake(undo);
        }
        Ok(sum)
    }
}
