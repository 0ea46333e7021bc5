import { checkPerftDepth } from "./arguments.ts";
import { deskAt, items } from "./core.ts";
import { moveNumberOf, type Position, turnOf } from "./fen.ts";
import type { Desk } from "./generated/rules.js";
import { Move, parseRecord } from "./move.ts";
import {
  BLACK,
  type Color,
  DEFAULT_POSITION,
  PIECES,
  type Piece,
  type PieceSymbol,
  type PlacedPiece,
  pieceLetter,
  SQUARE_NAMES,
  type Square,
  squareNumber,
} from "./names.ts";

/** Which moves to list. */
interface MoveFilter {
  /** Only the moves from this square. */
  square?: Square;
  /** Only those of this kind of piece. */
  piece?: PieceSymbol;
}

/** The start position. */
export const START: Position = { fen: DEFAULT_POSITION, offered: "" };

/** Evaluations call `board()` at every leaf, and an array is quicker than a map. */
const PIECES_BY_CODE = Array.from({ length: 128 }, (_, code) => PIECES.get(String.fromCharCode(code)));

/** What a `Chess` can tell from its position alone. */
export class PositionReader {
  /** @internal Vue's and MobX's proxies cannot reach `#private` fields, so there are none. */
  protected position = START;
  /** @internal A letter for each square of the position that was last looked at. */
  private layout = { fen: "", letters: "" };

  /** @internal */
  protected desk(): Desk {
    return deskAt(this.position.fen);
  }

  /** @internal */
  private letters(): string {
    const { fen } = this.position;
    if (this.layout.fen !== fen) this.layout = { fen, letters: this.desk().squares() };
    return this.layout.letters;
  }

  /** The side to move. */
  turn(): Color {
    return turnOf(this.position.fen);
  }

  /** The number of the move that is being played. */
  moveNumber(): number {
    return moveNumberOf(this.position.fen);
  }

  /** The piece on a square. */
  get(square: Square): Piece | undefined {
    const piece = PIECES.get(this.letters().charAt(squareNumber(square) ?? -1));
    return piece && { type: piece.type, color: piece.color };
  }

  /** The squares on which such a piece stands. */
  findPiece(piece: Piece): Square[] {
    const [letters, letter] = [this.letters(), pieceLetter(piece)];
    return SQUARE_NAMES.filter((_, number) => letters[number] === letter);
  }

  /** The ranks from the eighth down, each from the a-file on. */
  board(): (PlacedPiece | null)[][] {
    const letters = this.letters();
    const ranks: (PlacedPiece | null)[][] = [];
    for (let first = 0; first < 64; first += 8) {
      const rank = new Array<PlacedPiece | null>(8);
      for (let file = 0; file < 8; file++) {
        const piece = PIECES_BY_CODE[letters.charCodeAt(first + file)];
        rank[file] = piece
          ? { square: SQUARE_NAMES[first + file] as Square, type: piece.type, color: piece.color }
          : null;
      }
      ranks.push(rank);
    }
    return ranks;
  }

  /** The board, drawn in letters. */
  ascii(): string {
    const spaced = (letters: string): string => letters.replace(/./g, " $& ");
    const edge = `   +${"-".repeat(24)}+`;
    const rank = (row: number): string => ` ${8 - row} |${spaced(this.letters().slice(8 * row, 8 * row + 8))}|`;
    const ranks = Array.from({ length: 8 }, (_, row) => rank(row));
    return [edge, ...ranks, edge, `    ${spaced("abcdefgh").trimEnd()}`].join("\n");
  }

  /** The colour of a square; `null` if it is none. */
  squareColor(square: Square): "light" | "dark" | null {
    const number = squareNumber(square);
    if (number === undefined) return null;
    return this.desk().isDark(number) ? "dark" : "light";
  }

  /** The legal moves, in chess.js's order: in SAN, or as objects if `verbose`. */
  moves(options?: MoveFilter & { verbose?: false }): string[];
  moves(options: MoveFilter & { verbose: true }): Move[];
  moves(options: MoveFilter & { verbose?: boolean }): string[] | Move[];
  moves({ verbose, square, piece }: MoveFilter & { verbose?: boolean } = {}): string[] | Move[] {
    const origin = square ? squareNumber(square.toLowerCase()) : undefined;
    if ((square && origin === undefined) || (piece && !PIECES.has(piece))) return [];
    if (!verbose) return items(this.desk().sans(origin, piece || undefined), " ");
    const lines = items(this.desk().records(origin, piece || undefined), "\n");
    return lines.map((line) => new Move(this.position.fen, parseRecord(line)));
  }

  /** The pieces of a side, by default the one to move, that attack or defend a square, pinned or not. */
  attackers(square: Square, attackedBy: Color = this.turn()): Square[] {
    const number = squareNumber(square);
    return number === undefined ? [] : (items(this.desk().attackers(number, attackedBy === BLACK), " ") as Square[]);
  }

  /** Whether a side has any {@link attackers} of a square. */
  isAttacked(square: Square, attackedBy: Color): boolean {
    const number = squareNumber(square);
    return number !== undefined && this.desk().isAttacked(number, attackedBy === BLACK);
  }

  /** A side's rights to castle on the king's wing and on the queen's. */
  getCastlingRights(color: Color): { k: boolean; q: boolean } {
    const [desk, isBlack] = [this.desk(), color === BLACK];
    return { k: desk.hasCastlingRight(isBlack, true), q: desk.hasCastlingRight(isBlack, false) };
  }

  /** Whether the side to move is in check. */
  isCheck(): boolean {
    return this.desk().isCheck();
  }

  /** The same as {@link isCheck}. */
  inCheck(): boolean {
    return this.isCheck();
  }

  /** Whether the side to move is mated. */
  isCheckmate(): boolean {
    return this.desk().isCheckmate();
  }

  /** Whether the side to move is stalemated. */
  isStalemate(): boolean {
    return this.desk().isStalemate();
  }

  /** Whether neither side has the pieces to mate. */
  isInsufficientMaterial(): boolean {
    return this.desk().isInsufficientMaterial();
  }

  /** Whether each side has made fifty moves with no capture or pawn move. */
  isDrawByFiftyMoves(): boolean {
    return this.desk().isFiftyMoves();
  }

  /** The position's Zobrist key in hexadecimal. It is Schlagwerk's, and not chess.js's. */
  hash(): string {
    return this.desk().key().toString(16);
  }

  /** The number of lines of this length. The package's own `perft` is many times as fast. */
  perft(depth: number): number {
    return Number(this.desk().perft(checkPerftDepth(depth)));
  }
}
