// WebAssembly turns a wrong argument into some number, so these checks come first.

/** The value, if it is a string. */
export function checkText(name: string, value: unknown): string {
  if (typeof value !== "string")
    throw new TypeError(`${name} must be a string, not ${value === null ? null : typeof value}`);
  return value;
}

/** The value, if it is a whole number in the range. */
export function checkInteger(name: string, value: number, least: number, most: number): number {
  if (!Number.isInteger(value) || value < least || value > most) {
    const given = typeof value === "number" ? value : `a value of type ${typeof value}`;
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${given}`);
  }
  return value;
}

/** The depth of a perft, if it is within the limit. */
export function checkPerftDepth(depth: number): number {
  return checkInteger("depth", depth, 0, 255);
}

/** Anything that knows its FEN, such as a `Chess` of this package or of chess.js; or the FEN itself. */
export type PositionLike = string | { fen(): string };

/** The FEN of a position. */
export function fenOf(position: PositionLike): string {
  return checkText("the FEN", typeof position === "object" ? position?.fen?.() : position);
}
