// Describes the official server-everything over both transports, and compares each description with
// what the official client sees. Then it approves and verifies both from a client's configuration.

import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { FOLDER, declarant } from "./command.mjs";

/** @import { ChildProcess } from "node:child_process" */
/** @import { AddressInfo } from "node:net" */
/** @import { Transport } from "@modelcontextprotocol/sdk/shared/transport.js" */
/** @import { ClientCapabilities, Prompt, ResourceTemplate, Tool } from "@modelcontextprotocol/sdk/types.js" */
/** @typedef {{ instructions?: string, tools: Tool[], prompts: Prompt[], resourceTemplates: ResourceTemplate[] }} Description */

const SERVER = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"));
const PROGRAM = { command: process.execPath, args: [SERVER, "stdio"] };
/** What `declarant` claims unless it is told otherwise. */
const CAPABLE = { roots: { listChanged: true }, sampling: { context: {}, tools: {} }, elicitation: { form: {}, url: {} } };
const SECRET = "s3cret-4711";

const server = fork(SERVER, ["streamableHttp"], {
  execArgv: ["--import", import.meta.resolve("./loopback.mjs")],
  env: {},
  stdio: ["ignore", "ignore", "inherit", "ipc"],
});
try {
  const url = await addressOf(server);
  await compare("stdio", ["--", PROGRAM.command, ...PROGRAM.args], () => new StdioClientTransport({ ...PROGRAM, stderr: "ignore" }));
  await compare("Streamable HTTP", ["--url", url], () => new StreamableHTTPClientTransport(new URL(url)));
  approveAndVerify(url);
} finally {
  server.kill();
}

/**
 * @param {ChildProcess} child
 * @returns {Promise<string>}
 */
async function addressOf(child) {
  /** @type {AddressInfo} */
  const { address, port } = await new Promise((resolve, reject) => {
    child.once("message", (message) => resolve(/** @type {AddressInfo} */ (message)));
    child.once("exit", () => reject(new Error("the server ended before it listened")));
  });
  assert.equal(address, "127.0.0.1");
  return `http://${address}:${port}/mcp`;
}

/**
 * @param {string} name
 * @param {string[]} target The words that say where the server is.
 * @param {() => Transport} transport
 */
async function compare(name, target, transport) {
  const printed = declarant(0, ["mcp", "describe", ...target]);
  declarant(0, ["check", "-", "--deny-warnings"], printed);
  /** @type {Description} */
  const ours = JSON.parse(printed);
  assert.deepEqual(ours, await describeOfficially(transport(), CAPABLE));

  /** @type {Description} */
  const plain = JSON.parse(declarant(0, ["mcp", "describe", "--capabilities", "{}", ...target]));
  assert.deepEqual(plain, await describeOfficially(transport(), {}));
  assert.ok(ours.instructions && plain.tools.length < ours.tools.length);

  const counts = `${ours.tools.length} tools, ${ours.prompts.length} prompts and ${ours.resourceTemplates.length} templates`;
  console.log(`${name}: the same instructions, ${counts} as the official client; ${plain.tools.length} tools without capabilities`);
}

/**
 * @param {Transport} transport
 * @param {ClientCapabilities} capabilities
 * @returns {Promise<Description>}
 */
async function describeOfficially(transport, capabilities) {
  const client = new Client({ name: "declarant-tools", version: "0" }, { capabilities });
  if (capabilities.roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [] }));
  await client.connect(transport);
  try {
    const { prompts } = await client.listPrompts();
    const { resourceTemplates } = await client.listResourceTemplates();
    const { tools } = await client.listTools();
    return { instructions: client.getInstructions(), tools, prompts, resourceTemplates };
  } finally {
    await client.close();
  }
}

/** @param {string} url */
function approveAndVerify(url) {
  const local = { ...PROGRAM, env: { API_TOKEN: SECRET } };
  const remote = { type: "http", url, headers: { Authorization: `Bearer ${SECRET}` } };
  writeFileSync(join(FOLDER, "mcp.json"), JSON.stringify({ servers: { local, remote } }));
  const files = ["--config", "mcp.json", "--lock", "mcp.lock"];

  declarant(1, ["mcp", "verify", ...files]);
  declarant(0, ["mcp", "approve", ...files, "--capabilities", "{}"]);
  const grown = declarant(1, ["mcp", "verify", ...files]);
  assert.match(grown, /trigger-sampling-request/);
  const approved = declarant(0, ["mcp", "approve", ...files]);
  declarant(0, ["mcp", "verify", ...files]);

  for (const text of [grown, approved, readFileSync(join(FOLDER, "mcp.lock"), "utf8")]) {
    assert.ok(!text.includes(SECRET));
  }
  console.log("from a configuration, both are approved, new tools ask again, and no secret is shown or kept");
}
