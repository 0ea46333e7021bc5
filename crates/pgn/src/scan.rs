//! Looking at many bytes at once. Each function only says where the usual case ends; what any byte means is
//! settled elsewhere.

use schlagwerk_position::{
    SimdLevel,
    fearless_simd::{dispatch, prelude::*, u8x32, u8x64},
};

pub(crate) const BLOCK: usize = 64;

/// The number of line endings, each of which is a line feed, a carriage return or both.
pub(crate) fn count_lines(text: &[u8]) -> usize {
    dispatch!(SimdLevel::detect().token(), simd => {
        let (blocks, tail) = text.as_chunks::<BLOCK>();
        let mut last = [0; BLOCK];
        last[..tail.len()].copy_from_slice(tail);
        let (mut lines, mut after_return) = (0, 0);
        for block in blocks.iter().chain([&last]) {
            let bytes = u8x64::from_slice(simd, block);
            let (feeds, returns) = (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
            lines += (returns | feeds & !(returns << 1 | after_return)).count_ones() as usize;
            after_return = returns >> 63;
        }
        lines
    })
}

/// A bit for each bracket, backslash and control character.
#[inline(always)]
pub(crate) fn tag_marks<S: Simd>(simd: S, block: &[u8; BLOCK]) -> u64 {
    let bytes = u8x64::from_slice(simd, block);
    // The three bytes from `[` on are the brackets and the backslash.
    (bytes.simd_lt(b' ') | (bytes - b'[').simd_lt(3)).to_bitmask()
}

/// A bit for each place at which the two differ.
#[inline(always)]
pub(crate) fn differences<S: Simd>(simd: S, a: &[u8; 32], b: &[u8; 32]) -> u32 {
    !u8x32::from_slice(simd, a).simd_eq(u8x32::from_slice(simd, b)).to_bitmask() as u32
}

/// The length of the comment that `text` is the inside of, if it is short and within one line.
#[inline(always)]
pub(crate) fn plain_comment<S: Simd>(simd: S, text: &[u8]) -> Option<usize> {
    let mut at = 0;
    while let Some(block) = text.get(at..at + 32).filter(|_| at < 64) {
        let bytes = u8x32::from_slice(simd, block);
        // The three bytes from `{` on are the braces and the bar.
        let stops = (bytes.simd_lt(b' ') | (bytes - b'{').simd_lt(3)).to_bitmask();
        if stops != 0 {
            let len = at + stops.trailing_zeros() as usize;
            return (text[len] == b'}').then_some(len);
        }
        at += 32;
    }
    None
}

/// How far the movetext from `at`, which is not 0, holds only moves, numbers, glyphs and plain comments; and
/// whether that place is within a comment. Every other token has a byte at which this stops.
#[inline(always)]
pub(crate) fn plain_movetext<S: Simd>(simd: S, text: &[u8], mut at: usize) -> (usize, bool) {
    let mut in_comment = 0u64;
    while let Some(window) = text[at - 1..].first_chunk::<{ BLOCK + 2 }>() {
        let before = u8x64::from_slice(simd, &window[..BLOCK]);
        let bytes = u8x64::from_slice(simd, &window[1..=BLOCK]);
        let after = u8x64::from_slice(simd, &window[2..]);

        let (opens, closes) = (bytes.simd_eq(b'{').to_bitmask(), bytes.simd_eq(b'}').to_bitmask());
        let is_bracket = bytes.simd_eq(b'[');
        let may_be_tag = (is_bracket & before.simd_lt(b' ')).to_bitmask();
        let may_be_first_move = bytes.simd_eq(b'1') & before.simd_le(b' ') & (after - b'0').simd_gt(9);
        // `-` and `/` differ in one bit, and so do `:` and `;`. The parentheses lie between `%` and `*`.
        let may_be_result = (bytes | 2).simd_eq(b'/') & !before.simd_eq(b'O') | bytes.simd_gt(127);
        let is_mark = (bytes - b'%').simd_le(b'*' - b'%') | (bytes | 1).simd_eq(b';') | is_bracket;
        let tokens = (may_be_first_move | may_be_result | is_mark).to_bitmask();

        //   e4 {a} e5 {b}
        //   ...1.1....1.1   braces
        //   ....11.....11   inside: after an odd number of them
        let braces = opens | closes;
        let after_odd =
            [1, 2, 4, 8, 16, 32].into_iter().fold(braces, |bits, shift| bits ^ bits << shift) ^ in_comment;
        let inside = after_odd ^ braces;
        let stops = inside & (opens | may_be_tag) | !inside & (closes | tokens);
        if stops != 0 {
            let len = stops.trailing_zeros();
            return (at + len as usize, inside >> len & 1 != 0);
        }
        in_comment = (after_odd >> 63).wrapping_neg();
        at += BLOCK;
    }
    (at, in_comment != 0)
}
