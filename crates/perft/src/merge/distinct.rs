//! A set of positions that stays in one core's cache.

use schlagwerk_memory::OutOfMemory;
use schlagwerk_position::SimdLevel;

use super::budget::grow;
use crate::{
    children::Children,
    snapshot::{Key, Snapshot},
};

/// The index of no position.
pub(crate) const VACANT: u32 = u32::MAX;

/// The distinct positions among some children, each compared whole, and which of them each child is.
#[derive(Default)]
pub(crate) struct Distinct {
    /// The buffers only grow, and so are longer than their contents.
    positions: Vec<Snapshot>,
    len: usize,
    links: Vec<u32>,
    children: usize,
    /// An open-addressed table of indices into `positions`.
    slots: Vec<u32>,
    slot_bits: u32,
    capacity: usize,
    /// Room for sorting.
    order: Vec<u64>,
    spare: Vec<Snapshot>,
}

impl Distinct {
    /// Empties the set, and makes room for about so many positions.
    pub(crate) fn reset(&mut self, positions: usize) -> Result<(), OutOfMemory> {
        (self.len, self.children) = (0, 0);
        self.make_slots(positions)
    }

    /// Whether the set takes more memory than one of `capacity` positions should.
    pub(crate) fn exceeds(&self, capacity: usize) -> bool {
        self.len > capacity || self.children > 4 * capacity
    }

    pub(crate) fn positions(&self) -> &[Snapshot] {
        &self.positions[..self.len]
    }

    /// For each child so far, its index among the positions.
    pub(crate) fn links(&self) -> &[u32] {
        &self.links[..self.children]
    }

    /// Adds the children.
    pub(crate) fn add(&mut self, level: SimdLevel, children: &mut Children) -> Result<(), OutOfMemory> {
        let most = self.len + children.len();
        grow(&mut self.positions, most + 1)?;
        grow(&mut self.links, self.children + children.len())?;
        if most > self.capacity {
            self.make_slots(most)?;
        }
        children.hash(level, Key::Whole);
        self.insert(children);
        Ok(())
    }

    fn make_slots(&mut self, positions: usize) -> Result<(), OutOfMemory> {
        let count = (2 * positions + 2).next_power_of_two();
        grow(&mut self.slots, count)?;
        (self.capacity, self.slot_bits) = (count / 2, count.ilog2());
        let slots = &mut self.slots[..count];
        slots.fill(VACANT);
        for (index, position) in self.positions[..self.len].iter().enumerate() {
            let mut slot = (position.hash(Key::Whole) >> (u32::BITS - self.slot_bits)) as usize;
            while slots[slot] != VACANT {
                slot = (slot + 1) % count;
            }
            slots[slot] = index as u32;
        }
        Ok(())
    }

    fn insert(&mut self, children: &Children) {
        let (positions, slots) = (&mut self.positions[..], &mut self.slots[..1 << self.slot_bits]);
        let links = &mut self.links[self.children..][..children.len()];
        let (mut len, shift) = (self.len, u32::BITS - self.slot_bits);
        for (number, (link, hash)) in links.iter_mut().zip(children.hashes()).enumerate() {
            // Whether a child is new cannot be predicted. So it is stored as if it were, and a vacant slot
            // leads to that copy: the only branch is for a collision.
            let (child, mut slot) = (children.get(number), (hash >> shift) as usize);
            positions[len] = child;
            *link = loop {
                let index = slots[slot].min(len as u32);
                // Word by word: a wider load would wait for the stores just made.
                let stored = &positions[index as usize].0;
                if stored
                    .iter()
                    .zip(child.0)
                    .fold(0, |difference, (stored, plane)| difference | stored ^ plane)
                    == 0
                {
                    break index;
                }
                slot = (slot + 1) & (slots.len() - 1);
            };
            slots[slot] = *link;
            len += usize::from(*link == len as u32);
        }
        (self.len, self.children) = (len, self.children + children.len());
    }

    /// Drops the positions whose indices `keep` turns down. The links to them become [`VACANT`].
    pub(crate) fn retain(&mut self, keep: impl Fn(usize) -> bool) -> Result<(), OutOfMemory> {
        self.rearrange(|index, _| keep(index).then_some(0))
    }

    /// Puts the positions side by side whose waiting sides have the same placement.
    pub(crate) fn group(&mut self) -> Result<(), OutOfMemory> {
        self.rearrange(|_, position| Some(position.hash(Key::WaitingSide)))
    }

    /// Sorts the positions by a key, and drops those without one. The set must then be reset before more is added.
    fn rearrange(&mut self, key: impl Fn(usize, Snapshot) -> Option<u32>) -> Result<(), OutOfMemory> {
        grow(&mut self.order, self.len)?;
        grow(&mut self.spare, self.len)?;
        let mut kept = 0;
        for (index, &position) in self.positions[..self.len].iter().enumerate() {
            if let Some(key) = key(index, position) {
                self.order[kept] = u64::from(key) << 32 | index as u64;
                kept += 1;
            }
        }
        self.order[..kept].sort_unstable();
        let new_indices = &mut self.slots[..self.len];
        new_indices.fill(VACANT);
        for (new_index, &entry) in self.order[..kept].iter().enumerate() {
            self.spare[new_index] = self.positions[entry as u32 as usize];
            new_indices[entry as u32 as usize] = new_index as u32;
        }
        for link in self.links[..self.children].iter_mut().filter(|link| **link != VACANT) {
            *link = new_indices[*link as usize];
        }
        std::mem::swap(&mut self.positions, &mut self.spare);
        self.len = kept;
        Ok(())
    }
}
