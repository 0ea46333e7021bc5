// Completes dist/npm, where the compiler has left the TypeScript's JavaScript.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

const [generated, destination] = ["crates/wasm/npm/src/generated", "dist/npm"];

// As text inside a script, a module needs no fetch, no `await` and no setting in a bundler. Hexadecimal
// keeps the bytes' repeats in sight of gzip, and so is a sixth smaller to download than Base64.
mkdirSync(`${destination}/generated`, { recursive: true });
for (const name of ["rules", "engine"]) {
  copyFileSync(`${generated}/${name}.js`, `${destination}/generated/${name}.js`);
  const hex = readFileSync(`${generated}/${name}_bg.wasm`).toHex();
  writeFileSync(`${destination}/generated/${name}-hex.js`, `export default "${hex}";\n`);
}

const manifest = JSON.parse(readFileSync("package.json", "utf8").replaceAll(`./${destination}/`, "./"));
const { private: _, scripts, devDependencies, ...published } = manifest;
writeFileSync(`${destination}/package.json`, `${JSON.stringify(published, null, 2)}\n`);
copyFileSync("docs/javascript.md", `${destination}/README.md`);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(licence, `${destination}/${licence}`);
