// Tries the command on the official servers, beside the official client.
//
//     node mcp/run.mjs [DECLARANT]

await import("./memory.mjs");
await import("./everything.mjs");
