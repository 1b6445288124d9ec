import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { TESTS } from "./support.mjs";

const PAGE_BYTES = 65536;

// The allocator may take one more page as its free space settles.
// A leak of its smallest block, in just one kind of call, takes three pages over this many calls.
const CALLS = 150000;

test("calls of every kind leave nothing behind in a module", () => {
  const printed = execFileSync(process.execPath, ["--expose-gc", join(TESTS, "many-calls.mjs"), String(CALLS)]);
  const { instances, modules } = JSON.parse(printed);
  assert.equal(instances, 4);
  assert.ok(modules <= PAGE_BYTES, `the modules grew by ${modules} bytes`);
});
