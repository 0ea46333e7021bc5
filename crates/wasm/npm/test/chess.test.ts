// Where Chess goes beyond chess.js, and what it refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess, DEFAULT_POSITION, SQUARES, validateFen, viewPiece } from "schlagwerk/rules";
import { CHESS960, Dice, KIWIPETE, squares } from "./support.ts";

test("a bad FEN is refused with its cause, and leaves the game alone", () => {
  const game = new Chess(KIWIPETE);
  const faults: [unknown, RegExp][] = [
    ["", /empty input/],
    ["8/8/8/8/8/8/8/K7 w - - 0 1", /no black king/],
    ["k7/8/8/8/8/8/7K w - - 0 1", /7 ranks/],
    ["k7/8/8/8/8/8/8/P6K w - - 0 1", /pawn on back rank at a1/],
    ["k7/8/8/8/8/8/8/7K x - - 0 1", /side to move/],
    [null, /must be a string, not null/],
    [{}, /must be a string/],
  ];
  for (const [fen, cause] of faults) {
    assert.throws(() => game.load(fen as string), cause);
    assert.match(validateFen(fen as string).error ?? "", cause);
  }
  assert.equal(game.fen(), KIWIPETE);
});

test("a FEN is read as people paste it", () => {
  assert.equal(new Chess(`\ufeff "${KIWIPETE}"\r\n`).fen(), KIWIPETE);
  assert.equal(new Chess("k7/8/8/8/8/8/8/7K b").fen(), "k7/8/8/8/8/8/8/7K b - - 0 1");
  assert.match(validateFen("k7/8/8/8/8/8/8/7K b").error ?? "", /2 fields/);
  assert.match(validateFen("k7/8/8/8/8/8/8/7K w K - 0 1").note ?? "", /castling right for h1/);
});

test("a bad move is refused, and leaves the game alone", () => {
  const game = new Chess("4k3/P7/8/8/8/8/8/RN2KN2 w - - 0 1");
  const moves = [
    "",
    "Nd2",
    "a8",
    "a7a8",
    "Ke3",
    "♞",
    undefined,
    7,
    {},
    { from: "a7", to: "a8" },
    { from: "e1", to: "z9" },
  ];
  for (const move of moves) assert.throws(() => game.move(move as string), /^Error: Invalid move: /);
  assert.throws(() => game.move("b1d2", { strict: true }), /Invalid move: b1d2/);
  assert.equal(game.move("a8=Q").san, "a8=Q+");
  assert.throws(() => game.move(null), /not allowed when in check/);
  assert.deepEqual(game.history(), ["a8=Q+"]);
});

test("Chess960 castles, and keeps its rights through FEN and PGN", () => {
  const game = new Chess("rk2r3/4p3/8/8/8/8/8/RK2R3 w KQkq - 0 1", { chess960: true });
  assert.equal(game.fen(), "rk2r3/4p3/8/8/8/8/8/RK2R3 w EAea - 0 1");
  assert.equal(game.move("O-O").lan, "b1e1");
  assert.equal(game.fen(), "rk2r3/4p3/8/8/8/8/8/R4RK1 b ea - 1 1");
  const copy = new Chess();
  copy.loadPgn(game.pgn());
  assert.equal(copy.fen(), game.fen());
  assert.equal(new Chess(CHESS960).perft(3), 12189);
});

test("mangled text is read or refused, and never makes WebAssembly trap", () => {
  const dice = new Dice(1);
  const mangled = (text: string): string => {
    const letters = [...text];
    for (let count = 1 + dice.below(4); count > 0; count--) {
      letters.splice(
        dice.below(letters.length),
        dice.below(2),
        dice.pick([...'kKpPrRq18/ -wbae36{}()[]"é\0\n', "\ud800", ""]),
      );
    }
    return letters.join("");
  };
  const [game, outcomes] = [new Chess(), { read: 0, refused: 0 }];
  const pgn = `[FEN "${KIWIPETE}"]\n1. a4 {é} bxa3 (1... O-O-O) 2. O-O ; so\n2... axb2 3. Kh1 bxa1=Q *`;
  const calls = [
    () =>
      game.load(mangled(dice.pick([KIWIPETE, CHESS960, game.fen()])), {
        skipValidation: true,
        chess960: !dice.below(2),
      }),
    () => game.loadPgn(mangled(pgn), { strict: !dice.below(4) }),
    () => game.move(mangled(dice.pick(game.moves()) ?? "")),
    () => game.move(dice.pick(game.moves({ verbose: true }))),
    () => game.put({ type: dice.pick(["k", "p", "r"]), color: dice.pick(["w", "b"]) }, dice.pick(SQUARES)),
    () => [game.pgn(), game.isGameOver(), game.perft(2), viewPiece(game, dice.pick(SQUARES))],
  ];
  for (let round = 0; round < Number(process.env.ROUNDS ?? 10_000); round++) {
    try {
      dice.pick(calls)();
      outcomes.read++;
    } catch (error) {
      assert.match(String(error), /^Error: (Invalid (FEN|PGN|move): |Null move)/);
      outcomes.refused++;
    }
  }
  assert.ok(outcomes.read > 1000 && outcomes.refused > 1000);
});

test("games do not disturb each other, and work behind a proxy", () => {
  const [first, second] = [new Chess(), new Proxy(new Chess(KIWIPETE), {})];
  first.move("e4");
  assert.equal(second.moves().length, 48);
  second.move("O-O");
  assert.equal(first.move("e5").after, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
  assert.equal(second.undo()?.before, KIWIPETE);
});

test("dropped games leave nothing in WebAssembly's memory", () => {
  const before = process.memoryUsage().external;
  for (let count = 0; count < 30_000; count++) new Chess(KIWIPETE).move("O-O");
  assert.ok(process.memoryUsage().external - before < 1 << 20);
});

test("the hash is of the position, whatever led to it", () => {
  const hashAfter = (moves: string): string => {
    const game = new Chess();
    game.loadPgn(moves);
    return game.hash();
  };
  assert.equal(hashAfter("1. Nf3 Nf6 2. Nc3"), hashAfter("1. Nc3 Nf6 2. Nf3"));
  assert.notEqual(hashAfter("1. Nf3 Nf6 2. Ng1 --"), hashAfter("1. Nf3 Nf6 2. Ng1"));
});

test("a piece's view says why a reachable square is not valid", () => {
  const cases = [
    ["4r2k/8/8/8/8/8/4N3/4K3 w", "e2", "c3", "pin", "e8"],
    ["3r3k/8/8/1PpP4/8/8/8/3K4 w - c6", "d5", "c6", "pin", "d8"],
    ["4r2k/8/8/8/8/8/1N6/4K3 w", "b2", "d3", "check", "e8"],
    ["4r2k/8/8/8/8/8/4K3/8 w", "e2", "e1", "attacked", "e8"],
    ["4r2k/8/8/8/8/8/8/R3K3 w Q", "e1", "c1", "castling-in-check", "e8"],
    ["2rr3k/8/8/8/8/8/8/R3K3 w Q", "e1", "c1", "castling-attacked", "c8 d8"],
    ["4r2k/8/8/8/8/8/8/4K3 w", "e8", "e1", "king", "e1"],
  ] as const;
  for (const [fen, from, square, reason, by] of cases) {
    const refusal = viewPiece(fen, from)?.refusals.find((refusal) => refusal.square === square);
    assert.deepEqual(refusal, { square, reason, by: squares(by) }, fen);
  }
});

test("a piece's valid squares are the targets of its moves", () => {
  const game = new Chess(KIWIPETE);
  for (const { square } of game
    .board()
    .flat()
    .filter((piece) => piece?.color === "w")
    .filter((piece) => !!piece)) {
    const targets = game.moves({ square, verbose: true }).map((move) => move.to);
    assert.deepEqual(viewPiece(game, square)?.valid.sort(), targets.sort());
  }
  assert.equal(viewPiece(DEFAULT_POSITION, "e4"), undefined);
  assert.throws(() => viewPiece(DEFAULT_POSITION, "e9" as "e4"), /Invalid square: e9/);
});
