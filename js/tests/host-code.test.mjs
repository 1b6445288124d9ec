import assert from "node:assert/strict";
import { test } from "node:test";
import { Format, Lock } from "declarant";
import { refuses } from "./support.mjs";

const schema = {
  type: "object",
  properties: {
    even: { type: "integer", "x-check": "even" },
    ports: {
      type: "array",
      items: { type: "string", "x-power": { key: "ports:{$value}", sentence: "uses {$value}", scope: "port-range" } },
    },
  },
};
const even = (number) => (number % 2 === 0 ? undefined : "this is odd");
const range = (power) => power.values.$value.split("-").map(Number);
const covers = (approved, wanted) =>
  approved.find((power) => range(power)[0] <= range(wanted)[0] && range(wanted)[1] <= range(power)[1]);

test("what no function supplies is listed", () => {
  assert.deepEqual(Format.fromSchema(schema).unsupplied().sort(), ["even", "port-range"]);
  assert.deepEqual(Format.fromSchema(schema, { rules: { even }, scopes: { "port-range": covers } }).unsupplied(), []);
});

test("a schema's rules in code are unsupplied until there is a refine", () => {
  const withCode = { "x-code-rules": ["engines"] };
  assert.deepEqual(Format.fromSchema(withCode).unsupplied(), ["engines"]);
  assert.deepEqual(Format.fromSchema(withCode, { refine: () => [] }).unsupplied(), []);
});

test("a rule's message is an issue under its name", () => {
  const format = Format.fromSchema(schema, { rules: { even } });
  assert.deepEqual(format.parse({ even: 2 }), { even: 2 });
  assert.deepEqual(format.safeParse({ even: 3 }).error.issues, [
    { code: "even", message: "this is odd", path: ["even"] },
  ]);
});

test("a rule under a misspelt name fails every parse, and one that nothing asks for is a warning", () => {
  const misspelt = Format.fromSchema(schema, { rules: { evne: even } });
  assert.equal(misspelt.safeParse({}).error.issues[0].code, "unused-rule");
  refuses("invalid-manifest", () => misspelt.powers("{}"), /did you mean `even`/);
  const spare = Format.fromSchema(schema, { rules: { divisible: even } });
  const { valid, diagnostics } = spare.check("{}");
  assert.deepEqual([valid, diagnostics[0].code, diagnostics[0].severity], [true, "unused-rule", "warning"]);
  assert.ok(spare.unsupplied().includes("even"));
});

test("refine sees the whole manifest, and its findings have a place", () => {
  const refine = ({ even, ports }) =>
    even && !ports ? [{ code: "no-ports", message: "needs ports", path: ["even"] }] : [];
  const format = Format.fromSchema(schema, { refine });
  assert.equal(format.check('{ "even": 2, "ports": [] }').valid, true);
  const [{ code, pointer, line }] = format.check('{\n"even": 2 }').diagnostics;
  assert.deepEqual([code, pointer, line], ["no-ports", "/even", 2]);
});

test("a scope covers a narrower power, and gives a witness for a wider one", () => {
  const witness = (_, wanted) => ({ port: range(wanted)[1] });
  const format = Format.fromSchema(schema, { scopes: { "port-range": { covers, witness } } });
  const { added } = format.diff({ ports: ["10-20"] }, { ports: ["12-14", "18-30"] });
  assert.deepEqual(
    added.map((power) => [power.needs_approval, power.covered_by, power.witness]),
    [
      [false, "ports:10-20", null],
      [true, null, { port: 30 }],
    ],
  );
  assert.equal(Format.fromSchema(schema).diff({ ports: ["10-20"] }, { ports: ["12-14"] }).needs_approval, true);
});

test("an answer of the wrong kind is refused, and never read as a pass", () => {
  for (const answer of [() => false, async () => "this is odd"]) {
    refuses("invalid-argument", () => Format.fromSchema(schema, { rules: { even: answer } }).parse({ even: 3 }));
    refuses("invalid-argument", () => Format.fromSchema(schema, { refine: answer }).parse({}));
  }
  const format = Format.fromSchema(schema, { scopes: { "port-range": () => true } });
  refuses("invalid-argument", () => format.diff({ ports: ["1-2"] }, { ports: ["3-4"] }));
});

test("a function's own error reaches the caller, and changes no lock", () => {
  const failure = new RangeError("three");
  const fussy = (number) => {
    if (number === 3) throw failure;
  };
  const format = Format.fromSchema(schema, { rules: { even: fussy } });
  const lock = new Lock();
  lock.approve(format, { ports: ["1-2"] }, { name: "a" });
  const saved = String(lock);
  assert.throws(() => format.safeParse({ even: 3 }), failure);
  assert.throws(() => lock.approve(format, { even: 3 }, { name: "a" }), failure);
  assert.equal(String(lock), saved);
  assert.deepEqual(lock.granted(format, { even: 2, ports: ["1-2"] }, { name: "a" }), ["ports:1-2"]);
});

test("a function may call the package itself", () => {
  const small = Format.fromSchema({ maximum: 9 });
  const format = Format.fromSchema(schema, { rules: { even: (value) => small.safeParse(value).error?.message } });
  assert.deepEqual(format.parse({ even: 8, ports: ["1-2"] }), { even: 8, ports: ["1-2"] });
  assert.equal(format.safeParse({ even: 10 }).success, false);
});
