//! Making the children of many positions at once.

mod lists;
mod play;

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
pub(crate) use lists::{Lists, MAX_LANES, Selection};
use schlagwerk_lanes::{Bits, Boards};
use schlagwerk_position::{MAX_MOVES, Move, SimdLevel};

use crate::snapshot::{Key, Snapshot, boards_of_planes};

/// This many children are worth a pass of vector code, and stay in the first-level cache.
pub(crate) const ENOUGH: usize = 256;

/// The most children that are held: those of one parent more than enough.
const MAX_CHILDREN: usize = (ENOUGH + MAX_MOVES).next_multiple_of(BLOCK);

/// Loops work on blocks of this many, needed or not.
const BLOCK: usize = 16;

const SLOTS: usize = MAX_CHILDREN + BLOCK;

/// Some moves, and plane by plane the positions that they lead to.
#[repr(C, align(64))]
pub(crate) struct Children {
    planes: [[u64; SLOTS]; 4],
    moves: [u16; SLOTS],
    hashes: [u32; SLOTS],
    len: usize,
    /// Where each parent's children end.
    ends: Vec<usize>,
    pub(crate) lists: Lists,
}

impl Default for Children {
    fn default() -> Self {
        Self {
            planes: [[0; _]; _],
            moves: [0; _],
            hashes: [0; _],
            len: 0,
            ends: Vec::with_capacity(ENOUGH + MAX_LANES),
            lists: Lists::default(),
        }
    }
}

impl Children {
    /// Makes the children of the first parents, as many as is [`ENOUGH`], and says how many parents that took.
    pub(crate) fn of_first(&mut self, level: SimdLevel, parents: &[Snapshot], selection: Selection) -> usize {
        dispatch!(level.token(), simd => make_all(simd, self, parents, selection))
    }

    /// Makes at most [`ENOUGH`] moves, each in a position of its own.
    pub(crate) fn of_pairs(&mut self, level: SimdLevel, pairs: impl Iterator<Item = (Snapshot, u16)>) {
        self.clear();
        for (parent, mv) in pairs {
            self.set(self.len, parent);
            self.moves[self.len] = mv;
            self.len += 1;
        }
        dispatch!(level.token(), _ => self.play());
    }

    /// Hashes each child.
    pub(crate) fn hash(&mut self, level: SimdLevel, key: Key) {
        dispatch!(level.token(), _ => {
            for slot in 0..self.len.next_multiple_of(BLOCK).min(SLOTS) {
                self.hashes[slot] = self.get(slot).hash(key);
            }
        });
    }

    /// Takes away the en passant squares where no capture is legal, so that equal positions are equal snapshots.
    pub(crate) fn drop_idle_en_passant(&mut self) {
        for slot in 0..self.len {
            let child = self.get(slot);
            if child.has_en_passant_square() {
                self.set(slot, Snapshot::new(&child.to_position()));
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn moves(&self) -> &[u16] {
        &self.moves[..self.len]
    }

    pub(crate) fn hashes(&self) -> &[u32] {
        &self.hashes[..self.len]
    }

    /// The slots of each parent's children.
    pub(crate) fn families(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Snapshot {
        let [ones, twos, fours, black] = &self.planes;
        Snapshot([ones[slot], twos[slot], fours[slot], black[slot]])
    }

    /// One vector of children from a slot on. Lanes past the last child hold anything.
    #[inline(always)]
    pub(crate) fn boards<S: Simd>(&self, simd: S, slot: usize) -> Boards<S> {
        let mut planes = [Bits::splat(simd, 0); 4];
        for (bits, plane) in planes.iter_mut().zip(&self.planes) {
            *bits = Bits::load(simd, &plane[slot..]);
        }
        boards_of_planes(planes)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, snapshot: Snapshot) {
        for (plane, bits) in self.planes.iter_mut().zip(snapshot.0) {
            plane[slot] = bits;
        }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.ends.clear();
    }

    /// The parents whose moves have been taken.
    #[inline(always)]
    pub(crate) fn parents(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub(crate) fn has_enough(&self) -> bool {
        self.len.max(self.parents()) >= ENOUGH
    }

    /// Takes the moves in [`Self::lists`], one lane for each parent, and gives each move a copy of its parent.
    /// From the first parent whose moves do not fit, they are dropped.
    #[inline(always)]
    pub(crate) fn take_lists(&mut self, parents: &[Snapshot]) {
        let mut fits = true;
        for (lane, parent) in parents.iter().enumerate() {
            let (moves, len) = self.lists.take(lane);
            fits &= self.len + len <= MAX_CHILDREN;
            if !fits {
                continue;
            }
            for (block, moves) in moves.as_chunks::<BLOCK>().0[..len.div_ceil(BLOCK)].iter().enumerate() {
                let slot = self.len + block * BLOCK;
                self.moves[slot..][..BLOCK].copy_from_slice(moves);
                for (plane, bits) in self.planes.iter_mut().zip(parent.0) {
                    plane[slot..][..BLOCK].fill(bits);
                }
            }
            self.len += len;
            self.ends.push(self.len);
        }
    }

    /// Turns the copies of the parents into the children.
    #[inline(always)]
    pub(crate) fn play(&mut self) {
        for slot in 0..self.len.next_multiple_of(BLOCK).min(SLOTS) {
            self.set(slot, self.get(slot).after_plain(self.moves[slot]));
        }
        for first in (0..self.len).step_by(BLOCK) {
            let kinds = self.moves[first..][..BLOCK].iter().fold(0, |kinds, mv| kinds | mv);
            if Move::from_bits(kinds).is_some_and(Move::is_plain) {
                continue;
            }
            for slot in first..self.len.min(first + BLOCK) {
                if let Some(mv) = Move::from_bits(self.moves[slot]).filter(|mv| !mv.is_plain()) {
                    let mut child = self.get(slot);
                    child.complete(mv);
                    self.set(slot, child);
                }
            }
        }
    }
}

#[simd]
fn make_all<S: Simd>(simd: S, children: &mut Children, parents: &[Snapshot], selection: Selection) -> usize {
    children.clear();
    for parents in parents.chunks(Bits::<S>::LANES) {
        children.lists.add_selection(&Snapshot::boards(simd, parents), selection);
        children.take_lists(parents);
        if children.has_enough() {
            break;
        }
    }
    children.play();
    children.parents()
}
