//! The network, through the search, UCI and the command line.

use std::fs;

use schlagwerk::{
    Position,
    eval::Evaluator,
    network::{Network, Weights},
    search::{Limits, Searcher},
};
use tempfile::NamedTempFile;

use crate::support::{game, run, uci_answer};

/// A network to which every position is worth 4 pawns for the mover.
fn optimist() -> NamedTempFile {
    let output_biases = vec![Weights::HIDDEN_ONE * Weights::OUTPUT_ONE; 8];
    let weights = Weights {
        width: 1,
        inputs: vec![0; 768],
        hidden_biases: vec![0],
        outputs: vec![0; 16],
        output_biases,
    };
    let file = tempfile::Builder::new().prefix("my network").tempfile().unwrap();
    fs::write(&file, weights.to_bytes()).unwrap();
    file
}

#[test]
fn uci_chooses_the_evaluation() {
    let search = |options: &str| uci_answer(&format!("{options}\ngo depth 1"));
    let score = |options: &str| {
        search(options).split(" score ").nth(1).unwrap().split(" nodes").next().unwrap().to_owned()
    };
    let file = optimist();
    let (own, pieces) = (
        format!("setoption name EvalFile value {}", file.path().display()),
        "setoption name evaluation value PIECES",
    );
    assert!(
        uci_answer("uci")
            .contains("option name Evaluation type combo default Network var Network var Pieces\n")
    );
    assert!(score(&own).starts_with("cp -"));
    assert_ne!(score(""), score(pieces));
    assert_eq!(score(&format!("{own}\n{pieces}")), score(pieces));
    assert_eq!(score(&format!("{own}\nsetoption name EvalFile value <empty>")), score(""));
    for (bad, cause) in [
        ("Evaluation value Luck", "Network and Pieces"),
        ("EvalFile value Cargo.toml", "not a Schlagwerk network"),
    ] {
        let bad = format!("setoption name {bad}");
        assert!(search(&bad).contains(cause));
        assert_eq!(score(&bad), score(""));
    }
}

#[test]
fn the_command_line_shows_worths_and_takes_a_network() {
    let json = run(&["eval", "--json"]).json();
    assert_eq!(json["network"], Network::built_in().evaluate(&Position::default()));
    let worth = |square: usize| json["pieces"][square]["network"].as_i64();
    assert!(worth(3) > worth(1) && worth(1) > worth(8) && worth(8) > Some(0) && worth(4).is_none(), "{json}");

    let file = optimist();
    let path = file.path().to_str().unwrap();
    assert_eq!(run(&["eval", "--json", "--moves", "e4", "--network", path]).json()["network"], -400);
    let score = |option, value| {
        run(&["analyse", "--json", "--depth", "1", option, value]).json()["score"].as_i64().unwrap()
    };
    assert!(score("--network", path) < -300 && score("--evaluation", "pieces") > 0);
    let refusal = run(&["analyse", "--network", "Cargo.toml"]);
    assert!(
        refusal.status == 2 && refusal.err.contains("Cargo.toml: it is not a Schlagwerk network"),
        "{}",
        refusal.err
    );
}

/// Counts its calls.
#[derive(Clone)]
struct Meter {
    is_cheap: bool,
    calls: u64,
}

impl Evaluator for Meter {
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.calls += 1;
        Network::built_in().evaluate(position)
    }

    fn is_cheap(&self) -> bool {
        self.is_cheap
    }
}

#[test]
fn a_dear_evaluation_is_looked_up_first() {
    let calls = |is_cheap| {
        let mut searcher = Searcher::with_evaluator(Meter { is_cheap, calls: 0 }).unwrap();
        searcher.search(&game("8/5pk1/R5p1/7p/P6P/6P1/r4PK1/8 w", ""), &Limits::nodes(50_000));
        searcher.evaluator().calls
    };
    assert!(calls(false) < calls(true) * 3 / 4);
}
