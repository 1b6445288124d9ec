// Real files give the same answers here as from the command. The corpus is kept beside the checkout.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Format } from "declarant";
import { diffPowers, ExtensionManifestSchema as intentic } from "declarant/intentic";
import * as bundle from "declarant/intentic/bundle";
import { extensionRouteReach, sandboxRouteAllowed } from "declarant/intentic/permissions";
import { manifestJsonSchema } from "declarant/intentic/schema";
import { z } from "zod";
import { CHECKOUT, command, folderWith, readJson } from "./support.mjs";

const CORPUS = join(CHECKOUT, "../shared/corpus");
const INTENTIC = join(CORPUS, "intentic");
const bytesOf = (name) => readFileSync(join(INTENTIC, name));

/** Why a pattern or a URL is malformed is said by the JavaScript engine, in its own words. */
function withoutCause(diagnostic) {
  const hasCause = ["regex", "absolute-url"].includes(diagnostic.code);
  return hasCause ? { ...diagnostic, message: diagnostic.message.split(":")[0] } : diagnostic;
}

function checkAll(format, ...flags) {
  const names = Object.keys(readJson(INTENTIC, "expected.json"));
  for (const strict of [true, false]) {
    const { files } = command(INTENTIC, "check", ...names, ...flags, ...(strict ? [] : ["--lenient"]));
    assert.equal(files.length, names.length);
    for (const { path, valid, diagnostics } of files) {
      const own = format.check(bytesOf(path), { strict });
      assert.deepEqual(
        [path, own.valid, own.diagnostics.map(withoutCause)],
        [path, valid, diagnostics.map(withoutCause)],
      );
    }
  }
}

/** intentic's own JSON Schema as zod again, with its meanings in `.meta()`. */
function asZod(schema) {
  const { power, effect, mintsServer } = schema;
  return structureOf(schema).meta({ power: power && { sentence: power.key, ...power }, effect, mintsServer });
}

function structureOf(schema) {
  const members = schema.oneOf ?? schema.anyOf;
  if (members) {
    const isTagged = members.every((member) => member.properties?.kind?.const);
    return isTagged ? z.discriminatedUnion("kind", members.map(asZod)) : z.union(members.map(asZod));
  }
  if (schema.properties) {
    const field = ([name, part]) => [name, schema.required?.includes(name) ? asZod(part) : asZod(part).optional()];
    return z.object(Object.fromEntries(Object.entries(schema.properties).map(field)));
  }
  if (schema.items) return z.array(asZod(schema.items));
  if ("const" in schema) return z.literal(schema.const);
  return { string: z.string, boolean: z.boolean }[schema.type]?.() ?? z.unknown();
}

describe("the corpus", { skip: !existsSync(CORPUS) }, () => {
  test("diagnostics", () => checkAll(intentic, "--format", "intentic"));

  test("diagnostics by the published schema", () => {
    checkAll(Format.fromSchema(manifestJsonSchema()), "--schema", join(CHECKOUT, "authoring-schema.json"));
  });

  test("values and powers", () => {
    for (const name of Object.keys(readJson(INTENTIC, "expected.json"))) {
      if (!intentic.check(bytesOf(name)).valid) continue;
      const raw = JSON.parse(new TextDecoder().decode(bytesOf(name)));
      const powers = intentic.powers(raw);
      assert.deepEqual({ name, ...powers }, { name, ...command(INTENTIC, "powers", name, "--format", "intentic") });
      assert.deepEqual(intentic.powers(bytesOf(name)), powers, name);
      assert.deepEqual(intentic.powers(intentic.parse(raw)), powers, name);
      if (powers.ignored.length === 0) assert.deepEqual(intentic.parse(raw), raw, name);
    }
  });

  test("intentic's own declarations give its own keys", () => {
    const format = Format.fromZod(asZod(readJson(INTENTIC, "reference.schema.json")));
    const cases = Object.entries(readJson(INTENTIC, "expected.json")).filter(([, { powers }]) => powers);
    assert.ok(cases.length > 300);
    for (const [name, { powers }] of cases) {
      const found = format.powers(readJson(INTENTIC, name)).powers.map(({ key }) => key);
      assert.deepEqual(found.sort(), powers.toSorted(), name);
    }
  });

  test("updates", () => {
    for (const update of readJson(INTENTIC, "updates.json")) {
      const pair = [readJson(INTENTIC, update.old), readJson(INTENTIC, update.new)];
      const verdict = command(INTENTIC, "diff", update.old, update.new, "--format", "intentic");
      assert.deepEqual({ update, ...intentic.diff(...pair) }, { update, ...verdict });
      assert.equal(diffPowers(...pair).added.length > 0, verdict.needs_approval, update.new);
    }
  });

  // The conformance suite holds the command to these same answers.
  test("routes", () => {
    for (const route of readJson(INTENTIC, "routes.json")) {
      const { rule, permissions, method, path } = route;
      const isAllowed =
        rule === "sandbox" ? sandboxRouteAllowed(permissions, method, path) : extensionRouteReach(route, method, path);
      assert.equal(isAllowed, route.allowed, JSON.stringify(route));
    }
  });

  test("bundles", () => {
    for (const { name, source, leading_names, host_exports = {} } of readJson(INTENTIC, "bundles.json")) {
      const folder = folderWith({ "main.js": source, "exports.json": host_exports });
      const { specifiers, names, missing, message } = command(
        folder,
        "intentic",
        "bundle",
        "main.js",
        "--exports",
        "exports.json",
      );
      const own = {
        specifiers: bundle.bundleSpecifiers(source),
        names: Object.fromEntries(bundle.bundleImportedNames(source)),
        leading_names: Object.fromEntries(bundle.bundleImportedNames(source, { leading: true })),
        missing: Object.fromEntries(
          bundle.missingImports(source, host_exports).map((one) => [one.specifier, one.names]),
        ),
        message: bundle.bundleProblem(source, host_exports) ?? null,
      };
      assert.deepEqual(own, { specifiers, names, leading_names, missing, message }, name);
    }
  });
});
