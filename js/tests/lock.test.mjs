import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { ExtensionManifestSchema } from "declarant/intentic";
import { CHECKOUT, command, EDITOR_SCHEMA, example, folderWith, keys, readJson, refuses } from "./support.mjs";

const editor = Format.fromSchema(readJson(EDITOR_SCHEMA));
const first = {
  name: "a",
  hosts: ["*.é.test"],
  never: ["x.é.test"],
  camera: true,
  jobs: [{ id: "j", command: "old" }],
};
const second = { name: "a", hosts: ["b.é.test", "c.test"], jobs: [{ id: "j", command: "new" }] };
const hashOf = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;

test("each step writes the command's bytes, and each side verifies the other's lock", () => {
  const folder = folderWith({ "first.json": first, "second.json": second });
  const approve = ["approve", "first.json", "--schema", EDITOR_SCHEMA];
  const lock = new Lock();
  const grant = (options) => () => lock.approve(editor, first, { location: "first.json", ...options });
  for (const [step, words] of [
    [grant({ pin: ["job:*"] }), [...approve, "--pin", "job:*"]],
    [grant({ only: ["camera"], keep: true }), [...approve, "--only", "camera", "--keep"]],
    [grant({ name: "b", only: ["job:j"], location: "./first.json" }), [...approve, "--name", "b", "--only", "job:j"]],
    [() => lock.revoke("a", { only: ["job:j"] }), ["revoke", "a", "--only", "job:j"]],
    [() => lock.revoke("b"), ["revoke", "b"]],
  ]) {
    step();
    command(folder, ...words, "--lock", "rust.lock");
    const written = readFileSync(join(folder, "rust.lock"));
    assert.equal(String(lock), String(written), words.join(" "));

    const elsewhere = folderWith({ "js.lock": String(lock), "second.json": second });
    const verdict = command(elsewhere, "verify", "second.json", "--schema", EDITOR_SCHEMA, "--lock", "js.lock");
    assert.deepEqual(Lock.parse(written).verify(editor, second), verdict);
  }
});

test("an optional power is granted only by name", () => {
  const lock = new Lock();
  assert.deepEqual(lock.approve(editor, first), ["net:*.é.test", "job:j"]);
  lock.approve(editor, first, { only: ["camera"], keep: true });
  assert.deepEqual(lock.granted(editor, first), ["net:*.é.test", "camera", "job:j"]);
});

test("a denied power is reported, cannot be approved, and is not granted", () => {
  const lock = new Lock();
  const options = { deny: ["job:*"] };
  refuses("denied", () => lock.approve(editor, first, options), /job:j/);
  assert.deepEqual(lock.names(), []);
  lock.approve(editor, first);
  assert.deepEqual(lock.verify(editor, first, options).denied, ["job:j"]);
  assert.deepEqual(lock.granted(editor, first, options), ["net:*.é.test"]);
});

test("pinned files are the command's, and cannot be left out later", () => {
  const manifest = example("inbox-1.0");
  const folder = folderWith({ "inbox/intentic-extension.json": manifest, "inbox/main.js": "one" });
  command(folder, "approve", "inbox", "--pin-files", "--lock", "rust.lock");
  const lock = new Lock();
  lock.approve(ExtensionManifestSchema, manifest, {
    fileHashes: { "main.js": hashOf("one") },
    location: "inbox/intentic-extension.json",
  });
  assert.equal(String(lock), readFileSync(join(folder, "rust.lock"), "utf8"));

  const verify = (text) => lock.verify(ExtensionManifestSchema, manifest, { fileHashes: { "main.js": hashOf(text) } });
  assert.equal(verify("one").needs_approval, false);
  assert.deepEqual(verify("two").files, [{ path: "main.js", change: "changed", needs_approval: true }]);
  refuses("invalid-argument", () => lock.approve(ExtensionManifestSchema, manifest), /fileHashes/);
});

test("one lock serves formats of both imports", () => {
  const lock = new Lock();
  lock.approve(editor, first);
  lock.approve(ExtensionManifestSchema, example("inbox-1.0"));
  assert.deepEqual(lock.names(), ["a", "example.inbox"]);
  assert.equal(lock.verify(editor, first).needs_approval, false);
  const { added } = lock.verify(ExtensionManifestSchema, example("inbox-1.1"));
  assert.deepEqual(keys(added.filter((power) => power.needs_approval)), ["sandbox:POST /notes/*"]);
});

test("a lock of version 1 opens, and reading does not rewrite it", () => {
  const file = readFileSync(join(CHECKOUT, "tests/fixtures/version-1.lock"), "utf8");
  const lock = Lock.parse(file);
  assert.deepEqual(lock.names(), Object.keys(JSON.parse(file).extensions));
  assert.equal(String(lock), file);
});

test("a refused step leaves the lock as it was", () => {
  const lock = new Lock();
  lock.approve(editor, first);
  const saved = String(lock);
  refuses("unknown-key", () => lock.revoke("a", { only: ["job:j", "job:other"] }));
  refuses("unknown-name", () => lock.revoke("b"));
  refuses("invalid-manifest", () => lock.approve(editor, { name: "a", hosts: 1 }));
  refuses("invalid-argument", () => lock.approve(Format.fromSchema({}), {}), /name/);
  assert.equal(String(lock), saved);
  refuses("lock-damaged", () => Lock.parse(saved.slice(0, -10)));
  refuses("lock-newer", () => Lock.parse('{ "version": 99, "extensions": {} }'));
});

test("more formats and locks than the engine keeps all go on working", () => {
  const numbers = Array.from({ length: 100 }, (_, number) => number);
  const formats = numbers.map((number) => Format.fromSchema({ const: number }));
  const locks = numbers.map(() => new Lock());
  for (const number of numbers) locks[number].approve(editor, { name: "a", hosts: [`h${number}`] });
  for (const number of numbers) {
    assert.equal(formats[number].parse(number), number);
    assert.deepEqual(locks[number].granted(editor, { name: "a", hosts: [`h${number}`, "other"] }), [`net:h${number}`]);
  }
});
