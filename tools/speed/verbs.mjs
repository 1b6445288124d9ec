// Each verb as a whole process, on a small input and on two large ones.

import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHECKOUT } from "../checkout.mjs";
import { peakMemory, run, time } from "../processes.mjs";
import { inScratchFolder, manifestPath, writeTree } from "./trees.mjs";
import * as inputs from "./verb-inputs.mjs";

/** @import { Command } from "../processes.mjs" */
/** @import { Setup } from "./setup.mjs" */

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {string[]} words
 * @property {() => void} [reset] Undoes what the verb wrote.
 */

/** @typedef {(folder: string, size: number, setup: Setup) => Job[]} Jobs */

const SIZES = [10, 1000, 10_000];
const ROUNDS = 3;

/** @type {Record<string, Jobs>} */
const GROUPS = {
  "powers of one manifest": oneManifest,
  extensions: registry,
  commits: history,
  "fields of a schema": schemas,
  "routes or functions": intentic,
  tools: mcp,
  "documents or parameters": planMarshall,
};

/** @param {Setup} setup */
export function reportVerbs(setup) {
  for (const [unit, jobsOf] of Object.entries(GROUPS)) {
    /** @type {Record<string, string[]>} */
    const figures = {};
    for (const size of SIZES) {
      inScratchFolder((folder) => {
        for (const { name, words, reset } of jobsOf(folder, size, setup)) {
          /** @type {Command} */
          const command = [setup.declarant, ...words];
          const [milliseconds] = time(ROUNDS, [command], reset);
          reset?.();
          (figures[name] ??= []).push(`${milliseconds.toFixed(1)} ms, ${peakMemory(command).toFixed(0)} MB`);
        }
      });
    }
    console.log(`\nVerbs on ${SIZES.join(", ")} ${unit}`);
    for (const [name, bySize] of Object.entries(figures)) {
      console.log(`  ${name}: ${bySize.join("; ")}`);
    }
  }
}

/** @type {Jobs} */
function oneManifest(folder, size, { declarant }) {
  const schema = ["--schema", inputs.save(join(folder, "plugin.schema.json"), inputs.PLUGIN_SCHEMA)];
  const wide = inputs.save(join(folder, "wide.json"), inputs.plugin(size, "*"));
  const narrow = inputs.save(join(folder, "narrow.json"), inputs.plugin(size, "north"));
  const [lock, newLock] = [join(folder, "approved.lock"), join(folder, "new.lock")];
  run([declarant, "approve", wide, ...schema, "--lock", lock]);
  return [
    { name: "check", words: ["check", wide, ...schema] },
    { name: "powers", words: ["powers", wide, ...schema] },
    { name: "diff, narrower", words: ["diff", wide, narrow, ...schema] },
    { name: "diff, wider", words: ["diff", narrow, wide, ...schema] },
    {
      name: "approve",
      words: ["approve", wide, ...schema, "--lock", newLock],
      reset: () => rmSync(newLock, { force: true }),
    },
    { name: "verify, narrower", words: ["verify", narrow, ...schema, "--lock", lock] },
    { name: "granted", words: ["granted", wide, ...schema, "--lock", lock] },
    { name: "allows", words: ["allows", wide, "read", "$HOME/maps/1/north", ...schema, "--lock", lock] },
  ];
}

/** @type {Jobs} */
function registry(folder, size, { declarant, manifests }) {
  /** @type {Record<string, unknown>[]} */
  const originals = manifests.map((file) => JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")));
  const [root, lock, copy] = ["registry", "approved.lock", "copy.lock"].map((name) => join(folder, name));
  const manifestOf = (/** @type {number} */ index) => ({
    ...originals[index % originals.length],
    publisher: "example",
    name: `e${index}`,
  });
  writeTree(root, size, (index) => JSON.stringify(manifestOf(index), null, 2));
  run([declarant, "approve", root, "--all", "--lock", lock]);
  const [last, reset] = [dirname(manifestPath(root, size - 1)), () => copyFileSync(lock, copy)];
  return [
    { name: "check", words: ["check", root] },
    { name: "approvals", words: ["approvals", "--lock", lock] },
    { name: "approvals --prune", words: ["approvals", "--lock", copy, "--prune", root], reset },
    { name: "approve one", words: ["approve", last, "--lock", copy, "--name=another"], reset },
    { name: "revoke", words: ["revoke", "example.e1", "--lock", copy], reset },
    { name: "verify one", words: ["verify", last, "--lock", lock] },
    { name: "granted", words: ["granted", last, "--lock", lock] },
    { name: "review --lock", words: ["review", root, "--lock", lock] },
    { name: "intentic scan", words: ["intentic", "scan", root] },
  ];
}

/** @type {Jobs} */
function history(folder, size) {
  inputs.writeHistory(folder, size);
  return [
    { name: "replay", words: ["replay", folder] },
    { name: "diff --base", words: ["diff", join(folder, "e0"), "--base=HEAD~10"] },
  ];
}

/** @type {Jobs} */
function schemas(folder, size) {
  const before = inputs.save(join(folder, "before.json"), inputs.wideSchema(size, 80));
  const after = inputs.save(join(folder, "after.json"), inputs.wideSchema(size, 40));
  return [
    { name: "check --schema", words: ["check", inputs.save(join(folder, "empty.json"), {}), "--schema", before] },
    { name: "lint", words: ["lint", before] },
    { name: "compat", words: ["compat", before, after] },
    { name: "import", words: ["import", before] },
  ];
}

/** @type {Jobs} */
function intentic(folder, size) {
  const manifest = inputs.save(join(folder, "intentic-extension.json"), inputs.extension(inputs.routes(size)));
  return [
    { name: "intentic reach", words: ["intentic", "reach", manifest, "GET", "/maps/9/north", "--as=sandbox"] },
    { name: "intentic bundle", words: ["intentic", "bundle", inputs.save(join(folder, "main.js"), inputs.bundle(size))] },
  ];
}

/** @type {Jobs} */
function mcp(folder, size, { declarant }) {
  const before = inputs.save(join(folder, "before.json"), inputs.toolList(size, "Finds"));
  const after = inputs.save(join(folder, "after.json"), inputs.toolList(size, "Lists"));
  const call = inputs.save(join(folder, "call.json"), { query: "north", limit: 5 });
  const [command, ...args] = [process.execPath, join(CHECKOUT, "tools/speed/tool-server.mjs"), before];
  const config = ["--config", inputs.save(join(folder, "client.json"), { mcpServers: { tables: { command, args } } })];
  const lock = ["--lock", join(folder, "approved.lock")];
  run([declarant, "mcp", "approve", ...config, ...lock, "--yes"]);
  return [
    { name: "check", words: ["check", before, "--format=mcp"] },
    { name: "diff", words: ["diff", before, after, "--format=mcp"] },
    { name: "mcp call", words: ["mcp", "call", before, call, "--name=tool_9"] },
    { name: "mcp describe", words: ["mcp", "describe", "--", command, ...args] },
    { name: "mcp verify", words: ["mcp", "verify", ...config, ...lock] },
  ];
}

/** @type {Jobs} */
function planMarshall(folder, size) {
  inputs.writeSteps(folder, size);
  const long = inputs.save(join(folder, "long.md"), inputs.stepDocument("long", size));
  const root = ["--root", folder];
  return [
    { name: "implementors", words: ["plan-marshall", "implementors", "--ext-point", inputs.EXTENSION_POINT, ...root] },
    { name: "resolve", words: ["plan-marshall", "resolve", "--step-id=project:finalize-step-9", ...root] },
    { name: "parse", words: ["plan-marshall", "parse", "--path", long] },
  ];
}
