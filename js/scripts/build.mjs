// `npm run build [-- --debug]` writes `built/` and `dist/`. `--debug` is quicker, and its modules are large and slow.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeData } from "./data.mjs";
import { PACKAGE, run } from "./run.mjs";
import { compileTypeScript } from "./typescript.mjs";
import { buildModules } from "./wasm.mjs";

const { values } = parseArgs({ options: { debug: { type: "boolean" } } });

if (!existsSync(join(PACKAGE, "node_modules/typescript"))) {
  run("npm", ["ci", "--no-audit", "--no-fund"]);
}
for (const folder of ["built", "dist"]) {
  rmSync(join(PACKAGE, folder), { recursive: true, force: true });
}
buildModules(values.debug ? "debug" : "release");
writeData();
await compileTypeScript();
