// Runs the release binary on hostile files, under a cap on memory and time. It needs Linux's
// `prlimit`, `timeout` and GNU time.
//
//     node tools/limits/run.mjs [WORDS]
//
// WORDS picks the cases whose names hold them.

import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { build } from "../processes.mjs";
import { PAST_A_LIMIT, WITHIN_THE_LIMITS } from "./cases.mjs";

/** @import { Case } from "./cases.mjs" */
/** @typedef {{ megabytes: number, seconds: number }} Cap */

const declarant = build("declarant-cli");
tryAll("Past a limit", PAST_A_LIMIT, { megabytes: 512, seconds: 10 });
tryAll("Within the limits", WITHIN_THE_LIMITS, { megabytes: 1024, seconds: 60 });

/**
 * @param {string} heading
 * @param {Case[]} cases
 * @param {Cap} cap
 */
function tryAll(heading, cases, cap) {
  console.log(`${heading}, capped at ${cap.megabytes} MB and ${cap.seconds} s`);
  for (const hostile of cases.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
    const folder = mkdtempSync(join(tmpdir(), "declarant-limits-"));
    try {
      tryOut(hostile, cap, folder);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

/**
 * @param {Case} hostile
 * @param {Cap} cap
 * @param {string} folder
 */
function tryOut({ name, files, command, status, says }, { megabytes, seconds }, folder) {
  const inFolder = (/** @type {string} */ file) => join(folder, file);
  for (const [file, content] of Object.entries(files())) {
    writeFileSync(inFolder(file), typeof content === "number" ? "" : content);
    if (typeof content === "number") truncateSync(inFolder(file), content);
  }
  const capped = ["timeout", `${seconds}`, "prlimit", `--data=${megabytes * 2 ** 20}`, declarant, ...command.split(" ")];
  const output = openSync(inFolder("output"), "w");
  const result = spawnSync("time", ["--output=cost", "--format=%e s, %M kB", ...capped], {
    cwd: folder,
    stdio: ["ignore", output, output],
  });
  closeSync(output);
  if (result.error) throw result.error;

  const printed = readFileSync(inFolder("output"));
  const isAsExpected = result.status === status && printed.includes(says);
  const cost = readFileSync(inFolder("cost"), "utf8").trimEnd().split("\n").at(-1);
  console.log(`${isAsExpected ? "ok    " : "FAILED"} ${name}: ${cost}`);
  if (!isAsExpected) {
    console.log(`exit ${result.status}, expected ${status} and "${says}", in:\n${printed.subarray(0, 400)}`);
    process.exitCode = 1;
  }
}
