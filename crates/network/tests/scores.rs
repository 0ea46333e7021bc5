//! Every way of evaluating gives the score that the documented formula does.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_eval::{Evaluator, apply_ending_rules};
use schlagwerk_network::{Error, Network, NetworkEvaluator, Weights};
use schlagwerk_position::{Color, Game, Move, Position, SimdLevel};

const BUILT_IN: &[u8] = include_bytes!("../built-in.network");

fn random_weights(width: usize, rng: &mut Xoshiro256PlusPlus) -> Weights {
    let mut list = |length, limit: i16| (0..length).map(|_| rng.random_range(-limit..=limit)).collect();
    Weights {
        width,
        inputs: list(768 * width, 60),
        hidden_biases: list(width, 200),
        outputs: list(16 * width, 128),
        output_biases: list(8, 9000),
    }
}

/// The formula, a neuron at a time, with none of the crate's code.
fn plain_score(weights: &Weights, position: &Position) -> i32 {
    let (board, width) = (position.board(), weights.width);
    let bucket = (board.occupied().len() - 1) / 4;
    let mut output = 255 * i64::from(weights.output_biases[bucket]);
    for (half, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let mut sums: Vec<i64> = weights.hidden_biases.iter().map(|&bias| bias.into()).collect();
        for (piece, square) in board.iter() {
            let (row, column) = square.row_column();
            let row = if side == Color::White { row } else { 7 - row };
            let column = if position.king(side).row_column().1 < 4 { column } else { 7 - column };
            let input = 128 * piece.role().index()
                + 64 * usize::from(piece.color() != side)
                + (8 * row + column) as usize;
            sums.iter_mut()
                .zip(&weights.inputs[input * width..])
                .for_each(|(sum, &weight)| *sum += i64::from(weight));
        }
        let outputs = &weights.outputs[(2 * bucket + half) * width..];
        output += sums
            .iter()
            .zip(outputs)
            .map(|(&sum, &weight)| sum.clamp(0, 255).pow(2) * i64::from(weight))
            .sum::<i64>();
    }
    apply_ending_rules(position, (output * 400 / (255 * 255 * 64)) as i32)
}

/// Wanders forwards and back as a search does, and evaluates only now and then. Returns the castlings played.
fn wander(weights: &Weights, level: SimdLevel, start: Position, rng: &mut Xoshiro256PlusPlus) -> usize {
    let network = Network::new(weights).unwrap();
    let (mut evaluator, mut game, mut castlings) =
        (NetworkEvaluator::with_level(network.clone(), level), Game::from(start), 0);
    evaluator.reset(game.position());
    for _ in 0..600 {
        let moves = game.position().legal_moves();
        let rare = moves.iter().find(|mv| !mv.is_plain()).filter(|_| rng.random_bool(0.5));
        match rare.or(moves.choose(rng)).filter(|_| rng.random_bool(0.7)) {
            Some(_) if rng.random_bool(0.05) => _ = game.make_null(),
            Some(&mv) => {
                evaluator.push_move(game.position(), mv);
                game.make(mv);
                castlings += usize::from(mv.is_castling());
            }
            None if game.undo().is_some_and(|mv| mv != Move::NULL) => evaluator.pop(),
            None => {}
        }
        if rng.random_bool(0.4) {
            let (position, score) = (game.position(), plain_score(weights, game.position()));
            assert_eq!(evaluator.evaluate(position), score, "{position} at {level}");
            assert_eq!(network.evaluate(position), score, "{position}");
            assert_eq!(network.evaluate(&position.mirrored()), score, "{position}");
        }
    }
    castlings
}

#[test]
fn incremental_and_recomputed_scores_are_equal_at_every_level() {
    let (mut rng, mut castlings) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    let mut networks = Vec::from([1, 64, 300].map(|width| random_weights(width, &mut rng)));
    networks.push(Weights::read(BUILT_IN).unwrap());
    for weights in &networks {
        for level in SimdLevel::available() {
            for number in 0..8 {
                let shuffled = Position::double_chess960(rng.random_range(0..960), rng.random_range(0..960));
                castlings +=
                    wander(weights, level, shuffled.filter(|_| number > 1).unwrap_or_default(), &mut rng);
            }
        }
    }
    assert!(castlings > 20, "{castlings}");
}

#[test]
fn with_no_move_pushed_any_position_is_evaluated() {
    let mut evaluator = NetworkEvaluator::default();
    for position in (0..20).filter_map(Position::chess960) {
        evaluator.pop();
        assert_eq!(evaluator.evaluate(&position), Network::built_in().evaluate(&position));
    }
}

#[test]
fn a_file_is_written_as_it_was_read_and_a_damaged_one_is_refused() {
    let weights = Weights::read(BUILT_IN).unwrap();
    assert_eq!(weights.to_bytes(), BUILT_IN);
    let read = |bytes: &[u8]| Weights::read(bytes).unwrap_err();
    let with =
        |at: usize, bytes: &[u8]| read(&[&BUILT_IN[..at], bytes, &BUILT_IN[at + bytes.len()..]].concat());
    assert!(matches!(
        [read(b""), read(&BUILT_IN[..15]), with(0, b"PK")],
        [Error::OtherFormat, Error::OtherFormat, Error::OtherFormat]
    ));
    assert!(matches!(with(8, &[2]), Error::Version(2)));
    assert!(matches!(with(12, &[255; 4]), Error::Width(_)));
    assert!(matches!(with(BUILT_IN.len() - 18, &129i16.to_le_bytes()), Error::OutputWeight(129)));
    for bytes in [&BUILT_IN[..BUILT_IN.len() - 1], &BUILT_IN[..16], &[BUILT_IN, &[0]].concat()] {
        assert!(matches!(read(bytes), Error::Length(_)));
    }
}
