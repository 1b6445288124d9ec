// Writes the JavaScript that starts a WebAssembly module. It has no top-level `await`, which would shut out `require`,
// most bundles and a worker's first message, and it opens no file, which a bundle would leave behind.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** workerd compiles no bytes while it runs, and imports a module in their place. */
const IMPORTED = `import { initSync } from "./bindings.js";
import module from "./bindings_bg.wasm";

initSync({ module });

export * from "./bindings.js";
`;

/** @param {string} folder Holds a module and its bindings. */
export function writeLoaders(folder) {
  writeFileSync(join(folder, "workerd.js"), IMPORTED);
  const bytes = readFileSync(join(folder, "bindings_bg.wasm"));
  writeFileSync(join(folder, "node.js"), inBase64(bytes));
  writeFileSync(join(folder, "embedded.js"), embedded(bytes));
}

/**
 * For a server, where the start counts and the download does not. Node reads ASCII faster, and decodes it natively.
 * @param {Buffer} bytes
 * @returns {string}
 */
function inBase64(bytes) {
  return `import { initSync } from "./bindings.js";

initSync({ module: Buffer.from("${bytes.toString("base64")}", "base64") });

export * from "./bindings.js";
`;
}

/**
 * Each byte is one character. Gzipped, that adds about a twentieth to the module, where base64 adds two fifths.
 * @param {Buffer} bytes
 * @returns {string}
 */
function embedded(bytes) {
  const literal = bytes.toString("latin1").replace(/[\r\n"\\]/g, (special) => JSON.stringify(special).slice(1, -1));
  return `import { initSync } from "./bindings.js";

function bytesOf(text) {
  if (text.length !== ${bytes.length}) throw new Error("declarant's script is damaged; serve it as UTF-8");
  const bytes = new Uint8Array(text.length);
  for (let position = 0; position < text.length; position += 1) bytes[position] = text.charCodeAt(position);
  return bytes;
}

initSync({ module: bytesOf("${literal}") });

export * from "./bindings.js";
`;
}
