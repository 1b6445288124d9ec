// The fastest validators that Node has: modules generated ahead of time from the same schema.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { toStandaloneModule } from "ata-validator/build";
import { manifestJsonSchema } from "declarant/intentic/schema";
import { build } from "esbuild";
import { PACKAGE } from "../scripts/run.mjs";

/** @typedef {{ name: string, file: string, isValid: (value: unknown) => boolean }} Peer */

/**
 * Writes each as one minified file that imports nothing.
 * @param {string} folder
 * @returns {Promise<{ ata: Peer, ajv: Peer }>}
 */
export async function writePeers(folder) {
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { source: true, esm: true } });
  ajv.addSchema(manifestJsonSchema(), "manifest");
  const ata = toStandaloneModule(manifestJsonSchema(), { format: "esm" });
  assert.ok(ata, "ata-validator cannot compile the schema");
  return {
    ata: await write("ata-validator", ata, folder),
    ajv: await write("Ajv", standalone.default(ajv, { isValid: "manifest" }), folder),
  };
}

/**
 * @param {string} name
 * @param {string} contents
 * @param {string} folder
 * @returns {Promise<Peer>}
 */
async function write(name, contents, folder) {
  const file = join(folder, `${name}.mjs`);
  await build({ stdin: { contents, resolveDir: PACKAGE }, bundle: true, format: "esm", minify: true, outfile: file });
  const { isValid } = await import(pathToFileURL(file).href);
  return { name, file, isValid };
}
