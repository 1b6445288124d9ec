// Whether many calls grow memory.

import { output } from "../scripts/run.mjs";

/** The heap moves by this much between any two collections. */
const NOISE_BYTES = 1_000_000;
/** A module's allocator may take one more page as its free space settles. */
const PAGE_BYTES = 65_536;

/** @returns {import("./run.mjs").Row} */
export function memory() {
  /** @type {{ modules: number, heap: number }} */
  const growth = JSON.parse(output(process.execPath, ["--expose-gc", "tests/many-calls.mjs", "1000000"]));
  return {
    measure: "Growth over a million calls",
    ours: `WebAssembly ${growth.modules} bytes, heap ${growth.heap} bytes`,
    target: "one page at most",
    met: growth.modules <= PAGE_BYTES && growth.heap < NOISE_BYTES,
  };
}
