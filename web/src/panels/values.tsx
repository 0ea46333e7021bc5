import type { JSX } from "preact";
import type { Breakdown, Color, PieceValue, Square } from "schlagwerk";
import type { Job } from "../job.ts";
import { pawns, SIDES } from "../words.ts";
import { PieceHeading } from "./piece.tsx";

const PARTS: Record<keyof PieceValue["parts"], string> = {
  base: "its kind",
  placement: "where it stands",
  mobility: "safe squares",
  threats: "what it can hit",
  forks: "several at once",
  structure: "among the pawns",
  safety: "shelter and attack",
};

const TERMS: Record<keyof Breakdown["terms"], string> = {
  tempo: "Having the move",
  scaling: "A drawish ending",
  mating: "Driving a bare king",
  rounding: "Rounding",
};

/** The part that fills its half of the bar, unless another is larger. */
const FULL_BAR_CENTIPAWNS = 60;

function Parts({ piece }: { piece: PieceValue }): JSX.Element {
  const { base: _, ...adjustments } = piece.parts;
  const scale = Math.max(FULL_BAR_CENTIPAWNS, ...Object.values(adjustments).map(Math.abs));
  return (
    <table aria-label="Parts">
      <tbody>
        {Object.entries(piece.parts).map(([name, value]) => (
          <tr key={name} class={value === 0 ? "quiet" : ""}>
            <th scope="row" class="part">
              {name} <small class="quiet">{PARTS[name as keyof typeof PARTS]}</small>
            </th>
            <td class="bar">
              {name !== "base" && (
                <span class={value < 0 ? "loss" : "gain"} style={{ width: `${(50 * Math.abs(value)) / scale}%` }} />
              )}
            </td>
            <td>{pawns(value, name === "base" ? "negative" : "exceptZero")}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={2}>
            Value, in pawns
          </th>
          <td>{pawns(piece.value, "negative")}</td>
        </tr>
      </tfoot>
    </table>
  );
}

function Balance({ breakdown: { pieces, terms, total } }: { breakdown: Breakdown }): JSX.Element {
  const side = (color: Color, sign: number): [string, number] => [
    `${SIDES[color]}'s pieces`,
    pieces.reduce((sum, piece) => sum + (piece.color === color ? sign * piece.value : 0), 0),
  ];
  const others = Object.entries(terms).map(([name, value]): [string, number] => [
    TERMS[name as keyof typeof TERMS],
    value,
  ]);
  return (
    <table aria-label="Balance">
      <tbody>
        {[side("w", 1), side("b", -1), ...others.filter(([, value]) => value !== 0)].map(([name, value]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{pawns(value)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Total, for White</th>
          <td>{pawns(total)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

/** The parts of one piece's value, and how all values add up. */
export function ValuesPanel({
  job: { result, error },
  selected,
}: {
  job: Job<"breakdown">;
  selected?: Square;
}): JSX.Element {
  if (!result) return error ? <p role="alert">{error}</p> : <progress aria-label="Evaluating" />;
  const piece = result.pieces.find(({ square }) => square === selected);
  return (
    <>
      {piece ? <PieceHeading piece={piece} /> : <h2>Pick a piece to see its parts</h2>}
      {piece ? (
        <Parts piece={piece} />
      ) : (
        <p class="quiet">
          Each piece shows what it is worth to its owner where it stands, in pawns, with no look ahead.
        </p>
      )}
      <Balance breakdown={result} />
    </>
  );
}
