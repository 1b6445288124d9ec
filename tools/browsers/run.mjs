// Loads the project's example extensions in a real browser, and compares its verdicts with those of `check`.
//
//   npm --prefix tools run browsers -- PATH/TO/declarant [chromium|firefox]

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { CHECKOUT } from "../checkout.mjs";
import { startChromium } from "./chromium.mjs";
import { startFirefox } from "./firefox.mjs";

/**
 * @typedef {object} Browser
 * @property {string} version
 * @property {(folder: string) => Promise<string | undefined>} refusal Why it does not load an extension, if it does not.
 * @property {() => Promise<void>} close
 */

/** @typedef {{ name: string, folder: string, loads: boolean }} Example */

const BROWSERS = { chromium: startChromium, firefox: startFirefox };

/** The files that the examples name. */
const FILES = {
  "a.css": "",
  "a.html": "<p>Ferns</p>",
  "a.js": "",
  "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>',
  "a.png": Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
  "rules.json": "[]",
  "schema.json": '{ "type": "object" }',
};

const [command = "target/debug/declarant", browserName = "chromium"] = process.argv.slice(2);
if (browserName !== "chromium" && browserName !== "firefox") throw new Error("expected `chromium` or `firefox`");
const declarant = resolve(CHECKOUT, command);
const scratch = mkdtempSync(join(tmpdir(), "declarant-browsers-"));

/** @param {string} name */
function folderWithFiles(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const [file, contents] of Object.entries(FILES)) writeFileSync(join(folder, file), contents);
  return folder;
}

/**
 * Each line of the table says which browsers load a manifest, and then gives its keys.
 * @param {"chromium" | "firefox"} browser
 * @returns {Example[]}
 */
function tableExamples(browser) {
  const table = readFileSync(join(CHECKOUT, "tests/suite/hosts/loading.txt"), "utf8");
  const isJudged = (/** @type {string} */ row) => browser === "firefox" || !row.includes('"gecko"');
  const rows = table.split(/\r?\n/).filter((line) => line !== "" && !line.startsWith("#") && isJudged(line));
  return rows.map((row, position) => {
    const [loadedBy, keys] = [row.slice(0, row.indexOf(" ")), row.slice(row.indexOf("{"))];
    // After some failures, Firefox refuses every later add-on of the same id.
    const gecko = { id: `ferns-${position}@example.com` };
    const forFirefox = browser === "firefox" ? { browser_specific_settings: { gecko } } : {};
    const manifest = { manifest_version: 3, name: "Ferns", version: "1", ...forFirefox, ...JSON.parse(keys) };
    const folder = folderWithFiles(String(position));
    writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
    return { name: keys, folder, loads: loadedBy === "both" || loadedBy === browser };
  });
}

/** @returns {Example[]} */
function documentedExamples() {
  const root = join(CHECKOUT, "examples/webextension");
  return readdirSync(root).map((name) => {
    const folder = folderWithFiles(name);
    cpSync(join(root, name), folder, { recursive: true });
    return { name, folder, loads: true };
  });
}

const examples = [...tableExamples(browserName), ...(browserName === "chromium" ? documentedExamples() : [])];
const browser = await BROWSERS[browserName](mkdtempSync(join(scratch, "profile-")));
let disagreements = 0;
try {
  for (const { name, folder, loads } of examples) {
    const refusal = await browser.refusal(folder);
    const checked = spawnSync(declarant, ["check", join(folder, "manifest.json"), "--format", "webextension"]);
    if (checked.error) throw checked.error;
    if ((refusal === undefined) !== loads || checked.status !== (loads ? 0 : 1)) {
      disagreements += 1;
      console.error(`${name}\n  listed as ${loads ? "valid" : "invalid"}; check exits ${checked.status}; ${refusal ?? "it loads"}`);
    }
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
console.log(`${browser.version}: ${examples.length - disagreements} of ${examples.length} examples agree`);
process.exitCode = disagreements === 0 ? 0 : 1;
