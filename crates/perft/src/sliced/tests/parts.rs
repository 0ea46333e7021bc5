//! The bit algebra, one piece at a time.

use fearless_simd::{dispatch, prelude::*};
use rand::RngExt;
use schlagwerk_position::{Bitboard, MAX_MOVES, Role, SimdLevel, Square, attacks};

use super::random;
use crate::sliced::{
    direction::{for_each_direction, sightings},
    group::Group,
    paths::Paths,
    row::Row,
    tally::{self, Pile, Tally},
};

/// Runs a generic function at each level.
macro_rules! at_every_level {
    ($check:ident) => {
        for level in SimdLevel::available() {
            dispatch!(level.token(), simd => $check(simd));
        }
    };
}

#[test]
fn a_slider_is_sighted_from_the_squares_that_it_attacks() {
    #[inline(always)]
    fn check<S: Simd>(simd: S) {
        let mut random = random();
        for _ in 0..500 {
            let [straight, diagonal, solid] =
                [(); 3].map(|()| Bitboard(random.random::<u64>() & random.random::<u64>()));
            let found = sightings(simd, straight, diagonal, solid);
            for_each_direction!(direction => {
                let sliders = if direction as usize % 4 < 2 { straight } else { diagonal };
                let sees = |&from: &Square| (direction.kind().slides(from, solid) & direction.ray(from) & sliders).any();
                assert_eq!(Bitboard(found[direction as usize]), Square::ALL.into_iter().filter(sees).collect(), "{direction:?}");
            });
        }
    }
    at_every_level!(check);
}

#[test]
fn a_path_is_the_origin_and_the_squares_between() {
    #[inline(always)]
    fn check<S: Simd>(simd: S) {
        let mut paths = Paths::new(simd);
        for from in Square::ALL {
            let (mut group, slides, leaps) =
                (Group::default(), attacks::queen(from, Bitboard::EMPTY), attacks::knight(from));
            group.add_piece(simd, Role::Knight, from, leaps);
            group.add_piece(simd, Role::Queen, from, slides);
            paths.find(simd, &group, Row::below(simd, leaps.len()));
            let [needing, ending] =
                [Paths::needing, Paths::ending_on].map(|rows| Square::ALL.map(|at| rows(&paths, at).word(0)));
            for (lane, to) in leaps.into_iter().chain(slides).enumerate() {
                let squares = |rows: [u64; 64]| {
                    Square::ALL.into_iter().filter(|&at| rows[at] >> lane & 1 == 1).collect()
                };
                assert_eq!(attacks::between(from, to) | from, squares(needing), "{from}{to}");
                assert_eq!(Bitboard::from(to), squares(ending), "{from}{to}");
            }
        }
    }
    at_every_level!(check);
}

#[test]
fn a_tally_holds_the_most_replies_to_the_most_moves() {
    #[inline(always)]
    fn check<S: Simd>(simd: S) {
        let (mut random, lanes) = (random(), Row::<S>::LANES);
        for (moves, replies) in
            [(0, 0), (1, 15), (1, 16), (15, 17), (16, 16), (40, 50), (MAX_MOVES, MAX_MOVES)]
        {
            let (mut room, mut ends) = (Vec::new(), vec![0; lanes + 1]);
            let (mut tally, mut pile) = (Tally::new(simd), Pile::new(simd, &mut room, 26));
            for _ in 0..moves {
                for _ in 0..replies {
                    // Lane 0 is in every row.
                    let end = random.random_range(1..=lanes);
                    ends[end] += 1;
                    pile.push(Row::below(simd, end));
                }
                tally.add_blocks(&mut pile);
            }
            let counts: Vec<u64> = (0..lanes).map(|lane| ends[lane + 1..].iter().sum()).collect();
            let digits = tally.finish(pile);
            for range in (0..lanes).map(|lane| lane..lane + 1).chain([0..0, 0..lanes, 63..129, 64..128]) {
                assert_eq!(tally::sum(digits, range.clone()), counts[range].iter().sum());
            }
        }
    }
    at_every_level!(check);
}
