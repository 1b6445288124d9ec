// Whether many calls grow memory.

import { output } from "../scripts/run.mjs";

/** @returns {import("./run.mjs").Row[]} */
export function memory() {
  /** @type {{ modules: number, heap: number }} */
  const growth = JSON.parse(output(process.execPath, ["--expose-gc", "tests/many-calls.mjs", "1000000"]));
  const ours = `WebAssembly ${growth.modules} bytes, heap ${growth.heap} bytes`;
  return [{ measure: "Growth over a million calls", ours }];
}
