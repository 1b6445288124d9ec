// Chromium, driven over its debugging pipe.

import { spawn } from "node:child_process";
import { once } from "node:events";

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

/**
 * @param {string} profile An empty folder.
 * @returns {Promise<import("./run.mjs").Browser>}
 */
export async function startChromium(profile) {
  const flags = [
    ...OFFLINE,
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--remote-debugging-pipe",
    "--enable-unsafe-extension-debugging",
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const child = spawn(process.env.CHROMIUM ?? "chromium", flags, {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  await once(child, "spawn");
  const requests = /** @type {import("node:stream").Writable} */ (child.stdio[3]);
  const answers = messagesOf(/** @type {import("node:stream").Readable} */ (child.stdio[4]));
  let id = 0;

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  async function call(method, params = {}) {
    requests.write(`${JSON.stringify({ id: ++id, method, params })}\0`);
    for (;;) {
      const { value, done } = await answers.next();
      if (done) throw new Error(`Chromium ended before it answered ${method}`);
      if (value.id === id) return value;
    }
  }

  return {
    version: (await call("Browser.getVersion")).result.product,
    async refusal(path) {
      const { result, error } = await call("Extensions.loadUnpacked", { path });
      if (result) await call("Extensions.uninstall", { id: result.id });
      return error?.message;
    },
    async close() {
      const ended = once(child, "exit");
      requests.write(`${JSON.stringify({ id: ++id, method: "Browser.close" })}\0`);
      await ended;
    },
  };
}

/**
 * @param {import("node:stream").Readable} stream
 * @returns {AsyncGenerator<any>}
 */
async function* messagesOf(stream) {
  let unread = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop() ?? "";
    yield* messages.map((message) => JSON.parse(message));
  }
}
