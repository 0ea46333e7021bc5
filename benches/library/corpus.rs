//! The positions that the calls are timed on.

use std::{env, fs};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk::{Game, Move, Position, Variant, pgn};
use schlagwerk_workbench::Root;
use shakmaty::{CastlingMode, Chess, fen::Fen, uci::UciMove};

/// Enough that a branch predictor cannot simply learn them.
const POSITIONS: usize = 10_000;

const ENDINGS: [&str; 3] =
    ["8/1r3kp1/5p2/7p/2R4P/6K1/6P1/8 w", "8/3n1k2/2p5/1p6/1P6/3B4/5K2/8 w", "8/5pk1/1p6/8/P7/6K1/7P/8 w"];
const QUEENS: &str = "qqrqkqrq/1qn2nq1/8/8/8/8/1QN2NQ1/QQRQKQRQ w";

/// Shuffled positions from games, each with the move that was played, in each library's types.
pub(crate) struct Corpus {
    pub(crate) kind: &'static str,
    pub(crate) pgn: Vec<u8>,
    pub(crate) fens: Vec<String>,
    /// Borrowed, since a move beside each position would pad it by a third.
    pub(crate) ours: Vec<(&'static mut Position, Move)>,
    pub(crate) cozy: Vec<(cozy_chess::Board, cozy_chess::Move)>,
    pub(crate) shakmaty: Vec<(Chess, shakmaty::Move)>,
    pub(crate) giga: Vec<(gigachess::Board, gigachess::Move)>,
}

/// Random games as PGN, with more than enough positions.
fn playouts(plies: usize, start: impl Fn(&mut Xoshiro256PlusPlus) -> Option<Position>) -> Vec<u8> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let play = |_| {
        let mut game = Game::from(start(&mut rng).expect("a valid position"));
        while game.moves().len() < plies
            && let Some(&mv) = game.position().legal_moves().choose(&mut rng)
        {
            game.make(mv);
        }
        format!("{}\n", pgn::Record::from(&game))
    };
    (0..2 * POSITIONS / plies).map(play).collect::<String>().into()
}

pub(crate) fn shakmaty_position(fen: &str) -> Chess {
    fen.parse::<Fen>().expect("a FEN").into_position(CastlingMode::Chess960).expect("a legal position")
}

impl Corpus {
    pub(crate) fn of_each_kind() -> impl Iterator<Item = Self> {
        let games = match env::var_os("BENCH_PGN") {
            Some(path) => fs::read(path).expect("BENCH_PGN names a readable file"),
            None => playouts(100, |_| Some(Position::default())),
        };
        let kinds = [
            ("Games", games),
            ("Endings", playouts(40, |rng| ENDINGS.choose(rng)?.parse().ok())),
            ("Chess960", playouts(40, |rng| Position::chess960(rng.random_range(0..960)))),
            ("Many queens", playouts(20, |_| QUEENS.parse().ok())),
        ];
        kinds.into_iter().map(|(kind, pgn)| Self::new(kind, pgn))
    }

    fn new(kind: &'static str, pgn: Vec<u8>) -> Self {
        let mut ours = Vec::new();
        for record in pgn::Reader::new(&pgn[..]).flatten() {
            let mut game = record.game();
            while let Some(mv) = game.undo() {
                ours.push((game.position().clone(), mv));
            }
        }
        // cozy-chess refuses a halfmove clock above 100.
        ours.retain(|(position, _)| position.halfmove_clock() <= 100);
        ours.sort_by_key(|(position, _)| position.key());
        ours.dedup_by_key(|(position, _)| position.key());
        ours.truncate(POSITIONS);

        let (mut fens, mut cozy, mut shakmaty, mut giga) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (position, mv) in &ours {
            let (fen, uci) =
                (Root::from(position.clone()).to_string(), mv.uci(Variant::Chess960).to_string());
            cozy.push((fen.parse().expect("a FEN"), uci.parse().expect("a move")));
            let chess = shakmaty_position(&fen);
            let their_move = uci.parse::<UciMove>().expect("a move").to_move(&chess).expect("a legal move");
            shakmaty.push((chess, their_move));
            let board = gigachess::fen::parse_fen(&fen).expect("a FEN");
            giga.push((
                board,
                gigachess::san::san_to_move(&board, &position.san(*mv)).expect("a legal move"),
            ));
            fens.push(fen);
        }
        let (positions, moves): (Vec<_>, Vec<_>) = ours.into_iter().unzip();
        Self { kind, pgn, fens, ours: positions.leak().iter_mut().zip(moves).collect(), cozy, shakmaty, giga }
    }
}
