//! The rule behind a wrong total, for a program that lists no moves.
//!
//! Each kind of move in the shrunken position that could account for the size of the error is a suspect. The
//! program is then asked about other positions, and the suspect that most reliably comes with an error wins.

use schlagwerk_position::{Bitboard, Role, Square, UciMove, Variant};

use super::{
    compare::Examiner,
    explain,
    fault::{Fault, Kind},
};
use crate::{Error, Root};

/// Larger positions would take a slow program too long.
const MOST_LEAVES: u128 = 20_000;

const MOST_MOVES_NAMED: usize = 8;

/// The moves of one role that fall under one rule, and what the program may be doing with them.
struct Suspect {
    kind: Kind,
    rule: &'static str,
    role: Role,
    moves: Vec<UciMove>,
}

impl Suspect {
    fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.rule, self.role) == (other.kind, other.rule, other.role)
    }

    /// How well these moves account for a total that is off by `error`, from 0 to 1.
    fn fit(&self, error: i128) -> f64 {
        let moves = if self.kind == Kind::Missing { -error } else { error };
        match usize::try_from(moves) {
            _ if self.kind == Kind::Make => f64::from(error != 0),
            Ok(moves) if moves == self.moves.len() => 1.0,
            Ok(moves) if (1..self.moves.len()).contains(&moves) => 0.75,
            _ => 0.0,
        }
    }
}

/// The fault with its rule, if it names no move and one can be inferred. `others` are positions to compare.
pub(super) fn infer(
    examiner: &mut Examiner,
    fault: &Fault,
    others: impl FnOnce() -> Vec<Root>,
) -> Result<Option<Fault>, Error> {
    if fault.mv.is_some() || !matches!(fault.kind, Kind::Missing | Kind::Extra | Kind::Make) {
        return Ok(None);
    }
    let mut evidence = Vec::new();
    for root in [fault.root.clone()].into_iter().chain(neighbours(&fault.root)).chain(others()) {
        let expected = examiner.perft.count(&root.position, fault.depth)?;
        if expected <= MOST_LEAVES || evidence.is_empty() {
            // A program that also hangs must not be waited for again and again.
            let Ok(answer) = examiner.ask(&root, &[], fault.depth) else { break };
            evidence.push((suspects(&root, fault.kind), answer.total.wrapping_sub(expected).cast_signed()));
        }
    }
    let reliability = |suspect: &Suspect| {
        let like = evidence.iter().filter_map(|(suspects, error)| {
            Some(suspects.iter().find(|other| other.is_like(suspect))?.fit(*error))
        });
        // One position more, so that a suspect which is seen only once is not thought certain.
        like.clone().sum::<f64>() / (like.count() + 1) as f64
    };
    let Some((here, error)) = evidence.first() else { return Ok(None) };
    // Of equals the last wins.
    let best = here
        .iter()
        .filter(|suspect| suspect.fit(*error) > 0.0)
        .max_by(|a, b| reliability(a).total_cmp(&reliability(b)));
    Ok(best.map(|suspect| {
        let names: Vec<String> = suspect.moves.iter().map(UciMove::to_string).collect();
        let moves = match names.len() <= MOST_MOVES_NAMED {
            true => names.join(" or "),
            false => format!("a move of the {}", suspect.role),
        };
        let symptom = format!(
            "{}; it lists no moves, but its totals in {} positions point to {moves}",
            fault.symptom,
            evidence.len()
        );
        let mv = (suspect.fit(*error) == 1.0).then(|| suspect.moves[0]);
        Fault { kind: suspect.kind, mv, symptom, rule: suspect.rule, ..fault.clone() }
    }))
}

/// The position with a piece, its castling rights or its en passant square taken away.
fn neighbours(root: &Root) -> Vec<Root> {
    let board = root.position.board();
    let mut setups = vec![root.to_setup(); 2];
    (setups[0].castling_rooks, setups[1].en_passant) = (Bitboard::EMPTY, None);
    for square in board.occupied() - board.by_role(Role::King) {
        let mut setup = root.to_setup();
        setup.board.remove(square);
        setups.push(setup);
    }
    setups.into_iter().flat_map(Root::new).filter(|other| other != root && other.is_plausible()).collect()
}

/// What could cause a fault of this kind in a position.
fn suspects(root: &Root, kind: Kind) -> Vec<Suspect> {
    let (position, variant) = (&root.position, root.position.variant());
    let legal = position.legal_moves().into_iter().map(|mv| match kind {
        Kind::Make => (kind, explain::making(root, mv), mv.uci(variant)),
        Kind::Missing => (kind, explain::legal(position, mv.uci(variant)), mv.uci(variant)),
        _ => (Kind::Duplicate, explain::legal(position, mv.uci(variant)), mv.uci(variant)),
    });
    let illegal = if kind == Kind::Extra { illegal_moves(root) } else { Vec::new() };
    let mut suspects: Vec<Suspect> = Vec::new();
    for (kind, rule, mv) in legal.chain(illegal.into_iter().map(|mv| (kind, explain::illegal(root, mv), mv)))
    {
        let role = position.piece_at(mv.from).map_or(Role::King, |piece| piece.role());
        let suspect = Suspect { kind, rule, role, moves: vec![mv] };
        match suspects.iter_mut().find(|known| known.is_like(&suspect)) {
            Some(known) => known.moves.push(mv),
            None => suspects.push(suspect),
        }
    }
    suspects
}

/// Every piece's illegal move to every square, with each castling in one spelling.
fn illegal_moves(Root { position, .. }: &Root) -> Vec<UciMove> {
    let king = position.king(position.turn());
    let names_castling = |to: Square| match position.variant() {
        Variant::Standard => king.distance(to) == 2 && king.file() == Square::E1.file(),
        Variant::Chess960 => position.castling_rooks().contains(to),
    };
    let mut moves = Vec::new();
    for (from, to) in position.us().into_iter().flat_map(|from| Square::ALL.map(|to| (from, to))) {
        let is_back_rank = Bitboard::BACK_RANKS.contains(to);
        let is_like_castling = from == king
            && is_back_rank
            && from.rank() == to.rank()
            && (from.distance(to) > 1 || position.us().contains(to));
        let promotions: &[Option<Role>] =
            match is_back_rank && position.board().by_role(Role::Pawn).contains(from) {
                _ if is_like_castling && !names_castling(to) => &[],
                true => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(Some),
                false => &[None],
            };
        moves.extend(promotions.iter().map(|&promotion| UciMove { from, to, promotion }));
    }
    moves.retain(|&mv| position.find_move(mv).is_none());
    moves
}
