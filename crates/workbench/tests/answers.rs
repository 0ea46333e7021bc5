//! Learning how a program prints a perft.

use schlagwerk_position::{Position, UciMove, Variant};
use schlagwerk_workbench::external::{Answer, Form, Mishap, Sample};

/// The form of a program that prints `text`, with `D` for the depth and `N` for what `total` makes of the count.
fn learn(text: &str, total: fn(u128) -> String) -> Option<Form> {
    let sample = |(depth, nodes): (u32, u128)| {
        let text = text.replace('D', &depth.to_string()).replace('N', &total(nodes));
        Sample { depth, nodes, lines: text.lines().map(String::from).collect() }
    };
    Form::learn(&[(2, 72), (2, 110), (3, 1111)].map(sample))
}

fn plain(nodes: u128) -> String {
    nodes.to_string()
}

fn read(form: &Form, position: &Position, text: &str) -> Result<Option<Answer>, Mishap> {
    let mut transcript = form.transcript(position, position.variant(), 4);
    text.lines().find_map(|line| transcript.read(line).transpose()).transpose()
}

fn total(form: &Form, text: &str) -> Option<u128> {
    read(form, &Position::default(), text).unwrap().map(|answer| answer.total)
}

#[test]
fn a_total_is_found_among_other_numbers() {
    let forms = [
        ("N", "197281"),
        ("total moves: 9\ntotal: N", "total moves: 20\ntotal: 197,281"),
        ("perft(D) = N", "perft(4) = 197281"),
        ("nodes/s: 5\nnodes: N", "nodes/s: 7\nnodes: 197281"),
        ("took 9 ms, N nodes", "took 1.5 s, 197281 nodes"),
        ("time 0.5 ms nodes N", "time 2 s nodes 197_281"),
        ("\x1b[1;32mtotal (depth D): N\x1b[0m", "\x1b[1;32mtotal (depth 4): 197281\x1b[0m"),
        ("depth 1 nodes 9\ndepth D nodes N", "depth 3 nodes 8902\ndepth 4 nodes 197281"),
        ("1 9 0.00\nD N 0.01", "3 8902 0.00\n4 197281 0.25"),
        ("8 . . k\n7 . . .\nN", "8 r n b\n5 . . .\n-5\n197281"),
        ("illegal moves: 0\nsum N", "illegal moves: 7\nsum 197281"),
    ];
    for (form, answer) in forms {
        assert_eq!(total(&learn(form, plain).unwrap(), answer), Some(197_281), "{form}");
    }
    let spaced = learn("nodes: N", |nodes| nodes.to_string().replace("1111", "1 111")).unwrap();
    assert_eq!(total(&spaced, "nodes: 4 865 609"), Some(4_865_609));
}

#[test]
fn a_program_is_held_to_its_form() {
    let form = learn("nodes searched: N", plain).unwrap();
    assert_eq!(total(&form, "4\ninfo depth 4 nodes 315\ntotal: 7\nbestmove e2e4"), None);
    for nonsense in ["nodes searched: 1.9e5", "info string error: bad position"] {
        assert!(matches!(read(&form, &Position::default(), nonsense), Err(Mishap::Nonsense(_))));
    }
}

#[test]
fn a_wrong_total_is_still_a_total_but_another_number_is_not() {
    let wrong = |nodes: u128| (nodes - 8).to_string();
    for form in ["time: 5\nnodes: N", "N", "a2a3 N\nsumme N"] {
        assert_eq!(total(&learn(form, wrong).unwrap(), &form.replace('N', "77")), Some(77), "{form}");
    }
    for form in ["D", "nodes: 2039", "took N ms", "info nodes N\ninfo nodes 99999"] {
        assert_eq!(learn(form, wrong), None, "{form}");
    }
}

#[test]
fn moves_are_read_in_any_coordinate_spelling() {
    let form = learn("b2c3: N\ntotal N", plain).unwrap();
    let spellings = [
        ("E2E4 - 1,600", "e2e4"),
        (" 3. e2-e4=1600", "e2e4"),
        ("info string move: Ng1xf3+, nodes: 1600", "g1f3"),
        ("a7a8=Q: 1600", "a7a8q"),
        ("fen 8/b2b4/8 w\ne5d6ep 1600", "e5d6"),
        ("0000: 1600", "a1a1"),
        ("O-O+: 1600", "d1f1"),
        ("0-0-0 1600", "d1b1"),
    ];
    let position = "4k3/8/8/8/8/8/8/1R1K1R2 w FB".parse::<Position>().unwrap();
    assert_eq!(position.variant(), Variant::Chess960);
    for (line, mv) in spellings {
        let answer = read(&form, &position, &format!("{line}\ntotal 0000")).unwrap().unwrap();
        assert_eq!(
            answer,
            Answer { moves: vec![(mv.parse::<UciMove>().unwrap(), 1600)], total: 0 },
            "{line}"
        );
    }
    assert!(!learn("Kc3: N\ntotal N", plain).unwrap().lists_moves());
}
