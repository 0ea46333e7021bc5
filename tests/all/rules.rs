//! The generator, `try_make`, the lane counter and cozy-chess agree, position by position.

use std::cell::Cell;

use proptest::prelude::*;
use schlagwerk::{
    Bitboard, Color, EXCHANGE_VALUES, FenStyle, Move, MoveList, Piece, Position, Role, SimdLevel, Square,
    Stage, Variant, fearless_simd::dispatch, perft::count_moves,
};

use crate::support::{games, position, positions, seeded, sorted};

fn all_patterns() -> impl Iterator<Item = Move> {
    (0..=u16::MAX).filter_map(Move::from_bits)
}

fn recomputed(position: &Position) -> Position {
    position.to_setup().validate_strictly().unwrap()
}

/// The exchange on a square, played out with real moves, cheapest piece first.
fn brute_force_exchange(position: &Position, mv: Move, values: &[i32; 6]) -> i32 {
    let value = |role: Option<Role>| role.map_or(0, |role| values[role]);
    let gain =
        value(position.captured_role(mv)) + mv.promoted_role().map_or(0, |role| values[role] - values[0]);
    let next = position.after(mv);
    let recaptures = next.legal_moves().into_iter().filter(|reply| {
        !mv.is_castling()
            && reply.to() == mv.to()
            && reply.promoted_role().is_none_or(|role| role == Role::Queen)
    });
    let cheapest =
        recaptures.min_by_key(|reply| (next.piece_at(reply.from()).map(Piece::role), reply.from()));
    gain - cheapest.map_or(0, |reply| brute_force_exchange(&next, reply, values).max(0))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_bit_patterns_agree_with_the_generator(position in positions()) {
        let legal = sorted(position.legal_moves());
        prop_assert_eq!(&sorted(all_patterns().filter(|&mv| position.is_legal(mv))), &legal);
        let mut scratch = position.clone();
        let made = all_patterns().filter(|&mv| scratch.try_make(mv).map(|undo| scratch.unmake(undo)).is_some());
        prop_assert_eq!(&sorted(made), &legal);
        prop_assert_eq!(scratch, position);
    }
}

/// cozy-chess refuses what no game can reach, and has room for one right a wing; shakmaty takes more.
fn oracle_moves(position: &Position) -> Option<Vec<String>> {
    let fen = position.fen(FenStyle::Shredder);
    let has_wing_twice = |color| {
        let short = position.castlings(color).filter(|mv| mv.to() > mv.from()).count();
        short > 1 || position.castlings(color).count() - short > 1
    };
    if Color::ALL.into_iter().any(has_wing_twice) {
        return None;
    }
    let mut moves = Vec::new();
    if let Ok(board) = cozy_chess::Board::from_fen(&fen, true) {
        board.generate_moves(|set| {
            moves.extend(set.into_iter().map(|mv| mv.to_string()));
            false
        });
    } else {
        let mode = shakmaty::CastlingMode::Chess960;
        let board = fen.parse::<shakmaty::fen::Fen>().unwrap().into_position::<shakmaty::Chess>(mode);
        let board = match board {
            Ok(board) => board,
            Err(error) => error.ignore_too_much_material().ok()?,
        };
        moves.extend(shakmaty::Position::legal_moves(&board).iter().map(|mv| mv.to_uci(mode).to_string()));
    }
    moves.sort();
    Some(moves)
}

#[test]
fn other_libraries_have_the_same_moves() {
    const CASES: u32 = 6000;
    let compared = Cell::new(0);
    proptest!(seeded(CASES), |(position in positions(), game in games())| {
        prop_assert!(oracle_moves(game.position()).is_some(), "{} is from a game", game.position());
        for position in [&position, game.position()] {
            if let Some(theirs) = oracle_moves(position) {
                let mut ours: Vec<_> = position.legal_moves().iter().map(|mv| mv.uci(Variant::Chess960).to_string()).collect();
                ours.sort();
                prop_assert_eq!(ours, theirs, "{}", position);
                compared.set(compared.get() + 1);
            }
        }
    });
    assert!(compared.get() > 2 * CASES * 9 / 10, "the oracles took only {} positions", compared.get());
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn every_sink_and_level_agrees(position in positions()) {
        let legal = position.legal_moves();
        prop_assert_eq!(position.count_moves(), legal.len());
        prop_assert_eq!(position.has_moves(), !legal.is_empty());
        let family: Vec<Position> = legal.iter().map(|&mv| position.after(mv)).chain([position.clone()]).collect();
        let counts: Vec<u16> = family.iter().map(|member| member.legal_moves().len() as u16).collect();
        for level in SimdLevel::available() {
            prop_assert_eq!(&count_moves(&family, level), &counts, "{}", level);
            let mut list = MoveList::new();
            dispatch!(level.token(), simd => position.fill_moves_with(simd, Stage::All, &mut list));
            prop_assert_eq!(&list, &legal, "{}", level);
        }
    }

    #[test]
    fn the_stages_partition_the_moves(position in positions()) {
        let takes = |mv| position.after(mv).board().occupied().len() < position.board().occupied().len();
        let (noisy, quiet): (Vec<Move>, Vec<Move>) = position.legal_moves().iter().partition(|&&mv| takes(mv) || mv.promoted_role().is_some());
        prop_assert!(noisy.iter().all(|&mv| position.is_noisy(mv)) && !quiet.iter().any(|&mv| position.is_noisy(mv)));
        prop_assert_eq!(sorted(position.moves(Stage::Noisy)), sorted(noisy));
        prop_assert_eq!(sorted(position.moves(Stage::Quiet)), sorted(quiet));
    }

    #[test]
    fn targets_and_valid_squares_are_the_generators(position in positions()) {
        let mut targets = [Bitboard::EMPTY; 64];
        position.for_each_piece_moves(|moves| targets[moves.from] = moves.targets);
        let legal = position.legal_moves();
        for from in position.us() {
            let own = || legal.iter().filter(|mv| mv.from() == from);
            prop_assert_eq!(targets[from], own().map(|mv| mv.to()).collect());
            let piece = position.view(from).unwrap();
            prop_assert_eq!(piece.valid(), own().map(|mv| mv.uci(position.variant()).to).collect());
            prop_assert!((piece.valid() - piece.reachable()).is_empty());
        }
    }

    #[test]
    fn a_waiting_piece_is_judged_as_if_it_were_to_move(position in positions()) {
        let mut passed = position.clone();
        if let Some(undo) = passed.make_null() {
            prop_assert_eq!(&passed, &recomputed(&passed));
            prop_assert_eq!(passed.pinned(), position.pinned_of(passed.turn()));
            for from in position.them() {
                prop_assert_eq!(position.view(from).unwrap().valid(), passed.view(from).unwrap().valid());
            }
            passed.unmake(undo);
        }
        prop_assert_eq!(passed, position);
    }

    #[test]
    fn making_equals_recomputing_and_unmaking_restores(original in positions()) {
        let mut position = original.clone();
        for mv in original.legal_moves() {
            let (changes, mut board) = (position.changes(mv), position.board().clone());
            let undo = position.make(mv);
            prop_assert_eq!(&position, &recomputed(&position), "{}", mv);
            prop_assert_eq!(position.checkers(), position.attackers(original.turn(), position.king(position.turn())));
            prop_assert_eq!(original.key_after(mv), position.key());
            prop_assert_eq!(original.gives_check(mv), position.is_check());
            prop_assert!(changes.removed.iter().all(|&(piece, square)| board.remove(square) == Some(piece)));
            prop_assert!(changes.added.iter().all(|&(piece, square)| board.place(piece, square).is_none()));
            prop_assert_eq!(&board, position.board());
            let pawns = |position: &Position| Color::ALL.map(|color| position.board().pieces(color, Role::Pawn));
            prop_assert_eq!(position.pawn_key() == original.pawn_key(), pawns(&position) == pawns(&original));
            prop_assert_eq!(position.material_key() != original.material_key(), original.is_noisy(mv));
            position.unmake(undo);
            prop_assert_eq!(&position, &original);
        }
    }

    #[test]
    fn threats_are_the_squares_with_attackers(position in positions()) {
        for color in Color::ALL {
            let attacked = Square::ALL.into_iter().filter(|&square| position.attackers(color, square).any());
            prop_assert_eq!(position.threatened_by(color), attacked.collect());
        }
    }

    #[test]
    fn exchanges_equal_a_brute_force_search(position in positions(), mut own in prop::array::uniform6(0..2000i32)) {
        own[4] = own[4].max(own[0]);
        for mv in position.legal_moves() {
            let value = brute_force_exchange(&position, mv, &own);
            prop_assert_eq!(position.exchange_value_with(mv, &own), value, "{}", mv);
            prop_assert!(position.exchange_at_least_with(mv, value, &own) && !position.exchange_at_least_with(mv, value + 1, &own));
            let value = brute_force_exchange(&position, mv, &EXCHANGE_VALUES);
            prop_assert_eq!(position.exchange_value(mv), value, "{}", mv);
            prop_assert!(position.exchange_at_least(mv, value) && !position.exchange_at_least(mv, value + 1), "{}", mv);
        }
    }
}

#[test]
fn the_enemy_king_can_be_hit_but_is_never_valid() {
    let position = position("4k3/8/8/8/8/8/8/K3R3 b");
    let rook = position.view(Square::E1).unwrap();
    assert!(rook.can_hit(Square::E8) && rook.reachable().contains(Square::E8));
    assert_eq!(rook.valid(), rook.reachable() - Square::E8);
    assert!(rook.can_enter(Square::H5) && !rook.can_hit(Square::H5) && !rook.can_enter(Square::A1));
    assert_eq!(Color::ALL.map(|color| position.is_in_check(color)), [false, true]);
}

#[test]
fn castling_is_reachable_through_check_on_the_square_that_uci_names() {
    let position = position("4kr2/8/8/8/8/8/8/R3K2R w KQ");
    let king = position.view(Square::E1).unwrap();
    assert!(king.reachable().contains(Square::G1) && !king.valid().contains(Square::G1));
    assert!(king.valid().contains(Square::C1));
    assert!(king.with_variant(Variant::Chess960).valid().contains(Square::A1));
}
