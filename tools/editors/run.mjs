// Tests each published schema with Ajv and with the JSON engine of VS Code.
//
//     node editors/run.mjs [SCHEMA [VALID_FILE...]]
//
// With no arguments: every schema under site/public and examples, and the examples that name one.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { Ajv } from "ajv";

import { CHECKOUT } from "../checkout.mjs";
import { CHECKS } from "./checks.mjs";
import { Editor } from "./editor.mjs";
import { all, restatesRule } from "./forms.mjs";
import { placesOf } from "./places.mjs";

/** @import { Schema } from "./forms.mjs" */
/** @import { Problem } from "./checks.mjs" */

/** Keywords that only editors read. Ajv's strict mode refuses any other that it does not know. */
const EDITOR_KEYWORDS = [
  "markdownDescription",
  "markdownEnumDescriptions",
  "patternErrorMessage",
  "errorMessage",
  "deprecationMessage",
  "defaultSnippets",
];

const [givenSchema, ...givenFiles] = process.argv.slice(2);
const schemaPaths = givenSchema ? [givenSchema] : tracked("site/public/*.schema.json", "examples/*.schema.json");
if (schemaPaths.length === 0) throw new Error("found no schema to test");

for (const path of schemaPaths) {
  const text = readFileSync(path, "utf8");
  /** @type {Schema} */
  const root = JSON.parse(text);
  const meanings = new Set(text.match(/(?<=")x-[a-z-]+(?=":)/g));
  const ajv = new Ajv({ keywords: [...EDITOR_KEYWORDS, ...meanings], strictTypes: false, validateFormats: false });
  const places = placesOf(root);
  const deprecations = places.flatMap(({ form }) => all(form, "deprecationMessage"));
  const { shape, ruleMessages } = withoutRules(text);
  const accepts = ajv.compile({ ...shape, $id: undefined });
  const format = { root, editor: new Editor(root), accepts, notices: [...deprecations, ...ruleMessages] };
  const meetsRules = ajv.compile(root);

  console.log(basename(path));
  for (const [name, check] of Object.entries(CHECKS)) {
    /** @type {Problem[]} */
    const results = [];
    for (const place of places) {
      for await (const problem of check(format, place)) results.push(problem && `/${place.path.join("/")}: ${problem}`);
    }
    report(name, results);
  }
  const files = givenSchema ? givenFiles : tracked("examples/*.json").filter((file) => namesSchema(file, root));
  const results = files.map(async (file) => {
    const manifest = readFileSync(file, "utf8");
    const shown = await format.editor.underlines(manifest);
    if (!meetsRules(JSON.parse(manifest))) return `${file}: Ajv refuses it`;
    return shown.length === 0 ? null : `${file}: ${JSON.stringify(shown)}`;
  });
  report("valid files", await Promise.all(results));
}

/**
 * A schema less its restated rules, and the messages that those give.
 * @param {string} text
 * @returns {{ shape: Schema, ruleMessages: string[] }}
 */
function withoutRules(text) {
  /** @type {string[]} */
  const ruleMessages = [];
  const shape = JSON.parse(text, (_, value) => {
    if (value === null || typeof value !== "object" || !restatesRule(value)) return value;
    JSON.stringify(value, (keyword, inner) => {
      if (keyword === "errorMessage" || keyword === "patternErrorMessage") ruleMessages.push(inner);
      return inner;
    });
    return {};
  });
  return { shape, ruleMessages };
}

/**
 * @param {string} name
 * @param {Problem[]} results
 */
function report(name, results) {
  const problems = results.filter((problem) => problem !== null);
  console.log(`  ${name}: ${results.length - problems.length} of ${results.length}`);
  for (const problem of problems) console.log(`    ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}

/**
 * @param {string} file
 * @param {Schema} root
 */
function namesSchema(file, root) {
  const named = /"\$schema":\s*"([^"]+)"/.exec(readFileSync(file, "utf8"))?.[1];
  return named !== undefined && basename(named) === basename(String(root.$id));
}

/** @param {string[]} patterns */
function tracked(...patterns) {
  const listed = execFileSync("git", ["ls-files", "-z", "--", ...patterns], { cwd: CHECKOUT, encoding: "utf8" });
  return listed.split("\0").filter(Boolean).map((path) => join(CHECKOUT, path));
}
