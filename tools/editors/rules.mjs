// Tests that the JSON engine of VS Code underlines what intentic's declared rules refuse, in their own words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { CHECKOUT } from "../checkout.mjs";
import { Editor } from "./editor.mjs";

const LEAST = { publisher: "acme", name: "notes", version: "1.0", engines: { intentic: "^2" } };

const CASES = [
  {
    right: { permissions: { sandbox: ["GET /notes/*"] } },
    wrong: { permissions: { sandbox: ["GET /notes/**"] } },
    message: "a `*` must be a whole segment",
    underlined: '"GET /notes/**"',
  },
  { right: { entry: "..m.js" }, wrong: { entry: "../m.js" }, message: "has a `..` part", underlined: '"../m.js"' },
  {
    right: { server: "server.js", contributes: { tools: {} } },
    wrong: { contributes: { tools: {} } },
    message: "tools need a `process` to serve them, or `server`",
  },
];

const editor = new Editor(JSON.parse(readFileSync(join(CHECKOUT, "authoring-schema.json"), "utf8")));
for (const { right, wrong, message, underlined } of CASES) {
  assert.deepEqual(await editor.underlines(JSON.stringify({ ...LEAST, ...right })), []);
  const shown = await editor.underlines(JSON.stringify({ ...LEAST, ...wrong }));
  assert.equal(shown.length, 1, JSON.stringify(shown));
  assert.ok(shown[0].message.includes(message), shown[0].message);
  if (underlined) assert.equal(shown[0].text, underlined);
  console.log(`${JSON.stringify(wrong)}: ${shown[0].message}`);
}
