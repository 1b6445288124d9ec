// The owner's step: reasons, approving what was shown, and going on after a no.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { refuses } from "./support.mjs";

const plugins = Format.fromSchema({
  type: "object",
  "x-identity": "{name}",
  properties: {
    name: { type: "string" },
    homepage: { type: "string" },
    hosts: {
      type: "array",
      items: {
        type: "string",
        "x-power": { key: "net:{$value}", sentence: "talks to {$value}", family: "net", scope: "host" },
      },
    },
    run: { type: "string", "x-power": { key: "run", sentence: "runs {$value}", level: "high" } },
  },
});
const old = { name: "ferns", hosts: ["*.a.test"], run: "node a.js" };

test("an update gives its reasons, gravest first, and what nothing watches", () => {
  const update = plugins.diff(old, { ...old, hosts: ["b.test"], run: "sh b.sh", homepage: "c.test" });
  assert.deepEqual(
    update.reasons.map(({ kind, key, level }) => [kind, key, level]),
    [
      ["changed", "run", "high"],
      ["added", "net:b.test", "normal"],
    ],
  );
  assert.deepEqual(update.unwatched, [{ pointer: "/homepage", old: null, new: "c.test" }]);
  assert.deepEqual(plugins.diff(old, { ...old, hosts: ["eu.a.test"] }).reasons, []);
});

test("only what was shown is approved", () => {
  const lock = new Lock();
  const expect = lock.verify(plugins, old).fingerprint;
  refuses("not-as-shown", () => lock.approve(plugins, { ...old, run: "sh b.sh" }, { expect }));
  assert.deepEqual(lock.names(), []);
  assert.deepEqual(lock.approve(plugins, old, { expect }), ["net:*.a.test", "run"]);
});

test("after a no, the gate keeps to the old grant", () => {
  const lock = new Lock();
  lock.approve(plugins, old);
  const update = { ...old, hosts: ["*.a.test", "b.test"] };
  const gate = lock.gate(plugins, update, "net");
  assert.deepEqual([gate.allows("eu.a.test"), gate.allows("b.test")], [true, false]);
  lock.approve(plugins, update);
  assert.deepEqual([gate.allows("b.test"), lock.gate(plugins, update, "net").allows("b.test")], [false, true]);
  refuses("invalid-argument", () => lock.gate(plugins, update, "nett"));
});
