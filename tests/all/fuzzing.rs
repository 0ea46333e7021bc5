//! Seeded mutations of good inputs, for every parser. `scripts/fuzz.sh` searches harder.

use proptest::{prelude::*, sample::Index, test_runner::TestRunner};
use schlagwerk_fuzz::Parser;

use crate::support::seeded;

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

fn fuzz(name: &str, cases: u32) {
    let Parser { seeds, check } = Parser::named(name).unwrap();
    let test = |bytes: Vec<u8>| {
        check(&bytes);
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&mutations(seeds), test).unwrap();
}

macro_rules! fuzz_tests {
    ($($parser:ident: $cases:literal),+) => {$(
        #[test]
        fn $parser() {
            fuzz(stringify!($parser), $cases);
        }
    )+};
}

fuzz_tests!(fen: 20_000, epd: 20_000, moves: 20_000, packed: 20_000, suites: 20_000, games: 20_000, answers: 20_000);
fuzz_tests!(checkpoints: 500, uci: 500);
