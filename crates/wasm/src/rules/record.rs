//! A move as the line of text that `move.ts` reads. One string crosses the boundary faster than an object.

use schlagwerk_position::{Move, Piece, Role, Square, Variant, attacks};

use super::{draft::skipped_square, state::State};
use crate::json::color_letter;

/// Plays a move, and appends its fields with commas between them: colour, piece, from, to, captured, promotion,
/// flags, SAN, the square that it offers to an en passant capture, legal or not, and the FEN after it.
pub(super) fn play(state: &mut State, mv: Move, text: &mut String) {
    let (board, turn) = (state.board(), state.turn());
    let uci = mv.uci(if mv.is_castling() { state.variant() } else { Variant::Standard });
    let role_at = |square| board.piece_at(square).map(Piece::role);
    let (role, from, to, captured) = if mv == Move::NULL {
        (Some(Role::King), Square::A8, Square::A8, None)
    } else {
        (role_at(uci.from), uci.from, uci.to, role_at(mv.victim_square()).filter(|_| !mv.is_castling()))
    };
    let skipped = skipped_square(board, mv);
    let flag = match () {
        _ if mv == Move::NULL => '-',
        _ if mv.is_castling() && mv.to() > mv.from() => 'k',
        _ if mv.is_castling() => 'q',
        _ if mv.is_en_passant() => 'e',
        _ if captured.is_some() => 'c',
        _ if skipped.is_some() => 'b',
        _ => 'n',
    };
    let offered =
        skipped.filter(|&square| (attacks::pawn(turn, square) & board.pieces(!turn, Role::Pawn)).any());

    let of_role = |role: Option<Role>| [role.map(Role::char), None];
    let of_square =
        |square: Option<Square>| [square.map(|it| it.file().char()), square.map(|it| it.rank().char())];
    let write = |text: &mut String, field: [Option<char>; 2]| {
        field.into_iter().flatten().for_each(|letter| text.push(letter));
        text.push(',');
    };
    write(text, [Some(color_letter(turn)), None]);
    write(text, of_role(role));
    write(text, of_square(Some(from)));
    write(text, of_square(Some(to)));
    write(text, of_role(captured));
    write(text, of_role(uci.promotion));
    write(text, [Some(flag), uci.promotion.map(|_| 'p')]);
    text.push_str(&state.san(mv));
    text.push(',');
    write(text, of_square(offered));
    state.make(mv);
    state.write_fen(text);
}

/// Room for most records.
pub(super) const USUAL_LEN: usize = 112;
