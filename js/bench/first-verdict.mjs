// `node first-verdict.mjs SIDE TEXT` prints the milliseconds from the first import to the first verdict.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [side, text] = process.argv.slice(2);
const schema = readFileSync(new URL("../../authoring-schema.json", import.meta.url), "utf8");

/** @type {Record<string, () => Promise<boolean>>} */
const SIDES = {
  async ajv() {
    const { Ajv } = await import("ajv");
    return new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(schema))(JSON.parse(text));
  },
  async intentic() {
    const { ExtensionManifestSchema } = await import("declarant/intentic");
    return ExtensionManifestSchema.check(text).valid;
  },
  async schema() {
    const { Format } = await import("declarant");
    return Format.fromSchema(schema).check(text).valid;
  },
};

const start = performance.now();
const isValid = await SIDES[side]();
const elapsed = performance.now() - start;
assert.ok(isValid, "the first manifest must be valid for both sides");
console.log(elapsed);
