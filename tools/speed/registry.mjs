// Reviewing and approving a registry in git, against `declarant check` of the same tree.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peakMemory, run, time } from "../processes.mjs";
import { report } from "./report.mjs";
import { inScratchFolder, manifestPath, writeTree } from "./trees.mjs";

/** @import { Command } from "../processes.mjs" */
/** @import { Setup } from "./setup.mjs" */

const SIZE = 10_000;

/** @param {Setup} setup */
export function reportRegistry({ declarant, manifests }) {
  /** @type {Record<string, unknown>[]} */
  const originals = manifests.map((file) => JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")));
  // Two manifests of one identity would be a finding.
  const manifestOf = (/** @type {number} */ index) => ({ ...originals[index % originals.length], name: `e${index}` });
  const asText = (/** @type {object} */ manifest) => JSON.stringify(manifest, null, 2);

  console.log(`\nA registry of ${SIZE}, against check`);
  inScratchFolder((scratch) => {
    const [root, lock] = [join(scratch, "registry"), join(scratch, "declarant.lock")];
    writeTree(root, SIZE, (index) => asText(manifestOf(index)));
    commitAll(root);
    writeFileSync(manifestPath(root, 0), asText({ ...manifestOf(0), permissions: { sandbox: ["DELETE /everything"] } }));
    run(["sync"]);

    /** @type {Command[]} */
    const [check, review, approve] = [
      [declarant, "check", root],
      [declarant, "review", root, "--base=HEAD"],
      [declarant, "approve", root, "--all", "--lock", lock],
    ];
    assert(run(review).stdout.includes("DELETE /everything"), "the review did not find the update");
    const removeLock = () => rmSync(lock, { force: true });
    const [checking, reviewing, approving] = time(9, [check, review, approve], removeLock);
    assert(existsSync(lock), "nothing was approved");

    const against = (/** @type {number} */ own) => `${own.toFixed(0)} ms against ${checking.toFixed(0)}, times`;
    report("review of one changed manifest", against(reviewing), reviewing / checking);
    report("approve --all", against(approving), approving / checking);
    removeLock();
    report("approve --all", "peak MB", peakMemory(approve));
  });
}

/** @param {string} root */
function commitAll(root) {
  const settings = ["user.name=Benchmark", "user.email=benchmark@example.com", "commit.gpgSign=false", "gc.auto=0"];
  const git = (/** @type {string[]} */ ...args) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: root, stdio: "ignore" });
  git("init");
  git("add", "--all");
  git("commit", "--quiet", "--message=Add the extensions");
  // A clone's objects are packed.
  git("repack", "-a", "-d");
}
