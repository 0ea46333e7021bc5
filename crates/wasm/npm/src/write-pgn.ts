// PGN in chess.js's layout.
import { moveNumberOf, type Position, turnOf } from "./fen.ts";
import { givenHeaders, type Headers } from "./headers.ts";
import { sanOf } from "./move.ts";
import { WHITE } from "./names.ts";
import type { Story } from "./story.ts";

/** A comment that cannot end its braces early. */
export function withoutBraces(comment: string): string {
  return comment.replaceAll("{", "[").replaceAll("}", "]");
}

function tagLine([name, value]: [string, string]): string {
  return `[${name} "${String(value)
    .replace(/["\\]/g, "\\$&")
    .replace(/[\r\n]+/g, " ")}"]`;
}

/** Each move number with its moves and their comments. */
function fullMoves({ plies, comments }: Story, end: Position): string[] {
  const commentOn = ({ fen }: Position): string[] => {
    const comment = comments[fen];
    return comment === undefined ? [] : [`{${withoutBraces(comment)}}`];
  };
  let words = commentOn(plies[0]?.before ?? end);
  const moves = [words];
  for (const [index, { before, record }] of plies.entries()) {
    const isWhites = turnOf(before.fen) === WHITE;
    if (isWhites && words.length > 0) {
      words = [];
      moves.push(words);
    }
    if (isWhites || index === 0) words.push(`${moveNumberOf(before.fen)}.${isWhites ? "" : " ..."}`);
    words.push(sanOf(record), ...commentOn(plies[index + 1]?.before ?? end));
  }
  return moves.map((words) => words.join(" "));
}

/** Breaks lines between moves, and within a move only if it has a comment. */
function wrap(moves: string[], maxWidth: number): string[] {
  const lines: string[] = [];
  const add = (text: string, width: number): void => {
    const line = lines.at(-1);
    if (line === undefined || line.length + text.length > width) lines.push(text);
    else lines[lines.length - 1] = `${line} ${text}`;
  };
  for (const move of moves) {
    if (move.includes("{") && (lines.at(-1)?.length ?? 0) + move.length > maxWidth) {
      for (const word of move.split(" ").filter(Boolean)) add(word, maxWidth - 1);
    } else {
      add(move, maxWidth);
    }
  }
  return lines;
}

/** The lines of a game that has reached `end`. With a `maxWidth` of 0, all moves are in one line. */
export function pgnLines(headers: Headers, story: Story, end: Position, maxWidth: number): string[] {
  const tags = Object.entries(givenHeaders(headers)).filter(([, value]) => value);
  const moves = [...fullMoves(story, end), headers.Result || "*"];
  const gap = story.plies.length > 0 ? [""] : [];
  return [...tags.map(tagLine), ...gap, ...(maxWidth > 0 ? wrap(moves, maxWidth) : [moves.join(" ")])];
}
