//! Reading PGN, beside pgn-reader.

use std::{hint::black_box, ops::ControlFlow};

use criterion::Criterion;
use pgn_reader::RawTag;
use schlagwerk::{
    Position, SimdLevel,
    pgn::{Parser, Reader, Visitor},
};
use shakmaty::{Chess, Position as _, san::SanPlus};

use crate::{
    Contest,
    corpus::{Corpus, shakmaty_position},
};

/// Plays each game's main line.
struct Replay;

impl pgn_reader::Visitor for Replay {
    type Tags = Chess;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn tag(&mut self, start: &mut Chess, name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        if name == b"FEN" {
            *start = shakmaty_position(&value.decode_utf8_lossy());
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Chess) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(start)
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        let Ok(mv) = san.san.to_move(position) else { return ControlFlow::Break(()) };
        position.play_unchecked(mv);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) {
        black_box(position);
    }
}

impl Visitor for Replay {
    fn end(&mut self, position: &Position, _: &'static str) {
        black_box(position);
    }
}

/// Adds up the lengths of the tags, and skips the moves.
struct TagBytes(usize);

impl pgn_reader::Visitor for TagBytes {
    type Tags = ();
    type Movetext = ();
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag<'_>) -> ControlFlow<()> {
        self.0 += name.len() + value.as_bytes().len();
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn end_game(&mut self, (): ()) {}
}

/// The games less their comments, each still on its lines, as Lichess gives them on request.
fn without_comments(text: &[u8]) -> Vec<u8> {
    let (mut words, mut in_comment) = (Vec::new(), false);
    for word in text.split_inclusive(|&byte| byte == b' ') {
        in_comment |= word.starts_with(b"{");
        if !in_comment && !word.ends_with(b"... ") {
            words.extend(word);
        }
        in_comment &= !word.contains(&b'}');
    }
    words
}

pub(crate) fn reading(criterion: &mut Criterion, Corpus { kind, pgn, .. }: &mut Corpus) {
    let bare = without_comments(pgn);
    let texts = [("", &pgn[..])].into_iter().chain((bare != *pgn).then_some((", no comments", &bare[..])));
    for (label, text) in texts {
        let their_replay = |text: &mut &[u8]| pgn_reader::Reader::new(*text).visit_all_games(&mut Replay);
        // The best level, and the one below it.
        for (rank, level) in SimdLevel::available().into_iter().take(2).enumerate() {
            let label = if rank == 0 { label.into() } else { format!("{label}, {level}") };
            Contest::new(criterion, kind, &format!("replay PGN{label}"))
                .time("schlagwerk", &mut [text], |text| {
                    let mut games = Parser::new(text).with_simd(level);
                    while let Some(game) = games.next_game() {
                        _ = black_box(game.visit(&mut Replay));
                    }
                })
                .time("pgn-reader", &mut [text], their_replay);
            Contest::new(criterion, kind, &format!("read PGN tags{label}"))
                .time("schlagwerk", &mut [text], |text| {
                    let (mut games, mut bytes) = (Parser::new(text).with_simd(level), 0);
                    while let Some(game) = games.next_game() {
                        bytes +=
                            game.tags().iter().map(|(name, value)| name.len() + value.len()).sum::<usize>();
                    }
                    bytes
                })
                .time("pgn-reader", &mut [text], |text| {
                    let mut bytes = TagBytes(0);
                    pgn_reader::Reader::new(*text).visit_all_games(&mut bytes).map(|()| bytes.0)
                });
        }
        // A record also keeps the tags, comments and variations, which the peer is not asked to.
        Contest::new(criterion, kind, &format!("stream PGN records{label}"))
            .time("schlagwerk", &mut [text], |text| Reader::new(*text).count())
            .time("pgn-reader", &mut [text], their_replay);
    }
}
