//! Where in its output a program puts the total.

use super::tokens::Token;

const TOTAL_WORDS: [&str; 8] = ["nodes", "node", "total", "leaves", "searched", "count", "result", "perft"];

/// The most words, numbers and marks in a line with a total.
const MAX_TOKENS: usize = 100;

/// A number in a kind of line. It is known by its nearest neighbours only, since the rest of such a line, the
/// unit of its time for one, changes with the size of the job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    /// The word that opens the line.
    head: Option<String>,
    anchor: Anchor,
    /// Which of the line's numbers must be the depth, for a program that prints each depth's total in turn.
    depth_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Anchor {
    /// After this word and so many other numbers: `Perft 3: 8902`.
    After(String, usize),
    /// Just before this word: `8902 nodes`.
    Before(String),
    /// The token `at` of so many, with no word before it.
    Column { at: usize, of: usize },
}

impl Anchor {
    /// Every way to tell where the number `line[at]` is, the most telling first.
    fn all(line: &[Token], at: usize) -> Vec<Self> {
        let before = line.get(at + 1).and_then(Token::word).map(|word| Self::Before(word.into()));
        let after = line[..at].iter().enumerate().rev().find_map(|(word_at, token)| {
            Some(Self::After(
                token.word()?.into(),
                line[word_at..at].iter().filter_map(Token::number).count(),
            ))
        });
        let column = after.is_none().then_some(Self::Column { at, of: line.len() });
        let mut anchors: Vec<Self> = [after, before, column].into_iter().flatten().collect();
        anchors.sort_by_key(|anchor| !anchor.names_total());
        anchors
    }

    fn names_total(&self) -> bool {
        match self {
            Self::After(word, _) | Self::Before(word) => TOTAL_WORDS.contains(&word.as_str()),
            Self::Column { of, .. } => *of == 1,
        }
    }

    fn find(&self, line: &[Token]) -> Option<Option<u128>> {
        match self {
            Self::After(word, skipped) => {
                (0..line.len()).filter(|&at| line[at].word() == Some(word)).find_map(|at| {
                    line[at + 1..]
                        .iter()
                        .take_while(|token| token.word().is_none())
                        .filter_map(Token::number)
                        .nth(*skipped)
                })
            }
            Self::Before(word) => {
                line.windows(2).filter(|pair| pair[1].word() == Some(word)).find_map(|pair| pair[0].number())
            }
            &Self::Column { at, of } => line
                .get(at)
                .filter(|_| line.len() == of && line[..at].iter().all(|token| token.word().is_none()))?
                .number(),
        }
    }
}

impl Slot {
    /// The slots of all the numbers in a line of an answer to `depth`.
    pub(super) fn all(line: &[Token], depth: u32) -> Vec<Self> {
        if line.len() > MAX_TOKENS {
            return Vec::new();
        }
        let numbers = line.iter().filter_map(Token::number);
        let depths =
            numbers.enumerate().filter(|&(_, number)| number == Some(depth.into())).map(|(at, _)| Some(at));
        let head = line.first().and_then(Token::word).map(String::from);
        let mut slots = Vec::new();
        for depth_at in [None].into_iter().chain(depths.take(1)) {
            let anchors = (0..line.len())
                .filter(|&at| line[at].number().is_some())
                .flat_map(|at| Anchor::all(line, at));
            slots.extend(anchors.map(|anchor| Self { head: head.clone(), anchor, depth_at }));
        }
        slots
    }

    /// Whether it is labelled as totals are, or stands alone.
    pub(super) fn names_total(&self) -> bool {
        self.anchor.names_total()
    }

    /// The number in this slot, if the line has the slot; the inner `None` is one that is not whole.
    pub(super) fn read(&self, line: &[Token], depth: u32) -> Option<Option<u128>> {
        let has_depth = |at| line.iter().filter_map(Token::number).nth(at) == Some(Some(depth.into()));
        let is_its_line = line.first()?.word() == self.head.as_deref() && self.depth_at.is_none_or(has_depth);
        if is_its_line && !line.iter().any(Token::is_move) { self.anchor.find(line) } else { None }
    }
}
