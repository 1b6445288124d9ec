// @ts-check
// Times the bundle scanner beside es-module-lexer. Run from tools/: `node bundles/bench.mjs`.

import assert from "node:assert/strict";
import { cpus } from "node:os";
import { init, parse } from "es-module-lexer";
import * as vue from "vue";
import { median } from "../median.mjs";
import { bundle, entryFor } from "./packages.mjs";
import { expectedScan } from "./reference.mjs";
import { scan, time } from "./scanner.mjs";

const PACKAGES = [
  "@tanstack/vue-query",
  "d3",
  "highlight.js/lib/common",
  "lodash-es",
  "marked",
  "@vue/compiler-dom",
];
const LEADING_NAMES = 40;
const LEAST_SPEEDUP = 3;
const LEAST_LEADING_RATIO = 100;
/** The two sides take turns, so that a busy moment does not fall on one alone. */
const ROUNDS = 7;
const PEER_SAMPLES = 51;

// esbuild puts its helpers before the imports, so the head is added here.
const names = Object.keys(vue)
  .filter((name) => /^[a-z]/.test(name))
  .slice(0, LEADING_NAMES);
const head = `import{${names.map((name, index) => `${name} as $$${index}`).join(",")}}from"vue";`;
const source = head + bundle(entryFor(PACKAGES), { external: ["vue", "vue-demi"], minify: true });
// Only the grammar can classify this last slash, which makes the scanner read the whole top level.
const ambiguous = `${source}{}/x/`;

const [found] = scan([source]);
assert.deepEqual(found, expectedScan(source));
assert.equal(found.leading[0].names?.length, LEADING_NAMES);

await init();
timePeer();
const rounds = Array.from({ length: ROUNDS }, () => ({
  peer: timePeer(),
  ...time(source),
  ambiguous: time(ambiguous).whole,
}));
const [peer, whole, leading, slow] = /** @type {const} */ ([
  "peer",
  "whole",
  "leading",
  "ambiguous",
]).map((key) => median(rounds.map((round) => round[key])));

console.log(
  `${Math.round(Buffer.byteLength(source) / 1000)} KB, ${cpus()[0].model}, Node ${process.version}`,
);
console.log(`es-module-lexer, warm: ${peer.toFixed(2)} ms`);
console.log(
  `whole scan: ${whole.toFixed(2)} ms, ${(peer / whole).toFixed(1)} times as fast (target ${LEAST_SPEEDUP})`,
);
console.log(
  `with an ambiguous slash at the end: ${slow.toFixed(2)} ms, ${(peer / slow).toFixed(1)} times as fast`,
);
console.log(
  `leading scan of ${LEADING_NAMES} names: ${(leading * 1000).toFixed(2)} µs, ` +
    `1/${Math.floor(whole / leading)} of the whole scan (target 1/${LEAST_LEADING_RATIO})`,
);
const met = peer / whole >= LEAST_SPEEDUP && whole / leading >= LEAST_LEADING_RATIO;
console.log(met ? "both targets met" : "a target was missed");
process.exitCode = met ? 0 : 1;

/** @returns {number} Median milliseconds. */
function timePeer() {
  const samples = Array.from({ length: PEER_SAMPLES }, () => {
    const start = performance.now();
    parse(source);
    return performance.now() - start;
  });
  return median(samples);
}
