// Times, each beside a peer's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Format } from "declarant";
import { diffPowers, ExtensionManifestSchema } from "declarant/intentic";
import { bundleSpecifiers } from "declarant/intentic/bundle";
import { compileRoutes, sandboxRouteAllowed } from "declarant/intentic/permissions";
import { manifestJsonSchema } from "declarant/intentic/schema";
import * as lexer from "es-module-lexer";
import { output, PACKAGE } from "../scripts/run.mjs";
import { compare, warm } from "./timing.mjs";

/** @import { Peer } from "./peers.mjs" */
/** @import { Row } from "./run.mjs" */

const STRICT = { strict: true };

/**
 * @param {string[]} texts
 * @param {Peer[]} peers
 * @returns {Row[]}
 */
export function verdicts(texts, peers) {
  const published = Format.fromSchema(manifestJsonSchema());
  const sides = Object.entries({
    "Strict verdict, `Format.fromSchema`": warm(texts, (text) => published.check(text, STRICT)),
    "Strict verdict, `declarant/intentic`": warm(texts, (text) => ExtensionManifestSchema.check(text, STRICT)),
    "`JSON.parse`, then `parse`": warm(texts, (text) => ExtensionManifestSchema.parse(JSON.parse(text), STRICT)),
  });
  return peers.flatMap((peer) => {
    const theirs = verdictsOf(peer, texts);
    return sides.map(([measure, ours]) => compare(`${measure}; ${peer.name}`, ours, theirs));
  });
}

/**
 * The peer's time is that of one verdict on the same texts.
 * @param {string[][]} pairs
 * @param {Peer} peer
 * @returns {Row[]}
 */
export function updates(pairs, peer) {
  const ours = warm(pairs, ([before, after]) => diffPowers(before, after));
  return [compare(`\`diffPowers\` of two texts; one verdict of ${peer.name}`, ours, verdictsOf(peer, pairs.flat()))];
}

/**
 * @param {Peer} peer
 * @param {string[]} texts
 */
function verdictsOf({ name, isValid }, texts) {
  for (const text of texts) {
    assert.ok(isValid(JSON.parse(text)), `${name} refuses a manifest that Declarant takes`);
  }
  return warm(texts, (text) => isValid(JSON.parse(text)));
}

/**
 * @param {string} text
 * @param {Peer[]} peers
 * @returns {Row[]}
 */
export function firstVerdict(text, peers) {
  /** @param {string} side */
  const cold = (side) => () => Number(output(process.execPath, ["bench/first-verdict.mjs", side, text]));
  return peers.flatMap(({ name, file }) => [
    compare(`Import to first verdict, \`Format.fromSchema\`; ${name}`, cold("schema"), cold(file)),
    compare(`Import to first verdict, \`declarant/intentic\`; ${name}`, cold("intentic"), cold(file)),
  ]);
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
  return [compare("`sandboxRouteAllowed`, 20 entries", each, peer), compare("The same, compiled", once, peer)];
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
    );
  });
}
