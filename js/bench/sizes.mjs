// What a page downloads for each import: the minified JavaScript that Vite emits, with its WebAssembly, gzipped.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

/** In kilobytes. */
const TARGETS = {
  declarant: undefined,
  "declarant/intentic": 300,
  "declarant/intentic/permissions": 20,
  "declarant/intentic/bundle": 40,
  "declarant/intentic/schema": undefined,
};

/** @returns {Promise<import("./run.mjs").Row[]>} */
export async function sizes() {
  const rows = [];
  for (const [specifier, target] of Object.entries(TARGETS)) {
    const kilobytes = (await gzippedBytes(specifier)) / 1000;
    const verdict = target === undefined ? {} : { target: `${target} KB`, met: kilobytes <= target };
    rows.push({ measure: `\`${specifier}\`, gzipped`, ours: `${kilobytes.toFixed(1)} KB`, ...verdict });
  }
  return rows;
}

/** @param {string} specifier */
async function gzippedBytes(specifier) {
  const outDir = mkdtempSync(join(tmpdir(), "declarant-size-"));
  const input = fileURLToPath(import.meta.resolve(specifier));
  await build({
    configFile: false,
    logLevel: "error",
    build: { outDir, assetsDir: ".", rolldownOptions: { input, preserveEntrySignatures: "strict" } },
  });
  const lengths = readdirSync(outDir).map((name) => gzipSync(readFileSync(join(outDir, name)), { level: 9 }).length);
  rmSync(outDir, { recursive: true });
  return lengths.reduce((sum, length) => sum + length);
}
