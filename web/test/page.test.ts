import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Chess } from "chess.js";
import type { Page } from "playwright-core";
import { button, hasFen, KIWIPETE, marked, PHONE, serve, shows, square } from "./browser.ts";

const { open, close } = await serve("web");
after(close);

const PINNED = "4r2k/8/8/8/8/8/4R3/4K3 w - - 0 1";
const MARKUP = "<img src=x onerror=alert(1)>";

async function load(page: Page, text: string): Promise<void> {
  await page.getByLabel("FEN or PGN").fill(text);
  await button(page, "Load").click();
}

/** chess.js's divide, as Stockfish would print it, after a change to the counts. */
function divideText(fen: string, depth: number, spoil: (counts: Map<string, number>) => void): string {
  const moves = new Chess(fen).moves({ verbose: true });
  const counts = new Map(moves.map(({ lan, after }) => [lan, depth > 1 ? new Chess(after).perft(depth - 1) : 1]));
  spoil(counts);
  return `\ufeffposition fen ${fen}\r\n${[...counts].map(([lan, count]) => `${lan}: ${count}\r\n`).join("")}\r\n`;
}

test("a position is set up by FEN, PGN or a UCI command, and is kept in the address", async (context) => {
  const page = await open(context, { tab: "setup" });
  await load(page, `\ufeff${KIWIPETE}\r\n`);
  await hasFen(page, KIWIPETE);
  await load(page, "position startpos moves d2d4");
  await hasFen(page, "rnbqkbnr/pppppppp/8/8/3P4");
  await load(page, "4k3/8/8/8/8/8/8/RK6 w Q");
  await shows(page.getByRole("status"), "castling right for a1");
  await page.getByLabel("Chess960").check();
  await load(page, "4k3/8/8/8/8/8/8/RK6 w Q");
  await hasFen(page, "4k3/8/8/8/8/8/8/RK6 w A");

  await load(page, `[White "${MARKUP}"]\r\n\r\n1. f3 e5 2. g4 {oh} Qh4# 0-1\r\n\r\n1. e4 *`);
  await shows(page.getByRole("status"), `${MARKUP} – ?, 0-1. This is the first of 2 games.`);
  await shows(page.getByLabel("State of the game"), "Checkmate: Black wins");
  await button(page, "e5").click();
  await page.waitForURL(/ply=2/);
  await page.reload();
  await hasFen(page, "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w");
  await button(page, "Last move").click();
  await shows(page.getByLabel("State of the game"), "Checkmate");
});

test("bad text and a bad address are refused with their cause, as text", async (context) => {
  const page = await open(context, { tab: "setup", moves: `e4 ${MARKUP}` });
  await shows(page.getByRole("alert"), "The address cannot be read. Invalid move: <img");
  const faults = [
    ["", "Paste a FEN"],
    ["8/8/8 w", "3 ranks"],
    ["8/8/8/8/8/8/8/K7 w", "no black king"],
    ["1. e4 e5\n2. Ke3", "line 2: illegal move 'Ke3'"],
    [MARKUP, "there is no game"],
    ["Nf3 Nf6 Ng1 Ng8 ".repeat(1300), "up to 5000 plies"],
  ];
  for (const [text = "", cause = ""] of faults) {
    await load(page, text);
    await shows(page.getByRole("alert"), cause);
  }
  await page.getByLabel("Move", { exact: true }).fill("e5");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "Invalid move: e5");
  await hasFen(page, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w");
  assert.equal(await page.locator("img").count(), 0);
});

test("a position is set up by dragging, clicking and typing", async (context) => {
  const page = await open(context, { tab: "setup" });
  await button(page, "Empty board").click();
  await shows(page.getByLabel("State of the game"), "no white king");
  await button(page, "White king").dragTo(square(page, "d4"));
  await square(page, "d4").dragTo(square(page, "e1"));
  await button(page, "White rook").click();
  for (const name of ["a1", "h1"]) await square(page, name).click();
  await square(page, "a1").dragTo(page.getByRole("heading", { name: "Schlagwerk" }));
  await square(page, "e8").press("k");
  await square(page, "a7").press("q");
  await square(page, "a7").press("Delete");
  await page.getByLabel("White O-O", { exact: true }).check();
  await page.getByLabel("Black to move").check();
  await hasFen(page, "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
  assert.ok(await page.getByLabel("Black O-O", { exact: true }).isDisabled());
});

test("a piece shows its reachable squares, its valid ones, and why they differ", async (context) => {
  const page = await open(context, { fen: PINNED });
  await square(page, "e2").click();
  await shows(page.getByLabel("Reachable"), "Reachable: 13");
  assert.deepEqual(await marked(page, "valid"), ["e3", "e4", "e5", "e6", "e7", "e8"]);
  assert.deepEqual(await marked(page, "refused"), ["a2", "b2", "c2", "d2", "f2", "g2", "h2"]);
  assert.deepEqual(await marked(page, "culprit"), ["e8"]);
  await shows(page.getByLabel("Why they differ"), "expose its king to the rook on e8");
  await square(page, "e2").dragTo(square(page, "a2"));
  await square(page, "e2").dragTo(square(page, "e8"));
  await hasFen(page, "4R2k/8/8/8/8/8/8/4K3 b");
});

test("the keyboard alone plays a move, promotes, steps back and opens a tab", async (context) => {
  const page = await open(context, { fen: "7k/4P3/8/8/8/8/8/4K3 w" });
  const press = async (keys: string): Promise<void> => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await hasFen(page, "7k");
  await press(`Tab ${"ArrowUp ".repeat(5)}Enter ArrowUp Enter`);
  await page.getByRole("dialog").waitFor();
  await press("Tab Enter");
  await hasFen(page, "4R2k");
  await press("Tab ArrowLeft");
  await hasFen(page, "7k");
  await page.getByRole("tab", { name: "Piece" }).press("ArrowRight");
  await page.getByLabel("Balance").waitFor();
});

test("each piece shows its value, and its parts add up to that", async (context) => {
  const page = await open(context, { fen: KIWIPETE, tab: "values" });
  await square(page, "e5").click();
  await page.getByLabel("Parts").waitFor();
  const centipawns = (text: string): number => Math.round(100 * Number(text.replace("−", "-")));
  const parts = (await page.getByLabel("Parts").locator("tbody td:last-child").allTextContents()).map(centipawns);
  const value = centipawns(await square(page, "e5").locator(".badge").innerText());
  assert.equal(
    parts.reduce((a, b) => a + b),
    value,
  );
  assert.ok(value > 200 && value < 700, `a knight is worth ${value}`);
  assert.equal(await page.locator(".badge").count(), 32);
});

test("a pasted divide shows the moves that differ, and a click descends to the fault", async (context) => {
  const page = await open(context, { fen: PINNED, tab: "perft" });
  const [paste, differing] = [page.getByLabel("Another engine's divide"), page.locator("tr.differs")];
  await page.getByLabel("Depth").fill("3");
  await button(page, "Count").click();
  await shows(page.getByRole("status"), `${new Chess(PINNED).perft(3).toLocaleString("en")} leaves`);
  await paste.fill(MARKUP);
  await shows(page.getByRole("alert"), "No line has a move");
  await paste.fill(divideText(PINNED, 3, () => {}));
  await shows(page.getByRole("status"), "All moves agree");
  await paste.fill(
    divideText(PINNED, 3, (counts) =>
      counts
        .set("e2e4", (counts.get("e2e4") ?? 0) + 5)
        .set("e2a2", 1)
        .delete("e1d1"),
    ),
  );
  await shows(page.getByRole("status"), "3 moves differ");
  for (const row of [/e2a2.*Not legal. It is pinned/, /e1d1.*Missing/, /e2e4.*\+5/]) await shows(differing, row);

  await button(page, "e2e4").click();
  const below = "4r2k/8/8/8/4R3/8/8/4K3 b - - 1 1";
  await hasFen(page, below);
  await shows(page.getByRole("status"), `${new Chess(below).perft(2)} leaves`);
  await paste.fill(divideText(below, 2, (counts) => counts.delete("e8e4")));
  await shows(differing, /e8e4.*Missing/);
  await button(page, "Go up").click();
  await shows(page.getByRole("status"), "3 moves differ");
});

test("a long count shows its progress, leaves the page alive, and can be stopped", async (context) => {
  const page = await open(context, { tab: "perft" });
  await page.getByLabel("Depth").fill("9");
  await button(page, "Count").click();
  await page.locator("progress[value]").waitFor();
  await button(page, "Flip the board").click();
  const ended = Promise.all(page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
  await button(page, "Stop").click();
  assert.equal((await ended).length, 1);
  await page.getByLabel("Depth").fill("99");
  await button(page, "Count").click();
  assert.equal(await page.locator("input:invalid").count(), 1);
  await page.getByLabel("Depth").fill("5");
  await button(page, "Count").click();
  await shows(page.getByRole("status"), "4,865,609 leaves");
});

test("the engine analyses until it is stopped, and follows the board", async (context) => {
  const page = await open(context, { moves: "f3 e5 g4", tab: "engine" });
  await button(page, "Analyse").click();
  await shows(page.getByLabel("Best lines"), /#−1\s+2…\sQh4#/);
  await button(page, "First move").click();
  await shows(page.getByLabel("Best lines"), /^[+−]?0\.\d\d\s+1\./);
  await button(page, "Stop").click();
  await page.getByLabel("Searching").waitFor({ state: "detached" });
  assert.equal(await page.getByLabel("Best lines").getByRole("button").count(), 3);
});

test("the engine plays either side", async (context) => {
  const page = await open(context, { tab: "engine" });
  const moves = page.getByRole("region", { name: "Moves" }).getByRole("listitem");
  await page.getByRole("slider").fill("3");
  await button(page, "Play White").click();
  await square(page, "e2").dragTo(square(page, "e4"));
  await moves.nth(1).waitFor();
  await button(page, "Play Black").click();
  await moves.nth(2).waitFor();
  await shows(page.getByLabel("State of the game"), "Black to move");
  assert.equal(await page.locator(".square").first().getAttribute("data-square"), "h1");
});

test("each tab fits a phone, where taps move the pieces", async (context) => {
  const page = await open(context, { fen: KIWIPETE }, PHONE);
  for (const name of ["e1", "g1"]) await square(page, name).tap();
  await shows(page.getByRole("region", { name: "Moves" }), "O-O");
  await square(page, "e7").tap();
  for (const tab of await page.getByRole("tab").all()) {
    await tab.tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }
});
