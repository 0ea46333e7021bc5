/** A WebAssembly module, as `assemble.ts` writes it. */
declare module "*-hex.js" {
  const hex: string;
  export default hex;
}
