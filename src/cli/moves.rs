//! `moves`.

use anyhow::{Context, Result};
use schlagwerk::{Bitboard, Diagram, Game, Piece, PieceView, Position, Square, Variant};
use serde_json::json;

use crate::{Verdict, args::PositionArgs, terminal::say_json};

/// Show the board and its legal moves, or one piece's reachable and valid squares
#[derive(clap::Args)]
#[command(after_help = "Example:\n  schlagwerk moves --moves \"e4 e5 Nf3 d6 Bb5+ Nc6\" --square c6")]
pub(crate) struct Args {
    /// Mark the squares of the piece that stands here, whoever is to move
    #[arg(long)]
    square: Option<Square>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Verdict> {
        let game = self.position.game()?;
        let position = game.position();
        let view = |square| game.view(square).with_context(|| format!("there is no piece on {square}"));
        let piece = self.square.map(view).transpose()?;
        let moves = notated_moves(position, game.variant());
        if self.json {
            let (uci, san): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
            let outcome = game.claimable_outcome().map(|outcome| outcome.to_string());
            let mut object = json!({"fen": position.to_string(), "moves": uci, "san": san, "check": position.is_check(), "outcome": outcome});
            if let Some(piece) = piece {
                object["piece"] = json!(piece.piece().to_string());
                object["reachable"] = json!(names(piece.reachable()));
                object["valid"] = json!(names(piece.valid()));
            }
            say_json(&object)?;
        } else if let Some(piece) = piece {
            say!("{}\n\n{position}", marked_board(position, &piece));
            say!(
                "The {} on {}; [ ] is valid, and ( ) reachable but not valid",
                piece.piece(),
                piece.square()
            );
            say!(
                "Reachable: {}\nValid:     {}",
                names(piece.reachable()).join(" "),
                names(piece.valid()).join(" ")
            );
        } else {
            say!("{}\n\n{position}\n{}", position.board(), status(&game));
            for row in moves.chunks(5) {
                say!(
                    "{}",
                    row.iter().map(|(uci, san)| format!("{uci:6}{san:9}")).collect::<String>().trim_end()
                );
            }
        }
        Ok(Verdict::Done)
    }
}

/// Each legal move in UCI notation and SAN.
fn notated_moves(position: &Position, variant: Variant) -> Vec<(String, String)> {
    let notate = |mv: schlagwerk::Move| (mv.uci(variant).to_string(), position.san(mv).to_string());
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(notate).collect();
    moves.sort();
    moves
}

fn names(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn status(game: &Game) -> String {
    let position = game.position();
    let check = if position.is_check() { ", in check" } else { "" };
    let outcome = game.claimable_outcome().map_or(String::new(), |outcome| format!(" ({outcome})"));
    format!("{} legal moves for {}{check}{outcome}", position.count_moves(), position.turn())
}

fn marked_board(position: &Position, piece: &PieceView<'_>) -> impl std::fmt::Display {
    let marks =
        [(piece.valid(), ['[', ']']), (piece.reachable(), ['(', ')']), (piece.square().into(), ['<', '>'])];
    let cell = move |square| {
        let [open, close] =
            marks.iter().find(|(squares, _)| squares.contains(square)).map_or([' '; 2], |mark| mark.1);
        format!("{open}{}{close}", position.piece_at(square).map_or('.', Piece::char))
    };
    Diagram { width: 3, cell }
}
