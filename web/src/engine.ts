import { useEffect, useState } from "preact/hooks";
import type { Chess, Color, SearchResult } from "schlagwerk";
import { type Job, useJob } from "./job.ts";
import { type Line, played, withMove } from "./line.ts";

/** What the engine does: nothing, analyse, or play one side. */
export type Task = "idle" | "analyse" | Color;

/** The engine's settings, and what it has found in the position on the board. */
export interface Engine {
  task: Task;
  setTask: (task: Task) => void;
  level: number;
  setLevel: (level: number) => void;
  job: Job<"search">;
  analysis?: SearchResult;
}

const ANALYSIS = { depth: 120, lines: 3 };
const MOVE_MILLISECONDS = 1000;

/** Analyses the position on the board, or answers at the line's end, unless it `isPaused`. */
export function useEngine(line: Line, game: Chess, onLine: (line: Line) => void, isPaused: boolean): Engine {
  const [task, setTask] = useState<Task>("idle");
  const [level, setLevel] = useState(8);
  const isPlaying = task === "w" || task === "b";
  const mustMove = !isPaused && task === game.turn() && line.ply === line.moves.length && !game.isGameOver();
  const moves = played(line).map(({ before, after, san }) => ({ before, after, san }));
  const options = isPlaying ? { level, milliseconds: MOVE_MILLISECONDS } : ANALYSIS;
  const job = useJob("search", { fen: game.fen(), moves, options }, mustMove || (!isPaused && task === "analyse"));

  const reply = mustMove ? job.result?.lines[0].san[0] : undefined;
  useEffect(() => {
    if (reply) onLine(withMove(line, reply));
  }, [reply, line, onLine]);

  return { task, setTask, level, setLevel, job, analysis: isPlaying ? undefined : (job.result ?? job.progress) };
}
