// Times Declarant beside its peers. docs/performance.md has the arguments and the method.

import assert from "node:assert/strict";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { reportCommands } from "./commands.mjs";
import {
  reportGrowth,
  reportInstructions,
  reportManifests,
  reportSchemas,
  reportSyntaxes,
  reportUpdates,
} from "./library.mjs";
import { reportRegistry } from "./registry.mjs";
import { prepare } from "./setup.mjs";
import { reportVerbs } from "./verbs.mjs";

/** @import { Setup } from "./setup.mjs" */

/** @type {Record<string, (setup: Setup) => void | Promise<void>>} */
const PARTS = {
  manifests: reportManifests,
  schemas: reportSchemas,
  syntaxes: reportSyntaxes,
  updates: reportUpdates,
  commands: reportCommands,
  registry: reportRegistry,
  verbs: reportVerbs,
  growth: reportGrowth,
  instructions: reportInstructions,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "peer-schema": { type: "string" },
    schemas: { type: "string" },
    updates: { type: "string" },
    only: { type: "string" },
  },
});
const chosen = values.only?.split(",") ?? Object.keys(PARTS);
assert(
  chosen.every((name) => Object.hasOwn(PARTS, name)),
  `--only takes some of ${Object.keys(PARTS).join(",")}`,
);

const { schemas, updates } = values;
const setup = prepare({ folder: positionals[0], peerSchema: values["peer-schema"], schemas, updates });
const machine = `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`;
console.log(`${setup.manifests.length} manifests, on ${machine}`);
for (const name of chosen) {
  await PARTS[name](setup);
}
