//! Each call of the position library, beside the peers that have it, on four kinds of position.
//!
//! `cargo bench --bench library`. Set `BENCH_PGN` to a PGN file to have its games in place of random ones.

mod corpus;
mod games;

use std::{hint::black_box, time::Duration};

use corpus::{Corpus, shakmaty_position};
use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use schlagwerk::{Game, MoveList, Position, SimdLevel, Stage, fearless_simd::dispatch, pgn};
use shakmaty::{EnPassantMode, Position as _, fen::Fen, san::SanPlus, uci::UciMove, zobrist::Zobrist64};

/// One call, timed in each library.
struct Contest<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Contest<'a> {
    fn new(criterion: &'a mut Criterion, kind: &str, call: &str) -> Self {
        Self(criterion.benchmark_group(format!("{call}: {kind}")))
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

fn generation(criterion: &mut Criterion, Corpus { kind, ours, cozy, shakmaty, giga, .. }: &mut Corpus) {
    let mut list = Vec::with_capacity(256);

    // At the best level it is the usual call, which dispatches by itself.
    for (rank, level) in SimdLevel::available().into_iter().enumerate() {
        let mut moves = MoveList::new();
        let contest = match rank {
            0 => Contest::new(criterion, kind, "list moves")
                .time("schlagwerk", ours, |(position, _)| position.legal_moves()),
            _ => Contest::new(criterion, kind, &format!("list moves, {level}")).time(
                "schlagwerk",
                ours,
                |(position, _)| {
                    dispatch!(level.token(), simd => position.fill_moves_with(simd, Stage::All, &mut moves));
                    black_box(&moves).len()
                },
            ),
        };
        contest
            .time("cozy-chess", cozy, |(board, _)| cozy_list(board, cozy_chess::BitBoard::FULL, &mut list))
            .time("shakmaty", shakmaty, |(position, _)| position.legal_moves())
            .time("gigachess", giga, |(board, _)| board.legal_moves());
    }
    Contest::new(criterion, kind, "list noisy moves")
        .time("schlagwerk", ours, |(position, _)| position.moves(Stage::Noisy))
        .time("cozy-chess", cozy, |(board, _)| {
            cozy_list(board, board.colors(!board.side_to_move()), &mut list)
        })
        .time("shakmaty", shakmaty, |(position, _)| position.capture_moves());
    Contest::new(criterion, kind, "list quiet moves")
        .time("schlagwerk", ours, |(position, _)| position.moves(Stage::Quiet))
        .time("cozy-chess", cozy, |(board, _)| {
            cozy_list(board, !board.colors(!board.side_to_move()), &mut list)
        });
    Contest::new(criterion, kind, "moves by piece")
        .time("schlagwerk", ours, |(position, _)| position.for_each_piece_moves(|moves| _ = black_box(moves)))
        .time("cozy-chess", cozy, |(board, _)| board.generate_moves(|moves| black_box(moves).is_empty()));
    Contest::new(criterion, kind, "count moves")
        .time("schlagwerk", ours, |(position, _)| position.count_moves())
        .time("cozy-chess", cozy, |(board, _)| {
            let mut count = 0;
            board.generate_moves(|moves| {
                count += moves.len();
                false
            });
            count
        })
        .time("gigachess", giga, |(board, _)| board.count_legal_moves());
    Contest::new(criterion, kind, "any move")
        .time("schlagwerk", ours, |(position, _)| position.has_moves())
        .time("cozy-chess", cozy, |(board, _)| board.generate_moves(|_| true));
    Contest::new(criterion, kind, "is legal")
        .time("schlagwerk", ours, |(position, mv)| position.is_legal(*mv))
        .time("cozy-chess", cozy, |(board, mv)| board.is_legal(*mv))
        .time("shakmaty", shakmaty, |(position, mv)| position.is_legal(*mv))
        .time("gigachess", giga, |(board, mv)| board.is_legal(*mv));
    let positions: Vec<Position> = ours.iter().map(|(position, _)| Position::clone(position)).collect();
    Contest::new(criterion, kind, "count moves of all positions").time(
        "schlagwerk",
        &mut [positions],
        |positions| schlagwerk::perft::count_moves(positions, SimdLevel::detect()),
    );
}

fn making(criterion: &mut Criterion, Corpus { kind, ours, cozy, shakmaty, giga, .. }: &mut Corpus) {
    Contest::new(criterion, kind, "make")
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
        })
        .time("gigachess", giga, |(board, mv)| {
            let undo = board.make_move_unchecked(*mv);
            black_box(board).unmake_move(*mv, undo);
        });
    Contest::new(criterion, kind, "null move")
        .time("schlagwerk", ours, |(position, _)| {
            position.make_null().map(|undo| black_box(&mut **position).unmake(undo))
        })
        .time("cozy-chess", cozy, |(board, _)| board.null_move())
        .time("gigachess", giga, |(board, _)| {
            board.make_null_move().map(|undo| black_box(board).unmake_null_move(undo))
        });
    Contest::new(criterion, kind, "gives check")
        .time("schlagwerk", ours, |(position, mv)| position.gives_check(*mv));
    Contest::new(criterion, kind, "key after")
        .time("schlagwerk", ours, |(position, mv)| position.key_after(*mv))
        .time("shakmaty", shakmaty, |(position, mv)| {
            position.update_zobrist_hash(Zobrist64(0), *mv, EnPassantMode::Legal)
        });
    Contest::new(criterion, kind, "changes").time("schlagwerk", ours, |(position, mv)| position.changes(*mv));
}

fn queries(criterion: &mut Criterion, Corpus { kind, ours, shakmaty, giga, pgn, .. }: &mut Corpus) {
    Contest::new(criterion, kind, "attackers")
        .time("schlagwerk", ours, |(position, mv)| position.attackers(!position.turn(), mv.to()))
        .time("shakmaty", shakmaty, |(position, mv)| {
            position.board().attacks_to(mv.to(), !position.turn(), position.board().occupied())
        })
        .time("gigachess", giga, |(board, mv)| {
            board.attackers_to(mv.to().0, board.turn().other(), board.occupied())
        });
    Contest::new(criterion, kind, "insufficient material")
        .time("schlagwerk", ours, |(position, _)| position.is_insufficient_material())
        .time("shakmaty", shakmaty, |(position, _)| position.is_insufficient_material());
    Contest::new(criterion, kind, "queries")
        .time("pawn and material keys", ours, |(position, _)| position.pawn_key() ^ position.material_key())
        .time("threatened squares", ours, |(position, _)| position.threatened_by(!position.turn()))
        .time("pins of the other side", ours, |(position, _)| position.pinned_of(!position.turn()))
        .time("exchange value", ours, |(position, mv)| position.exchange_value(*mv))
        .time("exchange threshold", ours, |(position, mv)| position.exchange_at_least(*mv, 0))
        .time("valid squares", ours, |(position, mv)| position.view(mv.from()).map(|piece| piece.valid()))
        .time("evaluate", ours, |(position, _)| schlagwerk::eval::evaluate(position));
    let mut games: Vec<Game> = pgn::Reader::new(&pgn[..]).flatten().map(|record| record.game()).collect();
    Contest::new(criterion, kind, "game").time("outcome", &mut games, |game| game.claimable_outcome()).time(
        "upcoming repetition",
        &mut games,
        |game| game.has_upcoming_repetition(8),
    );
}

fn notation(criterion: &mut Criterion, Corpus { kind, ours, cozy, shakmaty, giga, fens, .. }: &mut Corpus) {
    Contest::new(criterion, kind, "parse FEN")
        .time("schlagwerk", fens, |fen| fen.parse::<Position>())
        .time("cozy-chess", fens, |fen| fen.parse::<cozy_chess::Board>())
        .time("shakmaty", fens, |fen| shakmaty_position(fen))
        .time("gigachess", fens, |fen| gigachess::fen::parse_fen(fen));
    Contest::new(criterion, kind, "write FEN")
        .time("schlagwerk", ours, |(position, _)| position.to_string())
        .time("cozy-chess", cozy, |(board, _)| board.to_string())
        .time("shakmaty", shakmaty, |(position, _)| {
            Fen::from_position(position, EnPassantMode::Legal).to_string()
        })
        .time("gigachess", giga, |(board, _)| board.to_fen());
    Contest::new(criterion, kind, "write SAN")
        .time("schlagwerk", ours, |(position, mv)| position.san(*mv))
        .time("shakmaty", shakmaty, |(position, mv)| SanPlus::from_move(position.clone(), *mv))
        .time("gigachess", giga, |(board, mv)| gigachess::san::move_to_san(board, *mv));
    let texts: Vec<_> = ours.iter().map(|(position, mv)| (position.san(*mv), mv.to_string())).collect();
    let mut ours_with_texts: Vec<_> = ours.iter().map(|(position, _)| position).zip(&texts).collect();
    let mut theirs_with_texts: Vec<_> = shakmaty.iter().map(|(position, _)| position).zip(&texts).collect();
    let mut giga_with_texts: Vec<_> = giga.iter().map(|(board, _)| board).zip(&texts).collect();
    Contest::new(criterion, kind, "parse SAN")
        .time("schlagwerk", &mut ours_with_texts, |(position, (san, _))| position.parse_san(san))
        .time("shakmaty", &mut theirs_with_texts, |(position, (san, _))| {
            san.parse::<SanPlus>().map(|san| san.san.to_move(*position))
        })
        .time("gigachess", &mut giga_with_texts, |(board, (san, _))| gigachess::san::san_to_move(board, san));
    Contest::new(criterion, kind, "parse UCI")
        .time("schlagwerk", &mut ours_with_texts, |(position, (_, uci))| position.parse_uci(uci))
        .time("shakmaty", &mut theirs_with_texts, |(position, (_, uci))| {
            uci.parse::<UciMove>().map(|uci| uci.to_move(*position))
        });
    let mut packed: Vec<_> = ours.iter().flat_map(|(position, _)| position.pack()).collect();
    Contest::new(criterion, kind, "packed position")
        .time("pack", ours, |(position, _)| position.pack())
        .time("unpack", &mut packed, |packed| packed.unpack());
}

fn all(criterion: &mut Criterion) {
    for mut corpus in Corpus::of_each_kind() {
        for contests in [generation, making, queries, notation, games::reading] {
            contests(criterion, &mut corpus);
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(200))
        .sample_size(10)
        .nresamples(1001);
    targets = all
}
criterion_main!(benches);
