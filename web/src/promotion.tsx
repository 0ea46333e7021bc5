import type { JSX } from "preact";
import type { Move } from "schlagwerk/rules";
import { PieceImage } from "./pieces.tsx";
import { ROLES } from "./words.ts";

/** Asks which of a pawn's promotions is meant. `onClose` gets its SAN, or nothing if the user thinks again. */
export function Promotion({ moves, onClose }: { moves: Move[]; onClose: (san: string) => void }): JSX.Element {
  const open = (dialog: HTMLDialogElement | null): void => {
    if (dialog && !dialog.open) queueMicrotask(() => dialog.showModal());
  };
  return (
    <dialog ref={open} aria-label="Promote to" onClose={(event) => onClose(event.currentTarget.returnValue)}>
      <form method="dialog">
        {moves.toReversed().map(({ san, color, promotion = "q" }) => (
          <button key={san} type="submit" class="spare" value={san} aria-label={ROLES[promotion]}>
            <PieceImage piece={{ color, type: promotion }} />
          </button>
        ))}
        <button type="submit" value="">
          Cancel
        </button>
      </form>
    </dialog>
  );
}
