//! Seeded positions, and ways to run the programs.

use std::{path::PathBuf, process::Command, sync::LazyLock};

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use schlagwerk::{Game, Move, Position, Variant};
use schlagwerk_workbench::random::Sampler;
use serde_json::Value;

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(960),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn samplers() -> impl Strategy<Value = Sampler> {
    (any::<u64>(), prop_oneof![Just(Variant::Standard), Just(Variant::Chess960)])
        .prop_map(|(seed, variant)| Sampler::new(seed, variant))
}

pub(crate) fn games() -> impl Strategy<Value = Game> {
    samplers().prop_map(|mut sampler| sampler.game())
}

/// From random games and random placements, standard and Chess960.
pub(crate) fn positions() -> impl Strategy<Value = Position> {
    prop_oneof![
        games().prop_map(|game| game.position().clone()),
        samplers().prop_map(|mut sampler| sampler.placement().position),
    ]
}

pub(crate) fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub(crate) fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from(position(fen));
    game.play_line(moves).unwrap();
    game
}

pub(crate) fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.into_iter().collect();
    moves.sort();
    moves
}

/// The rows of a table with a header line.
pub(crate) fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_schlagwerk");

/// How a run of the binary ended.
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }
}

pub(crate) fn run(arguments: &[&str]) -> Run {
    run_with_input(arguments, "")
}

pub(crate) fn run_with_input(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    let output = command
        .args(arguments)
        .write_stdin(input)
        .timeout(std::time::Duration::from_secs(120))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("it ends by itself"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The path of an example, which is built first in case this test program was asked for alone.
pub(crate) fn example(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = PathBuf::from(BINARY).with_file_name("examples");
        if !folder.join("faulty_engine").with_extension(std::env::consts::EXE_EXTENSION).exists() {
            let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
            assert!(
                Command::new(env!("CARGO"))
                    .args(["build", "--examples", "--profile", profile])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        folder
    });
    FOLDER.join(name)
}

/// What the engine says to an input that ends.
pub(crate) fn uci_answer(input: &str) -> String {
    let run = run_with_input(&[], format!("{input}\n"));
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}
