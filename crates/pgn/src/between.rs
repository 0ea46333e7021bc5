//! The text between games: titles, rules, and whatever else people leave there.

use crate::{
    Remark,
    boundary::opens_tag,
    lexer::{Lexer, Token, skip_fillers},
    log::Log,
    spelling::{self, UNKNOWN},
    text::{ends_line, excerpt, is_blank, line_end, skip, skip_spaces, within},
};

/// Where the next game begins. What is passed over on the way gets one note, unless it is only punctuation
/// or is marked as a comment by `;` or `%`.
#[inline(always)]
pub(crate) fn find_game(text: &[u8], at: usize, log: &mut Log) -> Option<usize> {
    let at = skip(text, at, is_blank);
    if opens_tag(text, at) { Some(at) } else { find_game_after_strays(text, at, log) }
}

fn find_game_after_strays(text: &[u8], mut at: usize, log: &mut Log) -> Option<usize> {
    let mut is_noted = false;
    loop {
        at = skip_fillers(text, at);
        let end = match *text.get(at)? {
            b';' | b'%' => line_end(text, at),
            _ if opens_tag(text, at) => return Some(at),
            _ => {
                let Some(end) = stray_end(text, at) else { return Some(at) };
                if !is_noted
                    && text[at..end].iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
                {
                    log.note(text, at, Remark::Text(excerpt(&text[at..end])));
                    is_noted = true;
                }
                end
            }
        };
        at = end;
    }
}

/// The end of the stray comments or line at `at`; `None` if a game without tags begins there.
fn stray_end(text: &[u8], at: usize) -> Option<usize> {
    let (mut lexer, mut comments_end) = (Lexer::new(text, at), None);
    if text[at] == b'{' {
        while let Token::Comment(_) = lexer.next_token() {
            comments_end = Some(lexer.at);
        }
        if lexer.has_ended && lexer.unclosed().is_some() {
            return None;
        }
    }
    let end =
        || (at..text.len()).find(|&at| ends_line(text[at]) || opens_tag(text, at)).unwrap_or(text.len());
    (!begins_moves(text, skip_fillers(text, comments_end.unwrap_or(at))))
        .then(|| comments_end.unwrap_or_else(end))
}

/// Whether there is a move at `at`, or a number with something like a move, or `*` alone in its line.
fn begins_moves(text: &[u8], at: usize) -> bool {
    // Only the first few words are looked at, so that many stray lines take linear time.
    let mut lexer = Lexer::new(within(text, at, 256), at);
    let has_square = |word: &[u8]| {
        word.len() <= 8
            && word.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
    };
    let first = lexer.next_token();
    if lexer.start != at {
        return false;
    }
    match first {
        Token::Word(word) => spelling::is_move_like(word) && word.iter().any(u8::is_ascii_lowercase),
        Token::Number { .. } => {
            let has_dot = lexer.spelt().ends_with(b".");
            let next = lexer.next_token();
            let is_move = |token| matches!(token, Token::Word(word) if spelling::is_move_like(word) || has_dot && has_square(word));
            // A misspelt first move must not turn a game into a title.
            is_move(next)
                || has_dot
                    && (text.get(lexer.start) == Some(&b'{')
                        || matches!(next, Token::Word(_)) && is_move(lexer.next_token()))
        }
        Token::End => {
            lexer.result == Some(UNKNOWN)
                && text.get(skip_spaces(text, lexer.at)).is_none_or(|&byte| ends_line(byte))
        }
        _ => false,
    }
}
