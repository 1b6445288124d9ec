// What the tests share. scripts/test.mjs runs them in a folder where the packed package is installed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = process.env.DECLARANT_CHECKOUT;
export const TESTS = fileURLToPath(new URL(".", import.meta.url));
export const EDITOR_SCHEMA = join(TESTS, "editor.schema.json");

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
export const example = (name) => readJson(CHECKOUT, "examples/intentic", name, "intentic-extension.json");
export const keys = (powers) => powers.map((power) => power.key);

/** A new folder with these files. A content that is no string is written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(TESTS, "../scratch-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

/** The JSON that the `declarant` command prints. */
export function command(cwd, ...words) {
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { status, stdout, stderr, error } = spawnSync(
    process.env.DECLARANT_COMMAND,
    [...words, "--output=json"],
    options,
  );
  assert.ok(status === 0 || status === 1, `declarant ${words.join(" ")}: ${error ?? stderr}`);
  return JSON.parse(stdout);
}

/** Asserts that the work throws a `DeclarantError` with this code. */
export function refuses(code, work, message = /./) {
  assert.throws(work, { name: "DeclarantError", code, message });
}
