//! Perft by each method beside cozy-chess, gigachess and shakmaty, on one thread with no hash table.
//!
//! `cargo bench --bench perft`

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use schlagwerk::{
    Position, SimdLevel,
    perft::{Method, Options, Perft},
};
use schlagwerk_workbench::suite::{Reader, STANDARD};

use shakmaty::{CastlingMode, Chess, fen::Fen};

/// Besides the standard six.
const UNUSUAL: [(&str, &str); 5] = [
    ("Chess960", "rk1nbrqb/pp2pppp/2pn4/3p4/5P2/1N4P1/PPPPP2P/RK1NBRQB w FAfa - 0 4"),
    ("Many queens", "1q1qk1q1/q2q3q/8/8/8/8/Q2Q3Q/1Q1QK1Q1 w - - 0 1"),
    ("Rook ending", "8/1r3kp1/5p2/p6p/P1R4P/5PK1/6P1/8 w - - 0 40"),
    ("Minor ending", "8/3n1k2/2p3p1/1p3p2/1P3P2/2PB2P1/5K2/8 w - - 0 40"),
    ("Pawn ending", "8/5pk1/1p4p1/8/P4P2/1P4K1/7P/8 w - - 0 40"),
];

fn cozy_perft(board: &cozy_chess::Board, depth: u32, makes_leaves: bool) -> u128 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 && !makes_leaves {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            nodes += if depth == 1 {
                black_box((&child, 1)).1
            } else {
                cozy_perft(&child, depth - 1, makes_leaves) as u64
            };
        }
        false
    });
    nodes.into()
}

fn gigachess_make(board: &mut gigachess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in board.legal_moves() {
        let undo = board.make_move_unchecked(mv);
        nodes += if depth == 1 { black_box((&mut *board, 1)).1 } else { gigachess_make(board, depth - 1) };
        board.unmake_move(mv, undo);
    }
    nodes
}

fn counter(method: Method, simd: SimdLevel) -> Perft {
    Perft::without_table(Options { method, simd, threads: Some(1), ..Options::default() })
        .expect("one thread")
}

/// Times all contestants at the first depth that has millions of leaves, or for `make` one ply less.
fn contest(criterion: &mut Criterion, name: &str, fen: &str) {
    let (position, best): (Position, _) = (fen.parse().expect("a FEN"), SimdLevel::detect());
    let leaves = |depth| counter(Method::Fast, best).count(&position, depth).expect("a count");
    let deep = (1..).find(|&depth| leaves(depth) > 2_000_000).expect("a growing tree");
    let mut group = criterion.benchmark_group(format!("perft: {name}"));
    let mut time = |name: &str, depth, count: &dyn Fn(u32) -> u128| {
        let expected = leaves(depth);
        group.throughput(Throughput::Elements(expected as u64)).sampling_mode(SamplingMode::Flat);
        group.bench_function(name, |timer| timer.iter(|| assert_eq!(count(depth), expected)));
    };
    let levels = SimdLevel::available().into_iter().map(|simd| (Method::Fast, simd, deep));
    for (method, simd, depth) in levels.chain([(Method::Bulk, best, deep), (Method::Make, best, deep - 1)]) {
        let perft = counter(method, simd);
        time(&format!("schlagwerk {method} {simd}"), depth, &|depth| {
            perft.count(&position, depth).expect("a count")
        });
    }
    let (cozy, giga) = (fen.parse().expect("a FEN"), gigachess::fen::parse_fen(fen).expect("a FEN"));
    let shakmaty: Chess =
        fen.parse::<Fen>().expect("a FEN").into_position(CastlingMode::Chess960).expect("a position");
    time("cozy-chess bulk", deep, &|depth| cozy_perft(&cozy, depth, false));
    time("gigachess bulk", deep, &|depth| giga.perft(depth).into());
    time("shakmaty bulk", deep, &|depth| shakmaty::perft(&shakmaty, depth).into());
    time("cozy-chess make", deep - 1, &|depth| cozy_perft(&cozy, depth, true));
    time("gigachess make", deep - 1, &|depth| gigachess_make(&mut { giga }, depth).into());
}

fn perft(criterion: &mut Criterion) {
    let standard = Reader::new(STANDARD.as_bytes()).filter_map(|(_, entry)| entry.into_case());
    for (case, number) in standard.zip(1..) {
        contest(criterion, &format!("Standard {number}"), &case.root.to_string());
    }
    for (name, fen) in UNUSUAL {
        contest(criterion, name, fen);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(10))
        .measurement_time(Duration::from_millis(50))
        .sample_size(10)
        .nresamples(1001);
    targets = perft
}
criterion_main!(benches);
