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
const OTHER_MEASURES: [&str; 8] = ["second", "sec", "s", "per", "time", "moves", "ms", "nps"];
const DEPTH_WORDS: [&str; 3] = ["depth", "perft", "ply"];

fn number(word: &str) -> Option<u128> {
    word.trim_end_matches('.').replace([',', '_', '\''], "").parse().ok()
}

/// A line in lower case, without colour codes, and with `e8=Q` closed up.
fn plain(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    let line = std::iter::once(first).chain(rest).collect::<String>().to_ascii_lowercase();
    ["q", "r", "b", "n"].iter().fold(line, |line, role| line.replace(&format!("={role}"), role))
}

/// What a line says about a perft to `depth`.
pub(super) fn parse(line: &str, depth: u32) -> Statement {
    let line = plain(line);
    let is_gap = |c: char| !(c.is_alphanumeric() || matches!(c, ',' | '_' | '\'' | '.'));
    let mut words: Vec<&str> =
        line.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
    if matches!(words[..], ["unknown" | "error" | "invalid" | "illegal" | "bestmove", ..]) {
        return Statement::Refusal;
    }
    if let Some((at, mv)) = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| Some((at, word.parse().ok().filter(|_| *word != "0000")?)))
    {
        return words[at..]
            .iter()
            .find_map(|word| number(word))
            .map_or(Statement::Other, |count| Statement::Divide(mv, count));
    }
    while let Some(at) =
        words.windows(2).position(|pair| DEPTH_WORDS.contains(&pair[0]) && number(pair[1]).is_some())
    {
        if number(words[at + 1]) != Some(depth.into()) {
            return Statement::Other;
        }
        words.drain(at..at + 2);
    }
    let total = match words[..] {
        [only] if !line.trim_start().starts_with('-') => number(only),
        [count, "nodes", ..] if number(count).is_some() => number(count),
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
            assert_eq!(parse(line, 3), Statement::Divide("e2e4".parse().unwrap(), 1600), "{line}");
        }
        let totals = [
            "Nodes searched: 8902",
            "8902",
            "Total: 8,902",
            "perft(3) = 8902",
            "8902 nodes in 3 ms",
            "info depth 3 nodes 8902 time 1",
            "Perft 3: 8902 nodes in 12 ms",
            "Total nodes at depth 3: 8902",
            "\x1b[1;32mNodes searched (depth 3): 8902\x1b[0m",
        ];
        for line in totals {
            assert_eq!(parse(line, 3), Statement::Total(8902), "{line}");
        }
        for line in [
            "",
            "Nodes/second: 5",
            "Total moves: 20",
            "Total time (ms): 4",
            "Time: 12",
            "-5",
            "info depth 1 nodes 20",
            "counting nodes to ply 3",
        ] {
            assert_eq!(parse(line, 3), Statement::Other, "{line}");
        }
        assert_eq!(parse("a7a8=Q: 1", 1), Statement::Divide("a7a8q".parse().unwrap(), 1));
        assert_eq!(parse("Unknown command: go perft", 3), Statement::Refusal);
    }
}
