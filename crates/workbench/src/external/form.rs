//! How a program prints a perft: learnt from a few answers, and then held to.

use schlagwerk_position::{File, Move, Position, Square, UciMove, Variant};

use super::{
    mishap::Mishap,
    slot::Slot,
    tokens::{Token, is_complaint, tokens},
};

/// A program's answer to one question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// Its divide lines, in order.
    pub moves: Vec<(UciMove, u128)>,
    /// Its total.
    pub total: u128,
}

/// What a program has printed for a question whose answer is known.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The depth that was asked for.
    pub depth: u32,
    /// The right total.
    pub nodes: u128,
    /// The output.
    pub lines: Vec<String>,
}

/// Where a program prints its total and the counts of its moves.
///
/// ```
/// use schlagwerk_position::{Position, Variant};
/// use schlagwerk_workbench::external::{Form, Sample};
///
/// let sample = |nodes| Sample { depth: 2, nodes, lines: vec![format!("7 ms für {nodes} Knoten")] };
/// let form = Form::learn(&[sample(72), sample(110)]).unwrap();
/// let mut transcript = form.transcript(&Position::default(), Variant::Standard, 3);
/// assert_eq!(transcript.read("9 ms für 8.902 Knoten")?.unwrap().total, 8902);
/// # Ok::<(), schlagwerk_workbench::external::Mishap>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    total: Slot,
    /// Which number after a move is its count; `None` if the moves are not listed, or not so as to add up.
    count_at: Option<usize>,
    spaces_group: bool,
    /// Whether its good answers have lines that look like complaints.
    grumbles: bool,
    /// In how many of the samples the total was right.
    right: usize,
}

/// The most numbers that may stand between a move and its count.
const MAX_COUNT_AT: usize = 2;

impl Form {
    /// The form in which the most totals are right. A number that is mostly wrong is taken for the total only
    /// if it stands once in each sample, changes with the position, and is labelled as a total or is the sum of
    /// the moves' counts.
    pub fn learn(samples: &[Sample]) -> Option<Self> {
        let mut best: Option<(Self, (usize, bool, bool))> = None;
        for spaces_group in [false, true] {
            let split =
                |sample: &Sample| sample.lines.iter().map(|line| tokens(line, spaces_group)).collect();
            let outputs: Vec<Vec<Vec<Token>>> = samples.iter().map(split).collect();
            for total in outputs.first()?.iter().flat_map(|line| Slot::all(line, samples[0].depth)) {
                let Some(form) = Self::around(total, spaces_group, samples, &outputs) else { continue };
                let merit = (form.right, form.lists_moves(), form.total.names_total());
                if best.as_ref().is_none_or(|(_, best)| merit > *best) {
                    best = Some((form, merit));
                }
            }
        }
        best.map(|(form, _)| form)
    }

    fn around(
        total: Slot,
        spaces_group: bool,
        samples: &[Sample],
        outputs: &[Vec<Vec<Token>>],
    ) -> Option<Self> {
        let (mut answers, mut is_unique) = (Vec::new(), true);
        for (sample, output) in samples.iter().zip(outputs) {
            let mut found = output
                .iter()
                .enumerate()
                .filter_map(|(at, line)| Some((at, total.read(line, sample.depth)?)));
            let (at, nodes) = found.next()?;
            is_unique &= found.next().is_none();
            answers.push((sample, &output[..at], nodes?));
        }
        let sums_to = |count_at, lines: &[Vec<Token>], nodes| {
            let counts = lines.iter().filter_map(|line| listed(line, count_at)).map(|(_, count)| count);
            counts.reduce(u128::saturating_add) == Some(nodes)
        };
        let column = |sum: fn(&Sample, u128) -> u128| {
            (0..=MAX_COUNT_AT).find(|&at| {
                answers.iter().all(|&(sample, lines, nodes)| sums_to(at, lines, sum(sample, nodes)))
            })
        };
        let adding_up = column(|_, nodes| nodes);
        let count_at = adding_up.or_else(|| column(|sample, _| sample.nodes));
        let right = answers.iter().filter(|(sample, _, nodes)| *nodes == sample.nodes).count();
        let varies = answers.windows(2).all(|pair| pair[0].2 != pair[1].2);
        let grumbles = answers.iter().any(|(_, lines, _)| lines.iter().any(|line| is_complaint(line)));
        let is_credible = right >= 2 || is_unique && varies && (adding_up.is_some() || total.names_total());
        is_credible.then_some(Self { total, count_at, spaces_group, grumbles, right })
    }

    /// Whether the program prints each move's count as well as the total.
    pub fn lists_moves(&self) -> bool {
        self.count_at.is_some()
    }

    /// Whether the totals of several samples were right, which no other number would be by chance.
    pub(super) fn is_certain(&self) -> bool {
        self.right >= 2
    }

    /// Expects an answer in this form about `position` to `depth`, by a program that plays `variant`.
    pub fn transcript(&self, position: &Position, variant: Variant, depth: u32) -> Transcript<'_> {
        let king = position.king(position.turn());
        // A program may castle with no right to, and that move needs a name too.
        let castlings = [(File::G, File::H), (File::C, File::A)].map(|(target, corner)| {
            let right =
                position.castlings(position.turn()).find(|mv| mv.castling_targets().0.file() == target);
            right.unwrap_or(Move::castling(king, Square::new(corner, king.rank()))).uci(variant)
        });
        Transcript { form: self, depth, castlings, moves: Vec::new() }
    }
}

/// The first move in a line, and its count.
fn listed(line: &[Token], count_at: usize) -> Option<(&Token, u128)> {
    let at = line.iter().position(Token::is_move)?;
    Some((&line[at], line[at..].iter().filter_map(Token::number).nth(count_at)??))
}

/// Reads a program's answer to one question, line by line.
#[derive(Debug)]
pub struct Transcript<'a> {
    form: &'a Form,
    depth: u32,
    /// What `O-O` and `O-O-O` stand for.
    castlings: [UciMove; 2],
    moves: Vec<(UciMove, u128)>,
}

impl Transcript<'_> {
    /// Takes in a line, and returns the answer if that completes it.
    ///
    /// # Errors
    /// If the line is a complaint, or its total is not a whole number.
    pub fn read(&mut self, text: &str) -> Result<Option<Answer>, Mishap> {
        let line = tokens(text, self.form.spaces_group);
        if let Some(total) = self.form.total.read(&line, self.depth) {
            let total = total.ok_or_else(|| Mishap::Nonsense(text.into()))?;
            return Ok(Some(Answer { moves: std::mem::take(&mut self.moves), total }));
        }
        if is_complaint(&line) && !self.form.grumbles {
            return Err(Mishap::Nonsense(text.into()));
        }
        match self.form.count_at.and_then(|count_at| listed(&line, count_at)) {
            Some((&Token::Move(mv), count)) => self.moves.push((mv, count)),
            Some((&Token::Castling { is_long }, count)) => {
                self.moves.push((self.castlings[usize::from(is_long)], count))
            }
            _ => {}
        }
        Ok(None)
    }
}
