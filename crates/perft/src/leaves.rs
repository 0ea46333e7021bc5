//! The last plies of a tree, on one thread and with no table.

use std::{hint::black_box, mem::discriminant};

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
use schlagwerk_position::{Color, MoveList, Position, SimdLevel, Stage};

use crate::{
    Error, Method, Options,
    sliced::{Grandparent, Stream},
};

/// Counts shallow trees. It holds some 200 KiB of buffers, so it is made once and used often.
#[derive(Default)]
pub(crate) struct LeafCounter(Option<(SimdLevel, Box<dyn AtLevel>)>);

impl LeafCounter {
    /// The deepest tree that is counted in one go. It fills the lanes even in pawn endings.
    pub(crate) const MAX_DEPTH: u32 = 8;

    /// The depth is from 1 to [`Self::MAX_DEPTH`].
    pub(crate) fn count(
        &mut self,
        position: &Position,
        depth: u32,
        options: &Options,
    ) -> Result<u128, Error> {
        match (depth, options.method) {
            (_, Method::Make) => {
                dispatch!(options.simd.token(), simd => make_tree(simd, &mut position.clone(), depth, options))
            }
            (1, _) => Ok(position.count_moves() as u128),
            (2, _) => {
                Ok(position.legal_moves().iter().map(|&mv| position.after(mv).count_moves() as u128).sum())
            }
            _ => self.at_level(options.simd).count(position, depth, options),
        }
    }

    /// The leaves three plies below each position, given as the fields of [`schlagwerk_lanes::Boards`] with
    /// White to move. It is fastest if neighbours share White's placement, give or take some pieces.
    pub(crate) fn count_each(&mut self, grandparents: &[[u64; 9]], counts: &mut [u32], simd: SimdLevel) {
        self.at_level(simd).count_each(grandparents, counts);
    }

    fn at_level(&mut self, level: SimdLevel) -> &mut dyn AtLevel {
        self.0.take_if(|(made_for, _)| discriminant(&made_for.token()) != discriminant(&level.token()));
        let make =
            || (level, dispatch!(level.token(), simd => Box::new(Stream::new(simd)) as Box<dyn AtLevel>));
        &mut *self.0.get_or_insert_with(make).1
    }
}

/// A [`Stream`] of any instruction set.
trait AtLevel: Send {
    fn count(&mut self, position: &Position, depth: u32, options: &Options) -> Result<u128, Error>;

    fn count_each(&mut self, grandparents: &[[u64; 9]], counts: &mut [u32]);
}

impl<S: Simd> AtLevel for Stream<S> {
    fn count(&mut self, position: &Position, depth: u32, options: &Options) -> Result<u128, Error> {
        // The last move is always Black's.
        let is_turned = (position.turn() == Color::White) != depth.is_multiple_of(2);
        let position = if is_turned { position.mirrored() } else { position.clone() };
        self.start(1);
        if depth == 3 {
            self.push(&Grandparent::new(&position), 0);
        } else {
            descend(self, &[position], depth, options)?;
        }
        Ok(self.finish()[0])
    }

    fn count_each(&mut self, grandparents: &[[u64; 9]], counts: &mut [u32]) {
        self.start(grandparents.len());
        for (slot, fields) in grandparents.iter().enumerate() {
            self.push(&Grandparent::from_fields(fields), slot);
        }
        for (count, &leaves) in counts.iter_mut().zip(self.finish()) {
            *count = leaves as u32;
        }
    }
}

/// The most positions that [`descend`] takes down together. Their grandparents fill several groups.
const FAMILY: usize = 128;

/// Pushes the grandparents below a family: positions that the same moves of Black's have led to.
fn descend<S: Simd>(
    stream: &mut Stream<S>,
    family: &[Position],
    depth: u32,
    options: &Options,
) -> Result<(), Error> {
    if depth == 4 {
        for position in family {
            options.check_stop()?;
            stream.push_children(position, 0);
        }
        return Ok(());
    }
    let mut lines = Vec::new();
    for position in family {
        lines.extend(position.legal_moves().iter().map(|&mv| (mv, position)));
    }
    let is_black = !depth.is_multiple_of(2);
    if is_black {
        lines.sort_by_key(|(mv, _)| mv.bits());
    }
    let mut children = Vec::new();
    for lines in lines.chunk_by(|a, b| !is_black || a.0 == b.0).flat_map(|lines| lines.chunks(FAMILY)) {
        children.clear();
        children.extend(lines.iter().map(|&(mv, position)| position.after(mv)));
        descend(stream, &children, depth - 1, options)?;
    }
    Ok(())
}

/// The plies that the `make` method counts without looking for a stop.
const UNBROKEN_PLIES: u32 = 3;

fn make_tree<S: Simd>(
    simd: S,
    position: &mut Position,
    depth: u32,
    options: &Options,
) -> Result<u128, Error> {
    if depth <= UNBROKEN_PLIES {
        return Ok(make_each_leaf(simd, position, depth).into());
    }
    options.check_stop()?;
    position
        .legal_moves()
        .iter()
        .map(|&mv| make_tree(simd, &mut position.after(mv), depth - 1, options))
        .sum()
}

#[simd]
fn make_each_leaf<S: Simd>(simd: S, position: &mut Position, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    position.fill_moves_with(simd, Stage::All, &mut moves);
    if depth == 1 {
        for &mv in &moves {
            let undo = position.make(mv);
            black_box(&mut *position);
            position.unmake(undo);
        }
        return moves.len() as u64;
    }
    let mut leaves = 0;
    for &mv in &moves {
        let undo = position.make(mv);
        leaves += make_each_leaf(simd, position, depth - 1);
        position.unmake(undo);
    }
    leaves
}
