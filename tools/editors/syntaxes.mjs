// Tests the comments that connect a YAML or a TOML file to its schema, with the real language servers.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { CHECKOUT } from "../checkout.mjs";
import { Server } from "./server.mjs";

const PROGRAMS = join(CHECKOUT, "tools/node_modules/.bin");
const PATIENCE_MS = 120_000;

/** One valid manifest in each syntax. Neither server may ask a catalogue on the network. */
const SYNTAXES = [
  {
    language: "yaml",
    command: [join(PROGRAMS, "yaml-language-server"), "--stdio"],
    settings: { yaml: { validate: true, hover: true, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } } },
    lines: [
      "# yaml-language-server: $schema=./plugin.schema.json",
      "publisher: acme",
      "name: notes",
      'version: "1.0"',
      "engines: { intentic: ^2 }",
      "entry: main.js",
      "contributes:",
      "  views:",
      "    - id: inbox",
      "      label: Inbox",
      "      surface: rail",
      "      badge: true",
    ],
  },
  {
    language: "toml",
    command: [join(PROGRAMS, "tombi"), "lsp", "--offline"],
    settings: {},
    lines: [
      "#:schema ./plugin.schema.json",
      'publisher = "acme"',
      'name = "notes"',
      'version = "1.0"',
      'engines = { intentic = "^2" }',
      'entry = "main.js"',
      "[[contributes.views]]",
      'id = "inbox"',
      'label = "Inbox"',
      'surface = "rail"',
      "badge = true",
    ],
  },
];

const folder = mkdtempSync(join(tmpdir(), "declarant-editors-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
setTimeout(() => assert.fail("a language server did not answer"), PATIENCE_MS).unref();
copyFileSync(join(CHECKOUT, "authoring-schema.json"), join(folder, "plugin.schema.json"));
writeFileSync(join(folder, "tombi.toml"), "[schema.catalog]\npaths = []\n");

for (const { language, command, settings, lines } of SYNTAXES) {
  const server = new Server(command, folder, settings);
  await server.start();
  const text = `${lines.join("\n")}\n`;
  assert.deepEqual(await server.open(`valid.${language}`, language, text), []);

  const line = lines.length - 1;
  const shown = await server.hover(`valid.${language}`, { line, character: lines[line].indexOf("badge") + 1 });
  assert.match(shown, /Lets the tile show a count/);
  assert.match(shown, /Grants `view-badge:/);

  for (const [word, typo] of [["badge", "bagde"], ["rail", "rial"]]) {
    const underlines = await server.open(`${typo}.${language}`, language, text.replace(word, typo));
    const underlinedLines = underlines.map(({ range }) => range.start.line);
    assert.deepEqual(underlinedLines, [lines.findIndex((written) => written.includes(word))], JSON.stringify(underlines));
  }
  await server.stop();
  console.log(`${language}: a valid file, a hover, a misspelt key and a misspelt value`);
}
