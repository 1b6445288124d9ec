// What an installed command must do in an empty folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { cargo } from "../checkout.mjs";

/** @import { Install } from "./installs.mjs" */

const MANIFEST = { publisher: "acme", name: "notes", version: "1.0.0", engines: { intentic: "^2" } };

/**
 * @param {Install} install
 * @param {string} folder
 */
export function tryOut({ binary, toolkit }, folder) {
  /**
   * @param {number} expected The exit status.
   * @param {string} line
   */
  function declarant(expected, line) {
    console.log(`$ declarant ${line}`);
    const { status, stdout, stderr } = spawnSync(binary, line.split(" "), { cwd: folder, encoding: "utf8" });
    assert.equal(status, expected, stdout + stderr);
    return stdout;
  }

  mkdirSync(folder);
  writeFileSync(join(folder, "old.json"), JSON.stringify(MANIFEST));
  writeFileSync(join(folder, "new.json"), JSON.stringify({ ...MANIFEST, permissions: { sandbox: ["GET /notes/*"] } }));
  writeFileSync(join(folder, "typo.json"), JSON.stringify({ ...MANIFEST, permisions: {} }));

  assert.match(declarant(0, "--version"), /^declarant \d+\.\d+\.\d+/);
  assert.match(declarant(0, "completions bash"), /--toolkit/);
  declarant(0, "check --format intentic old.json new.json");
  assert.match(declarant(1, "check --format intentic typo.json"), /did you mean `permissions`/);
  assert.match(declarant(1, "diff --format intentic old.json new.json"), /GET \/notes\/\*/);
  declarant(0, "diff --format intentic new.json old.json");

  assert.equal(JSON.parse(declarant(0, "init host --output json")).toolkit, toolkit);
  cargo(join(folder, "host"), "test", "--quiet", "--workspace");
}
