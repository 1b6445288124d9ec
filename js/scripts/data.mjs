// Writes what the package needs of intentic's generated schema, as modules that any bundler can read.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE } from "./run.mjs";

/** The keywords that only editors read. */
const HOVER_TEXT = new Set([
  "$comment",
  "description",
  "markdownDescription",
  "markdownEnumDescriptions",
  "defaultSnippets",
]);
/** Under these keywords, a key is a field's name or a manifest's value, and not a keyword. */
const NAMES = new Set(["properties", "definitions", "x-values"]);
const VALUES = new Set(["const", "default", "enum"]);

export function writeData() {
  const schema = JSON.parse(readFileSync(join(PACKAGE, "../generated/src/intentic/schema.json"), "utf8"));
  const points = Object.entries(schema.properties.contributes.properties).map(([name, { description }]) => ({
    name,
    description,
  }));
  writeModule("intentic-schema", "string", JSON.stringify(schema));
  writeModule("intentic-rules", "string", JSON.stringify(withoutHoverText(schema)));
  writeModule("intentic-facts", "{ url: string; points: { name: string; description: string }[] }", {
    url: schema.$id,
    points,
  });
}

/**
 * @param {unknown} schema
 * @param {boolean} [holdsNames] Whether its keys are names.
 * @returns {unknown}
 */
function withoutHoverText(schema, holdsNames = false) {
  if (Array.isArray(schema)) {
    return schema.map((item) => withoutHoverText(item));
  }
  if (typeof schema !== "object" || schema === null) {
    return schema;
  }
  /** @type {Record<string, unknown>} */
  const kept = {};
  for (const [key, value] of Object.entries(schema)) {
    if (holdsNames) {
      kept[key] = withoutHoverText(value);
    } else if (!HOVER_TEXT.has(key)) {
      kept[key] = VALUES.has(key) ? value : withoutHoverText(value, NAMES.has(key));
    }
  }
  return kept;
}

/**
 * @param {string} name
 * @param {string} type
 * @param {unknown} value
 */
function writeModule(name, type, value) {
  const folder = join(PACKAGE, "built/data");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.js`), `export default ${JSON.stringify(value)};\n`);
  writeFileSync(join(folder, `${name}.d.ts`), `declare const value: ${type};\nexport default value;\n`);
}
