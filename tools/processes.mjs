// Builds and times whole programs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { CHECKOUT } from "./checkout.mjs";
import { median } from "./median.mjs";

/** @typedef {[program: string, ...args: string[]]} Command */

/**
 * Builds one package alone, so that no other's features change its dependencies.
 * @param {string} name
 * @returns {string} The path of its release binary.
 */
export function build(name) {
  const args = ["build", "--release", "--message-format=json-render-diagnostics", "--package", name];
  const messages = execFileSync("cargo", args, {
    cwd: CHECKOUT,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  return messages
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).executable)
    .find(Boolean);
}

/**
 * @param {Command} command
 * @returns {{ stdout: string, stderr: string }} Its output, whether or not it found a problem.
 */
export function run([program, ...args]) {
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  assert(result.status === 0 || result.status === 1, `${program}: ${result.error ?? result.stderr}`);
  return result;
}

/**
 * The commands take turns, so that a busy moment falls on all alike.
 * @param {number} rounds
 * @param {Command[]} commands
 * @param {() => void} [reset] Undoes what a command wrote. It runs before each, and is not timed.
 * @returns {number[]} The median milliseconds of each, from its start to its exit.
 */
export function time(rounds, commands, reset) {
  const samples = Array.from({ length: rounds }, () =>
    commands.map((command) => {
      reset?.();
      const start = performance.now();
      run(command);
      return performance.now() - start;
    }),
  );
  return commands.map((_, index) => median(samples.map((round) => round[index])));
}

/**
 * @param {Command} command
 * @returns {number} Its peak resident megabytes, by GNU time.
 */
export function peakMemory(command) {
  const { stderr } = run(["time", "--format=%M", ...command]);
  return Number(stderr.trimEnd().split("\n").at(-1)) / 1024;
}
