// Another engine's divide, read and set beside ours.
import type { Branch } from "schlagwerk";
import { Chess, SQUARES, viewPiece } from "schlagwerk/rules";
import { counted, grouped, refusalText } from "./words.ts";

const MAX_CHARACTERS = 100_000;
const MAX_MOVES = 500;

const MOVE = /[KQRBNP]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBN])?|[O0]-[O0](?:-[O0])?/.source;
const COUNT = /\d{1,3}(?:[,._'’\u00a0\u202f]\d{3})+(?!\d)|\d+/.source;
/** A move, then marks or a word such as `nodes`, then its count. */
const BRANCH = new RegExp(
  `(?<![\\w/])(${MOVE})(?:[+#]|ep)?(?![\\w/])[^\\w/]*(?:[a-z]+[^\\w/]+)?(${COUNT})(?!\\w)`,
  "i",
);
const TOTAL = new RegExp(`^\\W*(?:nodes|total)(?! moves)[a-z :=]*(${COUNT})`, "i");
/** What a terminal shows around a divide, and has something like a move in it. */
const OTHER_LINE = /\b(?:position|fen|bestmove|pv)\b|\w\/\w+\/\w/i;
const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;

/** A move in either divide. */
export interface Row {
  /** As UCI writes it; or as it was pasted, if it is not legal. */
  name: string;
  san?: string;
  ours?: bigint;
  theirs?: bigint;
  /** How the two differ, if they do. */
  difference?: string;
}

function parseCount(text: string): bigint {
  return BigInt(text.replace(/\D/g, ""));
}

function readDivide(text: string): { counts: [string, bigint][]; total?: bigint } {
  if (text.length > MAX_CHARACTERS) throw new Error(`A divide may have up to ${counted(MAX_CHARACTERS, "character")}.`);
  const counts: [string, bigint][] = [];
  let total: bigint | undefined;
  for (const line of text.replace(COLOUR_CODE, "").split(/[\r\n]+/)) {
    const [, move, count] = (!OTHER_LINE.test(line) && BRANCH.exec(line)) || [];
    const [, sum] = TOTAL.exec(line) ?? [];
    if (move && count) counts.push([move, parseCount(count)]);
    else if (sum) total = parseCount(sum);
  }
  if (counts.length > MAX_MOVES) throw new Error(`${counted(counts.length, "move")} are more than one divide has.`);
  if (counts.length === 0) throw new Error("No line has a move and its count, such as “e2e4: 600”.");
  return { counts, total };
}

function legalSan(fen: string, text: string): string | undefined {
  try {
    return new Chess(fen).move(text).san;
  } catch {
    return undefined;
  }
}

function whyIllegal(fen: string, text: string): string {
  const [from, to] = (text.toLowerCase().match(/[a-h][1-8]/g) ?? []).map((name) =>
    SQUARES.find((square) => square === name),
  );
  const refusal = from && viewPiece(fen, from)?.refusals.find(({ square }) => square === to);
  return `Not legal. ${refusal ? refusalText(new Chess(fen), refusal) : ""}`.trim();
}

function differenceOf({ ours = 0n, theirs }: Row): string | undefined {
  if (theirs === undefined) return "Missing";
  return theirs === ours
    ? undefined
    : `${theirs > ours ? "+" : "−"}${grouped(theirs > ours ? theirs - ours : ours - theirs)}`;
}

/** Our divide alone. */
export function rowsOf(branches: Branch[]): Row[] {
  return branches.map(({ lan, san, nodes }) => ({ name: lan, san, ours: nodes }));
}

/** Both divides, with the moves that differ first. It throws if the text is no divide. */
export function compareDivides(fen: string, branches: Branch[], text: string): { rows: Row[]; summary: string } {
  const { counts, total } = readDivide(text);
  const [legal, extra] = [rowsOf(branches), [] as Row[]];
  for (const [name, theirs] of counts) {
    const san = legalSan(fen, name);
    const row = legal.find((row) => row.san === san);
    if (row && row.theirs === undefined) row.theirs = theirs;
    else extra.push({ name, theirs, difference: row ? "Listed twice" : whyIllegal(fen, name) });
  }
  const groups = Object.groupBy(
    legal.map((row) => ({ ...row, difference: differenceOf(row) })),
    (row) => (row.difference ? "differing" : "equal"),
  );
  const differing = [...extra, ...(groups.differing ?? [])];
  const sum = counts.reduce((sum, [, count]) => sum + count, 0n);
  const verdict =
    differing.length > 0
      ? `${counted(differing.length, "move")} ${differing.length === 1 ? "differs" : "differ"}.`
      : "All moves agree.";
  const doubt =
    total === undefined || total === sum
      ? ""
      : ` The pasted total is ${grouped(total)}, but its moves add up to ${grouped(sum)}.`;
  return { rows: [...differing, ...(groups.equal ?? [])], summary: verdict + doubt };
}
