//! The rule behind a fault, in plain words.

use schlagwerk_position::{Bitboard, Move, Position, Rank, Role, UciMove, Variant, attacks};

use crate::Root;

pub(super) const COUNT: &str = "the moves below are right when asked for directly, so suspect bulk counting at the \
    last ply, the hash table, an unmake that does not restore everything, or a move list that is too short";

pub(super) const TOTAL: &str = "the total must be the sum of the legal moves' counts";

const MOST_MOVES_IN_A_GAME: usize = 218;

const CROWDED: &str = "this position has more than 218 moves, so a move list of fixed size may overflow";

fn has(position: &Position, role: Role, square: schlagwerk_position::Square) -> bool {
    position.board().by_role(role).contains(square)
}

/// Why a move is legal.
pub(super) fn legal(position: &Position, uci: UciMove) -> &'static str {
    match position.find_move(uci) {
        Some(mv) if mv.is_en_passant() && position.is_check() => {
            "en passant may answer a check, by taking the pawn that gives it"
        }
        Some(mv) if mv.is_en_passant() => {
            "en passant is legal straight after a double push, if it leaves the king safe"
        }
        Some(mv) if mv.is_castling() => {
            "castling needs only the king's path to be safe: the rook may be attacked or cross an attack"
        }
        Some(mv) if mv.promoted_role().is_some() => {
            "a pawn promotes, by push or capture, once each to queen, rook, bishop and knight"
        }
        _ if position.pinned().contains(uci.from) => {
            "a pinned piece may still move along the line of the pin"
        }
        _ if position.is_check() => {
            "a check is answered by moving the king, taking the checker or blocking its line"
        }
        _ if has(position, Role::Pawn, uci.from) && uci.from.distance(uci.to) == 2 => {
            "a pawn on its first square may advance two squares if both are empty"
        }
        _ if position.count_moves() > MOST_MOVES_IN_A_GAME => CROWDED,
        _ => "this is an ordinary move, which leaves the king safe and counts once",
    }
}

/// Why a move is illegal.
pub(super) fn illegal(Root { position, skipped }: &Root, uci: UciMove) -> &'static str {
    if position.count_moves() > MOST_MOVES_IN_A_GAME {
        return CROWDED;
    }
    let Some(piece) = position.view(uci.from).filter(|piece| piece.color() == position.turn()) else {
        return "the side to move has no piece on that square";
    };
    let (is_pawn, is_king) = (piece.role() == Role::Pawn, piece.role() == Role::King);
    let along_back_rank = uci.from.rank() == uci.to.rank() && Bitboard::BACK_RANKS.contains(uci.to);
    if is_king && along_back_rank && (uci.from.distance(uci.to) > 1 || position.us().contains(uci.to)) {
        return illegal_castling(position, uci);
    }
    let ranks = [uci.from, uci.to].map(|square| square.rank().relative_to(piece.color()));
    let is_blocked = !piece.reachable().contains(uci.to);
    if is_pawn && is_blocked && ranks == [Rank::Second, Rank::Fourth] && uci.from.file() == uci.to.file() {
        return "a pawn may advance two squares only if both are empty, and here its path is blocked";
    }
    if is_pawn
        && ranks[1] == Rank::Sixth
        && attacks::pawn(piece.color(), uci.from).contains(uci.to)
        && position.piece_at(uci.to).is_none()
    {
        return match *skipped == Some(uci.to) {
            true if position.is_check() => "en passant would leave the king in check",
            true => "en passant would expose the king",
            false => {
                "en passant is legal only straight after a double push, onto the square that was skipped"
            }
        };
    }
    if is_blocked {
        "the piece does not move that way: its path is blocked, or it wraps round the edge of the board"
    } else if uci.promotion.is_some() != (is_pawn && Bitboard::BACK_RANKS.contains(uci.to))
        || piece.valid().contains(uci.to)
    {
        "a pawn, and no other piece, must become a queen, rook, bishop or knight on the last rank"
    } else if is_king && !position.threatened_by(!piece.color()).contains(uci.to) {
        "the king may not retreat along the line of a check: the slider attacks through it"
    } else if is_king {
        "the king may not move onto an attacked square"
    } else if position.checkers().several() {
        "in double check only the king may move"
    } else if position.pinned().contains(uci.from) {
        "a pinned piece may not leave the line of the pin"
    } else {
        "the move leaves the king in check"
    }
}

fn illegal_castling(position: &Position, uci: UciMove) -> &'static str {
    let right = position.castlings(position.turn()).find(|mv| (mv.to() > mv.from()) == (uci.to > uci.from));
    let king = position.view(uci.from).map(|king| king.with_variant(Variant::Chess960));
    match right.zip(king) {
        None => "castling needs the right: neither the king nor that rook may have moved or been taken",
        Some((mv, king)) if !king.reachable().contains(mv.to()) => {
            "castling needs every square that king or rook crosses to be empty"
        }
        _ if position.is_check() => "the king may not castle out of check",
        _ => "the king may not castle through or into check",
    }
}

/// What making a move must do besides moving the piece.
pub(super) fn making(root: &Root, mv: Move) -> &'static str {
    let position = &root.position;
    let lost_rights = position.castling_rooks() - position.after(mv).castling_rooks();
    if mv.is_castling() {
        "castling must move the rook as well, and ends both of that side's rights"
    } else if mv.is_en_passant() {
        "en passant must remove the captured pawn, which is not on the target square"
    } else if lost_rights.contains(mv.to()) {
        "taking a rook on its first square must end the castling right on that side"
    } else if lost_rights.any() {
        "moving the king or a rook must end its castling rights"
    } else if mv.promoted_role().is_some() {
        "a promotion must replace the pawn with the chosen piece"
    } else if root.after(mv).skipped.is_some() {
        "a double push must set the en passant square"
    } else if root.skipped.is_some() {
        "every move must clear the en passant square of the move before"
    } else {
        "making a move must update every part of the position, and keep the rights that it does not end"
    }
}

/// What is unusual about a position in which a program breaks down.
pub(super) fn position(root: &Root) -> &'static str {
    let (position, moves) = (&root.position, root.position.legal_moves());
    if moves.len() > MOST_MOVES_IN_A_GAME {
        CROWDED
    } else if moves.len() > 128 {
        "this position has more than 128 moves, and a move list must hold the 218 that a game can reach"
    } else if moves.is_empty() {
        "this position has no legal move"
    } else if position.checkers().several() {
        "the king is in double check here"
    } else if let Some(special) = moves.iter().find(|mv| !mv.is_plain()) {
        legal(position, special.uci(position.variant()))
    } else {
        "no rare rule applies here, so suspect what the remaining pieces have in common"
    }
}
