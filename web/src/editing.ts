// Changes to the position that are no moves. Each begins a new line.
import { Chess, type Color, type Piece, readGames, type Square, validateFen } from "schlagwerk/rules";
import type { Held } from "./drag.tsx";
import { type Line, lineOf } from "./line.ts";
import { counted } from "./words.ts";

const MAX_CHARACTERS = 2_000_000;

/** The position after a change to a copy of it. */
export function edited(fen: string, change: (game: Chess) => void): Line {
  const game = new Chess(fen, { skipValidation: true });
  change(game);
  return lineOf(game.fen());
}

/** The position with a piece set down, on a square or off the board. A side's king is moved, and not doubled. */
export function withPiece(fen: string, { piece, from }: Held, to?: Square): Line {
  return edited(fen, (game) => {
    for (const square of piece.type === "k" && to ? game.findPiece(piece) : [from]) {
      if (square && square !== to) game.remove(square);
    }
    if (to) game.put(piece, to);
  });
}

/** The position with another side to move, and so with no en passant capture. */
export function withTurn(fen: string, turn: Color): Line {
  return lineOf(fen.split(" ").with(1, turn).with(3, "-").join(" "));
}

/** The piece that a key stands for, as in FEN. */
export function pieceOfKey(key: string): Piece | undefined {
  const type = key.toLowerCase() as Piece["type"];
  return /^[pnbrqk]$/.test(type) ? { type, color: key === type ? "b" : "w" } : undefined;
}

/** What was pasted, and a `note` on anything in it that was not taken. */
interface Pasted {
  line: Line;
  note?: string;
}

function readPgn(text: string): Pasted {
  const errors: Error[] = [];
  const [game, ...others] = readGames(text, { onError: (error) => errors.push(error) });
  if (!game) throw errors[0] ?? new Error("There is no game in the text.");
  const moves = game.history({ verbose: true });
  const { White, Black, Result } = game.getHeaders();
  const notes = [
    White !== "?" && `${White} – ${Black}, ${Result}.`,
    others.length > 0 && `This is the first of ${counted(others.length + 1, "game")}.`,
    errors[0] && `${counted(errors.length, "bad game")} left out. ${errors[0].message}`,
  ];
  const line = lineOf(
    moves[0]?.before ?? game.fen(),
    moves.map(({ san }) => san),
  );
  return { line, note: notes.filter(Boolean).join(" ") };
}

/** Reads a FEN, PGN, or UCI's `position` command. It throws if the text is none of them. */
export function readPasted(pasted: string, chess960: boolean): Pasted {
  if (pasted.length > MAX_CHARACTERS) throw new Error(`The page takes up to ${counted(MAX_CHARACTERS, "character")}.`);
  const text = pasted.trim().replace(/^position\s+(fen\s+)?/, "");
  if (!text) throw new Error("Paste a FEN or a game first.");
  if (!/^(startpos|["'“]?(?!1\/2-)\w+\/)/.test(text)) return readPgn(pasted);
  const [start = "", moves = ""] = text.split(/\smoves\s/);
  const game = start.trim() === "startpos" ? new Chess() : new Chess(start, { chess960 });
  const { note } = validateFen(start, { chess960 });
  return { line: lineOf(game.fen(), moves.match(/\S+/g) ?? []), note: note && `Loaded, but ${note}.` };
}
