import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lint } from "declarant";
import { command, EDITOR_SCHEMA, folderWith, refuses } from "./support.mjs";

const unsound = { properties: { admin: { power: { key: "admin", sentence: "administers" } } } };
const codes = (result) => result.diagnostics.map(({ code }) => code);

test("a lint is the command's, but for the file's name", () => {
  for (const schema of [readFileSync(EDITOR_SCHEMA, "utf8"), JSON.stringify(unsound), '{ "type": 1 }']) {
    for (const denyUnwatched of [false, true]) {
      const flags = denyUnwatched ? ["--deny-unwatched"] : [];
      const printed = command(folderWith({ "s.json": schema }), "lint", "s.json", ...flags);
      const diagnostics = printed.diagnostics.map((diagnostic) => ({ ...diagnostic, path: "" }));
      assert.deepEqual(lint(schema, { denyUnwatched }), { ...printed, diagnostics });
    }
  }
  assert.deepEqual([lint(unsound).valid, codes(lint(unsound))], [false, ["suspect-meaning", "unsound-schema"]]);
});

test("it reads references, and reports a text that is no JSON", () => {
  const { diagnostics } = lint({ $ref: "a.json" }, { references: { "a.json": unsound } });
  assert.equal(diagnostics.find(({ code }) => code === "unsound-schema").path, "a.json");
  assert.equal(lint("{").valid, false);
  refuses("invalid-argument", () => lint({}, { denyUnwatch: true }));
});
