//! Evaluation and search.

use std::time::Duration;

use pyo3::prelude::*;
use schlagwerk_eval::{Breakdown, Category};
use schlagwerk_position::Game;
use schlagwerk_search::{Limits, Score};

use crate::{
    convert::{interruptibly, to_position, value_error, variant_of, with_game},
    moves::Move,
};

/// The static evaluation in centipawns, from White's view.
#[pyfunction]
pub(crate) fn evaluate(position: &Bound<'_, PyAny>) -> PyResult<i32> {
    with_game(position, |game| schlagwerk_eval::evaluate(game.position()))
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
type Line = (Option<i32>, Option<i32>, Vec<Move>);

#[pymethods]
impl Searcher {
    #[new]
    fn new(hash_mib: usize, threads: usize) -> PyResult<Self> {
        let mut searcher = schlagwerk_search::Searcher::new().map_err(value_error)?;
        searcher.set_hash_mib(hash_mib).and(searcher.set_threads(threads)).map_err(value_error)?;
        Ok(Self(searcher))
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
        let variant = variant_of(position, game.position());
        let move_time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        let limits = Limits { depth, nodes, move_time, ..Limits::default() };
        self.0.lines = lines;
        let report =
            interruptibly(position.py(), || limits.signals.stop(), || self.0.search(&game, &limits))?;
        let lines = report.lines.iter().map(|line| {
            let moves = line.moves.iter().map(|mv| Move(mv.uci(variant))).collect();
            match line.score {
                Score::Centipawns(score) => (Some(score), None, moves),
                Score::Mate(mate) => (None, Some(mate), moves),
            }
        });
        Ok((report.depth, report.nodes, lines.collect()))
    }
}
