//! One plain alpha-beta search on this crate, on cozy-chess, and as any programs that are named.
//!
//! `cargo bench -p schlagwerk-position --bench linked -- PROGRAM…`. A program gets `DEPTH FEN` and prints the
//! nodes, as `crates/capi/examples/alphabeta.cpp` does. All must search the same number.

use std::{cmp::max, env, process::Command, time::Instant};

use arrayvec::ArrayVec;
use schlagwerk_position::{Move, Position, Role, Stage, attacks};

/// From the opening to the ending, each with a depth.
const JOBS: [(i32, &str); 6] = [
    (6, "rnbqkb1r/pp2pppp/3p1n2/8/3NP3/8/PPP2PPP/RNBQKB1R w KQkq - 1 5"),
    (6, "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 4 9"),
    (7, "r4rk1/1b3ppp/p3p3/1p2N3/3P4/P3R3/1P3PPP/3R2K1 w - - 0 22"),
    (7, "6k1/2q2pp1/p6p/1p1Q4/8/P5P1/1P3PKP/8 b - - 0 33"),
    (9, "8/5pk1/R5p1/7p/P6P/6P1/r4PK1/8 w - - 0 41"),
    (10, "8/1p3kp1/p1b2p1p/3p4/3N1P2/1P2K1P1/P6P/8 w - - 0 36"),
];

const VALUES: [i32; 5] = [100, 300, 320, 500, 900];

/// Moves with their places in the order: the most valuable victim first, by the least valuable attacker.
type Ranked<M> = ArrayVec<(usize, M), 256>;

fn rank(mover: usize, victim: Option<usize>, promotion: Option<usize>, from: usize, to: usize) -> usize {
    victim.map_or(0, |victim| 8 * victim + 14 - mover) << 15 | promotion.unwrap_or(0) << 12 | from << 6 | to
}

trait Library {
    type Move: Copy;
    /// The legal moves, or the captures other than en passant.
    fn list(&self, captures_only: bool, moves: &mut Ranked<Self::Move>);
    fn below(&mut self, mv: Self::Move, search: impl FnOnce(&mut Self) -> i32) -> i32;
    fn in_check(&self) -> bool;
    /// The material of the side to move or of the other, and 3 for each square that one of its pieces attacks.
    fn side_score(&self, is_mover: bool) -> i32;
}

fn search<L: Library>(board: &mut L, depth: i32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    if depth <= 0 {
        alpha = max(alpha, board.side_score(true) - board.side_score(false));
        if alpha >= beta {
            return alpha;
        }
    }
    let mut moves = Ranked::new();
    board.list(depth <= 0, &mut moves);
    if depth > 0 && moves.is_empty() {
        return -30_000 * i32::from(board.in_check());
    }
    while alpha < beta
        && let Some(best) = (0..moves.len()).max_by_key(|&at| moves[at].0)
    {
        let score =
            board.below(moves.swap_remove(best).1, |board| search(board, depth - 1, -beta, -alpha, nodes));
        alpha = max(alpha, -score);
    }
    alpha
}

impl Library for Position {
    type Move = Move;

    fn list(&self, captures_only: bool, moves: &mut Ranked<Move>) {
        let role = |square| self.piece_at(square).map(|piece| piece.role().index());
        for &mv in &self.moves(if captures_only { Stage::Noisy } else { Stage::All }) {
            let (from, to, promotion) = (mv.from(), mv.to(), mv.promoted_role().map(Role::index));
            let victim = role(to).filter(|_| !mv.is_castling());
            if victim.is_some() || !captures_only {
                moves.push((rank(role(from).unwrap_or(0), victim, promotion, from.index(), to.index()), mv));
            }
        }
    }

    fn below(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        let undo = self.make(mv);
        let score = search(self);
        self.unmake(undo);
        score
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn side_score(&self, is_mover: bool) -> i32 {
        let (board, side) = (self.board(), if is_mover { self.us() } else { self.them() });
        let worth = |(role, value): (Role, i32)| value * (board.by_role(role) & side).len() as i32;
        let mut reach: usize =
            (board.by_role(Role::Knight) & side).into_iter().map(|at| attacks::knight(at).len()).sum();
        (board.diagonal_sliders() & side)
            .into_iter()
            .for_each(|at| reach += attacks::bishop(at, board.occupied()).len());
        (board.straight_sliders() & side)
            .into_iter()
            .for_each(|at| reach += attacks::rook(at, board.occupied()).len());
        Role::ALL.into_iter().zip(VALUES).map(worth).sum::<i32>() + 3 * reach as i32
    }
}

impl Library for cozy_chess::Board {
    type Move = cozy_chess::Move;

    fn list(&self, captures_only: bool, moves: &mut Ranked<Self::Move>) {
        let enemies = self.colors(!self.side_to_move());
        self.generate_moves(|mut set| {
            set.to &= if captures_only { enemies } else { cozy_chess::BitBoard::FULL };
            for mv in set {
                let victim =
                    enemies.has(mv.to).then(|| self.piece_on(mv.to)).flatten().map(|role| role as usize);
                let promotion = mv.promotion.map(|role| role as usize);
                moves.push((
                    rank(set.piece as usize, victim, promotion, mv.from as usize, mv.to as usize),
                    mv,
                ));
            }
            false
        });
    }

    fn below(&mut self, mv: Self::Move, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        let mut child = self.clone();
        child.play_unchecked(mv);
        search(&mut child)
    }

    fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    fn side_score(&self, is_mover: bool) -> i32 {
        use cozy_chess::{Piece, get_bishop_moves, get_knight_moves, get_rook_moves};
        let color = if is_mover { self.side_to_move() } else { !self.side_to_move() };
        let (of, occupied) = (|role| self.colored_pieces(color, role), self.occupied());
        let mut reach: u32 = of(Piece::Knight).into_iter().map(|at| get_knight_moves(at).len()).sum();
        (of(Piece::Bishop) | of(Piece::Queen))
            .into_iter()
            .for_each(|at| reach += get_bishop_moves(at, occupied).len());
        (of(Piece::Rook) | of(Piece::Queen))
            .into_iter()
            .for_each(|at| reach += get_rook_moves(at, occupied).len());
        Piece::ALL.into_iter().zip(VALUES).map(|(role, value)| value * of(role).len() as i32).sum::<i32>()
            + 3 * reach as i32
    }
}

fn nodes_of(mut board: impl Library, depth: i32) -> u64 {
    let mut nodes = 0;
    search(&mut board, depth, -32_000, 32_000, &mut nodes);
    nodes
}

/// The nodes, and the seconds that they took.
fn run(contestant: &str, depth: i32, fen: &str) -> (u64, f64) {
    let start = Instant::now();
    let nodes = match contestant {
        "cozy-chess" => nodes_of(fen.parse::<cozy_chess::Board>().expect("the FEN is valid"), depth),
        "schlagwerk" => nodes_of(fen.parse::<Position>().expect("the FEN is valid"), depth),
        program => {
            let output =
                Command::new(program).args([&depth.to_string(), fen]).output().expect("the program starts");
            String::from_utf8_lossy(&output.stdout).trim().parse().expect("the program prints a number")
        }
    };
    (nodes, start.elapsed().as_secs_f64())
}

fn main() {
    const RUNS: usize = 3;
    let programs = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let contestants: Vec<String> =
        ["cozy-chess".into(), "schlagwerk".into()].into_iter().chain(programs).collect();
    let mut products = vec![1.0; contestants.len()];
    for (depth, fen) in JOBS {
        let (mut best, mut expected) = (vec![f64::MAX; contestants.len()], None);
        for (at, contestant) in contestants.iter().enumerate().cycle().take(RUNS * contestants.len()) {
            let (nodes, seconds) = run(contestant, depth, fen);
            assert_eq!(nodes, *expected.get_or_insert(nodes), "{contestant} searches another tree at {fen}");
            best[at] = best[at].min(seconds);
        }
        products.iter_mut().zip(&best).for_each(|(product, seconds)| *product *= best[0] / seconds);
    }
    for (contestant, product) in contestants.iter().zip(products) {
        println!("{:.2}× cozy-chess  {contestant}", product.powf(1.0 / JOBS.len() as f64));
    }
}
