//! Suites, and other programs' answers.

use schlagwerk_position::{Epd, Position};
use schlagwerk_workbench::{
    external::{Answer, Form, Sample},
    suite::{Case, EpdReader, Reader},
};

pub(crate) fn suite_seeds([first, second, third]: [&str; 3]) -> [String; 7] {
    [
        format!("title\n{first} ;D1 15 ;D2 1,066 ;id \"a;b\"\n{third},15,66"),
        format!("name,nodes,fen,depth\n\"a,\nb\",15,{third},1\n"),
        format!("fen,d2,perft(3)\n{third},66,#N/A\n"),
        format!("fen\tbm\tid\n{first}\texd6 O-O\tx\n"),
        format!("{first} bm exd6; 00:01; c0 I am lost; D1 2\n{third}; 6; 119060324\n"),
        format!("id x\nepd {second}\nperft 1 15\n"),
        format!("[{{\"fen\": \"{third}\",\n\"depth\": 1, \"nodes\": 2}}]"),
    ]
}

pub(crate) fn suites(bytes: &[u8]) {
    let cases = |bytes| Reader::new(bytes).filter_map(|(_, entry)| entry.into_case()).collect::<Vec<_>>();
    let essence = |case: &Case| (case.root.clone(), case.checks.clone());
    let read = cases(bytes);
    let written: String = read.iter().map(|case| format!("{case}\n")).collect();
    let again = cases(written.as_bytes());
    assert!(again.iter().map(|case| essence(case)).eq(read.iter().map(|case| essence(case))), "{written}");
    for epd in EpdReader::new(bytes, None).filter_map(|(_, entry)| entry.into_case()) {
        let bare = Epd { operations: Vec::new(), ..epd };
        assert_eq!(bare.to_string().parse::<Epd>().unwrap().position.key(), bare.position.key());
    }
}

pub(crate) const ANSWER_SEEDS: [&str; 3] = [
    "a2a3: 20\nO-O: 1,600\n 3. b7b8=Q - 7\n\nNodes searched: 1627",
    "\x1b[1minfo depth 1 nodes 20\x1b[0m\ne5-d6ep 1627\nperft(2) = 1 627 in 12 ms",
    "FEN: 8/b2b4/8\n 1 0000 1627 0.001s\nTotal 1.627 inf",
];

pub(crate) fn answers(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let learn = |text: &str| {
        let sample = |nodes: u128| Sample {
            depth: 2,
            nodes,
            lines: text.lines().map(|line| line.replace("1627", &nodes.to_string())).collect(),
        };
        Form::learn(&[sample(1627), sample(72)])
    };
    let read = |form: &Form, text: &str| {
        let mut transcript = form.transcript(&Position::default(), Default::default(), 2);
        text.lines().find_map(|line| transcript.read(line).transpose())?.ok()
    };
    if let Some(form) = learn(&text) {
        let Answer { moves, total } = read(&form, &text).expect("a form reads what it was learnt from");
        let divide: String = moves.iter().map(|(mv, count)| format!("{mv}: {count}\n")).collect();
        let usual = learn("a2a3: 1627\nNodes searched: 1627").unwrap();
        assert_eq!(
            read(&usual, &format!("{divide}\nNodes searched: {total}")),
            Some(Answer { moves, total })
        );
    }
}
