import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { atPly, type Line, withMove } from "./line.ts";
import { messageOf } from "./words.ts";

interface Props {
  line: Line;
  onLine: (line: Line) => void;
}

/** The number before a move: always for White, and for Black at the start of a line. */
export function numberBefore(fen: string, index: number): string {
  const [, turn, , , , number] = fen.split(" ");
  const ply = index + Number(turn === "b");
  if (ply % 2 === 0) return `${Number(number) + ply / 2}.`;
  return index === 0 ? `${number}…` : "";
}

/** Buttons that step through the line, as do the arrow keys where nothing else takes them. */
export function Stepper({ line, onLine }: Props): JSX.Element {
  const { ply, moves } = line;
  useEffect(() => {
    const handleKey = ({ key, target, altKey }: KeyboardEvent): void => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      const isTaken = altKey || (target as Element).closest("input, textarea, select, dialog, .board, [role=tablist]");
      if (step && !isTaken) onLine(atPly(line, ply + step));
    };
    addEventListener("keydown", handleKey);
    return () => removeEventListener("keydown", handleKey);
  });
  const steps = [
    ["First move", "M6 5v14M18 5l-8 7 8 7", 0],
    ["Previous move", "M15 5l-8 7 8 7", Math.max(0, ply - 1)],
    ["Next move", "M9 5l8 7-8 7", Math.min(moves.length, ply + 1)],
    ["Last move", "M18 5v14M6 5l8 7-8 7", moves.length],
  ] as const;
  return (
    <>
      {steps.map(([name, outline, target]) => (
        <IconButton
          key={name}
          name={name}
          outline={outline}
          isIdle={target === ply}
          onClick={() => onLine(atPly(line, target))}
        />
      ))}
    </>
  );
}

/** A button with a drawing in a square of 24. An idle one keeps the focus, which a disabled one would lose. */
export function IconButton(props: {
  name: string;
  outline: string;
  isIdle?: boolean;
  onClick: () => void;
}): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      title={props.name}
      aria-label={props.name}
      aria-disabled={props.isIdle}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={props.outline} />
      </svg>
    </button>
  );
}

/** The line's moves, each of which leads to its position, and a field in which to type the next. */
export function MoveList({ line, onLine }: Props): JSX.Element {
  const [text, setText] = useState("");
  const [error, setError] = useState("");
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    setError("");
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [line]);

  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      onLine(withMove(line, text.trim()));
      setText("");
    } catch (error) {
      setError(messageOf(error));
    }
  };
  return (
    <section class="card moves" aria-label="Moves">
      <ol ref={list}>
        {line.moves.map(({ san, after }, index) => (
          <li key={after}>
            <span class="quiet">{numberBefore(line.start, index)}</span>
            <button
              type="button"
              tabIndex={-1}
              aria-current={index + 1 === line.ply}
              onClick={() => onLine(atPly(line, index + 1))}
            >
              {san}
            </button>
          </li>
        ))}
      </ol>
      <form onSubmit={submit}>
        <input
          type="text"
          aria-label="Move"
          placeholder="Type a move: Nf3 or g1f3"
          maxLength={20}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </form>
      {error && <p role="alert">{error}</p>}
    </section>
  );
}
