//! Every table against cozy-chess.

use cozy_chess as cozy;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use schlagwerk_bitboard::{Bitboard, Color, Piece, Square, attacks};

fn squares() -> impl Iterator<Item = (Square, cozy::Square)> {
    Square::ALL.into_iter().zip(cozy::Square::ALL)
}

#[test]
fn sliders_agree_on_random_boards() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (ours, theirs) in squares() {
        for _ in 0..2000 {
            let bits = rng.next_u64() & rng.next_u64();
            let (occupied, blockers) = (Bitboard(bits), cozy::BitBoard(bits));
            assert_eq!(attacks::bishop(ours, occupied).0, cozy::get_bishop_moves(theirs, blockers).0);
            assert_eq!(attacks::rook(ours, occupied).0, cozy::get_rook_moves(theirs, blockers).0);
            for piece in Piece::ALL {
                assert_eq!(attacks::of_const(piece, ours, occupied), attacks::of(piece, ours, occupied));
            }
        }
    }
}

#[test]
fn masks_agree() {
    for (ours, theirs) in squares() {
        assert_eq!(attacks::knight(ours).0, cozy::get_knight_moves(theirs).0);
        assert_eq!(attacks::king(ours).0, cozy::get_king_moves(theirs).0);
        assert_eq!(attacks::bishop_rays(ours).0, cozy::get_bishop_rays(theirs).0);
        assert_eq!(attacks::rook_rays(ours).0, cozy::get_rook_rays(theirs).0);
        for (color, their_color) in Color::ALL.into_iter().zip(cozy::Color::ALL) {
            let expected = cozy::get_pawn_attacks(theirs, their_color).0;
            assert_eq!(attacks::pawn(color, ours).0, expected);
            assert_eq!(attacks::pawns(color, ours.into()).0, expected);
        }
        for (other, their_other) in squares() {
            assert_eq!(attacks::between(ours, other).0, cozy::get_between_rays(theirs, their_other).0);
            assert_eq!(attacks::line(ours, other).0, cozy::get_line_rays(theirs, their_other).0);
        }
    }
}

#[test]
fn squares_convert_to_names_and_cells() {
    for (ours, theirs) in squares() {
        assert_eq!(ours.to_string(), theirs.to_string());
        assert_eq!(ours.to_string().parse(), Ok(ours));
        assert_eq!(Square::from_row_column(theirs.rank() as i32, theirs.file() as i32), Some(ours));
    }
    for (row, column) in [(-1, 0), (0, -1), (8, 0), (0, 8), (i32::MIN, i32::MAX)] {
        assert_eq!(Square::from_row_column(row, column), None);
    }
}
