// The peer as a command: `node ajv-check.mjs SCHEMA PATH` checks a manifest, or all under a folder.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { validatorFor } from "./ajv.mjs";

const [schemaFile, path] = process.argv.slice(2);
const isValid = await validatorFor(schemaFile);
const files = statSync(path).isDirectory() ? manifestsUnder(path) : [path];
const invalid = files.filter((file) => !isValid(readFileSync(file, "utf8")));
console.log([...invalid, `${files.length} checked`].join("\n"));
process.exitCode = invalid.length > 0 ? 1 : 0;

/**
 * @param {string} folder
 * @returns {string[]}
 */
function manifestsUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return manifestsUnder(join(folder, entry.name));
    return entry.name === "intentic-extension.json" ? [join(folder, entry.name)] : [];
  });
}
