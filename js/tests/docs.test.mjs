import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHECKOUT, folderWith } from "./support.mjs";

const { isAsShown, stepsOf } = await import(pathToFileURL(join(CHECKOUT, "tools/tutorial/steps.mjs")));

function assertExamplesRun(markdown) {
  const steps = stepsOf(markdown);
  assert.ok(steps.some((step) => step.output));
  const cwd = folderWith();
  for (const step of steps) {
    if ("file" in step) {
      writeFileSync(join(cwd, step.file), step.content);
    } else {
      const { status, stdout, stderr } = spawnSync(step.command, { cwd, shell: true, encoding: "utf8" });
      assert.ok(status === step.status && isAsShown(step, stdout), `${step.command}\n${stdout}${stderr}`);
    }
  }
}

test("the examples of docs/guide/javascript.md print what it shows", () => {
  const page = readFileSync(join(CHECKOUT, "docs/guide/javascript.md"), "utf8");
  // Before this heading, the page installs the package, as scripts/test.mjs has done.
  assertExamplesRun(page.slice(page.indexOf("## A host of your own")));
});

test("so do those of the installed README", () => {
  assertExamplesRun(readFileSync(new URL("../node_modules/declarant/README.md", import.meta.url), "utf8"));
});
