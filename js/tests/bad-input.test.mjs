import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { Format, Lock } from "declarant";
import { bundleSpecifiers } from "declarant/intentic/bundle";
import { sandboxRouteAllowed } from "declarant/intentic/permissions";
import { EDITOR_SCHEMA, readJson, refuses } from "./support.mjs";

const editor = Format.fromSchema(readJson(EDITOR_SCHEMA));
const OVER_THE_LIMIT = " ".repeat(16 * 1024 * 1024 + 1);

afterEach(() => {
  assert.deepEqual(editor.parse({ name: "next" }), { name: "next" });
  assert.deepEqual(bundleSpecifiers('import "vue"'), ["vue"]);
  assert.equal(sandboxRouteAllowed(["GET /a"], "GET", "/a"), true);
});

function issueOf(value) {
  const [{ code, path }] = editor.safeParse(value).error.issues;
  return [code, ...path];
}

test("what JSON cannot hold is an issue at its place", () => {
  for (const value of [1n, NaN, Infinity, () => 1, Symbol(), new Map(), new Date(), "a\uD800", undefined]) {
    assert.deepEqual(issueOf({ name: "a", settings: { list: [0, value] } }), ["not-json", "settings", "list", 1]);
    assert.deepEqual(issueOf(value), ["not-json"]);
  }
  assert.deepEqual(issueOf({ "\uDC00": 1 }), ["not-json", "\uDC00"]);
});

test("a cycle is an issue, and a shared part is none", () => {
  const cyclic = { name: "a" };
  cyclic.settings = { parent: cyclic };
  assert.deepEqual(issueOf(cyclic), ["not-json", "settings", "parent"]);
  const shared = {};
  assert.equal(editor.safeParse({ name: "a", settings: { one: shared, other: shared } }).success, true);
});

test("a value or a text past a limit is an issue", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  const any = Format.fromSchema({ items: { $ref: "#" } });
  for (const depth of [99, 100, 101, 102]) {
    assert.equal(any.safeParse(JSON.parse(nested(depth))).success, any.check(nested(depth)).valid, String(depth));
  }
  assert.equal(issueOf(JSON.parse(nested(200)))[0], "nesting-too-deep");
  for (const syntax of ["json", "jsonc", "toml", "yaml"]) {
    assert.equal(any.check((syntax === "toml" ? "a = " : "") + nested(100_000), { syntax }).valid, false);
  }
  assert.deepEqual(issueOf({ title: OVER_THE_LIMIT }), ["file-too-large"]);
  assert.equal(editor.check(`{}${OVER_THE_LIMIT}`).diagnostics[0].code, "file-too-large");
  refuses("too-large", () => bundleSpecifiers(OVER_THE_LIMIT));
});

test("a small value that is endless to write out is an issue", () => {
  let doubled = ["x".repeat(1000)];
  for (let level = 0; level < 60; level += 1) doubled = [doubled, doubled];
  assert.deepEqual(issueOf(doubled), ["file-too-large"]);
});

test("a part that is shared many times is read a few times, and counts wherever it lies", () => {
  let reads = 0;
  let doubled = {
    get number() {
      reads += 1;
      return 1;
    },
  };
  for (let level = 0; level < 40; level += 1) doubled = [doubled, doubled];
  assert.deepEqual(issueOf(doubled), ["file-too-large"]);
  assert.ok(reads < 1000, String(reads));

  const nested = (value, depth) => (depth === 0 ? value : [nested(value, depth - 1)]);
  const shared = nested("x".repeat(1000), 60);
  const settings = { one: shared, other: [shared], last: shared };
  assert.deepEqual(editor.parse({ name: "a", settings }).settings, settings);
  assert.equal(issueOf([shared, nested(shared, 60)])[0], "nesting-too-deep");
});

test("an argument of the wrong type is a typed error", () => {
  for (const text of [undefined, null, 1, {}, ["{}"], '"\uD800"']) {
    refuses("invalid-argument", () => editor.check(text));
    refuses("invalid-argument", () => Lock.parse(text));
    refuses("invalid-argument", () => bundleSpecifiers(text));
    refuses("invalid-argument", () => sandboxRouteAllowed(["GET /*"], "GET", text));
  }
  refuses("invalid-argument", () => editor.check("{}", { syntax: "xml" }));
  refuses("invalid-argument", () => Format.fromSchema({}, { rules: new Map() }));
  refuses("invalid-argument", () => new Lock().approve({ name: "a" }));
  refuses("invalid-manifest", () => editor.diff(null, { name: "a" }));
});

test("a misspelt option is refused, since it would loosen the check", () => {
  refuses("invalid-argument", () => editor.check("{}", { stirct: true }), /strict/);
  refuses("invalid-argument", () => editor.diff(undefined, { name: "a" }, { fail_on: "changed" }), /failOn/);
  refuses("invalid-argument", () => editor.diff(undefined, { name: "a" }, { deny: "net:*" }));
});

test("bytes that are not UTF-8 get a diagnostic", () => {
  assert.match(editor.check(Buffer.from('\uFEFF{"name":"a"}', "utf16le")).diagnostics[0].message, /UTF-16/);
});

test("after a failure inside the engine, formats and locks go on", (context) => {
  const lock = new Lock();
  const manifest = { name: "a", hosts: ["a.test"] };
  lock.approve(editor, manifest);
  // The name's pattern runs as a `RegExp`, which throws this when a text exhausts its stack.
  const { exec } = RegExp.prototype;
  const failing = context.mock.method(RegExp.prototype, "exec", function (text) {
    if (this.source.includes("core")) throw new RangeError("Maximum call stack size exceeded");
    return exec.call(this, text);
  });
  refuses("engine-failure", () => lock.approve(editor, { name: "b" }));
  failing.mock.restore();
  assert.deepEqual(lock.names(), ["a"]);
  assert.deepEqual(lock.granted(editor, manifest), ["net:a.test"]);
});
