//! Drawing the board.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use schlagwerk::{Bitboard, Color, File, Game, Move, Piece, Rank, Square};

/// Draws the board with one side at the bottom. Colours are left out unless the output is a terminal.
pub(super) fn show(game: &Game, bottom: Color) -> io::Result<()> {
    let mut out = anstream::stdout();
    let files =
        File::ALL.map(|file| if bottom == Color::White { file } else { File::wrapping(7 - file.index()) });
    writeln!(out)?;
    for rank in Rank::ALL.into_iter().rev().map(|rank| rank.relative_to(bottom)) {
        write!(out, "{} ", rank.char())?;
        for square in files.map(|file| Square::new(file, rank)) {
            let (piece, style) = (game.position().piece_at(square), style(game, square));
            write!(out, "{style} {} {style:#}", piece.map_or('·', Piece::symbol))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "  {}", files.map(|file| format!(" {} ", file.char())).concat())
}

fn style(game: &Game, square: Square) -> Style {
    let is_last_move = |mv: Move| mv != Move::NULL && (mv.from() == square || mv.to() == square);
    let shades = if game.moves().next_back().is_some_and(is_last_move) { [186, 143] } else { [223, 180] };
    let shade = shades[usize::from(Bitboard::DARK_SQUARES.contains(square))];
    Style::new().fg_color(Some(Ansi256Color(16).into())).bg_color(Some(Ansi256Color(shade).into()))
}
