import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Piece, Square } from "schlagwerk/rules";
import { PieceImage } from "./pieces.tsx";

/** A piece in the hand, from the board or from beside it. */
export interface Held {
  piece: Piece;
  from?: Square;
}

/** Takes up a piece, if the pointer goes on to move. */
export type Grab = (event: PointerEvent, held: Held) => void;

/** A pointer that moves less is a click. */
const SLACK_PIXELS = 5;

function squareAt({ clientX, clientY }: PointerEvent): Square | undefined {
  return document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-square]")?.dataset.square as
    | Square
    | undefined;
}

/** Dragging by mouse or finger. `onDrop` gets no square if the piece is let go off the board. */
export function useDrag(onDrop: (held: Held, to?: Square) => void): { held?: Held; grab: Grab; hand?: JSX.Element } {
  const [drag, setDrag] = useState<{ held: Held; left: number; top: number; width: number }>();
  const grab: Grab = (down, held) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const listening = new AbortController();
    const width = document.querySelector("[data-square]")?.clientWidth ?? 0;
    let hasMoved = false;
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      hasMoved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLACK_PIXELS;
      if (hasMoved) setDrag({ held, left: clientX, top: clientY, width });
    };
    const release = (event: PointerEvent): void => {
      listening.abort();
      setDrag(undefined);
      if (hasMoved && event.type === "pointerup") onDrop(held, squareAt(event));
    };
    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", release, listening);
    addEventListener("pointercancel", release, listening);
  };
  const hand = drag && (
    <div class="hand" style={{ left: `${drag.left}px`, top: `${drag.top}px`, width: `${drag.width}px` }}>
      <PieceImage piece={drag.held.piece} />
    </div>
  );
  return { held: drag?.held, grab, hand };
}
