//! Files as people store them.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text in some stored bytes, which are decompressed if they are zstd, gzip or bzip2. A byte order mark, as
/// Windows writes one, picks the encoding, and the text is then UTF-8; without one the bytes are kept.
///
/// # Errors
/// If the first bytes cannot be read, or are those of another kind of compression.
pub fn as_text(mut stored: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    // niffler refuses what is shorter than the longest signature.
    let mut start = Vec::new();
    let is_short = stored.by_ref().take(5).read_to_end(&mut start)? < 5;
    // Lichess's files begin with a skippable frame of zstd, which niffler does not know for one.
    if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] = start[..] {
        const EMPTY_ZSTD_FRAME: [u8; 9] = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 0, 1, 0, 0];
        start.splice(..0, EMPTY_ZSTD_FRAME);
    }
    let whole = Box::new(io::Cursor::new(start).chain(stored));
    let bytes = if is_short { whole } else { niffler::send::get_reader(whole).map_err(io::Error::other)?.0 };
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}
