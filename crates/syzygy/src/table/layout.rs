//! From a board to its number within a part.
//!
//! The board is reflected until its leading men stand in a standard region. They are one digit of the number.
//! Each further group of like men is another digit, counted over the squares that earlier groups leave free. The
//! generator tries which order of the digits compresses best, and records it in the header.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use schlagwerk_position::{Bitboard, Board, Color, Piece, Rank, Role, Square};

use super::numbering::{
    KING_PAIRS, PAWN_SQUARES, TRIPLES, choose, height, king_pair_number, leading_pawn_starts, precedence,
    set_number, triple_number,
};
use crate::material::{MAX_MEN, Material};

pub(super) struct Layout {
    pub(super) material: Material,
    /// How many numbers there are.
    pub(super) size: u64,
    leaders: Leaders,
    leaders_weight: u64,
    groups: ArrayVec<Group, { MAX_MEN - 1 }>,
}

enum Leaders {
    /// One side's pawns.
    Pawns { piece: Piece, starts: [u64; 8] },
    /// Three men of which there is only one each.
    Triple([Piece; 3]),
    /// The kings, if no other man is alone of its kind.
    Kings([Piece; 2]),
}

struct Group {
    piece: Piece,
    /// The squares that are not counted, apart from those of earlier groups.
    barred: Bitboard,
    weight: u64,
}

/// A board with its colours exchanged or not, and reflected.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    board: &'a Board,
    swap_colors: bool,
    /// What each square's index is exclusive-ored with: 7 reverses the files, and 56 the ranks.
    reflection: usize,
    /// Whether files and ranks are then exchanged.
    transpose: bool,
}

impl Layout {
    /// Reads which digit the leaders are, which the other side's pawns are if both have some, and the men in order.
    pub(super) fn parse(nibbles: &[u8], named: Material, file: usize) -> Option<Self> {
        let (pinned_digits, men) = nibbles.split_at(nibbles.len() - named.men());
        let piece = |&nibble: &u8| {
            Some(Piece::new(
                Color::wrapping(usize::from(nibble >> 3)),
                Role::from_index(usize::from(nibble & 7).checked_sub(1)?)?,
            ))
        };
        let men = men.iter().map(piece).collect::<Option<Vec<_>>>()?;
        let material: Material = men.iter().copied().collect();
        let kinds: Vec<&[Piece]> = men.chunk_by(Piece::eq).collect();
        let is_whole = |kind: &&[Piece]| kind.len() == material.count(kind[0]);
        let pawns_lead = kinds.iter().take(named.sides_with_pawns()).all(|kind| kind[0].role() == Role::Pawn);
        if (material != named && material != named.swapped()) || !kinds.iter().all(is_whole) || !pawns_lead {
            return None;
        }

        let (leaders, placements, leading_kinds) = match kinds[..] {
            [pawns @ &[piece, ..], ..] if piece.role() == Role::Pawn => {
                let starts = leading_pawn_starts(file, pawns.len());
                (Leaders::Pawns { piece, starts }, starts[Rank::Eighth], 1)
            }
            [&[a], &[b], &[c], ..] => (Leaders::Triple([a, b, c]), TRIPLES, 3),
            [&[a], &[b], ..] if kinds[2..].iter().all(|kind| kind.len() > 1) => {
                (Leaders::Kings([a, b]), KING_PAIRS, 2)
            }
            _ => return None,
        };
        let mut placed: usize = kinds[..leading_kinds].iter().map(|kind| kind.len()).sum();
        let (mut groups, mut radices) = (ArrayVec::new(), vec![placements]);
        for kind in &kinds[leading_kinds..] {
            let is_pawn = kind[0].role() == Role::Pawn;
            groups.push(Group { piece: kind[0], barred: Bitboard::BACK_RANKS.only_if(is_pawn), weight: 0 });
            radices.push(choose(if is_pawn { PAWN_SQUARES } else { 64 } - placed, kind.len()));
            placed += kind.len();
        }

        let (weights, size) = weigh(&radices, pinned_digits)?;
        groups.iter_mut().zip(&weights[1..]).for_each(|(group, &weight)| group.weight = weight);
        Some(Self { material, size, leaders, leaders_weight: weights[0], groups })
    }

    /// Whether two parts of a table can share a [`Self::view`].
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        self.material == other.material && self.leading_pawn() == other.leading_pawn()
    }

    #[inline(always)]
    fn leading_pawn(&self) -> Option<Piece> {
        if let Leaders::Pawns { piece, .. } = self.leaders { Some(piece) } else { None }
    }

    /// The board with its leading pawn, if it has pawns, on one of the files a to d, and that file.
    #[inline(always)]
    pub(super) fn view<'a>(&self, board: &'a Board, swap_colors: bool) -> (View<'a>, usize) {
        let mut view =
            View { board, swap_colors, reflection: 56 * usize::from(swap_colors), transpose: false };
        let leader =
            self.leading_pawn().and_then(|pawn| view.squares(pawn).max_by_key(|&square| precedence(square)));
        let file = leader.map_or(0, |square| square.file().index());
        view.reflection ^= 7 * (file / 4);
        (view, file.min(7 - file))
    }

    #[inline(always)]
    pub(super) fn number(&self, mut view: View<'_>) -> Option<u64> {
        let (leaders_number, mut taken) = match &self.leaders {
            Leaders::Pawns { piece, starts } => {
                let ordered: Bitboard =
                    view.squares(*piece).map(|square| Square::wrapping(precedence(square))).collect();
                let leader = ordered.last()?;
                let rank = Rank::wrapping(6 - leader.index() % 12 / 2);
                (starts[rank] + set_number(ordered - leader, Bitboard::EMPTY), view.squares(*piece).collect())
            }
            Leaders::Triple(pieces) => {
                let squares = view.turn_to_corner(*pieces);
                (triple_number(squares), Bitboard::from_iter(squares))
            }
            Leaders::Kings(pieces) => {
                let squares @ [first, second] = view.turn_to_corner(*pieces);
                (king_pair_number(first, second), Bitboard::from_iter(squares))
            }
        };
        let mut number = leaders_number * self.leaders_weight;
        for group in &self.groups {
            let set: Bitboard = view.squares(group.piece).collect();
            number += set_number(set, taken | group.barred) * group.weight;
            taken |= set;
        }
        Some(number)
    }
}

/// Each digit's weight, and how many numbers there are. The header says at which places the first digits are,
/// counted from the least significant, and the others fill the remaining places in order.
fn weigh(radices: &[u64], pinned_places: &[u8]) -> Option<(Vec<u64>, u64)> {
    let (mut weights, mut size) = (vec![0; radices.len()], 1);
    let mut others = pinned_places.len()..radices.len();
    for place in 0..radices.len() as u8 {
        let digit = pinned_places.iter().position(|&pinned| pinned == place).or_else(|| others.next())?;
        weights[digit] = size;
        size *= radices[digit];
    }
    Some((weights, size))
}

impl View<'_> {
    #[inline(always)]
    fn men(self, piece: Piece) -> Bitboard {
        self.board.pieces(Color::wrapping(piece.index() ^ usize::from(self.swap_colors)), piece.role())
    }

    #[inline(always)]
    fn image(self, square: Square) -> Square {
        let index = square.index() ^ self.reflection;
        Square::wrapping(select_unpredictable(self.transpose, index >> 3 | index << 3, index))
    }

    #[inline(always)]
    fn squares(self, piece: Piece) -> impl Iterator<Item = Square> {
        self.men(piece).into_iter().map(move |square| self.image(square))
    }

    /// Reflects the first of these men into the quarter a1-d4, and the first that is off the diagonal a1-h8 to
    /// below it. Returns their squares.
    #[inline(always)]
    fn turn_to_corner<const N: usize>(&mut self, pieces: [Piece; N]) -> [Square; N] {
        let squares = pieces.map(|piece| self.men(piece).first_or_a1());
        // The high bit of the file and of the rank, each spread over its three bits.
        self.reflection = (squares[0].index() >> 2 & 0o11) * 7;
        // No height is beyond 7, so the first that is not zero decides the sign.
        self.transpose = squares.iter().fold(0, |sum, &square| 16 * sum + height(self.image(square))) > 0;
        squares.map(|square| self.image(square))
    }
}
