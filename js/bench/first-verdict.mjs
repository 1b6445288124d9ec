// `node first-verdict.mjs SIDE TEXT` prints the milliseconds of processor time, on all threads, from the first import
// to the first strict verdict. SIDE is `intentic`, `schema`, or the file of a peer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [side, text] = process.argv.slice(2);
const schema = readFileSync(new URL("../../authoring-schema.json", import.meta.url), "utf8");

/** @returns {Promise<boolean>} */
async function verdict() {
  if (side === "intentic") {
    const { ExtensionManifestSchema } = await import("declarant/intentic");
    return ExtensionManifestSchema.check(text, { strict: true }).valid;
  }
  if (side === "schema") {
    const { Format } = await import("declarant");
    return Format.fromSchema(schema).check(text, { strict: true }).valid;
  }
  const { isValid } = await import(pathToFileURL(side).href);
  return isValid(JSON.parse(text));
}

const start = process.cpuUsage();
const isValid = await verdict();
const { user, system } = process.cpuUsage(start);
assert.ok(isValid, "the first manifest must be valid for every side");
console.log((user + system) / 1000);
