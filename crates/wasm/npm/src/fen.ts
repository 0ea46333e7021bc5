import { checkText } from "./arguments.ts";
import { core } from "./core.ts";
import type { Color } from "./names.ts";

/** A position, which never changes. */
export interface Position {
  readonly fen: string;
  /** The square that is offered to an en passant capture, even if that is not legal; or nothing. */
  readonly offered: string;
}

/** Reads a user's FEN. The `note` names any rights that were dropped. */
export function readFen(text: string, validates: boolean, isChess960: boolean): Position & { note?: string } {
  return JSON.parse(core().readFen(checkText("the FEN", text), validates, isChess960));
}

/** The FEN, with the offered square as its en passant square. */
export function forcedFen({ fen, offered }: Position): string {
  return offered ? fen.split(" ").with(3, offered).join(" ") : fen;
}

/** The side to move. */
export function turnOf(fen: string): Color {
  return fen[fen.indexOf(" ") + 1] as Color;
}

/** The number of the move that is being played. */
export function moveNumberOf(fen: string): number {
  return Number(fen.slice(fen.lastIndexOf(" ") + 1));
}

/** What {@link validateFen} finds. */
export interface FenVerdict {
  ok: boolean;
  /** Why the FEN is not valid. */
  error?: string;
  /** The rights that the FEN claims and its board rules out. Loading it drops them. */
  note?: string;
}

/** What loading a FEN forgives. */
function flawOfForm(fields: string[]): string | undefined {
  if (fields.length !== 6) return `it has ${fields.length} fields, not 6`;
  if (/\d\d/.test(fields[0] ?? "")) return "the board has two digits in a row";
  return Number(fields[5]) >= 1 ? undefined : "the move number must be 1 or more";
}

/** Whether a text is a FEN with all six fields, one king a side, and no pawn on a back rank. */
export function validateFen(fen: string, { chess960 = false }: { chess960?: boolean } = {}): FenVerdict {
  try {
    const { note } = readFen(fen, true, chess960);
    const flaw = flawOfForm(fen.trim().split(/\s+/));
    return { ok: !flaw, ...(flaw && { error: `Invalid FEN: ${flaw}` }), ...(note && { note }) };
  } catch (error) {
    return { ok: false, error: (error as Error).message };
  }
}
