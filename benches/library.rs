//! Each call of the position library, beside the peers that have it, over shuffled positions from games.
//!
//! `cargo bench --bench library`. Set `BENCH_PGN` to a PGN file to take the positions from its games.

use std::{env, fs, hint::black_box, ops::ControlFlow, time::Duration};

use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use schlagwerk::{Game, Move, Position, SimdLevel, Stage, Variant, pgn};
use schlagwerk_workbench::random::Sampler;
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus, uci::UciMove,
    zobrist::Zobrist64,
};

const POSITIONS: usize = 10_000;

/// One position and one of its moves, in each library's types.
struct Corpus {
    pgn: Vec<u8>,
    fens: Vec<String>,
    /// Borrowed, since a move beside each position would pad it by a third.
    ours: Vec<(&'static mut Position, Move)>,
    cozy: Vec<(cozy_chess::Board, cozy_chess::Move)>,
    shakmaty: Vec<(Chess, shakmaty::Move)>,
}

fn games_text() -> Vec<u8> {
    let mut sampler = Sampler::new(1, Variant::Standard);
    match env::var_os("BENCH_PGN") {
        Some(path) => fs::read(path).expect("BENCH_PGN names a readable file"),
        None => {
            (0..300).map(|_| format!("{}\n", pgn::Record::from(&sampler.game()))).collect::<String>().into()
        }
    }
}

impl Corpus {
    fn new() -> Self {
        let pgn = games_text();
        let mut ours = Vec::new();
        for record in pgn::Reader::new(&pgn[..]).flatten() {
            let mut game = record.game();
            while let Some(mv) = game.undo() {
                ours.push((game.position().clone(), mv));
            }
        }
        ours.sort_by_key(|(position, _)| position.key());
        ours.dedup_by_key(|(position, _)| position.key());
        ours.truncate(POSITIONS);
        let fens: Vec<String> = ours.iter().map(|(position, _)| position.to_string()).collect();
        let both = || fens.iter().zip(ours.iter().map(|(_, mv)| mv.uci(Variant::Chess960).to_string()));
        // cozy-chess refuses a halfmove clock above 100.
        let cozy = both().filter_map(|(fen, mv)| fen.parse().ok().zip(mv.parse().ok())).collect();
        let shakmaty = both().map(|(fen, mv)| {
            let position = shakmaty_position(fen);
            let mv = mv.parse::<UciMove>().expect("a move").to_move(&position).expect("a legal move");
            (position, mv)
        });
        let shakmaty = shakmaty.collect();
        let (positions, moves): (Vec<_>, Vec<_>) = ours.into_iter().unzip();
        Self { pgn, fens, ours: positions.leak().iter_mut().zip(moves).collect(), cozy, shakmaty }
    }
}

fn shakmaty_position(fen: &str) -> Chess {
    fen.parse::<Fen>().expect("a FEN").into_position(CastlingMode::Standard).expect("a legal position")
}

/// One call, timed in each library.
struct Contest<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Contest<'a> {
    fn new(criterion: &'a mut Criterion, call: &str) -> Self {
        Self(criterion.benchmark_group(call))
    }

    fn time<T, R>(mut self, library: &str, inputs: &mut [T], mut call: impl FnMut(&mut T) -> R) -> Self {
        self.0.throughput(Throughput::Elements(inputs.len() as u64));
        self.0.bench_function(library, |timer| {
            timer.iter(|| inputs.iter_mut().for_each(|input| _ = black_box(&call(input))))
        });
        self
    }
}

fn cozy_list(board: &cozy_chess::Board, targets: cozy_chess::BitBoard, list: &mut Vec<cozy_chess::Move>) {
    list.clear();
    board.generate_moves(|mut moves| {
        moves.to &= targets;
        moves.into_iter().for_each(|mv| list.push(mv));
        false
    });
    black_box(list);
}

fn generation(criterion: &mut Criterion, Corpus { ours, cozy, shakmaty, fens, .. }: &mut Corpus) {
    let mut list = Vec::with_capacity(256);
    let mut giga: Vec<gigachess::Board> =
        fens.iter().filter_map(|fen| gigachess::fen::parse_fen(fen).ok()).collect();
    Contest::new(criterion, "list moves")
        .time("schlagwerk", ours, |(position, _)| position.legal_moves())
        .time("cozy-chess", cozy, |(board, _)| cozy_list(board, cozy_chess::BitBoard::FULL, &mut list))
        .time("shakmaty", shakmaty, |(position, _)| position.legal_moves())
        .time("gigachess", &mut giga, |board| board.legal_moves());
    Contest::new(criterion, "list noisy moves")
        .time("schlagwerk", ours, |(position, _)| position.moves(Stage::Noisy))
        .time("cozy-chess", cozy, |(board, _)| {
            cozy_list(board, board.colors(!board.side_to_move()), &mut list)
        })
        .time("shakmaty", shakmaty, |(position, _)| position.capture_moves());
    Contest::new(criterion, "list quiet moves")
        .time("schlagwerk", ours, |(position, _)| position.moves(Stage::Quiet))
        .time("cozy-chess", cozy, |(board, _)| {
            cozy_list(board, !board.colors(!board.side_to_move()), &mut list)
        });
    Contest::new(criterion, "moves by piece")
        .time("schlagwerk", ours, |(position, _)| position.for_each_piece_moves(|moves| _ = black_box(moves)))
        .time("cozy-chess", cozy, |(board, _)| board.generate_moves(|moves| black_box(moves).is_empty()));
    Contest::new(criterion, "count moves")
        .time("schlagwerk", ours, |(position, _)| position.count_moves())
        .time("cozy-chess", cozy, |(board, _)| {
            let mut count = 0;
            board.generate_moves(|moves| {
                count += moves.len();
                false
            });
            count
        })
        .time("gigachess", &mut giga, |board| board.count_legal_moves());
    Contest::new(criterion, "any move").time("schlagwerk", ours, |(position, _)| position.has_moves()).time(
        "cozy-chess",
        cozy,
        |(board, _)| board.generate_moves(|_| true),
    );
    Contest::new(criterion, "is legal")
        .time("schlagwerk", ours, |(position, mv)| position.is_legal(*mv))
        .time("cozy-chess", cozy, |(board, mv)| board.is_legal(*mv))
        .time("shakmaty", shakmaty, |(position, mv)| position.is_legal(*mv));
    let positions: Vec<Position> = ours.iter().map(|(position, _)| Position::clone(position)).collect();
    Contest::new(criterion, "count moves of all positions").time(
        "schlagwerk",
        &mut [positions],
        |positions| schlagwerk::perft::count_moves(positions, SimdLevel::detect()),
    );
}

fn making(criterion: &mut Criterion, Corpus { ours, cozy, shakmaty, .. }: &mut Corpus) {
    Contest::new(criterion, "make")
        .time("schlagwerk", ours, |(position, mv)| {
            let undo = position.make(*mv);
            black_box(&mut **position).unmake(undo);
        })
        .time("cozy-chess", cozy, |(board, mv)| {
            let mut child = board.clone();
            child.play_unchecked(*mv);
            black_box(&child);
        })
        .time("shakmaty", shakmaty, |(position, mv)| {
            let mut child = position.clone();
            child.play_unchecked(*mv);
            black_box(&child).checkers()
        });
    Contest::new(criterion, "null move")
        .time("schlagwerk", ours, |(position, _)| {
            position.make_null().map(|undo| black_box(&mut **position).unmake(undo))
        })
        .time("cozy-chess", cozy, |(board, _)| board.null_move());
    Contest::new(criterion, "gives check")
        .time("schlagwerk", ours, |(position, mv)| position.gives_check(*mv));
    Contest::new(criterion, "key after")
        .time("schlagwerk", ours, |(position, mv)| position.key_after(*mv))
        .time("shakmaty", shakmaty, |(position, mv)| {
            position.update_zobrist_hash(Zobrist64(0), *mv, EnPassantMode::Legal)
        });
    Contest::new(criterion, "changes").time("schlagwerk", ours, |(position, mv)| position.changes(*mv));
}

fn queries(criterion: &mut Criterion, Corpus { ours, shakmaty, .. }: &mut Corpus) {
    Contest::new(criterion, "attackers")
        .time("schlagwerk", ours, |(position, mv)| position.attackers(!position.turn(), mv.to()))
        .time("shakmaty", shakmaty, |(position, mv)| {
            position.board().attacks_to(mv.to(), !position.turn(), position.board().occupied())
        });
    Contest::new(criterion, "insufficient material")
        .time("schlagwerk", ours, |(position, _)| position.is_insufficient_material())
        .time("shakmaty", shakmaty, |(position, _)| position.is_insufficient_material());
    Contest::new(criterion, "queries")
        .time("pawn and material keys", ours, |(position, _)| position.pawn_key() ^ position.material_key())
        .time("threatened squares", ours, |(position, _)| position.threatened_by(!position.turn()))
        .time("pins of the other side", ours, |(position, _)| position.pinned_of(!position.turn()))
        .time("exchange value", ours, |(position, mv)| position.exchange_value(*mv))
        .time("exchange threshold", ours, |(position, mv)| position.exchange_at_least(*mv, 0))
        .time("valid squares", ours, |(position, mv)| position.view(mv.from()).map(|piece| piece.valid()))
        .time("evaluate", ours, |(position, _)| schlagwerk::eval::evaluate(position));
    let mut sampler = Sampler::new(2, Variant::Standard);
    let mut games: Vec<Game> = (0..1000).map(|_| sampler.game()).collect();
    Contest::new(criterion, "game").time("outcome", &mut games, |game| game.claimable_outcome()).time(
        "upcoming repetition",
        &mut games,
        |game| game.has_upcoming_repetition(8),
    );
}

fn notation(criterion: &mut Criterion, Corpus { ours, cozy, shakmaty, fens, .. }: &mut Corpus) {
    Contest::new(criterion, "parse FEN")
        .time("schlagwerk", fens, |fen| fen.parse::<Position>())
        .time("cozy-chess", fens, |fen| fen.parse::<cozy_chess::Board>())
        .time("shakmaty", fens, |fen| shakmaty_position(fen))
        .time("gigachess", fens, |fen| gigachess::fen::parse_fen(fen));
    Contest::new(criterion, "write FEN")
        .time("schlagwerk", ours, |(position, _)| position.to_string())
        .time("cozy-chess", cozy, |(board, _)| board.to_string())
        .time("shakmaty", shakmaty, |(position, _)| {
            Fen::from_position(position, EnPassantMode::Legal).to_string()
        });
    Contest::new(criterion, "write SAN").time("schlagwerk", ours, |(position, mv)| position.san(*mv)).time(
        "shakmaty",
        shakmaty,
        |(position, mv)| SanPlus::from_move(position.clone(), *mv),
    );
    let texts: Vec<_> = ours.iter().map(|(position, mv)| (position.san(*mv), mv.to_string())).collect();
    let mut ours_with_texts: Vec<_> = ours.iter().map(|(position, _)| position).zip(&texts).collect();
    let mut theirs_with_texts: Vec<_> = shakmaty.iter().map(|(position, _)| position).zip(&texts).collect();
    Contest::new(criterion, "parse SAN")
        .time("schlagwerk", &mut ours_with_texts, |(position, (san, _))| position.parse_san(san))
        .time("shakmaty", &mut theirs_with_texts, |(position, (san, _))| {
            san.parse::<SanPlus>().map(|san| san.san.to_move(*position))
        });
    Contest::new(criterion, "parse UCI")
        .time("schlagwerk", &mut ours_with_texts, |(position, (_, uci))| position.parse_uci(uci))
        .time("shakmaty", &mut theirs_with_texts, |(position, (_, uci))| {
            uci.parse::<UciMove>().map(|uci| uci.to_move(*position))
        });
    let mut packed: Vec<_> = ours.iter().flat_map(|(position, _)| position.pack()).collect();
    Contest::new(criterion, "packed position").time("pack", ours, |(position, _)| position.pack()).time(
        "unpack",
        &mut packed,
        |packed| packed.unpack(),
    );
}

/// Plays each game's main line, as our reader does.
struct Replay;

impl pgn_reader::Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(Chess::default())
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

fn all(criterion: &mut Criterion) {
    let mut corpus = Corpus::new();
    for contests in [generation, making, queries, notation] {
        contests(criterion, &mut corpus);
    }
    Contest::new(criterion, "replay PGN")
        .time("schlagwerk", &mut [&corpus.pgn[..]], |text| pgn::Reader::new(*text).count())
        .time("pgn-reader", &mut [&corpus.pgn[..]], |text| {
            pgn_reader::Reader::new(*text).visit_all_games(&mut Replay)
        });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500)).sample_size(20);
    targets = all
}
criterion_main!(benches);
