// No whole number reaches a host rounded.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { refuses } from "./support.mjs";

const schema = {
  type: "object",
  additionalProperties: false,
  properties: {
    job: { type: "object", "x-power": { key: "job", sentence: "runs a job" } },
    other: { "x-check": "seen" },
  },
};
const LARGE = ["9007199254740993", "-9007199254740993", "9007199254740993.0", "123456789012345678901234567890"];

test("parseText refuses one, at its place", () => {
  const format = Format.fromSchema(schema);
  for (const digits of LARGE) {
    assert.throws(
      () => format.parseText(`{ "job": { "a/b": [1, ${digits}] } }`),
      ({ issues: [{ code, path }] }) => code === "inexact-number" && path.join() === "job,a/b,1",
    );
  }
  refuses("invalid-manifest", () => format.parseText("job.id = 0x1e_0000_0000_0000_01", { syntax: "toml" }), /round/);
  refuses("invalid-manifest", () => format.parseText("job: { id: 9007199254740993 }", { syntax: "yaml" }), /round/);
  const passing = '{ "job": { "ids": [9007199254740991, 1e300] }, "dropped": 9007199254740993 }';
  assert.deepEqual(format.parseText(passing), { job: { ids: [9007199254740991, 1e300] } });
});

test("a report has its digits as a string, and leaves strings alone", () => {
  const format = Format.fromSchema(schema);
  const note = 'a\\":9007199254740993';
  const [before, after] = ["9007199254740992", "9007199254740993"].map(
    (id) => `{ "job": { "id": ${id}, "note": ${JSON.stringify(note)}, "safe": 9007199254740991, "small": 1e-30 } }`,
  );
  const { details } = format.powers(after).powers[0];
  assert.deepEqual(details, { id: "9007199254740993", note, safe: 9007199254740991, small: 1e-30 });
  const lock = new Lock();
  lock.approve(format, before, { name: "p" });
  for (const diff of [format.diff(before, after), lock.verify(format, after, { name: "p" })]) {
    const [field] = diff.changed[0].fields;
    assert.deepEqual([field.old, field.new], ["9007199254740992", "9007199254740993"]);
  }
});

test("rules and refine are not asked about one, and the manifest is refused", () => {
  const seen = [];
  const rules = { seen: (value) => void seen.push(value) };
  const refine = (manifest) => {
    seen.push(manifest);
    return [];
  };
  for (const digits of LARGE) {
    assert.equal(Format.fromSchema(schema, { rules }).check(`{ "other": [${digits}] }`).valid, false);
    const { diagnostics } = Format.fromSchema(schema, { rules, refine }).check(`{ "job": { "id": ${digits} } }`);
    assert.deepEqual([diagnostics[0].code, diagnostics[0].pointer], ["inexact-number", "/job/id"]);
  }
  assert.deepEqual(seen, []);
});
