//! The many ways in which programs print a divide.

use schlagwerk_position::UciMove;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Statement {
    Divide(UciMove, u128),
    Total(u128),
    /// The program has not understood, or has searched instead.
    Refusal,
    Other,
}

const TOTAL_WORDS: [&str; 7] = ["nodes", "node", "total", "leaves", "searched", "count", "result"];
const OTHER_MEASURES: [&str; 9] = ["second", "sec", "s", "per", "time", "moves", "depth", "ms", "nps"];

fn number(word: &str) -> Option<u128> {
    word.trim_end_matches('.').replace([',', '_', '\''], "").parse().ok()
}

pub(super) fn parse(line: &str) -> Statement {
    let line = line.to_ascii_lowercase();
    let is_gap = |c: char| !(c.is_alphanumeric() || matches!(c, ',' | '_' | '\'' | '.'));
    let words: Vec<&str> =
        line.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
    if matches!(words[..], ["unknown" | "error" | "invalid" | "illegal" | "bestmove", ..]) {
        return Statement::Refusal;
    }
    if let Some((at, mv)) = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| Some((at, word.parse().ok().filter(|&mv| mv != UciMove::NULL)?)))
    {
        return words[at..]
            .iter()
            .find_map(|word| number(word))
            .map_or(Statement::Other, |count| Statement::Divide(mv, count));
    }
    let total = match words[..] {
        [only] if !line.trim_start().starts_with('-') => number(only),
        ["perft", _, count] | [count, "nodes", ..] if number(count).is_some() => number(count),
        _ => words.iter().position(|word| TOTAL_WORDS.contains(word)).and_then(|at| {
            words[at..].iter().take_while(|word| !OTHER_MEASURES.contains(word)).find_map(|word| number(word))
        }),
    };
    total.map_or(Statement::Other, Statement::Total)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_spellings_are_read() {
        for line in [
            "e2e4: 1600",
            "e2e4 1600",
            "E2E4 - 1,600",
            " 3. e2e4 = 1600",
            "info string move: e2e4, nodes: 1600",
        ] {
            assert_eq!(parse(line), Statement::Divide("e2e4".parse().unwrap(), 1600), "{line}");
        }
        let totals = [
            "Nodes searched: 8902",
            "8902",
            "Total: 8,902",
            "perft(3) = 8902",
            "8902 nodes in 3 ms",
            "info depth 3 nodes 8902 time 1",
        ];
        for line in totals {
            assert_eq!(parse(line), Statement::Total(8902), "{line}");
        }
        for line in
            ["", "Nodes/second: 5", "Total moves: 20", "Total time (ms): 4", "Time: 12", "-5", "readyok"]
        {
            assert_eq!(parse(line), Statement::Other, "{line}");
        }
        assert_eq!(parse("Unknown command: go perft"), Statement::Refusal);
    }
}
