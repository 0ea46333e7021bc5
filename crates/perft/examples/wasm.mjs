// node wasm.mjs MODULE SUITE...: checks the counts of `FEN ;D1 n ;D2 n` lines, up to 200 million leaves each.
import { readFileSync } from "node:fs";

const [module, ...suites] = process.argv.slice(2);
const { push_char, count_leaves } = (await WebAssembly.instantiate(readFileSync(module))).instance.exports;
let [passed, failed] = [0, 0];
for (const line of suites.flatMap((suite) => readFileSync(suite, "utf8").split("\n"))) {
  for (const [, depth, expected] of line.matchAll(/;D(\d+) (\d+)/g)) {
    if (Number(expected) > 2e8) continue;
    for (const character of line.split(";")[0]) push_char(character.codePointAt(0));
    if (count_leaves(Number(depth)) === BigInt(expected)) {
      passed++;
    } else {
      failed++;
      console.log(`wrong at depth ${depth}: ${line}`);
    }
  }
}
console.log(`wasm: ${passed} passed, ${failed} failed`);
process.exit(passed > 0 && failed === 0 ? 0 : 1);
