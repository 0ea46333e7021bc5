//! A fixed search, whose node count is the signature of the search and the evaluation.

use std::{fmt, time::Duration};

use schlagwerk_eval::Evaluator;
use schlagwerk_position::{Game, Position};

use crate::{Limits, Searcher, Stop, report::nodes_per_second};

/// The depth that the signature is taken at.
pub const BENCH_DEPTH: u32 = 14;

const OPENINGS: [&str; 8] = [
    "",
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4 Bd7 O-O-O Rc8 Bb3 Ne5",
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3 bxc3 Ne7 Qg4 Qc7 Qxg7 Rg8 Qxh7 cxd4",
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O Nf3 Re8 O-O Nf8",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8 Kxd8",
    "c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7 O-O e6 Nc3 Be7 d4 cxd4 Qxd4 d6",
];

const ENDINGS: [&str; 8] = [
    "2r3k1/1p3pp1/p3p2p/3n4/3P4/1B3P2/PP3KPP/3R4 w - - 0 25",
    "6k1/2q2pp1/p6p/1p1Q4/8/P5P1/1P3PKP/8 b - - 0 33",
    "8/5pk1/R5p1/7p/P6P/6P1/r4PK1/8 w - - 0 41",
    "8/1p3kp1/p1b2p1p/3p4/3N1P2/1P2K1P1/P6P/8 w - - 0 36",
    "8/2k3p1/1p3p1p/p1p2P1P/P1P1K1P1/1P6/8/8 w - - 0 45",
    "4r1k1/5p1p/2b3p1/1p6/1P1N4/2P3PP/5P2/R5K1 b - - 0 31",
    "8/8/4kp2/1R4p1/6P1/2n2P1K/8/8 w - - 0 58",
    "r4rk1/1b3ppp/p3p3/1p2N3/3P4/P3R3/1P3PPP/3R2K1 w - - 0 22",
];

/// The result of [`bench()`]. It displays as OpenBench reads it: `N nodes N nps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bench {
    /// The nodes searched.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Bench {
    /// The nodes per second.
    pub fn speed(&self) -> u64 {
        nodes_per_second(self.nodes, self.time)
    }
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.speed())
    }
}

/// Searches sixteen positions, each from a cleared searcher, and adds up the nodes and the time.
pub fn bench(searcher: &mut Searcher<impl Evaluator + Clone + Send>, depth: u32) -> Bench {
    bench_until(searcher, depth, &Stop::default()).expect("nobody else has the stop")
}

/// [`bench()`], or `None` if `stop` is requested, since a part of the nodes is no signature.
pub fn bench_until(
    searcher: &mut Searcher<impl Evaluator + Clone + Send>,
    depth: u32,
    stop: &Stop,
) -> Option<Bench> {
    let limits = Limits { stop: stop.clone(), ..Limits::depth(depth) };
    let openings = OPENINGS.map(|line| {
        let mut game = Game::default();
        game.play_line(line).expect("the openings are legal");
        game
    });
    let endings = ENDINGS.map(|fen| Game::from(fen.parse::<Position>().expect("the endings are valid")));
    let mut sums = Bench { nodes: 0, time: Duration::ZERO };
    for game in openings.iter().chain(&endings) {
        searcher.clear();
        let report = searcher.search(game, &limits);
        if stop.is_requested() {
            return None;
        }
        sums = Bench { nodes: sums.nodes + report.nodes, time: sums.time + report.time };
    }
    Some(sums)
}
