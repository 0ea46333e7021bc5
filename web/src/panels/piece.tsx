import type { JSX } from "preact";
import type { Chess, PieceView, PlacedPiece, Square } from "schlagwerk/rules";
import { PieceImage } from "../pieces.tsx";
import { pieceName, refusalText, SIDES } from "../words.ts";

/** A piece's picture, name and square. */
export function PieceHeading({ piece }: { piece: PlacedPiece }): JSX.Element {
  return (
    <h2 class="row">
      <span class="portrait">
        <PieceImage piece={piece} />
      </span>
      {pieceName(piece)} on {piece.square}
    </h2>
  );
}

function Squares({ squares, kind }: { squares: Square[]; kind: string }): JSX.Element {
  return (
    <p class="chips">
      {squares.toSorted().map((square) => (
        <span key={square} class={kind}>
          {square}
        </span>
      ))}
      {squares.length === 0 && <i class="quiet">none</i>}
    </p>
  );
}

/** A piece's reachable squares, its valid ones, and why they differ. */
export function PiecePanel({ game, view }: { game: Chess; view?: PieceView }): JSX.Element {
  if (!view) {
    return (
      <>
        <h2>Pick a piece</h2>
        <p>
          A square is <b>reachable</b> if the piece's way of moving takes it there, and <b>valid</b> if its king is safe
          afterwards.
        </p>
        <p class="quiet">
          Click a piece of either side, or go to it with the arrow keys and press <kbd>Enter</kbd>. Pick a valid square
          to play the move.
        </p>
      </>
    );
  }
  const reasons = Map.groupBy(view.refusals, (refusal) => refusalText(game, refusal));
  return (
    <>
      <PieceHeading piece={view} />
      {view.color !== game.turn() && <p class="quiet">Judged as if it were {SIDES[view.color]}'s turn.</p>}
      <section aria-label="Reachable">
        <h3>Reachable: {view.reachable.length}</h3>
        <Squares squares={view.reachable} kind="" />
      </section>
      <section aria-label="Valid">
        <h3>Valid: {view.valid.length}</h3>
        <Squares squares={view.valid} kind="good" />
      </section>
      <section aria-label="Why they differ">
        <h3>{reasons.size > 0 ? "Why they differ" : "They do not differ"}</h3>
        {[...reasons].map(([text, refusals]) => (
          <div key={text} class="reason">
            <Squares squares={refusals.map(({ square }) => square)} kind="bad" />
            <p>{text}</p>
          </div>
        ))}
      </section>
    </>
  );
}
