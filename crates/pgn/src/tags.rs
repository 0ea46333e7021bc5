//! A game's tags, and where they end.

use std::ops::Range;

use schlagwerk_position::fearless_simd::Simd;

use crate::{
    Problem, Remark,
    boundary::{self, is_roster, is_same_name, opens_tag},
    error::MAX_TAGS,
    lexer::skip_fillers,
    log::{Fault, Log},
    scan,
    spelling::{self, UNKNOWN},
    tag_names::{Names, Pairs},
    tag_pair::{self, Pair},
    text::{excerpt, line_end, starts_line},
};

/// The names and values of a game's tags, as bytes in the file's own encoding. Escapes are undone.
#[derive(Clone, Copy, Debug)]
pub struct Tags<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) section: &'a Section,
}

impl<'a> Tags<'a> {
    /// The names and values, in order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (&'a [u8], &'a [u8])> + ExactSizeIterator {
        self.section.pairs.iter().map(move |pair| (&self.text[pair.name.clone()], self.value(pair)))
    }

    /// The value of a tag, whose name may be in either letter case.
    #[inline]
    pub fn get(self, name: &str) -> Option<&'a [u8]> {
        self.find(name).map(|(_, value)| value)
    }

    /// `1-0`, `0-1` or `1/2-1/2`, however the `Result` tag spells it; or else `*`.
    pub fn result(self) -> &'static str {
        self.get("Result").and_then(spelling::whole_result).unwrap_or(UNKNOWN)
    }

    /// The offset and the value of a tag.
    #[inline]
    pub(crate) fn find(self, name: &str) -> Option<(usize, &'a [u8])> {
        let pair = &self.section.pairs[position(&self.section.pairs, self.text, name.as_bytes())?];
        Some((pair.name.start, self.value(pair)))
    }

    #[inline]
    fn value(self, pair: &Pair) -> &'a [u8] {
        &(if pair.is_escaped { &self.section.unescaped[..] } else { self.text })[pair.value.clone()]
    }
}

/// The index of the tag with this name, in either letter case.
#[inline]
fn position(pairs: &[Pair], text: &[u8], name: &[u8]) -> Option<usize> {
    let is_named = |pair: &Pair| {
        pair.name.end - pair.name.start == name.len() && is_same_name(&text[pair.name.clone()], name)
    };
    pairs.iter().position(is_named)
}

/// The tags of the current game. Its memory serves the next one too.
#[derive(Debug, Default)]
pub(crate) struct Section {
    pairs: Box<Pairs>,
    names: Names,
    unescaped: Vec<u8>,
    pub(crate) fault: Option<Fault>,
}

impl Section {
    /// Reads the tags from `at`, if there are any, and returns where the movetext begins.
    ///
    /// A game may have neither moves nor a result, so a name that comes again begins the next game: if it is
    /// the section's first or `Event`, or if an empty line or a comment has come between.
    #[inline(always)]
    pub(crate) fn read<S: Simd>(&mut self, simd: S, text: &[u8], mut at: usize, log: &mut Log) -> usize {
        self.pairs.clear();
        self.names.begin_game();
        self.unescaped.clear();
        self.fault = None;
        // Where the last tag ends; and the number of tags before the last gap, with where they end.
        let (mut end, mut gap) = (at, (0, at));
        let mut has_repeats = false;
        while text.get(at) == Some(&b'[') {
            let plain_end = self.names.read_plain(simd, text, at, &mut self.pairs);
            if plain_end > at {
                end = plain_end;
            } else if self.pairs.len() == MAX_TAGS {
                self.fault.get_or_insert((at, Problem::TooManyTags));
                break;
            } else if let Some((pair, pair_end)) = self.read_pair(text, at) {
                let name = &text[pair.name.clone()];
                if !self.names.insert(name) {
                    let earlier = position(&self.pairs, text, name);
                    if let Some(earlier) = earlier
                        .filter(|&earlier| earlier < gap.0 || self.begins_game(text, at, &pair, earlier))
                    {
                        let count;
                        (count, end) = if earlier < gap.0 { gap } else { (self.pairs.len(), end) };
                        self.pairs.truncate(count);
                        self.fault.take_if(|(at, _)| *at >= end);
                        break;
                    }
                    has_repeats |= earlier.is_some();
                }
                self.pairs.push(pair);
                end = pair_end;
            } else {
                end = line_end(text, at);
            }
            at = match text[end..] {
                [b'\n', b'\n', b'1', ..] | [b'\r', b'\n', b'\r', b'\n', b'1', ..] => break,
                [b'\n', b'[', ..] if self.fault.is_none() => end + 1,
                _ => {
                    let next = skip_to_tag(text, end);
                    if opens_tag(text, next) && scan::count_lines(&text[end..next]) > 1 {
                        gap = (self.pairs.len(), end);
                    }
                    next
                }
            };
        }
        if has_repeats {
            self.keep_last_values(text, log);
        }
        end
    }

    #[inline(never)]
    fn read_pair(&mut self, text: &[u8], at: usize) -> Option<(Pair, usize)> {
        let Some((mut pair, end)) = Pair::read(text, at) else {
            self.fault.get_or_insert_with(|| (at, Problem::Unreadable(excerpt(&text[at..]))));
            return None;
        };
        if pair.is_escaped {
            pair.value = self.unescape(&text[pair.value]);
        }
        Some((pair, end))
    }

    fn unescape(&mut self, value: &[u8]) -> Range<usize> {
        let start = self.unescaped.len();
        tag_pair::unescape(value, &mut self.unescaped);
        start..self.unescaped.len()
    }

    #[cold]
    fn begins_game(&self, text: &[u8], at: usize, pair: &Pair, earlier: usize) -> bool {
        let (tags, name) = (Tags { text, section: self }, &text[pair.name.clone()]);
        let is_first = earlier == 0 && (is_roster(name) || tags.value(pair) != tags.value(&self.pairs[0]));
        (is_first || name.eq_ignore_ascii_case(b"Event")) && opens_tag(text, at)
    }

    #[cold]
    fn keep_last_values(&mut self, text: &[u8], log: &mut Log) {
        for pair in self.pairs.take() {
            let (tags, name) = (Tags { text, section: self }, &text[pair.name.clone()]);
            let earlier = position(&self.pairs, text, name);
            if earlier.is_some_and(|earlier| tags.value(&pair) != tags.value(&self.pairs[earlier])) {
                log.note(text, pair.name.start, Remark::RepeatedTag(excerpt(name)));
            }
            match earlier {
                Some(earlier) => self.pairs[earlier] = pair,
                None => self.pairs.push(pair),
            }
        }
    }
}

/// Passes over what may stand between two tags.
fn skip_to_tag(text: &[u8], mut at: usize) -> usize {
    loop {
        at = skip_fillers(text, at);
        at = match text.get(at) {
            Some(b';') => line_end(text, at),
            Some(b'%') if starts_line(text, at) => line_end(text, at),
            Some(b'{') => boundary::comment_end(text, at).map_or(text.len(), |close| close + 1),
            _ if boundary::is_wall(text, at) => return text.len(),
            _ => return at,
        };
    }
}
