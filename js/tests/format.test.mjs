import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { Format } from "declarant";
import { command, EDITOR_SCHEMA, folderWith, keys, readJson, refuses } from "./support.mjs";

const editor = Format.fromSchema(readJson(EDITOR_SCHEMA));
const codes = ({ diagnostics }) => diagnostics.map((diagnostic) => diagnostic.code);
const paths = ({ error }) => error.issues.map((issue) => issue.path);

test("a schema is a value, a text or a file's bytes, with or without a byte order mark", () => {
  const text = readFileSync(EDITOR_SCHEMA, "utf8");
  for (const schema of [text, `\uFEFF${text}`, Buffer.from(text), Buffer.from(`\uFEFF${text}`)]) {
    assert.deepEqual(keys(Format.fromSchema(schema).powers({ name: "a", hosts: ["a.test"] }).powers), ["net:a.test"]);
  }
});

test("a schema that cannot be honoured is refused with its place", () => {
  refuses("invalid-schema", () => Format.fromSchema({ properties: { a: { "x-powr": {} } } }), /\/properties\/a/);
  refuses("invalid-schema", () => Format.fromSchema({ pattern: "(?<" }), /pattern/);
  refuses("invalid-schema", () => Format.fromSchema("{"));
  refuses("invalid-schema", () => Format.fromSchema(undefined));
});

test("a keyword that the dialect ignores gets a note", () => {
  const format = Format.fromSchema({ $schema: "http://json-schema.org/draft-07/schema#", prefixItems: [false] });
  assert.match(format.notes().join(), /prefixItems/);
  assert.deepEqual(editor.notes(), []);
});

test("references are supplied by path or by URL, and their powers count", () => {
  const host = { type: "string", "x-power": { key: "net:{$value}", sentence: "talks to {$value}" } };
  const root = { type: "array", items: { $ref: "parts/list.json#/$defs/item" } };
  const list = { $defs: { item: { $ref: "../host.json" } } };
  for (const [$id, references] of [
    [undefined, { "./parts/list.json": list, "host.json": host }],
    ["https://a.test/v1/root.json", { "parts/list.json": list, "https://a.test/v1/host.json": JSON.stringify(host) }],
  ]) {
    assert.deepEqual(keys(Format.fromSchema({ $id, ...root }, { references }).powers(["b"]).powers), ["net:b"]);
  }
  refuses("invalid-schema", () => Format.fromSchema(root), /not among the `references`/);
});

test("check is lenient unless it is asked to be strict", () => {
  const text = '{ "name": "a", "titel": "A" }';
  assert.equal(editor.check(text).valid, true);
  const strict = editor.check(text, { strict: true });
  assert.equal(strict.valid, false);
  assert.equal(strict.diagnostics[0].replacement, '"title"');
});

test("every syntax gives the command's diagnostics", () => {
  const texts = {
    json: '{ "name": "core", "title": "😀é", "them": 1,\r\n "released": "2026-02-30" }',
    jsonc: '// A plugin.\n{ "name": 1, "theme": "drak", }',
    toml: 'name = "a"\n[[jobs]]\nid = 1\n',
    yaml: "name: a\ncamera: yes\nhosts: [1]\n",
  };
  for (const [syntax, text] of Object.entries(texts)) {
    const { files } = command(folderWith({ text }), "check", "text", "--schema", EDITOR_SCHEMA, "--syntax", syntax);
    assert.deepEqual(editor.check(text, { strict: true, syntax }), { valid: false, diagnostics: files[0].diagnostics });
  }
});

test("columns count code points", () => {
  const [{ column, end_column }] = editor.check('{"title":"😀","name":10}').diagnostics;
  assert.deepEqual([column, end_column], [21, 23]);
});

test("parse gives a copy without unknown keys, and fills in no default", () => {
  const raw = {
    name: "a",
    later: 1,
    title: undefined,
    jobs: [{ id: "j", command: "c", later: 2 }],
    settings: { x: [1.5] },
  };
  const parsed = editor.parse(raw);
  assert.deepEqual(parsed, { name: "a", jobs: [{ id: "j", command: "c" }], settings: { x: [1.5] } });
  assert.notEqual(parsed.settings, raw.settings);
  assert.equal(raw.jobs[0].later, 2);
  assert.deepEqual([{ name: "a" }].map(editor.parse), [{ name: "a" }]);
});

test("numbers and odd keys come back as they went in", () => {
  const settings = JSON.parse('{"__proto__":{"a":1},"":[0.1,1e21,9007199254740991,-5e-324,1.7976931348623157e308]}');
  assert.deepEqual(editor.parse({ name: "a", settings }).settings, settings);
});

test("a path has numbers for positions and strings for keys", () => {
  assert.deepEqual(paths(editor.safeParse({ name: "a", jobs: [{ id: 1, command: "c" }] })), [["jobs", 0, "id"]]);
  const numbers = Format.fromSchema({ additionalProperties: { type: "number" } });
  assert.deepEqual(paths(numbers.safeParse({ 0: "", "a/~b": "" })), [["0"], ["a/~b"]]);
  refuses("invalid-manifest", () => editor.parse({ name: 1 }), /^name: /);
});

test("parseText reads any syntax, and refuses a repeated key", () => {
  assert.deepEqual(editor.parseText('name = "a"\nlater = 1', { syntax: "toml" }), { name: "a" });
  assert.deepEqual(editor.parseText(Buffer.from("\uFEFFname: a\r\n"), { syntax: "yaml" }), { name: "a" });
  assert.deepEqual(codes(editor.check('{ "name": "a", "name": "b" }')), ["repeated-key"]);
  refuses("invalid-manifest", () => editor.parseText('{ "name": "a", "name": "b" }'));
});

test("powers and diff are the command's JSON", () => {
  const before = { name: "a", hosts: ["*.a.test"], never: ["x.a.test"], jobs: [{ id: "j", command: "old" }] };
  const after = {
    name: "b",
    hosts: ["*.a.test", "b.test"],
    camera: true,
    later: 1,
    jobs: [{ id: "j", command: "new" }],
  };
  const folder = folderWith({ "before.json": before, "after.json": after });
  const ask = (...words) => command(folder, ...words, "--schema", EDITOR_SCHEMA);
  assert.deepEqual(editor.powers(after), ask("powers", "after.json"));
  for (const [options, flags] of [
    [undefined, []],
    [{ failOn: "changed" }, ["--fail-on", "changed"]],
    [{ pin: ["job:*"], deny: ["net:pay.a.test"] }, ["--pin", "job:*", "--deny", "net:pay.a.test"]],
  ]) {
    assert.deepEqual(editor.diff(before, after, options), ask("diff", "before.json", "after.json", ...flags));
  }
});

test("a long list of restrictions is given as the command gives it", () => {
  const names = (domain) => Array.from({ length: 300 }, (_, number) => `n${number}.${domain}`);
  const manifest = { name: "a", hosts: names("a.test"), never: names("b.test") };
  const printed = command(folderWith({ "a.json": manifest }), "powers", "a.json", "--schema", EDITOR_SCHEMA);
  assert.deepEqual(editor.powers(manifest), printed);
});

test("with no earlier version, everything is added", () => {
  const diff = editor.diff(undefined, { name: "a", hosts: ["a.test"] });
  assert.deepEqual([diff.needs_approval, keys(diff.added)], [true, ["net:a.test"]]);
});

test("a pattern's named groups fill a key, also after characters of several bytes", () => {
  const mounts = Format.fromSchema({
    type: "string",
    pattern: "^(?<share>[^:]+):(?<mode>ro|rw)$",
    "x-power": { key: "{$value.mode}/{$value.share}", sentence: "mounts {$value.share}" },
  });
  assert.deepEqual(keys(mounts.powers('"é😀x:rw"').powers), ["rw/é😀x"]);
});

test("Standard Schema validates, and gives JSON Schema in either dialect", () => {
  const standard = editor["~standard"];
  assert.deepEqual(standard.validate({ name: "a", later: 1 }), { value: { name: "a" } });
  assert.deepEqual(standard.validate({ name: 1 }).issues[0].path, ["name"]);
  assert.deepEqual(standard.jsonSchema.input({ target: "draft-07" }), readJson(EDITOR_SCHEMA));
  refuses("invalid-argument", () => standard.jsonSchema.input({ target: "openapi-3.0" }));

  const older = Format.fromSchema({ $schema: "http://json-schema.org/draft-07/schema#", dependencies: { a: ["b"] } });
  const newer = older["~standard"].jsonSchema.output({ target: "draft-2020-12" });
  const isValid = new Ajv2020({ strict: false }).compile(newer);
  assert.ok(!("dependencies" in newer));
  assert.deepEqual([isValid({ a: 1 }), isValid({ a: 1, b: 1 })], [false, true]);
});
