//! Whole groups, move by move and lane by lane.

use fearless_simd::{dispatch, prelude::*};
use schlagwerk_position::{Bitboard, Color, Move, Position, Role, SimdLevel, Square};

use super::families;
use crate::{
    Options,
    leaves::LeafCounter,
    sliced::{
        Grandparent, Stream,
        answers::EN_PASSANT,
        army::{Army, Kind},
        counter::prepare,
        group::Group,
        insertion::Undo,
        planes::Planes,
        row::Row,
    },
};

fn has<S: Simd>(row: &Row<S>, lane: usize) -> bool {
    row.word(lane / 64) >> (lane % 64) & 1 == 1
}

/// The moves that one lane has, in order.
fn moves_in<S: Simd>(rows: &[(Move, Row<S>)], lane: usize) -> Vec<u16> {
    sorted(rows.iter().filter(|(_, row)| has(row, lane)).map(|&(mv, _)| mv))
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<u16> {
    let mut bits: Vec<_> = moves.into_iter().map(Move::bits).collect();
    bits.sort_unstable();
    bits
}

/// The legal move that a lane stands for.
fn answer_in(group: &Group, lane: usize, parent: &Position) -> Option<Move> {
    if let Some(&(_, castling)) = group.castlings.iter().find(|&&(at, _)| at == lane) {
        return parent.legal_moves().contains(&castling).then_some(castling);
    }
    let [from, to] = [group.origins[lane], group.targets[lane]].map(|byte| Square::wrapping(byte.into()));
    let traits = group.traits[lane];
    parent.legal_moves().into_iter().find(|&mv| {
        (mv.from(), mv.to()) == (from, to)
            && !mv.is_castling()
            && mv.is_en_passant() == (traits >> EN_PASSANT & 1 == 1)
            && mv.promoted_role().is_none_or(|role| Kind::bits(role) == traits % 32)
    })
}

/// One lane holds the position, and the outline allows for it.
fn assert_holds<S: Simd>(planes: &Planes<S>, lane: usize, position: &Position) {
    let squares = |row: &dyn Fn(Square) -> Row<S>| -> Bitboard {
        Square::ALL.into_iter().filter(|&at| has(&row(at), lane)).collect()
    };
    let (white, black) = (Army::new(position, Color::White), Army::new(position, Color::Black));
    let (outline, occupied) = (&planes.outline, white.all | black.all);
    for kind in 0..5 {
        assert_eq!(squares(&|at| planes[at].white[kind]), white.kinds[kind], "{position}");
        assert_eq!(white.kinds[kind] - outline.white[kind], Bitboard::EMPTY, "{position}");
        assert_eq!(outline.black.kinds[kind] & black.all, black.kinds[kind], "{position}");
    }
    assert_eq!(squares(&|at| planes[at].black), black.all, "{position}");
    assert_eq!(squares(&|at| planes[at].empty), !occupied | black.king(), "{position}");
    assert_eq!(
        (white.all | (outline.black.all - black.all)) - outline.contested,
        Bitboard::EMPTY,
        "{position}"
    );
    assert_eq!(outline.solid - occupied, Bitboard::EMPTY, "{position}");
}

/// Checks the stream's open group, and returns the number of children seen.
fn check_group<S: Simd>(simd: S, stream: &mut Stream<S>, family: &[Position]) -> usize {
    let Stream { group, counter, .. } = stream;
    prepare(simd, counter, group);
    let (mut undo, mut children) = (Undo::new(simd, counter.planes.outline), 0);
    for (member, lanes) in group.members().filter(|(member, _)| member.only_move.is_none()) {
        let legal = sorted(family[member.slot].legal_moves().into_iter().filter(|mv| !mv.is_en_passant()));
        lanes.for_each(|lane| assert_eq!(moves_in(&counter.moves, lane), legal, "{}", family[member.slot]));
    }
    for &(mv, legal) in &counter.moves {
        let lanes = legal - counter.planes.insert(mv, &counter.conditions, &mut undo);
        let mut replies = Vec::new();
        counter.planes.generate(lanes, &mut replies);
        for (at, (member, range)) in group.members().enumerate() {
            if range.is_empty() || !has(&legal, range.start) {
                continue;
            }
            let made = member.only_move.map_or(mv, |mv| Move::en_passant(mv.from(), mv.to()));
            assert!(family[member.slot].legal_moves().contains(&made), "{made} in {}", family[member.slot]);
            let (parent, mut answers) = (family[member.slot].after(made), Vec::new());
            for lane in range {
                let answer = answer_in(group, lane, &parent);
                assert_eq!(has(&lanes, lane), answer.is_some(), "lane {lane} of {parent}");
                let Some(child) = answer.map(|answer| parent.after(answer)) else { continue };
                assert_eq!(moves_in(&replies, lane), sorted(child.legal_moves()), "{child}");
                if lane % 16 == 0 {
                    assert_holds(&counter.planes, lane, &child);
                }
                answers.extend(answer);
            }
            children += answers.len();
            // The first member may have had more lanes in the group before.
            assert!(at == 0 || sorted(answers) == sorted(parent.legal_moves()), "{parent}");
        }
        counter.planes.take_back(mv, &undo);
    }
    children
}

#[test]
fn each_lane_has_the_moves_answer_and_replies_of_its_position() {
    // The logic is the same at every level, which the next test covers.
    #[cfg(target_arch = "x86_64")]
    let simd = fearless_simd::Level::new().as_sse2().unwrap();
    #[cfg(not(target_arch = "x86_64"))]
    let simd = fearless_simd::Fallback::new();
    let (mut stream, mut children) = (Box::new(Stream::new(simd)), 0);
    for family in families(360) {
        stream.start(family.len());
        family.iter().enumerate().for_each(|(slot, member)| stream.push(&Grandparent::new(member), slot));
        if stream.group.len > 0 {
            children += check_group(simd, &mut stream, &family);
        }
    }
    assert!(children > 300_000, "{children}");
}

/// A position's fields with the colours swapped, as [`LeafCounter::count_each`] takes them.
fn fields(position: &Position) -> [u64; 9] {
    let board = position.board();
    [
        position.us(),
        position.them(),
        board.by_role(Role::Pawn),
        board.by_role(Role::Knight),
        board.diagonal_sliders(),
        board.straight_sliders(),
        board.by_role(Role::King),
        position.castling_rooks(),
        position.en_passant().into(),
    ]
    .map(|field| field.flipped().0)
}

fn slow_count(position: &Position, depth: u32) -> u32 {
    match depth {
        1 => position.count_moves() as u32,
        _ => position.legal_moves().iter().map(|&mv| slow_count(&position.after(mv), depth - 1)).sum(),
    }
}

#[test]
fn each_grandparent_gets_its_own_count_at_every_level() {
    let grandparents = families(600).concat();
    let expected: Vec<_> = grandparents.iter().map(|position| slow_count(position, 3)).collect();
    let (fields, mut counter) = (grandparents.iter().map(fields).collect::<Vec<_>>(), LeafCounter::default());
    for simd in SimdLevel::available() {
        let mut counts = vec![0; fields.len()];
        counter.count_each(&fields, &mut counts, simd);
        for ((position, count), expected) in grandparents.iter().zip(counts).zip(&expected) {
            assert_eq!(count, *expected, "{simd} {position}");
        }
    }
}

#[test]
fn trees_of_each_depth_and_colour_are_exact() {
    // The first has more answers than a narrow row has lanes, and the second families that are split.
    let crowded = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w";
    for (fen, deepest) in [(crowded, 5), ("8/p7/2k5/2p5/K1P5/P7/8/8 b", LeafCounter::MAX_DEPTH)] {
        let position: Position = fen.parse().unwrap();
        for depth in 1..=deepest {
            let expected = slow_count(&position, depth).into();
            for simd in SimdLevel::available() {
                let options = Options { simd, ..Options::default() };
                assert_eq!(
                    LeafCounter::default().count(&position, depth, &options).unwrap(),
                    expected,
                    "{simd} {depth} {fen}"
                );
            }
        }
    }
}

#[test]
fn the_documented_example_has_its_numbers() {
    let position: Position = "7k/8/8/8/2p5/8/1P6/7K b".parse().unwrap();
    let (lanes, leaves) = dispatch!(SimdLevel::detect().token(), simd => {
        let mut stream = Box::new(Stream::new(simd));
        stream.start(1);
        stream.push(&Grandparent::new(&position), 0);
        (stream.group.len, stream.finish()[0])
    });
    assert_eq!((lanes, leaves), (6, 137));
}
