// Perft, the evaluation and the search. Each call blocks until it is done, so a page makes long ones in a worker.
import { checkInteger, checkPerftDepth, fenOf, type PositionLike } from "./arguments.ts";
import * as wasm from "./generated/engine.js";
import hex from "./generated/engine-hex.js";
import type { PlacedPiece } from "./names.ts";

let hasStarted = false;

function engine(): typeof wasm {
  if (!hasStarted) wasm.initSync({ module: Uint8Array.fromHex(hex) });
  hasStarted = true;
  return wasm;
}

function checkOptional(name: string, value: number | undefined, least: number, most: number): number | undefined {
  return value === undefined ? undefined : checkInteger(name, value, least, most);
}

/** How to count. */
export interface PerftOptions {
  /** The most memory for merging equal positions, in MiB; 0 merges none. By default it is what the count needs, up to 1,024. */
  hashMib?: number;
  /** Is told the share of a long count that is done, from 0 to 1. To stop the count, throw. */
  onProgress?: (share: number) => void;
}

function perftArguments(
  position: PositionLike,
  depth: number,
  { hashMib, onProgress }: PerftOptions,
): Parameters<typeof wasm.perft> {
  return [fenOf(position), checkPerftDepth(depth), checkOptional("hashMib", hashMib, 0, 1024), onProgress];
}

/**
 * The number of lines of `depth` plies.
 * @throws If the position is not valid.
 */
export function perft(position: PositionLike, depth: number, options: PerftOptions = {}): bigint {
  return engine().perft(...perftArguments(position, depth, options));
}

/** A legal move, and the lines that begin with it. */
export interface Branch {
  /** The move as UCI writes it. */
  lan: string;
  san: string;
  nodes: bigint;
}

/**
 * {@link perft} move by move, in the alphabetical order of `lan`.
 * @throws If the position is not valid.
 */
export function divide(position: PositionLike, depth: number, options: PerftOptions = {}): Branch[] {
  const answer = engine().divide(...perftArguments(position, depth, options));
  const branches: Branch[] = JSON.parse(answer, (key, value) => (key === "nodes" ? BigInt(value) : value));
  return branches.sort((a, b) => (a.lan < b.lan ? -1 : 1));
}

/** What a piece is worth where it stands, in centipawns from its owner's view. */
export interface PieceValue extends PlacedPiece {
  /** The sum of the parts. */
  value: number;
  parts: Record<"base" | "placement" | "mobility" | "threats" | "forks" | "structure" | "safety", number>;
}

/** A score with its reasons. White's pieces, less Black's, plus the terms, are exactly the total. */
export interface Breakdown {
  /** In centipawns, from White's view. */
  total: number;
  /** What belongs to the whole position, from White's view. */
  terms: Record<"tempo" | "scaling" | "mating" | "rounding", number>;
  pieces: PieceValue[];
}

/**
 * The evaluation, piece by piece.
 * @throws If the position is not valid.
 */
export function breakdown(position: PositionLike): Breakdown {
  return JSON.parse(engine().breakdown(fenOf(position)));
}

/** How to search. The search ends at the first of its limits, and with none after a second. */
export interface SearchOptions {
  /** In plies, up to 120. */
  depth?: number;
  nodes?: number;
  milliseconds?: number;
  /** How many best lines to find. */
  lines?: number;
  /** From 1 for a beginner to 20, the default. */
  level?: number;
  /** Forgets what earlier searches have learnt, so that at level 20 a `depth` or `nodes` repeats its result. */
  fresh?: boolean;
  /** Is told the result of each iteration. To stop the search, throw. */
  onProgress?: (result: SearchResult) => void;
}

/** A line of best play. Its scores are from the view of the side to move. */
export interface Line {
  /** The score, unless there is a mate. */
  centipawns: number | null;
  /** The moves until mate; below 1 if the side to move is mated. */
  mate: number | null;
  /** The chances of a win, a draw and a loss, in thousandths. */
  wdl: [number, number, number];
  /** The moves as UCI writes them; none if there is no legal move. */
  lan: string[];
  san: string[];
}

/** What a search has found. */
export interface SearchResult {
  depth: number;
  nodes: number;
  milliseconds: number;
  /** The best first. */
  lines: [Line, ...Line[]];
}

/** A position whose moves count for repetitions, such as a `Chess`. */
export interface GameLike {
  fen(): string;
  history(options: { verbose: true }): { before: string; after: string; san: string }[];
}

/** The moves since the board was last edited, and the FEN before them. */
function lineTo(game: PositionLike | GameLike): { fen: string; moves: string } {
  let fen = fenOf(game);
  const history = typeof game === "object" && "history" in game ? game.history({ verbose: true }) : [];
  const moves: string[] = [];
  for (const move of history.toReversed()) {
    if (move.after !== fen) break;
    moves.push(move.san);
    fen = move.before;
  }
  return { fen, moves: moves.reverse().join(" ") };
}

/**
 * Searches for the best move, which is `result.lines[0].san[0]`.
 * @throws If the position is not valid, or an option is out of range.
 */
export function search(game: PositionLike | GameLike, options: SearchOptions = {}): SearchResult {
  const { depth, nodes, lines = 1, level, fresh = false, onProgress } = options;
  const { milliseconds = (depth ?? nodes) === undefined ? 1000 : undefined } = options;
  const request = {
    ...lineTo(game),
    depth: checkOptional("depth", depth, 1, 120),
    nodes: checkOptional("nodes", nodes, 1, Number.MAX_SAFE_INTEGER),
    milliseconds: checkOptional("milliseconds", milliseconds && Math.ceil(milliseconds), 0, Number.MAX_SAFE_INTEGER),
    lines: checkInteger("lines", lines, 1, 256),
    level: checkOptional("level", level, 1, 20),
    fresh: !!fresh,
  };
  const listener = onProgress && ((answer: string) => onProgress(JSON.parse(answer)));
  return JSON.parse(engine().search(JSON.stringify(request), listener));
}
