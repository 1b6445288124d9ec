// The package in headless Chromium, through Vite with no configuration. `CHROMIUM` names another program.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { folderWith, TESTS } from "./support.mjs";
import { answers } from "./web/answers.js";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install `chromium`, or set CHROMIUM to its path");

const browser = await chromium.launch({ executablePath });
after(() => browser.close());
const config = {
  root: join(TESTS, "web"),
  configFile: false,
  logLevel: "error",
  server: { host: "127.0.0.1", port: 0 },
};

async function answersFrom(server) {
  try {
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(server.resolvedUrls.local[0]);
    return JSON.parse(await Promise.race([page.locator("output").textContent({ timeout: 120_000 }), failure]));
  } finally {
    await server.close();
  }
}

test("a built page and its worker answer as Node does", async () => {
  await build(config);
  assert.deepEqual(await answersFrom(await preview({ ...config, preview: config.server })), [answers, answers]);
});

test("so do they from the development server", async () => {
  const server = await createServer(config);
  assert.deepEqual(await answersFrom(await server.listen()), [answers, answers]);
});

test("a page that needs only the route gate gets only its module", async () => {
  const root = folderWith({
    "index.html": '<script type="module" src="./main.js"></script>',
    "main.js": 'import { compileRoutes } from "declarant/intentic/permissions"; window.gate = compileRoutes([]);',
  });
  await build({ ...config, root });
  const assets = readdirSync(join(root, "dist/assets")).map((name) => readFileSync(join(root, "dist/assets", name)));
  // A module begins with a zero byte and these letters, and then its version.
  assert.equal(assets.join().match(/asm(?:\p{Cc}|\\(?:x|u00)01)/gu).length, 1);
});
