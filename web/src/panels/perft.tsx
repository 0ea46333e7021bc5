import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Branch } from "schlagwerk";
import { compareDivides, type Row, rowsOf } from "../divide.ts";
import { useJob } from "../job.ts";
import { atPly, type Line, played, withMove } from "../line.ts";
import { grouped, messageOf } from "../words.ts";

const MAX_DEPTH = 20;

interface Props {
  line: Line;
  fen: string;
  onLine: (line: Line) => void;
}

function compare(fen: string, branches: Branch[], text: string): { rows: Row[]; summary?: string; error?: string } {
  try {
    return text.trim() ? compareDivides(fen, branches, text) : { rows: rowsOf(branches) };
  } catch (error) {
    return { rows: rowsOf(branches), error: messageOf(error) };
  }
}

function Divide({
  rows,
  isCompared,
  onDescend,
}: {
  rows: Row[];
  isCompared: boolean;
  onDescend?: (san: string) => void;
}): JSX.Element {
  const countCell = (count?: bigint): JSX.Element => <td>{count === undefined ? "–" : grouped(count)}</td>;
  return (
    <div class="scroller">
      <table aria-label="Divide">
        <thead>
          <tr>
            <th>Move</th>
            <td>Leaves</td>
            {isCompared && <td>Theirs</td>}
            {isCompared && <td>Difference</td>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, san, ours, theirs, difference }, index) => (
            <tr key={`${index} ${name}`} class={difference ? "differs" : ""}>
              <th scope="row" class="move">
                {san && onDescend ? (
                  <button type="button" class="link" onClick={() => onDescend(san)}>
                    {name}
                  </button>
                ) : (
                  name
                )}{" "}
                <small class="quiet">{san}</small>
              </th>
              {san && countCell(ours)}
              {san && isCompared && countCell(theirs)}
              {isCompared && (
                <td class="difference" colSpan={san ? 1 : 3}>
                  {difference}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Counts, compares with another engine's divide, and descends to where they part. */
export function PerftPanel({ line, fen, onLine }: Props): JSX.Element {
  const [depthText, setDepthText] = useState("4");
  const [wanted, setWanted] = useState("");
  const [pasted, setPasted] = useState<Record<string, string>>({});
  const pasteField = useRef<HTMLTextAreaElement>(null);
  const depth = Number(depthText);
  const key = `${fen} ${depth}`;
  const { result, progress, error, isRunning } = useJob("divide", { fen, depth }, wanted === key);
  const text = pasted[key] ?? "";
  const comparison = useMemo(() => result && compare(fen, result.branches, text), [fen, result, text]);
  const above = line.moves[line.ply - 1]?.before;

  const countAt = (next: Line, depth: number): void => {
    onLine(next);
    pasteField.current?.focus();
    setDepthText(String(depth));
    setWanted(`${played(next).at(-1)?.after ?? next.start} ${depth}`);
  };
  const total = result?.branches.reduce((sum, { nodes }) => sum + nodes, 0n);
  return (
    <>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          setWanted(isRunning ? "" : key);
        }}
      >
        <label>
          Depth{" "}
          <input
            type="number"
            required
            min={1}
            max={MAX_DEPTH}
            value={depthText}
            onInput={(event) => {
              setWanted("");
              setDepthText(event.currentTarget.value);
            }}
          />
        </label>
        <button type="submit" class="primary">
          {isRunning ? "Stop" : "Count"}
        </button>
        {above && depth < MAX_DEPTH && (
          <button type="button" onClick={() => countAt(atPly(line, line.ply - 1), Math.max(0, Math.trunc(depth)) + 1)}>
            Go up
          </button>
        )}
        {isRunning && (
          <progress
            aria-label="Counting"
            ref={(bar) => {
              if (bar && progress) bar.value = progress;
            }}
          />
        )}
      </form>
      {error && <p role="alert">{error}</p>}
      <p role="status" class="total">
        {result && (
          <>
            <b>{grouped(total ?? 0n)}</b> leaves{" "}
            <span class="quiet">in {grouped(Math.ceil(result.milliseconds))} ms</span>
          </>
        )}
        {!result && (
          <span class="quiet">
            {isRunning
              ? `${Math.floor(100 * (progress ?? 0))}% counted`
              : "Perft counts all lines of a length, move by move."}
          </span>
        )}
      </p>
      <label class="stack">
        <h3>Another engine's divide</h3>
        <textarea
          ref={pasteField}
          rows={3}
          spellcheck={false}
          placeholder={"a2a3: 8457\nb2b3: 9345"}
          value={text}
          onInput={(event) => setPasted({ ...pasted, [key]: event.currentTarget.value })}
        />
      </label>
      <details>
        <summary>What to send it</summary>
        <pre>{`position fen ${line.start}${line.ply > 0 ? " moves " : ""}${played(line)
          .map(({ lan }) => lan)
          .join(" ")}\ngo perft ${depth}`}</pre>
      </details>
      {comparison?.error && <p role="alert">{comparison.error}</p>}
      {comparison?.summary && (
        <p role="status">
          <b>{comparison.summary}</b> {depth > 1 && comparison.rows[0]?.difference && "Click a move to descend."}
        </p>
      )}
      {comparison && (
        <Divide
          rows={comparison.rows}
          isCompared={!!comparison.summary}
          onDescend={depth > 1 ? (san) => countAt(withMove(line, san), depth - 1) : undefined}
        />
      )}
    </>
  );
}
