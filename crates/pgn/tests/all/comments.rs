//! Clocks and evaluations.

use schlagwerk_pgn::{Comment, Pace, Score};
use schlagwerk_position::Color;

#[test]
fn times_are_read() {
    let millis = |text| {
        [Comment::clock, Comment::elapsed].map(|read| read(Comment::new(text)).map(|time| time.as_millis()))
    };
    assert_eq!(millis("fine [%emt 0:00:01.5] [%clk\n1:02:03.4 ]"), [Some(3_723_400), Some(1500)]);
    assert_eq!(millis("-0.17/15 0.030s, White wins"), [None, Some(30)]);
    for text in ["[%clk -0:00:01]", "[%clkx 1]", "%clk 1]", "[%clk inf]", "[%clk 1", "1/2 5s"] {
        assert_eq!(millis(text), [None, None], "{text}");
    }
}

#[test]
fn evaluations_are_for_white() {
    let read = |text| Comment::new(text).evaluation(Color::Black).map(|it| (it.score, it.depth));
    assert_eq!(read("[%eval 0.29,20]"), Some((Score::Centipawns(29), Some(20))));
    assert_eq!(read("[%clk 0:00:01] [%eval #-3]"), Some((Score::Mate(-3), None)));
    assert_eq!(read("+1.15/18 2s"), Some((Score::Centipawns(-115), Some(18))));
    assert_eq!(read("-M6/30"), Some((Score::Mate(3), Some(30))));
    assert_eq!([read("book"), read("1/2"), read("[%eval NaN]")], [None; 3]);
}

#[test]
fn a_pace_counts_forty_increments() {
    let paces = ["179", "60+3", "300+4.5", "900+15", "1/86400", "-"]
        .map(|control| Pace::of(control.as_bytes()).unwrap().name());
    assert_eq!(paces, ["bullet", "blitz", "rapid", "classical", "correspondence", "correspondence"]);
}
