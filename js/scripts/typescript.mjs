// Writes `dist/` from `src/`.

import { join } from "node:path";
import { PACKAGE, run } from "./run.mjs";

const ENTRIES = ["index", "intentic/index", "intentic/bundle", "intentic/permissions", "intentic/schema"];

/** `tsc` writes the types. The code is bundled, since Node takes a millisecond to load each file. */
export async function compileTypeScript() {
  run(process.execPath, [join(PACKAGE, "node_modules/typescript/bin/tsc")]);
  // In a new checkout, the build has only just installed this.
  const { build } = await import("rolldown");
  await build({
    cwd: PACKAGE,
    input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
    external: /^#wasm/,
    output: { dir: "dist", chunkFileNames: "shared/[name].js" },
  });
}
