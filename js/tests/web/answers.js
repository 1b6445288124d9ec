// Uses every import while the module loads, as a host's built-in extensions do.

import { Format, Lock } from "declarant";
import { diffPowers, ExtensionManifestSchema } from "declarant/intentic";
import { bundleProblem } from "declarant/intentic/bundle";
import { sandboxRouteAllowed } from "declarant/intentic/permissions";
import { manifestJsonSchema } from "declarant/intentic/schema";

const manifest = { publisher: "a", name: "b", version: "1", engines: { intentic: "^2" }, entry: "é😀.js" };
const lock = new Lock();
lock.approve(ExtensionManifestSchema, manifest);
const split = Format.fromSchema({ $ref: "a.json" }, { references: { "./a.json": { pattern: "^(?!no)" } } });

export const answers = {
  parsed: ExtensionManifestSchema.parse({ ...manifest, later: 1 }),
  issues: ExtensionManifestSchema.safeParse({ ...manifest, name: 1n }).error.issues,
  checked: Format.fromSchema(manifestJsonSchema()).check("nme: b", { syntax: "yaml", strict: true }),
  referenced: ["yes", "no"].map((text) => split.safeParse(text).success),
  diff: diffPowers(undefined, manifest),
  lock: String(lock),
  isAllowed: sandboxRouteAllowed(["GET /notes/*"], "GET", "/notes/today"),
  problem: bundleProblem('import "./other.js"'),
};
