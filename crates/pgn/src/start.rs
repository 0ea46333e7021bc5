//! The position and the castling mode that a game's tags give it.

use std::sync::LazyLock;

use schlagwerk_position::{FenError, Position, Setup, Variant};

use crate::{
    Problem, Remark, Tags,
    log::{Fault, Log},
    text::excerpt,
};

pub(crate) static STANDARD_START: LazyLock<Position> = LazyLock::new(Position::default);

/// `Variant` tags in lower case, without spaces and marks. Some servers put the speed or the way of setting
/// up there.
const STANDARD: [&str; 19] = [
    "standard",
    "chess",
    "normal",
    "orthodox",
    "fromposition",
    "classical",
    "rapid",
    "blitz",
    "bullet",
    "lightning",
    "untimed",
    "correspondence",
    "wild2",
    "wild3",
    "wild4",
    "wild5",
    "wild7",
    "wild8",
    "wild8a",
];
const CHESS960: [&str; 9] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "freestyle",
    "wildfr",
];

/// The mode that a `Variant` tag declares, if it declares one.
pub(crate) fn named_variant(value: &[u8]) -> Result<Option<Variant>, Problem> {
    let letters = || value.iter().filter(|byte| !byte.is_ascii_punctuation() && !byte.is_ascii_whitespace());
    let is_named = |name: &&str| letters().map(u8::to_ascii_lowercase).eq(name.bytes());
    match () {
        _ if letters().next().is_none() => Ok(None),
        _ if STANDARD.iter().any(is_named) => Ok(Some(Variant::Standard)),
        _ if CHESS960.iter().any(is_named) => Ok(Some(Variant::Chess960)),
        _ => Err(Problem::OtherVariant(excerpt(value))),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) position: Position,
    pub(crate) variant: Variant,
    pub(crate) has_fen: bool,
}

impl Start {
    /// `declared` is the mode of a game with no `Variant` tag.
    pub(crate) fn new(tags: Tags<'_>, declared: Option<Variant>, log: &mut Log) -> Result<Self, Fault> {
        let declared = match tags.find("Variant") {
            Some((at, value)) => named_variant(value).map_err(|problem| (at, problem))?.or(declared),
            None => declared,
        };
        let Some((at, fen)) =
            tags.find("FEN").filter(|(_, fen)| !matches!(fen.trim_ascii(), b"" | b"?" | b"-"))
        else {
            return Ok(Self {
                position: STANDARD_START.clone(),
                variant: declared.unwrap_or_default(),
                has_fen: false,
            });
        };
        let setup =
            Setup::from_fen(&String::from_utf8_lossy(fen), declared).map_err(|error| (at, error.into()))?;
        let (repairs, declared) = (setup.repairs(), setup.variant);
        let position = setup.validate().map_err(|error| (at, FenError::from(error).into()))?;
        if !repairs.is_empty() {
            log.note(tags.text, at, Remark::Repairs(repairs));
        }
        if declared.is_none() && position.variant() == Variant::Chess960 {
            log.note(tags.text, at, Remark::Chess960);
        }
        Ok(Self { variant: declared.unwrap_or_default().max(position.variant()), position, has_fen: true })
    }
}
