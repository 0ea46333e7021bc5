// How the page puts things.
import type { Chess, Color, Piece, PieceSymbol, Refusal, Square } from "schlagwerk/rules";

/** The names of the sides. */
export const SIDES: Record<Color, string> = { w: "White", b: "Black" };

/** The names of the kinds of piece. */
export const ROLES: Record<PieceSymbol, string> = {
  k: "king",
  q: "queen",
  r: "rook",
  b: "bishop",
  n: "knight",
  p: "pawn",
};

/** `White knight`. */
export function pieceName({ color, type }: Piece): string {
  return `${SIDES[color]} ${ROLES[type]}`;
}

/** What went wrong. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `4,865,609`. */
export function grouped(count: number | bigint): string {
  return count.toLocaleString("en");
}

/** `3 moves`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Centipawns as pawns: `3.25`, or with a sign `+3.25`. */
export function pawns(centipawns: number, signDisplay: "negative" | "exceptZero" = "exceptZero"): string {
  return (centipawns / 100).toLocaleString("en", { minimumFractionDigits: 2, signDisplay }).replace("-", "−");
}

/** Whose turn it is, or how the game has ended. */
export function statusOf(game: Chess): string {
  if (game.isCheckmate()) return `Checkmate: ${SIDES[game.turn() === "w" ? "b" : "w"]} wins`;
  if (game.isStalemate()) return "Draw by stalemate";
  if (game.isInsufficientMaterial()) return "Draw by insufficient material";
  if (game.isThreefoldRepetition()) return "Draw by repetition";
  if (game.isDrawByFiftyMoves()) return "Draw by the 50-move rule";
  return `${SIDES[game.turn()]} to move${game.isCheck() ? ", in check" : ""}`;
}

/** Why a piece may not go to a square that it reaches. */
export function refusalText(game: Chess, { reason, by }: Refusal): string {
  const named = (square: Square): string => `the ${ROLES[game.get(square)?.type ?? "k"]} on ${square}`;
  const enemies = new Intl.ListFormat("en").format(by.map(named));
  return {
    pin: `It is pinned: the move would expose its king to ${enemies}.`,
    check: `The move would leave its king in check from ${enemies}.`,
    attacked: `The king would be in check from ${enemies}.`,
    "castling-in-check": `The king cannot castle while in check from ${enemies}.`,
    "castling-attacked": `Castling would take the king through or into check from ${enemies}.`,
    king: "The enemy king stands there, and a king is never taken.",
  }[reason];
}
