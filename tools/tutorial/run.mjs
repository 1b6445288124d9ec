// Follows a page of the manual word for word, in an empty folder outside the checkout.
//
//     node tools/tutorial/run.mjs [PAGE]

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { CHECKOUT, SHARED_BUILD, cargo } from "../checkout.mjs";
import { isAsShown, stepsOf } from "./steps.mjs";

cargo(CHECKOUT, "build", "--quiet", "--locked", "--package", "declarant-cli");
const page = process.argv[2] ?? "docs/guide/tutorial.md";
const PATH = join(SHARED_BUILD.CARGO_TARGET_DIR, "debug") + delimiter + process.env.PATH;
const env = { ...SHARED_BUILD, PATH, DECLARANT: CHECKOUT };
const start = mkdtempSync(join(tmpdir(), "declarant-tutorial-"));
const steps = stepsOf(readFileSync(join(CHECKOUT, page), "utf8"));

let cwd = start;
for (const step of steps) {
  if ("file" in step) {
    if (step.before) assert.equal(step.before, readFileSync(join(cwd, step.file), "utf8"), "the diff does not apply");
    writeFileSync(join(cwd, step.file), step.content);
    continue;
  }
  console.log(`$ ${step.command}`);
  const folder = /^cd (\S+)$/.exec(step.command)?.[1];
  if (folder) {
    cwd = join(cwd, folder);
    continue;
  }
  const { status, stdout, stderr } = spawnSync("sh", ["-c", step.command], { cwd, env, encoding: "utf8" });
  if (status !== step.status || !isAsShown(step, stdout)) {
    console.error(`${page} promises status ${step.status}.\n${step.output ?? ""}`);
    console.error(`In ${cwd} the status was ${status}.\n${stdout}${stderr}`);
    process.exit(1);
  }
}
rmSync(start, { recursive: true });
console.log(`All ${steps.length} steps did as ${page} says.`);
