/** A side. */
export type Color = "w" | "b";
/** A kind of piece. */
export type PieceSymbol = "p" | "n" | "b" | "r" | "q" | "k";
/** A square, from `a1` to `h8`. */
export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;
/** A piece. */
export type Piece = { color: Color; type: PieceSymbol };
/** A piece where it stands. */
export type PlacedPiece = { square: Square; type: PieceSymbol; color: Color };

/** The side that moves first. */
export const WHITE = "w";
/** The side that moves second. */
export const BLACK = "b";
/** A {@link PieceSymbol}. */
export const PAWN = "p";
/** A {@link PieceSymbol}. */
export const KNIGHT = "n";
/** A {@link PieceSymbol}. */
export const BISHOP = "b";
/** A {@link PieceSymbol}. */
export const ROOK = "r";
/** A {@link PieceSymbol}. */
export const QUEEN = "q";
/** A {@link PieceSymbol}. */
export const KING = "k";

/** The start position's FEN. */
export const DEFAULT_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** The squares in the order of their numbers, which WebAssembly shares. */
export const SQUARE_NAMES: readonly Square[] = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => (file + rank) as Square),
);

/** All squares, from a8 to h1. */
export const SQUARES: Square[] = [...SQUARE_NAMES];

const NUMBERS = new Map<unknown, number>(SQUARE_NAMES.map((square, number) => [square, number]));

/** A square's place in {@link SQUARE_NAMES}; `undefined` for anything else. */
export function squareNumber(square: unknown): number | undefined {
  return NUMBERS.get(square);
}

/** The piece that each of FEN's letters stands for. */
export const PIECES: ReadonlyMap<string, Readonly<Piece>> = new Map(
  ([PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING] as const).flatMap((type): [string, Piece][] => [
    [type.toUpperCase(), { type, color: WHITE }],
    [type, { type, color: BLACK }],
  ]),
);

/** FEN's letter for a piece; `undefined` if it is none. */
export function pieceLetter({ type, color }: Piece): string | undefined {
  const letter = color === WHITE ? String(type).toUpperCase() : String(type).toLowerCase();
  return PIECES.get(letter)?.color === color ? letter : undefined;
}
