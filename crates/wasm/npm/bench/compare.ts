// `[BENCH_PGN=games.pgn] node compare.ts` times the package beside chess.js and chessops, and prints the rows as JSON.
import { readFileSync } from "node:fs";
import * as chessJs from "chess.js";
import { Chess as OpsChess } from "chessops/chess";
import { perft as opsPerft } from "chessops/debug";
import { makeFen, parseFen } from "chessops/fen";
import { parsePgn, startingPosition } from "chessops/pgn";
import { parseSan } from "chessops/san";
import * as ours from "schlagwerk";
import { Dice, KIWIPETE } from "../test/support.ts";

const ROUNDS = 5;

type Game = Pick<ours.Chess, keyof chessJs.Chess>;
type Library = { Chess: new (fen?: string) => Game };
/** Does some work, and returns what the libraries must agree on. */
type Work = () => unknown;

function randomGames(): string {
  const dice = new Dice(1);
  const play = (): string => {
    const game = new ours.Chess();
    for (let ply = 0; ply < 80 && !game.isGameOver(); ply++) game.move(dice.pick(game.moves()));
    return game.pgn();
  };
  return Array.from({ length: 1600 }, play).join("\n\n");
}

const file = process.env.BENCH_PGN ? readFileSync(process.env.BENCH_PGN, "utf8").slice(0, 1 << 20) : randomGames();
// The last game may have been cut.
const texts = file.split(/^(?=\[Event )/m).slice(0, -1);
const commented = texts.join("");
const bare = commented.replace(/ \{[^}]*\}( \d+\.\.\.)?/g, "");
const allMoves = ours.readGames(commented).flatMap((game) => game.history({ verbose: true }));
const moves = allMoves.filter((_, index) => index % Math.ceil(allMoves.length / 1000) === 0);

/** The shortest time of each work in seconds, over alternating runs. */
function race(works: (Work | undefined)[]): (number | undefined)[] {
  const answers = new Set(works.flatMap((work) => (work ? [String(work())] : [])));
  if (answers.size > 1) throw new Error(`the libraries disagree on ${works[0]}`);
  const time = (work: Work): number => {
    const start = performance.now();
    let runs = 0;
    for (; runs === 0 || performance.now() - start < 30; runs++) work();
    return (performance.now() - start) / 1000 / runs;
  };
  const rounds = Array.from({ length: ROUNDS }, () => works.map((work) => (work ? time(work) : 0)));
  return works.map((work, side) => work && Math.min(...rounds.map((round) => round[side] ?? 0)));
}

/** The time of one call on a position of the games, each in a `Chess` of its own. */
function perPosition(call: (game: Game, move: ours.Move) => unknown): (number | undefined)[] {
  const work = ({ Chess }: Library): Work => {
    const cases = moves.map((move) => ({ game: new Chess(move.before), move }));
    return () => cases.map(({ game, move }) => call(game, move));
  };
  return race([work(ours), work(chessJs)]).map((seconds) => seconds && seconds / moves.length);
}

function walk(game: Game, depth: number): number {
  let leaves = 0;
  for (const san of game.moves()) {
    game.move(san);
    leaves += depth > 1 ? walk(game, depth - 1) : 1;
    game.undo();
  }
  return leaves;
}

function loadEach({ Chess }: Library, pgn: string, read: (game: Game) => unknown): Work {
  const games = pgn.split(/^(?=\[Event )/m);
  return () =>
    games.map((text) => {
      const game = new Chess();
      game.loadPgn(text);
      return read(game);
    });
}

function opsReplay(pgn: string, read: (position: OpsChess, sans: string[]) => unknown): Work {
  return () =>
    parsePgn(pgn).map((game) => {
      const [position, sans] = [startingPosition(game.headers).unwrap(), [] as string[]];
      for (const { san } of game.moves.mainline()) {
        const move = parseSan(position, san);
        if (!move) throw new Error(`chessops refuses ${san}`);
        position.play(move);
        sans.push(san);
      }
      return read(position, sans);
    });
}

function replay(pgn: string): (number | undefined)[] {
  const [ourWork, theirWork] = [ours, chessJs].map((library) => loadEach(library, pgn, (game) => game.fen()));
  return race([ourWork, theirWork, opsReplay(pgn, (position) => makeFen(position.toSetup()))]);
}

function count(fen: string, depth: number): (number | undefined)[] {
  return race([
    () => ours.perft(fen, depth),
    undefined,
    () => opsPerft(OpsChess.fromSetup(parseFen(fen).unwrap()).unwrap(), depth),
  ]);
}

const rows = {
  "`moves()`": perPosition((game) => game.moves()),
  "`moves({ verbose: true })`": perPosition((game) => game.moves({ verbose: true }).length),
  "`move(san)` and `undo()`": perPosition((game, { san }) => [game.move(san).after, game.undo()?.san]),
  "`move({ from, to })` and `undo()`": perPosition((game, move) => [game.move(move).after, game.undo()?.san]),
  "`moves`, `move` and `undo`, two plies of Kiwipete": race(
    [ours, chessJs].map(
      ({ Chess }: Library) =>
        () =>
          walk(new Chess(KIWIPETE), 2),
    ),
  ),
  "`isGameOver()`": perPosition((game) => game.isGameOver()),
  "`load` and `fen`": perPosition((game, { before }) => [game.load(before), game.fen()]),
  "`board()`": perPosition((game) => game.board().length),
  "`get`": perPosition((game, { from }) => game.get(from)?.type),
  "`loadPgn` of one game": replay(texts[0] ?? ""),
  "`loadPgn` of 1 MB of games": replay(commented),
  "The same games without comments": replay(bare),
  "1 MB, and each game's `history()`": race([
    ...[ours, chessJs].map((library) => loadEach(library, commented, (game) => game.history())),
    opsReplay(commented, (_, sans) => sans),
  ]),
  "`perft` 2 of Kiwipete": count(KIWIPETE, 2),
  "`perft` 4 of Kiwipete": count(KIWIPETE, 4),
  "`perft` 5 of a rook ending": count("8/1r3kp1/5p2/p6p/P1R4P/5PK1/6P1/8 w - - 0 40", 5),
};
console.log(JSON.stringify(rows));
