// `npm run bench [-- FOLDER]` measures the built package beside its peers, on the valid intentic manifests under
// FOLDER. It exits 1 if a target is missed.

import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { ExtensionManifestSchema } from "declarant/intentic";
import { PACKAGE } from "../scripts/run.mjs";
import { memory } from "./memory.mjs";
import { sizes } from "./sizes.mjs";
import { bundles, firstVerdict, routes, verdicts } from "./speed.mjs";

/** @typedef {{ measure: string, ours: string, peer?: string, target?: string, met?: boolean }} Row */

const [given] = process.argv.slice(2);
// npm starts a script in the package's folder, and notes where the user was.
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : join(PACKAGE, "../examples/intentic");
const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".json"))
  .map((name) => readFileSync(join(folder, name), "utf8"))
  .filter((text) => ExtensionManifestSchema.check(text).valid);
if (texts.length === 0) {
  throw new Error(`there is no valid manifest under ${folder}`);
}

console.log(`${texts.length} manifests, ${cpus()[0].model}, Node ${process.version}`);
const rows = [
  ...verdicts(texts),
  ...firstVerdict(texts[0]),
  ...routes(),
  ...(await bundles()),
  ...(await sizes()),
  memory(),
];
console.table(rows);
process.exitCode = rows.some((row) => row.met === false) ? 1 : 0;
