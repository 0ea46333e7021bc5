// The same calls on both libraries, in seeded random games.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as theirs from "chess.js";
import * as ours from "schlagwerk";
import { Dice, KIWIPETE } from "./support.ts";

/** What both classes have. That both fit is a check of the types, too. */
type Game = Pick<ours.Chess, keyof theirs.Chess>;

const ROLES = ["p", "n", "b", "r", "q", "k"] as const;
const GAMES = Number(process.env.GAMES ?? 12);
const STARTS = [
  ours.DEFAULT_POSITION,
  KIWIPETE,
  "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
  "4k3/pppppppp/8/1P1P1P1P/p1p1p1p1/8/PPPPPPPP/4K3 w - - 0 1",
  "1q1qk1q1/q2q3q/8/8/8/8/Q2Q3Q/1Q1QK1Q1 w - - 0 1",
  "7k/8/8/8/8/2b5/8/K5N1 w - - 80 70",
];

class Pair {
  readonly ours: ours.Chess;
  readonly theirs: theirs.Chess;

  constructor(fen: string) {
    this.ours = new ours.Chess(fen);
    this.theirs = new theirs.Chess(fen);
  }

  /** Makes a call on both, and returns what they agree on. The copies have no prototypes to differ in. */
  same<Answer>(call: (game: Game) => Answer): Answer {
    const context = `${call} in ${this.theirs.fen()}`;
    const answer = call(this.ours);
    assert.deepEqual(structuredClone(answer), structuredClone(call(this.theirs)), context);
    return answer;
  }

  comparePosition(dice: Dice): void {
    const [square, color] = [dice.pick(ours.SQUARES), dice.pick(["w", "b"] as const)];
    const type = dice.pick(ROLES);
    this.same((game) => [game.fen(), game.fen({ forceEnpassantSquare: true }), game.turn(), game.moveNumber()]);
    this.same((game) => [game.board(), game.ascii(), game.get(square), game.findPiece({ type, color })]);
    this.same((game) => [game.attackers(square), game.attackers(square, color), game.isAttacked(square, color)]);
    this.same((game) => [game.isCheck(), game.isCheckmate(), game.isStalemate(), game.isDrawByFiftyMoves()]);
    this.same((game) => [game.getCastlingRights(color), game.squareColor(square)]);
  }

  compareMoves(dice: Dice): string[] {
    const [square, piece] = [dice.pick(ours.SQUARES), dice.pick(ROLES)];
    this.same((game) => [game.moves({ square, verbose: true }), game.moves({ piece })]);
    return this.same((game) => game.moves());
  }
}

test("the constants are the same", () => {
  const constants = Object.entries(theirs).filter(([name]) => name === name.toUpperCase());
  assert.ok(constants.length > 10);
  assert.partialDeepStrictEqual({ ...ours }, Object.fromEntries(constants));
});

test("random games are the same, move by move and as PGN", () => {
  const flags = new Set<string>();
  for (let seed = 0; seed < GAMES; seed++) {
    const dice = new Dice(seed);
    const pair = new Pair(STARTS[seed % STARTS.length] ?? "");
    for (let ply = 0; ply < 100; ply++) {
      pair.comparePosition(dice);
      const sans = pair.compareMoves(dice);
      pair.same((game) => [game.isInsufficientMaterial(), game.isThreefoldRepetition(), game.isGameOver()]);
      if (sans.length === 0) break;
      if (dice.below(20) === 0) pair.same((game) => game.moves({ verbose: true }));
      if (dice.below(10) === 0) pair.same((game) => game.setComment(`on ply ${ply}`));
      const moves = pair.ours.moves({ verbose: true });
      const rare = moves.filter((move) => /[ekq]/.test(move.flags));
      const { san, lan, from, to, promotion = "q" } = dice.pick(rare.length > 0 && dice.below(2) ? rare : moves);
      const move = dice.pick([san, lan, { from, to, promotion }]);
      flags.add(pair.same((game) => game.move(move, { strict: move === san })).flags);
      if (dice.below(8) === 0) pair.same((game) => game.undo());
    }
    pair.same((game) => [
      game.setHeader("Opening", "Random"),
      game.setHeader("WhiteElo", "1"),
      game.removeHeader("Date"),
    ]);
    const pgn = pair.same((game) => game.pgn());
    pair.same((game) => [game.history(), game.getComments(), game.header()]);
    pair.same((game) => [game.loadPgn(pgn), game.history()]);
    pair.same((game) => [game.fen(), game.getHeaders(), game.getComments(), game.history({ verbose: true })]);
    pair.same((game) => [game.removeComments(), game.pgn({ maxWidth: 5 + 3 * seed, newline: "\r\n" })]);
  }
  assert.deepEqual([...flags].sort(), ["b", "c", "cp", "e", "k", "n", "np", "q"]);
});

test("edited boards are the same, with a king missing or left in check", () => {
  let invalid = 0;
  for (let seed = 0; seed < 3 * GAMES; seed++) {
    const dice = new Dice(seed);
    const pair = new Pair(dice.pick(STARTS));
    for (const color of ["w", "b"] as const) {
      const [king] = pair.ours.findPiece({ type: "k", color });
      if (king && dice.below(2)) pair.same((game) => game.remove(king));
    }
    for (let edit = 0; edit < 6; edit++) {
      const piece = { type: dice.pick(ROLES), color: dice.pick(["w", "b"] as const) };
      const square = dice.pick(ours.SQUARES.slice(8, 56));
      pair.same((game) => game.put(piece, square));
      pair.same((game) => game.setCastlingRights(piece.color, { k: edit % 2 === 0, q: true }));
    }
    invalid += Number(!ours.validateFen(pair.ours.fen()).ok);
    for (let ply = 0; ply < 20; ply++) {
      pair.comparePosition(dice);
      const all = pair.ours.moves({ verbose: true });
      // chess.js goes on looking for checks on the square of a king that has been taken.
      const moves = all.filter((move) => move.captured !== "k");
      if (moves.length === all.length) pair.compareMoves(dice);
      if (moves.length === 0) break;
      const { san, lan, from, to, promotion } = dice.pick(moves);
      const move = dice.pick([san, lan, { from, to, promotion }]);
      pair.same((game) => game.move(move));
    }
  }
  assert.ok(invalid > GAMES, `only ${invalid} boards were invalid`);
});

test("a repetition counts as in chess.js, and is forgotten with its move", () => {
  const pair = new Pair(ours.DEFAULT_POSITION);
  const verdicts = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ").map((san) => {
    pair.same((game) => game.move(san));
    return pair.same((game) => game.isThreefoldRepetition());
  });
  assert.deepEqual(verdicts, [...Array(7).fill(false), true]);
  pair.same((game) => [game.undo(), game.isDraw(), game.move(null), game.setTurn("b"), game.history()]);
});
