// @ts-check
// Runs the examples of declarant-intentic, which print what its bundle scanner finds.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{ specifier: string, names: string[] | null }} Module */
/** @typedef {{ whole: Module[], leading: Module[] }} Scan */

/**
 * @param {string[]} sources
 * @returns {Scan[]}
 */
export function scan(sources) {
  return run("scan", sources).map((line) => JSON.parse(line));
}

/**
 * @param {string} source
 * @returns {{ whole: number, leading: number }} Median milliseconds.
 */
export function time(source) {
  return JSON.parse(run("time", [source])[0]);
}

/**
 * @param {"scan" | "time"} example
 * @param {string[]} sources
 * @returns {string[]} The lines that the example printed.
 */
function run(example, sources) {
  const folder = mkdtempSync(join(tmpdir(), "declarant-bundle-"));
  try {
    const files = sources.map((source, index) => {
      writeFileSync(join(folder, `${index}.js`), source);
      return `${index}.js`;
    });
    const crate = new URL("../../hosts/declarant-intentic/", import.meta.url);
    const profile = example === "time" ? "release" : "dev";
    const build = ["build", "--quiet", "--profile", profile, "--message-format=json-render-diagnostics"];
    const messages = lines("cargo", [...build, "--no-default-features", "--example", example], crate);
    /** @type {string} */
    const program = messages.map((line) => JSON.parse(line).executable).find(Boolean);
    return lines(program, files, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string | URL} cwd
 * @returns {string[]}
 */
function lines(program, args, cwd) {
  const output = execFileSync(program, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  return output.trimEnd().split("\n");
}
