import type { ComponentChildren, JSX } from "preact";

const TITLES = { setup: "Set up", piece: "Piece", values: "Values", perft: "Perft", engine: "Engine" };

/** One of the page's jobs. */
export type Tab = keyof typeof TITLES;

const TABS = Object.keys(TITLES) as Tab[];

/** Whether a name from the address is a tab's. */
export function isTab(name: unknown): name is Tab {
  return TABS.includes(name as Tab);
}

interface Props {
  open: Tab;
  onOpen: (tab: Tab) => void;
  panels: Record<Tab, ComponentChildren>;
}

/** The tabs and their panels. Those that are closed keep their state, and go on with their work. */
export function Tabs({ open, onOpen, panels }: Props): JSX.Element {
  const handleKey = ({ key }: KeyboardEvent): void => {
    const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const next = TABS.at((TABS.indexOf(open) + step) % TABS.length);
    if (!step || !next) return;
    onOpen(next);
    document.getElementById(`${next}-tab`)?.focus();
  };
  return (
    <section class="card tabs">
      <div role="tablist" onKeyDown={handleKey}>
        {TABS.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            id={`${tab}-tab`}
            aria-controls={`${tab}-panel`}
            aria-selected={tab === open}
            tabIndex={tab === open ? 0 : -1}
            onClick={() => onOpen(tab)}
          >
            {TITLES[tab]}
          </button>
        ))}
      </div>
      {TABS.map((tab) => (
        <div key={tab} role="tabpanel" id={`${tab}-panel`} aria-labelledby={`${tab}-tab`} hidden={tab !== open}>
          {panels[tab]}
        </div>
      ))}
    </section>
  );
}
