// A server on standard input and output that lists the tools in a file, and does nothing else.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** @type {Record<string, string>} */
const RESULTS = {
  initialize: JSON.stringify({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "tables", version: "1.0.0" },
  }),
  "tools/list": readFileSync(process.argv[2], "utf8").replaceAll("\n", ""),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  const answer = method in RESULTS ? `"result":${RESULTS[method]}` : '"error":{"code":-32601,"message":"No such method"}';
  if (id !== undefined) {
    console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${answer}}`);
  }
}
