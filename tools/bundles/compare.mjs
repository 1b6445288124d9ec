// @ts-check
// Compares the bundle scanner with acorn. Run from tools/: `node bundles/compare.mjs [seed]`.

import { isDeepStrictEqual } from "node:util";
import { candidates } from "./generated.mjs";
import { bundle, entryFor } from "./packages.mjs";
import { STRATEGIES, withProbes } from "./probes.mjs";
import { expectedScan } from "./reference.mjs";
import { scan } from "./scanner.mjs";

/** @import { Scan } from "./scanner.mjs" */
/** @typedef {{ name: string, source: string, expected: Scan }} Case */

/** Each package, with the dependencies that stay imports. @type {Record<string, string[]>} */
const PACKAGES = {
  "@tanstack/vue-query": ["vue", "vue-demi"],
  d3: ["d3-array", "d3-color", "internmap"],
  "highlight.js/lib/common": [],
  "lodash-es": [],
  marked: [],
  "vue/dist/vue.esm-bundler.js": ["@vue/shared", "@vue/reactivity"],
};
/** Dense probes try every place. Sparse ones leave the scanner long stretches to skip. */
const STRIDES = [1, 37];
const CANDIDATES = 12_000;
/** Small enough for one command line on any system. */
const BATCH = 2_000;

const real = bundledCases();
const generated = generatedCases(Number(process.argv[2] ?? 1));
const cases = [...real, ...generated];
let failed = 0;
for (let start = 0; start < cases.length; start += BATCH) {
  const batch = cases.slice(start, start + BATCH);
  const scans = scan(batch.map(({ source }) => source));
  for (const [index, { name, expected }] of batch.entries()) {
    if (isDeepStrictEqual(scans[index], expected)) continue;
    failed += 1;
    console.log(`FAIL ${name}\n  ${difference(scans[index], expected)}`);
  }
}
console.log(summary("bundles", real));
console.log(summary("generated modules", generated));
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;

/** @returns {Case[]} */
function bundledCases() {
  /** @type {[name: string, source: string][]} */
  const sources = [];
  for (const [name, external] of Object.entries(PACKAGES)) {
    for (const minify of [false, true]) {
      const label = minify ? `${name}, minified` : name;
      const source = bundle(entryFor([name]), { external, minify });
      sources.push([label, source]);
      for (const [probes, strategy] of Object.entries(STRATEGIES)) {
        for (const stride of STRIDES) {
          sources.push([
            `${label}, ${probes}, 1 in ${stride}`,
            withProbes(source, strategy, stride),
          ]);
        }
      }
    }
  }
  return sources.map(([name, source]) => ({ name, source, expected: expectedScan(source) }));
}

/**
 * @param {number} seed
 * @returns {Case[]}
 */
function generatedCases(seed) {
  return candidates(CANDIDATES, seed).flatMap((source) => {
    try {
      return { name: JSON.stringify(source), source, expected: expectedScan(source) };
    } catch (error) {
      if (error instanceof SyntaxError) return [];
      throw error;
    }
  });
}

/**
 * @param {Scan} found
 * @param {Scan} expected
 * @returns {string}
 */
function difference(found, expected) {
  const mode = isDeepStrictEqual(found.whole, expected.whole) ? "leading" : "whole";
  let index = 0;
  while (isDeepStrictEqual(found[mode][index], expected[mode][index])) index += 1;
  const [ours, theirs] = [found, expected].map((result) => JSON.stringify(result[mode][index]));
  return `${mode} scan, module ${index}: found ${ours}, expected ${theirs}`;
}

/**
 * @param {string} kind
 * @param {Case[]} group
 * @returns {string}
 */
function summary(kind, group) {
  const specifiers = group.reduce((sum, { expected }) => sum + expected.whole.length, 0);
  return `${group.length} ${kind} with ${specifiers} specifiers`;
}
