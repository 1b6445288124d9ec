// Running other programs.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The folder `js/`. */
export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program to its end, and throws if it fails. What it prints is shown, unless `options` pipes it.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} Its standard output, if that was piped.
 */
export function run(program, args, options = {}) {
  // On Windows, npm is a script for the shell.
  const shell = program === "npm" && process.platform === "win32";
  const result = spawnSync(program, args, { cwd: PACKAGE, stdio: "inherit", shell, ...options, encoding: "utf8" });
  if (result.status !== 0) {
    throw new Error(`\`${program} ${args.join(" ")}\` failed`, { cause: result.error });
  }
  return result.stdout;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string} What it printed.
 */
export function output(program, args) {
  return run(program, args, { stdio: ["ignore", "pipe", "inherit"] });
}
