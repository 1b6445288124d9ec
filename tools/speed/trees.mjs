// Registries of many extensions, in temporary folders.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { run } from "../processes.mjs";

const EXTENSIONS_PER_PUBLISHER = 1000;

/** @param {(folder: string) => void} work What to do in a folder that is removed afterwards. */
export function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "declarant-speed-"));
  try {
    work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} root
 * @param {number} size How many extensions.
 * @param {(index: number) => string} manifestOf
 */
export function writeTree(root, size, manifestOf) {
  for (let index = 0; index < size; index += 1) {
    const file = manifestPath(root, index);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, manifestOf(index));
  }
  // Or the system would write the files out while the commands are timed.
  run(["sync"]);
}

/**
 * @param {string} root
 * @param {number} index
 * @returns {string}
 */
export function manifestPath(root, index) {
  const publisher = Math.floor(index / EXTENSIONS_PER_PUBLISHER);
  return join(root, String(publisher), String(index % EXTENSIONS_PER_PUBLISHER), "intentic-extension.json");
}
