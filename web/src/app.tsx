import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Move, type Piece, type Square, viewPiece } from "schlagwerk/rules";
import { usePlace } from "./address.ts";
import { Board } from "./board.tsx";
import { type Held, useDrag } from "./drag.tsx";
import { pieceOfKey, withPiece } from "./editing.ts";
import { useEngine } from "./engine.ts";
import { useJob } from "./job.ts";
import { faultOf, gameOf, type Line, withMove } from "./line.ts";
import { IconButton, MoveList, Stepper } from "./moves.tsx";
import { overlayOf } from "./overlay.ts";
import { EnginePanel } from "./panels/engine.tsx";
import { PerftPanel } from "./panels/perft.tsx";
import { PiecePanel } from "./panels/piece.tsx";
import { SetupPanel } from "./panels/setup.tsx";
import { ValuesPanel } from "./panels/values.tsx";
import { Promotion } from "./promotion.tsx";
import { Tabs } from "./tabs.tsx";
import { statusOf } from "./words.ts";

/** A state that is forgotten when its `scope` changes. */
function useScoped<Value>(scope: string): [Value | undefined, (value?: Value) => void] {
  const [kept, setKept] = useState<{ scope: string; value?: Value }>();
  if (kept && kept.scope !== scope) setKept(undefined);
  return [kept?.scope === scope ? kept.value : undefined, (value) => setKept({ scope, value })];
}

/** The page. */
export function App(): JSX.Element {
  const [{ line, tab, error }, go] = usePlace();
  const game = useMemo(() => gameOf(line), [line]);
  const fen = game.fen();
  const [fault, isEditing] = [faultOf(fen), tab === "setup"];
  const [isFlipped, setFlipped] = useState(false);
  const [picked, setPicked] = useScoped<Square>(fen);
  const [promotions, setPromotions] = useScoped<Move[]>(fen);
  const [spare, setSpare] = useScoped<Piece>(tab);

  const onLine = (line: Line): void => go({ line });
  const play = (san: string): void => onLine(withMove(line, san));
  const engine = useEngine(line, game, onLine, !!fault || isEditing || tab === "perft");
  const values = useJob("breakdown", fen, !fault && tab === "values");

  /** Sets a piece down where the tab allows it, and says whether it did. */
  const setDown = (held: Held, to?: Square): boolean => {
    if (held.from === to) return false;
    if (isEditing) {
      onLine(withPiece(fen, held, to));
      return true;
    }
    const moves = fault ? [] : game.moves({ square: held.from, verbose: true }).filter((move) => move.to === to);
    if (moves.length > 1) setPromotions(moves);
    else if (moves[0]) play(moves[0].san);
    return moves.length > 0;
  };
  const { held, grab, hand } = useDrag((held, to) => setDown(held, to) || setPicked(held.from));

  const pick = (square: Square): void => {
    const piece = spare ?? (picked && game.get(picked));
    if (piece && setDown({ piece, from: spare ? undefined : picked }, square)) return;
    setPicked(square !== picked && game.get(square) ? square : undefined);
  };
  const handleKey = (square: Square, key: string): void => {
    const [typed, standing] = [pieceOfKey(key), game.get(square)];
    if (key === "Escape") setPicked(undefined);
    else if (isEditing && typed) setDown({ piece: typed }, square);
    else if (isEditing && standing && ["Delete", "Backspace"].includes(key)) setDown({ piece: standing, from: square });
  };

  const selected = held?.from ?? picked;
  const view = selected && !fault && !isEditing ? viewPiece(fen, selected) : undefined;
  const overlay = overlayOf({
    tab,
    game,
    selected,
    view,
    lifted: held?.from,
    lastMove: line.moves[line.ply - 1],
    breakdown: values.result,
    analysis: engine.analysis,
  });
  const ifValid = (panel: JSX.Element): ComponentChildren =>
    fault ? <p>Complete the position under “Set up”.</p> : panel;
  return (
    <>
      {error && (
        <p role="alert" class="banner">
          {error}
        </p>
      )}
      <div class="table">
        <Board game={game} isFlipped={isFlipped} overlay={overlay} onPick={pick} onGrab={grab} onKey={handleKey} />
        <div class="row under-board">
          <output class={fault ? "fault" : ""} aria-label="State of the game">
            {fault ?? statusOf(game)}
          </output>
          <Stepper line={line} onLine={onLine} />
          <IconButton name="Flip the board" outline="M8 20V4L4 8M16 4v16l4-4" onClick={() => setFlipped(!isFlipped)} />
        </div>
        <input
          class="fen"
          type="text"
          aria-label="Current FEN"
          readOnly
          value={fen}
          onFocus={(event) => event.currentTarget.select()}
        />
      </div>
      <div class="side">
        <Tabs
          open={tab}
          onOpen={(tab) => go({ tab })}
          panels={{
            setup: <SetupPanel game={game} onLine={onLine} spare={spare} onSpare={setSpare} onGrab={grab} />,
            piece: ifValid(<PiecePanel game={game} view={view} />),
            values: ifValid(<ValuesPanel job={values} selected={selected} />),
            perft: ifValid(<PerftPanel line={line} fen={fen} onLine={onLine} />),
            engine: ifValid(
              <EnginePanel game={game} engine={engine} onMove={play} onSide={(color) => setFlipped(color === "b")} />,
            ),
          }}
        />
        <MoveList line={line} onLine={onLine} />
      </div>
      {hand}
      {promotions && <Promotion moves={promotions} onClose={(san) => (san ? play(san) : setPromotions(undefined))} />}
    </>
  );
}
