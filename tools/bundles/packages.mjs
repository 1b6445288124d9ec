// @ts-check
// Bundles real npm packages the way a plugin's author would.

import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/**
 * @param {string} entry The source of the entry module.
 * @param {{ external: string[], minify: boolean }} options
 * @returns {string}
 */
export function bundle(entry, { external, minify }) {
  const { outputFiles } = buildSync({
    stdin: { contents: entry, resolveDir: fileURLToPath(new URL("..", import.meta.url)) },
    bundle: true,
    format: "esm",
    charset: "utf8",
    logLevel: "error",
    write: false,
    external,
    minify,
  });
  return outputFiles[0].text;
}

/**
 * An entry module that keeps all of each package.
 * @param {string[]} packages
 * @returns {string}
 */
export function entryFor(packages) {
  return packages.map((name, index) => `export * as package${index} from "${name}";`).join("\n");
}
