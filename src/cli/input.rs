//! Reading files and positions.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use schlagwerk::{Game, Setup, Variant};
use schlagwerk_workbench::Root;

use crate::terminal::note;

type Bytes = Box<dyn Read + Send>;

/// The bytes of a file, or of standard input for `-`, decompressed if they are zstd, gzip or bzip2. `watch` is
/// put round them as they are stored.
fn open_bytes(path: &Path, watch: impl FnOnce(Bytes) -> Bytes) -> io::Result<Bytes> {
    let mut input = watch(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) });
    // niffler refuses what is shorter than the longest signature.
    let mut start = Vec::new();
    let is_short = input.by_ref().take(5).read_to_end(&mut start)? < 5;
    // Lichess's files begin with a skippable frame of zstd, which niffler does not know for one.
    if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] = start[..] {
        const EMPTY_ZSTD_FRAME: [u8; 9] = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 0, 1, 0, 0];
        start.splice(..0, EMPTY_ZSTD_FRAME);
    }
    let whole = Box::new(io::Cursor::new(start).chain(input));
    Ok(if is_short { whole } else { niffler::send::get_reader(whole).map_err(io::Error::other)?.0 })
}

/// [`open_bytes`] as UTF-8. A byte order mark, as Windows writes one, picks the encoding.
pub(crate) fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    open_text_through(path, |bytes| bytes)
}

/// [`open_text`] with something, such as a progress bar, that watches the stored bytes go by.
pub(crate) fn open_text_through(
    path: &Path,
    watch: impl FnOnce(Bytes) -> Bytes,
) -> Result<BufReader<DecodeReaderBytes<Bytes, Vec<u8>>>> {
    let open = || -> io::Result<_> {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(open_bytes(path, watch)?);
        let mut text = BufReader::with_capacity(1 << 16, decoded);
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
