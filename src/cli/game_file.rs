//! One game of a PGN file, for `--pgn`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use schlagwerk::{
    Game, Variant,
    pgn::{Note, Reader, Remark},
};

use crate::{input::open_text, terminal::note};

/// The game with this number, counted from 1. Those before it are skipped unchecked.
pub(crate) fn read_game(path: &Path, number: usize, declared: Option<Variant>) -> Result<Game> {
    let name = || path.display().to_string();
    let say_notes = |notes: &[Note]| {
        notes
            .iter()
            .take(20)
            .for_each(|it| note(format_args!("note: {}: line {}: {}", name(), it.line, advised(&it.remark))));
    };
    let mut games = Reader::new(open_text(path)?).with_variant(declared);
    for _ in 1..number {
        if games.next_game().with_context(name)?.is_none() {
            break;
        }
    }
    let Some(record) = games.next() else {
        say_notes(&games.take_notes());
        bail!("{} has no game {number}", name());
    };
    let record = record.with_context(name)?;
    say_notes(record.notes());
    if number == 1 && !matches!(games.next_game(), Ok(None)) {
        note("note: this is the file's first game; --game N chooses another");
    }
    let mut game = record.game();
    if declared == Some(Variant::Chess960) {
        game.set_variant(Variant::Chess960);
    }
    Ok(game)
}

/// A remark, with the option that answers it if there is one.
pub(crate) fn advised(remark: &Remark) -> String {
    match remark {
        Remark::Chess960 => format!("{remark}; --standard drops those that standard chess lacks"),
        _ => remark.to_string(),
    }
}
