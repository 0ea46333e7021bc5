//! Perft by each method beside cozy-chess and gigachess, on one thread with no hash table.
//!
//! `cargo bench --bench perft`

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use schlagwerk::{
    SimdLevel,
    perft::{Method, Options, Perft},
};
use schlagwerk_workbench::suite::{Entry, Reader, STANDARD};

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

fn perft(criterion: &mut Criterion) {
    let cases = Reader::new(STANDARD.as_bytes())
        .filter_map(|(_, entry)| if let Entry::Case(case) = entry { Some(case) } else { None });
    for (case, number) in cases.zip(1..) {
        let check = *case.checks.iter().rfind(|check| check.nodes < 20_000_000).expect("a shallow check");
        let mut group = criterion.benchmark_group(format!("position {number}"));
        group.throughput(Throughput::Elements(check.nodes as u64)).sampling_mode(SamplingMode::Flat);
        let mut time = |name: &str, count: &dyn Fn() -> u128| {
            group.bench_function(name, |timer| timer.iter(|| assert_eq!(count(), check.nodes)));
        };
        let levels = SimdLevel::available().into_iter().map(|simd| (Method::Fast, simd));
        for (method, simd) in
            levels.chain([Method::Bulk, Method::Make].map(|method| (method, SimdLevel::detect())))
        {
            let perft =
                Perft::without_table(Options { method, simd, threads: Some(1), ..Options::default() })
                    .expect("one thread");
            time(&format!("{method} {simd}"), &|| {
                perft.count(&case.root.position, check.depth).expect("a count")
            });
        }
        let fen = case.root.to_string();
        let (cozy, giga) = (fen.parse().expect("a FEN"), gigachess::fen::parse_fen(&fen).expect("a FEN"));
        time("cozy-chess bulk", &|| cozy_perft(&cozy, check.depth, false));
        time("cozy-chess make", &|| cozy_perft(&cozy, check.depth, true));
        time("gigachess", &|| giga.perft(check.depth).into());
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500)).sample_size(10);
    targets = perft
}
criterion_main!(benches);
