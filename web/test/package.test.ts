// The packed package, as a user gets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { serve, shows } from "./browser.ts";

const { path: root, remove } = mkdtempDisposableSync(join(tmpdir(), "schlagwerk-"));
after(remove);

function run(program: string, ...parameters: string[]): string {
  return execFileSync(program, parameters, {
    cwd: root,
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
  }).trim();
}

writeFileSync(join(root, "package.json"), "{}");
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", resolve("dist/npm")));

/** Builds a page with this script, and gives the gzipped size of all its scripts. */
async function bundle(script: string): Promise<number> {
  writeFileSync(
    join(root, "index.html"),
    `<link rel="icon" href="data:,"><body><script type="module">${script}</script>`,
  );
  await build({ root, logLevel: "error" });
  return globSync(join(root, "dist/**/*.js")).reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

test("it works from import and from require, as one module", () => {
  const use = "console.log(perft(new Chess().fen(), 5))";
  assert.equal(
    run("node", "--input-type=module", "-e", `import { Chess, perft } from "schlagwerk"; ${use}`),
    "4865609n",
  );
  assert.equal(run("node", "-e", `const { Chess, perft } = require("schlagwerk"); ${use}`), "4865609n");
  assert.equal(run("node", "-p", 'require("schlagwerk/rules").Chess === require("schlagwerk").Chess'), "true");
});

test("its types are complete", () => {
  const program = `import { Chess, type Move, perft } from "schlagwerk";
    export const answers: [Move[], bigint] = [new Chess().moves({ verbose: true }), perft(new Chess(), 1)];
    // @ts-expect-error
    new Chess().get("e9");`;
  writeFileSync(join(root, "main.mts"), program);
  assert.equal(run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "main.mts"), "");
});

test("it works in a Vite page", async (context) => {
  await bundle('import { Chess, perft } from "schlagwerk"; document.body.append(perft(new Chess(), 5))');
  const { open, close } = await serve(root);
  context.after(close);
  await shows((await open(context)).locator("body"), "4865609");
});

test("the rules alone are under 150 KB gzipped, from either entry", async (context) => {
  for (const entry of ["schlagwerk", "schlagwerk/rules"]) {
    const bytes = await bundle(`import { Chess } from "${entry}"; document.body.append(new Chess().moves())`);
    context.diagnostic(`${entry}: ${bytes} bytes`);
    assert.ok(bytes < 150_000, `${entry}: ${bytes} bytes`);
  }
});
