// A language server in a process of its own, spoken to as an editor speaks to it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from "vscode-jsonrpc/node";

/** @import { ChildProcess } from "node:child_process" */
/** @import { MessageConnection } from "vscode-jsonrpc/node" */
/** @import { Diagnostic, Hover, Position } from "vscode-json-languageservice" */

export class Server {
  /** @type {ChildProcess} */
  #process;
  /** @type {MessageConnection} */
  #connection;
  /** @type {string} */
  #folder;
  /** @type {Map<string, (diagnostics: Diagnostic[]) => void>} */
  #waiting = new Map();

  /**
   * @param {string[]} command
   * @param {string} folder The workspace.
   * @param {Record<string, unknown>} settings The editor's settings, by section.
   */
  constructor([program, ...args], folder, settings) {
    const child = spawn(program, args, { cwd: folder, stdio: ["pipe", "pipe", "ignore"] });
    this.#process = child;
    this.#folder = folder;
    this.#connection = createMessageConnection(new StreamMessageReader(child.stdout), new StreamMessageWriter(child.stdin));
    this.#connection.onRequest((method, params) => {
      if (method !== "workspace/configuration") return null;
      const { items } = /** @type {{ items: { section: string }[] }} */ (params);
      return items.map(({ section }) => settings[section] ?? {});
    });
    this.#connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.#waiting.get(uri)?.(diagnostics);
    });
    this.#connection.listen();
  }

  async start() {
    const rootUri = pathToFileURL(this.#folder).href;
    await this.#connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: "plugin" }],
      capabilities: { workspace: { configuration: true }, textDocument: { hover: { contentFormat: ["markdown"] } } },
    });
    await this.#connection.sendNotification("initialized", {});
  }

  /**
   * Saves a new file and opens it.
   * @param {string} name
   * @param {string} languageId
   * @param {string} text
   * @returns {Promise<Diagnostic[]>} What is underlined.
   */
  async open(name, languageId, text) {
    writeFileSync(join(this.#folder, name), text);
    const uri = this.#uriOf(name);
    /** @type {Promise<Diagnostic[]>} */
    const published = new Promise((resolve) => this.#waiting.set(uri, resolve));
    await this.#connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
    return published;
  }

  /**
   * @param {string} name An open file.
   * @param {Position} position
   * @returns {Promise<string>} The Markdown shown there.
   */
  async hover(name, position) {
    /** @type {Hover | null} */
    const hover = await this.#connection.sendRequest("textDocument/hover", { textDocument: { uri: this.#uriOf(name) }, position });
    return [hover?.contents ?? []].flat().map((part) => (typeof part === "string" ? part : part.value)).join("\n");
  }

  async stop() {
    await this.#connection.sendRequest("shutdown");
    await this.#connection.sendNotification("exit");
    this.#connection.end();
    await once(this.#process, "exit");
    this.#connection.dispose();
  }

  /** @param {string} name */
  #uriOf(name) {
    return pathToFileURL(join(this.#folder, name)).href;
  }
}
