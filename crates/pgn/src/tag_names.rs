//! The names of a file's tags. They are few and come in much the same order, so once they are known a tag is
//! read by comparing it with the name that the last game had in its place.

use arrayvec::ArrayVec;
use schlagwerk_position::fearless_simd::Simd;

use crate::{
    boundary::is_same_name,
    error::MAX_TAGS,
    scan::{self, BLOCK},
    tag_pair::Pair,
};

pub(crate) type Pairs = ArrayVec<Pair, MAX_TAGS>;

/// So many names are learnt.
const MAX_NAMES: usize = 64;

/// How far one pass goes. Within a window of known size, no offset needs a check.
const WINDOW: usize = 1024;
type Window = [u8; WINDOW + BLOCK];

#[derive(Clone, Copy, Debug)]
struct Name {
    /// `[Name "`, with its length and a bit for each of its bytes.
    head: [u8; 32],
    len: u32,
    bytes: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    /// First the names that the current game has had, and then the others in the order that is expected.
    known: Vec<Name>,
    seen: usize,
}

impl Names {
    #[inline]
    pub(crate) fn begin_game(&mut self) {
        self.seen = 0;
    }

    /// Adds a name to the current game's, and says whether it is surely new there.
    pub(crate) fn insert(&mut self, name: &[u8]) -> bool {
        let is_same = |known: &Name| is_same_name(&known.head[1..known.len as usize - 2], name);
        match (self.known.iter().position(is_same), Name::new(name)) {
            (Some(index), _) if index >= self.seen => self.expect(index),
            (None, Some(name)) if self.known.len() < MAX_NAMES => self.known.insert(self.seen, name),
            _ => return false,
        }
        self.seen += 1;
        true
    }

    /// Takes the tags from the bracket at `at`, for as long as their names are known and new to the game,
    /// they are spelt as the standard has it, and they have a line each. Returns their end, or `at`.
    #[inline(always)]
    pub(crate) fn read_plain<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        at: usize,
        pairs: &mut Pairs,
    ) -> usize {
        let Some(window): Option<&Window> = text[at..].first_chunk() else { return at };
        let head = window.first_chunk().expect("the window has room");
        let Some(ahead) = self.known[self.seen..].iter().position(|name| name.begins(simd, head)) else {
            return at;
        };
        if ahead > 0 {
            self.expect(self.seen + ahead);
        }
        let count = pairs.len();
        read_expected(simd, window, at, &self.known[self.seen..], pairs);
        self.seen += pairs.len() - count;
        pairs[count..].last().map_or(at, |pair| pair.value.end + 2)
    }

    /// Makes this name the next. Those that followed it still do, so a tag that only some games have costs
    /// one turn.
    fn expect(&mut self, index: usize) {
        self.known[self.seen..].rotate_left(index - self.seen);
    }
}

/// Takes tags from a window that lies at `at`, for as long as they have the expected names.
// By itself, the loop has enough registers.
#[inline(never)]
fn read_expected<S: Simd>(simd: S, window: &Window, at: usize, names: &[Name], pairs: &mut Pairs) {
    simd.vectorize(
        #[inline(always)]
        || {
            // Going by whole blocks, finding one tag's end need not wait for the last one's. Each run of marks
            // must be a `]`, a line ending and a `[`.
            let (mut start, mut block_end, mut runs, mut ends_in_run) = (0, 0, 0u64, 1);
            for name in names.iter().take(pairs.remaining_capacity()) {
                while runs == 0 {
                    let Some(block) = window[..WINDOW].get(block_end..).and_then(<[u8]>::first_chunk) else {
                        return;
                    };
                    let marks = scan::tag_marks(simd, block);
                    (runs, ends_in_run) = (marks & !(marks << 1 | ends_in_run), marks >> 63);
                    block_end += BLOCK;
                }
                let close = (block_end + runs.trailing_zeros() as usize - BLOCK - 1) % WINDOW;
                runs &= runs - 1;
                let (head, value) = (
                    window[start % WINDOW..].first_chunk().expect("the window has room"),
                    start + name.len as usize,
                );
                if !name.begins(simd, head) || value > close || !window[close..].starts_with(b"\"]") {
                    return;
                }
                pairs.push(Pair {
                    name: at + start + 1..at + value - 2,
                    value: at + value..at + close,
                    is_escaped: false,
                });
                start = if window[close + 2..].starts_with(b"\n[") {
                    close + 3
                } else if window[close + 2..].starts_with(b"\r\n[") {
                    close + 4
                } else {
                    return;
                };
            }
        },
    );
}

impl Name {
    fn new(name: &[u8]) -> Option<Self> {
        let (mut head, len) = ([0; 32], name.len() + 3);
        head.get_mut(..len)?.copy_from_slice(&[b"[", name, b" \""].concat());
        Some(Self { head, len: len as u32, bytes: u32::MAX >> (32 - len) })
    }

    #[inline(always)]
    fn begins<S: Simd>(&self, simd: S, text: &[u8; 32]) -> bool {
        scan::differences(simd, &self.head, text) & self.bytes == 0
    }
}
