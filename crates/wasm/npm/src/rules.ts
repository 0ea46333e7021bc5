export { Chess, readGames } from "./chess.ts";
export { type FenVerdict, validateFen } from "./fen.ts";
export { SEVEN_TAG_ROSTER } from "./headers.ts";
export { Move } from "./move.ts";
export {
  BISHOP,
  BLACK,
  type Color,
  DEFAULT_POSITION,
  KING,
  KNIGHT,
  PAWN,
  type Piece,
  type PieceSymbol,
  type PlacedPiece,
  QUEEN,
  ROOK,
  SQUARES,
  type Square,
  WHITE,
} from "./names.ts";
export { type PieceView, type Refusal, viewPiece } from "./view.ts";
