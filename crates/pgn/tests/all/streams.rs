//! Streams, and threads.

use std::io::{self, Read};

use schlagwerk_pgn::{Error, MAX_GAME_BYTES, Parser, Problem, Reader, Record};

use crate::random_records;

fn summary(game: Result<Record, Error>) -> String {
    game.map_or_else(
        |error| error.to_string(),
        |game| format!("{:?} {} {:?}", game.tag("Round"), game.end(), game.notes()),
    )
}

/// Over a megabyte of games, of which some are bad: as they are exported, with carriage returns, without tags,
/// without results, and in one line.
fn long_texts() -> [String; 5] {
    let games: Vec<String> =
        random_records(1800).iter().map(|game| game.to_string().replace("20. ", "20. Kz9 ")).collect();
    let standard = || games.iter().filter(|game| !game.contains("FEN"));
    let whole = games.join("\n");
    let movetexts = standard().map(|game| game.split_once("\n\n").unwrap().1).collect();
    let unfinished = standard()
        .map(|game| game.trim_end().rsplit_once([' ', '\n']).unwrap().0.to_owned() + "\n")
        .collect();
    [whole.replace('\n', "\r"), movetexts, unfinished, whole.replace('\n', " "), whole]
}

#[test]
fn a_stream_gives_what_the_whole_text_does_on_any_number_of_threads() {
    for text in long_texts() {
        let whole: Vec<_> = Parser::new(text.as_bytes()).map(summary).collect();
        assert!(text.len() > 800_000 && whole.len() > 1100 && whole.iter().any(|game| game.contains("Kz9")));
        assert!(Reader::new(text.as_bytes()).map(summary).eq(whole.iter().cloned()));
        #[cfg(feature = "threads")]
        for threads in [1, 2, 5] {
            let mut reader = Reader::new(text.as_bytes());
            let mut found = vec![summary(reader.next().unwrap())];
            let work = |games: Parser<'_>| games.map(summary).collect::<Vec<_>>();
            reader
                .in_parallel(threads.try_into().unwrap(), work, |part| part.map(|part| found.extend(part)))
                .unwrap();
            assert!(found == whole);
        }
    }
}

#[test]
#[cfg(feature = "threads")]
fn threads_end_when_delivery_fails_or_work_panics() {
    let text = "[Event \"?\"]\n1. e4 *\n".repeat(100_000);
    let (threads, mut calls) = (4.try_into().unwrap(), 0);
    let deliver = |_| {
        calls += 1;
        if calls == 3 { Err("full") } else { Ok(()) }
    };
    assert_eq!(
        Reader::new(text.as_bytes()).in_parallel(threads, |games| games.count(), deliver),
        Err("full")
    );
    assert_eq!(calls, 3);

    let work = |mut games: Parser<'_>| assert_ne!(games.next_game().map(|game| game.offset()), Some(0));
    assert!(
        std::panic::catch_unwind(|| Reader::new(text.as_bytes()).in_parallel(threads, work, |part| part))
            .is_err()
    );
}

#[test]
fn a_stream_that_fails_keeps_its_whole_games() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cut off"))
        }
    }
    let games: Vec<_> = Reader::new(b"1. e4 *\n1. d4 *\n1. c4 c".chain(Broken)).collect();
    assert!(games.len() == 3 && games[0].is_ok() && games[1].is_ok());
    assert_eq!(games[2].as_ref().unwrap_err().to_string(), "line 2: cut off");
}

#[test]
fn only_a_game_that_is_too_long_is_refused() {
    let mut endless = Reader::new(b"1. e4 *\n1. d4 {".chain(io::repeat(b'a')));
    assert!(endless.next().unwrap().is_ok());
    assert!(
        matches!(endless.next(), Some(Err(Error { problem: Problem::TooLong, .. })))
            && endless.next().is_none()
    );

    let game = format!("1. e4 {{{}}} *\r", "a".repeat(MAX_GAME_BYTES / 8));
    assert_eq!(Reader::new(game.repeat(12).as_bytes()).flatten().count(), 12);
}
