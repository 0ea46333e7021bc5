//! Mutated inputs for every parser. Whatever is accepted must round-trip and count alike by every method.
//!
//! `FUZZ_CASES=10000000 cargo test --release fuzzing` runs for longer, and `FUZZ_SEED` varies the inputs.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use schlagwerk::{
    Epd, Packed, Position,
    perft::{Checkpoint, Method, Options, Perft, total},
    pgn,
};
use schlagwerk_workbench::suite::{Entry, Reader};

use crate::support::{position, seeded};

fn config(divisor: u32) -> ProptestConfig {
    let variable = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    ProptestConfig {
        rng_seed: RngSeed::Fixed(variable("FUZZ_SEED", 1).into()),
        ..seeded(variable("FUZZ_CASES", 20_000) / divisor)
    }
}

const FENS: [&str; 3] = [
    "r3k2r/pp3ppp/2n5/3pP3/8/5N2/PP3PPP/R3K2R w KQkq d6 0 12",
    "rk2r3/pP2p3/8/8/2pP4/8/6PP/3R2KR b HDea d3 4294967295 4294967295",
    "1k6/8/8/8/8/8/1p6/R2K2RR b AG -",
];

/// A text with a few bytes replaced, inserted, removed or copied from elsewhere in it.
fn mutations(seeds: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let marks = prop::sample::select(
        &b"12345678/ -;,\"\t\r\n{}()[]$.\\#%KQRBNPkqrbnpaehxO=\0\xc3\xa9\xe2\x80\xa6"[..],
    );
    let edits = prop::collection::vec(
        (0..4, any::<Index>(), any::<Index>(), prop_oneof![4 => marks, 1 => any::<u8>()]),
        0..4,
    );
    (prop::sample::select(seeds), edits).prop_map(|(mut bytes, edits)| {
        for (kind, at, from, byte) in edits {
            let (at, from) = (at.index(bytes.len()), from.index(bytes.len()));
            match kind {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                2 if bytes.len() > 1 => _ = bytes.remove(at),
                _ => {
                    _ = bytes.splice(
                        at..at,
                        bytes[from..].iter().take(usize::from(byte % 16)).copied().collect::<Vec<_>>(),
                    )
                }
            }
        }
        bytes
    })
}

fn texts<T: Into<String>>(seeds: impl IntoIterator<Item = T>) -> impl Strategy<Value = String> {
    mutations(seeds.into_iter().map(|seed| seed.into().into_bytes()).collect())
        .prop_map(|bytes| String::from_utf8_lossy(&bytes).into())
}

fn assert_sound(position: &Position) {
    assert_eq!(&position.to_string().parse::<Position>().unwrap(), position);
    let counts = Method::ALL.map(|method| {
        Perft::without_table(Options { method, ..Options::default() }).unwrap().count(position, 2).unwrap()
    });
    assert_eq!(counts, [counts[0]; 3], "{position}");
}

fn finished_checkpoint() -> Vec<u8> {
    let (file, start) = (tempfile::NamedTempFile::new().unwrap(), position("4k3/8/8/8/8/8/8/4K2R w K"));
    Perft::without_table(Options::default())
        .unwrap()
        .resume(&Checkpoint::open(file.path(), &start, 3).unwrap())
        .unwrap();
    std::fs::read(file.path()).unwrap()
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn fen(text in texts(FENS)) {
        text.parse().iter().for_each(assert_sound);
    }

    #[test]
    fn epd(text in texts(FENS.map(|fen| format!("{fen} bm e4; id \"a; b\"; c0 x y;")))) {
        if let Ok(epd) = text.parse::<Epd>() {
            assert_sound(&epd.position);
            prop_assert_eq!(epd.to_string().parse::<Epd>()?.operations, epd.operations);
        }
    }

    #[test]
    fn moves(text in texts(["exd6e.p.", "Nf3-g5+", "O-O-O", "e1h1", "bxa1=Q#", "b2a1n", "Rhg1"])) {
        for position in FENS.map(position) {
            prop_assert!(position.parse_move(&text).iter().all(|mv| position.legal_moves().contains(mv)));
        }
    }

    #[test]
    fn packed(bytes in mutations(FENS.iter().flat_map(|fen| position(fen).pack()).map(|packed| packed.0.to_vec()).collect())) {
        let packed = Packed(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        if let Ok(position) = packed.unpack() {
            assert_sound(&position);
            prop_assert_eq!(position.pack()?, packed);
        }
    }

    #[test]
    fn suites(text in texts([
        format!("title\n{} ;D1 15 ;D2 1,066 ;id \"a;b\"\n{},15,66", FENS[0], FENS[2]),
        format!("id x\nepd {}\nperft 1 15\n", FENS[1]),
        format!("[{{\"fen\": \"{}\",\n\"depth\": 1, \"nodes\": 2}}]", FENS[2]),
    ])) {
        for (_, entry) in Reader::new(text.as_bytes()) {
            if let Entry::Case(case) = &entry {
                assert_sound(&case.root.position);
                prop_assert_eq!(Reader::new(case.to_string().as_bytes()).next(), Some((1, entry)));
            }
        }
    }

    #[test]
    fn games(text in texts([
        "[Event \"a\\\"b\"]\n\n1. e4! {x\ny} e5 (1... c5 $2 (1... --)) 2. Nf3 ; z\n1-0\n1. d4 *".into(),
        format!("[FEN \"{}\"]\n12. exd6 O-O 1/2-1/2", FENS[0]),
    ])) {
        for record in pgn::Reader::new(text.as_bytes()).flatten() {
            assert_sound(record.end());
            let again = pgn::Reader::new(record.to_string().as_bytes()).next().unwrap()?;
            prop_assert_eq!(again.end(), record.end());
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn checkpoints(bytes in mutations(vec![finished_checkpoint()])) {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(file.path(), bytes)?;
        if let Ok(checkpoint) = Checkpoint::open(file.path(), &position("4k3/8/8/8/8/8/8/4K2R w K"), 3) {
            prop_assert_eq!(total(&Perft::without_table(Options::default())?.resume(&checkpoint)?)?, 1197);
        }
    }

    #[test]
    fn uci(text in texts([
        format!("position fen {} moves e5d6 e8g8\nd\ngo wtime 5 btime 5 winc 1 movestogo 2 searchmoves e1g1\neval", FENS[0]),
        "setoption name MultiPV value 2\nposition startpos moves e2e4 0000\ngo ponder mate 1 nodes 9\nponderhit".into(),
    ])) {
        let mut output = Vec::new();
        schlagwerk::uci::run(format!("{text}\nstop\nposition startpos\ngo perft 2\n").as_bytes(), &mut output)?;
        prop_assert!(String::from_utf8(output)?.ends_with("Nodes searched: 400\n\n"));
    }
}
