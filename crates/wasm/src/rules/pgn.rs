//! Games in PGN, in two passes. The first checks every move and gives the tags and the last position. The second
//! gives each move and comment, and is made only if somebody asks for those.

use std::borrow::Cow;

use schlagwerk_pgn::{Comment, Entry, Flow, Parser, Remark, Tags, Visitor, decode};
use schlagwerk_position::{Move, Position, Variant};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{
    record,
    state::{State, bare_san},
};
use crate::json::{Object, to_json};

fn parser(text: &[u8]) -> Parser<'_> {
    Parser::new(text).with_variant(Some(Variant::Standard))
}

fn invalid_pgn(cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("Invalid PGN: {cause}"))
}

/// What the first pass finds.
#[derive(Default, Serialize)]
struct Summary {
    offset: u64,
    tags: Option<Object<String, String>>,
    result: &'static str,
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Summary {
    fn new(game: Entry<'_>) -> Self {
        let mut summary = Self { offset: game.offset(), ..Self::default() };
        summary.error = game.visit(&mut summary).err().map(|error| error.to_string());
        summary
    }
}

impl Visitor for Summary {
    fn begin(&mut self, tags: Tags<'_>, _: &Position, _: Variant) -> Flow {
        self.tags = Some(Object(
            tags.iter().map(|(name, value)| (decode(name).into(), decode(value).into())).collect(),
        ));
        Flow::Continue
    }

    fn end(&mut self, position: &Position, result: &'static str) {
        (self.fen, self.result) = (State::Valid(position.clone()).fen(), result);
    }
}

/// Fails unless the text is blank, since it has no game.
fn refuse_other_text(mut games: Parser<'_>) -> Result<(), JsError> {
    let note = games.take_notes().into_iter().find(|note| matches!(note.remark, Remark::Text(_)));
    note.map_or(Ok(()), |note| Err(invalid_pgn(format_args!("there is no game; {note}"))))
}

/// As JSON, each game's `offset`, and its `tags`, `result` and last `fen`, or else its `error`.
///
/// # Errors
/// If there is text but no game.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(text: &[u8]) -> Result<String, JsError> {
    let mut games = parser(text);
    let summaries: Vec<_> = std::iter::from_fn(|| games.next_game().map(Summary::new)).collect();
    if summaries.is_empty() {
        refuse_other_text(games)?;
    }
    Ok(to_json(&summaries))
}

/// [`read_games`] for a text with one game; nothing if the text is blank.
///
/// # Errors
/// If there are several games, or text but no game; or if it `is_strict`, and the game is not as the standard has it.
#[wasm_bindgen(js_name = readGame)]
pub fn read_game(text: &str, is_strict: bool) -> Result<Option<String>, JsError> {
    let mut games = parser(text.as_bytes());
    let Some(summary) = games.next_game().map(Summary::new) else {
        return refuse_other_text(games).map(|()| None);
    };
    if let Some(mut second) = games.next_game().filter(|_| summary.error.is_none()) {
        return Err(invalid_pgn(format_args!("line {}: a second game begins", second.line())));
    }
    if is_strict && summary.error.is_none() {
        check_strictly(text, &summary)?;
    }
    Ok(Some(to_json(&summary)))
}

/// What the PGN standard demands, and the reader does not. The reader does not tell how a move was spelt, so each
/// move's SAN is looked for among the words, in turn.
fn check_strictly(text: &str, summary: &Summary) -> Result<(), JsError> {
    let tags = summary.tags.iter().flat_map(|tags| &tags.0);
    let is_set_up = tags.clone().any(|(name, value)| name == "SetUp" && value == "1");
    if is_set_up != tags.clone().any(|(name, _)| name.eq_ignore_ascii_case("FEN")) {
        return Err(invalid_pgn("the FEN tag and the SetUp tag must come together"));
    }
    let mut words = text.split(|c: char| c.is_whitespace() || ".(){;$".contains(c));
    let sans = read_sans(text.as_bytes())?;
    let misspelt = sans.split_terminator(' ').find(|san| !words.any(|word| bare_san(word).eq(bare_san(san))));
    misspelt.map_or(Ok(()), |san| Err(invalid_pgn(format_args!("the move {san} is not in strict SAN"))))
}

/// What the second pass finds.
#[derive(Default, Serialize)]
struct Replay<'a> {
    #[serde(skip)]
    text: &'a [u8],
    #[serde(skip)]
    plies: usize,
    /// Whether `records` holds only SAN, and comments are left out. A visitor of its own would be 8 KB to download.
    #[serde(skip)]
    is_brief: bool,
    start: String,
    records: String,
    /// Each with the number of plies before it.
    comments: Vec<(usize, Cow<'a, str>)>,
}

impl<'a> Replay<'a> {
    fn new(text: &'a [u8], is_brief: bool) -> Result<Self, JsError> {
        let mut replay = Self { text, is_brief, ..Self::default() };
        if let Some(game) = parser(text).next_game() {
            game.visit(&mut replay).map_err(invalid_pgn)?;
        }
        Ok(replay)
    }
}

impl Visitor for Replay<'_> {
    fn begin(&mut self, _: Tags<'_>, start: &Position, _: Variant) -> Flow {
        self.start = State::Valid(start.clone()).fen();
        Flow::Continue
    }

    fn play(&mut self, before: &Position, mv: Move) -> Flow {
        if self.is_brief {
            self.records.extend([&before.san(mv), " "]);
        } else {
            record::play(&mut State::Valid(before.clone()), mv, &mut self.records);
            self.records.push('\n');
        }
        self.plies += 1;
        Flow::Continue
    }

    /// As chess.js has them: blanks inside braces are kept, and line breaks become blanks.
    fn comment(&mut self, comment: Comment<'_>) {
        if self.is_brief {
            return;
        }
        let start = comment.untrimmed().as_ptr().addr() - self.text.as_ptr().addr();
        let inside = &self.text[start..][..comment.untrimmed().len()];
        let has_braces = self.text[..start].ends_with(b"{");
        let mut text = decode(if has_braces { inside } else { inside.trim_ascii() });
        if text.contains(['\r', '\n']) {
            text = text.replace("\r\n", " ").replace(['\r', '\n'], " ").into();
        }
        match self.comments.last_mut() {
            Some((plies, earlier)) if *plies == self.plies => *earlier = format!("{earlier} {text}").into(),
            _ => self.comments.push((self.plies, text)),
        }
    }
}

/// As JSON, the first game's `start`, the `records` of its main line, a line each, and its `comments`.
///
/// # Errors
/// If the game has one.
#[wasm_bindgen(js_name = replayGame)]
pub fn replay_game(text: &[u8]) -> Result<String, JsError> {
    Ok(to_json(&Replay::new(text, false)?))
}

/// The first game's main line in SAN, with a space after each move.
///
/// # Errors
/// If the game has one.
#[wasm_bindgen(js_name = readSans)]
pub fn read_sans(text: &[u8]) -> Result<String, JsError> {
    Ok(Replay::new(text, true)?.records)
}
