// Builds the WebAssembly modules, each with its bindings and its two loaders.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, PACKAGE, run } from "./run.mjs";

const TARGET = "wasm32-unknown-unknown";

/** Cargo merges the features of packages that it builds together, and only `engine` may get TOML and YAML. */
const BUILDS = [["engine"], ["intentic", "routes", "bundle"]];

/** Node has no need of a top-level `await`, which would shut out `require`. */
const LOADERS = {
  "node.js": `import { readFileSync } from "node:fs";
import { initSync } from "./bindings.js";

initSync({ module: readFileSync(new URL("bindings_bg.wasm", import.meta.url)) });

export * from "./bindings.js";
`,
  "web.js": `import init from "./bindings.js";

await init({ module_or_path: new URL("./bindings_bg.wasm", import.meta.url) });

export * from "./bindings.js";
`,
};

/** @param {"debug" | "release"} profile */
export function buildModules(profile) {
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]).trim())) {
    throw new Error(`this Rust cannot build WebAssembly; run \`rustup target add ${TARGET}\``);
  }
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  const built = join(JSON.parse(metadata).target_directory, TARGET, profile);
  for (const modules of BUILDS) {
    const packages = modules.map((module) => `--package=wasm-${module}`);
    run("cargo", ["build", "--target", TARGET, "--profile", profile === "debug" ? "dev" : profile, ...packages]);
  }
  for (const module of BUILDS.flat()) {
    const folder = join(PACKAGE, "built", module);
    run("cargo", ["run", "--quiet", "--package=bindgen", "--", join(built, `wasm_${module}.wasm`), folder, "bindings"]);
    for (const [name, code] of Object.entries(LOADERS)) {
      writeFileSync(join(folder, name), code);
    }
  }
}
