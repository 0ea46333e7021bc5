//! What must hold of each parser for any input: whatever it accepts round-trips, and counts alike by every
//! method. The tests try seeded mutations on these, and `scripts/fuzz.sh` a coverage-guided search.

mod games;
mod workbench;

use std::fs;

#[cfg(feature = "libfuzzer")]
pub use libfuzzer_sys::fuzz_target;
use schlagwerk_perft::{Checkpoint, Method, Options, Perft, total};
use schlagwerk_position::{Epd, Move, Packed, Position};
use tempfile::NamedTempFile;

/// One parser under test.
pub struct Parser {
    /// Good inputs to start from.
    pub seeds: Vec<Vec<u8>>,
    /// Panics if the input shows a fault.
    pub check: fn(&[u8]),
}

const FENS: [&str; 3] = [
    "r3k2r/pp3ppp/2n5/3pP3/8/5N2/PP3PPP/R3K2R w KQkq d6 0 12",
    "rk2r3/pP2p3/8/8/2pP4/8/6PP/3R2KR b HDea d3 4294967295 4294967295",
    "1k6/8/8/8/8/8/1p6/R2K2RR b AG -",
];

const CHECKPOINT_FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K";

impl Parser {
    /// `fen`, `epd`, `moves`, `packed`, `suites`, `games`, `checkpoints`, `uci` or `answers`.
    pub fn named(name: &str) -> Option<Self> {
        let first = FENS[0];
        Some(match name {
            "fen" => Self::new(fen, FENS),
            "epd" => Self::new(epd, FENS.map(|fen| format!("{fen} bm e4; id \"a; b\"; c0 x y;"))),
            "moves" => Self::new(moves, ["exd6e.p.", "Nf3-g5+", "O-O-O", "e1h1", "bxa1=Q#", "b2a1n", "Rhg1"]),
            "packed" => Self::new(packed, FENS.iter().flat_map(|fen| position(fen).pack()).map(|packed| packed.0)),
            "suites" => Self::new(workbench::suites, workbench::suite_seeds(FENS)),
            "games" => Self::new(games::check, games::SEEDS),
            "checkpoints" => Self::new(checkpoints, [finished_checkpoint()]),
            "uci" => Self::new(uci, [
                format!("position fen {first} moves e5d6 e8g8\nd\ngo wtime 5 winc 1 movestogo 2 searchmoves e1g1\neval"),
                "setoption name MultiPV value 2\nposition startpos moves e2e4 0000\ngo ponder mate 1 nodes 9\nponderhit".into(),
            ]),
            "answers" => Self::new(workbench::answers, workbench::ANSWER_SEEDS),
            _ => return None,
        })
    }

    fn new(check: fn(&[u8]), seeds: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        Self { seeds: seeds.into_iter().map(Into::into).collect(), check }
    }
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn counter(method: Method) -> Perft {
    Perft::without_table(Options { method, ..Options::default() }).unwrap()
}

fn assert_sound(accepted: &Position) {
    assert_eq!(&position(&accepted.to_string()), accepted);
    let counts = Method::ALL.map(|method| counter(method).count(accepted, 2).unwrap());
    assert_eq!(counts, [counts[0]; 3], "{accepted}");
}

fn fen(bytes: &[u8]) {
    String::from_utf8_lossy(bytes).parse().iter().for_each(assert_sound);
}

fn epd(bytes: &[u8]) {
    if let Ok(epd) = String::from_utf8_lossy(bytes).parse::<Epd>() {
        assert_sound(&epd.position);
        assert_eq!(epd.to_string().parse::<Epd>().unwrap().operations, epd.operations);
    }
}

fn moves(bytes: &[u8]) {
    for position in FENS.map(position) {
        if let Ok(mv) = position.parse_move(&String::from_utf8_lossy(bytes)) {
            assert!(position.legal_moves().contains(&mv) || mv == Move::NULL && !position.is_check());
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
        }
    }
}

fn packed(bytes: &[u8]) {
    let packed = Packed(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
    if let Ok(position) = packed.unpack() {
        assert_sound(&position);
        assert_eq!(position.pack().unwrap(), packed);
    }
}

/// Finishes the job that a checkpoint holds, and returns its count and the file.
fn resume(bytes: &[u8]) -> Option<(u128, Vec<u8>)> {
    let file = NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    let checkpoint = Checkpoint::open(file.path(), &position(CHECKPOINT_FEN), 3).ok()?;
    let nodes = total(&counter(Method::Fast).resume(&checkpoint).unwrap()).unwrap();
    Some((nodes, fs::read(file.path()).unwrap()))
}

fn finished_checkpoint() -> Vec<u8> {
    resume(b"").expect("an empty file starts a checkpoint").1
}

fn checkpoints(bytes: &[u8]) {
    if let Some((nodes, finished)) = resume(bytes) {
        assert_eq!(nodes, 1197);
        assert_eq!(resume(&finished).map(|again| again.0), Some(nodes));
    }
}

fn uci(bytes: &[u8]) {
    // These rightly end the conversation, or take all the memory that they are told to.
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    if !["quit", "hash", "threads"].iter().any(|word| text.contains(word)) {
        let (input, mut output) = ([bytes, b"\nstop\nposition startpos\ngo perft 2\n"].concat(), Vec::new());
        schlagwerk_uci::run(&input[..], &mut output).unwrap();
        assert!(String::from_utf8(output).unwrap().ends_with("Nodes searched: 400\n\n"));
    }
}
