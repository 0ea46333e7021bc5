//! Whole numbers as people and programs write them.

/// The spaces that may stand between groups of digits.
pub(crate) const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

pub(crate) fn parts_groups(c: char) -> bool {
    matches!(c, ',' | '.' | '_' | '\'') || SPACES.contains(&c)
}

/// The bare digits of a whole number, which may be in groups of three, or have zeros after a point.
pub(crate) fn digits(word: &str) -> Option<String> {
    let whole = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
    let mut groups = whole.split(parts_groups);
    let first = groups.next().filter(|first| !first.is_empty())?.to_owned();
    let digits = groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}
