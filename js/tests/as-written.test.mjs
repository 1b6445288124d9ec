// A review sees all that the manifest's author wrote, as the command does, or it refuses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { diffPowers, ExtensionManifestSchema } from "declarant/intentic";
import { command, example, folderWith, keys, refuses } from "./support.mjs";

const list = (items) => ({ type: "array", items });
const schema = {
  type: "object",
  additionalProperties: false,
  properties: {
    jobs: list({
      type: "object",
      additionalProperties: false,
      properties: { id: { type: "string" } },
      "x-power": { key: "job:{id}", sentence: "s", pinned: true },
    }),
    chans: list({ type: "integer", "x-power": { key: "chan:{$value}", sentence: "s" } }),
  },
};
const format = Format.fromSchema(schema);
const old = { jobs: [{ id: "j" }] };
const AS_ROOT = '{"jobs":[{"id":"j","asRoot":true}]}';
const UPDATES = {
  json: [
    '{"jobs":[{"id":"j"}],"chans":[1234567890123456789]}',
    `${AS_ROOT.slice(0, -1)},"chans":[1234567890123456788]}`,
  ],
  toml: [
    'chans = [1234567890123456789]\n[[jobs]]\nid = "j"',
    'chans = [1234567890123456788]\n[[jobs]]\nid = "j"\nasRoot = true',
  ],
  yaml: [
    "chans: [1234567890123456789]\njobs: [{id: j}]",
    "chans: [1234567890123456788]\njobs: [{id: j, asRoot: true}]",
  ],
};

for (const [syntax, texts] of Object.entries(UPDATES)) {
  test(`${syntax} as a text or as bytes gives the command's answers and lock`, () => {
    const folder = folderWith({ "schema.json": schema, before: texts[0], after: texts[1] });
    const ask = (...words) => command(folder, ...words, "--schema", "schema.json", "--syntax", syntax);
    const [powers, diff] = [ask("powers", "after"), ask("diff", "before", "after")];
    assert.deepEqual([keys(diff.added), keys(diff.changed)], [["chan:1234567890123456788"], ["job:j"]]);
    ask("approve", "after", "--name", "p", "--lock", "rust.lock");
    const verdict = ask("verify", "before", "--name", "p", "--lock", "rust.lock");

    for (const [read, options] of [
      [(text) => text, { syntax }],
      [(text) => Buffer.from(`\uFEFF${text}`), { syntax }],
    ]) {
      const [before, after] = texts.map(read);
      assert.deepEqual(format.powers(after, options), powers);
      assert.deepEqual(format.diff(before, after, options), diff);
      const lock = new Lock();
      lock.approve(format, after, { ...options, name: "p", location: "./after" });
      assert.equal(String(lock), readFileSync(join(folder, "rust.lock"), "utf8"));
      assert.deepEqual(lock.verify(format, before, { ...options, name: "p" }), verdict);
      assert.deepEqual(lock.granted(format, before, { ...options, name: "p" }), []);
    }
  });
}

test("a freshly parsed text gives its text's answers, in each syntax", () => {
  for (const [syntax, texts] of Object.entries(UPDATES)) {
    const safe = texts.map((text) => text.replaceAll("1234567890", ""));
    const parsed = safe.map((text) => format.parseText(text, { syntax }));
    const diff = format.diff(...safe, { syntax });
    assert.deepEqual(format.diff(...parsed), diff);
    assert.deepEqual(format.diff(...parsed.map(format.parse).map(format.parse)), diff);
  }
});

test("a text is in the format's own syntax, and a value needs none", () => {
  const toml = Format.fromSchema({ ...schema, "x-files": { syntaxes: ["toml"] } });
  assert.deepEqual(keys(toml.diff({ chans: [1] }, "chans = [1, 2]").added), ["chan:2"]);
  refuses("invalid-manifest", () => toml.powers("{}", { syntax: "json" }), /written in/);
});

test("a text that cannot be read is refused, also by a schema that takes any value", () => {
  const any = Format.fromSchema({});
  refuses("invalid-manifest", () => any.powers("chans = [1]"));
  refuses("invalid-manifest", () => any.diff('{"a":1,"a":2}', "{}"));
  refuses("invalid-manifest", () => any.powers(new Uint8Array([0xff])));
  refuses("invalid-argument", () => any.powers('"\uD800"'));
  refuses("invalid-argument", () => any.powers("{}", { syntax: "xml" }));
});

test("a document's name fills a key, as a file's name does in the command", () => {
  const named = { type: "object", "x-power": { key: "agent:{$document}", sentence: "s" } };
  const printed = command(folderWith({ "s.json": named, "a.json": {} }), "powers", "a.json", "--schema", "s.json");
  assert.deepEqual(Format.fromSchema(named).powers("{}", { documentName: "a" }), printed);
});

test("a parsed value stands for what was parsed", () => {
  const raw = JSON.parse(AS_ROOT);
  const bytes = Buffer.from(AS_ROOT);
  const results = [
    format.parse(raw),
    format.safeParse(raw).data,
    format["~standard"].validate(raw).value,
    format.parseText(bytes),
  ];
  delete raw.jobs[0].asRoot;
  bytes.fill(0);
  for (const parsed of results) {
    assert.deepEqual(parsed, old);
    assert.equal(format.diff(old, parsed).needs_approval, true);
  }
});

test("a parsed value that has changed is judged as it is, unless the parse dropped something", () => {
  const whole = format.parseText('{ "chans": [1] }');
  whole.chans.push(2);
  assert.deepEqual(keys(format.powers(whole).powers), ["chan:1", "chan:2"]);
  for (const stripped of [format.parseText(AS_ROOT), format.parse(JSON.parse(AS_ROOT))]) {
    stripped.chans = [1];
    refuses("needs-text", () => format.diff(old, stripped), /text or bytes/);
    refuses("needs-text", () => format.diff(old, format.parse(stripped)));
    refuses("needs-text", () => format.diff(old, format.parse(Object.assign(stripped, { later: 1 }))));
  }
});

test("a value with a whole number that may have been rounded is refused", () => {
  const lock = new Lock();
  const name = { name: "p" };
  for (const number of [2 ** 53, -(2 ** 53), 1e21]) {
    const raw = { chans: [1, number] };
    for (const value of [raw, format.parse(raw), format.parse({ ...raw, later: 1 })]) {
      for (const review of [
        () => format.powers(value),
        () => format.diff(value, {}),
        () => format.diff({}, value),
        () => lock.approve(format, value, name),
        () => lock.verify(format, value, name),
        () => lock.granted(format, value, name),
      ]) {
        refuses("needs-text", review, /^chans\.1: /);
      }
    }
  }
  assert.deepEqual(keys(format.powers({ chans: [Number.MAX_SAFE_INTEGER] }).powers), ["chan:9007199254740991"]);
});

test("a host's scope covers no power whose number it would see rounded", () => {
  const scoped = Format.fromSchema(
    list({ type: "integer", "x-power": { key: "up-to:{$value}", sentence: "s", scope: "at-most" } }),
    { scopes: { "at-most": (approved, wanted) => approved.find((one) => one.values.$value >= wanted.values.$value) } },
  );
  assert.equal(scoped.diff("[1234567890123456788]", "[1234567890123456789]").needs_approval, true);
  assert.equal(scoped.diff("[1234567890123456788, 9]", "[8]").added[0].covered_by, "up-to:9");
});

test("diffPowers takes texts, bytes and parsed values", () => {
  const texts = ["inbox-1.0", "inbox-1.1"].map((name) => JSON.stringify({ ...example(name), later: 1 }));
  const expected = diffPowers(example("inbox-1.0"), example("inbox-1.1"));
  for (const read of [String, Buffer.from, ExtensionManifestSchema.parseText]) {
    assert.deepEqual(diffPowers(read(texts[0]), read(texts[1])), expected);
  }
});
