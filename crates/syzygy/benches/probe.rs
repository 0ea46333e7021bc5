//! WDL and DTZ probes beside shakmaty-syzygy's, with the files of both mapped.
//!
//! `SYZYGY_PATH=FOLDER cargo bench -p schlagwerk-syzygy`. Each figure is the best of several alternating rounds
//! over random positions of all the endings of one size, in random order.

#[path = "../tests/all/support.rs"]
mod support;

use std::{hint::black_box, time::Instant};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_syzygy::Metric;

const POSITIONS: usize = 20_000;
const ROUNDS: usize = 5;

fn nanoseconds_each<T, R>(inputs: &[T], probe: impl Fn(&T) -> R) -> f64 {
    let start = Instant::now();
    inputs.iter().for_each(|input| _ = black_box(probe(input)));
    start.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64
}

fn main() {
    let Some(folders) = support::real_folders() else {
        return eprintln!("set SYZYGY_PATH to a folder of tables");
    };
    let (tablebase, peer) = support::open(&folders);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    println!("probe  men  endings  schlagwerk  shakmaty-syzygy  ratio");
    for metric in [Metric::Wdl, Metric::Dtz] {
        for men in 3..=tablebase.max_men() {
            let endings = support::endings(&tablebase, men, metric);
            let draw = |_| Some(support::random_position(endings.choose(&mut rng)?, &mut rng));
            let Some(positions) = (0..POSITIONS).map(draw).collect::<Option<Vec<_>>>() else { continue };
            let peer_positions: Vec<_> = positions.iter().map(support::to_shakmaty).collect();
            let round = |_| match metric {
                Metric::Wdl => (
                    nanoseconds_each(&positions, |position| tablebase.wdl(position).unwrap()),
                    nanoseconds_each(&peer_positions, |position| {
                        peer.probe_wdl_after_zeroing(position).unwrap()
                    }),
                ),
                Metric::Dtz => (
                    nanoseconds_each(&positions, |position| tablebase.dtz(position).unwrap()),
                    nanoseconds_each(&peer_positions, |position| peer.probe_dtz(position).unwrap()),
                ),
            };
            let (ours, theirs) =
                (0..ROUNDS).map(round).fold((f64::MAX, f64::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
            let (metric, endings) = (format!("{metric:?}").to_uppercase(), endings.len());
            println!(
                "{metric:5}  {men:3}  {endings:7}  {ours:7.0} ns  {theirs:12.0} ns  {:4.1}×",
                theirs / ours
            );
        }
    }
}
