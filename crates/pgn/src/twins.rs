//! Tests that each quick way agrees with the slow one that it stands in for, on texts made of the pieces that
//! either treats specially.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_position::{Position, SimdLevel, fearless_simd::dispatch};

use crate::{
    lexer::{Lexer, Token, skip_fillers},
    plain, scan, spelling,
    tag_names::{Names, Pairs},
    tag_pair::Pair,
};

#[rustfmt::skip]
const USUAL: [&str; 14] = [
    "e4 ", "Nf3 ", "exd5 ", "Rad1+ ", "O-O ", "O-O-O ", "12. ", "3... ", "21.", "{ [%clk 0:01:00] } ", "$14 ", "Kd1\n",
    "{ 1-0 (or *); and so on, for longer than a block is wide, which is 64 bytes } ", "[White \"A, B\"]\n",
];
#[rustfmt::skip]
const ODD: [&str; 50] = [
    " ", " ", "\n", "\n", "\r", "1", "1", "0", "-", "-", "1.", ".", "..", "/2", "1-0", "0-1", "1/2-1/2", "0.5", ",5", "*", ":",
    "½", "–", "…", "\u{a0}", "{", "}", "(", ")", ";", "%", "[", "]", "\"", "\\", "[Event \"", "[A \"", "O", "O-O", "e4", "Nf3", "x",
    "+", "#", "=", "e.p.", "!", "N", "\t", "$",
];

fn texts() -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..30_000).map(move |_| {
        let mut text = String::new();
        while text.len() < 300 {
            (0..rng.random_range(0..8)).for_each(|_| {
                text += USUAL[..13 + usize::from(rng.random_ratio(1, 9))].choose(&mut rng).unwrap()
            });
            (0..rng.random_range(0..5)).for_each(|_| text += ODD.choose(&mut rng).unwrap());
        }
        text.into_bytes()
    })
}

#[test]
fn skipping_ends_where_the_tokens_do() {
    let levels = SimdLevel::available();
    for (text, &level) in texts().zip(levels.iter().cycle()) {
        let (mut slow, mut quick) = (Lexer::new(&text, 0), Lexer::new(&text, 0));
        while slow.next_token() != Token::End {}
        while slow.postscript().is_some() {}
        quick.skip_game(level);
        let state =
            |lexer: Lexer<'_>| (lexer.at, lexer.depth, lexer.result, lexer.unclosed().map(|fault| fault.0));
        assert_eq!(state(quick), state(slow), "{:?}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn plain_tokens_are_the_lexers() {
    let position: Position = "4k3/8/8/3p4/2P1P3/8/8/R3K1NR w Q".parse().unwrap();
    let (levels, mut found) = (SimdLevel::available(), [0; 4]);
    for (text, level) in texts().zip(levels.iter().cycle()) {
        for at in 0..text.len() - 72 {
            let ahead = text[at..].first_chunk().unwrap();
            let mut check = |kind: usize, is_same: &dyn Fn(Token<'_>, &Lexer<'_>) -> bool, len: usize| {
                let mut lexer = Lexer::new(&text, at);
                lexer.has_begun = true;
                let is_same = is_same(lexer.next_token(), &lexer)
                    && skip_fillers(&text, lexer.at) == skip_fillers(&text, at + len);
                assert!(is_same, "{:?}", String::from_utf8_lossy(&text[at..]));
                found[kind] += 1;
            };
            if let Some((number, is_blacks, len)) = plain::number(ahead) {
                check(0, &|token, _| token == Token::Number { number, is_blacks }, len);
            }
            if let Some((san, len)) = plain::san(ahead)
                && let Some(mv) = san.find(&position)
            {
                check(
                    1,
                    &|token, _| matches!(token, Token::Word(word) if spelling::read_move(&position, word).ok() == Some(mv)),
                    len,
                );
            }
            if let Some((comment, len)) = dispatch!(level.token(), simd => plain::comment(simd, &text[at..]))
            {
                check(2, &|token, _| token == Token::Comment(comment), len);
            }
            if let Some((result, len)) = plain::result(ahead) {
                check(3, &|_, lexer| lexer.result == Some(result), len);
            }
        }
    }
    assert!(found.iter().all(|&count| count > 100), "{found:?}");
}

#[test]
fn plain_tags_are_read_as_any_tag_is() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (levels, mut names, mut found) = (SimdLevel::available(), Names::default(), 0);
    let known = ["Event", "A", "White Elo", "\\B", "C\\", "WhiteRatingDiff"];
    known.iter().for_each(|name| _ = names.insert(name.as_bytes()));
    for level in levels.iter().cycle().take(30_000) {
        let mut text = String::new();
        for name in known.sample(&mut rng, 6) {
            for part in [
                "[",
                name,
                " \"",
                ["", "a b", USUAL[12]].choose(&mut rng).unwrap(),
                "\"]",
                ["\n", "\r\n"].choose(&mut rng).unwrap(),
            ] {
                text += part;
                text += if rng.random_ratio(1, 12) { ODD.choose(&mut rng).unwrap() } else { "" };
            }
        }
        let (text, mut pairs) = (format!("{text:1200}").into_bytes(), Pairs::new());
        names.begin_game();
        let end = dispatch!(level.token(), simd => names.read_plain(simd, &text, 0, &mut pairs));
        assert_eq!(end, pairs.last().map_or(0, |pair| pair.value.end + 2));
        found += pairs.len();
        for pair in pairs {
            assert_eq!(Pair::read(&text, pair.name.start - 1), Some((pair.clone(), pair.value.end + 2)));
        }
    }
    assert!(found > 10_000);
}

#[test]
fn lines_are_counted_as_a_text_editor_does() {
    for text in texts().map(|text| String::from_utf8(text).unwrap()) {
        assert_eq!(
            scan::count_lines(text.as_bytes()),
            text.replace("\r\n", "\n").matches(['\r', '\n']).count()
        );
    }
}
