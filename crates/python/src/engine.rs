//! Evaluation and search.

use std::{path::PathBuf, time::Duration};

use pyo3::prelude::*;
use schlagwerk_eval::{Breakdown, Category};
use schlagwerk_network::{BuiltInEvaluator, Evaluation, Network};
use schlagwerk_position::Game;
use schlagwerk_search::{Limits, Options, Score};

use crate::{
    convert::value_error,
    interrupt::interruptibly,
    rules::Action,
    source::{to_position, with_game},
};

/// The static evaluation in centipawns, from White's view.
#[pyfunction]
pub(crate) fn evaluate(position: &Bound<'_, PyAny>) -> PyResult<i32> {
    Ok(schlagwerk_eval::evaluate(&to_position(position)?))
}

type Named = Vec<(&'static str, i32)>;

/// The total, the whole-position terms, and each piece's square, letter and parts.
#[pyfunction]
#[expect(clippy::type_complexity, reason = "the Python package gives the parts their names")]
pub(crate) fn breakdown(position: &Bound<'_, PyAny>) -> PyResult<(i32, Named, Vec<(usize, char, Named)>)> {
    let Breakdown { pieces, terms, total } = Breakdown::new(&to_position(position)?);
    let pieces = pieces.iter().map(|piece| {
        (
            piece.square.index(),
            piece.piece.char(),
            Category::ALL.map(|category| (category.name(), piece.part(category))).into(),
        )
    });
    Ok((total, terms.into(), pieces.collect()))
}

/// A hash table and threads, for one search at a time.
#[pyclass(module = "schlagwerk._core")]
pub(crate) struct Searcher(schlagwerk_search::Searcher);

/// Centipawns or moves to mate, and the moves.
type Line = (Option<i32>, Option<i32>, Vec<Action>);

#[pymethods]
impl Searcher {
    #[new]
    fn new(hash_mib: usize, threads: usize, evaluation: &str, network: Option<PathBuf>) -> PyResult<Self> {
        let evaluator: BuiltInEvaluator = match (evaluation.parse().map_err(value_error)?, network) {
            (Evaluation::Network, Some(path)) => Network::open(&path)
                .map_err(|cause| value_error(format!("cannot read {}: {cause}", path.display())))?
                .into(),
            (evaluation, _) => evaluation.into(),
        };
        let options = Options { hash_mib, threads, ..Options::default() };
        schlagwerk_search::Searcher::with_options(evaluator, options).map(Self).map_err(value_error)
    }

    /// The depth, the nodes and the best lines.
    fn search(
        &mut self,
        position: &Bound<'_, PyAny>,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
        lines: usize,
    ) -> PyResult<(u32, u64, Vec<Line>)> {
        let game = with_game(position, Game::clone)?;
        let move_time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        let limits = Limits { depth, nodes, move_time, lines, ..Limits::default() };
        let report = interruptibly(position.py(), &limits.stop, || self.0.search(&game, &limits))?;
        let lines = report.lines.iter().map(|line| {
            let moves = line.moves.iter().map(|mv| mv.uci(game.variant()).into()).collect();
            match line.score {
                Score::Centipawns(score) => (Some(score), None, moves),
                Score::Mate(mate) => (None, Some(mate), moves),
            }
        });
        Ok((report.depth, report.nodes, lines.collect()))
    }
}
