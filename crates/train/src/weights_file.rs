//! The source file that holds the evaluation's weights.

use std::{fmt::Write, fs, path::Path};

use anyhow::{Result, ensure};
use schlagwerk_eval::TERMS;

use crate::tuner::Weights;

const HEADER: &str = "//! The terms and their weights, as (middlegame, endgame) centipawns. The `training` example writes this file.\n\ncrate::term::terms! {\n";

/// Checks that [`write()`] may write to a path.
///
/// # Errors
/// If a file of another kind is there.
pub fn check(path: &Path) -> Result<()> {
    let is_weights = |text: String| text.is_empty() || text.lines().next() == HEADER.lines().next();
    let is_free = !path.is_file() || fs::read_to_string(path).is_ok_and(is_weights);
    ensure!(is_free, "{} is not a weights file, and is left as it is", path.display());
    Ok(())
}

/// Writes the weights as Rust source.
///
/// # Errors
/// If a file of another kind is there, or writing fails.
pub fn write(path: &Path, weights: &Weights) -> Result<()> {
    check(path)?;
    Ok(fs::write(path, source(weights)?)?)
}

fn source(weights: &Weights) -> Result<String> {
    let mut text = String::from(HEADER);
    let mut weights = weights.iter().map(|[middlegame, endgame]| {
        format!("({:4}, {:4}),", middlegame.round() as i16, endgame.round() as i16)
    });
    for term in TERMS {
        writeln!(text, "    ///{}\n    {}: {:?} = [", term.description, term.name, term.category)?;
        let own: Vec<String> = weights.by_ref().take(term.weights.len()).collect();
        let columns = match own.len() {
            _ if term.name == "KING_SQUARE" => 4,
            30 => 5,
            _ => 8,
        };
        own.chunks(columns).try_for_each(|row| writeln!(text, "        {}", row.join(" ")))?;
        text += "    ];\n";
    }
    Ok(text + "}\n")
}
