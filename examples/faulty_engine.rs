//! A plain mailbox move generator for standard chess, into which one bug can be planted, to try
//! `schlagwerk debug` on. It shares no code with Schlagwerk, and trusts its input.
//!
//! `faulty_engine BUG` speaks UCI; `faulty_engine BUG DEPTH FEN [MOVES]` answers as a perftree script.
//! The bugs are the names passed to `planted` below; `none` is a correct engine. Commas join several, and the
//! habits of real engines are planted in the same way. `faulty_engine BUG --form TEXT` has another perft command
//! and prints in another way: see `USUAL_FORM`.

use std::{env, io, process, sync::LazyLock, thread};

/// The command, and then the answer, whose line with `{move}` is printed for each move.
const USUAL_FORM: &str = "go perft {depth}\n{move}: {count}\n\nNodes searched: {total}";

/// The position of a perft command that has `{fen}` and is given none.
const DEFAULT_FEN: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";

fn planted(bug: &str) -> bool {
    static BUGS: LazyLock<Vec<String>> =
        LazyLock::new(|| env::args().nth(1).unwrap_or_default().split(',').map(String::from).collect());
    BUGS.iter().any(|planted| planted == bug)
}

/// A file and a rank, from 0 to 7 if it is on the board.
type Cell = (i32, i32);

const EMPTY: char = '.';
const STRAIGHT: [Cell; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const LEAPS: [Cell; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const CORNERS: [(char, Cell); 4] = [('K', (7, 0)), ('Q', (0, 0)), ('k', (7, 7)), ('q', (0, 7))];

#[derive(Clone, Copy)]
struct Move {
    from: Cell,
    to: Cell,
    promotion: Option<char>,
}

impl Move {
    fn parse(text: &str) -> Self {
        Self { from: parse_cell(text), to: parse_cell(&text[2..]), promotion: text.chars().nth(4) }
    }

    fn text(self) -> String {
        let name = |(file, rank): Cell| [char::from(b'a' + file as u8), char::from(b'1' + rank as u8)];
        name(self.from).into_iter().chain(name(self.to)).chain(self.promotion).collect()
    }
}

fn parse_cell(text: &str) -> Cell {
    ((text.as_bytes()[0] - b'a').into(), (text.as_bytes()[1] - b'1').into())
}

#[derive(Clone)]
struct Board {
    cells: [char; 64],
    white_to_move: bool,
    castling_corners: Vec<Cell>,
    en_passant: Option<Cell>,
}

impl Board {
    fn parse(fen: &str, moves: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let spread = |c: char| c.to_digit(10).map_or(vec![c], |gap| vec![EMPTY; gap as usize]);
        let cells: Vec<char> = fields[0].rsplit('/').flat_map(str::chars).flat_map(spread).collect();
        let board = Self {
            cells: cells.try_into().expect("64 squares"),
            white_to_move: fields[1] == "w",
            castling_corners: CORNERS
                .iter()
                .filter(|corner| fields[2].contains(corner.0))
                .map(|corner| corner.1)
                .collect(),
            en_passant: (fields[3] != "-").then(|| parse_cell(fields[3])),
        };
        moves.split_whitespace().fold(board, |board, text| board.after(Move::parse(text)))
    }

    fn at(&self, (file, rank): Cell) -> Option<char> {
        ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| self.cells[(8 * rank + file) as usize])
    }

    fn put(&mut self, (file, rank): Cell, piece: char) {
        self.cells[(8 * rank + file) as usize] = piece;
    }

    /// The role, in lower case, of one side's piece on a cell.
    fn role(&self, cell: Cell, white: bool) -> Option<char> {
        self.at(cell)
            .filter(|&piece| piece != EMPTY && piece.is_uppercase() == white)
            .map(|piece| piece.to_ascii_lowercase())
    }

    /// The cells along a direction, up to and including the first that is not empty.
    fn ray(&self, from: Cell, step: Cell) -> impl Iterator<Item = Cell> {
        let next = move |cell: Cell| {
            Some((cell.0 + step.0, cell.1 + step.1)).filter(|&next| self.at(next).is_some())
        };
        std::iter::successors(next(from), move |&cell| next(cell).filter(|_| self.at(cell) == Some(EMPTY)))
    }

    fn is_attacked(&self, cell: Cell, by_white: bool) -> bool {
        let holds = |cell, roles: &str| self.role(cell, by_white).is_some_and(|role| roles.contains(role));
        let leaper =
            |steps: &[Cell], role| steps.iter().any(|step| holds((cell.0 + step.0, cell.1 + step.1), role));
        let slider = |steps: [Cell; 4], roles| {
            steps.iter().any(|&step| self.ray(cell, step).last().is_some_and(|end| holds(end, roles)))
        };
        let back = if by_white { -1 } else { 1 };
        leaper(&[(1, back), (-1, back)], "p")
            || leaper(&LEAPS, "n")
            || (leaper(&STRAIGHT, "k") || leaper(&DIAGONAL, "k")) && !planted("kings-touch")
            || slider(STRAIGHT, "rq")
            || slider(DIAGONAL, "bq")
    }

    fn king_is_attacked(&self, white: bool) -> bool {
        let king = self.cells.iter().position(|&piece| piece == if white { 'K' } else { 'k' });
        king.is_some_and(|at| self.is_attacked((at as i32 % 8, at as i32 / 8), !white))
    }

    fn after(&self, Move { from, to, promotion }: Move) -> Self {
        let (mut next, white) = (self.clone(), self.white_to_move);
        let role = self.role(from, white).unwrap_or(EMPTY);
        let coloured = |role: char| if white { role.to_ascii_uppercase() } else { role };
        next.put(from, EMPTY);
        next.put(to, coloured(promotion.unwrap_or(role)));
        if role == 'p' && Some(to) == self.en_passant && !planted("en-passant-leaves-pawn") {
            next.put((to.0, from.1), EMPTY);
        }
        if role == 'k' && (to.0 - from.0).abs() == 2 && !planted("castling-leaves-rook") {
            next.put((if to.0 == 6 { 7 } else { 0 }, to.1), EMPTY);
            next.put((from.0.midpoint(to.0), to.1), coloured('r'));
        }
        let is_taken = |corner| corner == to && !planted("taken-rook-keeps-right");
        let home = if white { 0 } else { 7 };
        next.castling_corners
            .retain(|&corner| !(corner == from || is_taken(corner) || role == 'k' && corner.1 == home));
        next.en_passant =
            (role == 'p' && (to.1 - from.1).abs() == 2).then(|| (from.0, from.1.midpoint(to.1)));
        next.white_to_move = !white;
        next
    }

    fn pawn_targets(&self, (file, rank): Cell) -> Vec<Cell> {
        let (ahead, start) = if self.white_to_move { (1, 1) } else { (-1, 6) };
        let (single, double) = ((file, rank + ahead), (file, rank + 2 * ahead));
        let is_empty = |cell| self.at(cell) == Some(EMPTY);
        let can_double = rank == start
            && !planted("no-double-push")
            && is_empty(double)
            && (is_empty(single) || planted("pawn-jumps"));
        let is_victim = |&cell: &Cell| {
            self.role(cell, !self.white_to_move).is_some()
                || Some(cell) == self.en_passant && !planted("no-en-passant")
        };
        let captures = [(file - 1, rank + ahead), (file + 1, rank + ahead)].into_iter().filter(is_victim);
        captures.chain(is_empty(single).then_some(single)).chain(can_double.then_some(double)).collect()
    }

    fn castling_targets(&self, king: Cell) -> Vec<Cell> {
        let is_safe = |file| !self.is_attacked((file, king.1), !self.white_to_move);
        let corners = self.castling_corners.iter().filter(|corner| corner.1 == king.1 && king.0 == 4);
        let castle = |&(file, rank): &Cell| {
            let step = (file - king.0).signum();
            let is_clear = self.ray(king, (step, 0)).last() == Some((file, rank));
            let rook_is_barred = planted("attacked-rook-cannot-castle") && !is_safe(file);
            let path_is_safe = is_safe(4) && (is_safe(4 + step) || planted("castles-through-check"));
            (is_clear && path_is_safe && !rook_is_barred).then_some((4 + 2 * step, rank))
        };
        corners.filter_map(castle).collect()
    }

    fn pseudo_legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in (0..64).map(|at| (at % 8, at / 8)) {
            let Some(role) = self.role(from, self.white_to_move) else { continue };
            let slide = |steps: &[Cell], reach| {
                steps.iter().flat_map(|&step| self.ray(from, step).take(reach)).collect::<Vec<_>>()
            };
            let mut targets = match role {
                'p' => self.pawn_targets(from),
                'n' => slide(&LEAPS, 1),
                'b' => slide(&DIAGONAL, 7),
                'r' => slide(&STRAIGHT, 7),
                'q' => [slide(&STRAIGHT, 7), slide(&DIAGONAL, 7)].concat(),
                _ if planted("king-never-goes-left") => {
                    [slide(&STRAIGHT[2..], 1), slide(&STRAIGHT[..1], 1), slide(&DIAGONAL, 1)].concat()
                }
                _ => [slide(&STRAIGHT, 1), slide(&DIAGONAL, 1), self.castling_targets(from)].concat(),
            };
            targets.retain(|&to| self.role(to, self.white_to_move).is_none());
            for to in targets {
                let roles = match role == 'p' && (to.1 == 0 || to.1 == 7) {
                    true if planted("no-knight-promotion") => "qrb",
                    true if planted("queens-twice") && to.0 != from.0 => "qqrbn",
                    true => "qrbn",
                    false => "-",
                };
                moves.extend(roles.chars().map(|role| Move {
                    from,
                    to,
                    promotion: (role != '-').then_some(role),
                }));
            }
        }
        moves
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.pseudo_legal_moves();
        let is_en_passant =
            |mv: &Move| Some(mv.to) == self.en_passant && self.role(mv.from, self.white_to_move) == Some('p');
        if moves.iter().any(|mv| mv.promotion.is_some()) && planted("crashes-on-promotion") {
            process::abort();
        }
        while moves.iter().any(is_en_passant) && planted("hangs-on-en-passant") {
            thread::park();
        }
        let is_unchecked = |mv: &Move| is_en_passant(mv) && planted("en-passant-exposes-king");
        moves.retain(|mv| is_unchecked(mv) || !self.after(*mv).king_is_attacked(self.white_to_move));
        moves
    }

    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 if planted("bulk-count-promotes-once") => {
                self.legal_moves().iter().filter(|mv| mv.promotion.is_none_or(|role| role == 'q')).count()
                    as u64
            }
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    fn answer(&self, depth: u32, form: &str) -> String {
        let can_promote = self.legal_moves().iter().any(|mv| mv.promotion.is_some());
        let misbehaves = |bug| planted(bug) && (can_promote || !planted("only-on-promotion"));
        while misbehaves("floods") {
            println!("thinking");
        }
        let mut counts: Vec<_> =
            self.legal_moves().into_iter().map(|mv| (mv, self.after(mv).perft(depth - 1))).collect();
        let total: u64 = counts.iter().map(|(_, count)| count).sum();
        if planted("lists-illegal-moves") {
            let is_illegal = |mv: &Move| self.after(*mv).king_is_attacked(self.white_to_move);
            counts.extend(self.pseudo_legal_moves().into_iter().filter(is_illegal).map(|mv| (mv, 0)));
        }
        counts.retain(|_| depth > 1 || !planted("lists-nothing-at-depth-1"));
        let fill = |line: &str| match line.contains("{move}") {
            true => (1..)
                .zip(&counts)
                .map(|(index, (mv, count))| {
                    line.replace("{index}", &format!("{index}"))
                        .replace("{move}", &mv.text())
                        .replace("{count}", &count.to_string())
                        + "\n"
                })
                .collect(),
            false => {
                line.replace("{depth}", &depth.to_string()).replace("{total}", &total.to_string()) + "\n"
            }
        };
        if misbehaves("talks-nonsense") {
            "Unknown command\n".into()
        } else {
            form.lines().map(fill).collect()
        }
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(2).collect();
    match &arguments[..] {
        [flag, form] if flag == "--form" => speak_uci(form),
        [depth, fen, moves @ ..] => {
            let board = Board::parse(fen, &moves.join(" "));
            print!("{}", board.answer(depth.parse().expect("a depth"), "{move} {count}\n\n{total}"));
        }
        _ => speak_uci(USUAL_FORM),
    }
}

fn speak_uci(form: &str) {
    let (command, form) = form.split_once('\n').expect("a command and an answer");
    let (keyword, takes_fen) = (command.split('{').next().unwrap_or_default(), command.contains("{fen}"));
    let (mut board, mut unflushed) = (Board::parse(DEFAULT_FEN, ""), String::new());
    for line in io::stdin().lines().map_while(Result::ok) {
        if line == "uci" {
            println!("id name Faulty\nuciok");
        } else if line == "isready" {
            println!("{}readyok", std::mem::take(&mut unflushed));
        } else if let Some(rest) = line.strip_prefix("position fen ") {
            let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
            board = Board::parse(fen, moves);
        } else if let Some(rest) = line.strip_prefix(keyword) {
            let (depth, fen) = rest.split_once(' ').unwrap_or((rest, DEFAULT_FEN));
            let board = if takes_fen { &Board::parse(fen, "") } else { &board };
            unflushed = board.answer(depth.parse().expect("a depth"), form);
            if !planted("flushes-late") {
                print!("{}", std::mem::take(&mut unflushed));
            }
            if planted("ends-after-answering") {
                process::exit(1);
            }
        } else if line.starts_with("go") {
            println!("info depth 2 nodes 72\ninfo depth 2 score cp 0 nodes 72\nbestmove 0000");
        } else if !planted("ignores-unknown-commands") {
            println!("Unknown command: {line}");
        }
    }
}
