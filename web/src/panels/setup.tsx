import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Chess, Piece, PieceSymbol } from "schlagwerk/rules";
import type { Grab } from "../drag.tsx";
import { edited, readPasted, withTurn } from "../editing.ts";
import { type Line, lineOf } from "../line.ts";
import { PieceImage } from "../pieces.tsx";
import { messageOf, pieceName, ROLES, SIDES } from "../words.ts";

interface Props {
  game: Chess;
  onLine: (line: Line) => void;
  /** The spare piece that a click on the board puts down. */
  spare?: Piece;
  onSpare: (piece?: Piece) => void;
  onGrab: Grab;
}

const COLORS = ["w", "b"] as const;
const SPARES = COLORS.flatMap((color) => Object.keys(ROLES).map((type) => ({ color, type: type as PieceSymbol })));

function Paste({ onLine }: Pick<Props, "onLine">): JSX.Element {
  const [{ note, error }, setOutcome] = useState<{ note?: string; error?: string }>({});
  const load = (form: HTMLFormElement): void => {
    try {
      const fields = new FormData(form);
      const { line, note } = readPasted(String(fields.get("text")), fields.has("chess960"));
      onLine(line);
      setOutcome({ note });
    } catch (error) {
      setOutcome({ error: messageOf(error) });
    }
  };
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        load(event.currentTarget);
      }}
    >
      <label class="stack">
        <h2>FEN or PGN</h2>
        <textarea name="text" rows={3} spellcheck={false} placeholder="Paste a position or a game" />
      </label>
      <div class="row">
        <button type="submit" class="primary">
          Load
        </button>
        <label>
          <input type="checkbox" name="chess960" /> The FEN is Chess960
        </label>
      </div>
      {error && <p role="alert">{error}</p>}
      {note && <p role="status">{note}</p>}
    </form>
  );
}

function Rights({ game, onLine }: Pick<Props, "game" | "onLine">): JSX.Element {
  const fen = game.fen();
  return (
    <div class="rights">
      {COLORS.map((color) => (
        <div key={color} class="row">
          <label>
            <input
              type="radio"
              name="turn"
              checked={game.turn() === color}
              onChange={() => onLine(withTurn(fen, color))}
            />{" "}
            {SIDES[color]} to move
          </label>
          {(
            [
              ["k", "O-O"],
              ["q", "O-O-O"],
            ] as const
          ).map(([wing, name]) => {
            const hasRight = game.getCastlingRights(color)[wing];
            const toggled = edited(fen, (copy) => copy.setCastlingRights(color, { [wing]: !hasRight }));
            return (
              <label key={wing}>
                <input
                  type="checkbox"
                  aria-label={`${SIDES[color]} ${name}`}
                  checked={hasRight}
                  disabled={toggled.start === fen}
                  onChange={() => onLine(toggled)}
                />{" "}
                {name}
              </label>
            );
          })}
        </div>
      ))}
    </div>
  );
}

/** Sets up a position, by hand or from text. */
export function SetupPanel({ game, onLine, spare, onSpare, onGrab }: Props): JSX.Element {
  return (
    <>
      <div class="spares">
        {SPARES.map((piece) => (
          <button
            key={pieceName(piece)}
            type="button"
            class="spare"
            aria-label={pieceName(piece)}
            aria-pressed={piece === spare}
            onClick={() => onSpare(piece === spare ? undefined : piece)}
            onPointerDown={(event) => onGrab(event, { piece })}
          >
            <PieceImage piece={piece} />
          </button>
        ))}
      </div>
      <p class="quiet">
        Drag pieces onto, across or off the board. Or type on a square: <kbd>N</kbd> for a white knight, <kbd>n</kbd>{" "}
        for a black one, <kbd>Delete</kbd> for none.
      </p>
      <Rights game={game} onLine={onLine} />
      <div class="row">
        <button type="button" onClick={() => onLine(lineOf())}>
          Start position
        </button>
        <button type="button" onClick={() => onLine(edited(game.fen(), (copy) => copy.clear()))}>
          Empty board
        </button>
      </div>
      <Paste onLine={onLine} />
    </>
  );
}
