// What a page downloads for each import: the minified JavaScript that Vite emits, with its WebAssembly, gzipped.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const IMPORTS = ["", "/intentic", "/intentic/permissions", "/intentic/bundle", "/intentic/schema"];

/**
 * @param {import("./peers.mjs").Peer[]} peers
 * @returns {Promise<import("./run.mjs").Row[]>}
 */
export async function sizes(peers) {
  const rows = [];
  for (const specifier of IMPORTS.map((path) => `declarant${path}`)) {
    const ours = await gzipped(fileURLToPath(import.meta.resolve(specifier)));
    rows.push({ measure: `\`${specifier}\`, gzipped`, ours });
  }
  for (const { name, file } of peers) {
    rows.push({ measure: `${name}, gzipped`, ours: "", peer: await gzipped(file) });
  }
  return rows;
}

/** @param {string} input */
async function gzipped(input) {
  const outDir = mkdtempSync(join(tmpdir(), "declarant-size-"));
  await build({
    configFile: false,
    logLevel: "error",
    build: { outDir, assetsDir: ".", rolldownOptions: { input, preserveEntrySignatures: "strict" } },
  });
  const lengths = readdirSync(outDir).map((name) => gzipSync(readFileSync(join(outDir, name)), { level: 9 }).length);
  rmSync(outDir, { recursive: true });
  return `${(lengths.reduce((sum, length) => sum + length) / 1000).toFixed(1)} KB`;
}
