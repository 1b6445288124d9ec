import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, example, folderWith, TESTS } from "./support.mjs";

const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const files = {
  "uses.ts": readFileSync(join(TESTS, "types/uses.ts"), "utf8"),
  "awkward.ts": readFileSync(join(CHECKOUT, "tests/suite/awkward/awkward.ts"), "utf8"),
  "example.ts": `import type { ExtensionManifest } from "declarant/intentic";
    export const parcels: ExtensionManifest = ${JSON.stringify(example("parcels"))};`,
};

for (const module of ["nodenext", "preserve"]) {
  test(`tsc --strict --module ${module} accepts real uses and refuses wrong ones`, () => {
    const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2022", "--module", module];
    const options = { cwd: folderWith(files), encoding: "utf8" };
    const { status, stdout } = spawnSync(process.execPath, [compiler, ...flags, ...Object.keys(files)], options);
    assert.deepEqual([stdout, status], ["", 0]);
  });
}
