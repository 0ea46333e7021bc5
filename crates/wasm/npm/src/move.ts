import type { Position } from "./fen.ts";
import type { Color, PieceSymbol, Square } from "./names.ts";

/** The fields of a move, as `record.rs` writes them. */
export type MoveRecord = readonly [
  color: Color,
  piece: PieceSymbol,
  from: Square,
  to: Square,
  captured: PieceSymbol | "",
  promotion: PieceSymbol | "",
  flags: string,
  san: string,
  offered: string,
  after: string,
];

/** Takes a record's line apart. */
export function parseRecord(line: string): MoveRecord {
  return line.split(",") as unknown as MoveRecord;
}

/** A move's SAN. */
export function sanOf(record: MoveRecord): string {
  return record[7];
}

/** The position that a move leads to. */
export function positionAfter(record: MoveRecord): Position {
  return { fen: record[9], offered: record[8] };
}

/** A move, with all that there is to know of it. */
export class Move {
  /** The side that moves. */
  color: Color;
  /** The square that the piece leaves. */
  from: Square;
  /** The square that it enters. Where a right is one that only Chess960 has, castling goes to the rook's square. */
  to: Square;
  /** What moves. */
  piece: PieceSymbol;
  /** What it takes. */
  captured?: PieceSymbol;
  /** What a pawn becomes. */
  promotion?: PieceSymbol;
  /** `n` normal, `c` capture, `b` double step, `e` en passant, `k` or `q` castling, or `-` a pass; then `p` promotion. */
  flags: string;
  /** The move in standard algebraic notation: `exd8=Q+`. */
  san: string;
  /** The move as UCI writes it: `e7d8q`. */
  lan: string;
  /** The FEN before the move. */
  before: string;
  /** The FEN after it. */
  after: string;

  /** @internal */
  constructor(before: string, record: MoveRecord) {
    this.color = record[0];
    this.piece = record[1];
    this.from = record[2];
    this.to = record[3];
    this.captured = record[4] || undefined;
    this.promotion = record[5] || undefined;
    this.flags = record[6];
    this.san = record[7];
    this.lan = this.from + this.to + record[5];
    this.before = before;
    this.after = record[9];
  }

  /** Whether it takes the piece on its target square. As in chess.js, en passant does not count. */
  isCapture(): boolean {
    return this.flags.includes("c");
  }

  /** Whether a pawn is promoted. */
  isPromotion(): boolean {
    return this.flags.includes("p");
  }

  /** Whether it captures en passant. */
  isEnPassant(): boolean {
    return this.flags.includes("e");
  }

  /** Whether it is `O-O`. */
  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }

  /** Whether it is `O-O-O`. */
  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }

  /** Whether a pawn advances two squares. */
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}
