// The figures that the Rust half measures.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { median } from "../median.mjs";
import { run } from "../processes.mjs";
import { report } from "./report.mjs";

/** @import { Setup } from "./setup.mjs" */

/** @typedef {Record<"floor" | "corvus" | "jsonschema" | "declarant" | "withRules", Cost>} Verdicts */
/** @typedef {{ microseconds: number, instructions: number }} Cost */

/** @param {Setup} setup */
export function reportManifests(setup) {
  const manifests = strictlyValid(setup);
  const verdicts = /** @type {Verdicts} */ (measure(setup, "verdicts", setup.peerSchema, ...manifests));
  console.log(`\nFrom text to a strict verdict, per manifest of ${manifests.length}`);
  for (const [side, cost] of Object.entries(verdicts)) {
    const share = shareOfFaster(cost, verdicts);
    const spent = `${cost.microseconds.toFixed(2)} µs, ${cost.instructions.toFixed(0)} instructions`;
    console.log(`  ${side}: ${spent}; of the faster peer ${share.microseconds.toFixed(2)}, ${share.instructions.toFixed(2)}`);
  }
}

/** @param {Setup} setup */
export function reportSchemas(setup) {
  if (setup.schemas.length === 0) return;
  console.log("\nFrom text to a strict verdict under other schemas: the share of the faster peer in time, and in instructions");
  /** @type {Cost[]} */
  const shares = [];
  for (const schema of setup.schemas) {
    const { stdout, stderr } = run([setup.benchmarks, "verdicts", schema, schema.replace(/schema\.json$/, "valid.json")]);
    const verdicts = /** @type {Verdicts | undefined} */ (stdout ? JSON.parse(stdout) : undefined);
    const share = verdicts && shareOfFaster(verdicts.declarant, verdicts);
    const figures = share ? `${share.microseconds.toFixed(2)}, ${share.instructions.toFixed(2)}` : `left out, ${stderr.trim()}`;
    console.log(`  ${basename(schema)}: ${figures}`);
    if (share) shares.push(share);
  }
  report(`${shares.length} schemas`, "median share in time", median(shares.map((share) => share.microseconds)));
  report(`${shares.length} schemas`, "median share in instructions", median(shares.map((share) => share.instructions)));
}

/** @param {Setup} setup */
export function reportSyntaxes(setup) {
  const syntaxes = /** @type {{ name: string, count: number, jsonschema: number, shape: number }[]} */ (
    measure(setup, "syntaxes", setup.peerSchema, ...setup.manifests)
  );
  console.log("\nPer manifest, against the same parser and jsonschema");
  for (const { name, count, jsonschema, shape } of syntaxes) {
    const detail = `${shape.toFixed(2)} µs against ${jsonschema.toFixed(2)}, share`;
    report(`${count} in ${name}`, detail, shape / jsonschema);
  }
}

/** @param {Setup} setup */
export function reportUpdates(setup) {
  const { count, parse, list, diff } = /** @type {Record<"count" | "parse" | "list" | "diff", number>} */ (
    measure(setup, "updates", ...setup.updates)
  );
  const micros = (/** @type {number} */ value) => `${value.toFixed(2)} µs, ${(value / parse).toFixed(2)} parses`;
  console.log(`\nPer update, of ${count}`);
  console.log(`  parsing its two files: ${parse.toFixed(2)} µs`);
  console.log(`  listing the powers of both: ${micros(list)}`);
  console.log(`  the diff of those, to a verdict: ${micros(diff)}`);
}

/** @param {Setup} setup */
export function reportGrowth(setup) {
  const timed = /** @type {{ name: string, milliseconds: number[] }[]} */ (measure(setup, "scaling", setup.declarant));
  console.log("\nThe command's time, at ten times the size");
  for (const { name, milliseconds: [small, large] } of timed) {
    report(name, `${large.toFixed(1)} ms, growth`, large / small);
  }
}

/** @param {Setup} setup */
export function reportInstructions(setup) {
  const counted = /** @type {{ name: string, instructions: number[] }[]} */ (measure(setup, "instructions"));
  console.log("\nThe library's instructions, at ten times the size");
  for (const { name, instructions: [fewer, more] } of counted) {
    report(name, `${(more / 1e6).toFixed(0)} million, growth`, more / fewer);
  }
}

/**
 * @param {Setup} setup
 * @param {string[]} args A job of the Rust half, and its arguments.
 * @returns {unknown} The figures that it prints.
 */
function measure({ benchmarks }, ...args) {
  const { stdout, stderr } = run([benchmarks, ...args]);
  assert(stdout, stderr);
  return JSON.parse(stdout);
}

/**
 * @param {Setup} setup
 * @returns {string[]} The manifests that have no unknown key, which the peers would refuse too.
 */
function strictlyValid({ declarant, manifests }) {
  const { stdout } = run([declarant, "check", "--format=intentic", "--output=json", ...manifests]);
  /** @type {{ path: string, valid: boolean }[]} */
  const checked = JSON.parse(stdout).files;
  return checked.filter((file) => file.valid).map((file) => file.path);
}

/**
 * @param {Cost} cost
 * @param {Verdicts} verdicts
 * @returns {Cost}
 */
function shareOfFaster(cost, { corvus, jsonschema }) {
  return {
    microseconds: cost.microseconds / Math.min(corvus.microseconds, jsonschema.microseconds),
    instructions: cost.instructions / Math.min(corvus.instructions, jsonschema.instructions),
  };
}
