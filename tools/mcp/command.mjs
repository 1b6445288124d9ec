// Runs the binary in an empty folder. Its path is the script's argument; by default target/debug/declarant.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { CHECKOUT } from "../checkout.mjs";

const DECLARANT = resolve(process.argv[2] ?? join(CHECKOUT, "target/debug/declarant"));

export const FOLDER = mkdtempSync(join(tmpdir(), "declarant-mcp-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/**
 * The binary must exit with `status`.
 * @param {number} status
 * @param {string[]} words
 * @param {string} input
 * @returns {string} What it printed.
 */
export function declarant(status, words, input = "") {
  const run = spawnSync(DECLARANT, words, { cwd: FOLDER, input, encoding: "utf8" });
  if (run.error) throw run.error;
  assert.equal(run.status, status, `declarant ${words.join(" ")}\n${run.stdout}${run.stderr}`);
  return run.stdout;
}
