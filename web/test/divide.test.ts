import assert from "node:assert/strict";
import { test } from "node:test";
import { divide } from "schlagwerk";
import { compareDivides } from "../src/divide.ts";

const FEN = "7k/1P6/8/8/8/8/8/R3K3 w Q - 0 1";
const branches = divide(FEN, 5);

test("a divide is read in the forms that engines print", () => {
  const forms: ((lan: string, san: string, nodes: bigint, index: number) => string)[] = [
    (lan, _, nodes) => `${lan} ${nodes}`,
    (lan, _, nodes) => `${lan.toUpperCase()}\t${nodes}`,
    (lan, _, nodes, index) => `${index + 1}. ${lan} - ${nodes.toLocaleString("en")}`,
    (lan, _, nodes) => `info string move: ${lan}  nodes: ${nodes}`,
    (lan, _, nodes) => `\u001b[1m${lan}\u001b[0m: ${nodes}`,
    (_, san, nodes) => `${san} = ${nodes}`,
  ];
  for (const form of forms) {
    const text = branches.map(({ lan, san, nodes }, index) => form(lan, san, nodes, index)).join("\n");
    assert.equal(compareDivides(FEN, branches, text).summary, "All moves agree.", text);
  }
});

test("a move that is listed twice, a wrong total and a flood are not passed over", () => {
  const { rows, summary } = compareDivides(FEN, branches, "e1c1: 1\ne1a1: 2\nNodes searched: 4");
  assert.equal(rows[0]?.difference, "Listed twice");
  assert.match(summary, /total is 4, but its moves add up to 3/);
  assert.throws(() => compareDivides(FEN, branches, "a".repeat(200_000)), /up to 100,000 characters/);
});
