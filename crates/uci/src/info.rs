//! The lines that report a search, a perft and a position.

use schlagwerk_perft::Count;
use schlagwerk_position::{Game, Move, Variant};
use schlagwerk_search::{Bound, Report};

pub(crate) const NO_MOVE: &str = "bestmove 0000";

pub(crate) fn progress(report: &Report, game: &Game, shows_chances: bool) -> String {
    let Report { depth, selective_depth, nodes, hash_full, tablebase_hits, .. } = report;
    let (speed, time) = (report.speed(), report.time.as_millis());
    let notate = |mv: &Move| format!(" {}", mv.uci(game.variant()));
    let lines = report.lines.iter().zip(1..).map(|(line, number)| {
        let bound = match line.bound {
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
            Bound::Exact => "",
        };
        let chances =
            if shows_chances { format!(" {}", line.chances(game.position())) } else { String::new() };
        match &line.moves[..] {
            [] => format!("info depth 0 score {}{chances}", line.score),
            moves => format!(
                "info depth {depth} seldepth {selective_depth} multipv {number} score {}{bound}{chances} \
                 nodes {nodes} nps {speed} hashfull {hash_full} tbhits {tablebase_hits} time {time} pv{}",
                line.score,
                moves.iter().map(notate).collect::<String>()
            ),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub(crate) fn best_move(report: &Report, variant: Variant) -> String {
    match report.lines[0].moves[..] {
        [] => NO_MOVE.into(),
        [best] => format!("bestmove {}", best.uci(variant)),
        [best, reply, ..] => format!("bestmove {} ponder {}", best.uci(variant), reply.uci(variant)),
    }
}

pub(crate) fn divide(Count { nodes, divide, .. }: &Count, variant: Variant) -> String {
    let lines: String = divide.iter().map(|(mv, count)| format!("{}: {count}\n", mv.uci(variant))).collect();
    format!("{lines}\nNodes searched: {nodes}\n")
}

pub(crate) fn board(game: &Game) -> String {
    let position = game.position();
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    format!("\n{}\n\nFen: {position}\nKey: {:016X}\nCheckers:{checkers}", position.board(), position.key())
}
