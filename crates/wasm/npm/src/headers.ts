import { DEFAULT_POSITION } from "./names.ts";

/** A game's tags. A tag that is `null` only keeps its place in the order. */
export type Headers = Record<string, string | null>;

/** The tags that every game has, each with the value that stands for unknown. */
export const SEVEN_TAG_ROSTER: Record<string, string> = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};

/** In the order of the PGN standard's section 9. */
const SUPPLEMENTAL_TAGS =
  `WhiteTitle BlackTitle WhiteElo BlackElo WhiteUSCF BlackUSCF WhiteNA BlackNA WhiteType BlackType
  EventDate EventSponsor Section Stage Board Opening Variation SubVariation ECO NIC Time UTCTime UTCDate TimeControl
  SetUp FEN Termination Annotator Mode PlyCount`.split(/\s+/);

const BLANK: Headers = Object.fromEntries([
  ...Object.entries(SEVEN_TAG_ROSTER),
  ...SUPPLEMENTAL_TAGS.map((name) => [name, null]),
]);

/** The tags of a game of which nothing is known. */
export function blankHeaders(): Headers {
  return { ...BLANK };
}

/** Records where a game starts. */
export function setStart(headers: Headers, fen: string): void {
  const isUsual = fen === DEFAULT_POSITION;
  headers.SetUp = isUsual ? null : "1";
  headers.FEN = isUsual ? null : fen;
}

/** The tags that have a value. */
export function givenHeaders(headers: Headers): Record<string, string> {
  const given: Record<string, string> = {};
  for (const name in headers) {
    const value = headers[name];
    if (value != null) given[name] = value;
  }
  return given;
}
