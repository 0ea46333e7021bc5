//! What must hold of every encoding. The Python tests compare the numbers and planes with other people's.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use schlagwerk_batch::{Encoding, Error, Games, History, Options};
use schlagwerk_position::{SimdLevel, Variant};

fn step_at_random(games: &mut Games, random: &mut Xoshiro256PlusPlus) {
    let width = games.most_moves();
    let mut lists = vec![0; games.slots().len() * width];
    games.write_legal_actions(&mut lists).unwrap();
    let choose = |list: &[i64]| list[random.random_range(0..list.partition_point(|&action| action >= 0))];
    let actions: Vec<_> = lists.chunks(width).map(choose).collect();
    games.step(&actions).unwrap();
}

#[test]
fn exactly_the_actions_of_the_mask_are_moves_and_each_move_has_one() {
    let starts = [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", Variant::Standard),
        ("r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3", Variant::Standard),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", Variant::Chess960),
        ("r1k1r3/8/8/8/8/8/8/4RK1R w HEea -", Variant::Chess960),
    ];
    for encoding in Encoding::ALL {
        let starts = starts.map(|(fen, variant)| History::new(fen.parse().unwrap(), variant));
        let options = Options { encoding, max_plies: 20.try_into().ok(), ..Options::default() };
        let mut games = Games::from_starts(starts.to_vec(), options).unwrap();
        let (mut masks, mut random) = (vec![9u8; 4 * encoding.actions()], SeedableRng::seed_from_u64(1));
        for _ in 0..400 {
            games.write_masks(&mut masks).unwrap();
            for (slot, mask) in games.slots().iter().zip(masks.chunks(encoding.actions())) {
                let (position, variant) = (slot.history().position(), slot.history().variant());
                let mut moves = Vec::new();
                for (action, &flag) in mask.iter().enumerate() {
                    let mv = encoding.legal_move(position, variant, action);
                    assert_eq!(u8::from(mv.is_some()), flag, "{action} in {position}");
                    moves.extend(mv);
                }
                let mut legal = position.legal_moves().to_vec();
                legal.sort();
                moves.sort();
                assert_eq!(moves, legal, "{position}");
            }
            step_at_random(&mut games, &mut random);
        }
    }
}

#[test]
fn every_instruction_set_writes_every_value_alike() {
    for encoding in Encoding::ALL {
        let planes = |simd, before: f32| {
            let mut games =
                Games::chess960(200, 5, Options { encoding, simd, ..Options::default() }).unwrap();
            let mut random = SeedableRng::seed_from_u64(2);
            (0..101).for_each(|_| step_at_random(&mut games, &mut random));
            let mut planes = vec![before; 200 * encoding.plane_values()];
            games.write_planes(&mut planes).unwrap();
            planes
        };
        let best = planes(SimdLevel::detect(), 0.0);
        assert!(SimdLevel::available().into_iter().all(|level| planes(level, f32::NAN) == best));
    }
}

#[test]
fn wrong_lengths_and_indices_are_errors() {
    let mut games = Games::standard(2, Options::default()).unwrap();
    assert_eq!(games.step(&[2421]), Err(Error::Length { expected: 2, found: 1 }));
    assert_eq!(games.write_masks(&mut [0u8; 3]), Err(Error::Length { expected: 2 * 4672, found: 3 }));
    assert_eq!(games.write_legal_actions(&mut []), Err(Error::TooManyMoves { game: 0, width: 0 }));
    assert_eq!(games.restart(&[0, 2]), Err(Error::NoSuchGame { index: 2, games: 2 }));
    assert_eq!(Games::standard(usize::MAX, Options::default()).err(), Some(Error::OutOfMemory(usize::MAX)));
}
