// `npm run bench -- [FOLDER] [--updates FILE] [--only PARTS]` measures the built package beside its peers, on the
// strictly valid intentic manifests under FOLDER. FILE lists `{"old", "new"}` paths, which count from that file.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ExtensionManifestSchema } from "declarant/intentic";
import { PACKAGE } from "../scripts/run.mjs";
import { memory } from "./memory.mjs";
import { writePeers } from "./peers.mjs";
import { sizes } from "./sizes.mjs";
import { bundles, firstVerdict, routes, updates, verdicts } from "./speed.mjs";

/** @typedef {{ measure: string, ours: string, peer?: string, "ours / peer"?: string }} Row */

const EXAMPLES = join(PACKAGE, "../examples/intentic");

const { values, positionals } = parseArgs({
  options: { updates: { type: "string" }, only: { type: "string" } },
  allowPositionals: true,
});
// npm starts a script in the package's folder, and notes where the user was.
const here = process.env.INIT_CWD ?? ".";
const folder = resolve(here, positionals[0] ?? EXAMPLES);
const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".json"))
  .map((name) => readFileSync(join(folder, name), "utf8"))
  .filter(isValid);
if (texts.length === 0) {
  throw new Error(`there is no valid manifest under ${folder}`);
}
const pairs = readUpdates().filter((pair) => pair.every(isValid));

const scratch = mkdtempSync(join(tmpdir(), "declarant-bench-"));
try {
  const { ata, ajv } = await writePeers(scratch);
  /** @type {Record<string, () => Row[] | Promise<Row[]>>} */
  const parts = {
    verdicts: () => verdicts(texts, [ata, ajv]),
    updates: () => updates(pairs, ata),
    start: () => firstVerdict(texts[0], [ata, ajv]),
    routes,
    bundles,
    sizes: () => sizes([ata, ajv]),
    memory,
  };
  console.log(`${texts.length} manifests, ${pairs.length} updates, ${cpus()[0].model}, Node ${process.version}`);
  const rows = [];
  for (const name of values.only?.split(",") ?? Object.keys(parts)) {
    if (!Object.hasOwn(parts, name)) {
      throw new Error(`there is no part ${name}; the parts are ${Object.keys(parts).join(", ")}`);
    }
    rows.push(...(await parts[name]()));
  }
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true });
}

/** @param {string} text */
function isValid(text) {
  return ExtensionManifestSchema.check(text, { strict: true }).valid;
}

/** @returns {string[][]} The old and the new text of each update. */
function readUpdates() {
  if (values.updates === undefined) {
    const versions = ["inbox-1.0", "inbox-1.1"];
    return [versions.map((name) => readFileSync(join(EXAMPLES, name, "intentic-extension.json"), "utf8"))];
  }
  const file = resolve(here, values.updates);
  /** @type {{ old: string, new: string }[]} */
  const listed = JSON.parse(readFileSync(file, "utf8"));
  return listed.map((one) => [one.old, one.new].map((path) => readFileSync(resolve(dirname(file), path), "utf8")));
}
