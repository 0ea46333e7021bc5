import { checkText } from "./arguments.ts";
import { deskHasReached } from "./core.ts";
import { forcedFen, type Position, readFen } from "./fen.ts";
import { blankHeaders, givenHeaders, SEVEN_TAG_ROSTER, setStart } from "./headers.ts";
import { Move, parseRecord, positionAfter, sanOf } from "./move.ts";
import {
  BLACK,
  type Color,
  DEFAULT_POSITION,
  PIECES,
  type Piece,
  pieceLetter,
  type Square,
  squareNumber,
  WHITE,
} from "./names.ts";
import { PositionReader, START } from "./position-reader.ts";
import { type CheckedGame, checkGame, checkGames, readSans, replay } from "./read-pgn.ts";
import { blankStory, pruneComments, type Story } from "./story.ts";
import { pgnLines, withoutBraces } from "./write-pgn.ts";

/** How to read a FEN. */
interface FenOptions {
  /** Takes a board with any kings, and with pawns on the back ranks. */
  skipValidation?: boolean;
  /** Reads `KQkq` as the outermost rooks, wherever they stand. Rights that are given as files need no option. */
  chess960?: boolean;
}

/** A move by its squares. The `promotion` counts only if a pawn promotes. */
interface MoveBySquares {
  from: string;
  to: string;
  promotion?: string;
}

const EMPTY: Position = { fen: "8/8/8/8/8/8/8/8 w - - 0 1", offered: "" };

/** A game of chess, with the names and the behaviour of chess.js 1.4. */
export class Chess extends PositionReader {
  /** @internal */
  private tags = blankHeaders();
  /** @internal Read it through `story()`. */
  private told = blankStory();
  /** @internal The PGN that has led to the position, until its moves or comments are needed. */
  private untold: string | Uint8Array | undefined;

  /**
   * A game from a position, by default the usual one.
   * @throws If the FEN is not valid.
   */
  constructor(fen: string = DEFAULT_POSITION, options: FenOptions = {}) {
    super();
    if (fen !== DEFAULT_POSITION) this.load(fen, options);
  }

  /** @internal */
  private story(): Story {
    if (this.untold !== undefined) [this.told, this.position] = replay(this.untold);
    this.untold = undefined;
    return this.told;
  }

  /** @internal */
  private begin(position: Position, preserveHeaders: boolean): void {
    this.position = position;
    this.told = blankStory();
    this.untold = undefined;
    if (!preserveHeaders) this.tags = blankHeaders();
    setStart(this.tags, position === EMPTY ? DEFAULT_POSITION : forcedFen(position));
  }

  /** @internal */
  adopt({ headers, fen, source }: CheckedGame): this {
    this.position = { fen, offered: "" };
    this.tags = headers;
    this.untold = source;
    return this;
  }

  /** @internal */
  private edit(fen: string): void {
    if (this.story().plies.length === 0) setStart(this.tags, fen);
    this.position = { fen, offered: "" };
  }

  /**
   * Begins a new game from a position. Fields at the FEN's end may be missing.
   * @throws If the FEN is not valid. The game then stays as it was.
   */
  load(fen: string, options: FenOptions & { preserveHeaders?: boolean } = {}): void {
    this.begin(readFen(fen, !options.skipValidation, !!options.chess960), !!options.preserveHeaders);
  }

  /** Begins a new game from the usual position. */
  reset(): void {
    this.begin(START, false);
  }

  /** Begins a new game on an empty board. */
  clear({ preserveHeaders = false }: { preserveHeaders?: boolean } = {}): void {
    this.begin(EMPTY, preserveHeaders);
  }

  /** The position as FEN. It has an en passant square if the capture is legal, or if forced, wherever one is offered. */
  fen(options?: { forceEnpassantSquare?: boolean }): string {
    if (!options?.forceEnpassantSquare) return this.position.fen;
    this.story();
    return forcedFen(this.position);
  }

  /** Puts a piece on a square, unless that would be a side's second king, and says whether it did. */
  put(piece: Piece, square: Square): boolean {
    const [letter, number] = [pieceLetter(piece), squareNumber(square)];
    const fen = letter && number !== undefined ? this.desk().withPiece(number, letter) : undefined;
    if (fen) this.edit(fen);
    return !!fen;
  }

  /** Empties a square, and returns the piece that stood there. */
  remove(square: Square): Piece | undefined {
    const [piece, number] = [this.get(square), squareNumber(square)];
    const fen = number === undefined ? undefined : this.desk().withPiece(number);
    if (fen) this.edit(fen);
    return piece;
  }

  /** Gives or takes a side's rights to castle, and says whether the board allows all that was asked. */
  setCastlingRights(color: Color, rights: { k?: boolean; q?: boolean }): boolean {
    const wings = (["k", "q"] as const).filter((wing) => rights[wing] !== undefined);
    for (const wing of wings) this.edit(this.desk().withCastlingRight(color === BLACK, wing === "k", !!rights[wing]));
    return wings.every((wing) => this.getCastlingRights(color)[wing] === rights[wing]);
  }

  /**
   * Gives the turn to a side by a pass, and says whether one was needed.
   * @throws If the other side is in check.
   */
  setTurn(color: Color): boolean {
    if (color !== WHITE && color !== BLACK) throw new RangeError(`Invalid color: ${String(color)}`);
    if (color === this.turn()) return false;
    this.move(null);
    return true;
  }

  /**
   * Plays a move: in SAN, in long algebraic notation unless `strict`, or by its squares. `null` and `--` are a pass.
   * @throws If it is not legal.
   */
  move(move: string | MoveBySquares | null, options?: { strict?: boolean }): Move {
    const { plies } = this.story();
    const given = move === null ? "--" : move;
    const line = typeof given === "string" ? this.desk().playText(given, !!options?.strict) : this.playSquares(given);
    if (line === undefined) {
      if (given === "--") throw new Error("Null move not allowed when in check");
      throw new Error(`Invalid move: ${typeof given === "string" ? given : JSON.stringify(given)}`);
    }
    const [before, record] = [this.position, parseRecord(line)];
    plies.push({ before, record });
    this.position = positionAfter(record);
    deskHasReached(this.position.fen);
    return new Move(before.fen, record);
  }

  /** @internal */
  private playSquares(move: MoveBySquares | undefined): string | undefined {
    const [from, to] = [squareNumber(move?.from), squareNumber(move?.to)];
    if (from === undefined || to === undefined) return undefined;
    return this.desk().playSquares(from, to, PIECES.get(move?.promotion ?? "")?.type);
  }

  /** Takes back the last move, and returns it. */
  undo(): Move | null {
    const ply = this.story().plies.pop();
    if (!ply) return null;
    this.position = ply.before;
    return new Move(ply.before.fen, ply.record);
  }

  /** The moves that have been played: in SAN, or as objects if `verbose`. */
  history(options?: { verbose?: false }): string[];
  history(options: { verbose: true }): Move[];
  history(options: { verbose?: boolean }): string[] | Move[];
  history({ verbose }: { verbose?: boolean } = {}): string[] | Move[] {
    if (!verbose && this.untold !== undefined) return readSans(this.untold);
    const { plies } = this.story();
    return verbose ? plies.map((ply) => new Move(ply.before.fen, ply.record)) : plies.map((ply) => sanOf(ply.record));
  }

  /** Whether the position has occurred three times. */
  isThreefoldRepetition(): boolean {
    const count = this.desk().reversiblePlies();
    const earlier = count > 0 ? this.story().plies.slice(-count) : [];
    return this.desk().isThreefold(earlier.map((ply) => ply.before.fen).join("\n"));
  }

  /** Whether there is a draw by stalemate, insufficient material, fifty moves or repetition. */
  isDraw(): boolean {
    return (
      this.isDrawByFiftyMoves() || this.isStalemate() || this.isInsufficientMaterial() || this.isThreefoldRepetition()
    );
  }

  /** Whether there is a mate or a draw. */
  isGameOver(): boolean {
    return this.isCheckmate() || this.isDraw();
  }

  /**
   * Reads one game: its tags, and its main line with the comments. `newlineChar` is a regular expression for what
   * stands for a line break, and `strict` insists on the spelling of SAN.
   * @throws If the text is no game, or several. The game then stays as it was.
   */
  loadPgn(pgn: string, { strict = false, newlineChar }: { strict?: boolean; newlineChar?: string } = {}): void {
    const game = checkGame(newlineChar ? pgn.replace(new RegExp(newlineChar, "g"), "\n") : pgn, strict);
    if (game) this.adopt(game);
    else this.reset();
  }

  /** The game as PGN. With a `maxWidth`, its moves are broken into lines. */
  pgn({ newline = "\n", maxWidth = 0 }: { newline?: string; maxWidth?: number } = {}): string {
    return pgnLines(this.tags, this.story(), this.position, maxWidth).join(newline);
  }

  /** The game's tags. */
  getHeaders(): Record<string, string> {
    return givenHeaders(this.tags);
  }

  /** Sets a tag, and returns them all. */
  setHeader(key: string, value: string): Record<string, string> {
    this.tags[key] = value ?? SEVEN_TAG_ROSTER[key] ?? null;
    return this.getHeaders();
  }

  /** Removes a tag, and says whether its name is known. One of the seven-tag roster becomes unknown. */
  removeHeader(key: string): boolean {
    const isKnown = Object.hasOwn(this.tags, key);
    if (isKnown) this.tags[key] = SEVEN_TAG_ROSTER[key] ?? null;
    return isKnown;
  }

  /**
   * Sets tags, given as names and values by turns, and returns them all, with `null` for the usual ones that are unset.
   * @deprecated Use {@link setHeader} and {@link getHeaders}.
   */
  header(...namesAndValues: string[]): Record<string, string | null> {
    for (let at = 0; at < namesAndValues.length; at += 2) {
      const [name, value] = namesAndValues.slice(at, at + 2);
      if (typeof name === "string" && typeof value === "string") this.tags[name] = value;
    }
    return this.tags;
  }

  /** The comment on the position. As in chess.js, the type does not say that it is `undefined` if there is none. */
  getComment(): string {
    return this.story().comments[this.position.fen] as string;
  }

  /** Comments on the position. Braces become brackets. */
  setComment(comment: string): void {
    this.story().comments[this.position.fen] = withoutBraces(checkText("the comment", comment));
  }

  /** Removes the comment on the position, and returns it as {@link getComment} does. */
  removeComment(): string {
    const comment = this.getComment();
    delete this.story().comments[this.position.fen];
    return comment;
  }

  /** The comments on the game's positions. */
  getComments(): { fen: string; comment: string }[] {
    return pruneComments(this.story(), this.position);
  }

  /** Removes all comments, and returns them. */
  removeComments(): { fen: string; comment: string }[] {
    const comments = this.getComments();
    this.story().comments = {};
    return comments;
  }

  /** @deprecated Use {@link removeComment}. */
  deleteComment(): string {
    return this.removeComment();
  }

  /** @deprecated Use {@link removeComments}. */
  deleteComments(): { fen: string; comment: string }[] {
    return this.removeComments();
  }
}

/**
 * Reads all games of a PGN file of up to 64 MiB, as text or as UTF-8.
 * @param options.onError Is told of each bad game, which is then left out.
 * @throws At the first bad game, unless there is an `onError`.
 */
export function readGames(pgn: string | Uint8Array, options: { onError?: (error: Error) => void } = {}): Chess[] {
  return checkGames(pgn).flatMap((game) => {
    if (!(game instanceof Error)) return new Chess().adopt(game);
    if (!options.onError) throw game;
    options.onError(game);
    return [];
  });
}
