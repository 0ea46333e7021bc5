//! Reading files and positions.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result};
use schlagwerk::{Game, Setup, Variant};
use schlagwerk_runtime::as_text;
use schlagwerk_workbench::Root;

use crate::terminal::note;

type Bytes = Box<dyn Read + Send>;

/// The [text](as_text) of a file, or of standard input for `-`.
pub(crate) fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    open_text_through(path, |bytes| bytes)
}

/// [`open_text`] with something, such as a progress bar, that watches the stored bytes go by.
pub(crate) fn open_text_through(path: &Path, watch: impl FnOnce(Bytes) -> Bytes) -> Result<BufReader<Bytes>> {
    let open = || -> io::Result<_> {
        let stored = watch(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) });
        let mut text = BufReader::with_capacity(1 << 16, as_text(stored)?);
        text.fill_buf()?;
        Ok(text)
    };
    open().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a FEN, and says on standard error what had to be dropped from it or assumed of it.
pub(crate) fn parse_fen(fen: &str, declared: Option<Variant>) -> Result<(Game, Root)> {
    let setup = match fen {
        "startpos" => Setup { variant: declared, ..Setup::standard() },
        _ => Setup::from_fen(fen, declared).context("bad FEN")?,
    };
    let (repairs, variant) = (setup.repairs(), setup.variant);
    let root = Root::new(setup).context("bad FEN")?;
    if let Some(text) = repairs.note() {
        note(format_args!("note: {text}"));
    }
    let game = Game::new(root.position.clone(), variant.unwrap_or_default());
    if variant.is_none() && game.variant() == Variant::Chess960 {
        note(
            "note: the castling rights make this Chess960; --standard drops those that standard chess lacks",
        );
    }
    Ok((game, root))
}

pub(crate) fn play_moves(game: &mut Game, moves: &str) -> Result<()> {
    game.play_line(moves).map_err(|error| anyhow::anyhow!("{error} in {}", game.position()))
}
