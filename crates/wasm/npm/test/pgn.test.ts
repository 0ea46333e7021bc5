import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess, DEFAULT_POSITION, readGames } from "schlagwerk/rules";

function loaded(pgn: string, options?: { strict: boolean }): Chess {
  const game = new Chess();
  game.loadPgn(pgn, options);
  return game;
}

test("PGN is read as people paste it", () => {
  const game = loaded(
    '\ufeff\r\n[White "Hübner"]\r\n\r\n\r\n1.e4! $1 {a} {b} e5 (1...c5) 2.♘f3 ; the knight\r\n1-0\r\n',
  );
  assert.deepEqual(game.history(), ["e4", "e5", "Nf3"]);
  assert.partialDeepStrictEqual(game.getHeaders(), { White: "Hübner", Result: "1-0" });
  assert.deepEqual(
    game.getComments().map(({ comment }) => comment),
    ["a b", "the knight"],
  );
  assert.equal(loaded(" \n").fen(), DEFAULT_POSITION);
});

test("bad PGN is refused with its line and cause, and leaves the game alone", () => {
  const game = loaded("1. d4");
  const faults: [unknown, RegExp][] = [
    ["1. e4 e5\n2. Ke3", /line 2: illegal move 'Ke3'/],
    ["1. e4 {never closed", /never closed/],
    ["Dear reader", /there is no game/],
    ["1. e4 *\n\n1. d4 *", /line 3: a second game/],
    ['[FEN "8/8 w"] *', /bad FEN tag/],
    ['[Variant "Atomic"] 1. e4 *', /not standard chess/],
    [" ".repeat(65 << 20), /longer than 64 MiB/],
    [undefined, /must be a string/],
  ];
  for (const [pgn, cause] of faults) assert.throws(() => game.loadPgn(pgn as string), cause);
  assert.deepEqual(game.history(), ["d4"]);
});

test("strict reading insists on SAN", () => {
  assert.equal(loaded("1.e4 e5 2.Nf3!?{good} *", { strict: true }).moveNumber(), 2);
  assert.throws(() => loaded("1. e4 e5 2. Ng1-f3 *", { strict: true }), /Nf3 is not in strict SAN/);
});

test("text in tags and comments stays text", () => {
  const game = loaded("1. e4 ; a } brace");
  game.setHeader("White", 'A "B" \\ C');
  game.move("e5");
  game.setComment("} 2. Ke2 { } 2... Ke7 {");
  for (const maxWidth of [0, 12]) {
    const copy = loaded(game.pgn({ maxWidth }));
    assert.equal(copy.getHeaders().White, 'A "B" \\ C');
    assert.deepEqual(copy.history(), ["e4", "e5"]);
    assert.equal(copy.getComment(), "] 2. Ke2 [ ] 2... Ke7 [");
  }
});

test("a loaded game can be edited, played on and taken back", () => {
  const game = loaded("1. e4 a6 2. e5 d5");
  assert.equal(game.move("exd6").isEnPassant(), true);
  const edited = loaded("1. e4");
  edited.remove("d8");
  assert.deepEqual([edited.history(), edited.get("d8")], [["e4"], undefined]);
  assert.equal(loaded("1. e4 e5").undo()?.san, "e5");
});

test("readGames gives each game of a file, and tells of the bad ones", () => {
  const file = '[White "É"]\n\n1. e4 {é} 1-0\n\n[White "B"]\n\n1. e5 *\n\n[White "C"]\n\n1. d4 d5 0-1\n';
  assert.throws(() => readGames(file), /line 7: illegal move 'e5'/);
  for (const input of [file, Buffer.from(file)]) {
    const errors: Error[] = [];
    const games = readGames(input, { onError: (error) => errors.push(error) });
    const facts = games.map((game) => [game.getHeaders().White, game.history(), game.getComment()]);
    assert.deepEqual(facts, [
      ["É", ["e4"], "é"],
      ["C", ["d4", "d5"], undefined],
    ]);
    assert.equal(errors.length, 1);
  }
  assert.deepEqual(readGames(""), []);
});
