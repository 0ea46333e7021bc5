//! A position as the network sees it.

use schlagwerk_network::inputs::{self, View};
use schlagwerk_position::Color;

use crate::sample::Sample;

#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    placements: [u16; 32],
    men: u8,
    pub(super) bucket: u8,
    /// The mover's view, and the opponent's.
    pub(super) views: [View; 2],
    /// The points that the label promises the mover.
    pub(super) points: f32,
}

impl Example {
    /// `points` are White's.
    pub(super) fn new(Sample { position, .. }: &Sample, points: f32) -> Self {
        let (board, turn, mut placements) = (position.board(), position.turn(), [0; 32]);
        for (slot, (piece, square)) in placements.iter_mut().zip(board.iter()) {
            *slot = inputs::placement(piece, square);
        }
        Self {
            placements,
            men: board.occupied().len() as u8,
            bucket: inputs::bucket(board) as u8,
            views: [turn, !turn].map(|side| View::new(side, position.king(side))),
            points: if turn == Color::White { points } else { 1.0 - points },
        }
    }

    #[inline(always)]
    pub(super) fn inputs(&self, view: View) -> impl Iterator<Item = usize> {
        self.placements[..self.men.into()].iter().map(move |&placement| view.input(placement))
    }
}
