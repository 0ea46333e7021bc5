//! Passing over movetext that nobody wants. It ends where the lexer would end it, since the lexer is given
//! every token that might open, close or end something.

use schlagwerk_position::{
    SimdLevel,
    fearless_simd::{Simd, dispatch},
};

use crate::{
    lexer::Lexer,
    plain, scan,
    text::{is_blank, skip, skip_back},
};

impl Lexer<'_> {
    /// Passes over the rest of the innermost variation, or of the game if that is not closed.
    #[inline(never)]
    pub(crate) fn skip_variation(&mut self, level: SimdLevel) {
        dispatch!(level.token(), simd => self.skip_while_deeper(simd, self.depth));
    }

    /// Passes over the rest of the game.
    #[inline(never)]
    pub(crate) fn skip_game(&mut self, level: SimdLevel) {
        dispatch!(level.token(), simd => self.skip_game_with(simd));
    }

    #[inline(always)]
    pub(crate) fn skip_game_with<S: Simd>(&mut self, simd: S) {
        self.take_first_number();
        self.skip_while_deeper(simd, 0);
        while !self.text[self.at..].starts_with(b"\n") && self.postscript().is_some() {}
    }

    /// Takes the `1.` with which most movetext begins, and says whether it did.
    #[inline(always)]
    pub(crate) fn take_first_number(&mut self) -> bool {
        let start = skip(self.text, self.at, is_blank);
        let is_first = !self.has_begun
            && !self.has_ended
            && matches!(self.text[start..], [b'1', b'.', b' ', b'A'..=b'z', ..]);
        if is_first {
            (self.start, self.at, self.has_begun) = (start, start + 3, true);
        }
        is_first
    }

    /// Takes the result at `at`, which is the start of a token, if it ends the game and its line.
    #[inline(always)]
    pub(crate) fn take_result(&mut self, at: usize) -> bool {
        let found = self.text[at..].first_chunk().filter(|_| self.depth == 0).and_then(plain::result);
        if let Some((result, len)) = found {
            (self.start, self.at, self.result, self.has_ended) = (at, at + len, Some(result), true);
        }
        found.is_some()
    }

    /// Goes on while at least `depth` variations are open.
    #[inline(always)]
    fn skip_while_deeper<S: Simd>(&mut self, simd: S, depth: usize) {
        let mut stop = 0;
        while !self.has_ended && self.depth >= depth {
            if self.has_begun && self.at > stop {
                let in_comment;
                (stop, in_comment) = scan::plain_movetext(simd, self.text, self.at);
                let word = stop - usize::from(self.text.get(stop) == Some(&b'-'));
                if !in_comment && word > self.at && is_blank(self.text[word - 1]) && self.take_result(word) {
                    return;
                }
                self.at += token_before(&self.text[self.at..stop], in_comment);
            }
            self.next_token();
        }
    }
}

/// The start of a token near the end of plain movetext, early enough to be the `1` of `1 - 0`.
fn token_before(plain: &[u8], in_comment: bool) -> usize {
    if in_comment {
        return skip_back(plain, plain.len(), |byte| byte != b'{') - 1;
    }
    let end = plain.strip_suffix(b" ").unwrap_or(plain).len();
    skip_back(plain, end, |byte| !is_blank(byte) && byte != b'}')
}
