// The page's one piece of chess state.
import { Chess, DEFAULT_POSITION, type Move, viewPiece } from "schlagwerk/rules";
import { messageOf } from "./words.ts";

/** A start position, the moves from it, and how many of them the board shows. */
export interface Line {
  start: string;
  moves: Move[];
  ply: number;
}

const MAX_PLIES = 5000;

/** The line of some moves, at its end. It throws at an illegal one. */
export function lineOf(start: string = DEFAULT_POSITION, texts: string[] = []): Line {
  if (texts.length > MAX_PLIES) throw new Error(`The page takes games of up to ${MAX_PLIES} plies.`);
  const game = new Chess(start, { skipValidation: true });
  return { start: game.fen(), moves: texts.map((text) => game.move(text)), ply: texts.length };
}

/** The moves that lead to the position on the board. */
export function played({ moves, ply }: Line): Move[] {
  return moves.slice(0, ply);
}

/** The game up to the position on the board. */
export function gameOf(line: Line): Chess {
  const game = new Chess(line.start, { skipValidation: true });
  for (const { san } of played(line)) game.move(san);
  return game;
}

/** The line after a legal move. The later moves are kept if it is the next of them. */
export function withMove(line: Line, text: string): Line {
  const [move, ply] = [gameOf(line).move(text), line.ply + 1];
  return { ...line, ply, moves: line.moves[line.ply]?.san === move.san ? line.moves : [...played(line), move] };
}

/** The line with another of its positions on the board. */
export function atPly(line: Line, ply: number): Line {
  return { ...line, ply: Math.max(0, Math.min(ply, line.moves.length)) };
}

/** Why the rules are not defined for a board, if they are not. */
export function faultOf(fen: string): string | undefined {
  try {
    viewPiece(fen, "a1");
    return undefined;
  } catch (error) {
    return messageOf(error).replace("Invalid FEN", "This is no valid position");
  }
}
