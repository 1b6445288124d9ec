// Times, each beside a peer's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { Format } from "declarant";
import { ExtensionManifestSchema } from "declarant/intentic";
import { bundleSpecifiers } from "declarant/intentic/bundle";
import { compileRoutes, sandboxRouteAllowed } from "declarant/intentic/permissions";
import { manifestJsonSchema } from "declarant/intentic/schema";
import * as lexer from "es-module-lexer";
import { output, PACKAGE } from "../scripts/run.mjs";
import { compare, warm } from "./timing.mjs";

/** @import { Row } from "./run.mjs" */

/**
 * @param {string[]} texts
 * @returns {Row[]}
 */
export function verdicts(texts) {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(manifestJsonSchema());
  const peer = warm(texts, (text) => validate(JSON.parse(text)));
  const published = Format.fromSchema(manifestJsonSchema());
  return [
    compare("Text to verdict, `Format.fromSchema`", warm(texts, published.check), peer, 1),
    compare("Text to verdict, `declarant/intentic`", warm(texts, ExtensionManifestSchema.check), peer, 1),
    compare(
      "`JSON.parse` and `parse`, `declarant/intentic`",
      warm(texts, (text) => ExtensionManifestSchema.parse(JSON.parse(text))),
      peer,
    ),
  ];
}

/**
 * @param {string} text
 * @returns {Row[]}
 */
export function firstVerdict(text) {
  /** @param {string} side */
  const cold = (side) => () => Number(output(process.execPath, ["bench/first-verdict.mjs", side, text]));
  return [
    compare("Import to first verdict, `Format.fromSchema`", cold("schema"), cold("ajv"), 8),
    compare("Import to first verdict, `declarant/intentic`", cold("intentic"), cold("ajv"), 8),
  ];
}

/** @returns {Row[]} */
export function routes() {
  const areas = ["notes", "files", "agents", "git", "settings"];
  const entries = areas.flatMap((area) => [`GET /${area}`, `GET /${area}/*`, `POST /${area}/*/run`, `PUT /${area}/*`]);
  // One request for each entry, and a fifth as many that are refused.
  const refused = ["GET /other", "DELETE /notes/a", "GET /git/a/b", "POST /files"];
  const distinct = [...entries, ...refused].map((entry) => entry.replace("*", "today").split(" "));
  // So many that reading the clock does not count.
  const requests = Array.from({ length: 50 }, () => distinct).flat();
  const compiled = compileRoutes(entries);
  for (const [method, path] of requests) {
    assert.equal(compiled(method, path), allowedByRegExp(entries, method, path));
  }
  const peer = warm(requests, ([method, path]) => allowedByRegExp(entries, method, path));
  const each = warm(requests, ([method, path]) => sandboxRouteAllowed(entries, method, path));
  const once = warm(requests, ([method, path]) => compiled(method, path));
  return [compare("`sandboxRouteAllowed`, 20 entries", each, peer, 1), compare("The same, compiled", once, peer)];
}

/**
 * The peer: it builds a `RegExp` for each entry on each call, and stops at the first that matches.
 * @param {string[]} entries
 * @param {string} method
 * @param {string} path
 */
function allowedByRegExp(entries, method, path) {
  return entries.some((entry) => {
    const [verb, glob] = entry.trim().split(/\s+/);
    const pattern = new RegExp(`^${glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", "[^/]+")}$`);
    return verb.toUpperCase() === method.toUpperCase() && pattern.test(path.split("?")[0]);
  });
}

/** @returns {Promise<Row[]>} */
export async function bundles() {
  await lexer.init();
  const plugins = ["babel", "estree", "postcss"].map((name) =>
    join(PACKAGE, `node_modules/prettier/plugins/${name}.mjs`),
  );
  const minified = plugins.map((file) => readFileSync(file, "utf8").replace(/\P{ASCII}/gu, "x")).join("\n");
  // One character beyond Latin-1 doubles a JavaScript string, and slows its encoding.
  return Object.entries({ ASCII: 'import "vue";', "not ASCII": 'import "vue"; // …\n' }).map(([kind, head]) => {
    const source = Buffer.from(head + minified).toString();
    assert.deepEqual(bundleSpecifiers(source), ["vue"]);
    const peer = warm([source], (text) => lexer.parse(text));
    return compare(
      `A bundle of ${Math.round(source.length / 1000)} KB, ${kind}`,
      warm([source], bundleSpecifiers),
      peer,
      1,
    );
  });
}
