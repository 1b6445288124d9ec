// Firefox, driven over Marionette.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** With the port 0, Firefox picks a free one and writes it into the profile. */
const PREFERENCES = { "marionette.port": 0, "network.dns.disabled": true };

/**
 * @param {string} profile An empty folder.
 * @returns {Promise<import("./run.mjs").Browser>}
 */
export async function startFirefox(profile) {
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const flags = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  const child = spawn(process.env.FIREFOX ?? "firefox", flags, { stdio: "ignore" });
  await once(child, "spawn");

  const portFile = join(profile, "MarionetteActivePort");
  while (!existsSync(portFile) || readFileSync(portFile, "utf8") === "") {
    if (child.exitCode !== null) throw new Error("Firefox ended before it listened");
    await setTimeout(100);
  }
  const socket = connect(Number(readFileSync(portFile, "utf8")), "127.0.0.1");
  const answers = messagesOf(socket);
  const greeting = await answers.next();
  if (greeting.done) throw new Error("Firefox closed the connection");

  /**
   * @param {string} command
   * @param {object} parameters
   * @returns {Promise<{ error: any, result: any }>}
   */
  async function call(command, parameters = {}) {
    const request = JSON.stringify([0, 1, command, parameters]);
    socket.write(`${Buffer.byteLength(request)}:${request}`);
    const { value, done } = await answers.next();
    if (done) throw new Error(`Firefox ended before it answered ${command}`);
    return { error: value[2], result: value[3] };
  }

  const session = await call("WebDriver:NewSession");
  return {
    version: `Firefox/${session.result.capabilities.browserVersion}`,
    async refusal(path) {
      const { error, result } = await call("Addon:Install", { path, temporary: true });
      if (!error) await call("Addon:Uninstall", { id: result.value });
      return error?.message;
    },
    async close() {
      const ended = once(child, "exit");
      await call("Marionette:Quit");
      socket.destroy();
      await ended;
    },
  };
}

/**
 * Each message is its length in bytes, a colon and JSON.
 * @param {import("node:net").Socket} socket
 * @returns {AsyncGenerator<any>}
 */
async function* messagesOf(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    for (let colon = unread.indexOf(":"); colon >= 0; colon = unread.indexOf(":")) {
      const end = colon + 1 + Number(unread.subarray(0, colon).toString());
      if (unread.length < end) break;
      yield JSON.parse(unread.subarray(colon + 1, end).toString());
      unread = unread.subarray(end);
    }
  }
}
