// `declarant check` as a whole process, against Node and Ajv.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../checkout.mjs";
import { peakMemory, time } from "../processes.mjs";
import { report } from "./report.mjs";
import { inScratchFolder, manifestPath, writeTree } from "./trees.mjs";

/** @import { Command } from "../processes.mjs" */
/** @import { Setup } from "./setup.mjs" */

const TREE_SIZE = 20_000;

/** @param {Setup} setup */
export function reportCommands({ declarant, peerSchema, manifests }) {
  /** @type {(path: string) => Command} */
  const ours = (path) => [declarant, "check", path];
  /** @type {(path: string) => Command} */
  const peer = (path) => [process.execPath, join(CHECKOUT, "tools/speed/ajv-check.mjs"), peerSchema, path];
  const against = (/** @type {number[]} */ [own, other]) => `${own.toFixed(1)} ms against ${other.toFixed(0)}, speed-up`;
  const texts = manifests.map((file) => readFileSync(file, "utf8"));

  console.log("\nWhole process, against Node and Ajv");
  console.log(`  the command's size: ${(statSync(declarant).size / 1e6).toFixed(1)} MB`);
  inScratchFolder((scratch) => {
    const [smallTree, largeTree] = [join(scratch, "small"), join(scratch, "large")];
    writeTree(smallTree, TREE_SIZE / 10, (index) => texts[index % texts.length]);
    writeTree(largeTree, TREE_SIZE, (index) => texts[index % texts.length]);

    const file = manifestPath(largeTree, Math.floor(texts.length / 2));
    const one = time(31, [ours(file), peer(file)]);
    report("one file of median size", against(one), one[1] / one[0]);
    const many = time(9, [ours(largeTree), peer(largeTree), ours(smallTree)]);
    report(`a tree of ${TREE_SIZE}`, against(many), many[1] / many[0]);
    report("that tree", "peak MB", peakMemory(ours(largeTree)));
    report("that tree", "growth from a tenth of it", many[0] / many[2]);
  });
}
