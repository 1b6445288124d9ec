// The package where servers are shipped: in one file, away from `node_modules`, with each tool's default settings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { folderWith, TESTS } from "./support.mjs";
import { answers } from "./web/answers.js";

const require = createRequire(import.meta.url);
const away = mkdtempSync(join(tmpdir(), "declarant-shipped-"));
after(() => rmSync(away, { recursive: true }));

const IMPORT = `import { answers } from ${JSON.stringify(join(TESTS, "web/answers.js"))};`;
const PRINT = "console.log(JSON.stringify(answers));";
const sources = folderWith({
  "main.js": `${IMPORT} ${PRINT}`,
  "worker.js": `${IMPORT} export default { test() { ${PRINT} } };`,
});
const run = (program, ...args) => execFileSync(program, args, { cwd: away, encoding: "utf8", stdio: "pipe" });

for (const [name, settings] of [
  ["node.cjs", { platform: "node" }],
  ["node.mjs", { platform: "node", format: "esm", minify: true }],
  ["browser.js", {}],
]) {
  test(`esbuild's ${name}`, async () => {
    await build({ entryPoints: [join(sources, "main.js")], bundle: true, outfile: join(away, name), ...settings });
    assert.deepEqual(JSON.parse(run(process.execPath, name)), answers);
  });
}

test("bun build --compile", () => {
  const program = join(away, "program.exe");
  run(require.resolve("bun/bin/bun.exe"), "build", "--compile", join(sources, "main.js"), "--outfile", program);
  assert.deepEqual(JSON.parse(run(program)), answers);
});

test("workerd, bundled as Wrangler does it", async () => {
  const { metafile } = await build({
    entryPoints: [join(sources, "worker.js")],
    absWorkingDir: away,
    outdir: ".",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    metafile: true,
  });
  const modules = Object.keys(metafile.outputs).filter((name) => name.endsWith(".wasm"));
  const entries = modules.map((name) => `(name = "${name}", wasm = embed "${name}")`);
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js"), ${entries.join(", ")}],
      compatibilityDate = "2025-01-01"
    ))]);`;
  writeFileSync(join(away, "config.capnp"), config);
  assert.deepEqual(JSON.parse(run(require("workerd").default, "test", "config.capnp")), answers);
});
