//! A game's tag section.

use pyo3::{prelude::*, types::PyString};

use super::line::{Line, next_line};

type Tags = Vec<(Py<PyString>, Py<PyString>)>;

/// The tags and the line after them; `None` at the end of the file. One empty line may stand between two tags.
pub(super) fn read<'py>(readline: &Bound<'py, PyAny>) -> PyResult<Option<(Tags, Line<'py>)>> {
    let (py, mut tags) = (readline.py(), Tags::with_capacity(24));
    let (mut has_begun, mut follows_gap) = (false, false);
    loop {
        let line = next_line(readline)?;
        let text = line.to_string_lossy();
        let content = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() && !has_begun {
            return Ok(None);
        } else if content.starts_with('[') {
            (has_begun, follows_gap) = (true, false);
            let mut rest = content;
            while let Some((name, value, after)) = pair(rest) {
                let value = if value.contains('\\') {
                    PyString::new(py, &unescaped(value))
                } else {
                    PyString::new(py, value)
                };
                tags.push((PyString::new(py, name).unbind(), value.unbind()));
                rest = after;
            }
        } else if content.is_empty() && !text.is_empty() && !follows_gap {
            follows_gap = has_begun;
        } else if !content.starts_with('%') {
            drop(text);
            return Ok(Some((tags, line)));
        }
    }
}

/// The name and the raw value at the start of `text`, and what follows. A value may have bare quotes in it, and
/// the last bracket of a line may be missing.
fn pair(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.strip_prefix('[')?;
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte);
    let (name, rest) = text.split_at(text.bytes().take_while(is_in_name).count());
    let rest = rest
        .trim_start()
        .strip_prefix('"')
        .filter(|_| name.starts_with(char::is_alphanumeric) && !rest.starts_with('"'))?;
    let mut is_escaped = false;
    for (at, byte) in rest.bytes().take_while(|&byte| byte != b'\r').enumerate() {
        if byte == b'"'
            && !is_escaped
            && let after = rest[at + 1..].trim_start()
            && let Some(after) = after.strip_prefix(']').or(after.is_empty().then_some(""))
        {
            return Some((name, &rest[..at], after.trim_start()));
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

fn unescaped(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
