// The rules in WebAssembly, which start when they are first needed.
import * as wasm from "./generated/rules.js";
import hex from "./generated/rules-hex.js";
import { DEFAULT_POSITION } from "./names.ts";

let desk: wasm.Desk | undefined;
let deskFen = DEFAULT_POSITION;

function start(): wasm.Desk {
  wasm.initSync({ module: Uint8Array.fromHex(hex) });
  desk = new wasm.Desk();
  return desk;
}

/** The functions of the started module. */
export function core(): typeof wasm {
  desk ?? start();
  return wasm;
}

/** The desk, with this position on it. */
export function deskAt(fen: string): wasm.Desk {
  const started = desk ?? start();
  if (fen !== deskFen) {
    started.load(fen);
    deskFen = fen;
  }
  return started;
}

/** Notes that a move on the desk has led to this position. */
export function deskHasReached(fen: string): void {
  deskFen = fen;
}

/** The items of a list from WebAssembly, in which the separator follows each. */
export function items(list: string, separator: string): string[] {
  const parts = list.split(separator);
  parts.pop();
  return parts;
}
