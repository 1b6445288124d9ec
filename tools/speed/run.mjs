// Times Declarant beside its peers: `npm --prefix tools run bench -- [FOLDER] [--peer-schema FILE]`.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CHECKOUT } from "../checkout.mjs";
import { median } from "../median.mjs";
import { validatorFor } from "./ajv.mjs";
import { build, peakMemory, run, time } from "../processes.mjs";

/** @import { Command } from "../processes.mjs" */
/**
 * @typedef {object} InProcess
 * @property {Record<"floor" | "jsonschema" | "shape" | "typed", number>} manifests Microseconds.
 * @property {{ name: string, command: number[], library: number[] }[]} scaling Milliseconds, small and large.
 */

const TREE_SIZE = 20_000;
const MOST_GROWTH = 12;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "peer-schema": { type: "string" } } });
const folder = givenPath(positionals[0], "examples/intentic");
const peerSchema = givenPath(values["peer-schema"], "authoring-schema.json");
const declarant = build("declarant-cli");
const library = build("declarant-benchmarks");
const files = acceptedManifests();

const machine = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`;
console.log(`${files.length} manifests, on ${machine}\n`);
/** @type {InProcess} */
const { manifests, scaling } = JSON.parse(run([library, declarant, peerSchema, ...files]).stdout);
reportManifests(await timeAjv());
const scratch = mkdtempSync(join(tmpdir(), "declarant-speed-"));
try {
  reportCommands(tree(TREE_SIZE / 10), tree(TREE_SIZE));
} finally {
  rmSync(scratch, { recursive: true });
}
for (const side of /** @type {const} */ (["command", "library"])) {
  console.log(`\nThe ${side}, at ten times the size`);
  for (const { name, [side]: [small, large] } of scaling) {
    report(name, `${large.toFixed(1)} ms, growth`, large / small, "at most", MOST_GROWTH);
  }
}

/**
 * @param {string | undefined} given A path from where the user ran npm.
 * @param {string} fallback A path in the repository.
 * @returns {string}
 */
function givenPath(given, fallback) {
  return given ? resolve(process.env.INIT_CWD ?? "", given) : join(CHECKOUT, fallback);
}

/** @returns {string[]} The manifests that a host would accept, smallest first. */
function acceptedManifests() {
  const { stdout } = run([declarant, "check", "--format=intentic", "--lenient", "--output=json", folder]);
  /** @type {{ path: string, valid: boolean }[]} */
  const checked = JSON.parse(stdout).files;
  const accepted = checked.filter((file) => file.valid).map((file) => file.path);
  assert(accepted.length > 0, `no valid manifest under ${folder}`);
  return accepted.sort((left, right) => statSync(left).size - statSync(right).size);
}

/** @returns {Promise<number>} Microseconds per manifest, once warm. */
async function timeAjv() {
  const isValid = await validatorFor(peerSchema);
  const texts = Array.from({ length: 2000 }, (_, index) => readFileSync(files[index % files.length], "utf8"));
  const samples = Array.from({ length: 31 }, () => {
    const start = performance.now();
    texts.forEach(isValid);
    return ((performance.now() - start) * 1000) / texts.length;
  });
  return median(samples);
}

/** @param {number} ajv */
function reportManifests(ajv) {
  const { floor, jsonschema, shape, typed } = manifests;
  const micros = (/** @type {number} */ value) => `${value.toFixed(2)} µs, ${(value / floor).toFixed(1)} floors`;
  console.log("Per manifest");
  console.log(`  serde_json into IgnoredAny, the floor: ${floor.toFixed(2)} µs`);
  console.log(`  serde_json::Value and jsonschema: ${micros(jsonschema)}`);
  console.log(`  JSON.parse and Ajv: ${micros(ajv)}`);
  report("shape only", `${micros(shape)}, share of jsonschema`, shape / jsonschema, "at most", 0.7);
  report("types, rules and power keys", `${micros(typed)}, share of jsonschema`, typed / jsonschema, "at most", 1.25);
}

/**
 * @param {string} smallTree
 * @param {string} largeTree
 */
function reportCommands(smallTree, largeTree) {
  /** @type {(path: string) => Command} */
  const ours = (path) => [declarant, "check", path];
  /** @type {(path: string) => Command} */
  const peer = (path) => [process.execPath, join(CHECKOUT, "tools/speed/ajv-check.mjs"), peerSchema, path];
  const against = (/** @type {number[]} */ [own, other]) => `${own.toFixed(1)} ms against ${other.toFixed(0)}, speed-up`;
  const file = join(smallTree, `0/${files.length >> 1}/intentic-extension.json`);

  console.log("\nWhole process, against Node and Ajv");
  const one = time(31, [ours(file), peer(file)]);
  report("one file of median size", against(one), one[1] / one[0], "at least", 30);
  const many = time(9, [ours(largeTree), peer(largeTree), ours(smallTree)]);
  report(`a tree of ${TREE_SIZE}`, against(many), many[1] / many[0], "at least", 5);
  report("that tree", "peak MB", peakMemory(ours(largeTree)), "at most", 64);
  report("that tree", "growth from a tenth of it", many[0] / many[2], "at most", MOST_GROWTH);
}

/**
 * @param {number} size
 * @returns {string} A registry of that many extensions, a thousand to a publisher.
 */
function tree(size) {
  const root = join(scratch, String(size));
  for (let index = 0; index < size; index += 1) {
    const extension = join(root, String(Math.floor(index / 1000)), String(index % 1000));
    mkdirSync(extension, { recursive: true });
    copyFileSync(files[index % files.length], join(extension, "intentic-extension.json"));
  }
  // Or the system would write the files out while the commands are timed.
  run(["sync"]);
  return root;
}

/**
 * @param {string} work
 * @param {string} detail
 * @param {number} figure
 * @param {"at most" | "at least"} side
 * @param {number} target
 */
function report(work, detail, figure, side, target) {
  const isMet = side === "at most" ? figure <= target : figure >= target;
  console.log(`  ${work}: ${detail} ${figure.toFixed(2)} (${side} ${target}${isMet ? "" : ": MISSED"})`);
  if (!isMet) process.exitCode = 1;
}
