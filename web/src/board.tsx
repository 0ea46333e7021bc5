import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Chess, SQUARES, type Square } from "schlagwerk/rules";
import type { Grab } from "./drag.tsx";
import { PieceImage } from "./pieces.tsx";
import { pieceName } from "./words.ts";

/** What can be said of a square. Each is a class in the style sheet, and is read out. */
export type Mark = "selected" | "valid" | "refused" | "culprit" | "moved" | "check" | "lifted";

/** An arrow between two squares. */
export interface Arrow {
  from: Square;
  to: Square;
  kind: "threat" | "advice";
}

/** What is drawn over the pieces. */
export interface Overlay {
  marks: Partial<Record<Mark, (Square | undefined)[]>>;
  badges: Partial<Record<Square, string>>;
  arrows: Arrow[];
}

interface Props {
  game: Chess;
  isFlipped: boolean;
  overlay: Overlay;
  onPick: (square: Square) => void;
  onGrab: Grab;
  /** Any key but an arrow. */
  onKey: (square: Square, key: string) => void;
}

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function ArrowShape({ arrow, order }: { arrow: Arrow; order: Square[] }): JSX.Element {
  const centre = (square: Square): [number, number] => [
    (order.indexOf(square) % 8) + 0.5,
    (order.indexOf(square) >> 3) + 0.5,
  ];
  const [[x, y], [toX, toY]] = [centre(arrow.from), centre(arrow.to)];
  const [tip, angle] = [Math.hypot(toX - x, toY - y) - 0.2, (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
  const outline = `M.3 -.07H${tip - 0.34}V-.21L${tip} 0L${tip - 0.34} .21V.07H.3z`;
  return <path class={arrow.kind} d={outline} transform={`translate(${x} ${y}) rotate(${angle})`} />;
}

/** The board. It is one stop for the Tab key, and the arrow keys go from square to square. */
export function Board({ game, isFlipped, overlay, onPick, onGrab, onKey }: Props): JSX.Element {
  const [cursor, setCursor] = useState<Square>("e2");
  const order = isFlipped ? SQUARES.toReversed() : SQUARES;

  const handleKey = (event: KeyboardEvent, index: number, square: Square): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (!step) {
      onKey(square, event.key);
      return;
    }
    event.preventDefault();
    const [column, row] = [(index % 8) + step[0], (index >> 3) + step[1]];
    const next = column >= 0 && column < 8 ? order[8 * row + column] : undefined;
    document.querySelector<HTMLElement>(`[data-square="${next}"]`)?.focus();
  };

  const squareButton = (square: Square, index: number): JSX.Element => {
    const [piece, badge] = [game.get(square), overlay.badges[square]];
    const marks = Object.entries(overlay.marks).flatMap(([mark, squares]) => (squares.includes(square) ? [mark] : []));
    return (
      <button
        key={square}
        type="button"
        data-square={square}
        class={["square", game.squareColor(square), piece ? "occupied" : "", ...marks].join(" ")}
        aria-label={[square, piece && pieceName(piece), badge, ...marks].filter(Boolean).join(", ")}
        tabIndex={square === cursor ? 0 : -1}
        onFocus={() => setCursor(square)}
        onClick={() => onPick(square)}
        onPointerDown={(event) => piece && onGrab(event, { piece, from: square })}
        onKeyDown={(event) => handleKey(event, index, square)}
      >
        {index % 8 === 0 && <span class="rank">{square[1]}</span>}
        {index >= 56 && <span class="file">{square[0]}</span>}
        {piece && <PieceImage piece={piece} />}
        {badge && <span class={`badge ${piece?.color}`}>{badge}</span>}
      </button>
    );
  };

  return (
    <fieldset class="board" aria-label="Board">
      {order.map(squareButton)}
      <svg class="arrows" viewBox="0 0 8 8" aria-hidden="true">
        {overlay.arrows.map((arrow) => (
          <ArrowShape key={arrow.from + arrow.to} arrow={arrow} order={order} />
        ))}
      </svg>
    </fieldset>
  );
}
