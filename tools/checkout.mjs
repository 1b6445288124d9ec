import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of the repository. */
export const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));

/** An environment in which another workspace reuses the dependencies that the checkout has built. */
export const SHARED_BUILD = {
  ...process.env,
  CARGO_TARGET_DIR: resolve(CHECKOUT, process.env.CARGO_TARGET_DIR ?? "target"),
  CARGO_PROFILE_DEV_DEBUG: process.env.CARGO_PROFILE_DEV_DEBUG ?? "line-tables-only",
};

/**
 * Runs Cargo in that environment, and throws if it fails.
 * @param {string} cwd
 * @param {string[]} words
 */
export function cargo(cwd, ...words) {
  execFileSync("cargo", words, { cwd, env: SHARED_BUILD, stdio: "inherit" });
}
