// `npm test [-- NAME...]` packs the built package, installs it outside the checkout, and runs the tests there.
// They compare it with the command that `DECLARANT_COMMAND` names, or else with one that Cargo builds.

import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { output, PACKAGE, run } from "./run.mjs";

/** What the tests import beside the package. */
const TOOLS = [
  "@standard-schema/spec",
  "ajv",
  "bun",
  "esbuild",
  "playwright-core",
  "typescript",
  "vite",
  "workerd",
  "zod",
];

const checkout = resolve(PACKAGE, "..");
const command = process.env.DECLARANT_COMMAND ?? buildCommand();
const folder = mkdtempSync(join(tmpdir(), "declarant-js-"));
try {
  install();
  cpSync(join(PACKAGE, "tests"), join(folder, "tests"), { recursive: true });
  const chosen = process.argv.slice(2).map((name) => `${name}.test.mjs`);
  const all = readdirSync(join(folder, "tests")).filter((name) => name.endsWith(".test.mjs"));
  const files = (chosen.length > 0 ? chosen : all).map((name) => join("tests", name));
  const env = { ...process.env, DECLARANT_CHECKOUT: checkout, DECLARANT_COMMAND: command };
  run(process.execPath, ["--test", "--test-reporter=spec", ...files], { cwd: folder, env });
} finally {
  rmSync(folder, { recursive: true });
}

/** @returns {string} Its path. */
function buildCommand() {
  run("cargo", ["build", "--package=declarant-cli"], { cwd: checkout });
  return resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target", "debug/declarant");
}

function install() {
  const tarball = output("npm", ["pack", "--silent", "--pack-destination", folder]).trim();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`], { cwd: folder });
  for (const tool of TOOLS) {
    const link = join(folder, "node_modules", tool);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(PACKAGE, "node_modules", tool), link, "junction");
  }
}
