import type { JSX } from "preact";
import type { Piece, PieceSymbol } from "schlagwerk/rules";

const ball = (x: number, y: number, r = 4.5): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const ROYAL_BASE = "M28 68c2 4 2 7-1 10-2 2-3 5-3 9h52c0-4-1-7-3-9-3-3-3-6-1-10z";

/** Each piece's shapes from back to front, and the lines that are drawn on them, in a square of 100. */
const DRAWINGS: Record<PieceSymbol, { shapes: string[]; lines: string }> = {
  p: {
    shapes: [
      "M50 20a11.5 11.5 0 0 0-7 20.6c-4 1.5-6.5 4-6.5 8.4h7c0 12-5 19-11.5 26-3 3-4 7-4 12h44c0-5-1-9-4-12-6.5-7-11.5-14-11.5-26h7c0-4.4-2.5-6.9-6.5-8.4A11.5 11.5 0 0 0 50 20z",
    ],
    lines: "",
  },
  n: {
    shapes: [
      "M30 87c0-14 6-20 13-27 4-4 6-8 6-13-4 4-9 5-13 7-3 2-4 6-8 7-5 1-12-3-12-9 0-4 5-9 9-17 2-5 4-9 9-12l-1-11 10 7 5-8 4 9c20 3 30 24 29 67z",
    ],
    lines: `${ball(35, 34, 1.2)}M23 52l1-1M58 29c11 8 15 26 15 50`,
  },
  b: {
    shapes: [
      "M40 70c-1 5-6 7-12 8-4 1-6 4-6 9h56c0-5-2-8-6-9-6-1-11-3-12-8z",
      "M50 19C40 27 32 36 32 47c0 7 4 12 8 15l-3 8h26l-3-8c4-3 8-8 8-15 0-11-8-20-18-28z",
      ball(50, 14.5),
    ],
    lines: "M56 34l-7 13M42 62h16M42 70h16",
  },
  r: {
    shapes: ["M27 18h10v7h8v-7h10v7h8v-7h10v15l-8 7 2 28 6 6v4h4v9H23v-9h4v-4l6-6 2-28-8-7z"],
    lines: "M37 40h26M35 68h30M29 78h42",
  },
  q: {
    shapes: [
      "M16 34l12 34h44l12-34-17 19 1-30-11 27-7-30-7 30-11-27 1 30z",
      ROYAL_BASE,
      [ball(15, 30), ball(32, 19), ball(50, 15), ball(68, 19), ball(85, 30)].join(""),
    ],
    lines: "M31 68h38M30 78h40",
  },
  k: {
    shapes: [
      "M47 8h6v6h6v6h-6v9h-6v-9h-6v-6h6z",
      "M50 28c-6 0-9 5-9 10 0 6 6 12 9 20 3-8 9-14 9-20 0-5-3-10-9-10z",
      "M50 56c-5-14-14-20-22-20s-13 6-13 13c0 8 7 13 13 19h44c6-6 13-11 13-19 0-7-5-13-13-13s-17 6-22 20z",
      ROYAL_BASE,
    ],
    lines: "M50 57v11M31 68h38M30 78h40M41 43c4 3 7 8 9 14 2-6 5-11 9-14",
  },
};

/** A piece's picture. What holds it gives its name. */
export function PieceImage({ piece }: { piece: Piece }): JSX.Element {
  const { shapes, lines } = DRAWINGS[piece.type];
  return (
    <svg class={`piece ${piece.color}`} viewBox="0 0 100 100" aria-hidden="true">
      {shapes.map((shape) => (
        <path key={shape} d={shape} />
      ))}
      <path class="lines" d={lines} />
    </svg>
  );
}
