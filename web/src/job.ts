import { useEffect, useRef, useState } from "preact/hooks";
import type { SearchResult } from "schlagwerk";
import type { Jobs } from "./worker.ts";

interface Progress {
  breakdown: never;
  divide: number;
  search: SearchResult;
}

/** What a job has said so far. */
export interface News<Kind extends keyof Jobs> {
  progress?: Progress[Kind];
  result?: ReturnType<Jobs[Kind]>;
  error?: string;
}

/** A job, and whether it is at work. */
export type Job<Kind extends keyof Jobs> = News<Kind> & { isRunning: boolean };

/** After a job has been cut off, the next waits this long, so that stepping through a game starts no crowd of workers. */
const PAUSE_MILLISECONDS = 150;

/**
 * Runs a job in a worker for as long as it `isWanted` and its input stays the same. What it has said stays until
 * the input changes. A worker that has finished is used again; any other can only be stopped by ending it.
 */
export function useJob<Kind extends keyof Jobs>(
  kind: Kind,
  input: Parameters<Jobs[Kind]>[0],
  isWanted: boolean,
): Job<Kind> {
  const request = JSON.stringify({ kind, input });
  const [heard, setHeard] = useState<{ request: string; news: News<Kind> }>();
  const idle = useRef<{ worker?: Worker; pause: number }>({ pause: 0 });
  const news = heard?.request === request ? heard.news : {};
  const isRunning = isWanted && !news.result && !news.error;

  useEffect(() => {
    if (!isRunning) return;
    let busy: Worker | undefined;
    const start = (): void => {
      busy = idle.current.worker ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      idle.current = { pause: 0 };
      setHeard({ request, news: {} });
      busy.onerror = () => setHeard({ request, news: { error: "The engine could not be started. Reload the page." } });
      busy.onmessage = ({ data }: MessageEvent<News<Kind>>) => {
        if (data.result) [idle.current.worker, busy] = [busy, undefined];
        setHeard({ request, news: data });
      };
      busy.postMessage(JSON.parse(request));
    };
    const timer = setTimeout(start, idle.current.pause);
    return () => {
      clearTimeout(timer);
      if (!busy) return;
      busy.onmessage = null;
      busy.terminate();
      idle.current = { pause: PAUSE_MILLISECONDS };
    };
  }, [request, isRunning]);

  return { ...news, isRunning };
}
