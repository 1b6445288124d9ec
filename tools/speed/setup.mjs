// What every part of the benchmark is given.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CHECKOUT } from "../checkout.mjs";
import { build, run } from "../processes.mjs";

/**
 * @typedef {object} Setup
 * @property {string} declarant The command.
 * @property {string} benchmarks The Rust half of the benchmark.
 * @property {string} peerSchema
 * @property {string[]} manifests Those that a host would accept, smallest first.
 * @property {string[]} schemas Each `NAME.schema.json` that has a `NAME.valid.json` beside it.
 * @property {string[]} updates The old manifest of each update, then its new one.
 */

/**
 * Builds the two programs, and finds the inputs.
 * @param {{ folder?: string, peerSchema?: string, schemas?: string, updates?: string }} given Paths from where the user ran npm.
 * @returns {Setup}
 */
export function prepare({ folder, peerSchema, schemas, updates }) {
  const declarant = build("declarant-cli");
  return {
    declarant,
    benchmarks: build("declarant-benchmarks"),
    peerSchema: peerSchema ? fromUser(peerSchema) : join(CHECKOUT, "authoring-schema.json"),
    manifests: acceptedManifests(declarant, folder ? fromUser(folder) : join(CHECKOUT, "examples/intentic")),
    schemas: schemas ? schemasWithDocuments(fromUser(schemas)) : [],
    updates: updates ? listedUpdates(fromUser(updates)) : exampleUpdate(),
  };
}

/**
 * @param {string} path
 * @returns {string}
 */
function fromUser(path) {
  return resolve(process.env.INIT_CWD ?? "", path);
}

/**
 * @param {string} declarant
 * @param {string} folder
 * @returns {string[]}
 */
function acceptedManifests(declarant, folder) {
  const { stdout } = run([declarant, "check", "--format=intentic", "--lenient", "--output=json", folder]);
  /** @type {{ path: string, valid: boolean }[]} */
  const checked = JSON.parse(stdout).files;
  const accepted = checked.filter((file) => file.valid).map((file) => file.path);
  assert(accepted.length > 0, `no valid manifest under ${folder}`);
  return accepted.sort((left, right) => statSync(left).size - statSync(right).size);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function schemasWithDocuments(folder) {
  const documents = readdirSync(folder).filter((name) => name.endsWith(".valid.json"));
  return documents.sort().map((name) => join(folder, name.replace(/valid\.json$/, "schema.json")));
}

/**
 * @param {string} list
 * @returns {string[]}
 */
function listedUpdates(list) {
  /** @type {{ old: string, new: string }[]} */
  const updates = JSON.parse(readFileSync(list, "utf8"));
  return updates.flatMap((update) => [update.old, update.new]).map((path) => resolve(dirname(list), path));
}

/** @returns {string[]} */
function exampleUpdate() {
  return ["1.0", "1.1"].map((version) => join(CHECKOUT, `examples/intentic/inbox-${version}/intentic-extension.json`));
}
