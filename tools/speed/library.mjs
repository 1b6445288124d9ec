// The figures that the Rust half measures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { median } from "../median.mjs";
import { run } from "../processes.mjs";
import { validatorFor } from "./ajv.mjs";
import { MOST_GROWTH, report } from "./report.mjs";

/** @import { Setup } from "./setup.mjs" */

const MOST_GROWTH_IN_INSTRUCTIONS = 11;

/** @param {Setup} setup */
export async function reportManifests(setup) {
  const { floor, jsonschema, shape, typed } = /** @type {Record<"floor" | "jsonschema" | "shape" | "typed", number>} */ (
    measure(setup, "manifests", setup.peerSchema, ...setup.manifests)
  );
  const micros = (/** @type {number} */ value) => `${value.toFixed(2)} µs, ${(value / floor).toFixed(1)} floors`;
  console.log("\nPer manifest");
  console.log(`  serde_json into IgnoredAny, the floor: ${floor.toFixed(2)} µs`);
  console.log(`  serde_json::Value and jsonschema: ${micros(jsonschema)}`);
  console.log(`  JSON.parse and Ajv: ${micros(await timeAjv(setup))}`);
  report("shape only", `${micros(shape)}, share of jsonschema`, shape / jsonschema, "at most", 0.55);
  report("types, rules and power keys", `${micros(typed)}, share of jsonschema`, typed / jsonschema, "at most", 0.95);
}

/** @param {Setup} setup */
export function reportSyntaxes(setup) {
  const syntaxes = /** @type {{ name: string, count: number, jsonschema: number, shape: number }[]} */ (
    measure(setup, "syntaxes", setup.peerSchema, ...setup.manifests)
  );
  console.log("\nPer manifest, against the same parser and jsonschema");
  for (const { name, count, jsonschema, shape } of syntaxes) {
    const detail = `${shape.toFixed(2)} µs against ${jsonschema.toFixed(2)}, share`;
    report(`${count} in ${name}`, detail, shape / jsonschema, "at most", 1);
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
    report(name, `${large.toFixed(1)} ms, growth`, large / small, "at most", MOST_GROWTH);
  }
}

/** @param {Setup} setup */
export function reportInstructions(setup) {
  const counted = /** @type {{ name: string, instructions: number[] }[]} */ (measure(setup, "instructions"));
  console.log("\nThe library's instructions, at ten times the size");
  for (const { name, instructions: [fewer, more] } of counted) {
    report(name, `${(more / 1e6).toFixed(0)} million, growth`, more / fewer, "at most", MOST_GROWTH_IN_INSTRUCTIONS);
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
 * @returns {Promise<number>} Microseconds per manifest, once warm.
 */
async function timeAjv({ peerSchema, manifests }) {
  const isValid = await validatorFor(peerSchema);
  const texts = Array.from({ length: 2000 }, (_, index) => readFileSync(manifests[index % manifests.length], "utf8"));
  const samples = Array.from({ length: 31 }, () => {
    const start = performance.now();
    texts.forEach(isValid);
    return ((performance.now() - start) * 1000) / texts.length;
  });
  return median(samples);
}
