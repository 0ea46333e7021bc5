//! Reading files, positions and games.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use schlagwerk::{Game, Setup, pgn};
use schlagwerk_workbench::Root;

use crate::terminal::note;

/// A file, or standard input for `-`, as UTF-8. A byte order mark, as Windows writes one, picks the encoding.
pub(crate) fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    let open = || -> io::Result<_> {
        let bytes: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut text = BufReader::with_capacity(1 << 16, decoded);
        text.fill_buf()?;
        Ok(text)
    };
    open().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a FEN, and says on standard error what had to be dropped from it.
pub(crate) fn parse_fen(fen: &str) -> Result<Root> {
    let setup = if fen == "startpos" { Setup::standard() } else { fen.parse().context("bad FEN")? };
    let repairs = setup.repairs();
    let root = Root::new(setup).context("bad FEN")?;
    if let Some(text) = repairs.note() {
        note(format_args!("note: {text}"));
    }
    Ok(root)
}

pub(crate) fn play_moves(game: &mut Game, moves: &str) -> Result<()> {
    game.play_line(moves).map_err(|error| anyhow::anyhow!("{error} in {}", game.position()))
}

pub(crate) fn read_game(path: &Path, number: usize) -> Result<Game> {
    let mut games = pgn::Reader::new(open_text(path)?);
    let Some(record) = games.nth(number - 1) else { bail!("{} has no game {number}", path.display()) };
    let record = record.with_context(|| path.display().to_string())?;
    // The reader has repaired the tag already; this is for the note.
    record.tag("FEN").map(parse_fen).transpose()?;
    if number == 1 && games.next().is_some() {
        note("note: this is the file's first game; --game N chooses another");
    }
    Ok(record.game())
}
