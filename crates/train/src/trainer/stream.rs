//! An endless stream of shuffled examples, from more data than fits in memory.

use anyhow::{Result, ensure};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::example::Example;
use crate::data::{Labels, Part};

/// Goes through its parts again and again, in a new order each time, and mixes the examples of several.
pub(super) struct Stream<'a> {
    parts: Vec<&'a Part>,
    /// How many of them this pass has still to read.
    unread: usize,
    labels: Labels,
    rng: Xoshiro256PlusPlus,
    waiting: Vec<Example>,
}

impl<'a> Stream<'a> {
    pub(super) fn new(parts: Vec<&'a Part>, labels: Labels, seed: u64) -> Self {
        Self { parts, unread: 0, labels, rng: Xoshiro256PlusPlus::seed_from_u64(seed), waiting: Vec::new() }
    }

    /// Reads on until it has this many examples, and shuffles them.
    pub(super) fn fill(&mut self, count: usize) -> Result<()> {
        let mut barren_parts = 0;
        while self.waiting.len() < count {
            if self.unread == 0 {
                self.parts.shuffle(&mut self.rng);
                self.unread = self.parts.len();
            }
            self.unread -= 1;
            let before = self.waiting.len();
            self.parts[self.unread]
                .read(self.labels, |sample, points| self.waiting.push(Example::new(sample, points)))?;
            barren_parts = if self.waiting.len() == before { barren_parts + 1 } else { 0 };
            ensure!(barren_parts <= 2 * self.parts.len(), "the data has too few quiet positions");
        }
        self.waiting.shuffle(&mut self.rng);
        Ok(())
    }

    /// Takes out examples that [`Self::fill`] has read.
    pub(super) fn take(&mut self, count: usize) -> impl Iterator<Item = Example> {
        self.waiting.drain(self.waiting.len() - count..)
    }
}
