// The line and the open tab live in the address's fragment, which no server sees.
import { useEffect, useState } from "preact/hooks";
import { DEFAULT_POSITION } from "schlagwerk/rules";
import { atPly, type Line, lineOf } from "./line.ts";
import { isTab, type Tab } from "./tabs.tsx";
import { messageOf } from "./words.ts";

/** What the address holds, and the `error` if it could not be read. */
export interface Place {
  line: Line;
  tab: Tab;
  error?: string;
}

const FIRST_TAB = "piece";

/** Safari refuses more than ten changes of the address a second. */
const QUIET_MILLISECONDS = 110;

function read(): Place {
  const fields = new URLSearchParams(location.hash.slice(1));
  const name = fields.get("tab");
  const tab = isTab(name) ? name : FIRST_TAB;
  try {
    const line = lineOf(fields.get("fen") ?? undefined, fields.get("moves")?.match(/\S+/g) ?? []);
    const ply = Number.parseInt(fields.get("ply") ?? "", 10);
    return { tab, line: Number.isNaN(ply) ? line : atPly(line, ply) };
  } catch (error) {
    return { tab, line: lineOf(), error: `The address cannot be read. ${messageOf(error)}` };
  }
}

function write({ line: { start, moves, ply }, tab }: Place): void {
  const fields = new URLSearchParams();
  if (start !== DEFAULT_POSITION) fields.set("fen", start);
  if (moves.length > 0) fields.set("moves", moves.map(({ san }) => san.replace(/[+#]/, "")).join(" "));
  if (ply < moves.length) fields.set("ply", String(ply));
  if (tab !== FIRST_TAB) fields.set("tab", tab);
  history.replaceState(null, "", `#${fields.toString().replaceAll("%2F", "/")}`);
}

/** The place that the address names, and a way to change both. */
export function usePlace(): [Place, (change: Partial<Place>) => void] {
  const [place, setPlace] = useState(read);
  useEffect(() => {
    const follow = (): void => setPlace(read());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    // A bad address stays, so that it can be corrected.
    const timer = place.error ? undefined : setTimeout(write, QUIET_MILLISECONDS, place);
    return () => clearTimeout(timer);
  }, [place]);
  return [place, (change) => setPlace(({ line, tab }) => ({ line, tab, ...change }))];
}
