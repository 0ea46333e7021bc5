//! What engines ask of a position, against slow ways of finding the same.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;
use schlagwerk::{
    Bitboard, Board, Color, GroupKeys, Move, Piece, Position, Role, Square, Stage, attacks, keys,
};

use crate::support::{positions, seeded, sorted};

fn without(position: &Position, square: Square) -> Board {
    let mut board = position.board().clone();
    board.remove(square);
    board
}

/// The attackers of a king that appear when one piece is lifted.
fn uncovered(position: &Position, king: Color, lifted: Square) -> Bitboard {
    let (board, square) = (without(position, lifted), position.king(king));
    (board.attackers(square, board.occupied()) & board.by_color(!king)) - position.attackers(!king, square)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn underpromotions_part_from_the_other_noisy_moves(position in positions()) {
        let is_under = |mv: &Move| mv.promoted_role().is_some_and(|role| role != Role::Queen);
        let (under, gains): (Vec<Move>, Vec<Move>) = position.moves(Stage::Noisy).into_iter().partition(is_under);
        prop_assert_eq!(sorted(position.moves(Stage::Underpromotions)), sorted(under));
        prop_assert_eq!(sorted(position.moves(Stage::Gains)), sorted(gains));
    }

    #[test]
    fn piece_moves_iterate_within_their_masks_and_stop(position in positions(), masks in any::<[u64; 4]>()) {
        let (origins, targets) = (Bitboard(masks[0] | masks[1]), Bitboard(masks[2] | masks[3]));
        let (mut found, mut visits) = (Vec::new(), 0);
        _ = position.try_for_each_piece_moves::<()>(origins, targets, |moves| {
            assert_eq!((moves.len(), moves.into_iter().skip(1).len() + 1), (moves.into_iter().count(), moves.len()));
            found.extend(moves);
            Continue(())
        });
        let wanted = position.legal_moves().into_iter().filter(|mv| origins.contains(mv.from()) && targets.contains(mv.to()));
        let first = position.try_for_each_piece_moves(origins, targets, |moves| {
            visits += 1;
            Break(moves.from)
        });
        prop_assert_eq!((first.break_value(), visits), (found.first().map(|mv| mv.from()), found.len().min(1)));
        prop_assert_eq!(sorted(found), sorted(wanted));
    }

    #[test]
    fn pinners_and_discoverers_are_what_lifting_a_piece_shows(position in positions()) {
        for color in Color::ALL {
            let friends = position.board().by_color(color) - position.king(color);
            let pinners = friends.into_iter().map(|lifted| uncovered(&position, color, lifted));
            prop_assert_eq!(position.pinners(color), pinners.collect());
        }
        let uncovers = |&lifted: &Square| uncovered(&position, !position.turn(), lifted).any();
        prop_assert_eq!(position.discoverers(), position.us().into_iter().filter(uncovers).collect());
    }

    #[test]
    fn attacks_by_role_and_checking_squares_are_each_pieces(position in positions()) {
        let (board, turn) = (position.board(), position.turn());
        for piece in Piece::ALL {
            let (color, role) = (piece.color(), piece.role());
            let hit = |&square: &Square| (position.attackers(color, square) & board.by_role(role)).any();
            prop_assert_eq!(position.threatened_by_role(color, role), Square::ALL.into_iter().filter(hit).collect());
            let checks = |&from: &Square| role != Role::King && attacks::of(piece, from, board.occupied()).contains(position.king(!turn));
            prop_assert!(color != turn || position.checking_squares(role) == Square::ALL.into_iter().filter(checks).collect());
        }
    }

    #[test]
    fn keys_are_made_of_their_public_parts(position in positions()) {
        let key_of = |wanted: &dyn Fn(Piece) -> bool| {
            position.board().iter().filter(|&(piece, _)| wanted(piece)).fold(0, |key, (piece, square)| key ^ keys::piece(piece, square))
        };
        let rights = (position.castling_rooks() | position.en_passant()).into_iter().fold(0, |key, square| key ^ keys::right(square));
        prop_assert_eq!(position.key(), key_of(&|_| true) ^ rights ^ (keys::BLACK_TO_MOVE * position.turn() as u64));
        let groups = GroupKeys::new(position.board());
        prop_assert_eq!(groups.non_pawns, Color::ALL.map(|color| key_of(&|piece| piece.color() == color && piece.role() != Role::Pawn)));
        prop_assert_eq!(groups.minors, key_of(&|piece| "nb".contains(piece.role().char())));
        prop_assert_eq!(groups.majors, key_of(&|piece| "rq".contains(piece.role().char())));
        for mv in position.legal_moves() {
            prop_assert_eq!(groups.after(&position.changes(mv)), GroupKeys::new(position.after(mv).board()));
        }
    }

    #[test]
    fn short_and_long_rights_are_those_of_the_fen(position in positions()) {
        let fen = position.to_string();
        let letters = fen.split(' ').nth(2).unwrap();
        for (color, short, long) in [(Color::White, 'K', 'Q'), (Color::Black, 'k', 'q')] {
            let rights = position.castling_rights(color);
            if letters.chars().all(|letter| "KQkq-".contains(letter)) {
                prop_assert_eq!((rights.short.is_some(), rights.long.is_some()), (letters.contains(short), letters.contains(long)));
                prop_assert_eq!(Bitboard::from(rights.short) | rights.long, position.castling_rooks() & position.board().by_color(color));
            }
        }
    }

    #[test]
    fn a_board_comes_from_bitboards_only_if_they_agree(position in positions(), square in 0..64usize, role in 0..6usize) {
        let board = position.board();
        let (by_color, mut by_role) = (Color::ALL.map(|color| board.by_color(color)), Role::ALL.map(|role| board.by_role(role)));
        prop_assert_eq!(Board::from_bitboards(by_color, by_role), Some(board.clone()));
        by_role[role] ^= Square::wrapping(square);
        prop_assert_eq!(Board::from_bitboards(by_color, by_role), None);
    }
}
