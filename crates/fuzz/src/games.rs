//! What must hold of PGN: every way of reading finds the same games, and what is written is read back.

use std::{io::Read, num::NonZeroUsize};

use schlagwerk_pgn::{Element, Entry, Parser, Reader, Record};

pub(crate) const SEEDS: [&[u8]; 5] = [
    b"[Event \"a\\\"b\"]\n\n1. e4! {x\ny} e5 (1... c5 $2 (1... --)) 2. Nf3 ; z\n1-0\n1. d4 *",
    b"[Variant \"wild/fr\"]\r[FEN \"r3k2r/pp3ppp/2n5/3pP3/8/5N2/PP3PPP/R3K2R w KQkq d6 0 12\"]\r12. exd6e.p. O-O 1/2-1/2",
    b"Title\n\n[Event \"H\xfcbner\"]\n[Result \"0-0\"]\n\n0-0\n\n[Event \"?\"]\n[Round 1]\n[Event \"x\\\"]\n1.d4 d5+= \xbd-\xbd\n-----\n",
    "1. e4 {a {b} c} 1… e5 2. ♘f3 N (2... Nc6) Nc6\n\n1. c4 c5*\n% x\n[White \"a\nb\"]\n1. g3 1 - 0 {won}\n".as_bytes(),
    b"[Event \"Blitz\"]\n[Site \"?\"]\n[Result \"0-1\"]\n\n1. e4 { [%clk 0:05:00] } 1... e5 { [%clk 0:05:00] } 2. Nf3 Nc6 3. Bc4 Bc5 \
      4. O-O Nf6 5. d3 O-O 6. Bxf7+ Rxf7 7. Nbd2 d5 8. exd5 Qxd5 9. Re1 Bxf2+ 10. Kxf2 Ng4+ 0-1\n\n[Event \"Next\"]\n\n\
      1. d4 d5 2. c4 dxc4 3. b3 cxb3 4. Nc3 bxa2 5. Rb1 axb1=Q 6. Nxb1 e5 7. dxe5 Qxd1+ 8. Kxd1 1/2-1/2\n\n",
];

pub(crate) fn check(bytes: &[u8]) {
    let whole = findings(Parser::new(bytes));
    let mut threaded = Vec::new();
    let reader = Reader::new(Trickle(bytes, 1 + bytes.len() % 97));
    reader
        .in_parallel(NonZeroUsize::MIN.saturating_add(1), findings, |part| {
            part.map(|part| threaded.extend(part))
        })
        .unwrap();
    assert_eq!(whole, threaded);
    assert_eq!(offsets(bytes, |game| _ = game.skip()), offsets(bytes, |game| _ = game.record()));

    let records: Vec<Record> = Reader::new(bytes).flatten().collect();
    let written: Vec<u8> = records.iter().flat_map(exported).collect();
    let again: Vec<Record> = Parser::new(&written).map(Result::unwrap).collect();
    assert_eq!(again.len(), records.len());
    for (record, again) in records.iter().zip(&again) {
        assert_eq!((again.start(), again.end()), (record.start(), record.end()));
        assert_eq!((again.variant(), again.result()), (record.variant(), record.result()));
        assert!(outline(again).eq(outline(record)) && again.notes().is_empty(), "{record}");
        assert_eq!(exported(again), exported(record));
    }
}

/// A stream that gives only so many bytes at a time, and so is cut wherever it can be.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

/// Each game, error and note, with its place.
fn findings(mut games: Parser<'_>) -> Vec<String> {
    let mut findings = Vec::new();
    while let Some(mut game) = games.next_game() {
        let place = (game.offset(), game.line());
        let record = game.record();
        findings.extend(
            record.iter().flat_map(Record::notes).chain(&games.take_notes()).map(|note| note.to_string()),
        );
        findings.push(format!(
            "{place:?} {}",
            record.map_or_else(|error| error.to_string(), |record| record.to_string())
        ));
    }
    findings.extend(games.take_notes().iter().map(|note| note.to_string()));
    findings
}

fn offsets(bytes: &[u8], read: impl Fn(Entry<'_>)) -> Vec<u64> {
    let (mut games, mut offsets) = (Parser::new(bytes), Vec::new());
    while let Some(game) = games.next_game() {
        offsets.push(game.offset());
        read(game);
    }
    offsets
}

fn exported(record: &Record) -> Vec<u8> {
    let mut text = Vec::new();
    record.export(&mut text).unwrap();
    text
}

/// The movetext but for the words of its comments, which are filled into lines anew.
fn outline(record: &Record) -> impl Iterator<Item = Element<'_>> {
    record
        .elements()
        .map(|element| if let Element::Comment(_) = element { Element::Comment("") } else { element })
}
