// What each tab draws on the board.
import type { Breakdown, Chess, Move, PieceView, SearchResult, Square } from "schlagwerk";
import type { Arrow, Overlay } from "./board.tsx";
import type { Tab } from "./tabs.tsx";
import { pawns } from "./words.ts";

interface Scene {
  tab: Tab;
  game: Chess;
  lastMove?: Move;
  selected?: Square;
  lifted?: Square;
  view?: PieceView;
  breakdown?: Breakdown;
  analysis?: SearchResult;
}

/** From each enemy that is to blame, to where it would hit the king. */
function threats(game: Chess, { type, color, refusals }: PieceView): Arrow[] {
  const [king] = game.findPiece({ type: "k", color });
  const arrows = refusals
    .filter(({ reason }) => (type !== "k" ? reason !== "king" : reason === "attacked"))
    .flatMap(({ square, by }) =>
      by.map((from): Arrow => ({ from, to: type === "k" ? square : (king ?? square), kind: "threat" })),
    );
  return [...new Map(arrows.map((arrow) => [arrow.from + arrow.to, arrow])).values()];
}

function advice(analysis?: SearchResult): Arrow[] {
  const lan = analysis?.lines[0].lan[0];
  return lan ? [{ from: lan.slice(0, 2) as Square, to: lan.slice(2, 4) as Square, kind: "advice" }] : [];
}

/** The marks, badges and arrows for a scene. */
export function overlayOf({ tab, game, lastMove, selected, lifted, view, breakdown, analysis }: Scene): Overlay {
  const explained = tab === "piece" ? view : undefined;
  const values = (tab === "values" && breakdown?.pieces) || [];
  return {
    marks: {
      moved: lastMove?.san === "--" ? [] : [lastMove?.from, lastMove?.to],
      check: game.isCheck() ? game.findPiece({ type: "k", color: game.turn() }) : [],
      selected: [selected],
      lifted: [lifted],
      valid: explained || view?.color === game.turn() ? (view?.valid ?? []) : [],
      refused: explained?.refusals.map(({ square }) => square) ?? [],
      culprit: explained?.refusals.flatMap(({ by }) => by) ?? [],
    },
    badges: Object.fromEntries(values.map(({ square, value }) => [square, pawns(value, "negative")])),
    arrows: explained ? threats(game, explained) : advice(tab === "engine" ? analysis : undefined),
  };
}
