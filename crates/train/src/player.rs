//! Quick games between searchers, from random openings.

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use schlagwerk_network::BuiltInEvaluator;
use schlagwerk_position::{Color, Game, Position};
use schlagwerk_search::{Limits, Options, Score, Searcher};

use crate::record::Record;

/// A game is won once the score has stayed beyond this for some plies.
const DECISIVE: i16 = 1200;

/// A game is drawn once the score has stayed within this for many plies, after the opening.
const LEVEL: i16 = 15;

/// One game in this many is played to its end, so that won and dead endings are learnt too.
const PLAYED_OUT: u64 = 8;

/// An engine, and how long it thinks.
#[derive(Clone, Debug)]
pub struct Player {
    /// What it evaluates by.
    pub evaluator: BuiltInEvaluator,
    /// The nodes after which it starts no further iteration.
    pub nodes: u64,
    /// Its search's margins.
    #[cfg(feature = "tuning")]
    pub parameters: schlagwerk_search::Parameters,
}

impl Player {
    /// A player with the default search.
    pub fn new(evaluator: impl Into<BuiltInEvaluator>, nodes: u64) -> Self {
        Self {
            evaluator: evaluator.into(),
            nodes,
            #[cfg(feature = "tuning")]
            parameters: schlagwerk_search::Parameters::DEFAULT,
        }
    }

    fn sit_down(&self) -> Result<(Searcher, Limits)> {
        let searcher =
            Searcher::with_options(self.evaluator.clone(), Options { hash_mib: 1, ..Options::default() })?;
        #[cfg(feature = "tuning")]
        let searcher = {
            let mut tuned = searcher;
            *tuned.parameters_mut() = self.parameters;
            tuned
        };
        Ok((
            searcher,
            Limits { soft_nodes: Some(self.nodes), ..Limits::nodes(self.nodes.saturating_mul(20)) },
        ))
    }
}

/// A few random moves that lose no material outright, in one game of eight from a Chess960 start.
fn opening(seed: u64) -> Position {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut position = Position::chess960(rng.random_range(0..8 * 960)).unwrap_or_default();
    for _ in 0..rng.random_range(6..12) {
        let mut moves = position.legal_moves();
        moves.retain(|mv| position.exchange_at_least(*mv, -100));
        if !moves.is_empty() {
            position.make(moves[rng.random_range(0..moves.len())]);
        }
    }
    position
}

/// White's half points, if the scores so far leave little doubt.
fn verdict(record: &Record, position: &Position) -> Option<u8> {
    let lately = |plies: usize, holds: fn(i16) -> bool| {
        record.moves.iter().rev().take_while(|&&(_, score)| holds(score)).nth(plies - 1).is_some()
    };
    if lately(4, |score| score >= DECISIVE) {
        Some(2)
    } else if lately(4, |score| score <= -DECISIVE) {
        Some(0)
    } else {
        let is_dead = position.fullmove_number() > 40 && lately(10, |score| score.abs() < LEVEL);
        (is_dead || position.halfmove_clock() >= 40 && lately(1, |score| score.abs() < 200)).then_some(1)
    }
}

/// The game that a seed gives: between White and Black, or of one player against itself.
pub(crate) fn play(players: &[&Player], seed: u64) -> Result<Record> {
    let mut seats = players.iter().map(|player| player.sit_down()).collect::<Result<Vec<_>>>()?;
    let mut record = Record { start: opening(seed), moves: Vec::new(), half_points: 1 };
    let mut game = Game::from(record.start.clone());
    record.half_points = loop {
        if let Some(outcome) = game.claimable_outcome() {
            break outcome.winner().map_or(1, |winner| [2, 0][winner]);
        }
        if let Some(half_points) =
            verdict(&record, game.position()).filter(|_| !seed.is_multiple_of(PLAYED_OUT))
        {
            break half_points;
        }
        let turn = game.position().turn();
        let (searcher, limits) = &mut seats[turn.index() % players.len()];
        let report = searcher.search(&game, limits);
        let mv = report.best_move().expect("a game that is not over has a move");
        let score = match report.score() {
            Score::Centipawns(score) => score as i16,
            Score::Mate(moves) => moves.signum() as i16 * i16::MAX,
        };
        record.moves.push((mv, if turn == Color::White { score } else { -score }));
        game.make(mv);
    };
    Ok(record)
}
