//! The one position that JavaScript is asking about.

use schlagwerk_position::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square, Variant, keys};
use wasm_bindgen::prelude::*;

use super::{
    draft::attackers,
    order::{names, sorted, square_numbered},
    record,
    state::State,
};
use crate::invalid_fen;

/// Holds the position that was last loaded or reached, so that a run of questions parses its FEN once.
///
/// Squares are numbered from a8 to h1, and pieces and roles are FEN's letters.
#[wasm_bindgen]
pub struct Desk(State);

impl Default for Desk {
    fn default() -> Self {
        Self(State::Valid(Position::default()))
    }
}

fn color(is_black: bool) -> Color {
    Color::wrapping(is_black.into())
}

#[wasm_bindgen]
impl Desk {
    /// A desk with the start position.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes up a position.
    ///
    /// # Errors
    /// If the text is no FEN.
    pub fn load(&mut self, fen: &str) -> Result<(), JsError> {
        self.0 = Setup::from_fen(fen, Some(Variant::Standard)).map_err(invalid_fen)?.into();
        Ok(())
    }

    /// A letter for each square, with dots for the empty ones.
    pub fn squares(&self) -> String {
        (0..64)
            .map(|number| self.0.board().piece_at(square_numbered(number)).map_or('.', Piece::char))
            .collect()
    }

    /// The legal moves in SAN, with a space after each; perhaps only those of one square or role.
    pub fn sans(&self, origin: Option<u8>, role: Option<char>) -> String {
        let mut text = String::with_capacity(256);
        self.for_each_move(origin, role, |mv| {
            text.push_str(&self.0.san(mv));
            text.push(' ');
        });
        text
    }

    /// The records of those moves, a line each.
    pub fn records(&self, origin: Option<u8>, role: Option<char>) -> String {
        let mut text = String::with_capacity(32 * record::USUAL_LEN);
        self.for_each_move(origin, role, |mv| {
            record::play(&mut self.0.clone(), mv, &mut text);
            text.push('\n');
        });
        text
    }

    /// Plays the move that a text names, if it is legal, and gives its record.
    #[wasm_bindgen(js_name = playText)]
    pub fn play_text(&mut self, text: &str, is_strict: bool) -> Option<String> {
        self.0.parse_move(text, is_strict).map(|mv| self.play(mv))
    }

    /// Plays the move between two squares, if it is legal, and gives its record.
    #[wasm_bindgen(js_name = playSquares)]
    pub fn play_squares(&mut self, from: u8, to: u8, promotion: Option<char>) -> Option<String> {
        let promotion = promotion.and_then(Role::from_char);
        self.0.find_move(square_numbered(from), square_numbered(to), promotion).map(|mv| self.play(mv))
    }

    /// The FEN with a piece put on a square, or with that emptied. There is none for a side's second king.
    #[wasm_bindgen(js_name = withPiece)]
    pub fn with_piece(&self, square: u8, letter: Option<char>) -> Option<String> {
        let (mut setup, square) = (Setup { en_passant: None, ..self.0.setup() }, square_numbered(square));
        setup.board.remove(square);
        if let Some(piece) = letter.and_then(Piece::from_char) {
            if piece.role() == Role::King && setup.board.pieces(piece.color(), Role::King).any() {
                return None;
            }
            setup.board.place(piece, square);
        }
        Some(State::from(setup).fen())
    }

    /// The FEN with a right to castle taken away, or given if the king and the rook are in their places.
    #[wasm_bindgen(js_name = withCastlingRight)]
    pub fn with_castling_right(&self, is_black: bool, is_kingside: bool, has_right: bool) -> String {
        let (mut setup, rook) = (self.0.setup(), self.castling_rook(color(is_black), is_kingside));
        let corner = if is_kingside { Square::H1 } else { Square::A1 }.relative_to(color(is_black));
        setup.castling_rooks -= rook;
        setup.castling_rooks |= Bitboard::from(rook.unwrap_or(corner)).only_if(has_right);
        State::from(setup).fen()
    }

    /// Whether a side has the right to castle on a wing.
    #[wasm_bindgen(js_name = hasCastlingRight)]
    pub fn has_castling_right(&self, is_black: bool, is_kingside: bool) -> bool {
        self.castling_rook(color(is_black), is_kingside).is_some()
    }

    /// The squares of a side's pieces that attack a square, with a space after each.
    pub fn attackers(&self, square: u8, is_black: bool) -> String {
        let squares = attackers(self.0.board(), color(is_black), square_numbered(square));
        names(squares).into_iter().map(|name| name + " ").collect()
    }

    /// Whether a side attacks a square.
    #[wasm_bindgen(js_name = isAttacked)]
    pub fn is_attacked(&self, square: u8, is_black: bool) -> bool {
        attackers(self.0.board(), color(is_black), square_numbered(square)).any()
    }

    /// Whether a square is dark.
    #[wasm_bindgen(js_name = isDark)]
    pub fn is_dark(&self, square: u8) -> bool {
        Bitboard::DARK_SQUARES.contains(square_numbered(square))
    }

    /// Whether the side to move is in check.
    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// Whether the side to move is mated.
    #[wasm_bindgen(js_name = isCheckmate)]
    pub fn is_checkmate(&self) -> bool {
        self.0.is_check() && !self.0.has_moves()
    }

    /// Whether the side to move is stalemated.
    #[wasm_bindgen(js_name = isStalemate)]
    pub fn is_stalemate(&self) -> bool {
        !self.0.is_check() && !self.0.has_moves()
    }

    /// Whether neither side has the pieces to mate.
    #[wasm_bindgen(js_name = isInsufficientMaterial)]
    pub fn is_insufficient_material(&self) -> bool {
        self.0.board().is_insufficient_material()
    }

    /// Whether each side has made fifty moves with no capture or pawn move.
    #[wasm_bindgen(js_name = isFiftyMoves)]
    pub fn is_fifty_moves(&self) -> bool {
        self.reversible_plies() >= 100
    }

    /// How many plies back the position may have occurred.
    #[wasm_bindgen(js_name = reversiblePlies)]
    pub fn reversible_plies(&self) -> u32 {
        self.0.setup().halfmove_clock
    }

    /// Whether the position has occurred twice before, given the FENs of the [reversible
    /// plies](Self::reversible_plies), a line each.
    #[wasm_bindgen(js_name = isThreefold)]
    pub fn is_threefold(&self, earlier: &str) -> bool {
        let fen = self.0.fen();
        let without_counters = fen.match_indices(' ').nth(3).map_or(&*fen, |(at, _)| &fen[..=at]);
        earlier.split('\n').filter(|other| other.starts_with(without_counters)).count() >= 2
    }

    /// The Zobrist key.
    pub fn key(&self) -> u64 {
        let Setup { board, turn, castling_rooks, en_passant, .. } = self.0.setup();
        let pieces = board.iter().map(|(piece, square)| keys::piece(piece, square));
        let rights = (castling_rooks | en_passant).into_iter().map(keys::right);
        pieces.chain(rights).fold([0, keys::BLACK_TO_MOVE][turn], |key, part| key ^ part)
    }

    /// The number of lines of this length.
    pub fn perft(&self, depth: u8) -> u64 {
        self.0.perft(depth)
    }
}

impl Desk {
    fn for_each_move(&self, origin: Option<u8>, role: Option<char>, visit: impl FnMut(Move)) {
        let board = self.0.board();
        let of_role = |letter| Role::from_char(letter).map_or(Bitboard::EMPTY, |role| board.by_role(role));
        let origins = origin.map_or(Bitboard::FULL, |number| square_numbered(number).into())
            & role.map_or(Bitboard::FULL, of_role);
        self.0.with_moves(|moves| {
            sorted(board, moves.iter().copied().filter(|mv| origins.contains(mv.from()))).for_each(visit);
        });
    }

    fn play(&mut self, mv: Move) -> String {
        let mut text = String::with_capacity(record::USUAL_LEN);
        record::play(&mut self.0, mv, &mut text);
        text
    }

    fn castling_rook(&self, color: Color, is_kingside: bool) -> Option<Square> {
        let Setup { board, castling_rooks, .. } = self.0.setup();
        let king = board.pieces(color, Role::King).first()?;
        (castling_rooks & board.by_color(color)).into_iter().find(|&rook| (rook > king) == is_kingside)
    }
}
