import type { JSX } from "preact";
import type { Chess, Color, Line, SearchResult } from "schlagwerk";
import type { Engine } from "../engine.ts";
import { numberBefore } from "../moves.tsx";
import { grouped, pawns, SIDES } from "../words.ts";

const SHOWN_PLIES = 12;

interface Props {
  game: Chess;
  engine: Engine;
  onMove: (san: string) => void;
  /** The user has taken a side. */
  onSide: (color: Color) => void;
}

function scoreForWhite({ centipawns, mate }: Line, turn: Color): string {
  const sign = turn === "w" ? 1 : -1;
  return mate === null ? pawns(sign * (centipawns ?? 0)) : `#${sign * mate}`.replace("-", "−");
}

function Chances({ line, turn }: { line: Line; turn: Color }): JSX.Element {
  const chances = turn === "w" ? line.wdl : line.wdl.toReversed();
  const percents = ["White", "Draw", "Black"].map((name, index) => ({
    name,
    percent: Math.round((chances[index] ?? 0) / 10),
  }));
  return (
    <div>
      <div class="chances">
        {percents.map(({ name, percent }) => (
          <span key={name} style={{ flexGrow: percent }} />
        ))}
      </div>
      <p class="spread quiet">
        {percents.map(({ name, percent }) => (
          <span key={name}>
            {name} {percent}%
          </span>
        ))}
      </p>
    </div>
  );
}

function Analysis({ game, result, onMove }: Pick<Props, "game" | "onMove"> & { result: SearchResult }): JSX.Element {
  const numbered = (sans: string[]): string =>
    sans
      .slice(0, SHOWN_PLIES)
      .map((san, index) => `${numberBefore(game.fen(), index)}\u00a0${san}`.trim())
      .join(" ");
  return (
    <>
      <Chances line={result.lines[0]} turn={game.turn()} />
      <ol class="variations" aria-label="Best lines">
        {result.lines.map(
          (line, rank) =>
            line.san[0] && (
              <li key={rank}>
                <button type="button" title="Play the first move" onClick={() => onMove(line.san[0] ?? "")}>
                  <b>{scoreForWhite(line, game.turn())}</b> <span>{numbered(line.san)}</span>
                </button>
              </li>
            ),
        )}
      </ol>
    </>
  );
}

/** Plays against the engine, or analyses with it. */
export function EnginePanel({ game, engine, onMove, onSide }: Props): JSX.Element {
  const { task, setTask, level, setLevel, job, analysis } = engine;
  const report = job.result ?? job.progress;
  const isPlaying = task === "w" || task === "b";
  const sideButton = (user: Color, opponent: Color): JSX.Element => (
    <button
      type="button"
      aria-pressed={task === opponent}
      onClick={() => {
        setTask(opponent);
        onSide(user);
      }}
    >
      Play {SIDES[user]}
    </button>
  );
  return (
    <>
      <div class="row">
        <button type="button" aria-pressed={task === "analyse"} onClick={() => setTask("analyse")}>
          Analyse
        </button>
        {sideButton("w", "b")}
        {sideButton("b", "w")}
        <button type="button" aria-disabled={task === "idle"} onClick={() => setTask("idle")}>
          Stop
        </button>
      </div>
      {task !== "analyse" && !analysis && (
        <label class="row level">
          <span>
            Level <b>{level}</b> of 20
          </span>
          <input
            type="range"
            min={1}
            max={20}
            value={level}
            onInput={(event) => setLevel(event.currentTarget.valueAsNumber)}
          />
        </label>
      )}
      {job.error && <p role="alert">{job.error}</p>}
      {analysis && <Analysis game={game} result={analysis} onMove={onMove} />}
      <p class="row quiet">
        {report && (
          <span>
            Depth {report.depth}, {grouped(report.nodes)} nodes
          </span>
        )}
        {job.isRunning && <progress aria-label="Searching" />}
        {isPlaying &&
          !job.isRunning &&
          !report &&
          `The engine has ${SIDES[task]}, and answers at the end of the moves.`}
        {task === "idle" && !report && "Analyse the position on the board, or play on from it."}
      </p>
    </>
  );
}
