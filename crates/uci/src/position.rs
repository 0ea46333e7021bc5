//! The `position` command.

use schlagwerk_position::{FenError, Game, MoveError, Position, Setup, Square, Variant};

use crate::complaint::Complaint;

/// What a `position` command has set up.
#[derive(Debug, Default)]
pub(crate) struct Given {
    pub(crate) game: Game,
    /// The en passant square of its FEN, which a book's key may count though no capture is legal.
    #[cfg_attr(not(feature = "book"), expect(dead_code, reason = "only a book needs it"))]
    pub(crate) skipped: Option<Square>,
}

/// The game that the words before and after `moves` describe, and notes on what was dropped from them.
pub(crate) fn read(
    start: &[String],
    moves: &[String],
    variant: Variant,
) -> Result<(Given, Vec<String>), Complaint> {
    let (setup, unknown) = read_start(start, variant)?;
    let passed_over =
        (!unknown.is_empty()).then(|| Complaint::UnknownWords(unknown.as_str().into()).to_string());
    let notes = passed_over.into_iter().chain(setup.repairs().note()).collect();
    let skipped = setup.en_passant.xor(setup.repairs().en_passant);
    let mut game = Game::try_from(setup).map_err(FenError::from)?;
    for text in moves {
        let position = game.position();
        game.make(
            position.parse_move(text).map_err(|error| Complaint::Move(error, position.clone().into()))?,
        );
    }
    Ok((Given { game, skipped }, notes))
}

/// The setup, and the unknown words round it. UCI asks to pass over those, but one may be a move or a second
/// position, which would change the answer.
fn read_start(words: &[String], variant: Variant) -> Result<(Setup, String), Complaint> {
    let refusal = || Complaint::Start(words.join(" ").as_str().into());
    let is_keyword = |word: &str| word.eq_ignore_ascii_case("startpos") || word.eq_ignore_ascii_case("fen");
    let at = words.iter().position(|word| is_keyword(word)).ok_or_else(refusal)?;
    let after = words[at + 1..].join(" ");
    let (setup, rest) = if words[at].eq_ignore_ascii_case("fen") {
        Setup::parse_prefix_as(&after, Some(variant))?
    } else {
        (Setup { variant: Some(variant), ..Setup::standard() }, after.as_str())
    };
    // What has a semicolon is EPD operations.
    let rest = rest.split_whitespace().filter(|_| !rest.contains(';'));
    let unknown: Vec<&str> = words[..at].iter().map(String::as_str).chain(rest).collect();
    // What is malformed is so in every position.
    let is_move = |word| !matches!(Position::default().parse_move(word), Err(MoveError::Malformed(_)));
    if unknown.iter().any(|word| is_keyword(word) || is_move(word)) {
        return Err(refusal());
    }
    Ok((setup, unknown.join(" ")))
}
