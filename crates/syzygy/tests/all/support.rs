//! Real tables and random positions, for the tests and the benchmark.

use std::{env, path::PathBuf};

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use schlagwerk_position::{Bitboard, Color, Piece, Position, Role, Setup, Square};
use schlagwerk_syzygy::{Metric, Tablebase};
use shakmaty::{CastlingMode, Chess, PositionError, fen::Fen};

pub(crate) type Oracle = shakmaty_syzygy::Tablebase<Chess>;

/// The folders with real tables, if there are any.
pub(crate) fn real_folders() -> Option<Vec<PathBuf>> {
    let mut folders =
        Vec::from_iter(env::var_os("SCHLAGWERK_TEST_DATA").map(|data| PathBuf::from(data).join("syzygy")));
    folders.extend(env::var_os("SYZYGY_PATH").iter().flat_map(env::split_paths));
    (!folders.is_empty()).then_some(folders)
}

/// Both probers, each with its files mapped.
pub(crate) fn open(folders: &[PathBuf]) -> (Tablebase, Oracle) {
    #[expect(unsafe_code, reason = "mapped, the oracle is at its fastest")]
    // SAFETY: nothing writes to the tables while they are open.
    let (mut ours, mut oracle) = (Tablebase::new(), unsafe { Oracle::with_mmap_filesystem() });
    for folder in folders {
        assert_eq!(ours.add_directory(folder).unwrap(), oracle.add_directory(folder).unwrap());
    }
    (ours, oracle)
}

/// The names, such as `KRvKN`, of the endings with this many men and a table of this metric.
pub(crate) fn endings(tablebase: &Tablebase, men: usize, metric: Metric) -> Vec<String> {
    let names = tablebase.tables().filter(|name| name.metric() == metric).map(|name| name.to_string());
    let mut endings: Vec<_> =
        names.filter(|name| name.find('.') == Some(men + 1)).map(|name| name[..=men].to_owned()).collect();
    endings.sort();
    endings
}

pub(crate) fn men_of(ending: &str) -> Vec<Piece> {
    let (white, black) = ending.split_once('v').unwrap();
    white
        .chars()
        .chain(black.to_lowercase().chars())
        .map(|letter| Piece::from_char(letter).unwrap())
        .collect()
}

/// A position of an ending, in either colouring, with a right to take en passant wherever there can be one.
pub(crate) fn random_position(ending: &str, rng: &mut Xoshiro256PlusPlus) -> Position {
    loop {
        let mut setup = Setup { turn: Color::wrapping(rng.random_range(0..2)), ..Setup::default() };
        let mut place =
            |&piece: &Piece| setup.board.place(piece, Square::wrapping(rng.random_range(0..64))).is_none();
        if !men_of(ending).iter().all(&mut place) {
            continue;
        }
        let (turn, empty) = (setup.turn, !setup.board.occupied());
        let skipped = setup.board.pieces(!turn, Role::Pawn).forward(turn) & empty & empty.forward(!turn);
        setup.en_passant = (skipped & Bitboard(0xff << 40).relative_to(turn)).first();
        if let Ok(position) = setup.validate() {
            return if rng.random() { position } else { position.mirrored() };
        }
    }
}

pub(crate) fn to_shakmaty(position: &Position) -> Chess {
    let fen: Fen = position.to_string().parse().unwrap();
    fen.into_position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).unwrap()
}
