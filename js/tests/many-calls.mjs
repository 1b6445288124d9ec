// `node --expose-gc many-calls.mjs COUNT` prints by how many bytes that many calls grow memory, after a warm-up.

import { readFileSync } from "node:fs";

const WARM_UP_ROUNDS = 1500;

// The package keeps its instances to itself, so they are noted as they are made.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(this.exports.memory);
  }
};
const { Format, Lock } = await import("declarant");
const { diffPowers, ExtensionManifestSchema } = await import("declarant/intentic");
const { bundleProblem } = await import("declarant/intentic/bundle");
const { compileRoutes, sandboxRouteAllowed } = await import("declarant/intentic/permissions");

const editor = Format.fromSchema(readFileSync(new URL("editor.schema.json", import.meta.url)));
const extension = { publisher: "a", name: "b", version: "1", engines: { intentic: "^2" }, entry: "main.js" };
const lock = new Lock();
const calls = [
  (name) => editor.check(`name: ${name}`, { syntax: "yaml" }),
  (name) => editor.safeParse({ name: "a", hosts: [name] }),
  (name) => editor.safeParse({ name, theme: 1 }),
  (name) => Format.fromSchema({ pattern: "^(?!a)" }, { refine: () => [] }).parse(name),
  (name) => lock.approve(editor, { name: "a", hosts: [name] }),
  (name) => Lock.parse(String(lock)).verify(editor, { name: "a", hosts: [name] }),
  (name) => ExtensionManifestSchema.safeParse({ ...extension, name }),
  (name) => diffPowers(extension, { ...extension, server: name }),
  (name) => sandboxRouteAllowed(["GET /*"], "GET", `/${name}`),
  (name) => compileRoutes([`GET /${name}`])("GET", "/"),
  (name) => bundleProblem(`import "${name}"`),
];

function usageAfter(count) {
  for (let call = 0; call < count; call += 1) {
    calls[call % calls.length](`n${String(call).padStart(7, "0")}`);
  }
  globalThis.gc();
  return {
    modules: memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
    heap: process.memoryUsage().heapUsed,
  };
}

// The warm-up fills every cache.
const before = usageAfter(WARM_UP_ROUNDS * calls.length);
const after = usageAfter(Number(process.argv[2]));
const growth = { modules: after.modules - before.modules, heap: after.heap - before.heap };
console.log(JSON.stringify({ instances: memories.length, ...growth }));
