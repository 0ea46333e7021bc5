import { fenOf, type PositionLike } from "./arguments.ts";
import { core } from "./core.ts";
import { type PlacedPiece, type Square, squareNumber } from "./names.ts";

/** Why a reachable square is not valid. */
export interface Refusal {
  square: Square;
  /**
   * - `pin`: the move would expose its own king.
   * - `check`: it leaves a check standing.
   * - `attacked`: the king would be in check there.
   * - `castling-in-check`, `castling-attacked`: the king would castle out of, or through or into, a check.
   * - `king`: the enemy king stands there.
   */
  reason: "pin" | "check" | "attacked" | "castling-in-check" | "castling-attacked" | "king";
  /** The enemy pieces that are the cause. */
  by: Square[];
}

/** The board as one piece sees it. */
export interface PieceView extends PlacedPiece {
  /** Where its way of moving takes it, if checks are ignored. */
  reachable: Square[];
  /** Those of them after which its king is safe. */
  valid: Square[];
  /** The others. */
  refusals: Refusal[];
}

/**
 * The view of the piece on a square, judged as if it were that side's turn; `undefined` if the square is empty.
 * @throws If the position is not valid, or the square is none.
 */
export function viewPiece(position: PositionLike, square: Square): PieceView | undefined {
  const number = squareNumber(square);
  if (number === undefined) throw new RangeError(`Invalid square: ${String(square)}`);
  const view = core().viewPiece(fenOf(position), number);
  return view === undefined ? undefined : JSON.parse(view);
}
