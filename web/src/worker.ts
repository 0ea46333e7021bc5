// The engine runs here, so that the page stays alive and can end it.
import { breakdown, divide, type GameLike, type SearchOptions, search } from "schlagwerk";
import { messageOf } from "./words.ts";

/** The least time between two reports of a count's progress. */
const REPORT_MILLISECONDS = 50;

const jobs = {
  breakdown: (fen: string) => breakdown(fen),

  divide: ({ fen, depth }: { fen: string; depth: number }) => {
    const start = performance.now();
    let reported = start;
    const onProgress = (progress: number): void => {
      if (performance.now() - reported < REPORT_MILLISECONDS) return;
      reported = performance.now();
      postMessage({ progress });
    };
    return { branches: divide(fen, depth, { onProgress }), milliseconds: performance.now() - start };
  },

  search: ({ fen, moves, options }: { fen: string; moves: ReturnType<GameLike["history"]>; options: SearchOptions }) =>
    search(
      { fen: () => fen, history: () => moves },
      { ...options, onProgress: (progress) => postMessage({ progress }) },
    ),
};

/** What the worker can do. */
export type Jobs = typeof jobs;

addEventListener("message", ({ data: { kind, input } }: MessageEvent<{ kind: keyof Jobs; input: never }>) => {
  try {
    postMessage({ result: jobs[kind](input) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
