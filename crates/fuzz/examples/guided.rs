//! Coverage-guided fuzzing of the parser that `FUZZ_PARSER` names. `scripts/fuzz.sh` builds and runs it.
#![no_main]

use std::{env, fs, sync::LazyLock};

use schlagwerk_fuzz::{Parser, fuzz_target};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    Parser::named(&env::var("FUZZ_PARSER").expect("FUZZ_PARSER is set")).expect("FUZZ_PARSER names a parser")
});

fuzz_target!(
    init: for (number, seed) in PARSER.seeds.iter().enumerate() {
        fs::write(format!("seed-{number}"), seed).expect("the current folder is the corpus");
    },
    |bytes: &[u8]| (PARSER.check)(bytes)
);
