import type { Position } from "./fen.ts";
import { type MoveRecord, positionAfter } from "./move.ts";

/** A move that was played. */
export interface Ply {
  readonly before: Position;
  readonly record: MoveRecord;
}

/** How a game has gone. */
export interface Story {
  plies: Ply[];
  /** By the FEN of the position that they are about. */
  comments: Record<string, string>;
}

/** The story of a game that has not begun. */
export function blankStory(): Story {
  return { plies: [], comments: {} };
}

/** The story of some moves, and where they end. Each comment comes after its number of plies. */
export function tell(start: string, records: MoveRecord[], comments: [number, string][]): [Story, Position] {
  const story = blankStory();
  let position: Position = { fen: start, offered: "" };
  for (const record of records) {
    story.plies.push({ before: position, record });
    position = positionAfter(record);
  }
  for (const [plies, comment] of comments) story.comments[(story.plies[plies]?.before ?? position).fen] = comment;
  return [story, position];
}

/** The comments on the game's positions, in order. Those on moves that were taken back are forgotten. */
export function pruneComments(story: Story, end: Position): { fen: string; comment: string }[] {
  const kept: Story["comments"] = {};
  for (const { fen } of [...story.plies.map((ply) => ply.before), end]) {
    const comment = story.comments[fen];
    if (comment !== undefined) kept[fen] = comment;
  }
  story.comments = kept;
  return Object.entries(kept).map(([fen, comment]) => ({ fen, comment }));
}
