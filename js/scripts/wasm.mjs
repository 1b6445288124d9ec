// Builds the WebAssembly modules, each with its bindings and its loaders.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeLoaders } from "./loaders.mjs";
import { output, PACKAGE, run } from "./run.mjs";

const TARGET = "wasm32-unknown-unknown";

/** Cargo merges the features of packages that it builds together, and only `engine` may get TOML and YAML. */
const BUILDS = [["engine"], ["intentic", "routes", "bundle"]];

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
    if (profile === "release") {
      shrink(join(folder, "bindings_bg.wasm"));
    }
    writeLoaders(folder);
  }
}

/**
 * In the order of their names, the copies of a generic function stand together, where gzip finds them. A level above
 * `-O1` inlines more, and the module is then larger once gzipped.
 * @param {string} module
 */
function shrink(module) {
  // The names are a tenth of a module, and only a profiler reads them.
  const names = process.env.KEEP_NAMES === undefined ? [] : ["--debuginfo"];
  const passes = ["-O1", "--reorder-functions-by-name", ...names];
  run(process.execPath, [join(PACKAGE, "node_modules/binaryen/bin/wasm-opt"), ...passes, module, "--output", module]);
}
