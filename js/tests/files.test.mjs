import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { command, folderWith, refuses } from "./support.mjs";

const schema = {
  type: "object",
  "x-identity": "{id}",
  properties: {
    id: { type: "string" },
    main: { type: "string", "x-path": "file" },
    assets: { type: "string", "x-path": { kind: "folder", required: false } },
  },
};
const format = Format.fromSchema(schema);
const HASH = `sha256:${createHash("sha256").update("one").digest("hex")}`;

test("paths lists what a manifest names, as `fileHashes` spells it", () => {
  assert.deepEqual(format.paths('main = "../a.js"\nassets = "./lib//x/"', { syntax: "toml" }), [
    { path: "../a.js", pointer: "/main", kind: "file", required: true, leaves_folder: true },
    { path: "lib/x", pointer: "/assets", kind: "folder", required: false, leaves_folder: false },
  ]);
  assert.deepEqual(format.paths({ id: "p" }), []);
});

test("a named path that `fileHashes` leaves out is refused", () => {
  const lock = new Lock();
  lock.approve(format, { id: "p" }, { fileHashes: {} });
  const saved = String(lock);
  for (const [named, fileHashes] of [
    [{ main: "evil.js" }, {}],
    [{ main: "evil.js" }, { "other.js": HASH }],
    [{ main: "/evil.js" }, { "evil.js": HASH }],
    [{ assets: "lib" }, { "library/a.js": HASH }],
    [{ assets: "lib" }, { "lib/a.js": "absent" }],
    [{ assets: "." }, {}],
  ]) {
    for (const method of ["approve", "verify", "granted"]) {
      refuses("unhashed-file", () => lock[method](format, { id: "p", ...named }, { fileHashes }), /"absent"/);
    }
  }
  assert.equal(String(lock), saved);
  refuses("invalid-argument", () => lock.approve(format, { id: "p" }, { fileHashes: { "a.js": "missing" } }));
});

test("files that are there, absent or outside give the command's lock", () => {
  for (const [named, fileHashes] of [
    [
      { main: "./main.js", assets: "lib/" },
      { "main.js": HASH, "lib/deep/a.js": HASH },
    ],
    [{ assets: "." }, { "main.js": HASH, "lib/deep/a.js": HASH }],
    [
      { main: "gone.js", assets: "gone" },
      { "gone.js": "absent", gone: "absent" },
    ],
    [{ main: "../main.js" }, { "../main.js": "outside:../main.js" }],
    [{ main: "lib/../main.js" }, { "lib/../main.js": "link:main.js", "main.js": HASH }],
  ]) {
    const manifest = { id: "p", ...named };
    const folder = folderWith({ "s.json": schema, "p/p.json": manifest, "p/main.js": "one", "p/lib/deep/a.js": "one" });
    command(folder, "approve", "p/p.json", "--schema", "s.json", "--pin-files", "--lock", "rust.lock");
    const lock = new Lock();
    lock.approve(format, manifest, { fileHashes, location: "p/p.json" });
    assert.equal(String(lock), readFileSync(join(folder, "rust.lock"), "utf8"));
  }
});

test("a file asks when it appears, and when it goes", () => {
  const manifest = { id: "p", main: "main.js" };
  for (const [before, after, change] of [
    ["absent", HASH, "added"],
    [HASH, "absent", "missing"],
  ]) {
    const lock = new Lock();
    lock.approve(format, manifest, { fileHashes: { "main.js": before } });
    const { files } = lock.verify(format, manifest, { fileHashes: { "main.js": after } });
    assert.deepEqual(files, [{ path: "main.js", change, needs_approval: true }]);
  }
});
