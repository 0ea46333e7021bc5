import { checkText } from "./arguments.ts";
import { core, items } from "./core.ts";
import type { Position } from "./fen.ts";
import { blankHeaders, type Headers, setStart } from "./headers.ts";
import { parseRecord } from "./move.ts";
import { type Story, tell } from "./story.ts";

/** WebAssembly's memory never shrinks, so a large file is better read in parts. */
const MAX_MIB = 64;

/** What `pgn.rs` finds in its first pass. */
interface Summary {
  offset: number;
  tags: Record<string, string>;
  result: string;
  fen: string;
  error?: string;
}

/** A game whose moves have all been checked. Its `source` is kept, to be replayed if they are asked for. */
export interface CheckedGame {
  headers: Headers;
  fen: string;
  source: string | Uint8Array;
}

function checkSize<Text extends string | Uint8Array>(pgn: Text): Text {
  if (pgn.length > MAX_MIB << 20) throw new RangeError(`the PGN is longer than ${MAX_MIB} MiB: read it in parts`);
  return pgn;
}

function bytesOf(pgn: string | Uint8Array): Uint8Array {
  return typeof pgn === "string" ? new TextEncoder().encode(pgn) : pgn;
}

function checked({ tags, result, fen, error }: Summary, source: string | Uint8Array): CheckedGame | Error {
  if (error !== undefined) return new Error(`Invalid PGN: ${error}`);
  const headers = Object.assign(blankHeaders(), tags);
  if (result !== "*") headers.Result = result;
  if (tags.FEN) setStart(headers, tags.FEN);
  return { headers, fen, source };
}

/** Checks the one game of a text; `undefined` if that is blank. */
export function checkGame(pgn: string, isStrict: boolean): CheckedGame | undefined {
  const summary = core().readGame(checkSize(checkText("the PGN", pgn)), isStrict);
  const game = summary === undefined ? undefined : checked(JSON.parse(summary), pgn);
  if (game instanceof Error) throw game;
  return game;
}

/** Checks each game of a text. */
export function checkGames(pgn: string | Uint8Array): (CheckedGame | Error)[] {
  // The games keep these bytes, so they must not be the caller's.
  const bytes = ArrayBuffer.isView(pgn)
    ? new Uint8Array(checkSize(pgn))
    : bytesOf(checkSize(checkText("the PGN", pgn)));
  const summaries: Summary[] = JSON.parse(core().readGames(bytes));
  return summaries.map((summary, index) =>
    checked(summary, bytes.subarray(summary.offset, summaries[index + 1]?.offset)),
  );
}

/** The moves and comments of a checked game, and where they end. */
export function replay(source: string | Uint8Array): [Story, Position] {
  const { start, records, comments } = JSON.parse(core().replayGame(bytesOf(source)));
  return tell(start, items(records, "\n").map(parseRecord), comments);
}

/** Only the moves of a checked game, in SAN. */
export function readSans(source: string | Uint8Array): string[] {
  return items(core().readSans(bytesOf(source)), " ");
}
