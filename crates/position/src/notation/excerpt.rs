//! Quoting users' text in messages.

use alloc::string::String;
use core::fmt::{self, Write};

/// The start of some input, for an error message. It displays in quotes, with control characters escaped, so
/// that it can neither flood nor command a terminal.
///
/// ```
/// assert_eq!(schlagwerk_position::Excerpt::from("a\x1b[2J").to_string(), r"'a\u{1b}[2J'");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(String);

const MAX_CHARS: usize = 100;

impl From<&str> for Excerpt {
    #[cold]
    fn from(text: &str) -> Self {
        let mut chars = text.chars();
        let mut kept: String = chars.by_ref().take(MAX_CHARS).collect();
        kept.extend(chars.next().map(|_| '…'));
        Self(kept)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('\'')?;
        for c in self.0.chars() {
            if matches!(c, '\'' | '"' | '\\') { f.write_char(c)? } else { c.escape_debug().fmt(f)? }
        }
        f.write_char('\'')
    }
}
