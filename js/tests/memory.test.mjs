import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { TESTS } from "./support.mjs";

test("calls of every kind leave nothing behind in a module", () => {
  const printed = execFileSync(process.execPath, ["--expose-gc", join(TESTS, "many-calls.mjs"), "50000"]);
  const { instances, modules } = JSON.parse(printed);
  assert.deepEqual({ instances, modules }, { instances: 4, modules: 0 });
});
