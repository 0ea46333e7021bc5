import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { breakdown, Chess, DEFAULT_POSITION, divide, perft, search } from "schlagwerk";
import { CHESS960, KIWIPETE, suite } from "./support.ts";

test("perft gives the counts of the built-in suites", () => {
  const names = readdirSync(new URL("../../../workbench/suites", import.meta.url));
  const cases = names.flatMap(suite).filter(({ nodes }) => nodes < 2e8);
  assert.ok(cases.length > 300);
  for (const { fen, depth, nodes } of cases) assert.equal(perft(fen, depth), nodes, `depth ${depth} of ${fen}`);
});

test("a deep perft merges positions in any memory, and tells its progress", () => {
  for (const hashMib of [undefined, 1]) {
    const shares: number[] = [];
    assert.equal(perft(DEFAULT_POSITION, 7, { hashMib, onProgress: (share) => shares.push(share) }), 3_195_901_860n);
    assert.ok(shares.length > 1 && shares.every((share) => share >= 0 && share <= 1));
  }
});

test("a divide has each move's perft", () => {
  for (const game of [new Chess(KIWIPETE), new Chess(CHESS960)]) {
    const branches = divide(game, 3);
    assert.deepEqual(branches.map(({ san }) => san).sort(), game.moves().sort());
    for (const { lan, nodes } of branches) {
      game.move(lan);
      assert.equal(nodes, BigInt(game.perft(2)));
      game.undo();
    }
  }
});

test("the breakdown adds up", () => {
  const { total, terms, pieces } = breakdown(KIWIPETE);
  const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b);
  for (const { value, parts } of pieces) assert.equal(value, sum(Object.values(parts)));
  assert.equal(
    total,
    sum([...pieces.map(({ color, value }) => (color === "w" ? value : -value)), ...Object.values(terms)]),
  );
  assert.equal(pieces.length, 32);
});

test("the search finds a mate, and knows when there is no move", () => {
  const { lines } = search("6k1/5ppp/8/8/8/8/8/R3K3 w", { depth: 5, lines: 2 });
  assert.partialDeepStrictEqual(lines[0], { mate: 1, centipawns: null, san: ["Ra8#"], lan: ["a1a8"] });
  assert.equal(lines.length, 2);
  assert.deepEqual(search("R5k1/5ppp/8/8/8/8/8/4K3 b", { depth: 3 }).lines[0].san, []);
});

test("the search sees a repetition in the game's moves", () => {
  const game = new Chess();
  game.loadPgn('[FEN "7k/8/8/8/8/8/QR6/K5n1 w - - 0 1"] 1. Kb1 Nh3 2. Ka1 Ng1 3. Kb1 Nh3 4. Ka1');
  assert.partialDeepStrictEqual(search(game, { depth: 6, fresh: true }).lines[0], { centipawns: 0, san: ["Ng1"] });
});

test("the search keeps to its limits, and a fresh one repeats itself", () => {
  const depths: number[] = [];
  const run = (): number =>
    search(KIWIPETE, { depth: 7, fresh: true, onProgress: ({ depth }) => depths.push(depth) }).nodes;
  assert.equal(run(), run());
  assert.deepEqual([...new Set(depths)], [1, 2, 3, 4, 5, 6, 7]);
  assert.ok(search(KIWIPETE, { nodes: 5000 }).nodes <= 5000);
  const { milliseconds } = search(KIWIPETE, { milliseconds: 50 });
  assert.ok(milliseconds >= 40 && milliseconds < 2000, `${milliseconds} ms`);
  assert.equal(search(KIWIPETE, { level: 1 }).depth, 1);
});

test("a weak level errs differently in each run of a program", () => {
  const program = `require("schlagwerk").search("${KIWIPETE}", { level: 1, lines: 20 }).lines.map((line) => line.centipawns)`;
  const runs = [1, 2, 3].map(() => execFileSync(process.execPath, ["-p", program], { encoding: "utf8" }));
  assert.ok(new Set(runs).size > 1);
});

test("a listener stops a job by throwing, and the engine works on", () => {
  const stop = (): never => {
    throw new Error("enough");
  };
  assert.throws(() => perft(DEFAULT_POSITION, 9, { onProgress: stop }), /enough/);
  assert.throws(() => search(KIWIPETE, { depth: 100, onProgress: stop }), /enough/);
  assert.throws(() => perft(DEFAULT_POSITION, 9, { onProgress: () => perft(KIWIPETE, 3) }), /cannot start while/);
  assert.throws(() => search(KIWIPETE, { onProgress: () => search(KIWIPETE) }), /cannot start while/);
  assert.equal(perft(KIWIPETE, 3), 97862n);
  assert.equal(search(KIWIPETE, { depth: 2 }).depth, 2);
});

test("bad arguments are refused with their cause", () => {
  for (const depth of [-1, 1.5, 256, Number.NaN, "3"]) {
    assert.throws(() => perft(KIWIPETE, depth as number), /depth must be a whole number from 0 to 255/);
  }
  assert.throws(() => perft(undefined as unknown as string, 1), /FEN must be a string/);
  assert.throws(() => breakdown("k7/8/8/8/8/8/8/R6K w"), /side not to move is in check/);
  assert.throws(() => search(KIWIPETE, { level: 21 }), /level must be/);
  assert.throws(() => search(KIWIPETE, { milliseconds: -1 }), /milliseconds must be/);
  assert.throws(() => divide(KIWIPETE, 1, { hashMib: 1e6 }), /hashMib must be/);
});
