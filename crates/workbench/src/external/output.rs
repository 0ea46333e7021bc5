//! The many ways in which programs print a divide.

use schlagwerk_position::{File, Move, Position, Square, UciMove, Variant};

use super::{Answer, Breakdown};

/// Reads a program's answer to one question, line by line.
#[derive(Debug)]
pub struct Transcript {
    depth: u32,
    /// What `O-O` and `O-O-O` stand for.
    castlings: [String; 2],
    moves: Vec<(UciMove, u128)>,
}

impl Transcript {
    /// Expects a divide of `position` to `depth`, by a program that plays `variant`.
    pub fn new(position: &Position, variant: Variant, depth: u32) -> Self {
        let king = position.king(position.turn());
        // A program may castle with no right to, and that move needs a name too.
        let castlings = [(File::G, File::H), (File::C, File::A)].map(|(target, corner)| {
            let right =
                position.castlings(position.turn()).find(|mv| mv.castling_targets().0.file() == target);
            right.unwrap_or(Move::castling(king, Square::new(corner, king.rank()))).uci(variant).to_string()
        });
        Self { depth, castlings, moves: Vec::new() }
    }

    /// Takes in a line, and returns the answer if that completes it.
    pub fn read(&mut self, line: &str) -> Result<Option<Answer>, Breakdown> {
        let spell_out = |word: &'_ str| match &*word.trim_end_matches([':', ',', '+', '#']).replace('0', "o")
        {
            "o-o" => self.castlings[0].clone(),
            "o-o-o" => self.castlings[1].clone(),
            _ => word.to_owned(),
        };
        let words: Vec<String> = plain(line).split_whitespace().map(spell_out).collect();
        match parse(&words.join(" "), self.depth) {
            Statement::Divide(mv, count) => self.moves.push((mv, count)),
            Statement::Total(total) => {
                return Ok(Some(Answer { moves: std::mem::take(&mut self.moves), total }));
            }
            Statement::Refusal => return Err(Breakdown::Nonsense(line.into())),
            Statement::Other => {}
        }
        Ok(None)
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Statement {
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

/// What a [`plain`] line says about a perft to `depth`.
fn parse(line: &str, depth: u32) -> Statement {
    let is_gap = |c: char| !(c.is_alphanumeric() || matches!(c, ',' | '_' | '\'' | '.'));
    let mut words: Vec<&str> =
        line.split(is_gap).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect();
    if matches!(words[..], ["unknown" | "error" | "invalid" | "illegal" | "bestmove", ..]) {
        return Statement::Refusal;
    }
    // `0000` is the null move if a count follows it, and otherwise a number.
    let is_zero =
        |at: usize| words[at] == "0000" && words.get(at + 1).and_then(|word| number(word)).is_none();
    if let Some((at, mv)) =
        (0..words.len()).filter(|&at| !is_zero(at)).find_map(|at| Some((at, words[at].parse().ok()?)))
    {
        return words[at + 1..]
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
    fn castling_may_be_spelt_as_in_san() {
        let cases = [
            ("r3k2r/8/8/8/8/8/8/4K3 b k", Variant::Standard, ["e8g8", "e8c8"]),
            ("4k3/8/8/8/8/8/8/1R1K1R2 w FB", Variant::Chess960, ["d1f1", "d1b1"]),
        ];
        for (fen, variant, expected) in cases {
            let mut transcript = Transcript::new(&fen.parse().unwrap(), variant, 1);
            let answer = ["O-O+: 1", "0-0-0 1", "2"].iter().find_map(|line| transcript.read(line).unwrap());
            assert_eq!(answer.unwrap().moves, expected.map(|mv| (mv.parse().unwrap(), 1)));
        }
    }

    #[test]
    fn a_listed_null_move_is_not_passed_over() {
        for line in ["0000: 40", "a1a1: 40"] {
            assert_eq!(parse(line, 2), Statement::Divide(UciMove::NULL, 40), "{line}");
        }
        assert_eq!(parse("total: 0000", 2), Statement::Total(0));
    }

    #[test]
    fn common_spellings_are_read() {
        let parse = |line, depth| parse(&plain(line), depth);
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
