import { readFileSync } from "node:fs";
import type { Square } from "schlagwerk";

export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
export const CHESS960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";

/** A seeded source of choices. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}

export function squares(names: string): Square[] {
  return names.split(" ").filter(Boolean) as Square[];
}

/** The `FEN ;D1 n ;D2 n` lines of a built-in suite. */
export function suite(name: string): { fen: string; depth: number; nodes: bigint }[] {
  const text = readFileSync(new URL(`../../../workbench/suites/${name}`, import.meta.url), "utf8");
  return text.split("\n").flatMap((line) => {
    const fen = line.split(";")[0] ?? "";
    return [...line.matchAll(/;D(\d+) (\d+)/g)].map((count) => ({
      fen,
      depth: Number(count[1]),
      nodes: BigInt(count[2] ?? ""),
    }));
  });
}
