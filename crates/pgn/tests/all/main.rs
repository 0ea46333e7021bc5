//! Reading and writing PGN, in one test program.

mod comments;
mod reading;
mod streams;
mod visiting;
mod writing;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_pgn::{Element, Parser, Record};
use schlagwerk_position::{Game, Move, Position, Variant};

/// The only game of a text.
fn record(text: impl AsRef<[u8]>) -> Record {
    let mut games: Vec<_> = Parser::new(text.as_ref()).collect();
    assert_eq!(games.len(), 1, "{}", text.as_ref().escape_ascii());
    games.remove(0).unwrap()
}

fn exported(record: &Record) -> Vec<u8> {
    let mut text = Vec::new();
    record.export(&mut text).unwrap();
    text
}

/// Random games, standard and Chess960, with passes, variations, comments and glyphs.
fn random_records(count: usize) -> Vec<Record> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let random_record = |index| {
        let start = Position::chess960(rng.random_range(0..960)).unwrap();
        let mut record =
            Record::from(&if index % 3 == 0 { Game::new(start, Variant::Chess960) } else { Game::default() });
        record.set_tag("Round", &format!("{index}"));
        record.set_tag("Result", ["1-0", "0-1", "1/2-1/2", "*"][index % 4]);
        let mut depth = 0;
        for _ in 0..rng.random_range(0..300) {
            let mv = record
                .end()
                .legal_moves()
                .choose(&mut rng)
                .map_or(Element::Annotation(1), |&mv| Element::Move(mv));
            let element = match rng.random_range(0..40) {
                0 => Element::StartVariation,
                1..=3 if depth > 0 && record.elements().last() != Some(Element::StartVariation) => {
                    Element::EndVariation
                }
                4 => Element::Annotation(rng.random()),
                5..=7 => Element::Comment(
                    ["[%clk 0:01:02]", "", "1-0 (a; *)", "% «b» {"].choose(&mut rng).unwrap(),
                ),
                8 => Element::Move(Move::NULL),
                _ => mv,
            };
            if record.push(element).is_ok() {
                depth += i32::from(element == Element::StartVariation)
                    - i32::from(element == Element::EndVariation);
            }
        }
        for _ in 0..depth {
            [Element::Annotation(2), Element::EndVariation]
                .into_iter()
                .for_each(|element| record.push(element).unwrap());
        }
        record
    };
    (0..count).map(random_record).collect()
}
