//! Standard output for results, and standard error for the rest.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use schlagwerk::perft::Progress;
use schlagwerk_workbench::suite::Remarks;

/// Like `println!`, but a failed write is returned with `?` and does not panic.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), $($argument)*)?
    }};
}

/// One line of text that cannot command a terminal, whatever file name or argument is in it.
pub(crate) fn printable(text: impl fmt::Display) -> String {
    const MAX_CHARS: usize = 500;
    text.to_string().chars().take(MAX_CHARS).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// Prints a line on standard error. There is nowhere to report it if that fails.
pub(crate) fn note(text: impl fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

pub(crate) fn say_json(value: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_text(value))
}

/// JSON on one line. The control characters that JSON lets stand can command a terminal too.
pub(crate) fn json_text(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for c in value.to_string().chars() {
        if c.is_control() { text += &format!("\\u{:04x}", u32::from(c)) } else { text.push(c) }
    }
    text
}

/// A line for each of the first remarks, and one for the number of the others.
pub(crate) fn remark_lines<T: fmt::Display>(label: &str, remarks: &Remarks<T>) -> Vec<String> {
    let first =
        remarks.first.iter().map(|(place, remark)| printable(format_args!("{label}: {place}: {remark}")));
    first.chain((remarks.more > 0).then(|| format!("{label}: and {} more", remarks.more))).collect()
}

/// A bar with the time remaining, if standard error is a terminal. It disappears when it is dropped.
pub(crate) fn progress_bar() -> Option<Progress> {
    let bar = bar(TIME_LEFT)?;
    Some(Box::new(move |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }))
}

/// The same for so many bytes; if their number is unknown, it counts them.
pub(crate) fn byte_bar(all: Option<u64>) -> ProgressBar {
    let bar = bar(all.map_or("{bytes} in {elapsed}", |_| TIME_LEFT)).unwrap_or_else(ProgressBar::hidden);
    bar.set_length(all.unwrap_or(0));
    bar
}

const TIME_LEFT: &str = "{wide_bar} {percent:>3}%  {elapsed} so far, {eta} left";

fn bar(template: &str) -> Option<ProgressBar> {
    let bar = io::stderr().is_terminal().then(ProgressBar::no_length)?;
    Some(bar.with_style(ProgressStyle::with_template(template).ok()?).with_finish(ProgressFinish::AndClear))
}

/// A rate with a metric prefix, such as `12.3 G`, for a unit to follow.
pub(crate) fn metric(rate: f64) -> String {
    let prefixes = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, prefix) = prefixes.into_iter().find(|&(scale, _)| rate >= scale).unwrap_or((1.0, ""));
    format!("{:.1} {prefix}", rate / scale)
}

/// A time and the rate of `nodes` in it.
pub(crate) fn timing(nodes: u128, time: Duration) -> String {
    format!("{:.3} s, {}nodes/s", time.as_secs_f64(), metric(nodes as f64 / time.as_secs_f64().max(1e-9)))
}
